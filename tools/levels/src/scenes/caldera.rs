//! An island in a volcano's lava lake: enemies step out of two portals and make for a fortress in the crater wall.

use crate::buildings::{Masonry, spire};
use crate::canvas::{Area, BOTTOM, Canvas, SIDES, disc};
use crate::level::{Level, Tile, centre};
use crate::noise::{pick, random, rolling};

pub const LEVEL: Level = Level {
    id: "caldera",
    title: "&cCinder Caldera",
    blurb: "&7Two portals, one fortress gate.",
    environment: "NETHER",
    columns: 17,
    rows: 13,
    starts: &[(0, 2), (0, 10)],
    ends: &[(16, 6)],
    holes: &[POOL, (0, 0), (0, 12), (16, 0), (16, 12)],
    floor: |_| ["polished_tuff", "polished_deepslate"],
    paint_scenery,
};

const POOL: Tile = (8, 6);
const BRICK: Masonry = Masonry {
    wall: &["red_nether_bricks", "red_nether_bricks", "red_nether_bricks", "red_nether_bricks", "nether_bricks"],
    trim: "polished_blackstone",
    window: "shroomlight",
};
const PAVING: &str = "polished_blackstone_bricks";
/// The y of the lake's surface.
const LAKE_Y: i32 = -2;
/// The z of the fortress gate, which is in line with the end.
const GATE_Z: i32 = 19;

fn paint_scenery(canvas: &mut Canvas, level: &Level) {
    let grid = level.grid();
    crater(canvas, grid);
    sea_stacks(canvas, grid);
    for (from, step) in [((11, -3), (0, -1)), ((36, -3), (0, -1)), ((24, 41), (0, 1)), ((-3, GATE_Z), (-1, 0))] {
        lava_fall(canvas, from, step);
    }
    for (x, z) in grid.grown(1).outline() {
        canvas.set(x, 0, z, PAVING);
    }
    for &start in level.starts {
        portal(canvas, centre(start).1);
    }
    fortress(canvas, grid);
    for &hole in level.holes {
        let (x, z) = centre(hole);
        if hole == POOL {
            canvas.fill(Area::around(x, z, 1), 0..=0, "lava");
        } else {
            beacon(canvas, x, z);
        }
    }
    crimson_groves(canvas, grid);
}

fn crater(canvas: &mut Canvas, grid: Area) {
    for (x, z) in canvas.area.cells() {
        let top = ground_height(grid, x, z);
        canvas.set(x, BOTTOM, z, "bedrock");
        for y in BOTTOM + 1..=top {
            canvas.set(x, y, z, rock(x, y, z));
        }
        canvas.column(x, top + 1..=LAKE_Y, z, "lava");
        if (LAKE_Y..=1).contains(&top) && grid.distance(x, z) < 15.0 && random(x, 30, z) < 0.3 {
            canvas.set(x, top, z, "magma_block");
        } else if top > 1 && rolling(x, 31, z, 9) > 0.66 {
            canvas.stack(x, top - 1, z, &["netherrack", "crimson_nylium"]);
        }
    }
}

/// From the grid outwards: a ledge, the lake, the crater wall up to its rim, and the mountain's flank.
fn ground_height(grid: Area, x: i32, z: i32) -> i32 {
    const SHORE: f32 = 8.0;
    const RIM: f32 = 17.0;
    if grid.distance(x, z) < 1.5 + 2.0 * rolling(x, 32, z, 4) {
        return 0;
    }
    // Heights are shared by staggered 2 x 2 cells, which makes the wall a mass of columns.
    let x = x - x.rem_euclid(2);
    let z = z - (z + x / 2).rem_euclid(2);
    // Measuring from a smaller rectangle rounds the crater off.
    let distance = grid.grown(-12).distance(x, z) - 12.0 - 3.0 * rolling(x, 33, z, 9);
    let distance = distance.min(grid.distance(x, z) + 2.0);
    let peak = 13.0 + 11.0 * rolling(x, 34, z, 14);
    let jag = 3.0 * random(x, 35, z);
    if distance < SHORE {
        LAKE_Y - 2
    } else if distance < RIM {
        (peak * (distance - SHORE) / (RIM - SHORE) + jag) as i32 - 1
    } else {
        ((peak - 1.5 * (distance - RIM)).max(0.0) + jag) as i32 - 1
    }
}

/// Basalt, with dark and glowing strata.
fn rock(x: i32, y: i32, z: i32) -> &'static str {
    match (y + (rolling(x, 36, z, 12) * 7.0) as i32).rem_euclid(11) {
        0..=2 => "blackstone",
        3 if rolling(x, 37, z, 5) > 0.6 => "magma_block",
        _ => "basalt",
    }
}

/// Basalt columns that stand in the lake, well away from the grid.
fn sea_stacks(canvas: &mut Canvas, grid: Area) {
    for (x, z) in [(2, -6), (23, -7), (45, -6), (9, 45), (35, 45), (46, 44)] {
        for (at_x, at_z) in disc(x, z, 1.5).filter(|&(x, z)| grid.distance(x, z) > 3.0) {
            let height = if (at_x, at_z) == (x, z) { 8 } else { pick(at_x, 38, at_z, &[0, 1, 3, 4, 6]) };
            canvas.column(at_x, LAKE_Y - 1..=height, at_z, "basalt");
        }
    }
}

/// Cuts an inlet into the crater wall, going from `from` by `step`, and pours lava into it from a cliff at its end.
fn lava_fall(canvas: &mut Canvas, from: (i32, i32), step: (i32, i32)) {
    const INLET_LENGTH: i32 = 12;
    const LIP_Y: i32 = 16;
    let at = |along: i32, across: i32| {
        (from.0 + step.0 * along + step.1 * across, from.1 + step.1 * along + step.0 * across)
    };
    for (along, across) in Area::new(2..=INLET_LENGTH + 5, -2..=2).cells() {
        let (x, z) = at(along, across);
        let is_bank = across.abs() == 2 || along == INLET_LENGTH + 5;
        if along >= INLET_LENGTH && is_bank {
            canvas.column(x, LAKE_Y..=LIP_Y + pick(x, 39, z, &[0, 1, 2]), z, "blackstone");
        } else if !is_bank {
            let top = canvas.surface(x, z).0;
            canvas.column(x, LAKE_Y..=top, z, "air");
            canvas.set(x, LAKE_Y, z, "lava");
            if along == INLET_LENGTH {
                canvas.column(x, LAKE_Y + 1..=LIP_Y - 1, z, "lava[level=8]");
                canvas.set(x, LIP_Y, z, "lava[level=1]");
            } else if along > INLET_LENGTH {
                canvas.column(x, LAKE_Y..=LIP_Y - 1, z, "blackstone");
                canvas.set(x, LIP_Y, z, "lava");
            }
        }
    }
}

/// A portal on a causeway west of a start. Glass stands in for portal blocks, which would promise a way out.
fn portal(canvas: &mut Canvas, z: i32) {
    const X: i32 = -7;
    let across = |half_width: i32| Area::new(X..=X, z - half_width..=z + half_width);
    causeway(canvas, Area::new(X - 1..=-2, z - 3..=z + 3));
    for (x, z) in across(3).cells() {
        canvas.column(x, 0..=8, z, "obsidian");
        canvas.set(x, pick(x, 40, z, &[1, 3, 5, 8]), z, "crying_obsidian");
    }
    canvas.fill(across(2), 1..=7, "purple_stained_glass");
    canvas.fill(across(1), 9..=9, "obsidian");
    canvas.set(X, 9, z, "verdant_froglight");
    for z in [z - 3, z + 3] {
        canvas.stack(-3, 1, z, &["chiseled_polished_blackstone", "soul_campfire"]);
    }
}

fn fortress(canvas: &mut Canvas, grid: Area) {
    let front = grid.east + 8;
    let centred = |xs, half_width: i32| Area::new(xs, GATE_Z - half_width..=GATE_Z + half_width);
    causeway(canvas, centred(grid.east + 2..=front, 3));
    for z in [GATE_Z - 3, GATE_Z + 3] {
        canvas.fill(Area::new(grid.east + 3..=front - 1, z..=z), 1..=1, "nether_brick_fence");
        canvas.stack(grid.east + 2, 1, z, &["chiseled_nether_bricks", "campfire"]);
    }
    let (wall, gatehouse, hall) =
        (centred(front + 2..=front + 7, 16), centred(front..=front + 7, 6), centred(front + 6..=front + 13, 7));
    for (area, height) in [(wall, 11), (gatehouse, 15), (hall, 22)] {
        canvas.fill(area, height..=30, "air");
        BRICK.rampart(canvas, area, height);
        BRICK.windows(canvas, area, height - 4..=height - 3);
    }
    for (offset, x, height) in [(8, front + 1, 19), (17, front + 3, 15)] {
        for at in [(x, GATE_Z - offset), (x, GATE_Z + offset)] {
            BRICK.tower(canvas, at, 2, height);
            let tip = spire(canvas, at, height + 1, 2, "crimson_planks");
            canvas.stack(at.0, tip - 1, at.1, &["netherrack", "fire"]);
        }
    }
    BRICK.gate(canvas, front..=front + 5, GATE_Z, 3);
    canvas.fill(centred(front + 6..=front + 6, 2), 1..=5, "shroomlight");
    canvas.fill(centred(front + 5..=front + 5, 3), 1..=4, "nether_brick_fence");
    canvas.set(front, 9, GATE_Z, "gold_block");
}

fn causeway(canvas: &mut Canvas, deck: Area) {
    canvas.fill(deck, 1..=12, "air");
    canvas.fill(deck, LAKE_Y - 1..=0, PAVING);
}

/// A fire on a pillar that fills one cell of the grid.
fn beacon(canvas: &mut Canvas, x: i32, z: i32) {
    canvas.fill(Area::around(x, z, 1), 0..=1, PAVING);
    for (_, dx, dz) in SIDES {
        canvas.stack(x + dx, 2, z + dz, &["basalt", "polished_blackstone_wall"]);
    }
    canvas.stack(x, 2, z, &["basalt", "basalt", "glowstone", "netherrack", "fire"]);
}

/// Fungi and roots wherever nylium has taken hold.
fn crimson_groves(canvas: &mut Canvas, grid: Area) {
    for (x, z) in canvas.area.grown(-2).cells().filter(|&(x, z)| grid.distance(x, z) > 6.0) {
        let (ground, "crimson_nylium") = canvas.surface(x, z) else { continue };
        let chance = random(x, 41, z);
        if chance < 0.04 {
            canvas.column(x, ground + 1..=ground + 4, z, "crimson_stem");
            for (y, radius) in (ground + 4..).zip([2.3, 2.0, 1.0]) {
                for (x, z) in disc(x, z, radius) {
                    canvas.add(x, y, z, if random(x, y, z) < 0.12 { "shroomlight" } else { "nether_wart_block" });
                }
            }
        } else if chance < 0.25 {
            canvas.set(x, ground + 1, z, "crimson_roots");
        }
    }
}
