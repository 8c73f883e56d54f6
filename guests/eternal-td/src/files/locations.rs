//! Locations as level files write them, and the lattice of tiles that they lie on.

use std::collections::BTreeMap;

use mortar_config::Node;
use serde::{Deserialize, Serialize};

use super::quoted;
use crate::rules::grid::{MAX_SIDE_TILES, Point, TILE_BLOCKS, Tile};

/// A little short of the edge of the world, so that a whole level fits.
const MAX_COORDINATE: f64 = 29_999_000.0;
const HEIGHTS: std::ops::Range<f64> = -63.0..316.0;

/// The block that an enemy's feet are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// A level's tiles, counted from `origin`, the centre of tile 0 0.
#[derive(Debug, PartialEq)]
pub struct Floor {
    pub origin: Location,
    pub tiles: Vec<Tile>,
}

/// Each readable location of a list, with its line.
pub fn read_list(list: Node) -> Vec<(Node, Location)> {
    list.lines().into_iter().filter_map(|line| Some((line, Location::read(line)?))).collect()
}

impl Location {
    fn read(line: Node) -> Option<Self> {
        let text = line.string()?;
        let location = Self::parse(text);
        if location.is_none() {
            let form = "write `world,x,y,z,yaw,pitch` with `.` for decimals and y from -63 to 315";
            line.error(format!("{} is not a location", quoted(text)), Some(form.into()));
        }
        location
    }

    fn parse(text: &str) -> Option<Self> {
        let numbers: Option<Vec<f64>> = text.split(',').skip(1).map(|part| part.trim().parse().ok()).collect();
        let (&[x, y, z] | &[x, y, z, _, _]) = numbers.as_deref()? else { return None };
        let in_the_world = x.abs() <= MAX_COORDINATE && z.abs() <= MAX_COORDINATE && HEIGHTS.contains(&y);
        in_the_world.then(|| Self { x: x.floor() as i32, y: y.floor() as i32, z: z.floor() as i32 })
    }

    /// Writes the location as a level file has it.
    pub fn spelled(self, world: &str) -> String {
        format!("{world},{},{},{},0,0", self.x, self.y, self.z)
    }

    /// The centre of `tile`, when this is the centre of tile 0 0.
    pub fn centre_of(self, tile: Tile) -> Self {
        Self { x: self.x + tile.column * TILE_BLOCKS, y: self.y, z: self.z + tile.row * TILE_BLOCKS }
    }

    /// The tile that holds `location`, when this is the centre of tile 0 0.
    pub fn tile_of(self, location: Self) -> Tile {
        Point { x: f64::from(location.x) - f64::from(self.x), z: f64::from(location.z) - f64::from(self.z) }.tile()
    }

    /// Equal for all the tile centres of one level.
    fn lattice(self) -> (i32, i32, i32) {
        (self.x.rem_euclid(TILE_BLOCKS), self.y, self.z.rem_euclid(TILE_BLOCKS))
    }
}

impl Floor {
    /// Reads `levelLocations`. `gates` are the starts and ends, which may lie just outside the list.
    pub fn read(list: Node, gates: &[(Node, Location)]) -> Option<Self> {
        if !list.is_map() && list.lines().is_empty() {
            list.error("`levelLocations` is empty", Some("fill it with `etd selectfloor` and `etd register`".into()));
        }
        let centres = on_one_lattice(read_list(list));
        let anchor = *centres.first()?;
        let all = || centres.iter().chain(gates.iter().map(|(_, gate)| gate)).map(|&at| anchor.tile_of(at));
        let first = Tile::new(all().map(|tile| tile.column).min()?, all().map(|tile| tile.row).min()?);
        let side = all().map(|tile| (tile.column - first.column).max(tile.row - first.row) + 1).max()?;
        if side > MAX_SIDE_TILES {
            let message = format!("the level is {side} tiles across, and the limit is {MAX_SIDE_TILES}");
            list.error(message, Some("look for a tile, start or end that lies far from the others".into()));
            return None;
        }
        let origin = anchor.centre_of(first);
        Some(Self { origin, tiles: centres.iter().map(|&centre| origin.tile_of(centre)).collect() })
    }
}

/// Keeps the locations that agree with the majority, so that it is the odd line that gets reported.
fn on_one_lattice(locations: Vec<(Node, Location)>) -> Vec<Location> {
    let mut votes = BTreeMap::new();
    for (_, location) in &locations {
        votes.entry(location.lattice()).or_insert((0, *location)).0 += 1;
    }
    let Some(&(_, anchor)) = votes.values().max_by_key(|(count, _)| *count) else { return Vec::new() };
    let mut kept = Vec::with_capacity(locations.len());
    for (line, location) in locations {
        if location.lattice() == anchor.lattice() {
            kept.push(location);
        } else if location.y != anchor.y {
            let message =
                format!("this tile is ignored: it is at y = {}, and the level at y = {}", location.y, anchor.y);
            line.warn(message, Some("give every tile the same y".into()));
        } else {
            let Location { x, z, .. } = anchor.centre_of(anchor.tile_of(location));
            let fix = format!("tiles are {TILE_BLOCKS} blocks apart, and the nearest centre is x = {x}, z = {z}");
            line.error("this tile is out of line with the others", Some(fix));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_and_its_centre_are_one_location() {
        for text in ["w,-2,65,7,0,0", "w,-1.5,65.0,7.5,90.0,-12.5", "w, -2, 65, 7"] {
            assert_eq!(Location::parse(text), Some(Location { x: -2, y: 65, z: 7 }), "{text}");
        }
    }

    #[test]
    fn decimal_commas_and_numbers_outside_the_world_are_refused() {
        for text in ["w,1,5,65,7,5,0,0", "w,1,65", "w,NaN,65,0", "w,1e99,65,0", "w,0,400,0", "w;1;65;7", ""] {
            assert_eq!(Location::parse(text), None, "{text}");
        }
    }
}
