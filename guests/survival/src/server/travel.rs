//! Into the wilds, and back to where one was in them.

use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;
use mortar_sdk::text::verbatim;
use mortar_sdk::worlds::Generation;
use mortar_sdk::{Location, Movement};
use serde::{Deserialize, Serialize};

use super::{Survival, beds, lands, pass_over, watch};
use crate::files::settings::{Settings, WILDS};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Visitor {
    /// They were here when they last left the world that `survival` leads to.
    place: Option<Location>,
    /// They had this game mode when `survival` changed it, and have it again outside.
    mode_outside: Option<GameMode>,
    /// A bed gave them this spawn point.
    pub bed: Option<Location>,
}

/// What is known of players, by their keys.
pub struct Visitors(DurableMap<String, Visitor>);

impl Visitors {
    pub fn open() -> Self {
        Self(DurableMap::open_lazily("visitors"))
    }

    pub fn get(&self, player: EntityId) -> Visitor {
        players::key(player).ok().and_then(|key| self.0.get(&key).copied()).unwrap_or_default()
    }

    pub fn change(&mut self, player: EntityId, change: impl FnOnce(&mut Visitor)) {
        let (before, key) = (self.get(player), players::key(player));
        let mut after = before;
        change(&mut after);
        if let Some(key) = key.ok().filter(|_| after != before) {
            self.0.insert(key, after);
        }
    }
}

/// Takes a player to the world that `survival` leads to, and returns its name.
pub fn bring(survival: &mut Survival, player: EntityId) -> Result<String> {
    leases::refuse_if_busy::<Survival>(player)?;
    let here = entities::info(player)?;
    if here.health <= 0.0 {
        fail!("Respawn first.");
    }
    let world = find_or_generate(&survival.settings)?;
    let info = worlds::info(world)?;
    if let Some(owner) = info.owner {
        fail!("The world {} belongs to the plugin {owner}.", verbatim(info.name));
    }
    lands::refresh(survival)?;
    if here.in_world != world {
        let last = survival.visitors.get(player).place.filter(|place| place.in_world == world);
        let spawn = Location { in_world: world, position: info.spawn, yaw: here.yaw, pitch: 0.0 };
        let place = last.into_iter().chain([spawn]).find_map(on_safe_ground).unwrap_or(spawn);
        entities::teleport(player, world, place.position)?;
        entities::set_look(player, place.yaw, place.pitch)?;
    }
    let mode = players::info(player)?.game_mode;
    if here.in_world != world || mode != GameMode::Survival {
        survival
            .visitors
            .change(player, |visitor| visitor.mode_outside = Some(mode).filter(|&it| it != GameMode::Survival));
    }
    players::set_game_mode(player, GameMode::Survival)?;
    Ok(info.name)
}

pub fn note_departure(survival: &mut Survival, Movement { player, origin, to }: Movement) -> Result {
    if origin.in_world != to.in_world && Some(origin.in_world) == home(survival) {
        survival.visitors.change(player, |visitor| visitor.place = Some(origin));
    }
    Ok(())
}

pub fn player_did(survival: &mut Survival, player: EntityId, event: PlayerEvent) -> Result {
    if survival.lands.all().is_empty() {
        return Ok(());
    }
    match event {
        PlayerEvent::Respawned => drop(pass_over(beds::check_spawn_point(survival, player))),
        PlayerEvent::ChangedWorld { from, to } => drop(pass_over(change_mode(survival, player, from, to))),
        _ => {}
    }
    if survival.lands.holds(player) { watch(true) } else { Ok(()) }
}

/// Gives a builder their own game mode outside, and survival mode again when they come back by any way.
fn change_mode(survival: &mut Survival, player: EntityId, from: WorldId, to: WorldId) -> Result {
    let is_in_a_game = leases::other_game_of::<Survival>(player).is_some();
    let Some(outside) = survival.visitors.get(player).mode_outside.filter(|_| !is_in_a_game) else { return Ok(()) };
    let (mode, home) = (players::info(player)?.game_mode, home(survival));
    if Some(to) == home && mode == outside {
        players::set_game_mode(player, GameMode::Survival)?;
    } else if !survival.lands.has(to) && mode == GameMode::Survival {
        players::set_game_mode(player, outside)?;
    } else if Some(from) == home && mode != GameMode::Survival {
        // An operator has chosen another mode since.
        survival.visitors.change(player, |visitor| visitor.mode_outside = None);
    }
    Ok(())
}

fn home(survival: &Survival) -> Option<WorldId> {
    worlds::find(survival.settings.home()?)
}

fn find_or_generate(settings: &Settings) -> Result<WorldId> {
    let Some(name) = settings.home() else { fail!("This server has no survival world.") };
    let generator = settings.generator.clone();
    match worlds::find(name) {
        Some(world) => Ok(world),
        None if name != WILDS => fail!("There is no world {}.", verbatim(name)),
        None if !messaging::is_running(&generator) => fail!(
            "There is no world {WILDS} yet, and the plugin {generator}, which would generate it, is not running. An \
             operator can add plugins/{generator}.wasm, or type &eworld create {WILDS} flat&r."
        ),
        None => {
            let seed = settings.seed.map_or_else(random::next, i64::cast_unsigned);
            Ok(worlds::generate(WILDS, &Generation { generator, seed, permanent: true })?)
        }
    }
}

pub fn on_safe_ground(place: Location) -> Option<Location> {
    Some(Location { position: worlds::safe_footing(place.in_world, place.position).ok()??, ..place })
}
