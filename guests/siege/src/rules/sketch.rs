//! For tests: land drawn from the side, the same at every z.
//!
//! `#` is stone, `O` obsidian, `B` bedrock, `p` a placed block, `~` water and `L` lava. Two zombies died at `x`.
//! `Z` is a zombie and `G` its goal.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    cell::Cell,
    costs::{Prices, step_costs},
    ground::{Ground, Surroundings},
    map::Map,
    region::Region,
};
use crate::settings::Settings;

pub struct Sketch {
    letters: BTreeMap<(i32, i32), char>,
    pub walls_at_z: Vec<i32>,
}

impl Sketch {
    /// The last row is at y = 0.
    pub fn of(rows: &[&str]) -> Self {
        let rows = (0..).zip(rows.iter().rev());
        let letters = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, letter)| ((x, y), letter)));
        Self { letters: letters.collect(), walls_at_z: Vec::new() }
    }

    pub fn find(&self, wanted: char) -> Cell {
        self.letters.iter().find(|&(_, &letter)| letter == wanted).map(|(&(x, y), _)| Cell::new(x, y, 0)).unwrap()
    }

    /// Finds the cost of the cheapest way from `Z` to `G`, by Dijkstra over the real step costs.
    pub fn cheapest_way(mut self) -> Option<u32> {
        let region = Region { low: Cell::new(0, 0, 0), high: Cell::new(15, 15, 15) };
        let mut cells = vec![Ground::UNKNOWN; region.volume()];
        for cell in self.letters.keys().flat_map(|&(x, _)| (0..16).map(move |y| Cell::new(x, y, 0))).collect::<Vec<_>>()
        {
            cells[region.index_of(cell)] = self.at(cell);
        }
        let mut map = Map::unknown(region);
        map.write(region, &cells);
        let (costs, _) = step_costs(&map, region, &Prices::new(&Settings::default()));

        let (mut open, mut seen) = (BTreeSet::from([(0, self.find('Z'))]), BTreeSet::new());
        while let Some((so_far, cell)) = open.pop_first() {
            if cell == self.find('G') {
                return Some(so_far);
            }
            if region.contains(cell) && seen.insert(cell) {
                for (way, x, y) in [(0, -1, 0), (1, 1, 0), (4, 0, -1), (5, 0, 1)] {
                    let cost = u32::from(costs[way][region.index_of(cell)]);
                    open.extend((cost > 0).then_some((so_far + cost, cell.offset(x, y, 0))));
                }
            }
        }
        None
    }
}

impl Surroundings for Sketch {
    fn at(&mut self, cell: Cell) -> Ground {
        match self.letters.get(&(cell.x, cell.y)) {
            _ if self.walls_at_z.contains(&cell.z) => Ground::UNBREAKABLE,
            Some('#') => Ground::of_hardness(1.5),
            Some('O') => Ground::of_hardness(50.0),
            Some('B') => Ground::UNBREAKABLE,
            Some('p') => Ground::PLACED,
            Some('~') => Ground::WATER,
            Some('L') => Ground::LAVA,
            Some('x') => Ground::of_deaths(2),
            _ => Ground::OPEN,
        }
    }
}
