//! The shortest way from every tile to an end, and how an enemy walks it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::grid::{Grid, Point, TILE_BLOCKS, Tile};

/// Steps to the nearest end for each tile of a grid; `None` where there is no way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Routes(Vec<Option<u16>>);

impl Routes {
    pub fn find(grid: &Grid, blocked: impl IntoIterator<Item = Tile>) -> Self {
        let mut open: Vec<bool> = grid.tiles().map(|tile| grid.is_floor(tile)).collect();
        for index in blocked.into_iter().filter_map(|tile| grid.index(tile)) {
            open[index] = false;
        }
        let mut steps_from = vec![None; open.len()];
        let mut frontier: VecDeque<(Tile, u16)> = grid.ends.iter().map(|&end| (end, 0)).collect();
        while let Some((tile, steps)) = frontier.pop_front() {
            if let Some(index) = grid.index(tile).filter(|&index| open[index]) {
                open[index] = false;
                steps_from[index] = Some(steps);
                frontier.extend(tile.sides().map(|side| (side, steps + 1)));
            }
        }
        Self(steps_from)
    }

    pub fn steps(&self, grid: &Grid, tile: Tile) -> Option<u16> {
        *self.0.get(grid.index(tile)?)?
    }

    /// The tiles from `start` to an end, both included.
    pub fn path(&self, grid: &Grid, start: Tile) -> Vec<Tile> {
        std::iter::successors(Some(start), |&tile| self.next(grid, tile)).collect()
    }

    /// Walks `blocks` along the route. Nothing is remembered between calls, so a new tower re-routes everyone at once.
    pub fn walk(&self, grid: &Grid, position: &mut Point, mut blocks: f64) {
        while blocks > 0.0 {
            let goal = self.waypoint(grid, *position).centre();
            if goal == *position {
                return;
            }
            blocks = position.approach(goal, blocks);
        }
    }

    /// The length of the walk from `position` to the centre of an end.
    pub fn blocks_left(&self, grid: &Grid, position: Point) -> f64 {
        let waypoint = self.waypoint(grid, position);
        let beyond = self.steps(grid, waypoint).map_or(f64::MAX, |steps| f64::from(steps) * f64::from(TILE_BLOCKS));
        position.distance(waypoint.centre()) + beyond
    }

    /// The next tile if it lies straight ahead; otherwise this one, since enemies turn only at a tile's centre.
    fn waypoint(&self, grid: &Grid, position: Point) -> Tile {
        let here = position.tile();
        let in_line = |next: &Tile| match next.row == here.row {
            true => position.z == here.centre().z,
            false => position.x == here.centre().x,
        };
        self.next(grid, here).filter(in_line).unwrap_or(here)
    }

    fn next(&self, grid: &Grid, tile: Tile) -> Option<Tile> {
        let nearer = self.steps(grid, tile)?.checked_sub(1)?;
        tile.sides().into_iter().find(|&side| self.steps(grid, side) == Some(nearer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::fixtures::{assert_close, grid};

    #[test]
    fn routes_go_round_holes_and_towers_and_never_diagonally() {
        let grid = grid(&["S.E", ". .", "..."]);
        assert_eq!(Routes::find(&grid, []).steps(&grid, Tile::new(0, 0)), Some(2));
        assert_eq!(Routes::find(&grid, [Tile::new(1, 0)]).steps(&grid, Tile::new(0, 0)), Some(6));
        assert_eq!(Routes::find(&grid, [Tile::new(1, 0), Tile::new(0, 1)]).steps(&grid, Tile::new(0, 0)), None);
    }

    #[test]
    fn the_nearest_of_several_ends_is_taken() {
        let grid = grid(&["E.S..E"]);
        assert_eq!(Routes::find(&grid, []).path(&grid, Tile::new(2, 0)), [2, 1, 0].map(|column| Tile::new(column, 0)));
    }

    #[test]
    fn a_walk_turns_corners_without_losing_distance_and_stops_at_the_end() {
        let grid = grid(&["S.", " E"]);
        let routes = Routes::find(&grid, []);
        let mut position = Tile::new(0, 0).centre();
        routes.walk(&grid, &mut position, 2.0);
        assert_close(routes.blocks_left(&grid, position), 4.0);
        routes.walk(&grid, &mut position, 2.0);
        assert_eq!(position, Point { x: 3.0, z: 1.0 });
        routes.walk(&grid, &mut position, 50.0);
        assert_eq!(routes.blocks_left(&grid, position), 0.0);
    }

    #[test]
    fn an_enemy_turns_back_when_the_tile_ahead_is_built_on() {
        let grid = grid(&["S.E", "..."]);
        let mut position = Point { x: 1.0, z: 0.0 };
        Routes::find(&grid, [Tile::new(1, 0)]).walk(&grid, &mut position, 2.0);
        assert_eq!(position, Point { x: 0.0, z: 1.0 });
    }
}
