//! Locations, offsets and the blocks around a spawn point.

use mortar_config::Node;
use mortar_sdk::{BlockPos, Vec3};
use serde::{Deserialize, Serialize};

use super::content::{Catalog, Content};
use super::{at_most, number, quoted};

const MAX_COORDINATE: f64 = 29_000_000.0;
const MAX_OFFSET: i32 = 1_000;
/// Two lists are applied in the tick of a switch.
pub const MOST_BLOCKS: usize = 4_096;
const MOST_SPAWN_POINTS: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    /// A world of `None` is the boss's own.
    pub world: Option<String>,
    pub position: Vec3,
    pub yaw: f32,
    #[serde(default)]
    pub pitch: f32,
}

impl Location {
    /// `world,x,y,z,yaw,pitch`, `world,x,y,z` or `x,y,z,yaw,pitch`.
    pub fn parse(text: &str) -> Option<Self> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let (world, numbers) = match parts.len() {
            4 | 6 => (Some(parts[0]).filter(|name| !name.eq_ignore_ascii_case("same_as_boss")), &parts[1..]),
            3 | 5 => (None, &parts[..]),
            _ => return None,
        };
        let in_bounds = |part: &&str| number(part).filter(|value| value.abs() <= MAX_COORDINATE);
        let numbers: Vec<f64> = numbers.iter().map(in_bounds).collect::<Option<_>>()?;
        Some(Self {
            world: world.map(str::to_owned),
            position: Vec3::new(numbers[0], numbers[1], numbers[2]),
            yaw: numbers.get(3).map_or(0.0, |&yaw| yaw as f32),
            pitch: numbers.get(4).map_or(0.0, |&pitch| pitch as f32),
        })
    }

    pub(super) fn read(node: Node, text: &str) -> Option<Self> {
        let location = Self::parse(text);
        if location.is_none() {
            let fix = "write `world,x,y,z,yaw,pitch`, as `world,100,64,100,0,0`";
            node.warn(format!("{} is not a location, and is ignored", quoted(text)), Some(fix.into()));
        }
        location
    }
}

/// Reads the spawn points, each with its line. The time of the next respawn, which EliteMobs adds after a colon, is
/// passed over.
pub(super) fn spawn_points(root: Node) -> Vec<(Location, u32)> {
    let read = |(node, text): (Node, &str)| {
        let timed = text.rsplit_once(':').filter(|(_, time)| number(time).is_some());
        Some((Location::read(node, timed.map_or(text, |(location, _)| location))?, node.line()))
    };
    at_most(MOST_SPAWN_POINTS, root, "spawnLocations").into_iter().filter_map(read).collect()
}

pub(super) fn offset(node: Node, text: &str) -> Option<Vec3> {
    let offset = Location::parse(text).map(|location| location.position);
    if offset.is_none() {
        node.error(format!("{} is not an offset", quoted(text)), Some("write `x,y,z`, as `3,0,-2`".into()));
    }
    offset
}

/// Lines of `dx,dy,dz/block`. They stay one string, since a list of thousands is slow to load and seldom needed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BlockStates(String);

impl BlockStates {
    pub(super) fn read(root: Node, key: &str, catalog: &dyn Catalog) -> Self {
        let mut states = Self::default();
        for (node, text) in at_most(MOST_BLOCKS, root, key) {
            let form = || format!("{} is not `dx,dy,dz/minecraft:block`", quoted(text));
            let parsed = parse_block(text).filter(|_| !text.contains('\n')).ok_or_else(form);
            match parsed.and_then(|(_, block)| catalog.check(Content::Block, block)) {
                Ok(()) => states.0.extend([text, "\n"]),
                Err(cause) => node.warn(format!("this block is left out: {cause}"), None),
            }
        }
        states
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes up to `count` blocks off the front, without parsing the rest.
    pub fn take_first(&mut self, count: usize) -> Self {
        let end: usize = self.0.split_inclusive('\n').take(count).map(str::len).sum();
        Self(self.0.drain(..end).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (BlockPos, &str)> {
        self.0.lines().filter_map(parse_block)
    }
}

impl<S: AsRef<str>> FromIterator<(BlockPos, S)> for BlockStates {
    fn from_iter<I: IntoIterator<Item = (BlockPos, S)>>(blocks: I) -> Self {
        let line = |(BlockPos { x, y, z }, block): (BlockPos, S)| format!("{x},{y},{z}/{}\n", block.as_ref());
        Self(blocks.into_iter().map(line).collect())
    }
}

fn parse_block(text: &str) -> Option<(BlockPos, &str)> {
    let (offset, block) = text.split_once('/')?;
    let in_bounds = |part: &str| number(part).filter(|value| value.abs() <= MAX_OFFSET.into());
    let mut numbers = offset.split(',').map(|part| in_bounds(part).map(|value| value.floor() as i32));
    let offset = BlockPos::new(numbers.next()??, numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some((offset, block.trim()))
}
