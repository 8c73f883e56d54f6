//! Ground, water and plants for the scenes under an open sky.

use crate::canvas::{Area, BOTTOM, Canvas, disc};
use crate::noise::{pick, random, rolling};

/// Trunk and leaves. The leaves are persistent, so that they never decay.
pub type Species = (&'static str, &'static str);

const OAK: Species = ("oak_log", "oak_leaves[persistent=true]");
const BIRCH: Species = ("birch_log", "birch_leaves[persistent=true]");
pub const CHERRY: Species = ("cherry_log", "cherry_leaves[persistent=true]");
pub const APPLE: Species = ("oak_log", "flowering_azalea_leaves[persistent=true]");
const SPRUCE: Species = ("spruce_log", "spruce_leaves[persistent=true]");

/// A column of grass over dirt and stone.
pub fn turf(canvas: &mut Canvas, x: i32, top: i32, z: i32) {
    canvas.set(x, BOTTOM, z, "bedrock");
    canvas.column(x, BOTTOM + 1..=top - 3, z, "stone");
    canvas.stack(x, top - 2, z, &["dirt", "dirt", "grass_block"]);
}

/// The height of the hills that hide a world's edge, `beyond` blocks past the level ground.
pub fn hill_height(x: i32, z: i32, beyond: f32) -> i32 {
    (beyond.clamp(0.0, 9.0) * (0.15 + 0.75 * rolling(x, 1, z, 13))) as i32
}

/// Digs a column of water into level ground, flush with its banks so that a swimmer can climb out.
pub fn water(canvas: &mut Canvas, x: i32, z: i32) {
    canvas.stack(x, -2, z, &[pick(x, 2, z, &["gravel", "clay", "sand"]), "water", "water"]);
    if random(x, 3, z) < 0.04 {
        canvas.set(x, 1, z, "lily_pad");
    }
}

/// Wears a track into the ground.
pub fn track(canvas: &mut Canvas, area: Area) {
    for (x, z) in area.cells() {
        if let (y, "grass_block") = canvas.surface(x, z) {
            canvas.set(x, y, z, pick(x, 4, z, &["dirt_path", "dirt_path", "dirt_path", "coarse_dirt"]));
        }
    }
}

/// Scatters mixed trees over the open grass for which `is_wooded` holds.
pub fn woods(canvas: &mut Canvas, is_wooded: impl Fn(i32, i32) -> bool) {
    const SPACING: i32 = 5;
    for (x, z) in canvas.area.cells().filter(|(x, z)| x % SPACING == 0 && z % SPACING == 0) {
        let (x, z) = (x + pick(x, 5, z, &[-1, 0, 1, 2]), z + pick(x, 6, z, &[-1, 0, 1, 2]));
        let (ground, block) = canvas.surface(x, z);
        if block == "grass_block" && is_wooded(x, z) && canvas.area.grown(-2).contains(x, z) {
            let height = pick(x, 7, z, &[4, 5, 6]);
            if rolling(x, 8, z, 15) > 0.55 {
                conifer(canvas, x, ground, z, height + 4);
            } else {
                round_tree(canvas, (x, ground, z), height, pick(x, 9, z, &[OAK, OAK, BIRCH]));
            }
        }
    }
}

/// Sprinkles grass and drifts of flowers on the open grass outside `bare`.
pub fn wildflowers(canvas: &mut Canvas, bare: Area) {
    for (x, z) in canvas.area.cells().filter(|&(x, z)| !bare.contains(x, z)) {
        let (ground, "grass_block") = canvas.surface(x, z) else { continue };
        let chance = random(x, 10, z);
        if chance < 0.2 && rolling(x, 11, z, 6) > 0.65 {
            let flowers = ["poppy", "dandelion", "cornflower", "oxeye_daisy"];
            canvas.set(x, ground + 1, z, pick(x.div_euclid(7), 12, z.div_euclid(7), &flowers));
        } else if chance > 0.86 {
            canvas.set(x, ground + 1, z, "short_grass");
        }
    }
}

pub fn round_tree(canvas: &mut Canvas, (x, ground, z): (i32, i32, i32), height: i32, species: Species) {
    tree(canvas, (x, ground, z), height - 1, &[2.3, 2.5, 2.0, 1.0], species);
}

/// A tree that fits within one tile.
pub fn slim_cherry(canvas: &mut Canvas, x: i32, z: i32) {
    tree(canvas, (x, 0, z), 3, &[1.0, 1.5, 1.5, 1.5, 1.0, 0.0], CHERRY);
}

fn conifer(canvas: &mut Canvas, x: i32, ground: i32, z: i32, height: i32) {
    tree(canvas, (x, ground, z), height - 6, &[2.5, 1.5, 2.3, 1.0, 1.5, 1.0, 0.0], SPRUCE);
}

/// A trunk under one disc of leaves for each radius, the lowest `crown_height` above the ground.
fn tree(canvas: &mut Canvas, (x, ground, z): (i32, i32, i32), crown_height: i32, radii: &[f32], species: Species) {
    let (log, leaves) = species;
    canvas.set(x, ground, z, "dirt");
    canvas.column(x, ground + 1..=ground + crown_height + radii.len() as i32 - 3, z, log);
    for (y, &radius) in (ground + crown_height..).zip(radii) {
        disc(x, z, radius).for_each(|(x, z)| canvas.add(x, y, z, leaves));
    }
}
