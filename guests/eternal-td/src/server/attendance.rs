//! Players coming into a game, dropping out, coming back and leaving, and the game's end with the last builder.

use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;

use super::games::Games;
use super::library::Library;
use super::team::{Member, Role};
use super::venue::Venue;
use super::{EternalTd, announce, bodies, hotbar, hud, masonry};
use crate::files::level_file::Record;
use crate::rules::board::Board;
use crate::rules::session::{Outcome, Session};

impl Games {
    pub fn begin(&mut self, venue: Venue, founder: Member) -> Result {
        // A command's failure undoes nothing.
        self.belongings.borrow(founder.player).or_else(|cause| venue.remove_world().and(Err(cause)))?;
        let world = venue.world;
        self.boards.insert(world, Board::new(&venue.scenario.grid));
        self.sessions.insert(world, Session::default());
        self.venues.insert(world, venue);
        self.admit(world, founder)
    }

    /// Takes a player into a game, or gives one who is in it another role.
    pub fn admit(&mut self, world: WorldId, member: Member) -> Result {
        let Some(mut venue) = self.venues.edit(&world) else { fail!("That game is over.") };
        self.belongings.borrow(member.player)?;
        players::set_game_mode(member.player, member.game_mode())?;
        venue.team.enrol(member.clone());
        venue.seat(&member)?;
        if member.builds() {
            self.results.remove(&member.name);
        }
        drop(venue);
        self.show(world)
    }

    /// Carries a game on, or has it wait for a builder or for its world. Whoever cannot come back is let go.
    pub fn pick_up(&mut self, world: WorldId, library: &mut Library) -> Result {
        let Some(venue) = self.venues.get(&world).filter(|venue| venue.has_world()) else {
            return self.close(world, library);
        };
        for member in venue.team.members().to_vec() {
            if !self.call_back(world, &member)? {
                self.end(&member.name, library)?;
            }
        }
        let Some(mut venue) = self.venues.edit(&world) else { return Ok(()) };
        if !venue.can_run() {
            if !venue.clock.is_paused() {
                venue.clock.pause();
                let why = if venue.is_closed() { "its world cannot be read just now" } else { "no builder is online" };
                venue.team.tell(format_args!("&eYour game waits, since {why}."));
            }
            return Ok(());
        }
        if venue.clock.is_paused() {
            venue.clock.resume();
        }
        drop(venue);
        let restored = self.change(world, |venue, board, session| {
            bodies::restore_towers(venue, board)?;
            bodies::mirror_enemies(venue, &mut session.battle.enemies)
        });
        restored.unwrap_or(Ok(()))
    }

    /// Puts a member who is online back in their game. Returns whether they keep their place in it.
    fn call_back(&mut self, world: WorldId, was: &Member) -> Result<bool> {
        let (Some(mut venue), Some(board)) = (self.venues.edit(&world), self.boards.get(&world)) else {
            return Ok(true);
        };
        let Some(player) = players::find(&was.name).filter(|&it| players::key(it).as_ref() == Ok(&was.key)) else {
            return Ok(leases::is_held_by::<EternalTd>(&was.key));
        };
        // A lease ends when the plugin is disabled.
        let Ok(is_borrowed_anew) = self.belongings.borrow(player) else { return Ok(false) };
        if is_borrowed_anew {
            players::set_game_mode(player, was.game_mode())?;
        }
        let member = Member { player, at_console: players::info(player)?.stand_in, ..was.clone() };
        let is_back = was.player != player;
        if is_back {
            venue.team.enrol(member.clone());
            display::notify(player, format_args!("You are back in your game on {}&r.", venue.level_name));
        }
        if venue.is_closed() {
            return Ok(true);
        }
        if !venue.holds(player) {
            venue.seat(&member)?;
        }
        players::set_may_fly(player, true)?;
        if is_back {
            // The others may have built where they stood.
            masonry::lift_out(&venue, player, |tile| board.tower_at(tile).is_some())?;
            drop(venue);
            self.show(world)?;
        }
        Ok(true)
    }

    /// Ends a player's part in their game. It goes on while it has another builder.
    pub fn end(&mut self, name: &str, library: &mut Library) -> Result {
        let Some(game) = self.get(name) else { return Ok(()) };
        let (world, member) = (game.venue.world, game.member.clone());
        if game.is_last_builder() {
            return self.close(world, library);
        }
        let mut session = game.session.clone();
        session.end(Outcome::Quit);
        if member.builds() {
            game.venue.team.tell_all_but(name, format_args!("&e{name} has left. The towers and the gold stay."));
        }
        if let Some(mut venue) = self.venues.edit(&world) {
            venue.team.remove(&member.key);
        }
        self.belongings.let_go(member.player, &member.key, world)?;
        self.belongings.collect(&member.key)?;
        self.see_off(&member, session)?;
        self.show(world)
    }

    /// Closes a game that was won or lost. Any other counts as quit.
    pub(super) fn close(&mut self, world: WorldId, library: &mut Library) -> Result {
        self.boards.remove(&world);
        let (Some(venue), Some(mut session)) = (self.venues.remove(&world), self.sessions.remove(&world)) else {
            return Ok(());
        };
        if !session.is_over() {
            session.end(Outcome::Quit);
        }
        hud::hide_bars(&venue)?;
        for member in venue.team.members() {
            self.belongings.let_go(member.player, &member.key, world)?;
        }
        if let Some(heir) = venue.team.with_role(Role::Builder).next() {
            self.belongings.empty_world(world, &heir.key)?;
        }
        venue.remove_world()?;
        for member in venue.team.members() {
            self.see_off(member, session.clone())?;
            if !member.builds() {
                announce::ending_to_watcher(member, &venue, &session);
            }
        }
        if let Some(wave) = session.score() {
            let record = Record { wave, player: venue.team.credits() };
            if let Some(beaten) = library.record_beaten_by(&venue.level_id, wave) {
                announce::record(&venue, &record, beaten)?;
            }
            library.offer_record(&venue.level_id, record);
        }
        Ok(())
    }

    /// Gives someone who was let go what they are owed, and a builder their result.
    fn see_off(&mut self, member: &Member, session: Session) -> Result {
        self.belongings.deliver(member.player)?;
        if member.is_online() {
            display::set_sidebar(member.player, None)?;
        }
        if member.builds() {
            announce::ending(member, &session)?;
            self.results.insert(&member.name, session);
        }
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

    /// The name of `player`, if they have walked out of their game.
    pub fn abandoned_by(&self, player: EntityId) -> Option<String> {
        let game = self.of_player(player).filter(|game| game.venue.was_left_by(game.member))?;
        Some(game.member.name.clone())
    }

    /// A template's spawn point can be anywhere, so a player who respawns is put back on the grid.
    pub fn reseat(&self, player: EntityId) -> Result {
        let game = self.of_player(player).filter(|game| game.venue.holds(player) && !game.venue.is_closed());
        game.map_or(Ok(()), |game| game.venue.seat(game.member))
    }
}
