//! Ground with walls to dig through, priced as a siege might price it.

use mortar_nav::{Area, Costs, DIRECTIONS, NO_WAY, Point};
use pathfinding::directed::dijkstra::dijkstra_all;

const WALK: u16 = 5;
const CLIMB: u16 = 20;
const FALL: u16 = 2;
/// Digging into earth, planks, stone and obsidian adds these costs. The last kind of block cannot be dug.
const DIGGING: [Option<u16>; 5] = [Some(13), Some(50), Some(38), Some(1_250), None];
/// Of every 100 cells above the ground, this many hold a block.
const BLOCKS_PERCENT: u64 = 20;
const STEPS: [Point; DIRECTIONS] = [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];

/// A grid of earth and strewn blocks, with one goal.
pub struct Scene {
    pub area: Area,
    pub goal: Point,
    pub ways: [Vec<u16>; DIRECTIONS],
}

impl Scene {
    /// Makes a grid whose lowest third is earth. Above it, blocks are strewn at random.
    pub fn new([width, height, depth]: [i32; 3]) -> Result<Self, String> {
        let (area, ground) = (Area::between([0; 3], [width - 1, height - 1, depth - 1])?, height / 3);
        let digging = |at: Point| {
            let chance = xxhash_rust::xxh3::xxh3_64(&area.index_of(at).to_le_bytes());
            match chance % 100 {
                _ if at[1] < ground => DIGGING[0],
                percent if percent < BLOCKS_PERCENT => DIGGING[percent as usize % DIGGING.len()],
                _ => Some(0),
            }
        };
        let ways = STEPS.map(|step| {
            let moving = [FALL, WALK, CLIMB][(step[1] + 1) as usize];
            let cost = |from: Point| {
                let to = [0, 1, 2].map(|axis| from[axis] + step[axis]);
                area.contains(to).then(|| digging(to)).flatten().map_or(0, |digging| moving + digging)
            };
            area.points().map(cost).collect()
        });
        let goal = (width / 2..width).map(|x| [x, ground, depth / 2]).find(|&at| digging(at) == Some(0));
        Ok(Self { area, goal: goal.ok_or("the scene has no room for a goal")?, ways })
    }

    /// Returns the grid's costs, as a plugin would set them.
    pub fn costs(&self) -> Costs {
        let mut costs = Costs::new(self.area);
        costs.set(self.area, self.ways.each_ref().map(Vec::as_slice));
        costs
    }

    /// Gives each cell's distance. Nodes are cell numbers and successors are not allocated, as a careful user has it.
    pub fn solve_with_pathfinding(&self) -> impl Fn(Point) -> u32 {
        let [width, _, depth] = self.area.size();
        let offsets = [1, width * depth, width].map(|stride| [stride, stride.wrapping_neg()]);
        let goal = self.area.index_of(self.goal) as u32;
        let found = dijkstra_all(&goal, |&cell| {
            offsets.as_flattened().iter().zip(&self.ways).filter_map(move |(&offset, costs)| {
                let from = (cell as usize).wrapping_add(offset);
                costs.get(from).filter(|&&cost| cost != 0).map(|&cost| (from as u32, u32::from(cost)))
            })
        });
        move |at| match self.area.index_of(at) as u32 {
            cell if cell == goal => 0,
            cell => found.get(&cell).map_or(NO_WAY, |&(_, distance)| distance),
        }
    }
}
