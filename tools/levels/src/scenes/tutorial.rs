//! A castle's training yard: enemies come in by the gatehouse and make for the keep.

use crate::buildings::{Masonry, bridge, flag, gable_roof, lamp_post, scarecrow, spire};
use crate::canvas::{Area, Canvas};
use crate::level::Level;
use crate::nature::{self, hill_height};
use crate::noise::pick;

pub const LEVEL: Level = Level {
    id: "tutorial",
    title: "&aTraining Yard",
    blurb: "&7Learn the towers behind the castle walls.",
    environment: "NORMAL",
    columns: 11,
    rows: 7,
    starts: &[(0, 3)],
    ends: &[(10, 3)],
    holes: &[],
    // Pale, so that each of the tutorial's coloured tiles stands out.
    floor: |_| ["smooth_sandstone", "birch_planks"],
    paint_scenery,
};

const STONE: Masonry = Masonry {
    wall: &[
        "stone_bricks",
        "stone_bricks",
        "stone_bricks",
        "stone_bricks",
        "cracked_stone_bricks",
        "mossy_stone_bricks",
    ],
    trim: "polished_andesite",
    window: "black_stained_glass",
};
const SLATE: &str = "blue_terracotta";
const LIVERY: [&str; 2] = ["blue_wool", "yellow_wool"];

/// The outer face of the curtain wall.
const CASTLE: Area = Area::new(-7..=39, -9..=29);
const WALL_HEIGHT: i32 = 6;
const KEEP: Area = Area::new(36..=46, 3..=17);
/// The z of the road, which runs through the start and the end.
const ROAD_Z: i32 = 10;

fn paint_scenery(canvas: &mut Canvas, level: &Level) {
    land_and_moat(canvas);
    nature::track(canvas, Area::new(canvas.area.west..=-1, ROAD_Z - 1..=ROAD_Z + 1));
    curtain_wall(canvas);
    gatehouse(canvas);
    keep(canvas);
    yard(canvas, level.grid());
    nature::woods(canvas, |x, z| from_castle(x, z) > 9.5 && (x > 0 || (z - ROAD_Z).abs() > 4));
    nature::wildflowers(canvas, level.grid());
}

fn land_and_moat(canvas: &mut Canvas) {
    for (x, z) in canvas.area.cells() {
        let distance = from_castle(x, z);
        let valley = if x < 0 { (z - ROAD_Z).abs() as f32 - 2.0 } else { f32::MAX };
        nature::turf(canvas, x, hill_height(x, z, (distance - 8.0).min(valley)), z);
        if (3.5..7.5).contains(&distance) {
            nature::water(canvas, x, z);
        }
    }
}

fn from_castle(x: i32, z: i32) -> f32 {
    CASTLE.distance(x, z).min(KEEP.distance(x, z) + 1.0)
}

fn curtain_wall(canvas: &mut Canvas) {
    let Area { west, east, north, south } = CASTLE;
    let sides = [
        Area { south: north + 2, ..CASTLE },
        Area { north: south - 2, ..CASTLE },
        Area { east: west + 2, ..CASTLE },
        Area { west: east - 2, ..CASTLE },
    ];
    for side in sides {
        STONE.rampart(canvas, side, WALL_HEIGHT);
    }
    for x in [4, 12, 20, 28] {
        for z in [north + 2, south - 2] {
            canvas.stack(x, 3, z, &[LIVERY[0], LIVERY[1], LIVERY[0]]);
        }
    }
    for corner in CASTLE.grown(-1).corners() {
        STONE.tower(canvas, corner, 3, 12);
        let tip = spire(canvas, corner, 13, 3, SLATE);
        flag(canvas, corner, tip, LIVERY[1]);
    }
}

fn gatehouse(canvas: &mut Canvas) {
    let house = Area::new(-8..=-4, ROAD_Z - 3..=ROAD_Z + 3);
    STONE.rampart(canvas, house, 9);
    for z in [ROAD_Z - 5, ROAD_Z + 5] {
        let turret = Area::around(-7, z, 2);
        STONE.rampart(canvas, turret, 12);
        STONE.windows(canvas, turret, 9..=10);
    }
    STONE.gate(canvas, house.west..=house.east, ROAD_Z, 1);
    bridge(canvas, Area::new(-15..=-10, ROAD_Z - 2..=ROAD_Z + 2));
}

fn keep(canvas: &mut Canvas) {
    STONE.rampart(canvas, KEEP, 14);
    STONE.windows(canvas, KEEP, 10..=11);
    for corner in KEEP.corners() {
        STONE.tower(canvas, corner, 1, 17);
        spire(canvas, corner, 18, 2, SLATE);
    }
    let donjon = (42, ROAD_Z);
    STONE.tower(canvas, donjon, 2, 22);
    let tip = spire(canvas, donjon, 23, 3, SLATE);
    flag(canvas, donjon, tip - 1, LIVERY[1]);
    for z in [ROAD_Z - 3, ROAD_Z + 3] {
        canvas.stack(KEEP.west, 4, z, &[LIVERY[0], LIVERY[0], LIVERY[1], LIVERY[0]]);
    }

    canvas.fill(KEEP.grown(-2), 1..=5, "air");
    canvas.fill(KEEP.grown(-2), 0..=0, "spruce_planks");
    STONE.gate(canvas, KEEP.west..=KEEP.west + 1, ROAD_Z, 1);
    canvas.fill(Area::new(KEEP.west..=43, ROAD_Z..=ROAD_Z), 1..=1, "red_carpet");
    canvas.set(44, 1, ROAD_Z, "quartz_stairs[facing=east]");
    for z in [ROAD_Z - 2, ROAD_Z + 2] {
        canvas.stack(44, 1, z, &["gold_block", "lantern"]);
    }
}

fn yard(canvas: &mut Canvas, grid: Area) {
    let road = Area::new(-3..=KEEP.west - 1, ROAD_Z - 1..=ROAD_Z + 1);
    for (x, z) in grid.grown(1).outline().chain(road.cells()) {
        canvas.set(x, 0, z, pick(x, 0, z, &["cobblestone", "cobblestone", "andesite", "mossy_cobblestone"]));
    }
    for (x, z) in grid.grown(2).corners() {
        lamp_post(canvas, x, z);
    }
    for x in [2, 6, 10] {
        archery_butt(canvas, x, -5);
        scarecrow(canvas, x + 20, 24, "north");
    }
    tent(canvas, 17, -4, LIVERY[0]);
    tent(canvas, 15, 24, "red_wool");
    smithy(canvas, Area::new(23..=30, -6..=-4));
    stable(canvas, Area::new(2..=9, 24..=26));
}

fn archery_butt(canvas: &mut Canvas, x: i32, z: i32) {
    canvas.fill(Area::new(x - 1..=x + 1, z..=z), 1..=1, "hay_block");
    canvas.set(x, 2, z, "target");
}

fn tent(canvas: &mut Canvas, x: i32, z: i32, colour: &str) {
    let canopy = Area::around(x, z, 2);
    for (post_x, post_z) in canopy.corners() {
        canvas.column(post_x, 1..=2, post_z, "spruce_fence");
    }
    for (at_x, at_z) in canopy.cells() {
        let y = if (at_z - z).abs() == 2 { 3 } else { 4 };
        canvas.set(at_x, y, at_z, if (at_x - x) % 2 == 0 { colour } else { "white_wool" });
    }
    canvas.stack(x, 1, z, &["barrel[facing=up]", "lantern"]);
}

fn smithy(canvas: &mut Canvas, floor: Area) {
    shed(canvas, floor, "cobblestone");
    let furniture = ["blast_furnace[facing=south,lit=true]", "anvil", "smithing_table", "water_cauldron[level=3]"];
    for (x, block) in (floor.west + 2..).zip(furniture) {
        canvas.set(x, 1, floor.north, block);
    }
    canvas.column(floor.west + 2, 2..=8, floor.north, "bricks");
}

fn stable(canvas: &mut Canvas, floor: Area) {
    shed(canvas, floor, "coarse_dirt");
    for x in floor.west + 1..floor.east {
        canvas.column(x, 1..=pick(x, 0, 0, &[1, 1, 2]), floor.south, "hay_block");
    }
}

fn shed(canvas: &mut Canvas, floor: Area, paving: &str) {
    canvas.fill(floor, 0..=0, paving);
    for (x, z) in floor.corners() {
        canvas.column(x, 1..=3, z, "spruce_log");
    }
    gable_roof(canvas, floor, 4, "spruce_stairs", "spruce_planks");
}
