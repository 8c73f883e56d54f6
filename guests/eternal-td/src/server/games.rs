//! Every game on the server, by the name of its player.

use std::collections::BTreeSet;

use game_kit::{Ledger, Results};
use mortar_sdk::prelude::*;

use super::library::Library;
use super::lockers::Lockers;
use super::venue::Venue;
use super::{announce, bodies, hotbar, hud, markers};
use crate::files::level_file::Record;
use crate::rules::board::Board;
use crate::rules::session::{Outcome, Session};
use crate::text::advice::Situation;

/// The three parts of a game are stored apart, so that a tick rewrites only the session.
pub struct Games {
    venues: DurableMap<String, Venue>,
    boards: DurableMap<String, Board>,
    sessions: DurableMap<String, Session>,
    /// Games whose world the server cannot read just now.
    paused: Durable<BTreeSet<String>>,
    pub results: Results<Session>,
    pub lockers: Lockers,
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
            paused: Durable::open("paused")?,
            results: Results::open()?,
            lockers: Lockers::open()?,
        })
    }

    /// Moves the sessions that have no game to the results, which keep only a few.
    pub fn forget_the_finished() -> Result {
        let (running, mut sessions) = (Ledger::<Venue>::new("venues").keys(), Ledger::<Session>::new("sessions"));
        let finished: Vec<String> = sessions.keys().into_iter().filter(|name| !running.contains(name)).collect();
        Results::open()?.take_over(&mut sessions, &finished)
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

    pub fn begin(&mut self, name: &str, venue: Venue) -> Result {
        self.lockers.deposit(venue.player)?;
        players::set_game_mode(venue.player, players::GameMode::Adventure)?;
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
    pub fn tick(&mut self, name: &str, now: u64) -> Result<bool> {
        if self.paused.contains(name) || self.venues.get(name).is_some_and(Venue::is_closed) {
            return self.pick_up(name);
        }
        let (Some(venue), Some(board), Some(mut session)) =
            (self.venues.get(name), self.boards.get(name), self.sessions.edit(name))
        else {
            return Ok(false);
        };
        // The event that tells of a departure may come after this tick.
        if !venue.has_player() {
            return Ok(false);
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

    /// Carries a game on after the server or the plugin was stopped. Returns whether it could.
    pub fn pick_up(&mut self, name: &str) -> Result<bool> {
        let Some(venue) = self.venues.get(name).filter(|venue| entities::exists(venue.player) && venue.has_world())
        else {
            return Ok(false);
        };
        if venue.is_closed() {
            if !self.paused.contains(name) {
                self.paused.edit().insert(name.into());
                let _ = display::tell(venue.player, "&eYour game waits, since its world cannot be read just now.");
            }
            return Ok(true);
        }
        if self.paused.contains(name) {
            self.paused.edit().remove(name);
        }
        if !venue.has_player() {
            venue.seat_player()?;
        }
        let restored = self.change(name, |venue, board, session| {
            bodies::restore_towers(venue, board)?;
            bodies::mirror_enemies(venue, &mut session.battle.enemies)
        });
        Ok(restored.transpose()?.is_some())
    }

    /// Closes a game that was won or lost. Any other counts as quit.
    pub fn end(&mut self, name: &str, library: &mut Library) -> Result {
        let owner = self.venues.get(name).map(|venue| venue.owner(name));
        self.end_unwatched(name, library)?;
        match owner {
            Some(owner) if players::find(name).is_none() => self.lockers.forget_if_empty(&owner.account),
            _ => Ok(()),
        }
    }

    /// Ends a game after the plugin was off. The player may have thrown the hotbar away, so even an empty locker stays.
    pub fn end_unwatched(&mut self, name: &str, library: &mut Library) -> Result {
        self.boards.remove(name);
        if self.paused.contains(name) {
            self.paused.edit().remove(name);
        }
        let (Some(venue), Some(mut session)) = (self.venues.remove(name), self.sessions.remove(name)) else {
            return Ok(());
        };
        if !session.is_over() {
            session.end(Outcome::Quit);
        }
        hud::hide(&venue)?;
        venue.send_player_home();
        self.lockers.belongings.empty_world(venue.world, &venue.owner(name))?;
        venue.remove_world()?;
        self.lockers.give_back(venue.player)?;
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
    pub fn release(&mut self, player: EntityId) -> Result {
        if self.is_playing(player) { Ok(()) } else { self.lockers.give_back(player) }
    }

    /// If `entity` is a thrown item, puts it back on the hotbar or, if it is a player's own, notes whose.
    pub fn return_dropped_item(&mut self, entity: EntityId) -> Result {
        if entities::dropped_items(entity).is_ok_and(|stack| stack.is_some_and(|stack| !hotbar::is_game_item(&stack))) {
            return self.lockers.belongings.note_spawn(entity);
        }
        let item = entities::info(entity).ok().filter(|it| it.kind == "minecraft:item" && it.owner.is_none());
        let game = item.and_then(|item| self.get(self.in_world(item.in_world)?.0));
        if let Some(game) = game.filter(|game| game.venue.has_player())
            && hotbar::stock(game)?
        {
            entities::remove(entity)?;
        }
        Ok(())
    }

    /// The name on the game that `player` has walked out of, if there is one.
    pub fn abandoned_by(&self, player: EntityId) -> Option<String> {
        self.venues
            .iter()
            .find(|(_, venue)| venue.player == player && !venue.has_player())
            .filter(|(_, venue)| !(entities::exists(player) && venue.is_closed()))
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
        Situation {
            scenario: &venue.scenario,
            board,
            session,
            now: worlds::current_tick(),
            at_console: venue.at_console,
        }
    }
}
