//! Veins of ore, and pockets of other rock, gravel and dirt.

use crate::{
    blocks::*,
    chance::{Chance, Purpose},
    ground::Ground,
    volume::Volume,
};

/// The heights at which something is tried. Those outside the rock come to nothing.
#[derive(Clone, Copy)]
enum Heights {
    /// Each is as likely as any other.
    Even(i32, i32),
    /// The middle is the most likely.
    Peaked(i32, i32),
}

use Heights::{Even, Peaked};

impl Heights {
    fn draw(self, chance: &mut Chance) -> i32 {
        match self {
            Even(low, high) => chance.between(low, high),
            Peaked(low, high) => (chance.between(low, high) + chance.between(low, high)) / 2,
        }
    }
}

/// The ore in stone and in deepslate, the veins tried in a chunk, the most blocks in one, and their heights.
const VEINS: &[([Block; 2], u32, i32, Heights)] = &[
    ([COAL_ORE, DEEPSLATE_COAL_ORE], 20, 17, Peaked(0, 192)),
    ([COAL_ORE, DEEPSLATE_COAL_ORE], 30, 17, Even(136, 320)),
    // This row and the next are not the game's. They put the first night's needs within a short dig.
    ([COAL_ORE, DEEPSLATE_COAL_ORE], 3, 12, Even(40, 76)),
    ([IRON_ORE, DEEPSLATE_IRON_ORE], 4, 7, Even(44, 96)),
    ([IRON_ORE, DEEPSLATE_IRON_ORE], 10, 8, Peaked(-24, 56)),
    ([IRON_ORE, DEEPSLATE_IRON_ORE], 10, 4, Even(-64, 72)),
    ([IRON_ORE, DEEPSLATE_IRON_ORE], 90, 8, Peaked(80, 384)),
    ([COPPER_ORE, DEEPSLATE_COPPER_ORE], 16, 10, Peaked(-16, 112)),
    ([GOLD_ORE, DEEPSLATE_GOLD_ORE], 4, 9, Peaked(-64, 32)),
    ([REDSTONE_ORE, DEEPSLATE_REDSTONE_ORE], 4, 7, Even(-64, 15)),
    ([REDSTONE_ORE, DEEPSLATE_REDSTONE_ORE], 8, 7, Peaked(-96, -32)),
    ([LAPIS_ORE, DEEPSLATE_LAPIS_ORE], 2, 6, Peaked(-32, 32)),
    ([LAPIS_ORE, DEEPSLATE_LAPIS_ORE], 4, 6, Even(-64, 64)),
    ([DIAMOND_ORE, DEEPSLATE_DIAMOND_ORE], 11, 5, Peaked(-144, 16)),
    ([DIAMOND_ORE, DEEPSLATE_DIAMOND_ORE], 1, 7, Even(-64, -4)),
    ([EMERALD_ORE, EMERALD_ORE], 12, 1, Even(100, 220)),
];

/// The block, the pockets tried in a chunk, their greatest radius, and their heights.
const POCKETS: &[(Block, u32, i32, Heights)] = &[
    (GRANITE, 2, 5, Even(4, 54)),
    (DIORITE, 2, 4, Even(4, 54)),
    (ANDESITE, 2, 5, Even(4, 54)),
    (ANDESITE, 2, 4, Even(64, 200)),
    (TUFF, 2, 5, Even(-60, 0)),
    (DIRT, 3, 3, Even(4, 100)),
    (GRAVEL, 5, 3, Even(-60, 100)),
];

/// Puts pockets and veins into the rock.
pub fn scatter(volume: &mut Volume, ground: &Ground) {
    // A pocket can reach in from any of the chunks around.
    for (west, north) in (0..9).map(|at| (at % 3 * 16 - 16, at / 3 * 16 - 16)) {
        let mut chance = ground.chance(Purpose::Pockets, west, north);
        for &(block, tries, radius, heights) in POCKETS {
            for _ in 0..tries {
                let middle = (west + chance.between(0, 15), heights.draw(&mut chance), north + chance.between(0, 15));
                pocket(volume, block, middle, [(); 2].map(|()| chance.between(radius - 1, radius)));
            }
        }
    }

    let mut chance = ground.chance(Purpose::Veins, 0, 0);
    for &(ores, tries, most, heights) in VEINS {
        for _ in 0..tries {
            let y = heights.draw(&mut chance);
            if y < volume.ceiling() {
                vein(volume, ores, y, chance.between((most + 1) / 2, most), &mut chance);
            }
        }
    }
}

fn pocket(volume: &mut Volume, block: Block, (x, y, z): (i32, i32, i32), [along_x, along_z]: [i32; 2]) {
    let share = |offset: i32, radius: i32| (offset * offset) as f32 / (radius * radius + 1) as f32;
    for column_z in (z - along_z).max(0)..(z + along_z + 1).min(16) {
        for column_x in (x - along_x).max(0)..(x + along_x + 1).min(16) {
            let left = 1.0 - share(column_x - x, along_x) - share(column_z - z, along_z);
            let thickness = if left > 0.0 { (left.sqrt() * along_x as f32 * 1.3) as i32 } else { 0 };
            for y in y - thickness / 2..y + (thickness + 1) / 2 {
                let would_fall = block == GRAVEL && matches!(volume.get(column_x, y - 1, column_z), AIR | LAVA);
                if matches!(volume.get(column_x, y, column_z), STONE | DEEPSLATE) && !would_fall {
                    volume.set(column_x, y, column_z, block);
                }
            }
        }
    }
}

/// The order in which a vein grows from its first block, so that each block touches an earlier one.
#[rustfmt::skip]
const GROWTH: [[i32; 3]; 17] = [
    [0, 0, 0], [1, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1], [2, 0, 1], [0, 1, 1],
    [2, 1, 1], [2, 0, 0], [1, 0, 2], [2, 0, 2], [-1, 1, 0], [2, 1, 2], [-1, 0, 0], [0, 1, -1],
];

fn vein(volume: &mut Volume, [in_stone, in_deepslate]: [Block; 2], y: i32, size: i32, chance: &mut Chance) {
    let (x, z) = (chance.between(0, 15), chance.between(0, 15));
    let [east, up, south] = [(); 3].map(|()| chance.between(0, 1) * 2 - 1);
    for step in &GROWTH[..size as usize] {
        let (x, y, z) = ((x + step[0] * east).clamp(0, 15), y + step[1] * up, (z + step[2] * south).clamp(0, 15));
        match volume.get(x, y, z) {
            STONE | GRANITE | DIORITE | ANDESITE => volume.set(x, y, z, in_stone),
            DEEPSLATE | TUFF => volume.set(x, y, z, in_deepslate),
            _ => {}
        }
    }
}
