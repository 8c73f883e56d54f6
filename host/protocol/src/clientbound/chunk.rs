//! A whole chunk: heightmaps, blocks, biomes, block entities and light.

use mortar_data::{
    Biome, BlockState, Chunk, ChunkLight, ChunkPos, Dimension, SECTION_VOLUME, Section, SectionBiomes, index_states,
};

use super::{block_entities, light};
use crate::{Frames, Put, packet_ids::play_clientbound as id};

const WORLD_SURFACE: i32 = 1;
const MOTION_BLOCKING: i32 = 4;
const COLUMNS: usize = 16 * 16;
const HEIGHT_BITS: usize = 9;
const MIN_BLOCK_PALETTE_BITS: usize = 4;
const MAX_BIOME_PALETTE_BITS: usize = 3;

/// Sends a whole chunk. It depends on nothing but its arguments, so it can run on any thread and be kept.
pub fn chunk(frames: &mut Frames, pos: ChunkPos, chunk: &Chunk, light: &ChunkLight, dimension: Dimension) {
    let usual_biome = SectionBiomes::Uniform(Biome::usual_in(dimension));
    let mut sections = Vec::new();
    for (index, section) in chunk.sections.iter().enumerate() {
        put_blocks(&mut sections, section);
        put_biomes(&mut sections, chunk.biomes.as_ref().map_or(&usual_biome, |biomes| &biomes.sections()[index]));
    }
    frames.packet(id::MAP_CHUNK, |out| {
        out.i32(pos.x).i32(pos.z).count(2);
        put_heightmap(out, WORLD_SURFACE, chunk, |state| !state.is_air());
        put_heightmap(out, MOTION_BLOCKING, chunk, |state| state.is_fluid() || !state.collision_boxes().is_empty());
        block_entities::put_all(out.byte_array(&sections), chunk);
        light::put(out, light, dimension)
    });
}

fn put_blocks(out: &mut Vec<u8>, section: &Section) {
    out.i16(section.non_air_count() as i16);
    if let Section::Uniform(state) = section {
        out.u8(0).var_int(state.id().into());
        return;
    }
    let states: [BlockState; SECTION_VOLUME] = section.states();
    match index_states(&states) {
        Some((palette, indices)) => {
            let bits = bits_for(palette.len()).max(MIN_BLOCK_PALETTE_BITS);
            out.u8(bits as u8).list(palette, |out, state| out.var_int(state.id().into()));
            put_packed(out, &indices, bits);
        }
        None => {
            let bits = bits_for(BlockState::COUNT);
            put_packed(out.u8(bits as u8), &states.map(BlockState::id), bits);
        }
    }
}

fn put_biomes(out: &mut Vec<u8>, biomes: &SectionBiomes) {
    let cells = match biomes {
        SectionBiomes::Mixed(cells) => cells,
        SectionBiomes::Uniform(biome) => {
            out.u8(0).var_int(biome.id().into());
            return;
        }
    };
    let mut palette = cells.to_vec();
    palette.sort_unstable();
    palette.dedup();
    let bits = bits_for(palette.len()).max(1);
    if bits <= MAX_BIOME_PALETTE_BITS {
        let indices = cells.map(|biome| palette.partition_point(|&known| known < biome) as u8);
        put_packed(out.u8(bits as u8).list(palette, |out, biome| out.var_int(biome.id().into())), &indices, bits);
    } else {
        let bits = bits_for(Biome::names().count());
        put_packed(out.u8(bits as u8), &cells.map(Biome::id), bits);
    }
}

/// Each column has the height of the first cell above its highest block that `counts`, or 0 if none does.
fn put_heightmap(out: &mut Vec<u8>, kind: i32, chunk: &Chunk, counts: impl Fn(BlockState) -> bool) {
    let mut heights = [0; COLUMNS];
    for (index, section) in chunk.sections.iter().enumerate().rev().filter(|(_, section)| section.may_hold(&counts)) {
        for (column, height) in heights.iter_mut().enumerate().filter(|(_, height)| **height == 0) {
            let top = (0..16).rfind(|y| counts(section.get(y * COLUMNS + column)));
            *height = top.map_or(0, |y| (index * 16 + y + 1) as u16);
        }
    }
    put_packed(out.var_int(kind).count(COLUMNS.div_ceil(64 / HEIGHT_BITS)), &heights, HEIGHT_BITS);
}

/// Values start at the low bits of a long and never straddle two.
fn put_packed<T: Copy + Into<i64>>(out: &mut Vec<u8>, values: &[T], bits: usize) {
    for group in values.chunks(64 / bits) {
        out.i64(group.iter().rev().fold(0, |long, &value| long << bits | value.into()));
    }
}

fn bits_for(distinct_values: usize) -> usize {
    distinct_values.next_power_of_two().ilog2() as usize
}
