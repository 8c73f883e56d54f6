//! How much memory a chunk takes, for benchmarks.

use std::{collections::BTreeMap, sync::Arc};

use super::{BlockEntity, Chunk, ChunkLight, LightSection, Section, SectionBiomes};
use crate::{ChunkPos, ItemStack};

/// The two counts in front of what an `Arc` points at.
const ARC_BYTES: usize = 2 * size_of::<usize>();

/// The bytes that one chunk asks the allocator for, if it shares nothing with another.
#[derive(Clone, Copy, Debug)]
pub struct ChunkMemory {
    /// The chunk itself and its sections.
    pub blocks: usize,
    /// Its biomes.
    pub biomes: usize,
    /// Its block entities. This is an estimate, which leaves out the components of items.
    pub block_entities: usize,
}

impl ChunkMemory {
    /// Counts the bytes of a chunk.
    pub fn of(chunk: &Chunk) -> Self {
        let of_section = |section: &Section| match section {
            Section::Uniform(_) => 0,
            Section::Nibbles(blocks) => shared(blocks),
            Section::Bytes(blocks) => shared(blocks),
            Section::Direct(blocks) => shared(blocks),
        };
        let biomes = chunk.biomes.as_ref().map_or(0, |biomes| {
            let runs = biomes.sections.chunk_by(|below, above| below == above);
            let of_run = |run: &[_]| if let [SectionBiomes::Mixed(cells), ..] = run { shared(cells) } else { 0 };
            shared(biomes) + runs.map(of_run).sum::<usize>()
        });
        let by_section = &chunk.block_entities.sections;
        let maps = by_section.values().map(|entities| shared(entities) + of_map(entities)).sum::<usize>();
        let entities = chunk.block_entities.iter(ChunkPos::default()).map(|(_, entity)| of_entity(entity));
        Self {
            blocks: ARC_BYTES + size_of::<Chunk>() + chunk.sections.iter().map(of_section).sum::<usize>(),
            biomes,
            block_entities: of_map(by_section) + maps + entities.sum::<usize>(),
        }
    }

    /// Counts the bytes of a chunk's light.
    pub fn of_light(light: &ChunkLight) -> usize {
        let of_section = |section: &LightSection| match section {
            LightSection::Uniform(_) => 0,
            LightSection::Mixed(levels) => size_of_val(&**levels),
        };
        size_of::<ChunkLight>() + light.sky.iter().chain(&light.block).map(of_section).sum::<usize>()
    }
}

fn of_entity(entity: &Arc<BlockEntity>) -> usize {
    let sign = entity.sign.as_deref().map_or(0, |sign| {
        size_of_val(sign) + sign.front.lines.iter().chain(&sign.back.lines).map(String::capacity).sum::<usize>()
    });
    let kept = entity.kept.as_ref().map_or(0, |kept| kept.document.capacity());
    shared(entity) + entity.items.capacity() * size_of::<(u8, ItemStack)>() + sign + kept
}

fn shared<T>(value: &Arc<T>) -> usize {
    ARC_BYTES + size_of_val(&**value)
}

/// A node has room for eleven entries, and is at least about half full.
fn of_map<K, V>(map: &BTreeMap<K, V>) -> usize {
    map.len().div_ceil(6) * (2 * size_of::<usize>() + 11 * (size_of::<K>() + size_of::<V>()))
}
