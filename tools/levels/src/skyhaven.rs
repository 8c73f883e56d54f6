//! The lobby's map: an island in the sky, where a plaza faces the gates of a castle. North is ahead of an arrival.

use anyhow::{Context, Result};

use crate::{
    buildings::{Masonry, flag, gable_roof, spire},
    canvas::{Area, Canvas, SIDES, World, disc},
    nature::{self, APPLE, CHERRY, hill_height},
    noise::{pick, random, rolling},
};

pub const PATH: &str = "skyhaven.schem";

/// The plaza is in the middle, since that is where a schematic's spawn is.
const REACH: i32 = 52;
const DEEPEST: i32 = -30;
const HIGHEST: i32 = 42;
const COURT: Area = Area::new(-16..=16, -10..=7);
const HALL: Area = Area::new(-13..=13, -20..=-11);
/// The ground is level here.
const GARDEN: Area = Area::new(-21..=21, -24..=22);
const FOUNTAIN: (i32, i32) = (0, 17);
const POND: (i32, i32) = (-16, 16);
const PAVILION: (i32, i32) = (17, 17);
/// An x and a z.
type Column = (i32, i32);
/// Where the lobby puts its figures, the way to the gate behind each, and that gate's colour.
const STANDS: [(Column, Column, &str); 9] = [
    ((0, -10), (0, -1), "red"),
    ((-5, -10), (0, -1), "purple"),
    ((5, -10), (0, -1), "light_blue"),
    ((-10, -10), (0, -1), "orange"),
    ((10, -10), (0, -1), "lime"),
    ((-14, -4), (-1, 0), "cyan"),
    ((14, -4), (1, 0), "magenta"),
    ((-14, 4), (-1, 0), "yellow"),
    ((14, 4), (1, 0), "blue"),
];
const STONE: Masonry = Masonry {
    wall: &["calcite", "calcite", "calcite", "polished_diorite", "quartz_bricks"],
    trim: "stone_bricks",
    window: "blue_stained_glass",
};
const ROOF: &str = "dark_prismarine";
const HEDGE: &str = "azalea_leaves[persistent=true]";

pub fn build() -> Result<World> {
    let mut canvas = Canvas::new(Area::around(0, 0, REACH), DEEPEST..=HIGHEST);
    island(&mut canvas);
    court(&mut canvas);
    castle(&mut canvas);
    STANDS.into_iter().for_each(|(stand, back, colour)| gate(&mut canvas, stand, back, colour));
    walks(&mut canvas);
    fountain(&mut canvas);
    pavilion(&mut canvas);
    for (x, z, species) in [(-8, 11, CHERRY), (8, 11, CHERRY), (-7, 25, APPLE), (8, 25, CHERRY), (-23, 8, CHERRY)] {
        let ground = canvas.surface(x, z).0;
        nature::round_tree(&mut canvas, (x, ground, z), 5, species);
    }
    // The south is left open, for the view.
    nature::woods(&mut canvas, |x, z| GARDEN.distance(x, z) > 2.0 && from_rim(x, z) > 3.0 && z < 12);
    nature::wildflowers(&mut canvas, Area::around(0, 0, 1));
    rim(&mut canvas);
    for (x, y, z, radius) in [(-43, 9, -30, 6.0), (44, 14, -22, 5.0), (-38, -4, 38, 5.5), (42, 3, 34, 4.0)] {
        islet(&mut canvas, (x, y, z), radius);
    }
    balloon(&mut canvas, (-44, 14, 6), ["red_wool", "white_wool"]);
    balloon(&mut canvas, (46, 8, 2), ["orange_wool", "yellow_wool"]);
    canvas.finish().context("cannot build the lobby")
}

/// The distance from the island's edge; negative beyond it.
fn from_rim(x: i32, z: i32) -> f32 {
    31.5 + rolling(x, 40, z, 11) * 5.0 - Area::around(0, -1, 0).distance(x, z)
}

fn island(canvas: &mut Canvas) {
    for (x, z) in canvas.area.cells().filter(|&(x, z)| from_rim(x, z) >= 0.0) {
        let to_water = Area::around(POND.0, POND.1, 0).distance(x, z) - 4.8 - rolling(x, 41, z, 5) * 2.0;
        let slope = GARDEN.distance(x, z).min(to_water - 1.0).min(from_rim(x, z) - 2.0);
        let depth = 3.0 + from_rim(x, z).sqrt() * (2.6 + rolling(x, 42, z, 4) * 2.0);
        crag(canvas, x, hill_height(x, z, slope), -depth as i32, z);
        if to_water <= 0.0 {
            nature::water(canvas, x, z);
        }
    }
}

/// A column of grass over bands of rock, with nothing under it.
fn crag(canvas: &mut Canvas, x: i32, top: i32, bottom: i32, z: i32) {
    const BANDS: [&str; 4] = ["stone", "andesite", "stone", "tuff"];
    for y in bottom..top - 2 {
        let band = (y + (rolling(x, 43, z, 9) * 4.0) as i32).div_euclid(3).rem_euclid(4);
        let glows = y == bottom && random(x, 44, z) < 0.04;
        canvas.set(x, y, z, if glows { "glowstone" } else { BANDS[band as usize] });
    }
    canvas.stack(x, top - 2, z, &["dirt", "dirt", "grass_block"]);
}

/// Paving round a compass rose.
fn court(canvas: &mut Canvas) {
    for (x, z) in COURT.cells() {
        let (distance, near, far) = (Area::around(0, 0, 0).distance(x, z), x.abs().min(z.abs()), x.abs().max(z.abs()));
        let block = match distance {
            0.0 => "sea_lantern",
            ..5.5 if near * 3 + far <= 5 => "gold_block",
            ..5.5 if near == far && far <= 3 => "light_blue_terracotta",
            ..5.5 => "smooth_quartz",
            ..6.5 => ROOF,
            _ if !COURT.grown(-1).contains(x, z) => "stone_bricks",
            _ if x % 5 == 0 && z < 0 => "smooth_quartz",
            _ => pick(x, 45, z, &["polished_andesite", "polished_andesite", "smooth_stone"]),
        };
        canvas.set(x, 0, z, block);
    }
    for x in (COURT.west..=COURT.east).filter(|x| x.abs() > 3) {
        canvas.set(x, 1, COURT.south + 1, HEDGE);
    }
    [(-3, 8), (3, 8), (-16, 8), (16, 8), (-16, 0), (16, 0)].into_iter().for_each(|(x, z)| lamp(canvas, x, z));
}

fn castle(canvas: &mut Canvas) {
    const EAVES: i32 = 12;
    for (x, z) in HALL.cells() {
        (0..EAVES)
            .for_each(|y| canvas.set(x, y, z, if y < 2 || y == 9 { STONE.trim } else { pick(x, y, z, STONE.wall) }));
    }
    STONE.windows(canvas, HALL, 10..=10);
    gable_roof(canvas, HALL, EAVES + 1, "dark_prismarine_stairs", "calcite");
    canvas.fill(HALL, EAVES..=EAVES, STONE.trim);
    // A gable with a round window stands over the middle gate.
    for (x, z) in Area::new(-5..=5, -15..=HALL.south + 1).cells() {
        let top = EAVES + 8 - x.abs();
        canvas.column(x, EAVES..=top - 1, z, if z > HALL.south { "air" } else { "calcite" });
        canvas.set(x, top, z, ROOF);
    }
    for (x, y) in disc(0, EAVES + 3, 2.3) {
        let pane = if (x + y) % 2 == 0 { "orange_stained_glass" } else { "yellow_stained_glass" };
        canvas.set(x, y, HALL.south, pane);
        canvas.set(x, y, HALL.south - 1, "glowstone");
    }
    for (x, z, radius, height) in
        [(-17, -14, 3, 17), (17, -14, 3, 17), (-8, -23, 2, 22), (8, -23, 2, 22), (0, -21, 4, 26)]
    {
        STONE.tower(canvas, (x, z), radius, height);
        let tip = spire(canvas, (x, z), height + 1, radius + 1, ROOF);
        canvas.set(x, tip, z, "gold_block");
        flag(canvas, (x, z), tip + 1, if x == 0 { "yellow_wool" } else { "red_wool" });
    }
}

/// A pedestal for a figure, and behind it a pointed arch with a lit pane.
fn gate(canvas: &mut Canvas, (x, z): (i32, i32), (back_x, back_z): (i32, i32), colour: &str) {
    let at = |across: i32, back: i32| (x + back_x * back + back_z * across, z + back_z * back + back_x * across);
    for across in -2..=2_i32 {
        let opening = [6, 5, 0][across.unsigned_abs() as usize];
        let ((front_x, front_z), (pane_x, pane_z), (lamp_x, lamp_z)) = (at(across, 1), at(across, 2), at(across, 3));
        for (x, z) in [(front_x, front_z), (pane_x, pane_z), (lamp_x, lamp_z)] {
            canvas.column(x, 0..=8 - across.abs(), z, if opening == 0 { "quartz_pillar" } else { "quartz_bricks" });
        }
        // A gate that stands alone has a roof.
        for (x, z) in (1..=3).map(|back| at(across, back)) {
            canvas.add(x, 9 - across.abs(), z, ROOF);
        }
        canvas.column(front_x, 1..=opening, front_z, "air");
        canvas.column(pane_x, 1..=opening, pane_z, &format!("{colour}_stained_glass"));
        for y in 1..=opening {
            let lit = if (y + across) % 2 == 0 { "sea_lantern".to_owned() } else { format!("{colour}_concrete") };
            canvas.set(lamp_x, y, lamp_z, &lit);
        }
        if across == 0 {
            canvas.set(front_x, 7, front_z, "gold_block");
        }
    }
    canvas.set(x, 1, z, "chiseled_quartz_block");
    for (x, z) in [at(-1, 0), at(1, 0), at(-1, -1), at(0, -1), at(1, -1)] {
        canvas.set(x, 0, z, &format!("{colour}_concrete"));
    }
}

fn walks(canvas: &mut Canvas) {
    let lanes = [Area::new(-2..=2, COURT.south + 1..=29), Area::new(POND.0..=PAVILION.0, 16..=18)];
    for (x, z) in lanes.into_iter().flat_map(Area::cells).chain(disc(FOUNTAIN.0, FOUNTAIN.1, 6.5)) {
        if let (y, "grass_block") = canvas.surface(x, z) {
            canvas.set(x, y, z, pick(x, 46, z, &["stone_bricks", "stone_bricks", "mossy_stone_bricks", "andesite"]));
        }
    }
    // A jetty goes on where the lane meets the pond.
    canvas.fill(Area::new(POND.0..=POND.0 + 6, 16..=18), 0..=0, "spruce_planks");
    canvas.fill(Area::new(POND.0..=POND.0 + 6, 16..=18), 1..=1, "air");
    [16, 18].into_iter().for_each(|z| canvas.stack(POND.0, 1, z, &["spruce_fence", "lantern"]));
    for (x, z) in disc(FOUNTAIN.0, FOUNTAIN.1, 8.6) {
        if let (y, "grass_block") = canvas.surface(x, z) {
            canvas.set(x, y + 1, z, pick(x, 49, z, &["allium", "red_tulip", "white_tulip", "cornflower", "air"]));
        }
    }
    [(-3, 28), (3, 28), (9, 15), (9, 19), (-9, 15), (-9, 19)].into_iter().for_each(|(x, z)| lamp(canvas, x, z));
}

fn fountain(canvas: &mut Canvas) {
    let (x, z) = FOUNTAIN;
    disc(x, z, 4.3).for_each(|(x, z)| canvas.stack(x, 0, z, &["prismarine_bricks", "smooth_quartz"]));
    disc(x, z, 3.2).for_each(|(x, z)| canvas.set(x, 1, z, "water"));
    canvas.stack(x, 1, z, &["quartz_pillar", "quartz_pillar", "quartz_pillar", "sea_lantern", "end_rod"]);
    for (_, dx, dz) in SIDES {
        canvas.set(x + dx, 3, z + dz, "smooth_quartz_slab[type=top]");
        canvas.set(x + dx * 2, 0, z + dz * 2, "sea_lantern");
    }
}

fn pavilion(canvas: &mut Canvas) {
    let (x, z) = PAVILION;
    canvas.fill(Area::around(x, z, 3), 0..=0, "smooth_quartz");
    Area::around(x, z, 2).corners().into_iter().for_each(|(x, z)| canvas.column(x, 1..=4, z, "quartz_pillar"));
    let tip = spire(canvas, PAVILION, 5, 3, ROOF);
    canvas.set(x, tip, z, "gold_block");
    canvas.set(x, 4, z, "lantern[hanging=true]");
    (-1..=1).for_each(|dz| canvas.set(x + 2, 1, z + dz, "spruce_stairs[facing=east]"));
}

fn lamp(canvas: &mut Canvas, x: i32, z: i32) {
    let ground = canvas.surface(x, z).0.min(0);
    canvas.stack(x, ground + 1, z, &["chiseled_stone_bricks", "dark_oak_fence", "dark_oak_fence", "lantern"]);
}

/// A hedge along the edge, and past it a wall that cannot be seen.
fn rim(canvas: &mut Canvas) {
    for (x, z) in canvas.area.cells() {
        let mut around = Area::around(x, z, 1).cells().map(|(x, z)| from_rim(x, z) >= 0.0);
        if from_rim(x, z) < 0.0 && around.any(|is_land| is_land) {
            (0..=HIGHEST).for_each(|y| canvas.add(x, y, z, "barrier"));
        } else if (0.0..1.2).contains(&from_rim(x, z)) {
            canvas.set(x, 1, z, pick(x, 47, z, &[HEDGE, HEDGE, "flowering_azalea_leaves[persistent=true]"]));
        }
    }
}

fn islet(canvas: &mut Canvas, (x, y, z): (i32, i32, i32), radius: f32) {
    let middle = Area::around(x, z, 0);
    for (x, z) in disc(x, z, radius) {
        let depth = 2.0 + (radius - middle.distance(x, z)) * (1.0 + random(x, 48, z));
        crag(canvas, x, y, y - depth as i32, z);
    }
    nature::round_tree(canvas, (x, y, z), 5, if x < 0 { CHERRY } else { APPLE });
}

fn balloon(canvas: &mut Canvas, (x, y, z): (i32, i32, i32), cloths: [&str; 2]) {
    const RADII: [f32; 10] = [1.5, 2.3, 3.2, 4.0, 4.5, 4.5, 4.5, 4.0, 3.2, 1.5];
    let basket = Area::around(x, z, 1);
    canvas.fill(basket, y..=y, "spruce_planks");
    basket.corners().into_iter().for_each(|(x, z)| canvas.column(x, y + 1..=y + 3, z, "spruce_fence"));
    for (y, radius) in (y + 4..).zip(RADII) {
        disc(x, z, radius).for_each(|(x, z)| canvas.set(x, y, z, cloths[y.div_euclid(2).rem_euclid(2) as usize]));
    }
}
