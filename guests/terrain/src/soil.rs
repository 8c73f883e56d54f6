//! Rock, soil and water: the chunk before anything is carved or grown.

use crate::{
    biomes::Biome,
    blocks::*,
    ground::Column,
    relief::{Site, WATER_TOP},
    volume::{BOTTOM, Volume},
};

/// Chooses the block at the top of a column. `slope` is in blocks up for each block along.
pub fn cover(biome: Biome, site: &Site, slope: f32, patch: f32) -> Block {
    let depth = WATER_TOP as f32 - site.height;
    let is_steeper = |limit: f32| slope + patch * 0.15 > limit;
    match biome {
        Biome::River | Biome::FrozenRiver if depth > 1.0 && patch > 0.62 => CLAY,
        Biome::River | Biome::FrozenRiver if depth + patch * 2.0 > 4.2 => GRAVEL,
        Biome::Ocean | Biome::DeepOcean | Biome::FrozenOcean if depth + patch * 6.0 > 14.0 => GRAVEL,
        _ if depth > 0.0 => SAND,
        Biome::SnowySlopes | Biome::JaggedPeaks if !is_steeper(1.7) => SNOW_BLOCK,
        Biome::StonyPeaks if patch > 0.55 && !is_steeper(0.9) => GRAVEL,
        Biome::SnowySlopes | Biome::JaggedPeaks | Biome::StonyPeaks => STONE,
        Biome::Desert if is_steeper(0.95) => SANDSTONE,
        _ if is_steeper(1.3) => STONE,
        Biome::Desert | Biome::Beach | Biome::SnowyBeach => SAND,
        _ if depth > patch * -0.9 - 0.35 => SAND,
        Biome::Taiga if patch + site.grove > 1.05 => PODZOL,
        _ => GRASS_BLOCK,
    }
}

/// Fills the chunk up to its surface, and with water up to the sea level.
pub fn lay(volume: &mut Volume, columns: &[Column]) {
    let lowest = columns.iter().map(|column| column.top).min().unwrap_or(0);
    volume.flood(BOTTOM..=BOTTOM, BEDROCK);
    volume.flood(BOTTOM + 1..=0, DEEPSLATE);
    volume.flood(1..=lowest, STONE);
    volume.flood(lowest + 1..=WATER_TOP, WATER);

    for column in columns {
        let Column { x, z, top, cover, mut chance, .. } = *column;
        volume.stack(x, BOTTOM + 1..=BOTTOM + chance.between(0, 4), z, BEDROCK);
        volume.stack(x, 1..=chance.between(0, 7), z, DEEPSLATE);
        volume.stack(x, lowest + 1..=top, z, STONE);

        let depth = if column.patch > 0.0 { 3 } else { 2 };
        match cover {
            GRASS_BLOCK | PODZOL => volume.stack(x, top - depth..=top, z, DIRT),
            SAND | SANDSTONE => {
                volume.stack(x, top - depth - 3..=top, z, SANDSTONE);
                volume.stack(x, top - depth..=top, z, cover);
            }
            _ => volume.set(x, top - 1, z, cover),
        }
        volume.set(x, top, z, cover);
        if column.is_flooded() && column.biome.is_snowy() {
            volume.set(x, WATER_TOP, z, ICE);
        }
    }
}
