//! Where a game stands, why something was refused, and what to type or click next.

use super::{command, counted};
use crate::rules::board::{Board, MAX_TOWERS, Refusal};
use crate::rules::grid::{Grid, Tile};
use crate::rules::session::{Outcome, Phase, Scenario, Session};
use crate::rules::towers::TowerKind;
use crate::rules::{TICKS_PER_SECOND, tutorial};

const BUILD_BY_CLICKING: &str = "Right-click a tile with a tower to build, or a tower to upgrade or sell it.";

/// A running game, as its player sees it.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub scenario: &'a Scenario,
    pub board: &'a Board,
    pub session: &'a Session,
    pub now: u64,
    /// Whoever plays from the console types instead of clicking, and can stop and start time.
    pub at_console: bool,
    pub is_watching: bool,
}

impl Situation<'_> {
    /// `Wave 3 starts in 7 s`.
    pub fn headline(self) -> String {
        let wave = self.session.wave;
        match self.session.phase {
            Phase::Starting => "Not started".into(),
            Phase::Construction { .. } if self.is_held() => format!("Wave {wave} is waiting for your towers"),
            Phase::Construction { until_tick } if self.now >= until_tick => format!("Wave {wave} is about to start"),
            Phase::Construction { until_tick } => {
                format!("Wave {wave} starts in {} s", (until_tick - self.now).div_ceil(TICKS_PER_SECOND))
            }
            Phase::Defensive => {
                format!("Wave {wave}: {} left", counted(self.session.battle.enemies_left(), "enemy", "enemies"))
            }
            Phase::Ending(outcome) => ending(outcome, wave),
        }
    }

    pub fn next_step(self) -> String {
        let (start, map) = (command("etd start"), command("etd map"));
        match self.session.phase {
            Phase::Ending(_) => play_again(self.at_console),
            _ if self.is_watching => format!("To stop watching, type {}", command("etd quit")),
            _ if !self.at_console => self.next_click(),
            Phase::Starting if self.scenario.is_tutorial => format!("Begin the first lesson with {start}"),
            Phase::Starting => format!("{}\nWhen your maze is ready, type {start}", self.building_tip()),
            Phase::Construction { .. } if self.is_held() => self.tutorial_orders(),
            Phase::Construction { .. } => {
                format!("{}. If time is frozen, let it run with {}", self.headline(), command("tick unfreeze"))
            }
            Phase::Defensive => format!("Watch the wave with {map}"),
        }
    }

    pub fn building_tip(self) -> String {
        if self.is_watching {
            return self.next_step();
        }
        if !self.at_console {
            return BUILD_BY_CLICKING.into();
        }
        let free = |&tile: &Tile| self.scenario.grid.is_buildable(tile) && self.board.tower_at(tile).is_none();
        let route = self.scenario.grid.starts.iter().flat_map(|&s| self.board.routes.path(&self.scenario.grid, s));
        // Beside the route, where a tower is both useful and sure to be allowed.
        let on_route: Vec<Tile> = route.collect();
        let mut beside = on_route.iter().skip(2).flat_map(|tile| tile.sides()).filter(|tile| !on_route.contains(tile));
        match beside.find(free) {
            Some(tile) => format!("To build, name a tower, a column and a row: {}", place(TowerKind::Basic, &[tile])),
            None => format!("To strengthen a tower, type {}", command("etd upgrade COLUMN ROW")),
        }
    }

    /// The tiles where the tutorial is waiting for a tower.
    pub fn wanted_tiles(self) -> Vec<Tile> {
        let orders = tutorial::orders(self.session.wave).filter(|_| self.is_held());
        orders.flat_map(|order| order.missing(self.board)).collect()
    }

    pub fn is_held(self) -> bool {
        self.session.is_held(self.scenario, self.board)
    }

    fn next_click(self) -> String {
        let start = "the &bStart&r bell on your hotbar and right-click.";
        match self.session.phase {
            Phase::Starting if self.scenario.is_tutorial => format!("To begin the first lesson, hold {start}"),
            Phase::Starting => format!("{BUILD_BY_CLICKING}\nWhen your maze is ready, hold {start}"),
            Phase::Construction { .. } if self.is_held() => self.tutorial_clicks(),
            Phase::Construction { .. } => format!("{}.", self.headline()),
            _ => "You can go on building.".into(),
        }
    }

    fn tutorial_clicks(self) -> String {
        let mut lines = vec![format!("Wave {} waits for these towers:", self.session.wave)];
        for order in tutorial::orders(self.session.wave) {
            let (missing, name, color) =
                (order.missing(self.board), order.kind.name(), order.kind.profile().tile_color);
            for tower in missing.iter().filter_map(|&tile| self.board.tower_at(tile)) {
                lines.push(format!("  Right-click the {} on the {color} tile, and sell it.", tower.kind.name()));
            }
            if !missing.is_empty() {
                let tiles = counted(missing.len(), &format!("{color} tile"), &format!("{color} tiles"));
                lines.push(format!("  Hold the &b{name}&r and right-click the {}.", tiles.trim_start_matches("1 ")));
            }
        }
        lines.push("A tower that is not on your hotbar is in the &bAll towers&r chest there.".into());
        lines.join("\n")
    }

    fn tutorial_orders(self) -> String {
        let mut lines = vec![format!("Wave {} waits until you have typed:", self.session.wave)];
        for order in tutorial::orders(self.session.wave) {
            let missing = order.missing(self.board);
            let in_the_way = missing.iter().filter(|&&tile| self.board.tower_at(tile).is_some());
            lines.extend(in_the_way.map(|tile| format!("  {}", command(format_args!("etd sell {tile}")))));
            if !missing.is_empty() {
                lines.push(format!("  {}", place(order.kind, &missing)));
            }
        }
        lines.join("\n")
    }
}

/// `150 gold, 20 lives`.
pub fn purse(session: &Session) -> String {
    let cheated = if session.cheated { " (cheated)" } else { "" };
    format!("&6{} gold&r, &c{}&r{cheated}", session.gold, counted(session.lives, "life", "lives"))
}

pub fn ending(outcome: Outcome, wave: u32) -> String {
    match outcome {
        Outcome::Won => format!("Victory! You held out to the end, at wave {wave}"),
        Outcome::Lost => format!("Defeat at wave {wave}"),
        Outcome::Quit if wave == 0 => "You left before the first wave".into(),
        Outcome::Quit => format!("You left at wave {wave}"),
    }
}

pub fn play_again(at_console: bool) -> String {
    format!("Choose your next level with {}", command(if at_console { "etd levels" } else { "etd" }))
}

pub fn refusal(refusal: Refusal, grid: &Grid, at_console: bool) -> String {
    let see_map = if at_console { format!(" See {}", command("etd map")) } else { String::new() };
    match refusal {
        Refusal::OffTheGrid(tile) => {
            let (columns, rows) = (grid.columns - 1, grid.rows - 1);
            format!("There is no tile {tile}: columns run from 0 to {columns} and rows from 0 to {rows}.{see_map}")
        }
        Refusal::Hole(tile) => format!("Tile {tile} has no floor to build on.{see_map}"),
        Refusal::StartOrEnd(tile) => format!("Tile {tile} is a start or an end, which must stay clear.{see_map}"),
        Refusal::Taken(tile, kind) => {
            format!(
                "Tile {tile} is taken ({}). Clear it with {}",
                kind.name(),
                command(format_args!("etd sell {tile}"))
            )
        }
        Refusal::NamedTwice(tile) => format!("Tile {tile} is named twice."),
        Refusal::EnemyOnTile(tile) => format!("An enemy is on tile {tile}. Try again once it has passed."),
        Refusal::CutsOffStart { tile, start } => {
            format!("A tower at {tile} would block the last route from the start at {start}; leave a gap.{see_map}")
        }
        Refusal::TrapsEnemy(tile) => format!("A tower at {tile} would block an enemy's last route.{see_map}"),
        Refusal::TooManyTowers => format!("A game can have at most {MAX_TOWERS} towers. Upgrade or sell some."),
        Refusal::TooDear { price, gold } if !at_console => {
            format!("That costs {price} gold and you have {gold}. Earn more, or sell a tower.")
        }
        Refusal::TooDear { price, gold } => {
            format!("That costs {price} gold and you have {gold}. Earn more, or use {}", command("etd sell COLUMN ROW"))
        }
        Refusal::NoTower(tile) => format!("There is no tower at {tile}.{see_map}"),
        Refusal::NotUpgradable(kind) => format!("A {} has no upgrades.", kind.name()),
        Refusal::TopTier(kind) => format!("That {} is already at the top tier.", kind.name()),
    }
}

fn place(kind: TowerKind, tiles: &[Tile]) -> String {
    let tiles: Vec<String> = tiles.iter().map(Tile::to_string).collect();
    command(format_args!("etd place {} {}", kind.profile().word, tiles.join("  ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::fixtures::{Table, entry};
    use mortar_sdk::text::without_colours;

    fn next_step(table: &Table, at_console: bool) -> String {
        let Table { scenario, board, session, .. } = table;
        without_colours(&Situation { scenario, board, session, now: 0, at_console, is_watching: false }.next_step())
    }

    #[test]
    fn the_tutorial_tells_a_client_what_to_click_and_the_console_what_to_type() {
        let mut rows = ["..........."; 7];
        rows[3] = "S.........E";
        let mut table = Table::new(&rows, vec![vec![entry("zombie", 1, &[])]]);
        table.scenario.is_tutorial = true;
        assert!(next_step(&table, false).contains("hold the Start bell"));

        table.start();
        table.place(TowerKind::Barricade, &[(3, 4)]).unwrap();
        let (clicks, lines) = (next_step(&table, false), next_step(&table, true));
        assert!(clicks.contains("Right-click the Barricade on the green tile, and sell it."), "{clicks}");
        assert!(clicks.contains("Hold the Basic Tower and right-click the 3 green tiles."), "{clicks}");
        assert!(!clicks.contains("/etd") && lines.contains("/etd place basic 3 2  3 3  3 4"), "{lines}");
    }
}
