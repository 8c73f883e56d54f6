//! Writes a box of land as a Sponge schematic of version 2, which more programs read than version 3.

use std::{fmt::Display, sync::Arc};

use mortar_data::{Biome, BlockBox, BlockEntityKind, BlockPos, BlockState, Chunk, DATA_VERSION, Dimension};
use mortar_nbt::{CompoundWriter, Value, kind};

use super::{ChunkSource, block_entities, place_in};
use crate::{
    FormatError,
    canvas::MAX_BLOCK_ENTITIES,
    compression::{MIB, gzip},
    error::Cause,
    extent::Extent,
    schematic::push_varint,
};

/// The whole file is built in memory. This allows 512 x 128 x 512.
const MAX_BLOCKS: u64 = 1 << 25;
/// Many programs read a side as a signed short.
const MAX_SIDE: i32 = i16::MAX as i32;
const MAX_BLOCK_ENTITY_BYTES: usize = 64 * MIB;

/// Refuses a box that is too large for a schematic.
pub fn check_schematic_box(area: BlockBox) -> Result<(), FormatError> {
    let size = size_of(area);
    let [width, height, length] = size;
    if area.volume() > MAX_BLOCKS || width.max(length) > MAX_SIDE {
        return Err(FormatError::from(Cause::TooLarge(format!(
            "its size, {width} x {height} x {length}, is over a schematic's limit of {MAX_BLOCKS} blocks and \
             {MAX_SIDE} on a side"
        ))));
    }
    Ok(Extent::new(size).map(drop)?)
}

/// Returns the bytes of a `.schem` file of a box, and its count of blocks other than air.
pub fn export_schematic(
    area: BlockBox,
    dimension: Dimension,
    chunk_at: ChunkSource<'_>,
) -> Result<(Vec<u8>, u64), FormatError> {
    check_schematic_box(area)?;
    let mut contents = Contents::new(area);
    for (pos, part) in area.by_chunk() {
        let chunk: Arc<Chunk> = chunk_at(pos).map_err(Cause::Unsupported)?.unwrap_or_default();
        contents.copy(&chunk, part, dimension)?;
    }
    let blocks = contents.blocks.iter().filter(|state| !state.is_air()).count() as u64;
    Ok((gzip(&contents.into_document())?, blocks))
}

/// What a box holds, in the order of its positions.
struct Contents {
    area: BlockBox,
    blocks: Vec<BlockState>,
    biome_palette: Vec<Biome>,
    /// The game has under 128 biomes, so each index is a varint as it is.
    biomes: Vec<u8>,
    block_entity_count: usize,
    block_entities: Vec<u8>,
}

impl Contents {
    fn new(area: BlockBox) -> Self {
        let volume = area.volume() as usize;
        Self {
            area,
            blocks: vec![BlockState::AIR; volume],
            biome_palette: Vec::new(),
            biomes: vec![0; volume],
            block_entity_count: 0,
            block_entities: Vec::new(),
        }
    }

    fn copy(&mut self, chunk: &Chunk, part: BlockBox, dimension: Dimension) -> Result<(), Cause> {
        for pos in part.positions() {
            let index = self.area.index_of(pos);
            self.blocks[index] = chunk.get(pos);
            self.biomes[index] = place_in(&mut self.biome_palette, chunk.biome(pos, dimension)) as u8;
        }
        let BlockPos { x, y, z } = self.area.min();
        for (pos, entity) in chunk.block_entities.iter(part.min().chunk()).filter(|&(pos, _)| part.contains(pos)) {
            let Some(kind) = BlockEntityKind::of(chunk.get(pos)) else { continue };
            let place = CompoundWriter::default().string("Id", &kind.to_string());
            let place = place.value("Pos", &Value::IntArray(vec![pos.x - x, pos.y - y, pos.z - z]));
            self.block_entities.extend(block_entities::write(place, kind, Some(entity))?.into_payload());
            self.block_entity_count += 1;
            if self.block_entity_count > MAX_BLOCK_ENTITIES || self.block_entities.len() > MAX_BLOCK_ENTITY_BYTES {
                return Err(Cause::TooLarge(format!(
                    "a schematic has at most {MAX_BLOCK_ENTITIES} blocks with items, text or other data, and {} MiB of that",
                    MAX_BLOCK_ENTITY_BYTES / MIB
                )));
            }
        }
        Ok(())
    }

    fn into_document(self) -> Vec<u8> {
        let (mut palette, mut index_of_state, mut data) = (Vec::new(), vec![None; BlockState::COUNT], Vec::new());
        for state in self.blocks {
            let index = index_of_state[usize::from(state.id())].get_or_insert_with(|| place_in(&mut palette, state));
            push_varint(&mut data, *index);
        }
        let ([width, height, length], BlockPos { x, y, z }) = (size_of(self.area), self.area.min());
        let layer = (width * length) as usize;
        // Version 2 has one biome for a column. The highest is that of the surface.
        let surface = &self.biomes[self.biomes.len() - layer..];
        let count = (self.block_entity_count as u32).to_be_bytes();
        let mut schematic = CompoundWriter::default()
            .int("Version", 2)
            .int("DataVersion", DATA_VERSION)
            .short("Width", width as u16)
            .short("Height", height as u16)
            .short("Length", length as u16)
            .value("Offset", &Value::IntArray(vec![x, y, z]))
            .int("PaletteMax", palette.len() as i32)
            .compound("Palette", numbered(&palette))
            .byte_array("BlockData", &data)
            .entry(kind::LIST, "BlockEntities", &[&[kind::COMPOUND], &count, &self.block_entities])
            .int("BiomePaletteMax", self.biome_palette.len() as i32)
            .compound("BiomePalette", numbered(&self.biome_palette))
            .byte_array("BiomeData", surface);
        // So that a cave's biome is not lost, this adds the tag of version 3. Mortar reads it, and others pass it over.
        if self.biomes.chunks(layer).any(|other| other != surface) {
            let biomes = CompoundWriter::default().compound("Palette", numbered(&self.biome_palette));
            schematic = schematic.compound("Biomes", biomes.byte_array("Data", &self.biomes));
        }
        schematic.into_document_named("Schematic")
    }
}

fn numbered(palette: &[impl Display]) -> CompoundWriter {
    palette.iter().zip(0..).fold(CompoundWriter::default(), |all, (entry, index)| all.int(&entry.to_string(), index))
}

fn size_of(area: BlockBox) -> [i32; 3] {
    let (min, max) = (area.min(), area.max());
    [max.x - min.x + 1, max.y - min.y + 1, max.z - min.z + 1]
}
