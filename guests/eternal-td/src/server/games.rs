//! Every game on the server, by the name of its player.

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
    /// A session outlives its game, for `etd status`.
    sessions: DurableMap<String, Session>,
    lockers: Lockers,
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
            venues: DurableMap::open("venues")?,
            boards: DurableMap::open("boards")?,
            sessions: DurableMap::open("sessions")?,
            lockers: Lockers::open()?,
        })
    }

    /// Those who have a game running.
    pub fn players(&self) -> Vec<String> {
        self.venues.keys().cloned().collect()
    }

    pub fn get(&self, name: &str) -> Option<Game<'_>> {
        Some(Game { venue: self.venues.get(name)?, board: self.boards.get(name)?, session: self.sessions.get(name)? })
    }

    /// The player's running game, or else their last one.
    pub fn session(&self, name: &str) -> Option<&Session> {
        self.sessions.get(name)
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
        self.boards.remove(name);
        let (Some(venue), Some(mut session)) = (self.venues.remove(name), self.sessions.edit(name)) else {
            return Ok(());
        };
        if !session.is_over() {
            session.end(Outcome::Quit);
        }
        hud::hide(&venue)?;
        venue.close()?;
        self.lockers.give_back(venue.player)?;
        if entities::exists(venue.player) {
            announce::ending(&venue, &session)?;
        }
        if let Some(wave) = session.score()
            && let Some(beaten) = library.record_beaten_by(&venue.level_id, wave)
        {
            let record = Record { wave, player: name.into() };
            announce::record(&venue, &record, beaten)?;
            library.set_record(&venue.level_id, record);
        }
        Ok(())
    }

    /// Leaves a player who is not in a game with all of their own things, and none of the game's.
    pub fn release(&mut self, player: EntityId) -> Result {
        if self.is_playing(player) { Ok(()) } else { self.lockers.give_back(player) }
    }

    /// Puts an item back on the hotbar, if `entity` is one that a player has just thrown.
    pub fn return_dropped_item(&self, entity: EntityId) -> Result {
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
            .map(|(name, _)| name.clone())
    }

    /// A template's spawn point can be anywhere, so a player who respawns is put back on the grid.
    pub fn reseat(&self, player: EntityId) -> Result {
        self.venues
            .values()
            .filter(|venue| venue.player == player && venue.has_player())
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
