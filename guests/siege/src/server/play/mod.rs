//! `siege play`: a party has a world of its own, a day to build, and nights that get harder until all have fallen.

mod attendance;
mod commands;
mod course;
mod game;
mod hud;
mod listing;
mod records;
mod venue;

use mortar_sdk::{LeaseEvent, prelude::*};

pub use self::{
    attendance::close,
    commands::{own_world, register, report},
};
use self::{game::Game, records::Records};
use super::Siege;

/// Bars and sidebars are drawn, and the party is checked on, this often.
const TENDING_TICKS: u64 = 20;

pub struct Games {
    by_world: DurableMap<WorldId, Game>,
    records: Records,
}

impl Games {
    pub fn open() -> Result<Self> {
        Ok(Self { by_world: DurableMap::open_whole("games")?, records: Records::open()? })
    }

    pub fn has(&self, world: WorldId) -> bool {
        self.by_world.contains_key(&world)
    }

    /// Lists the names of the games' worlds.
    pub fn names(&self) -> Vec<String> {
        self.by_world.keys().filter_map(|&world| Some(worlds::info(world).ok()?.name)).collect()
    }

    /// Returns the world of the game that the player with this key is in.
    fn of_key(&self, key: &str) -> Option<WorldId> {
        self.by_world.iter().find(|(_, game)| game.member(key).is_some()).map(|(&world, _)| world)
    }

    fn of_player(&self, player: EntityId) -> Option<WorldId> {
        if self.by_world.is_empty() { None } else { self.of_key(&players::key(player).ok()?) }
    }
}

pub fn subscribe(on: &mut Setup<Siege>) {
    on.death(Scope::Owned, attendance::died);
    on.player(attendance::player_did);
    on.lease(|siege, event| match event {
        LeaseEvent::Returned { player, .. } => attendance::welcome_back(siege, player),
        LeaseEvent::Ended { key } => siege.games.of_key(&key).map_or(Ok(()), |world| attendance::check(siege, world)),
        _ => Ok(()),
    });
    on.damage_hook(Scope::Owned, i32::MIN, spare_friends);
    on.reply::<venue::Enable, WorldId>(venue::answered);
    game_kit::lobby::subscribe(on);
}

pub fn tick(siege: &mut Siege, now: u64) -> Result {
    for world in siege.games.by_world.keys().copied().collect::<Vec<_>>() {
        let is_tended = now.is_multiple_of(TENDING_TICKS);
        if is_tended {
            attendance::check(siege, world)?;
            venue::follow_survival(&mut siege.games, world)?;
        }
        if course::advance(siege, world, now)? || is_tended {
            hud::show(siege, world)?;
        }
    }
    Ok(())
}

/// A party fights in close quarters, where a stray blow would too often fell a friend.
fn spare_friends(siege: &mut Siege, hit: Damage) -> Result<DamageVerdict> {
    let is_member = |id| siege.games.of_player(id).is_some();
    let is_by_another = hit.attacker.is_some_and(|attacker| attacker != hit.target && is_member(attacker));
    Ok(if is_by_another && is_member(hit.target) { DamageVerdict::Deny } else { DamageVerdict::Allow })
}
