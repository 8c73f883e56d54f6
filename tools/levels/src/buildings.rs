//! Walls, towers and roofs that the scenes share.

use std::ops::RangeInclusive;

use crate::canvas::{Area, Canvas, SIDES, disc};
use crate::noise::pick;

/// The blocks of one style of building.
pub struct Masonry {
    /// Mixed at random, for a weathered face.
    pub wall: &'static [&'static str],
    pub trim: &'static str,
    pub window: &'static str,
}

impl Masonry {
    /// A solid block of wall with a walk and battlements on top.
    pub fn rampart(&self, canvas: &mut Canvas, area: Area, height: i32) {
        area.cells().for_each(|(x, z)| self.column(canvas, x, -2..=height - 1, z));
        canvas.fill(area, height..=height, self.trim);
        for (x, z) in area.outline() {
            self.column(canvas, x, height + 1..=height + 1 + (x + z).rem_euclid(2), z);
        }
    }

    /// A round tower with a window on each side of each storey, and a rim that overhangs at `height`.
    pub fn tower(&self, canvas: &mut Canvas, (x, z): (i32, i32), radius: i32, height: i32) {
        disc(x, z, radius as f32 + 0.5).for_each(|(x, z)| self.column(canvas, x, -2..=height - 1, z));
        disc(x, z, radius as f32 + 1.3).for_each(|(x, z)| canvas.set(x, height, z, self.trim));
        for y in (4..height - 2).step_by(5) {
            for (_, dx, dz) in SIDES {
                canvas.column(x + dx * radius, y..=y + 1, z + dz * radius, self.window);
            }
        }
    }

    /// A row of windows around `area`, clear of its corners.
    pub fn windows(&self, canvas: &mut Canvas, area: Area, ys: RangeInclusive<i32>) {
        let is_bay =
            |at: i32, low: i32, high: i32| (low + 2..=high - 2).contains(&at) && (at - (low + high) / 2) % 3 == 0;
        for (x, z) in area.outline() {
            if is_bay(x, area.west, area.east) || is_bay(z, area.north, area.south) {
                canvas.column(x, ys.clone(), z, self.window);
            }
        }
    }

    /// Cuts a pointed arch along x, centred on `z`, with a raised portcullis in its western mouth.
    pub fn gate(&self, canvas: &mut Canvas, xs: RangeInclusive<i32>, z: i32, half_width: i32) {
        for dz in -half_width..=half_width {
            let (height, line) = (4 + half_width - dz.abs(), Area::new(xs.clone(), z + dz..=z + dz));
            canvas.fill(line, 0..=height + 1, self.trim);
            canvas.fill(line, 1..=height, "air");
            canvas.column(line.west, 4..=height, z + dz, "iron_bars");
        }
    }

    fn column(&self, canvas: &mut Canvas, x: i32, ys: RangeInclusive<i32>, z: i32) {
        ys.for_each(|y| canvas.set(x, y, z, pick(x, y, z, self.wall)));
    }
}

/// A conical roof from `base` up. Returns the y above its tip.
pub fn spire(canvas: &mut Canvas, (x, z): (i32, i32), base: i32, radius: i32, block: &str) -> i32 {
    const NARROWING: f32 = 0.7;
    let radius = radius as f32 + 0.5;
    let layers = (radius / NARROWING) as i32 + 1;
    for layer in 0..layers {
        disc(x, z, radius - NARROWING * layer as f32).for_each(|(x, z)| canvas.set(x, base + layer, z, block));
    }
    base + layers
}

/// A plank floor, and walls of `panel` in a frame.
pub fn timbered_walls(canvas: &mut Canvas, walls: Area, height: i32, panel: &str, frame: &str) {
    canvas.fill(walls, 0..=0, "spruce_planks");
    for (x, z) in walls.outline() {
        canvas.column(x, 1..=height - 1, z, panel);
        canvas.set(x, height, z, frame);
    }
    for (x, z) in walls.corners() {
        canvas.column(x, 1..=height, z, frame);
    }
}

/// A pitched roof of `stairs` whose ridge runs along x, over walls that end below `eaves`.
pub fn gable_roof(canvas: &mut Canvas, walls: Area, eaves: i32, stairs: &str, gable: &str) {
    let roof = walls.grown(1);
    for (x, z) in roof.cells() {
        let (from_north, from_south) = (z - roof.north, roof.south - z);
        let y = eaves - 1 + from_north.min(from_south);
        if from_north == from_south {
            canvas.set(x, y, z, &stairs.replace("_stairs", "_slab"));
        } else {
            let facing = if from_north < from_south { "south" } else { "north" };
            canvas.set(x, y, z, &format!("{stairs}[facing={facing}]"));
        }
        if (x == walls.west || x == walls.east) && walls.contains(x, z) {
            canvas.column(x, eaves..=y - 1, z, gable);
        }
    }
}

/// A pole that stands at `y`, with a pennant that flies to the east.
pub fn flag(canvas: &mut Canvas, (x, z): (i32, i32), y: i32, cloth: &str) {
    canvas.column(x, y..=y + 3, z, "spruce_fence");
    canvas.fill(Area::new(x + 1..=x + 2, z..=z), y + 2..=y + 3, cloth);
    canvas.set(x + 3, y + 3, z, cloth);
}

pub fn lamp_post(canvas: &mut Canvas, x: i32, z: i32) {
    canvas.stack(x, 1, z, &["cobblestone_wall", "spruce_fence", "spruce_fence", "lantern"]);
}

/// A plank deck along x, with a rail on each side.
pub fn bridge(canvas: &mut Canvas, deck: Area) {
    canvas.fill(deck, 0..=0, "spruce_planks");
    canvas.fill(deck, 1..=1, "air");
    for z in [deck.north, deck.south] {
        let edge = Area { north: z, south: z, ..deck };
        canvas.fill(edge, 0..=0, "spruce_log[axis=x]");
        canvas.fill(edge, 1..=1, "spruce_fence");
    }
    deck.corners().into_iter().for_each(|(x, z)| canvas.set(x, 2, z, "lantern"));
}

/// A straw figure that faces north or south.
pub fn scarecrow(canvas: &mut Canvas, x: i32, z: i32, facing: &str) {
    canvas.stack(x, 1, z, &["oak_fence", "hay_block", &format!("carved_pumpkin[facing={facing}]")]);
    canvas.set(x - 1, 2, z, "oak_fence");
    canvas.set(x + 1, 2, z, "oak_fence");
}
