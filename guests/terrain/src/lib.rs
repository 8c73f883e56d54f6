//! Generates land to survive in: seas, rivers, hills and mountains, with their trees, caves and ores.
//!
//! Everything is a function of the seed and a position, so a chunk needs none of its neighbours. What crosses a border,
//! such as a tree, is worked out on both sides of it.

mod biomes;
mod blocks;
mod canopy;
mod caves;
mod chance;
mod ground;
mod noise;
mod ores;
mod plants;
mod relief;
mod soil;
mod spawn;
#[cfg(test)]
mod tests;
mod trees;
mod volume;

use mortar_sdk::{
    generator::{Chunk, Generator, Palette},
    prelude::*,
};

use crate::{biomes::Biome, canopy::Canopy, ground::Ground, volume::Volume};

struct Terrain;

impl Plugin for Terrain {
    const NAME: &str = "terrain";

    fn resume() -> Result<Self> {
        Ok(Self)
    }

    fn setup(_: &mut Setup<Self>) {}
}

impl Generator for Terrain {
    fn get_palette() -> Palette {
        Palette { blocks: blocks::names(), biomes: Biome::NAMES.iter().map(|&name| name.to_owned()).collect() }
    }

    fn find_spawn(seed: u64) -> (i32, i32, i32) {
        spawn::find(seed)
    }

    fn generate(seed: u64, x: i32, z: i32) -> Chunk {
        let ground = Ground::around(seed, x, z);
        let columns = ground.columns();
        let canopy = Canopy::grow(&ground);
        let mut volume = Volume::holding(&columns, &canopy);
        soil::lay(&mut volume, &columns);
        caves::carve(&mut volume, &ground, &columns);
        ores::scatter(&mut volume, &ground);
        canopy.copy_into(&mut volume);
        plants::sow(&mut volume, &ground, &columns, &canopy);

        let biomes = (0..16).map(|cell| columns[(cell / 4 * 4 + 2) * 16 + cell % 4 * 4 + 2].biome as u8);
        Chunk { sections: volume.sections(), biomes: biomes.collect() }
    }
}

mortar_sdk::plugin!(Terrain);
mortar_sdk::generator!(Terrain);
