//! Lights a chunk from its own blocks, since a client does not light a chunk that it is sent.

use std::collections::VecDeque;

use mortar_data::BlockState;
use mortar_world::{
    Chunk,
    blocks::{SECTION_COUNT, SECTION_VOLUME, Section},
};

use crate::{Put, tables};

/// The blocks of one height. A cell's index is `y * LAYER + z * 16 + x`, with y from the bottom of the world.
pub const LAYER: usize = 16 * 16;
const FULL: u8 = 15;
/// Light has one more section below the world and one above.
const LIGHT_SECTIONS: usize = SECTION_COUNT + 2;

/// The light part of a chunk packet. Every section is either sent or marked as dark, leaving the client no guess.
pub fn put<'a>(out: &'a mut Vec<u8>, chunk: &Chunk, has_sky: bool) -> &'a mut Vec<u8> {
    // Light from the highest block ends within the next section.
    let is_empty = |section: &Section| matches!(section, Section::Uniform(state) if state.is_air());
    let used_sections = chunk.sections.iter().rposition(|section| !is_empty(section)).map_or(0, |top| top + 2);
    let opacity = per_cell(chunk, used_sections, tables::opacity);
    let block = block_light(per_cell(chunk, used_sections, tables::emission), &opacity);
    let block = Arrays::new(&block, 0);
    let sky = if has_sky { Arrays::new(&sky_light(chunk, &opacity), FULL) } else { Arrays::new(&[], 0) };

    let all = (1 << LIGHT_SECTIONS) - 1;
    for mask in [sky.mask, block.mask, all & !sky.mask, all & !block.mask] {
        out.list((mask != 0).then_some(mask), Put::i64);
    }
    for arrays in [sky, block] {
        out.count(arrays.mask.count_ones() as usize).bytes(&arrays.bytes);
    }
    out
}

/// For each column, the height of the first cell above its highest block that `counts`, or 0 if none does.
pub fn column_heights(chunk: &Chunk, counts: impl Fn(BlockState) -> bool) -> [u16; LAYER] {
    let mut heights = [0; LAYER];
    for (index, section) in chunk.sections.iter().enumerate().rev() {
        let open_columns = heights.iter_mut().enumerate().filter(|(_, height)| **height == 0);
        let above = |y: usize| (index * 16 + y + 1) as u16;
        match section {
            Section::Uniform(state) if counts(*state) => open_columns.for_each(|(_, height)| *height = above(15)),
            Section::Uniform(_) => {}
            Section::Mixed(states) => open_columns.for_each(|(column, height)| {
                *height = (0..16).rfind(|y| counts(states[y * LAYER + column])).map_or(0, above);
            }),
        }
    }
    heights
}

fn per_cell(chunk: &Chunk, section_count: usize, value_of: impl Fn(BlockState) -> u8) -> Vec<u8> {
    let mut cells = Vec::with_capacity(section_count * SECTION_VOLUME);
    for index in 0..section_count {
        match chunk.sections.get(index).unwrap_or(&Section::Uniform(BlockState::AIR)) {
            Section::Uniform(state) => cells.resize(cells.len() + SECTION_VOLUME, value_of(*state)),
            Section::Mixed(states) => cells.extend(states.iter().map(|&state| value_of(state))),
        }
    }
    cells
}

fn sky_light(chunk: &Chunk, opacity: &[u8]) -> Vec<u8> {
    let heights = column_heights(chunk, |state| tables::opacity(state) > 0);
    let mut levels = Vec::with_capacity(opacity.len());
    for y in 0..(opacity.len() / LAYER) as u16 {
        levels.extend(heights.iter().map(|&height| if y >= height { FULL } else { 0 }));
    }
    // Only the lit cells that have shade below or beside them have anything to spread to.
    let mut sources = VecDeque::new();
    for (column, &height) in heights.iter().enumerate() {
        let shade_top = beside(column).map(|other| heights[other]).fold(height + 1, u16::max);
        sources.extend((height..shade_top).map(|y| usize::from(y) * LAYER + column).filter(|&at| at < levels.len()));
    }
    spread(levels, opacity, sources)
}

fn block_light(emission: Vec<u8>, opacity: &[u8]) -> Vec<u8> {
    let mut sources = VecDeque::new();
    for (y, layer) in emission.chunks(LAYER).enumerate().filter(|(_, layer)| !is_dark(layer)) {
        sources.extend((y * LAYER..).zip(layer).filter(|(_, level)| **level > 0).map(|(cell, _)| cell));
    }
    spread(emission, opacity, sources)
}

/// A cell joins the queue only when it gets brighter, so at most 15 times.
fn spread(mut levels: Vec<u8>, opacity: &[u8], mut queue: VecDeque<usize>) -> Vec<u8> {
    while let Some(cell) = queue.pop_front() {
        let level = levels[cell];
        for next in beside(cell).chain([cell.wrapping_sub(LAYER), cell + LAYER]) {
            let Some((known, loss)) = levels.get_mut(next).zip(opacity.get(next)) else { continue };
            let arriving = level.saturating_sub((*loss).max(1));
            if arriving > *known {
                *known = arriving;
                queue.push_back(next);
            }
        }
    }
    levels
}

/// The cells at the same height that touch this one inside the chunk.
#[inline]
fn beside(cell: usize) -> impl Iterator<Item = usize> {
    let (x, z) = (cell & 15, cell >> 4 & 15);
    let steps = [(x > 0, -1), (x < 15, 1), (z > 0, -16), (z < 15, 16)];
    steps.into_iter().filter(|(is_inside, _)| *is_inside).map(move |(_, step)| cell.wrapping_add_signed(step))
}

/// Has no early exit, so that it vectorises.
fn is_dark(levels: &[u8]) -> bool {
    levels.iter().fold(0, |any, level| any | level) == 0
}

/// The sections that are not dark, in wire form.
struct Arrays {
    mask: i64,
    bytes: Vec<u8>,
}

impl Arrays {
    fn new(levels: &[u8], level_above: u8) -> Self {
        let mut arrays = Self { mask: 0, bytes: Vec::new() };
        let above = [level_above; SECTION_VOLUME];
        let mut sections = levels.chunks(SECTION_VOLUME);
        for bit in 1..LIGHT_SECTIONS {
            let section = sections.next().unwrap_or(&above);
            if !is_dark(section) {
                arrays.mask |= 1 << bit;
                let (pairs, _) = section.as_chunks();
                arrays.bytes.count(pairs.len()).extend(pairs.iter().map(|[low, high]| low | high << 4));
            }
        }
        arrays
    }
}
