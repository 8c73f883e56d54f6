//! Encodes one chunk's NBT. It has no light and no height maps, which the game works out when it loads the chunk.

use mortar_data::{
    Biome, BlockEntityKind, BlockState, Chunk, ChunkPos, DATA_VERSION, Dimension, MIN_Y, Section, SectionBiomes,
    block_in,
};
use mortar_nbt::{CompoundWriter, Value};

use super::{block_entities, place_in};
use crate::error::Cause;

const LOWEST_SECTION: i32 = MIN_Y / 16;
const MIN_BLOCK_BITS: usize = 4;

pub(super) fn encode(chunk: &Chunk, pos: ChunkPos, dimension: Dimension) -> Result<Vec<u8>, Cause> {
    let usual = SectionBiomes::Uniform(Biome::usual_in(dimension));
    let sections = chunk.sections.iter().enumerate().map(|(index, section)| {
        CompoundWriter::default()
            .value("Y", &Value::Byte((LOWEST_SECTION + index as i32) as i8))
            .compound("block_states", block_states(section))
            .compound("biomes", biomes(chunk.biomes.as_ref().map_or(&usual, |biomes| &biomes.sections()[index])))
    });
    Ok(CompoundWriter::default()
        .int("DataVersion", DATA_VERSION)
        .int("xPos", pos.x)
        .int("yPos", LOWEST_SECTION)
        .int("zPos", pos.z)
        .string("Status", "minecraft:full")
        .value("LastUpdate", &Value::Long(0))
        .value("InhabitedTime", &Value::Long(0))
        .flag("isLightOn", false)
        .list("sections", sections)
        .list("block_entities", all_block_entities(chunk, pos)?)
        .into_document())
}

fn block_states(section: &Section) -> CompoundWriter {
    let (palette, words) = match section {
        Section::Uniform(state) => (vec![*state], None),
        mixed => pack(&mixed.states(), MIN_BLOCK_BITS),
    };
    with_data(CompoundWriter::default().list("palette", palette.into_iter().map(palette_entry)), words)
}

fn palette_entry(state: BlockState) -> CompoundWriter {
    let entry = CompoundWriter::default().string("Name", &state.block().to_string());
    if state.properties().next().is_none() {
        return entry;
    }
    let properties = state.properties().fold(CompoundWriter::default(), |all, (name, value)| all.string(name, value));
    entry.compound("Properties", properties)
}

fn biomes(section: &SectionBiomes) -> CompoundWriter {
    let (palette, words) = match section {
        SectionBiomes::Uniform(biome) => (vec![*biome], None),
        SectionBiomes::Mixed(cells) => pack(cells.as_slice(), 1),
    };
    let names = Value::List(palette.iter().map(|biome| Value::String(biome.to_string())).collect());
    with_data(CompoundWriter::default().value("palette", &names), words)
}

fn with_data(container: CompoundWriter, words: Option<Vec<u64>>) -> CompoundWriter {
    words.iter().fold(container, |container, words| container.longs("data", words))
}

/// Returns a palette, and the indices into it unless it has one entry. No index spans two words.
fn pack<T: Copy + PartialEq>(values: &[T], min_bits: usize) -> (Vec<T>, Option<Vec<u64>>) {
    let (mut palette, mut indices) = (Vec::new(), Vec::with_capacity(values.len()));
    for run in values.chunk_by(|a, b| a == b) {
        indices.extend(std::iter::repeat_n(place_in(&mut palette, run[0]) as u64, run.len()));
    }
    let bits = min_bits.max(palette.len().next_power_of_two().ilog2() as usize);
    let word = |indices: &[u64]| indices.iter().rev().fold(0, |word, index| word << bits | index);
    let words = (palette.len() > 1).then(|| indices.chunks(64 / bits).map(word).collect());
    (palette, words)
}

/// Those that hold nothing are listed too, since the game draws no chest or bed without one.
fn all_block_entities(chunk: &Chunk, chunk_pos: ChunkPos) -> Result<Vec<CompoundWriter>, Cause> {
    let mut all = Vec::new();
    for (index, section) in chunk.sections.iter().enumerate() {
        if !section.may_hold(|state| BlockEntityKind::of(state).is_some()) {
            continue;
        }
        let kinds = section.map(BlockEntityKind::of).into_iter().enumerate();
        for (pos, kind) in kinds.filter_map(|(at, kind)| Some((block_in(chunk_pos, index, at), kind?))) {
            let place = CompoundWriter::default().string("id", &kind.to_string());
            let place = place.int("x", pos.x).int("y", pos.y).int("z", pos.z);
            all.push(block_entities::write(place, kind, chunk.block_entities.get(pos).map(|entity| &**entity))?);
        }
    }
    Ok(all)
}
