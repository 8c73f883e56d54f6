//! What a player can do in a game, whether they type it or click it.

use mortar_sdk::prelude::*;

use super::commands::company::button;
use super::games::Game;
use super::team::{Member, Role};
use super::venue::Venue;
use super::{EternalTd, announce, bodies, masonry};
use crate::files::id_of;
use crate::rules::board::{Board, Refusal};
use crate::rules::grid::Tile;
use crate::rules::session::{Phase, Scenario, Session};
use crate::rules::towers::TowerKind;
use crate::rules::tutorial;
use crate::text::{advice, command, map, towers, waves};

/// A purchase or a sale.
pub struct Trade {
    pub gold: u64,
    pub summary: String,
}

impl EternalTd {
    /// Returns the welcome.
    pub(super) fn join(&mut self, player: EntityId, typed_level: &str) -> Result<String> {
        self.welcome_back(player)?;
        let name = players::info(player)?.name;
        let (level, level_waves) = self.library.playable(typed_level)?;
        self.refuse_if_in_a_game(&name)?;
        leases::refuse_if_busy::<Self>(player)?;
        let id = id_of(typed_level);
        let scenario = Scenario {
            grid: level.grid.clone(),
            waves: level_waves.clone(),
            towers: self.library.towers(),
            is_tutorial: id == tutorial::LEVEL_ID && tutorial::unfit_tile(&level.grid).is_none(),
        };
        let founder = Member::new(player, Role::Builder)?;
        self.games.begin(Venue::open(id, level, scenario, founder.clone())?, founder)?;

        let game = self.game(&name)?;
        let (length, purse) = (waves::length(level_waves), advice::purse(game.session));
        let mut lines = vec![format!("Welcome to {}&r: {length}. You have {purse}.", level.name)];
        if game.member.at_console {
            let (freeze, unfreeze) = (command("tick freeze"), command("tick unfreeze"));
            lines.push(game.map());
            lines.push(format!(
                "Waves are 10 s apart. To build in peace, {freeze} stops time and {unfreeze} restarts it."
            ));
            if !game.venue.scenario.is_tutorial {
                lines.push(format!("For what you can build, see {}", command("etd towers")));
            }
        } else {
            lines.push("Double-tap jump to fly. Your own items come back after the game.".into());
            lines.push(format!("Friends can build with you. {}", button("Invite", "etd invite")));
        }
        lines.push(game.situation().next_step());
        Ok(lines.join("\n"))
    }

    pub(super) fn call_first_wave(&mut self, name: &str) -> Result {
        let started =
            self.change_game(name, |venue, _, session| Ok(session.start(&venue.scenario, venue.clock.now())))?;
        let game = self.game(name)?;
        let Some(milestone) = started else { fail!("Your game has already started. {}", game.situation().next_step()) };
        announce::milestone(game, milestone)
    }

    pub(super) fn call_next_wave(&mut self, name: &str) -> Result {
        let is_called = self.change_game(name, |venue, board, session| {
            Ok(session.call_wave(&venue.scenario, board, venue.clock.now()))
        })?;
        let game = self.game(name)?;
        match game.session.phase {
            _ if is_called => game.venue.team.tell_all_but(name, format_args!("{name} calls the wave early.")),
            Phase::Defensive => fail!("{}. The next can be called once they are gone.", game.situation().headline()),
            _ => fail!("There is no countdown to skip yet. {}", game.situation().next_step()),
        }
        Ok(())
    }

    pub(super) fn place(&mut self, name: &str, kind: TowerKind, tiles: &[Tile]) -> Result<Trade> {
        let refused = self.refusals_for(name)?;
        let price = self.change_game(name, |venue, board, session| {
            let placed = board.place(&venue.scenario, session, kind, tiles, venue.clock.now());
            let price = placed.map_err(|why| Failure::new(format!("Nothing was built. {}", refused(why, venue))))?;
            bodies::restore_towers(venue, board)?;
            venue.team.chime("block.wood.place")?;
            Ok(price)
        })?;
        let standing = &self.game(name)?.board.towers;
        let mut summary = format!("Built {} for {price} gold.", towers::several(kind, tiles.len()));
        let helps = |tile: &Tile| standing.iter().any(|tower| tower.gun.is_some() && tower.tile.touches(*tile));
        if let Some(tile) = tiles.iter().find(|tile| kind.is_support() && !helps(tile)) {
            summary += &format!(" &eThe one at {tile} does nothing until a Basic Tower stands next to it.&r");
        }
        Ok(Trade { gold: price, summary })
    }

    pub(super) fn upgrade(&mut self, name: &str, tile: Tile) -> Result<Trade> {
        let refused = self.refusals_for(name)?;
        self.change_game(name, |venue, board, session| {
            let price = board.upgrade(&venue.scenario, session, tile).map_err(|why| refused(why, venue))?;
            bodies::restore_towers(venue, board)?;
            venue.team.chime("block.anvil.use")?;
            let tower = board.tower_at(tile).map(towers::particulars).unwrap_or_default();
            Ok(Trade { gold: price, summary: format!("Upgraded for {price} gold: {tower}.") })
        })
    }

    pub(super) fn sell(&mut self, name: &str, tile: Tile) -> Result<Trade> {
        let refused = self.refusals_for(name)?;
        self.change_game(name, |venue, board, session| {
            // The blocks go first, so that a tower on closed land is not sold and left standing.
            if board.tower_at(tile).is_some_and(|tower| tower.built_tier > 0) {
                masonry::clear(venue, tile)?;
            }
            let sold = board.sell(&venue.scenario, session, tile, venue.clock.now());
            let (tower, refund) = sold.map_err(|why| refused(why, venue))?;
            columns::remove(tower.body.as_slice())?;
            venue.team.chime("entity.item.pickup")?;
            Ok(Trade { gold: refund, summary: format!("Sold the {} at {tile} for {refund} gold.", tower.kind.name()) })
        })
    }

    pub(super) fn game(&self, name: &str) -> Result<Game<'_>> {
        self.games.get(name).ok_or_else(no_game)
    }

    /// The game that a player may build in.
    pub(super) fn own_game(&self, name: &str) -> Result<Game<'_>> {
        let game = self.game(name)?;
        if !game.member.builds() {
            fail!("You are only watching. To build, ask {} to invite you.", game.venue.team.builders());
        }
        Ok(game)
    }

    pub(super) fn refuse_if_in_a_game(&self, name: &str) -> Result {
        let Some(game) = self.games.get(name) else { return Ok(()) };
        let doing = if game.member.builds() { "playing" } else { "watching" };
        fail!("You are already {doing} {}&r. Leave it first with {}", game.venue.level_name, command("etd quit"))
    }

    /// Returns what words a refusal for this player.
    fn refusals_for(&self, name: &str) -> Result<impl Fn(Refusal, &Venue) -> Failure + use<>> {
        let at_console = self.game(name)?.member.at_console;
        Ok(move |why, venue: &Venue| Failure::new(advice::refusal(why, &venue.scenario.grid, at_console)))
    }

    pub(super) fn change_game<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&Venue, &mut Board, &mut Session) -> Result<T>,
    ) -> Result<T> {
        let world = self.own_game(name)?.venue.world;
        self.games.change(world, change).ok_or_else(no_game)?
    }
}

impl Game<'_> {
    pub fn map(self) -> String {
        map::draw(&self.venue.scenario.grid, self.board, &self.session.battle.enemies, &self.situation().wanted_tiles())
    }
}

pub fn no_game() -> Failure {
    Failure::new(format!(
        "You are not in a game. Choose one from {} or try {}",
        command("etd levels"),
        command("etd join tutorial")
    ))
}
