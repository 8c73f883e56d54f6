//! A whole chunk: heightmaps, blocks, block entities and light.

use mortar_data::{BlockState, ChunkPos, Dimension, MIN_Y};
use mortar_world::{
    Chunk,
    blocks::{SECTION_VOLUME, Section},
};

use super::light::{self, LAYER};
use crate::{
    Frames, Put,
    generated::{block_traits::STATE_COUNT, ids::biome},
    packet_ids::play_clientbound as id,
    tables,
};

const WORLD_SURFACE: i32 = 1;
const MOTION_BLOCKING: i32 = 4;
const HEIGHT_BITS: usize = 9;
const MIN_PALETTE_BITS: usize = 4;
const MAX_PALETTE_BITS: usize = 8;
const DIRECT_BITS: usize = bits_for(STATE_COUNT);

impl Frames {
    /// Depends on nothing but its arguments, so it can run on any thread and be kept until the chunk changes.
    /// Light spreads within the chunk only, and the whole chunk is one biome.
    pub fn chunk(&mut self, pos: ChunkPos, chunk: &Chunk, dimension: Dimension) {
        let biome = match dimension {
            Dimension::Overworld => biome::PLAINS,
            Dimension::Nether => biome::NETHER_WASTES,
            Dimension::End => biome::THE_END,
        };
        let mut sections = Vec::new();
        for section in &chunk.sections {
            put_blocks(&mut sections, section);
            sections.u8(0).var_int(biome);
        }
        self.packet(id::MAP_CHUNK, |out| {
            out.i32(pos.x).i32(pos.z).count(2);
            put_heightmap(out, WORLD_SURFACE, chunk, |state| !state.is_air());
            put_heightmap(out, MOTION_BLOCKING, chunk, |state| state.is_fluid() || !state.collision_boxes().is_empty());
            put_block_entities(out.byte_array(&sections), chunk);
            light::put(out, chunk, dimension != Dimension::Nether)
        });
    }
}

fn put_blocks(out: &mut Vec<u8>, section: &Section) {
    let states = match section {
        Section::Mixed(states) => states,
        Section::Uniform(state) => {
            out.i16(if state.is_air() { 0 } else { SECTION_VOLUME as i16 }).u8(0).var_int(state.id().into());
            return;
        }
    };
    out.i16(states.iter().filter(|state| !state.is_air()).count() as i16);
    match index_by_palette(states) {
        Some((palette, indices)) => {
            let bits = bits_for(palette.len()).max(MIN_PALETTE_BITS);
            out.u8(bits as u8).list(palette, |out, state| out.var_int(state.id().into()));
            put_packed(out, &indices, bits);
        }
        None => put_packed(out.u8(DIRECT_BITS as u8), &states.map(BlockState::id), DIRECT_BITS),
    }
}

/// `None` when there are too many different states for a palette.
fn index_by_palette(states: &[BlockState; SECTION_VOLUME]) -> Option<(Vec<BlockState>, Vec<u16>)> {
    let mut palette = Vec::new();
    let mut indices = Vec::with_capacity(SECTION_VOLUME);
    for run in states.chunk_by(|a, b| a == b) {
        let index = palette.iter().position(|&known| known == run[0]).unwrap_or(palette.len());
        if index == 1 << MAX_PALETTE_BITS {
            return None;
        }
        if index == palette.len() {
            palette.push(run[0]);
        }
        indices.resize(indices.len() + run.len(), index as u16);
    }
    Some((palette, indices))
}

fn put_heightmap(out: &mut Vec<u8>, kind: i32, chunk: &Chunk, counts: impl Fn(BlockState) -> bool) {
    out.var_int(kind).count(LAYER.div_ceil(64 / HEIGHT_BITS));
    put_packed(out, &light::column_heights(chunk, counts), HEIGHT_BITS);
}

/// With no data, which is enough for a client to draw a chest, a bed or a blank sign.
fn put_block_entities(out: &mut Vec<u8>, chunk: &Chunk) {
    let mut found = Vec::new();
    for (section, first) in chunk.sections.iter().zip((0..).step_by(SECTION_VOLUME)) {
        let places = first..first + SECTION_VOLUME;
        match section {
            Section::Uniform(state) => {
                if let Some(kind) = tables::block_entity_type(*state) {
                    found.extend(places.map(|place| (place, kind)));
                }
            }
            Section::Mixed(states) => found.extend(
                places
                    .zip(states.iter())
                    .filter_map(|(place, &state)| Some((place, tables::block_entity_type(state)?))),
            ),
        }
    }
    out.list(found, |out, (place, kind)| {
        let (x, z, y) = (place & 15, place >> 4 & 15, (place / LAYER) as i32 + MIN_Y);
        out.u8((x << 4 | z) as u8).i16(y as i16).var_int(kind).u8(mortar_nbt::kind::END)
    });
}

/// Values start at the low bits of a long and never straddle two.
fn put_packed(out: &mut Vec<u8>, values: &[u16], bits: usize) {
    for group in values.chunks(64 / bits) {
        out.i64(group.iter().rev().fold(0, |long, &value| long << bits | i64::from(value)));
    }
}

const fn bits_for(distinct_values: usize) -> usize {
    distinct_values.next_power_of_two().ilog2() as usize
}
