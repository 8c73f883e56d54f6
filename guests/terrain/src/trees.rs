//! Where trees stand, and their shapes.

use crate::{
    biomes::Biome,
    blocks::*,
    chance::{Chance, Purpose},
    ground::{Column, Ground, SIDES},
    noise::ramp,
};

/// No block of a tree is further than this from its trunk, in x or z.
pub const REACH: i32 = 3;
/// No block of a tree is further than this above the ground.
pub const TALLEST: i32 = 14;
/// Each square of this width has at most one tree, and none on two of its edges, so trunks never touch.
const PLOT: i32 = 5;

#[derive(Clone, Copy)]
enum Kind {
    Oak,
    GreatOak,
    Birch,
    Spruce,
    Pine,
}

/// A tree, at the lowest log of its trunk. Its x and z count from the chunk's lowest corner.
pub struct Tree {
    pub x: i32,
    pub y: i32,
    pub z: i32,
    kind: Kind,
    chance: Chance,
}

/// Lists the trees that stand in the chunk or up to `margin` blocks beyond it, in an order that all chunks agree on.
pub fn near(ground: &Ground, margin: i32) -> Vec<Tree> {
    let plots = |corner: i32| (-margin - (corner - margin).rem_euclid(PLOT)..16 + margin).step_by(PLOT as usize);
    let tree_in = |west: i32, north: i32| {
        let mut chance = ground.chance(Purpose::Trees, west, north);
        let (x, z) = (west + chance.between(0, PLOT - 2), north + chance.between(0, PLOT - 2));
        let is_near = [x, z].iter().all(|along| (-margin..16 + margin).contains(along));
        let column = is_near.then(|| ground.column(x, z))?;
        let kind = choose(&column, &mut chance)?;
        Some(Tree { x, y: column.top + 1, z, kind, chance })
    };
    plots(ground.corner.1).flat_map(|z| plots(ground.corner.0).filter_map(move |x| tree_in(x, z))).collect()
}

fn choose(column: &Column, chance: &mut Chance) -> Option<Kind> {
    let wood = ramp(column.site.grove, -0.6, -0.25);
    let copse = ramp(column.site.grove + column.site.mountain.min(0.4), 0.45, 0.7);
    let (density, usual, other, share_of_other) = match column.biome {
        Biome::Forest if column.patch > 0.4 => (wood * 0.8, Kind::Birch, Kind::Oak, 0.4),
        Biome::Forest => (wood * 0.8, Kind::Oak, Kind::GreatOak, 0.18),
        Biome::FlowerForest => (wood * 0.3, Kind::GreatOak, Kind::Birch, 0.5),
        Biome::BirchForest => (wood * 0.7, Kind::Birch, Kind::Oak, 0.04),
        Biome::Taiga => (wood * 0.65, Kind::Spruce, Kind::Pine, 0.25),
        Biome::SnowyTaiga => (wood * 0.5, Kind::Spruce, Kind::Pine, 0.2),
        Biome::Plains => (0.005 + copse * 0.35, Kind::Oak, Kind::GreatOak, 0.4),
        Biome::Meadow => (0.008 + copse * 0.3, Kind::Spruce, Kind::Birch, 0.3),
        Biome::SnowyPlains => (0.005 + copse * 0.2, Kind::Spruce, Kind::Pine, 0.1),
        _ => return None,
    };
    let below_tree_line = ramp(column.site.height, 134.0, 112.0);
    let can_root = matches!(column.cover, GRASS_BLOCK | PODZOL) && !column.may_be_open();
    (can_root && chance.happens(density * below_tree_line))
        .then(|| if chance.happens(share_of_other) { other } else { usual })
}

impl Tree {
    /// Hands each of its blocks to `put`, with the x, y and z. Leaves come as those that touch a log.
    pub fn grow(&self, put: impl FnMut(i32, i32, i32, Block)) {
        let mut shape = Shape { tree: self, chance: self.chance, put };
        match self.kind {
            Kind::Oak => shape.round(1, OAK_LOG, OAK_LEAVES),
            Kind::Birch => shape.round(2, BIRCH_LOG, BIRCH_LEAVES),
            Kind::GreatOak => shape.spreading(),
            Kind::Spruce => shape.conifer(7, 2, &[0, 1, 2, 5, 2, 5, 10, 5, 10, 5]),
            Kind::Pine => shape.conifer(9, 6, &[0, 1, 2, 5, 2, 5, 1]),
        }
    }
}

/// A tree while it is drawn. Heights count from its lowest log.
struct Shape<'a, Put> {
    tree: &'a Tree,
    chance: Chance,
    put: Put,
}

impl<Put: FnMut(i32, i32, i32, Block)> Shape<'_, Put> {
    fn round(&mut self, most_added: i32, log: Block, leaves: Block) {
        let height = self.trunk(5, most_added, log);
        for (below_top, sure, ragged) in [(0, 1, 1), (1, 1, 2), (2, 5, 8), (3, 5, 8)] {
            self.disc(height - below_top, sure, ragged, leaves);
        }
    }

    fn spreading(&mut self) {
        let height = self.trunk(6, 3, OAK_LOG);
        for (above_top, sure, ragged) in [(1, 1, 2), (0, 5, 8), (-1, 9, 10), (-2, 10, 13), (-3, 9, 13), (-4, 2, 5)] {
            self.disc(height + above_top, sure, ragged, OAK_LEAVES);
        }
        for (x, z) in SIDES {
            let y = height - self.chance.between(2, 4);
            self.set(x, y, z, if x == 0 { OAK_LOG_Z } else { OAK_LOG_X });
        }
    }

    /// `tiers` has the squared radius of each layer from the tip down, and `bare` logs stay free of them.
    fn conifer(&mut self, shortest: i32, bare: i32, tiers: &[i32]) {
        let height = self.trunk(shortest, 3, SPRUCE_LOG);
        for (y, &tier) in (bare..=height + 1).rev().zip(tiers) {
            self.disc(y, tier, tier, SPRUCE_LEAVES);
        }
    }

    fn trunk(&mut self, shortest: i32, most_added: i32, log: Block) -> i32 {
        let height = shortest + self.chance.between(0, most_added);
        (0..height).for_each(|y| self.set(0, y, 0, log));
        height
    }

    /// Fills a layer out to the squared radius `sure`, and half of the places from there out to `ragged`.
    fn disc(&mut self, y: i32, sure: i32, ragged: i32, leaves: Block) {
        let radius = ragged.isqrt();
        for z in -radius..radius + 1 {
            for x in -radius..radius + 1 {
                let squared = x * x + z * z;
                if squared <= sure || (squared <= ragged && self.chance.happens(0.5)) {
                    self.set(x, y, z, leaves);
                }
            }
        }
    }

    fn set(&mut self, x: i32, y: i32, z: i32, block: Block) {
        (self.put)(self.tree.x + x, self.tree.y + y, self.tree.z + z, block);
    }
}
