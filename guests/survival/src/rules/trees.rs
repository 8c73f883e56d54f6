//! The trees that saplings become, and which leaves have lost theirs.

use std::collections::VecDeque;

use mortar_sdk::{BlockPos, random::Dice};
use serde::{Deserialize, Serialize};

pub const WOODS: [&str; 8] = ["oak", "birch", "spruce", "jungle", "acacia", "dark_oak", "cherry", "pale_oak"];
pub const CHANCE_TO_GROW: f64 = 1.0 / 7.0;
pub const CHANCE_WITH_BONE_MEAL: f64 = 0.45;
/// Leaves live within this many steps of a log, through other leaves.
pub const LEAF_REACH: i32 = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub wood: String,
    /// The trunk has this many logs.
    pub height: i32,
}

/// What a block is to the leaves around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Log,
    Leaves,
    /// A player placed these, so they stay.
    LastingLeaves,
    Other,
}

impl Tree {
    /// Picks a tree for a block, if that is a sapling.
    pub fn from_sapling(block: &str, dice: &mut Dice) -> Option<Self> {
        let wood = block.strip_suffix("_sapling").filter(|wood| WOODS.contains(wood))?;
        let least = match wood {
            "oak" => 4,
            "spruce" => 6,
            _ => 5,
        };
        Some(Self { wood: wood.to_owned(), height: dice.whole(least, least + 2) as i32 })
    }

    /// Lists the leaves, each from the foot of the trunk and with its steps from a log.
    pub fn leaves(&self, dice: &mut Dice) -> Vec<(BlockPos, i32)> {
        // From the layer above the trunk downwards.
        let radii: &[i32] = if self.wood == "spruce" { &[0, 1, 0, 1, 2, 1, 2] } else { &[1, 1, 2, 2] };
        let mut leaves = Vec::new();
        for (y, &radius) in (1..=self.height).rev().zip(radii) {
            let is_top = y == self.height;
            for (x, z) in (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |z| (x, z))) {
                let is_corner = radius > 0 && x.abs() == radius && z.abs() == radius;
                let steps = x.abs() + z.abs() + i32::from(is_top);
                if steps > 0 && !(is_corner && (is_top || self.wood == "spruce" || dice.chance(0.5))) {
                    leaves.push((BlockPos::new(x, y, z), steps));
                }
            }
        }
        leaves
    }
}

/// Finds the leaves that have no log, near the middle of a cube. It has an odd `side`, with x fastest, then z, then y.
/// Only leaves whose whole reach is in the cube are judged. Returns their places from the middle.
pub fn orphans(parts: &[Part], side: i32) -> Vec<BlockPos> {
    let half = side / 2;
    let place = |index: i32| BlockPos::new(index % side - half, index / side / side - half, index / side % side - half);
    let index = |at: BlockPos| (((at.y + half) * side + at.z + half) * side + at.x + half) as usize;
    let is_within = |at: BlockPos, reach: i32| at.x.abs().max(at.y.abs()).max(at.z.abs()) <= reach;
    let mut parts = parts.to_vec();
    let places_of = |parts: &[Part], wanted| -> Vec<BlockPos> {
        (0..).zip(parts).filter(|(_, part)| **part == wanted).map(|(index, _)| place(index)).collect()
    };
    let mut front: VecDeque<_> = places_of(&parts, Part::Log).into_iter().map(|log| (log, 0)).collect();
    while let Some((from, steps)) = front.pop_front().filter(|(_, steps)| *steps < LEAF_REACH) {
        for next in neighbours(from).into_iter().filter(|&next| is_within(next, half)) {
            if matches!(parts[index(next)], Part::Leaves | Part::LastingLeaves) {
                parts[index(next)] = Part::Other;
                front.push_back((next, steps + 1));
            }
        }
    }
    places_of(&parts, Part::Leaves).into_iter().filter(|&at| is_within(at, half - LEAF_REACH)).collect()
}

pub fn neighbours(of: BlockPos) -> [BlockPos; 6] {
    [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)].map(|(x, y, z)| of + BlockPos::new(x, y, z))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: i32 = 31;

    fn orphans_among(blocks: impl IntoIterator<Item = (BlockPos, Part)>) -> Vec<BlockPos> {
        let mut parts = vec![Part::Other; SIDE.pow(3) as usize];
        for (at, part) in blocks {
            parts[(((at.y + 15) * SIDE + at.z + 15) * SIDE + at.x + 15) as usize] = part;
        }
        orphans(&parts, SIDE)
    }

    #[test]
    fn leaves_live_six_steps_from_a_log_and_placed_ones_anywhere() {
        let row = (1..=8).map(|x| (BlockPos::new(x, 0, 0), if x == 8 { Part::LastingLeaves } else { Part::Leaves }));
        let others = [(BlockPos::new(0, 0, 0), Part::Log), (BlockPos::new(0, 2, 1), Part::Leaves)];
        assert_eq!(orphans_among(row.chain(others)), [BlockPos::new(7, 0, 0), BlockPos::new(0, 2, 1)]);
    }

    #[test]
    fn a_tree_keeps_all_its_leaves_until_its_trunk_goes() {
        let mut dice = Dice::with_seed(4);
        for wood in WOODS {
            let tree = Tree::from_sapling(&format!("{wood}_sapling"), &mut dice).unwrap();
            let leaves: Vec<_> = tree.leaves(&mut dice).into_iter().map(|(at, _)| (at, Part::Leaves)).collect();
            let trunk = (0..tree.height).map(|y| (BlockPos::new(0, y, 0), Part::Log));
            assert!(leaves.len() > 30, "{wood}");
            assert_eq!(orphans_among(leaves.iter().copied().chain(trunk)), [], "{wood}");
            assert_eq!(orphans_among(leaves.clone()).len(), leaves.len(), "{wood}");
        }
    }
}
