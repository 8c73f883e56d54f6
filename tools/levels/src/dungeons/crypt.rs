//! The crypt, from north to south along x = 15: a graveyard, a nave, an eight-sided ossuary, a gate and a tomb.

use super::masonry::{Stonework, brazier, candles, cobwebs, coffin, hang_lantern, pillar, skull, throne, vault};
use crate::canvas::{Area, Canvas, SIDES};
use crate::noise::{pick, random};

const AXIS: i32 = 15;
const YARD: Area = Area::new(3..=27, 0..=17);
const NAVE: Area = Area::new(7..=23, 18..=38);
const OSSUARY_Z: i32 = 53;
const OSSUARY_RADIUS: i32 = 9;
const GATE_Z: i32 = 65;
const TOMB: Area = Area::new(4..=26, 68..=90);
/// The chambers' doors and the passages between them.
const WAY: Area = Area::new(AXIS - 1..=AXIS + 1, 18..=68);

const OLD_STONE: Stonework = Stonework {
    floor: &["stone_bricks", "stone_bricks", "andesite", "cracked_stone_bricks", "cobblestone"],
    wall: &["stone_bricks", "stone_bricks", "stone_bricks", "mossy_stone_bricks", "cracked_stone_bricks"],
    trim: "polished_andesite",
};
const BLACK_STONE: Stonework = Stonework {
    floor: &["deepslate_tiles", "deepslate_tiles", "cracked_deepslate_tiles", "polished_deepslate"],
    wall: &["deepslate_bricks", "deepslate_bricks", "cracked_deepslate_bricks"],
    trim: "chiseled_deepslate",
};

pub fn paint() -> Canvas {
    let mut canvas = Canvas::sized([31, 13, 92]);
    graveyard(&mut canvas);
    vault(&mut canvas, &OLD_STONE, |x, z| headroom(x, z).filter(|_| z < GATE_Z));
    vault(&mut canvas, &BLACK_STONE, |x, z| headroom(x, z).filter(|_| z > GATE_Z));
    // The vaults close themselves at both ends.
    for z in [WAY.north - 1, GATE_Z] {
        canvas.fill(Area::new(WAY.west..=WAY.east, z..=z), 1..=4, if z == GATE_Z { "iron_bars" } else { "air" });
    }
    facade(&mut canvas);
    nave(&mut canvas);
    ossuary(&mut canvas);
    tomb(&mut canvas);
    cobwebs(&mut canvas, Area::new(0..=30, NAVE.north..=TOMB.south), 0.06);
    canvas
}

fn headroom(x: i32, z: i32) -> Option<i32> {
    let off_axis = (x - AXIS).abs();
    match () {
        () if NAVE.contains(x, z) => Some(9 - off_axis / 2),
        () if TOMB.contains(x, z) => Some(11 - off_axis / 3),
        () if ossuary_ring(x, z) <= OSSUARY_RADIUS => Some(10 - ossuary_ring(x, z) / 2),
        () => WAY.contains(x, z).then_some(4),
    }
}

/// The distance from the ossuary's middle, by a measure whose circles are octagons.
fn ossuary_ring(x: i32, z: i32) -> i32 {
    let (dx, dz) = ((x - AXIS).abs(), (z - OSSUARY_Z).abs());
    dx.max(dz).max(((dx + dz) * 5 + 3) / 7)
}

fn graveyard(canvas: &mut Canvas) {
    for (x, z) in YARD.cells() {
        let is_path = (x - AXIS).abs() <= 1;
        let ground: &[&str] = if is_path {
            &["gravel", "cobblestone", "andesite"]
        } else {
            &["grass_block", "grass_block", "podzol", "moss_block"]
        };
        canvas.set(x, 0, z, pick(x, 0, z, ground));
        if (x - AXIS).abs() > 3 && random(x, 1, z) < 0.2 {
            canvas.set(
                x,
                1,
                z,
                pick(x, 2, z, &["short_grass", "short_grass", "fern", "dead_bush", "lily_of_the_valley"]),
            );
        }
    }
    for (x, z) in YARD.outline() {
        let is_post = (x - YARD.west + z) % 4 == 0;
        let fence = ["mossy_cobblestone", "mossy_stone_bricks", "iron_bars", "iron_bars"];
        let post = ["stone_bricks", "stone_bricks", "stone_bricks", "chiseled_stone_bricks", "soul_lantern"];
        canvas.stack(x, 1, z, if is_post { &post } else { &fence });
    }
    for (x, z) in [6, 9, 21, 24].into_iter().flat_map(|x| [3, 8, 13].map(|z| (x, z))) {
        canvas.stack(x, 1, z, &[pick(x, 3, z, &["chiseled_stone_bricks", "mossy_cobblestone"]), "stone_brick_wall"]);
        canvas.stack(x, 0, z + 1, &["coarse_dirt", "air"]);
        canvas.stack(x, 0, z + 2, &["coarse_dirt", pick(x, 4, z, &["air", "poppy", "air"])]);
    }
    // A dead tree.
    canvas.column(19, 1..=6, 6, "dark_oak_log");
    for (y, (_, dx, dz)) in [4, 5, 6, 5].into_iter().zip(SIDES) {
        canvas.set(19 + dx, y, 6 + dz, "dark_oak_wood");
        canvas.stack(19 + 2 * dx, y, 6 + 2 * dz, &["dark_oak_fence", "dark_oak_fence"]);
    }
}

/// A porch with a gable, in front of the nave.
fn facade(canvas: &mut Canvas) {
    for x in AXIS - 4..=AXIS + 4 {
        let top = 9 - (x - AXIS).abs();
        canvas.fill(Area::new(x..=x, 14..=16), 5..=top, "stone_bricks");
        let slope = format!("deepslate_tile_stairs[facing={}]", if x < AXIS { "east" } else { "west" });
        canvas.fill(Area::new(x..=x, 13..=16), top + 1..=top + 1, if x == AXIS { "deepslate_tiles" } else { &slope });
    }
    canvas.set(AXIS, 7, 13, "skeleton_wall_skull[facing=north]");
    for x in [AXIS - 4, AXIS - 2, AXIS + 2, AXIS + 4] {
        pillar(canvas, x, 14, "quartz_pillar", "chiseled_stone_bricks");
    }
    hang_lantern(canvas, AXIS, 15, "soul_lantern");
}

fn nave(canvas: &mut Canvas) {
    canvas.fill(Area::new(WAY.west..=WAY.east, NAVE.north..=NAVE.south), 0..=0, "polished_diorite");
    for z in (20..=36).step_by(4) {
        [AXIS - 4, AXIS + 4]
            .into_iter()
            .for_each(|x| pillar(canvas, x, z, "polished_andesite", "chiseled_stone_bricks"));
        hang_lantern(canvas, AXIS, z, "lantern");
    }
    for z in (22..=34).step_by(4) {
        coffin(canvas, Area::new(NAVE.west..=NAVE.west + 1, z..=z));
        coffin(canvas, Area::new(NAVE.east - 1..=NAVE.east, z..=z));
        [NAVE.west - 1, NAVE.east + 1].into_iter().for_each(|x| canvas.column(x, 3..=4, z, "purple_stained_glass"));
    }
    hang_lantern(canvas, AXIS, 41, "soul_lantern");
}

fn ossuary(canvas: &mut Canvas) {
    for (x, z) in Area::around(AXIS, OSSUARY_Z, OSSUARY_RADIUS).cells() {
        match ossuary_ring(x, z) {
            0 => canvas.set(x, 0, z, "sea_lantern"),
            2 | 5 => canvas.set(x, 0, z, "bone_block"),
            1 | 3 | 4 => canvas.set(x, 0, z, "polished_deepslate"),
            // Bones are stacked all along the wall, but for the doors.
            OSSUARY_RADIUS if (x - AXIS).abs() > 2 => {
                let height = pick(x, 5, z, &[1, 2, 2, 3]);
                canvas.column(x, 1..=height, z, pick(x, 6, z, &["bone_block[axis=x]", "bone_block[axis=z]"]));
                if (x + z) % 3 == 0 { candles(canvas, x, height + 1, z) } else { skull(canvas, x, height + 1, z) }
            }
            _ => {}
        }
    }
    for (x, z) in Area::around(AXIS, OSSUARY_Z, 4).corners() {
        pillar(canvas, x, z, "bone_block", "chiseled_stone_bricks");
    }
    for (_, dx, dz) in SIDES {
        hang_lantern(canvas, AXIS + 5 * dx, OSSUARY_Z + 5 * dz, "soul_lantern");
    }
}

fn tomb(canvas: &mut Canvas) {
    canvas.fill(Area::new(WAY.west..=WAY.east, TOMB.north..=85), 0..=0, "red_nether_bricks");
    throne(canvas, AXIS, 88, "polished_blackstone", "polished_blackstone_stairs");
    for z in [72, 78, 84] {
        for side in [-1, 1] {
            pillar(canvas, AXIS + 7 * side, z, "polished_basalt", "gilded_blackstone");
            brazier(canvas, AXIS + 10 * side, z);
            coffin(canvas, Area::new(AXIS + 10 * side..=AXIS + 10 * side, z + 2..=z + 4));
            hang_lantern(canvas, AXIS + 3 * side, z, "soul_lantern");
        }
    }
}
