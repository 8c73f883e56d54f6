//! Reads a Sponge schematic's biomes: one for each column in version 2, and one for each block in version 3.

use mortar_data::Biome;
use mortar_nbt::{Compound, Tag};

use super::read::{read_palette, split_off_varint};
use crate::{
    biomes::{named, note_damaged},
    canvas::BiomeGrid,
    extent::Extent,
    warnings::Warnings,
};

/// `None` for a schematic that has no biomes.
pub(super) fn read(schematic: Compound<'_>, extent: Extent, warnings: &Warnings) -> Option<BiomeGrid> {
    let [width, height, length] = extent.size().map(|side| side as usize);
    let (palette, data, height) = match schematic.get("Biomes", Tag::compound) {
        Some(biomes) => (biomes.get("Palette", Tag::compound)?, biomes.get("Data", Tag::bytes)?, height),
        None => (schematic.get("BiomePalette", Tag::compound)?, schematic.get("BiomeData", Tag::bytes)?, 1),
    };
    let palette = read_palette(palette, |name| named(name, warnings)).ok();
    let grid = palette.and_then(|palette| first_of_each_cell(&palette, data, [width, height, length]));
    if grid.is_none() {
        note_damaged(warnings);
    }
    grid
}

fn first_of_each_cell(palette: &[Option<Biome>], mut data: &[u8], size: [usize; 3]) -> Option<BiomeGrid> {
    let [width, height, length] = size;
    let mut cells = Vec::new();
    for (y, z) in (0..height).flat_map(|y| (0..length).map(move |z| (y, z))) {
        for x in 0..width {
            let index = split_off_varint(&mut data)?;
            if (x | y | z) % 4 == 0 {
                cells.push((*palette.get(index)?)?);
            }
        }
    }
    (!cells.is_empty()).then(|| BiomeGrid { size: size.map(|side| side.div_ceil(4)), cells })
}
