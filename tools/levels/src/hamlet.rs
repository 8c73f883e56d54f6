//! The map in a new server's `worlds/`: cottages round a green, a lake, and a lookout, in a wooded valley.

use anyhow::{Context, Result};

use crate::{
    buildings::{Masonry, bridge, flag, gable_roof, lamp_post, scarecrow, spire, timbered_walls},
    canvas::{Area, Canvas, World, disc},
    nature::{self, APPLE, CHERRY, hill_height},
    noise::{pick, rolling},
};

pub const PATH: &str = "hamlet.schem";

/// The green is in the middle, since that is where a schematic's spawn is.
const GREEN: Area = Area::around(0, 0, 6);
/// The valley's level ground.
const VALLEY: Area = Area::new(-27..=29, -23..=24);
const LAKE_ISLE: (i32, i32) = (24, 0);
const TOWER: (i32, i32) = (-24, 0);
/// Each cottage's walls, the block between its timbers, and its roof.
const COTTAGES: [(Area, &str, &str); 4] = [
    (Area::new(-4..=4, -19..=-13), "white_terracotta", "brick_stairs"),
    (Area::new(-19..=-11, -13..=-7), "birch_planks", "dark_oak_stairs"),
    (Area::new(-19..=-11, 7..=13), "calcite", "deepslate_tile_stairs"),
    (Area::new(-4..=4, 13..=19), "oak_planks", "spruce_stairs"),
];

pub fn build() -> Result<World> {
    let mut canvas = Canvas::around(Area::around(0, 0, 16));
    land_and_lake(&mut canvas);
    lanes(&mut canvas);
    COTTAGES.into_iter().for_each(|(walls, panel, roof)| cottage(&mut canvas, walls, panel, roof));
    tower(&mut canvas);
    garden(&mut canvas, Area::new(9..=19, 16..=22));
    for (x, z, species) in [(LAKE_ISLE.0 + 1, 0, CHERRY), (10, -18, APPLE), (16, -20, CHERRY), (-10, 19, APPLE)] {
        nature::round_tree(&mut canvas, (x, 0, z), 5, species);
    }
    nature::woods(&mut canvas, |x, z| VALLEY.distance(x, z) > 2.0 && from_water(x, z) > 2.0);
    nature::wildflowers(&mut canvas, Area::around(0, 0, 1));
    // Past the edge is the void.
    for (x, z) in canvas.area.outline() {
        (0..=32).for_each(|y| canvas.add(x, y, z, "barrier"));
    }
    canvas.finish().context("cannot build the hamlet")
}

fn land_and_lake(canvas: &mut Canvas) {
    for (x, z) in canvas.area.cells() {
        let to_water = from_water(x, z);
        nature::turf(canvas, x, hill_height(x, z, VALLEY.distance(x, z).min(to_water - 1.0)), z);
        if to_water <= 0.0 {
            nature::water(canvas, x, z);
        } else if to_water <= 1.2 && rolling(x, 30, z, 4) > 0.4 {
            canvas.set(x, 0, z, "sand");
        }
    }
}

/// The distance from the lake; negative within it.
fn from_water(x: i32, z: i32) -> f32 {
    let from_isle = Area::around(LAKE_ISLE.0, LAKE_ISLE.1, 0).distance(x, z);
    (from_isle - 9.0 - rolling(x, 31, z, 7) * 3.0).max(3.5 - from_isle)
}

fn lanes(canvas: &mut Canvas) {
    let to_doors = COTTAGES.map(|(walls, ..)| {
        let (x, z) = door_of(walls);
        Area::new(x..=x, z.min(0)..=z.max(0))
    });
    to_doors.into_iter().for_each(|lane| nature::track(canvas, lane));
    nature::track(canvas, Area::new(TOWER.0..=12, -1..=1));
    for (x, z) in disc(0, 0, 4.5) {
        canvas.set(x, 0, z, pick(x, 32, z, &["stone_bricks", "stone_bricks", "mossy_stone_bricks", "andesite"]));
    }
    GREEN.corners().into_iter().for_each(|(x, z)| lamp_post(canvas, x, z));
    bridge(canvas, Area::new(11..=LAKE_ISLE.0 - 3, -2..=2));
}

/// In the middle of the wall that faces the lane.
fn door_of(walls: Area) -> (i32, i32) {
    ((walls.west + walls.east) / 2, if walls.south < 0 { walls.south } else { walls.north })
}

fn cottage(canvas: &mut Canvas, walls: Area, panel: &str, roof: &str) {
    const TIMBER: Masonry = Masonry { wall: &[], trim: "dark_oak_wood", window: "glass_pane" };
    timbered_walls(canvas, walls, 4, panel, TIMBER.trim);
    TIMBER.windows(canvas, walls, 2..=2);
    gable_roof(canvas, walls, 5, roof, panel);
    let (x, z) = door_of(walls);
    let facing = if z < 0 { "north" } else { "south" };
    for (y, half) in [(1, "lower"), (2, "upper")] {
        canvas.set(x, y, z, &format!("oak_door[facing={facing},half={half}]"));
    }
    let middle = (walls.north + walls.south) / 2;
    canvas.column(walls.east - 1, 1..=10, middle + 1, "cobblestone");
    canvas.set(walls.east - 1, 11, middle + 1, "campfire");
    canvas.stack(walls.west + 1, 1, middle + 1, &["crafting_table", "lantern"]);
}

/// A ladder up its eastern side leads to a walk round the top.
fn tower(canvas: &mut Canvas) {
    const HEIGHT: i32 = 13;
    let (x, z) = TOWER;
    let stone = Masonry {
        wall: &["stone_bricks", "stone_bricks", "mossy_stone_bricks", "cobblestone"],
        trim: "spruce_planks",
        window: "chiseled_stone_bricks",
    };
    stone.tower(canvas, TOWER, 2, HEIGHT);
    canvas.column(x + 3, 1..=HEIGHT, z, "ladder[facing=east]");
    for (x, z) in Area::around(x, z, 1).corners() {
        canvas.column(x, HEIGHT + 1..=HEIGHT + 3, z, "spruce_fence");
    }
    let tip = spire(canvas, TOWER, HEIGHT + 4, 2, "waxed_oxidized_cut_copper");
    flag(canvas, TOWER, tip, "orange_wool");
}

fn garden(canvas: &mut Canvas, beds: Area) {
    let ditch = (beds.north + beds.south) / 2;
    nature::track(canvas, beds.grown(1));
    for (x, z) in beds.cells() {
        let crop = if z < ditch { "wheat[age=7]" } else { "carrots[age=7]" };
        canvas.stack(x, 0, z, &if z == ditch { ["water", "air"] } else { ["farmland[moisture=7]", crop] });
    }
    scarecrow(canvas, (beds.west + beds.east) / 2, beds.north - 1, "north");
}
