//! Where players arrive.

use crate::{
    biomes::Biome,
    blocks::GRASS_BLOCK,
    ground::{Column, Ground},
    plants::Sower,
    relief::{Relief, Site, WATER_TOP},
    trees::{self, Tree},
};

/// The search gives up after this many rings, the last of which is about 27,000 blocks out.
const RINGS: i32 = 100;

/// Finds level grass at the edge of a wood, in rings around the origin, and gives the place of a player's feet.
pub fn find(seed: u64) -> (i32, i32, i32) {
    let relief = Relief::new(seed);
    let mut chunks = (0..RINGS).flat_map(ring).filter(|(x, z)| is_promising(&relief.site(x * 16 + 8, z * 16 + 8)));
    let found = chunks.find_map(|(x, z)| find_in(&Ground::around(seed, x, z)));
    found.unwrap_or_else(|| (0, Ground::around(seed, 0, 0).top(0, 0).max(WATER_TOP) + 1, 0))
}

/// Lists up to 32 chunks on a square around the origin. Later squares are further apart, to get across a sea quickly.
fn ring(number: i32) -> impl Iterator<Item = (i32, i32)> {
    let radius = 1 + number * 2 + number * number * 3 / 20;
    let side = (-radius..radius).step_by((radius as usize).div_ceil(4));
    side.flat_map(move |along| [(along, -radius), (radius, along), (-along, radius), (-radius, -along)])
}

fn is_promising(site: &Site) -> bool {
    let has_some_trees = match Biome::of(site, 0.0) {
        Biome::Plains => site.rain > -0.14 || site.grove > 0.45,
        Biome::Forest | Biome::BirchForest => site.rain < -0.02 || (-0.6..-0.4).contains(&site.grove),
        Biome::FlowerForest => site.grove > -0.3,
        _ => false,
    };
    // Nearer to the coast, the land could be an islet.
    let is_lowland = site.inland > 0.07 && (64.0..84.0).contains(&site.height) && site.mountain < 0.05;
    has_some_trees && is_lowland && site.opening < 0.3
}

fn find_in(ground: &Ground) -> Option<(i32, i32, i32)> {
    let trees = trees::near(ground, 8);
    let sower = Sower::new(ground);
    let mut columns = (0..64).map(|at| ground.column(4 + at % 8, 4 + at / 8));
    let column = columns.find(|column| {
        is_by_trees(column, &trees) && is_level_grass(ground, column) && sower.choose(column).is_none()
    })?;
    Some((ground.corner.0 + column.x, column.top + 1, ground.corner.1 + column.z))
}

fn is_by_trees(column: &Column, trees: &[Tree]) -> bool {
    let is_clear_of = |tree: &Tree| (tree.x - column.x).abs().max((tree.z - column.z).abs()) > trees::REACH + 2;
    trees.len() >= 4 && trees.iter().all(is_clear_of)
}

fn is_level_grass(ground: &Ground, column: &Column) -> bool {
    let mut around = (0..81).map(|at| ground.top(column.x - 4 + at % 9, column.z - 4 + at / 9));
    let is_grass = column.cover == GRASS_BLOCK && !column.biome.is_snowy() && column.site.opening < 0.3;
    is_grass && around.all(|top| top >= WATER_TOP && (top - column.top).abs() <= 1)
}
