//! A chunk's light. A client relights by itself after block updates, but takes a whole chunk's light as it comes.

use mortar_data::{ChunkLight, ChunkPos, Dimension, LIGHT_SECTIONS, LightSection, SECTION_VOLUME};

use crate::{Frames, Put, packet_ids::play_clientbound as id};

/// Replaces the light of a chunk that the client has.
pub fn chunk_light(frames: &mut Frames, pos: ChunkPos, light: &ChunkLight, dimension: Dimension) {
    frames.packet(id::UPDATE_LIGHT, |out| put(out.var_int(pos.x).var_int(pos.z), light, dimension));
}

/// Every section is either sent or marked as dark, which leaves the client no guess.
pub fn put<'a>(out: &'a mut Vec<u8>, light: &ChunkLight, dimension: Dimension) -> &'a mut Vec<u8> {
    let sky: &[LightSection] = if dimension.has_sky_light() { &light.sky } else { &[] };
    let is_lit = |section: &&LightSection| !matches!(section, LightSection::Uniform(0));
    let mask_of = |sections: &[LightSection]| -> i64 {
        sections.iter().zip(0..).filter(|(section, _)| is_lit(section)).map(|(_, bit)| 1 << bit).sum()
    };
    let (sky_mask, block_mask, all) = (mask_of(sky), mask_of(&light.block), (1 << LIGHT_SECTIONS) - 1);
    for mask in [sky_mask, block_mask, all & !sky_mask, all & !block_mask] {
        out.list((mask != 0).then_some(mask), Put::i64);
    }
    for (sections, mask) in [(sky, sky_mask), (&light.block, block_mask)] {
        out.count(mask.count_ones() as usize);
        for section in sections.iter().filter(is_lit) {
            match section {
                LightSection::Uniform(level) => out.byte_array(&[level | level << 4; SECTION_VOLUME / 2]),
                LightSection::Mixed(pairs) => out.byte_array(pairs.as_slice()),
            };
        }
    }
    out
}
