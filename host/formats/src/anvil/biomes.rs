//! Reads a chunk's biomes: numbers for the whole chunk before 1.18, and since then names in each section.

use mortar_data::{Biome, Biomes, CHUNK_CELLS, MIN_Y, SECTION_CELLS, SECTION_COUNT};
use mortar_nbt::{Compound, List, Tag};

use crate::{
    biomes::{named, note_damaged, numbered},
    warnings::Warnings,
};

/// The cells of one height.
const LAYER: usize = 4 * 4;
const LAYERS_BELOW_ZERO: usize = -MIN_Y as usize / 4;

/// `None` for a chunk that has no biomes.
pub(super) fn read(body: Compound<'_>, sections: List<'_>, warnings: &Warnings) -> Option<Biomes> {
    let cells = match body.get("Biomes", Some) {
        Some(Tag::IntArray(numbers)) => from_numbers(numbers.len(), |at| i32::from_be_bytes(numbers[at]), warnings),
        Some(Tag::ByteArray(numbers)) => from_numbers(numbers.len(), |at| numbers[at].into(), warnings),
        _ => from_sections(sections, warnings),
    };
    cells.as_ref().map(Biomes::from_cells)
}

fn from_numbers(count: usize, number_at: impl Fn(usize) -> i32, warnings: &Warnings) -> Option<[Biome; CHUNK_CELLS]> {
    let index_of = |cell: usize| match count {
        // Before 1.15 each column of blocks has a biome. The game, too, takes the one in the middle of a cell.
        256 => (cell / 4 % 4 * 4 + 2) * 16 + cell % 4 * 4 + 2,
        CHUNK_CELLS => cell,
        // The cells start at y = 0, and the lowest and highest go on to the ends of the world.
        _ => (cell / LAYER).saturating_sub(LAYERS_BELOW_ZERO).min(count / LAYER - 1) * LAYER + cell % LAYER,
    };
    if count == 0 {
        return None;
    }
    if !count.is_multiple_of(LAYER) {
        note_damaged(warnings);
        return None;
    }
    // Finding a biome compares names, so each is found once.
    let mut known = Vec::new();
    Some(std::array::from_fn(|cell| {
        let number = number_at(index_of(cell));
        let entry = known.iter().position(|&(seen, _)| seen == number).unwrap_or_else(|| {
            known.push((number, numbered(number, warnings)));
            known.len() - 1
        });
        known[entry].1
    }))
}

/// A section without biomes has those of the nearest one that has.
fn from_sections(sections: List<'_>, warnings: &Warnings) -> Option<[Biome; CHUNK_CELLS]> {
    let mut found = [None; SECTION_COUNT];
    for section in sections.iter().filter_map(Tag::compound) {
        let index = section.get("Y", Tag::int).and_then(|y| usize::try_from(y.saturating_sub(MIN_Y / 16)).ok());
        let slot = index.and_then(|index| found.get_mut(index));
        if let Some((slot, biomes)) = slot.zip(section.get("biomes", Tag::compound)) {
            *slot = unpack(biomes, warnings);
            if slot.is_none() {
                note_damaged(warnings);
            }
        }
    }
    let mut cells = [Biome::PLAINS; CHUNK_CELLS];
    for (index, section) in cells.chunks_mut(SECTION_CELLS).enumerate() {
        let known = found.iter().enumerate().filter_map(|(other, cells)| Some((other, cells.as_ref()?)));
        section.copy_from_slice(known.min_by_key(|(other, _)| other.abs_diff(index))?.1);
    }
    Some(cells)
}

/// Indices take as few bits as the palette needs, and never span two words.
fn unpack(biomes: Compound<'_>, warnings: &Warnings) -> Option<[Biome; SECTION_CELLS]> {
    const MAX_PALETTE_LEN: usize = 256;
    let names = biomes.get("palette", Tag::list).filter(|names| names.len() <= MAX_PALETTE_LEN)?;
    let palette: Vec<Biome> = names.iter().map(|name| Some(named(name.string()?, warnings))).collect::<Option<_>>()?;
    let mut cells = [*palette.first()?; SECTION_CELLS];
    let bits = palette.len().next_power_of_two().ilog2() as usize;
    if let Some(per_word) = 64usize.checked_div(bits) {
        let words = biomes.get("data", Tag::longs)?;
        for (at, cell) in cells.iter_mut().enumerate() {
            let index = u64::from_be_bytes(*words.get(at / per_word)?) >> (at % per_word * bits) & ((1 << bits) - 1);
            *cell = *palette.get(index as usize)?;
        }
    }
    Some(cells)
}
