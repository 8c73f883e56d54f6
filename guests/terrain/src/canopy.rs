//! The logs and leaves in and around a chunk.
//!
//! A leaf's `distance` counts the steps through leaves to any log, which may be another tree's in another chunk. So the
//! trees are grown on a wider grid than the chunk, and the steps are counted there.

use crate::{
    blocks::{AIR, Block, DIRT, FURTHEST_LEAF, OAK_LEAVES},
    ground::Ground,
    trees::{self, Tree},
    volume::Volume,
};

const MARGIN: i32 = FURTHEST_LEAF as i32;
/// The grid has an empty rim, so that a step from any block stays within it.
const RIM: i32 = MARGIN + 1;
const WIDTH: i32 = 16 + 2 * RIM;
const LAYER: i32 = WIDTH * WIDTH;
/// Marks a leaf from which no log has been reached.
const LOOSE: Block = 1 << 15;

/// The trees that matter to one chunk. Its methods count x and z from the chunk's lowest corner.
pub struct Canopy {
    trees: Vec<Tree>,
    /// The y of the grid's lowest layer.
    bottom: i32,
    grid: Vec<Block>,
    /// The places in the grid of the logs, and then of the leaves in order of their distance.
    filled: Vec<usize>,
}

impl Canopy {
    /// Grows the trees, and counts each leaf's distance. Leaves that are too far from a log are left out.
    pub fn grow(ground: &Ground) -> Self {
        let trees = trees::near(ground, MARGIN + trees::REACH);
        let bottom = trees.iter().map(|tree| tree.y - 1).min().unwrap_or(0);
        let ceiling = trees.iter().map(|tree| tree.y + trees::TALLEST + 1).max().unwrap_or(0);
        let grid = vec![AIR; ((ceiling - bottom) * LAYER) as usize];
        let mut canopy = Self { trees: Vec::new(), bottom, grid, filled: Vec::new() };
        for tree in &trees {
            tree.grow(|x, y, z, block| {
                if [x, z].iter().all(|along| (-MARGIN..16 + MARGIN).contains(along)) && y > ground.top(x, z) {
                    canopy.put(x, y, z, block);
                }
            });
        }
        canopy.count_distances();
        Self { trees, ..canopy }
    }

    /// Gives a y that no log or leaf is above.
    pub fn top(&self) -> i32 {
        self.bottom + self.grid.len() as i32 / LAYER
    }

    /// Says whether a log or a leaf is at a place in the chunk or beside it.
    pub fn fills(&self, x: i32, y: i32, z: i32) -> bool {
        self.grid.get(self.index(x, y, z)).is_some_and(|&block| block != AIR && block < LOOSE)
    }

    /// Writes the part that is in the chunk, with dirt under each trunk.
    pub fn copy_into(&self, volume: &mut Volume) {
        let is_inside = |x, z| (0..16).contains(&x) && (0..16).contains(&z);
        for &place in &self.filled {
            let at = place as i32;
            let (x, z) = (at % WIDTH - RIM, at % LAYER / WIDTH - RIM);
            if is_inside(x, z) {
                volume.set(x, self.bottom + at / LAYER, z, self.grid[place]);
            }
        }
        for tree in self.trees.iter().filter(|tree| is_inside(tree.x, tree.z)) {
            volume.set(tree.x, tree.y - 1, tree.z, DIRT);
        }
    }

    fn put(&mut self, x: i32, y: i32, z: i32, block: Block) {
        let place = self.index(x, y, z);
        if block < OAK_LEAVES {
            self.grid[place] = block;
            self.filled.push(place);
        } else if self.grid[place] == AIR {
            self.grid[place] = block | LOOSE;
        }
    }

    fn count_distances(&mut self) {
        let mut done = 0;
        for further in 0..FURTHEST_LEAF {
            let reached = self.filled.len();
            for from in done..reached {
                for step in [1, -1, WIDTH, -WIDTH, LAYER, -LAYER] {
                    let place = self.filled[from].wrapping_add_signed(step as isize);
                    if self.grid[place] >= LOOSE {
                        self.grid[place] = self.grid[place] - LOOSE + further;
                        self.filled.push(place);
                    }
                }
            }
            done = reached;
        }
    }

    fn index(&self, x: i32, y: i32, z: i32) -> usize {
        ((y - self.bottom) * LAYER + (z + RIM) * WIDTH + x + RIM) as usize
    }
}
