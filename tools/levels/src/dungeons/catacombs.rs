//! The rooms of the catacombs. Their walls are whole: the plugin opens the doors that it joins. The lines from the
//! middle of a room to the middle of each wall are kept free for them.

use super::masonry::{Stonework, brazier, candles, cobwebs, coffin, hang_lantern, pillar, skull, throne, vault};
use crate::canvas::{Area, Canvas, SIDES};
use crate::noise::pick;

pub struct Room {
    pub id: &'static str,
    size: [i32; 3],
    stone: &'static Stonework,
    /// Is given the floor within the walls.
    furnish: fn(&mut Canvas, Area),
}

pub const ROOMS: [Room; 8] = [
    Room { id: "well", size: [11, 10, 11], stone: &TUFF, furnish: well },
    Room { id: "gallery", size: [9, 7, 17], stone: &TUFF, furnish: gallery },
    Room { id: "crossing", size: [11, 8, 11], stone: &TUFF, furnish: crossing },
    Room { id: "nest", size: [11, 7, 11], stone: &EARTH, furnish: nest },
    Room { id: "cistern", size: [15, 9, 15], stone: &DAMP, furnish: cistern },
    Room { id: "cell", size: [9, 7, 9], stone: &EARTH, furnish: cell },
    Room { id: "reliquary", size: [9, 7, 11], stone: &TUFF, furnish: reliquary },
    Room { id: "bone_throne", size: [19, 11, 21], stone: &TUFF, furnish: bone_throne },
];

const TUFF: Stonework = Stonework {
    floor: &["polished_tuff", "polished_tuff", "tuff", "gravel"],
    wall: &["tuff_bricks", "tuff_bricks", "tuff_bricks", "tuff", "cobblestone"],
    trim: "chiseled_tuff",
};
const EARTH: Stonework = Stonework {
    floor: &["packed_mud", "coarse_dirt", "rooted_dirt"],
    wall: &["mud_bricks", "mud_bricks", "packed_mud", "dripstone_block"],
    trim: "stripped_dark_oak_wood",
};
const DAMP: Stonework = Stonework {
    floor: &["mossy_cobblestone", "mossy_stone_bricks", "moss_block"],
    wall: &["mossy_stone_bricks", "mossy_stone_bricks", "stone_bricks", "mossy_cobblestone"],
    trim: "dark_prismarine",
};

impl Room {
    pub fn paint(&self) -> Canvas {
        let mut canvas = Canvas::sized(self.size);
        let (floor, highest) = (canvas.area.grown(-1), self.size[1] - 2);
        let from_wall = |x: i32, z: i32| (x - floor.west).min(floor.east - x).min(z - floor.north).min(floor.south - z);
        vault(&mut canvas, self.stone, |x, z| floor.contains(x, z).then(|| (4 + from_wall(x, z)).min(highest)));
        (self.furnish)(&mut canvas, floor);
        cobwebs(&mut canvas, floor, 0.08);
        canvas
    }
}

fn middle(floor: Area) -> (i32, i32) {
    ((floor.west + floor.east) / 2, (floor.north + floor.south) / 2)
}

/// Two shelves of skulls and candles.
fn shelves(canvas: &mut Canvas, x: i32, z: i32) {
    canvas.stack(x, 1, z, &["bone_block", "air", "tuff_brick_slab[type=top]"]);
    for y in [2, 4] {
        if pick(x, y, z, &[true, true, false]) { skull(canvas, x, y, z) } else { candles(canvas, x, y, z) }
    }
}

/// The dry well that the party came down.
fn well(canvas: &mut Canvas, floor: Area) {
    let (x, z) = middle(floor);
    canvas.fill(Area::around(x, z, 1), 0..=0, "mossy_cobblestone");
    canvas.column(x, 4..=8, z, "iron_chain");
    canvas.set(x, 9, z, "glowstone");
    for (x, z) in floor.corners() {
        canvas.stack(x, 1, z, &["chiseled_tuff_bricks", "lantern"]);
    }
    canvas.set(floor.west + 1, 1, floor.north, "cauldron");
    canvas.set(floor.east, 1, floor.south - 1, "decorated_pot");
}

fn gallery(canvas: &mut Canvas, floor: Area) {
    for z in floor.north..=floor.south {
        for x in [floor.west, floor.east] {
            if z % 4 == 0 {
                pillar(canvas, x, z, "polished_tuff", "chiseled_tuff_bricks")
            } else {
                shelves(canvas, x, z)
            }
        }
        if z % 4 == 0 {
            hang_lantern(canvas, middle(floor).0, z, "soul_lantern");
        }
    }
}

fn crossing(canvas: &mut Canvas, floor: Area) {
    let (x, z) = middle(floor);
    for (_, dx, dz) in SIDES {
        (0..5).for_each(|step| canvas.set(x + dx * step, 0, z + dz * step, "bone_block"));
    }
    for (x, z) in Area::around(x, z, 2).corners() {
        pillar(canvas, x, z, "bone_block", "chiseled_tuff_bricks");
    }
    floor.corners().into_iter().for_each(|(x, z)| shelves(canvas, x, z));
    hang_lantern(canvas, x, z, "lantern");
}

/// A bend that spiders have taken.
fn nest(canvas: &mut Canvas, floor: Area) {
    let corner = Area::around(floor.west, floor.south, 0);
    for (x, z) in floor.cells().filter(|&(x, z)| corner.distance(x, z) < 3.5) {
        let height = 4 - corner.distance(x, z) as i32;
        (1..=height)
            .for_each(|y| canvas.set(x, y, z, pick(x, y, z, &["cobweb", "cobweb", "white_wool", "bone_block"])));
    }
    skull(canvas, floor.west, 1, floor.north + 1);
    skull(canvas, floor.east - 1, 1, floor.south);
    canvas.set(floor.east, 1, floor.north, "soul_lantern");
    cobwebs(canvas, floor, 0.5);
}

fn cistern(canvas: &mut Canvas, floor: Area) {
    for (x, z) in floor.grown(-2).corners() {
        let basin = Area::around(x, z, 2);
        canvas.fill(basin, 1..=1, "mossy_stone_bricks");
        canvas.fill(basin.grown(-1), 1..=1, "water");
        canvas.set(x, 1, z, "air");
        pillar(canvas, x, z, "prismarine_bricks", "sea_lantern");
        canvas.set(x + 1, 2, z - 1, "lily_pad");
    }
}

/// A hermit's.
fn cell(canvas: &mut Canvas, floor: Area) {
    canvas.fill(Area::new(floor.west..=floor.west, floor.south - 2..=floor.south), 1..=2, "bookshelf");
    canvas.fill(Area::new(floor.east..=floor.east, floor.south - 1..=floor.south), 1..=1, "hay_block");
    canvas.set(floor.west + 1, 1, floor.south, "lectern[facing=north]");
    canvas.set(floor.east, 1, floor.north + 1, "brewing_stand");
    candles(canvas, floor.west, 3, floor.south - 1);
    let (x, z) = middle(floor);
    canvas.fill(Area::around(x, z, 1), 0..=0, "brown_wool");
    hang_lantern(canvas, x, z, "lantern");
}

fn reliquary(canvas: &mut Canvas, floor: Area) {
    let x = middle(floor).0;
    for side in [floor.west, floor.east] {
        coffin(canvas, Area::new(side..=side, 3..=5));
        brazier(canvas, side, floor.south);
    }
    canvas.fill(Area::new(x - 1..=x + 1, floor.south - 1..=floor.south), 0..=0, "raw_gold_block");
    [x - 1, x + 1].into_iter().for_each(|x| candles(canvas, x, 1, floor.south));
}

fn bone_throne(canvas: &mut Canvas, floor: Area) {
    let x = middle(floor).0;
    canvas.fill(Area::new(x - 1..=x + 1, floor.north..=floor.south), 0..=0, "red_terracotta");
    throne(canvas, x, floor.south - 2, "bone_block", "quartz_stairs");
    for z in floor.north..=floor.south {
        [floor.west, floor.east].into_iter().for_each(|x| shelves(canvas, x, z));
    }
    for (side, z) in [5, 10, 15].into_iter().flat_map(|z| [(-1, z), (1, z)]) {
        pillar(canvas, x + 5 * side, z, "bone_block", "chiseled_tuff_bricks");
        hang_lantern(canvas, x + 2 * side, z, "soul_lantern");
    }
    [x - 4, x + 4].into_iter().for_each(|x| brazier(canvas, x, floor.south - 1));
}
