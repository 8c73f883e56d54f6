//! The surface of one chunk and of the land around it.

use crate::{
    biomes::Biome,
    blocks::Block,
    chance::{Chance, Purpose},
    noise::{Noise, lerp, ramp},
    relief::{Relief, Site, WATER_TOP},
    soil,
};

/// How many blocks the ground is known beyond the chunk.
const MARGIN: i32 = 10;
const WIDTH: usize = 16 + 2 * MARGIN as usize;
/// The relief is worked out at every fourth block, and blended in between.
const STEP: usize = 4;
const SITES: usize = WIDTH / STEP + 1;

/// The steps in x and z to the four columns beside one.
pub const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// What is known of one column before any block is laid.
pub struct Column {
    /// The x within the chunk.
    pub x: i32,
    /// The z within the chunk.
    pub z: i32,
    /// The y of the highest block of ground.
    pub top: i32,
    /// The block at `top`.
    pub cover: Block,
    pub biome: Biome,
    pub site: Site,
    /// Noise from -1 to 1 that makes patches a few blocks wide.
    pub patch: f32,
    /// The column's own stream.
    pub chance: Chance,
}

impl Column {
    /// Says whether water stands on the column.
    pub fn is_flooded(&self) -> bool {
        self.top < WATER_TOP
    }

    /// Says whether a cave might take the block at the top.
    pub fn may_be_open(&self) -> bool {
        self.site.opening > 0.75
    }
}

/// The surface around a chunk. Its methods count x and z from the chunk's lowest corner.
pub struct Ground {
    pub seed: u64,
    /// The world's x and z of the chunk's lowest corner.
    pub corner: (i32, i32),
    sites: Vec<Site>,
    heights: Vec<f32>,
    patches: Noise,
}

impl Ground {
    /// Works out the surface around the chunk whose lowest corner is at 16 times `x` and `z`.
    pub fn around(seed: u64, x: i32, z: i32) -> Self {
        let corner = (x * 16, z * 16);
        let in_world = |x: usize, z: usize| (corner.0 - MARGIN + x as i32, corner.1 - MARGIN + z as i32);
        let relief = Relief::new(seed);
        let sites = (0..SITES * SITES).map(|at| in_world(at % SITES * STEP, at / SITES * STEP));
        let sites: Vec<Site> = sites.map(|(x, z)| relief.site(x, z)).collect();

        // Without bumps, the blending would show as flat facets.
        let bumps = Noise::new(seed, Purpose::Bumps, 17.0, 1);
        let heights = (0..WIDTH * WIDTH).map(|at| {
            let (site, (x, z)) = (blend(&sites, at % WIDTH, at / WIDTH), in_world(at % WIDTH, at / WIDTH));
            let bump = bumps.at(x, z);
            // Ledges come in stretches, and leave the peaks alone, or a mountain would look like its contour map.
            let flank =
                ramp(site.mountain, 0.05, 0.4) * ramp(site.height, 68.0, 84.0) * ramp(site.height, 146.0, 122.0);
            let ledges = flank * ramp(site.grove + bump * 0.3, -0.25, 0.25);
            site.height
                + bump * lerp(0.3, 1.6, site.mountain)
                + ledges * ledge(site.height + site.grove * 20.0 + bump * 2.0)
        });
        Self { seed, corner, heights: heights.collect(), sites, patches: Noise::new(seed, Purpose::Patches, 19.0, 1) }
    }

    /// Gives the y of the highest block of ground, up to 10 blocks beyond the chunk.
    pub fn top(&self, x: i32, z: i32) -> i32 {
        self.height(x, z) as i32
    }

    /// Describes a column, up to 9 blocks beyond the chunk.
    pub fn column(&self, x: i32, z: i32) -> Column {
        let site =
            Site { height: self.height(x, z), ..blend(&self.sites, (x + MARGIN) as usize, (z + MARGIN) as usize) };
        let mut chance = self.chance(Purpose::Column, x, z);
        let patch = self.patches.at(self.corner.0 + x, self.corner.1 + z);
        let biome = Biome::of(&site, patch * 0.7 + chance.fraction() * 0.6 - 0.3);
        let rise_x = self.height(x + 1, z) - self.height(x - 1, z);
        let rise_z = self.height(x, z + 1) - self.height(x, z - 1);
        let slope = (rise_x * rise_x + rise_z * rise_z).sqrt() / 2.0;
        let cover = soil::cover(biome, &site, slope, patch);
        Column { x, z, top: site.height as i32, cover, biome, site, patch, chance }
    }

    /// Describes the chunk's own 256 columns, x fastest.
    pub fn columns(&self) -> Vec<Column> {
        (0..256).map(|at| self.column(at % 16, at / 16)).collect()
    }

    /// Starts the stream that belongs to a purpose at a column.
    pub fn chance(&self, purpose: Purpose, x: i32, z: i32) -> Chance {
        Chance::at(self.seed, purpose, self.corner.0 + x, self.corner.1 + z)
    }

    fn height(&self, x: i32, z: i32) -> f32 {
        self.heights[(z + MARGIN) as usize * WIDTH + (x + MARGIN) as usize]
    }
}

/// Gives what to add to a height to turn an even slope into cliffs and shelves.
fn ledge(height: f32) -> f32 {
    const RISE: f32 = 19.0;
    let share = (height / RISE).fract();
    (ramp(share, 0.15, 0.85) - share) * RISE * 0.8
}

/// Blends the four sites around a column. Inlining lets a caller pay only for the fields that it reads.
#[inline(always)]
fn blend(sites: &[Site], x: usize, z: usize) -> Site {
    let first = z / STEP * SITES + x / STEP;
    let (east, south) = ((x % STEP) as f32 / STEP as f32, (z % STEP) as f32 / STEP as f32);
    let north_row = sites[first].towards(&sites[first + 1], east);
    north_row.towards(&sites[first + SITES].towards(&sites[first + SITES + 1], east), south)
}
