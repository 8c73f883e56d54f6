//! Every game on the server, by the name of its player.

use game_kit::{Belongings, Results};
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;

use super::library::Library;
use super::venue::Venue;
use super::{EternalTd, announce, bodies, hotbar, hud, markers};
use crate::files::level_file::Record;
use crate::rules::board::Board;
use crate::rules::session::{Outcome, Session};
use crate::text::advice::Situation;

/// The three parts of a game are stored apart, so that a tick rewrites only the session.
pub struct Games {
    venues: DurableMap<String, Venue>,
    boards: DurableMap<String, Board>,
    sessions: DurableMap<String, Session>,
    pub results: Results<Session>,
    pub belongings: Belongings<EternalTd>,
}

/// A running game, to read.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub venue: &'a Venue,
    pub board: &'a Board,
    pub session: &'a Session,
}

impl Games {
    pub fn open() -> Result<Self> {
        Ok(Self {
            venues: DurableMap::open_whole("venues")?,
            boards: DurableMap::open_whole("boards")?,
            sessions: DurableMap::open_whole("sessions")?,
            results: Results::open()?,
            belongings: Belongings::open()?,
        })
    }

    /// Lists the players who have a game running.
    pub fn players(&self) -> Vec<String> {
        self.venues.keys().cloned().collect()
    }

    pub fn get(&self, name: &str) -> Option<Game<'_>> {
        Some(Game { venue: self.venues.get(name)?, board: self.boards.get(name)?, session: self.sessions.get(name)? })
    }

    /// The player's running game, or else their last one.
    pub fn session(&self, name: &str) -> Option<&Session> {
        self.sessions.get(name).or_else(|| self.results.get(name))
    }

    /// The game that is played in a world, with the name on it.
    pub fn in_world(&self, world: WorldId) -> Option<(&str, &Venue)> {
        self.venues.iter().find(|(_, venue)| venue.world == world).map(|(name, venue)| (name.as_str(), venue))
    }

    pub fn is_playing(&self, player: EntityId) -> bool {
        self.venues.values().any(|venue| venue.player == player)
    }

    /// The game of the player with this key, with the name on it.
    pub fn with_key(&self, key: &str) -> Option<(&String, &Venue)> {
        self.venues.iter().find(|(_, venue)| venue.key == key)
    }

    pub fn begin(&mut self, name: &str, venue: Venue) -> Result {
        // A command's failure undoes nothing.
        self.belongings.borrow(venue.player).or_else(|cause| venue.remove_world().and(Err(cause)))?;
        players::set_game_mode(venue.player, GameMode::Adventure)?;
        venue.seat_player()?;
        self.boards.insert(name.into(), Board::new(&venue.scenario.grid));
        self.sessions.insert(name.into(), Session::default());
        self.results.remove(name);
        self.venues.insert(name.into(), venue);
        self.get(name).map_or(Ok(()), Game::show)
    }

    /// Runs a player's change on a game, and shows the result. `None` if the player has no game.
    pub fn change<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&Venue, &mut Board, &mut Session) -> Result<T>,
    ) -> Option<Result<T>> {
        let (venue, mut board, mut session) =
            (self.venues.get(name)?, self.boards.edit(name)?, self.sessions.edit(name)?);
        let changed = change(venue, &mut board, &mut session);
        Some(changed.and_then(|value| Game { venue, board: &board, session: &session }.show().map(|()| value)))
    }

    /// Returns whether the game goes on.
    pub fn tick(&mut self, name: &str, server_tick: u64) -> Result<bool> {
        let waits = |venue: &Venue| venue.clock.is_paused() || venue.is_closed() || !entities::exists(venue.player);
        if self.venues.get(name).is_some_and(waits) {
            return self.pick_up(name);
        }
        let (Some(venue), Some(board), Some(mut session)) =
            (self.venues.get(name), self.boards.get(name), self.sessions.edit(name))
        else {
            return Ok(false);
        };
        // The event that tells of a teleport may come after this tick.
        if !venue.has_player() {
            return Ok(false);
        }
        let now = venue.clock.at(server_tick);
        // Once they are offline or the plugin is stopped, it is too late.
        if self.belongings.put_gifts_aside(venue.player)? {
            display::notify(venue.player, "What you were given is kept for after the game.");
        }
        if !session.needs_tick(&venue.scenario, board, now) {
            hud::count_down(Game { venue, board, session: &session }, now)?;
            return Ok(true);
        }
        let figures = hud::figures(&session);
        let report = session.tick(&venue.scenario, board, now, &mut random::fraction);
        bodies::show_clash(venue, board, &report.clash)?;
        bodies::mirror_enemies(venue, &mut session.battle.enemies)?;

        let game = Game { venue, board, session: &session };
        announce::leaks(game, &report.clash.escaped)?;
        report.milestones.iter().try_for_each(|&milestone| announce::milestone(game, milestone))?;
        if !report.milestones.is_empty() {
            game.show()?;
        } else if hud::figures(&session) != figures {
            hud::show(game)?;
        } else if session.battle.enemies.iter().any(hud::is_boss) {
            hud::show_bosses(game)?;
        }
        Ok(!session.is_over())
    }

    /// Carries a game on, or has it wait for its player or its world. Returns whether it can do either.
    pub fn pick_up(&mut self, name: &str) -> Result<bool> {
        let Some(mut venue) = self.venues.edit(name).filter(|venue| venue.has_world()) else { return Ok(false) };
        let Some(player) = players::find(name).filter(|&player| players::key(player).as_ref() == Ok(&venue.key)) else {
            if !venue.clock.is_paused() {
                venue.clock.pause();
            }
            return Ok(leases::is_held_by::<EternalTd>(&venue.key));
        };
        // A lease ends when the plugin is disabled.
        let Ok(is_borrowed_anew) = self.belongings.borrow(player) else { return Ok(false) };
        if is_borrowed_anew {
            players::set_game_mode(player, GameMode::Adventure)?;
        }
        if venue.player != player {
            (venue.player, venue.at_console) = (player, players::info(player)?.stand_in);
            display::notify(player, format_args!("You are back in your game on {}&r.", venue.level_name));
        }
        if venue.is_closed() {
            if !venue.clock.is_paused() {
                venue.clock.pause();
                display::notify(player, "&eYour game waits, since its world cannot be read just now.");
            }
            return Ok(true);
        }
        if venue.clock.is_paused() {
            venue.clock.resume();
        }
        if !venue.has_player() {
            venue.seat_player()?;
        }
        players::set_may_fly(player, true)?;
        drop(venue);
        let restored = self.change(name, |venue, board, session| {
            bodies::restore_towers(venue, board)?;
            bodies::mirror_enemies(venue, &mut session.battle.enemies)
        });
        Ok(restored.transpose()?.is_some())
    }

    /// Closes a game that was won or lost. Any other counts as quit.
    pub fn end(&mut self, name: &str, library: &mut Library) -> Result {
        self.boards.remove(name);
        let (Some(venue), Some(mut session)) = (self.venues.remove(name), self.sessions.remove(name)) else {
            return Ok(());
        };
        if !session.is_over() {
            session.end(Outcome::Quit);
        }
        hud::hide(&venue)?;
        self.belongings.let_go(venue.player, &venue.key, venue.world)?;
        self.belongings.empty_world(venue.world, &venue.key)?;
        venue.remove_world()?;
        self.belongings.deliver(venue.player)?;
        if entities::exists(venue.player) {
            announce::ending(&venue, &session)?;
        }
        if let Some(wave) = session.score() {
            let record = Record { wave, player: name.into() };
            if let Some(beaten) = library.record_beaten_by(&venue.level_id, wave) {
                announce::record(&venue, &record, beaten)?;
            }
            library.offer_record(&venue.level_id, record);
        }
        self.results.insert(name, session);
        Ok(())
    }

    /// Leaves a player who is not in a game with all of their own things, and none of the game's.
    pub fn settle_up(&mut self, player: EntityId) -> Result {
        let Ok(key) = players::key(player) else { return Ok(()) };
        // The migration deletes an empty locker, since the hotbar says all that it did.
        if leases::holder(&key).is_none() && hotbar::is_that_of_a_game(player)? {
            players::set_game_mode(player, GameMode::Survival)?;
        }
        self.belongings.deliver(player)
    }

    /// Puts a thrown item back on the hotbar or, if it is a player's own, notes whose.
    pub fn note_drop(&mut self, player: EntityId, entity: EntityId, items: &ItemStack) -> Result {
        let game = self.venues.iter().find(|(_, venue)| venue.player == player);
        if !hotbar::is_game_item(items) {
            return self.belongings.note_drop(player, game.map(|(_, venue)| venue.key.clone()), entity);
        }
        columns::remove(&[entity])?;
        let game = game.filter(|(_, venue)| venue.has_player()).and_then(|(name, _)| self.get(name));
        game.map_or(Ok(()), hotbar::stock)
    }

    /// The name on the game that `player` has walked out of, if there is one.
    pub fn abandoned_by(&self, player: EntityId) -> Option<String> {
        self.venues
            .iter()
            .find(|(_, venue)| venue.player == player && entities::exists(player))
            .filter(|(_, venue)| !venue.has_player() && !venue.is_closed())
            .map(|(name, _)| name.clone())
    }

    /// A template's spawn point can be anywhere, so a player who respawns is put back on the grid.
    pub fn reseat(&self, player: EntityId) -> Result {
        self.venues
            .values()
            .filter(|venue| venue.player == player && venue.has_player() && !venue.is_closed())
            .try_for_each(Venue::seat_player)
    }

    /// Brings back the towers of a game after a command killed `body`, if that was one of them.
    pub fn replace_tower_body(&mut self, body: EntityId) -> Result {
        let owner = self.boards.iter().find(|(_, board)| board.towers.iter().any(|tower| tower.body == Some(body)));
        let Some(name) = owner.map(|(name, _)| name.clone()) else { return Ok(()) };
        match (self.venues.get(&name), self.boards.edit(&name)) {
            (Some(venue), Some(mut board)) => bodies::restore_towers(venue, &mut board),
            _ => Ok(()),
        }
    }
}

impl<'a> Game<'a> {
    fn show(self) -> Result {
        hud::show(self)?;
        hotbar::stock(self)?;
        markers::refresh(self)
    }

    pub fn situation(self) -> Situation<'a> {
        let Self { venue, board, session } = self;
        Situation { scenario: &venue.scenario, board, session, now: venue.clock.now(), at_console: venue.at_console }
    }
}
