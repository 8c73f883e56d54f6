//! The layer that calls the host: it keeps the games, takes commands and clicks, and shows what happens.

mod announce;
mod bodies;
mod clicks;
mod commands;
mod data_file;
mod games;
mod hotbar;
mod hud;
mod library;
mod lockers;
mod markers;
mod moves;
mod scenery;
mod screens;
mod venue;
mod workshop;

use game_kit::Belongings;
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
    const STATE_VERSION: u32 = 2;

    fn resume() -> Result<Self> {
        Ok(Self { library: Library::open()?, games: Games::open()?, workshop: Workshop::open()? })
    }

    /// Version 1 kept a session and a locker for everyone who had ever played.
    fn migrate(_: u32) -> Result {
        Games::forget_the_finished()?;
        lockers::Lockers::open()?.forget_the_empty()
    }

    fn setup(on: &mut Setup<Self>) {
        commands::register(on);
        on.start(Self::start);
        on.tick(Self::tick);
        on.timer(|td, name| if name == Belongings::TIMER { td.games.lockers.belongings.tend() } else { Ok(()) });
        on.player(Self::player_did);
        on.death(Scope::Owned, |td, death| td.games.replace_tower_body(death.entity));
        on.removal(Scope::Owned, |td, entity| td.games.replace_tower_body(entity));
        on.spawn(Scope::Owned, |td, entity, _| td.games.return_dropped_item(entity));
        on.interact_hook(Scope::All, 0, clicks::in_world);
        on.menu_click(clicks::in_menu);
        on.damage_hook(Scope::Owned, 0, |td, hit| {
            Ok(if td.games.is_playing(hit.target) { DamageVerdict::Deny } else { DamageVerdict::Allow })
        });
        // A game's world is scenery: digging in it would change nothing in the rules.
        on.break_hook(Scope::Owned, 0, |_, _| Ok(Verdict::Deny));
        on.place_hook(Scope::Owned, 0, |_, _| Ok(Verdict::Deny));
    }
}

impl EternalTd {
    fn start(&mut self) -> Result {
        commands::offer_tower_names()?;
        config::report(&self.library.reload()?);
        for name in self.games.players() {
            if !self.games.pick_up(&name)? {
                self.games.end_unwatched(&name, &mut self.library)?;
            }
        }
        // They may have left or come back while the plugin was off.
        self.workshop.forget_the_absent()?;
        players::online().into_iter().try_for_each(|player| self.games.release(player))?;
        self.games.lockers.belongings.catch_up()
    }

    fn tick(&mut self, now: u64) -> Result {
        for name in self.games.players() {
            if !self.games.tick(&name, now)? {
                self.games.end(&name, &mut self.library)?;
            }
        }
        self.library.write_one_record();
        self.workshop.tick(now)
    }

    fn player_did(&mut self, player: EntityId, event: PlayerEvent) -> Result {
        match &event {
            PlayerEvent::Joined => return self.games.release(player),
            PlayerEvent::Respawned => return self.games.reseat(player),
            PlayerEvent::Left { name } => {
                self.workshop.forget(name)?;
                self.games.results.prune();
            }
            PlayerEvent::ChangedWorld { .. } => {}
        }
        match self.games.abandoned_by(player) {
            Some(name) => self.quit(&name),
            None => Ok(()),
        }
    }

    /// Ends a game outside a tick. Its record is written now, since time may be frozen.
    fn quit(&mut self, name: &str) -> Result {
        self.games.end(name, &mut self.library)?;
        self.library.write_one_record();
        Ok(())
    }
}
