//! Every game on the server, by its world.

use game_kit::{Belongings, Results};
use mortar_sdk::prelude::*;

use super::library::Library;
use super::team::{Member, Role};
use super::venue::Venue;
use super::{EternalTd, announce, bodies, hotbar, hud, markers, masonry};
use crate::rules::TICKS_PER_SECOND;
use crate::rules::board::Board;
use crate::rules::session::Session;
use crate::text::advice::Situation;

/// The three parts of a game are stored apart, so that a tick rewrites only the session.
pub struct Games {
    pub(super) venues: DurableMap<WorldId, Venue>,
    pub(super) boards: DurableMap<WorldId, Board>,
    pub(super) sessions: DurableMap<WorldId, Session>,
    pub results: Results<Session>,
    pub belongings: Belongings<EternalTd>,
}

/// A running game, as one of its members sees it.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub venue: &'a Venue,
    pub board: &'a Board,
    pub session: &'a Session,
    pub member: &'a Member,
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

    pub fn worlds(&self) -> Vec<WorldId> {
        self.venues.keys().copied().collect()
    }

    /// Lists the games, each as its oldest builder sees it.
    pub fn all(&self) -> impl Iterator<Item = Game<'_>> {
        self.venues.keys().filter_map(|&world| self.in_world(world))
    }

    /// The game that a player builds in or watches.
    pub fn get(&self, name: &str) -> Option<Game<'_>> {
        self.find(|member| member.name == name)
    }

    pub fn of_player(&self, player: EntityId) -> Option<Game<'_>> {
        self.find(|member| member.player == player)
    }

    pub fn with_key(&self, key: &str) -> Option<&Member> {
        self.find(|member| member.key == key).map(|game| game.member)
    }

    pub fn in_world(&self, world: WorldId) -> Option<Game<'_>> {
        Game::new(self.venues.get(&world)?, self.boards.get(&world)?, self.sessions.get(&world)?)
    }

    /// The player's running game, or else their last one.
    pub fn session(&self, name: &str) -> Option<&Session> {
        self.get(name).map(|game| game.session).or_else(|| self.results.get(name))
    }

    pub fn is_playing(&self, player: EntityId) -> bool {
        self.of_player(player).is_some()
    }

    fn find(&self, is_meant: impl Fn(&Member) -> bool) -> Option<Game<'_>> {
        let (world, member) = self.venues.iter().find_map(|(&world, venue)| {
            venue.team.members().iter().find(|member| is_meant(member)).map(|member| (world, member))
        })?;
        Some(Game { member, ..self.in_world(world)? })
    }

    /// Runs a change on a game, and shows the result. `None` if there is no such game.
    pub fn change<T>(
        &mut self,
        world: WorldId,
        change: impl FnOnce(&Venue, &mut Board, &mut Session) -> Result<T>,
    ) -> Option<Result<T>> {
        let changed = {
            let (mut board, mut session) = (self.boards.edit(&world)?, self.sessions.edit(&world)?);
            change(self.venues.get(&world)?, &mut board, &mut session)
        };
        Some(changed.and_then(|value| self.show(world).map(|()| value)))
    }

    pub(super) fn show(&self, world: WorldId) -> Result {
        self.in_world(world).map_or(Ok(()), Game::show)
    }

    pub fn tick(&mut self, world: WorldId, server_tick: u64, library: &mut Library) -> Result {
        let Some(venue) = self.venues.get(&world).filter(|venue| !venue.clock.is_paused() && venue.can_run()) else {
            return self.pick_up(world, library);
        };
        // The event that tells of a teleport may come after this tick.
        let gone = venue.team.members().iter().filter(|member| venue.was_left_by(member));
        for name in gone.map(|member| member.name.clone()).collect::<Vec<_>>() {
            self.end(&name, library)?;
        }
        // Games take turns at this, since after an upgrade all of them have every wall to build.
        if (server_tick + u64::from(world)).is_multiple_of(TICKS_PER_SECOND)
            && self.boards.get(&world).is_some_and(|board| board.towers.iter().any(masonry::is_due))
        {
            self.restore_towers(world)?;
            self.show(world)?;
        }
        if self.play(world, server_tick)? { Ok(()) } else { self.close(world, library) }
    }

    /// Returns whether the game goes on.
    fn play(&mut self, world: WorldId, server_tick: u64) -> Result<bool> {
        let (Some(venue), Some(board), Some(mut session)) =
            (self.venues.get(&world), self.boards.get(&world), self.sessions.edit(&world))
        else {
            return Ok(false);
        };
        let now = venue.clock.at(server_tick);
        // Once they are offline or the plugin is stopped, it is too late.
        for member in venue.team.online() {
            if self.belongings.put_gifts_aside(member.player)? {
                display::notify(member.player, "What you were given is kept for after the game.");
            }
        }
        if !session.needs_tick(&venue.scenario, board, now) {
            Game::new(venue, board, &session).map_or(Ok(()), |game| hud::count_down(game, now))?;
            return Ok(true);
        }
        let figures = hud::figures(&session);
        let report = session.tick(&venue.scenario, board, now, &mut random::fraction);
        bodies::show_clash(venue, board, &report.clash)?;
        bodies::mirror_enemies(venue, &mut session.battle.enemies)?;

        let Some(game) = Game::new(venue, board, &session) else { return Ok(false) };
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

    /// Puts a thrown item back on the hotbar or, if it is a player's own, notes whose.
    pub fn note_drop(&mut self, player: EntityId, entity: EntityId, items: &ItemStack) -> Result {
        if !hotbar::is_game_item(items) {
            let key = self.of_player(player).map(|game| game.member.key.clone());
            return self.belongings.note_drop(player, key, entity);
        }
        columns::remove(&[entity])?;
        self.of_player(player).filter(|game| game.venue.holds(player)).map_or(Ok(()), hotbar::stock)
    }

    /// Brings back the emblem of a tower after a command killed `body`, if that was one.
    pub fn replace_tower_body(&mut self, body: EntityId) -> Result {
        let owner = self.boards.iter().find(|(_, board)| board.towers.iter().any(|tower| tower.body == Some(body)));
        owner.map(|(&world, _)| world).map_or(Ok(()), |world| self.restore_towers(world))
    }

    fn restore_towers(&mut self, world: WorldId) -> Result {
        match (self.venues.get(&world), self.boards.edit(&world)) {
            (Some(venue), Some(mut board)) => bodies::restore_towers(venue, &mut board),
            _ => Ok(()),
        }
    }
}

impl<'a> Game<'a> {
    fn new(venue: &'a Venue, board: &'a Board, session: &'a Session) -> Option<Self> {
        Some(Self { venue, board, session, member: venue.team.with_role(Role::Builder).next()? })
    }

    /// Lists the game as each member who is online sees it.
    pub fn views(self) -> impl Iterator<Item = Self> {
        self.venue.team.online().map(move |member| Self { member, ..self })
    }

    pub fn is_last_builder(self) -> bool {
        self.member.builds() && self.venue.team.with_role(Role::Builder).count() == 1
    }

    fn show(self) -> Result {
        hud::show(self)?;
        // One who is elsewhere may have their own things back already.
        self.views().filter(|view| view.venue.holds(view.member.player)).try_for_each(hotbar::stock)?;
        markers::refresh(self)
    }

    pub fn situation(self) -> Situation<'a> {
        let Self { venue, board, session, member } = self;
        let (at_console, is_watching) = (member.at_console, !member.builds());
        Situation { scenario: &venue.scenario, board, session, now: venue.clock.now(), at_console, is_watching }
    }
}
