//! A farm in a wooded valley: enemies cross the brook and make for the barn.

use crate::buildings::{Masonry, bridge, gable_roof, lamp_post, scarecrow, spire, timbered_walls};
use crate::canvas::{Area, Canvas};
use crate::level::{Level, Tile, centre};
use crate::nature::{self, APPLE, CHERRY, hill_height};
use crate::noise::{random, rolling};

pub const LEVEL: Level = Level {
    id: "orchard",
    title: "&6Millbrook Orchard",
    blurb: "&7Keep the raiders out of the barn.",
    environment: "NORMAL",
    columns: 15,
    rows: 11,
    starts: &[(0, 5)],
    ends: &[(14, 5)],
    holes: &[(3, 0), (11, 10), (7, 0), (7, 10)],
    floor,
    paint_scenery,
};

/// The valley's level ground.
const FARM: Area = Area::new(-12..=61, -16..=48);
/// The z of the lane, which runs through the start and the end.
const LANE_Z: i32 = 16;
const BARN: Area = Area::new(49..=62, LANE_Z - 5..=LANE_Z + 5);
const COTTAGE: Area = Area::new(51..=60, -3..=3);
const WINDMILL: (i32, i32) = (42, -12);

/// A lawn, trodden bare at each gate so that the green start stands out.
fn floor((column, row): Tile) -> [&'static str; 2] {
    let from_gate = column.min(LEVEL.columns - 1 - column) + (row - LEVEL.rows / 2).abs();
    if from_gate <= 2 { ["packed_mud", "coarse_dirt"] } else { ["grass_block", "moss_block"] }
}

fn paint_scenery(canvas: &mut Canvas, level: &Level) {
    land_and_brook(canvas);
    lanes_and_fence(canvas, level.grid());
    barn(canvas);
    silo(canvas, (58, 27));
    cottage(canvas);
    windmill(canvas);
    fields(canvas);
    fruit_trees(canvas);
    for (x, z) in level.holes.iter().copied().map(centre) {
        canvas.fill(Area::around(x, z, 1), 0..=0, "podzol");
        nature::slim_cherry(canvas, x, z);
    }
    nature::woods(canvas, |x, z| {
        let is_clear_of_lane = (z - LANE_Z).abs() > if x < 0 { 4 } else { 9 };
        FARM.distance(x, z) > 2.0 && from_water(x, z) > 2.0 && is_clear_of_lane
    });
    nature::wildflowers(canvas, level.grid());
}

fn land_and_brook(canvas: &mut Canvas) {
    for (x, z) in canvas.area.cells() {
        let to_water = from_water(x, z);
        let valley = if x < 0 { (z - LANE_Z).abs() as f32 - 2.0 } else { BARN.distance(x, z) - 1.0 };
        nature::turf(canvas, x, hill_height(x, z, FARM.distance(x, z).min(to_water - 1.0).min(valley)), z);
        // The outermost blocks stay dry, to hold the brook in.
        if to_water <= 0.0 && canvas.area.grown(-1).contains(x, z) {
            nature::water(canvas, x, z);
        } else if to_water <= 1.0 && rolling(x, 20, z, 4) > 0.5 {
            canvas.set(x, 0, z, "sand");
        }
    }
    for (x, z) in canvas.area.grown(-1).cells().filter(|&(x, z)| random(x, 21, z) < 0.25 && (z - LANE_Z).abs() > 3) {
        if canvas.get(x, 0, z).name() == "sand" && [-1, 1].iter().any(|dx| canvas.get(x + dx, 0, z).is_water()) {
            canvas.column(x, 1..=2, z, "sugar_cane");
        }
    }
}

/// The distance from the brook or its pond; negative within them.
fn from_water(x: i32, z: i32) -> f32 {
    // The brook straightens where the bridge crosses it.
    let freedom = ((z - LANE_Z).abs() as f32 / 10.0).min(1.0);
    let middle = -11.0 + (rolling(0, 22, z, 11) - 0.5) * 9.0 * freedom;
    let pond = Area::new(-10..=-7, 41..=43).distance(x, z) - 3.5 - rolling(x, 23, z, 4) * 1.5;
    ((x as f32 - middle).abs() - 2.0).min(pond)
}

fn lanes_and_fence(canvas: &mut Canvas, grid: Area) {
    let lanes = [
        Area::new(canvas.area.west..=BARN.west, LANE_Z - 1..=LANE_Z + 1),
        Area::new(48..=49, -7..=34),
        Area::new(WINDMILL.0..=48, -7..=-6),
        Area::new(50..=50, 0..=0),
        grid.grown(1),
    ];
    for lane in lanes {
        nature::track(canvas, lane);
    }
    bridge(canvas, Area::new(-15..=-7, LANE_Z - 2..=LANE_Z + 2));
    let fence = grid.grown(2);
    for (x, z) in fence.outline() {
        match (z - LANE_Z).abs() {
            0 | 1 => {}
            2 => canvas.stack(x, 1, z, &["oak_log", "oak_log", "lantern"]),
            _ => canvas.set(x, 1, z, "oak_fence"),
        }
    }
    for (x, z) in fence.corners() {
        lamp_post(canvas, x, z);
    }
}

fn barn(canvas: &mut Canvas) {
    const BOARDS: &str = "mangrove_planks";
    const FRAME: &str = "stripped_pale_oak_wood";
    timbered_walls(canvas, BARN, 6, BOARDS, FRAME);
    gable_roof(canvas, BARN, 7, "deepslate_tile_stairs", BOARDS);
    let front = |half_width: i32| Area::new(BARN.west..=BARN.west, LANE_Z - half_width..=LANE_Z + half_width);
    canvas.fill(front(3), 1..=5, FRAME);
    canvas.fill(front(2), 1..=4, "air");
    canvas.fill(front(1), 7..=9, FRAME);
    canvas.set(BARN.west, 8, LANE_Z, "hay_block[axis=x]");
    for (x, z) in BARN.grown(-1).cells().filter(|&(x, z)| x > BARN.east - 4 || (z - LANE_Z).abs() > 2) {
        canvas.column(x, 1..=(rolling(x, 24, z, 2) * 4.0) as i32, z, "hay_block");
    }
    for z in [LANE_Z - 2, LANE_Z + 2] {
        canvas.stack(BARN.west + 5, 1, z, &["barrel[facing=up]", "lantern"]);
    }
    for (x, z) in Area::new(51..=53, 25..=28).cells() {
        canvas.column(x, 1..=(random(x, 25, z) * 3.0) as i32, z, "hay_block");
    }
}

fn silo(canvas: &mut Canvas, at: (i32, i32)) {
    let brick = Masonry { wall: &["bricks", "bricks", "granite"], trim: "smooth_stone", window: "bricks" };
    brick.tower(canvas, at, 2, 13);
    spire(canvas, at, 14, 2, "waxed_oxidized_cut_copper");
}

fn cottage(canvas: &mut Canvas) {
    const PLASTER: Masonry = Masonry { wall: &["white_terracotta"], trim: "dark_oak_wood", window: "glass_pane" };
    timbered_walls(canvas, COTTAGE, 4, PLASTER.wall[0], PLASTER.trim);
    PLASTER.windows(canvas, COTTAGE, 2..=2);
    gable_roof(canvas, COTTAGE, 5, "brick_stairs", PLASTER.wall[0]);
    canvas.stack(COTTAGE.west, 1, 0, &["oak_door[facing=east,half=lower]", "oak_door[facing=east,half=upper]"]);
    canvas.set(COTTAGE.west, 6, 0, PLASTER.window);
    canvas.column(COTTAGE.east - 2, 1..=10, 1, "cobblestone");
    canvas.set(COTTAGE.east - 2, 11, 1, "campfire");
    canvas.stack(COTTAGE.west + 3, 1, -2, &["crafting_table", "lantern"]);
}

/// Its sails face the grid.
fn windmill(canvas: &mut Canvas) {
    const HUB_Y: i32 = 12;
    let (x, z) = WINDMILL;
    let whitewash = Masonry { wall: &["calcite", "calcite", "diorite"], trim: "spruce_planks", window: "glass" };
    whitewash.tower(canvas, WINDMILL, 3, 4);
    whitewash.tower(canvas, WINDMILL, 2, 13);
    spire(canvas, WINDMILL, 14, 3, "dark_oak_planks");
    canvas.stack(x, 1, z + 3, &["spruce_door[facing=north,half=lower]", "spruce_door[facing=north,half=upper]"]);
    canvas.fill(Area::new(x..=x, z + 3..=z + 5), HUB_Y..=HUB_Y, "dark_oak_log[axis=z]");
    for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
        for reach in 1..=7 {
            let (arm_x, arm_y) = (x + dx * reach, HUB_Y + dy * reach);
            canvas.set(arm_x, arm_y, z + 5, "spruce_planks");
            for across in (1..=2).filter(|_| reach > 2) {
                canvas.set(arm_x - dy * across, arm_y + dx * across, z + 5, "white_wool");
            }
        }
    }
}

fn fields(canvas: &mut Canvas) {
    const DITCH_Z: i32 = 42;
    let crops = [(1..=16, "wheat[age=7]"), (19..=29, "carrots[age=7]"), (32..=46, "wheat[age=7]")];
    for (xs, crop) in crops {
        let field = Area::new(xs, DITCH_Z - 4..=DITCH_Z + 4);
        nature::track(canvas, field.grown(1));
        for (x, z) in field.cells() {
            let blocks = if z == DITCH_Z { ["water", "air"] } else { ["farmland[moisture=7]", crop] };
            canvas.stack(x, 0, z, &blocks);
        }
        for x in [field.west - 1, field.east + 1] {
            canvas.set(x, 0, DITCH_Z, "oak_log");
        }
    }
    for x in [9, 39] {
        canvas.set(x, 0, DITCH_Z - 2, "coarse_dirt");
        scarecrow(canvas, x, DITCH_Z - 2, "north");
    }
    for (x, z) in Area::new(50..=59, 36..=46).cells() {
        canvas.set(x, 0, z, if z % 2 == 0 { "podzol" } else { "coarse_dirt" });
        if z % 2 == 0 && random(x, 26, z) < 0.45 {
            canvas.set(x, 1, z, if z < 43 { "pumpkin" } else { "melon" });
        }
    }
}

fn fruit_trees(canvas: &mut Canvas) {
    for (row, z) in [(0, -7), (1, -14)] {
        for column in 0..5 {
            let x = 1 + column * 7 + row * 3;
            nature::round_tree(canvas, (x, 0, z), 4, if (row + column) % 2 == 0 { CHERRY } else { APPLE });
            if row == 0 {
                canvas.set(
                    x + 1,
                    1,
                    z + 1,
                    if column % 2 == 0 { "beehive[facing=south]" } else { "composter[level=6]" },
                );
            }
        }
    }
    for (x, z) in [(53, -11), (59, -9)] {
        nature::round_tree(canvas, (x, 0, z), 4, CHERRY);
    }
}
