//! The layer that calls the host: it keeps the games, takes commands and clicks, and shows what happens.

mod announce;
mod attendance;
mod bodies;
mod clicks;
mod commands;
mod data_file;
mod games;
mod hotbar;
mod hud;
mod library;
mod listing;
mod markers;
mod masonry;
mod migration;
mod moves;
mod scenery;
mod screens;
mod team;
mod venue;
mod workshop;

use game_kit::{Borrower, SOLO_WAIT_TICKS, TENDING_TIMER, lobby};
use mortar_sdk::LeaseEvent;
use mortar_sdk::leases::Parts;
use mortar_sdk::prelude::*;

use games::Games;
use library::Library;
use workshop::Workshop;

/// Everything here is durable, so the host can replace the plugin between any two calls.
pub struct EternalTd {
    library: Library,
    games: Games,
    workshop: Workshop,
}

impl Plugin for EternalTd {
    const NAME: &str = "eternal-td";
    const DATA_FOLDER: &str = "EternalTD";
    const GRANTS: &[Grant] = &[Grant::WriteFiles];
    const STATE_VERSION: u32 = 4;

    fn resume() -> Result<Self> {
        Ok(Self { library: Library::open()?, games: Games::open()?, workshop: Workshop::open()? })
    }

    fn migrate(from: u32) -> Result {
        match from {
            1 => migration::forget_the_finished(),
            2 => migration::to_leases(),
            _ => migration::to_teams(),
        }
    }

    fn setup(on: &mut Setup<Self>) {
        commands::register(on);
        on.start(Self::start);
        lobby::subscribe(on);
        on.tick(Self::tick);
        on.timer(|td, name| if name == TENDING_TIMER { td.games.belongings.tend() } else { Ok(()) });
        on.player(Self::player_did);
        on.lease(Self::lease_changed);
        on.death(Scope::Owned, |td, death| td.games.replace_tower_body(death.entity));
        on.removal(Scope::Owned, |td, entity| td.games.replace_tower_body(entity));
        on.drop(Scope::Owned, |td, player, entity, items| td.games.note_drop(player, entity, &items));
        on.interact_hook(Scope::All, 0, clicks::in_world);
        // The Ice Box is a snowball, which the off hand would throw without a click being heard.
        on.use_hook(Scope::All, 0, |_, _, item| {
            Ok(if hotbar::is_game_item(&item) { Verdict::Deny } else { Verdict::Allow })
        });
        on.menu_click(clicks::in_menu);
        on.damage_hook(Scope::Owned, 0, |td, hit| {
            Ok(if td.games.is_playing(hit.target) { DamageVerdict::Deny } else { DamageVerdict::Allow })
        });
        // A game's world is scenery: digging in it would change nothing in the rules.
        on.break_hook(Scope::Owned, 0, |_, _| Ok(Verdict::Deny));
        on.place_hook(Scope::Owned, 0, |_, _| Ok(Verdict::Deny));
    }
}

impl Borrower for EternalTd {
    const PARTS: Parts = Parts::PLACE.union(Parts::INVENTORY).union(Parts::GAME_MODE);
    const WAIT_TICKS: u32 = SOLO_WAIT_TICKS;
    const KEEPSAKES: &str = "lockers";

    fn is_lent(stack: &ItemStack) -> bool {
        hotbar::is_game_item(stack)
    }
}

impl EternalTd {
    fn start(&mut self) -> Result {
        commands::offer_tower_names()?;
        config::report(&self.library.reload()?);
        for world in self.games.worlds() {
            self.games.pick_up(world, &mut self.library)?;
        }
        // They may have left or come back while the plugin was off.
        self.workshop.forget_the_absent()?;
        players::online().into_iter().try_for_each(|player| self.games.settle_up(player))?;
        self.games.belongings.catch_up()
    }

    fn tick(&mut self, now: u64) -> Result {
        for world in self.games.worlds() {
            self.games.tick(world, now, &mut self.library)?;
        }
        self.publish_one_record();
        self.workshop.tick(now)
    }

    fn player_did(&mut self, player: EntityId, event: PlayerEvent) -> Result {
        match event {
            PlayerEvent::Joined => self.games.settle_up(player),
            PlayerEvent::Respawned => self.games.reseat(player),
            PlayerEvent::Left { name } => {
                self.workshop.forget(&name)?;
                self.games.results.prune();
                self.carry_on(&name)
            }
            PlayerEvent::ChangedWorld { .. } => self.games.abandoned_by(player).map_or(Ok(()), |name| self.quit(&name)),
        }
    }

    fn lease_changed(&mut self, event: LeaseEvent) -> Result {
        match event {
            LeaseEvent::Returned { player, .. } => self.welcome_back(player),
            // The plugin's start may have borrowed them again.
            LeaseEvent::Ended { key } if !leases::is_held_by::<Self>(&key) => {
                self.games.with_key(&key).map(|member| member.name.clone()).map_or(Ok(()), |name| self.quit(&name))
            }
            _ => Ok(()),
        }
    }

    /// Takes a player back into the game that waits for them, if there is one.
    fn welcome_back(&mut self, player: EntityId) -> Result {
        let (Ok(key), Ok(info)) = (players::key(player), players::info(player)) else { return Ok(()) };
        match self.games.with_key(&key).filter(|member| member.player != player).map(|member| member.name.clone()) {
            Some(name) if name == info.name => self.carry_on(&name),
            // A game and its record go by a name, which is no longer theirs.
            Some(name) => self.quit(&name),
            None => Ok(()),
        }
    }

    fn carry_on(&mut self, name: &str) -> Result {
        let Some(world) = self.games.get(name).map(|game| game.venue.world) else { return Ok(()) };
        self.games.pick_up(world, &mut self.library)
    }

    /// Takes a player out of their game, outside a tick. A record is written now, since time may be frozen.
    fn quit(&mut self, name: &str) -> Result {
        self.games.end(name, &mut self.library)?;
        self.publish_one_record();
        Ok(())
    }

    fn publish_one_record(&mut self) {
        if self.library.has_records_to_write() {
            self.library.write_one_record();
            lobby::announce(self);
        }
    }
}
