//! Tunnels and caverns.
//!
//! A tunnel runs where two noises are both near 0, and a cavern is where a third is high. They are worked out at the
//! corners of cells of 4 x 4 x 4 blocks, and most cells are seen from those to be solid.

use crate::{
    blocks::*,
    chance::Purpose,
    ground::{Column, Ground, SIDES},
    noise::{Noise, lerp, ramp},
    relief::WATER_TOP,
    volume::Volume,
};

/// The y of the lowest block of a cave, which is above all bedrock.
const FLOOR: i32 = -59;
/// The y of the highest block of lava, as in the game.
const LAVA_TOP: i32 = -55;
/// No cave is higher than this.
const ROOF: i32 = 124;
/// How near to 0 both of a tunnel's noises are.
const BORE: f32 = 0.125;

/// The two noises of tunnels, and one that is positive in a cavern.
type Sample = [f32; 3];

/// How the caves end below the surface of one column.
#[derive(Clone, Copy)]
struct Lid {
    /// The highest y that may be carved.
    limit: i32,
    /// The y at which a tunnel has narrowed to nothing. It is above the ground at an entrance.
    closed_at: f32,
}

/// Hollows out the caves, and fills the lowest with lava.
pub fn carve(volume: &mut Volume, ground: &Ground, columns: &[Column]) {
    let lids: Vec<Lid> = columns.iter().map(|column| lid(ground, column)).collect();
    let highest = lids.iter().map(|lid| lid.limit).max().unwrap_or(FLOOR);
    let floors = Noise::new(ground.seed, Purpose::TunnelFloors, 115.0, 1);
    let walls = Noise::new(ground.seed, Purpose::TunnelWalls, 75.0, 1);
    let caverns = Noise::new(ground.seed, Purpose::Caverns, 105.0, 1);
    let crags = Noise::new(ground.seed, Purpose::Crags, 21.0, 1);
    let layer = |y: i32| -> [Sample; 25] {
        let rarity = 0.6 + 0.45 * ramp(y as f32, -10.0, 60.0) + 0.2 * ramp(y as f32, -50.0, -62.0);
        std::array::from_fn(|at| {
            let (x, z) = (ground.corner.0 + at as i32 % 5 * 4, ground.corner.1 + at as i32 / 5 * 4);
            // Squashing the noises makes tunnels level enough to walk, and caverns wider than they are high.
            let (floor, wall) = (floors.in_space(x, y as f32 * 2.2, z), walls.in_space(x, y as f32, z));
            let cavern = if rarity < 1.0 { caverns.in_space(x, y as f32 * 2.3, z) - rarity } else { -1.0 };
            // Crags roughen the walls, and are not worth working out far from any.
            let is_near = cavern > -0.25 || (floor.abs() < 0.35 && wall.abs() < 0.3);
            let crag = if is_near { crags.in_space(x, y as f32 * 0.6, z) } else { 0.0 };
            [floor * 0.8 + crag * 0.03, wall + crag * 0.05, cavern + crag * 0.16 - 0.03]
        })
    };

    let mut below = layer(FLOOR);
    for y in (FLOOR..=highest).step_by(4) {
        let above = layer(y + 4);
        for cell in 0..16 {
            let first = cell / 4 * 5 + cell % 4;
            let edges = [first, first + 1, first + 5, first + 6].map(|corner| [below[corner], above[corner]]);
            if may_be_hollow(edges.as_flattened()) {
                carve_cell(volume, &lids, (cell as i32 % 4 * 4, y, cell as i32 / 4 * 4), &edges);
            }
        }
        below = above;
    }
}

fn lid(ground: &Ground, column: &Column) -> Lid {
    let lowest = SIDES.iter().map(|(x, z)| ground.top(column.x + x, column.z + z)).fold(column.top, i32::min);
    let limit = match () {
        () if lowest < WATER_TOP => lowest - 4,
        () if column.may_be_open() => column.top,
        () => column.top - 2,
    };
    let closed_at =
        column.site.height.min(ROOF as f32 - 12.0) + lerp(-5.0, 8.0, column.site.opening * column.site.opening);
    Lid { limit: limit.min(closed_at as i32), closed_at }
}

/// A blend lies between the least and the most of what it blends.
fn may_be_hollow(corners: &[Sample]) -> bool {
    let nears_zero =
        |noise: usize| corners.iter().any(|at| at[noise] < BORE) && corners.iter().any(|at| at[noise] > -BORE);
    (nears_zero(0) && nears_zero(1)) || corners.iter().any(|at| at[2] > 0.0)
}

fn carve_cell(volume: &mut Volume, lids: &[Lid], corner: (i32, i32, i32), edges: &[[Sample; 2]; 4]) {
    for at in 0..16 {
        let (x, z) = (corner.0 + at % 4, corner.2 + at / 4);
        let (east, south) = ((at % 4) as f32 / 4.0, (at / 4) as f32 / 4.0);
        let end =
            |end: usize| mix(mix(edges[0][end], edges[1][end], east), mix(edges[2][end], edges[3][end], east), south);
        let (low, high, lid) = (end(0), end(1), lids[(z * 16 + x) as usize]);
        for y in corner.1..(corner.1 + 4).min(lid.limit + 1) {
            let [floor, wall, cavern] = mix(low, high, (y - corner.1) as f32 / 4.0);
            let depth = lid.closed_at - y as f32;
            let width = if depth < 6.0 { depth / 6.0 } else { 1.0 };
            if floor * floor + wall * wall < BORE * BORE * width
                || (cavern > 0.0 && cavern * depth > 0.6 - depth * 0.03)
            {
                hollow(volume, x, y, z);
            }
        }
    }
}

fn hollow(volume: &mut Volume, x: i32, y: i32, z: i32) {
    volume.set(x, y, z, if y <= LAVA_TOP { LAVA } else { AIR });
    match volume.get(x, y + 1, z) {
        SAND => volume.set(x, y + 1, z, SANDSTONE),
        GRAVEL => volume.set(x, y + 1, z, STONE),
        _ => {}
    }
}

#[inline(always)]
fn mix(from: Sample, to: Sample, share: f32) -> Sample {
    [lerp(from[0], to[0], share), lerp(from[1], to[1], share), lerp(from[2], to[2], share)]
}
