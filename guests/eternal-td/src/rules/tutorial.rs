//! The tutorial's script: which towers each wave waits for, and the gold that pays for them.

use super::board::Board;
use super::grid::{Grid, Tile};
use super::towers::TowerKind::{self, *};

/// The level that follows the script.
pub const LEVEL_ID: &str = "tutorial";

/// Towers of one kind that must stand on these tiles before `wave` starts.
#[derive(Debug)]
pub struct Order {
    pub wave: u32,
    pub kind: TowerKind,
    tiles: &'static [(i32, i32)],
}

const SCRIPT: [Order; 12] = [
    Order { wave: 1, kind: Basic, tiles: &[(3, 2), (3, 3), (3, 4)] },
    Order { wave: 2, kind: Basic, tiles: &[(7, 2), (7, 3), (7, 4)] },
    Order { wave: 2, kind: Barricade, tiles: &[(3, 0), (3, 1), (3, 5), (7, 1), (7, 5), (7, 6)] },
    Order { wave: 3, kind: Sugar, tiles: &[(4, 3)] },
    Order { wave: 3, kind: Spyglass, tiles: &[(6, 3)] },
    Order { wave: 3, kind: Ice, tiles: &[(8, 3)] },
    Order { wave: 4, kind: Beam, tiles: &[(2, 3)] },
    Order { wave: 4, kind: Explosion, tiles: &[(6, 4)] },
    Order { wave: 4, kind: GoldMine, tiles: &[(4, 4)] },
    Order { wave: 5, kind: Obsidian, tiles: &[(6, 2)] },
    Order { wave: 5, kind: Crusher, tiles: &[(8, 2)] },
    Order { wave: 5, kind: Napalm, tiles: &[(4, 2)] },
];

/// The gold given as the construction phase of `wave` begins.
pub fn bonus_gold(wave: u32) -> u64 {
    match wave {
        1..=3 => 100,
        4 => 200,
        _ => 0,
    }
}

pub fn orders(wave: u32) -> impl Iterator<Item = &'static Order> {
    SCRIPT.iter().filter(move |order| order.wave == wave)
}

/// Says whether every tower that `wave` waits for is standing.
pub fn is_built(wave: u32, board: &Board) -> bool {
    orders(wave).all(|order| order.missing(board).is_empty())
}

/// The first scripted tile that cannot be built on, if the level was edited out from under the script.
pub fn unfit_tile(grid: &Grid) -> Option<Tile> {
    SCRIPT.iter().flat_map(Order::tiles).find(|&tile| !grid.is_buildable(tile))
}

impl Order {
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.tiles.iter().map(|&(column, row)| Tile::new(column, row))
    }

    pub fn missing(&self, board: &Board) -> Vec<Tile> {
        self.tiles().filter(|&tile| board.tower_at(tile).is_none_or(|tower| tower.kind != self.kind)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::fixtures::{Table, entry};
    use crate::rules::session::Phase;

    fn tutorial() -> Table {
        let mut rows = ["..........."; 7];
        rows[3] = "S.........E";
        let mut table = Table::new(&rows, vec![vec![entry("zombie", 1, &[])]; 6]);
        table.scenario.is_tutorial = true;
        table
    }

    #[test]
    fn bonus_gold_stops_after_wave_four() {
        assert_eq!([1, 2, 3, 4, 5, 6].map(bonus_gold), [100, 100, 100, 200, 0, 0]);
    }

    #[test]
    fn construction_waits_for_the_exact_towers() {
        let mut table = tutorial();
        table.start();
        assert_eq!(table.session.gold, 250);
        table.place(Basic, &[(3, 2), (3, 3), (5, 5)]).unwrap();
        table.place(Barricade, &[(3, 4)]).unwrap();
        table.run(1000);
        assert!(matches!(table.session.phase, Phase::Construction { .. }));

        table.sell(3, 4).unwrap();
        table.place(Basic, &[(3, 4)]).unwrap();
        table.run(1);
        assert_eq!(table.session.phase, Phase::Defensive);
    }

    #[test]
    fn the_script_shows_every_tower_and_the_gifts_alone_pay_for_it() {
        assert!(TowerKind::ALL.iter().all(|&kind| SCRIPT.iter().any(|order| order.kind == kind)));
        let mut table = tutorial();
        for wave in 1..=5 {
            table.session.gold += bonus_gold(wave);
            for order in orders(wave) {
                assert!(table.place(order.kind, order.tiles).is_ok(), "{order:?}");
            }
        }
    }
}
