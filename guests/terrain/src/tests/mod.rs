//! The land is read here as the host reads it: through the palette's names.

mod map;
mod surface;
mod underground;

use std::{collections::BTreeMap, sync::LazyLock};

use mortar_sdk::generator::{Chunk, Generator, Palette};

use crate::{Terrain, biomes::Biome, relief::Relief};

type Place = [i32; 3];

const BESIDE: [Place; 4] = [[1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1]];
const UP: Place = [0, 1, 0];
const DOWN: Place = [0, -1, 0];

static PALETTE: LazyLock<Palette> = LazyLock::new(Terrain::get_palette);

/// The palette's blocks without their properties.
static KINDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| PALETTE.blocks.iter().map(|name| name.split('[').next().unwrap()).collect());

/// A piece of each biome, each from another seed, and two corners of the world's border.
static SAMPLES: LazyLock<Vec<Land>> = LazyLock::new(|| {
    let of_biome = |biome: usize| {
        let relief = Relief::new(biome as u64);
        let mut places = (0..40_000).map(|at| (at % 200 * 48 - 4800, at / 200 * 48 - 4800));
        let (x, z) = places.find(|&(x, z)| Biome::of(&relief.site(x, z), 0.0) as usize == biome).unwrap();
        Land::around(biome as u64, x, z, 2)
    };
    let far = [Land::around(u64::MAX, 29_999_900, -29_999_900, 2), Land::around(7, -29_999_900, 29_999_900, 2)];
    (0..PALETTE.biomes.len()).map(of_biome).chain(far).collect()
});

/// A square of chunks, each made by a call of its own.
struct Land {
    seed: u64,
    first: (i32, i32),
    width: i32,
    chunks: Vec<Chunk>,
}

impl Land {
    fn around(seed: u64, x: i32, z: i32, radius: i32) -> Self {
        let (first, width) = (((x >> 4) - radius, (z >> 4) - radius), radius * 2 + 1);
        let chunks = (0..width * width).map(|at| Terrain::generate(seed, first.0 + at % width, first.1 + at / width));
        Self { seed, first, width, chunks: chunks.collect() }
    }

    fn number(&self, [x, y, z]: Place) -> usize {
        let chunk = &self.chunks[(((z >> 4) - self.first.1) * self.width + (x >> 4) - self.first.0) as usize];
        let section = chunk.sections.get(((y + 64) >> 4) as usize);
        section.map_or(0, |blocks| blocks[((y & 15) * 256 + (z & 15) * 16 + (x & 15)) as usize % blocks.len()].into())
    }

    fn kind(&self, place: Place) -> &'static str {
        KINDS[self.number(place)]
    }

    fn state(&self, place: Place) -> &'static str {
        &PALETTE.blocks[self.number(place)]
    }

    fn ground(&self, x: i32, z: i32) -> i32 {
        let is_ground = |kind: &str| ["stone", "dirt", "grass_block", "sand", "gravel", "snow_block"].contains(&kind);
        (-64..320).rev().find(|&y| is_ground(self.kind([x, y, z]))).unwrap()
    }

    /// Lists the blocks of the wanted kinds, but for those at the edge, whose neighbours are unknown.
    fn find(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Place> {
        let wanted: Vec<bool> = KINDS.iter().map(|kind| is_wanted(kind)).collect();
        let inner = |first: i32| first * 16 + 1..(first + self.width) * 16 - 1;
        let mut found = Vec::new();
        for (chunk, at) in self.chunks.iter().zip(0..) {
            let (west, north) = ((self.first.0 + at % self.width) * 16, (self.first.1 + at / self.width) * 16);
            for (section, bottom) in chunk.sections.iter().zip((-64..).step_by(16)) {
                for index in 0..4096 {
                    if wanted[section[index as usize % section.len()] as usize] {
                        found.push([west + index % 16, bottom + index / 256, north + index / 16 % 16]);
                    }
                }
            }
        }
        found.retain(|[x, _, z]| inner(self.first.0).contains(x) && inner(self.first.1).contains(z));
        found
    }
}

fn step(from: Place, by: Place) -> Place {
    [from[0] + by[0], from[1] + by[1], from[2] + by[2]]
}

/// Checks every block of the wanted kinds in the samples, and counts them by kind.
fn check_all(
    is_wanted: impl Fn(&str) -> bool,
    is_right: impl Fn(&Land, Place) -> bool,
) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    for land in SAMPLES.iter() {
        for place in land.find(&is_wanted) {
            assert!(is_right(land, place), "{} at {place:?} of seed {}", land.state(place), land.seed);
            *counts.entry(land.kind(place)).or_default() += 1;
        }
    }
    counts
}
