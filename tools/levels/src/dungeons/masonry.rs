//! Vaults, and what stands in them.

use crate::canvas::{Area, Canvas, SIDES};
use crate::noise::{pick, random};

/// Each lists a block several times to favour it.
pub struct Stonework {
    pub floor: &'static [&'static str],
    pub wall: &'static [&'static str],
    /// A band at head height, and the ribs of the ceiling.
    pub trim: &'static str,
}

/// Builds a floor, walls and a ceiling around every column that `headroom` gives a height.
pub fn vault(canvas: &mut Canvas, stone: &Stonework, headroom: impl Fn(i32, i32) -> Option<i32>) {
    for (x, z) in canvas.area.cells() {
        let Some(highest_near) = Area::around(x, z, 1).cells().filter_map(|(x, z)| headroom(x, z)).max() else {
            continue;
        };
        let own = headroom(x, z);
        canvas.set(x, 0, z, pick(x, 0, z, stone.floor));
        for y in own.unwrap_or(0) + 1..=highest_near + 1 {
            let is_trim = if own.is_some() { z % 4 == 0 } else { y == 4 };
            canvas.set(x, y, z, if is_trim { stone.trim } else { pick(x, y, z, stone.wall) });
        }
    }
}

/// From the floor up to whatever is above, with a plinth and a capital.
pub fn pillar(canvas: &mut Canvas, x: i32, z: i32, shaft: &str, ends: &str) {
    let top = headroom_at(canvas, x, z);
    canvas.column(x, 1..=top, z, shaft);
    [1, top].into_iter().for_each(|y| canvas.set(x, y, z, ends));
}

pub fn hang_lantern(canvas: &mut Canvas, x: i32, z: i32, lantern: &str) {
    let top = headroom_at(canvas, x, z);
    let low = top.min(5);
    canvas.column(x, low..=top, z, "iron_chain");
    canvas.set(x, low, z, &format!("{lantern}[hanging=true]"));
}

pub fn candles(canvas: &mut Canvas, x: i32, y: i32, z: i32) {
    canvas.set(x, y, z, &format!("candle[candles={},lit=true]", pick(x, y, z, &[1, 2, 3, 4])));
}

pub fn skull(canvas: &mut Canvas, x: i32, y: i32, z: i32) {
    canvas.set(x, y, z, &format!("skeleton_skull[rotation={}]", (random(x, y, z) * 16.0) as u8));
}

pub fn brazier(canvas: &mut Canvas, x: i32, z: i32) {
    canvas.stack(x, 1, z, &["chiseled_polished_blackstone", "soul_campfire"]);
}

/// A stone coffin, with candles at its head.
pub fn coffin(canvas: &mut Canvas, area: Area) {
    canvas.fill(area, 1..=1, "polished_andesite");
    canvas.fill(area, 2..=2, "smooth_stone_slab");
    candles(canvas, area.west, 2, area.north);
}

/// A seat on a dais of five by three, whose back is to the south.
pub fn throne(canvas: &mut Canvas, x: i32, z: i32, block: &str, stairs: &str) {
    canvas.fill(Area::new(x - 2..=x + 2, z - 1..=z + 1), 1..=1, block);
    canvas.fill(Area::new(x - 2..=x + 2, z - 2..=z - 2), 1..=1, &format!("{stairs}[facing=south]"));
    canvas.set(x, 2, z, &format!("{stairs}[facing=south]"));
    canvas.stack(x, 2, z + 1, &[block, block, "gold_block", "wither_skeleton_skull"]);
    for side in [x - 1, x + 1] {
        canvas.set(side, 2, z, block);
        canvas.stack(side, 2, z + 1, &[block, block, "skeleton_skull"]);
    }
}

/// Strings webs under the ceiling where it meets a wall, in this share of such places.
pub fn cobwebs(canvas: &mut Canvas, area: Area, share: f32) {
    for (x, z) in area.cells().filter(|&(x, z)| random(x, 77, z) < share) {
        let top = headroom_at(canvas, x, z);
        let is_by_a_wall = SIDES.iter().any(|(_, dx, dz)| canvas.get(x + dx, top, z + dz).is_full_cube());
        if top > 3 && is_by_a_wall && canvas.get(x, top + 1, z).is_full_cube() {
            canvas.set(x, top, z, "cobweb");
        }
    }
}

fn headroom_at(canvas: &Canvas, x: i32, z: i32) -> i32 {
    (1..16).take_while(|&y| canvas.get(x, y, z).is_air()).count() as i32
}
