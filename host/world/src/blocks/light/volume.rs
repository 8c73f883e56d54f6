//! Spreads light through some sections of nine chunks.
//!
//! A block either stops light or costs it one level. So the cells of each level are the unlit neighbours of the level
//! before, and with a bit for each cell a whole row takes its step at once.

use std::{array, ops::Range};

use mortar_data::{ChunkLight, Face, LIGHT_SECTIONS, LightFilter, LightSection, MAX_LIGHT, SECTION_VOLUME};

use super::{Neighbourhood, source::Rows, survey::Survey};

const SIDE: usize = 3 * 16;

/// Some cells of one height: by z, a bit for each x.
type Layer = [u64; SIDE];
const NO_CELLS: Layer = [0; SIDE];
/// The levels of the middle chunk at one height: for each binary digit, by z, a bit for each x.
type Digits = [[u16; 16]; 4];

/// Works out the light of the middle chunk.
pub fn light_of(chunks: &Neighbourhood) -> ChunkLight {
    let survey = Survey::of(chunks);
    let mut light = ChunkLight { sky: array::from_fn(|index| survey.settled_sky(index)), ..ChunkLight::default() };
    if !survey.unsettled.is_empty() {
        let volume = Volume::new(chunks, &survey.unsettled);
        let (sky, block) = (volume.sky_light(), volume.block_light());
        for index in survey.unsettled {
            let heights = volume.heights_of(index);
            (light.sky[index], light.block[index]) = (section_of(&sky[heights.clone()]), section_of(&block[heights]));
        }
    }
    light
}

/// Heights count from the bottom of its lowest section.
struct Volume<'a> {
    chunks: &'a Neighbourhood,
    sections: Range<usize>,
    open: Vec<Layer>,
    /// The cells whose face is sealed downwards, northwards and westwards. Most heights have none.
    sealed: Vec<Option<Box<[Layer; 3]>>>,
}

impl<'a> Volume<'a> {
    /// Takes in one more section on each side, since light goes less far than that.
    fn new(chunks: &'a Neighbourhood, wanted: &Range<usize>) -> Self {
        let sections = wanted.start.saturating_sub(1)..LIGHT_SECTIONS.min(wanted.end + 1);
        let heights = 16 * sections.len();
        let mut volume = Self { chunks, sections, open: vec![NO_CELLS; heights], sealed: vec![None; heights] };
        for (chunk, index) in volume.parts() {
            let (bits, heights) = (chunks[chunk].bits(index), volume.heights_of(index));
            for (layer, rows) in volume.open[heights.clone()].iter_mut().zip(&bits.open) {
                add_rows(layer, chunk, rows);
            }
            volume.seal_around(chunk, heights, &bits.shaped);
        }
        volume
    }

    /// Lists each chunk of the nine with each of the sections.
    fn parts(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.sections.clone().flat_map(|index| (0..9).map(move |chunk| (chunk, index)))
    }

    fn heights_of(&self, section: usize) -> Range<usize> {
        let first = 16 * (section - self.sections.start);
        first..first + 16
    }

    fn seal_around(&mut self, chunk: usize, heights: Range<usize>, shaped: &Rows) {
        for (height, rows) in heights.zip(shaped).filter(|(_, rows)| **rows != [0; 16]) {
            for (z, mut row) in (chunk / 3 * 16..).zip(*rows) {
                while row != 0 {
                    self.seal_faces_of([height, z, chunk % 3 * 16 + row.trailing_zeros() as usize]);
                    row &= row - 1;
                }
            }
        }
    }

    fn seal_faces_of(&mut self, cell: [usize; 3]) {
        let Some(here) = self.filter_at(cell) else { return };
        for (axis, face) in [Face::Down, Face::North, Face::West].into_iter().enumerate() {
            let (mut lower, mut upper) = (cell, cell);
            (lower[axis], upper[axis]) = (cell[axis].wrapping_sub(1), cell[axis] + 1);
            if self.filter_at(lower).is_some_and(|lower| here.seals(face, lower)) {
                self.seal(axis, cell);
            }
            if self.filter_at(upper).is_some_and(|upper| upper.seals(face, here)) {
                self.seal(axis, upper);
            }
        }
    }

    fn seal(&mut self, axis: usize, [height, z, x]: [usize; 3]) {
        self.sealed[height].get_or_insert_with(|| Box::new([NO_CELLS; 3]))[axis][z] |= 1 << x;
    }

    #[inline]
    fn filter_at(&self, [height, z, x]: [usize; 3]) -> Option<LightFilter> {
        (height < self.open.len() && z < SIDE && x < SIDE).then(|| {
            let section = self.chunks[z / 16 * 3 + x / 16].section(self.sections.start + height / 16);
            LightFilter::of(section.get(height % 16 * 256 + z % 16 * 16 + x % 16))
        })
    }

    fn sky_light(&self) -> Vec<Digits> {
        let mut floors = vec![NO_CELLS; self.open.len()];
        for (chunk, source) in self.chunks.iter().enumerate() {
            for (column, &floor) in source.sky_floors().iter().enumerate() {
                if let Some(layer) = floors.get_mut(usize::from(floor).saturating_sub(16 * self.sections.start)) {
                    layer[chunk / 3 * 16 + column / 16] |= 1 << (chunk % 3 * 16 + column % 16);
                }
            }
        }
        self.spread(|level, front| {
            if level == MAX_LIGHT {
                let mut sky = NO_CELLS;
                for (layer, floors) in front.iter_mut().zip(&floors) {
                    sky = array::from_fn(|z| sky[z] | floors[z]);
                    *layer = (sky != NO_CELLS).then_some(sky);
                }
            }
        })
    }

    fn block_light(&self) -> Vec<Digits> {
        let emitters_in = |(chunk, index): (usize, usize)| {
            self.chunks[chunk].bits(index).emitters.iter().map(move |(level, rows)| (*level, chunk, index, rows))
        };
        let emitters: Vec<_> = self.parts().flat_map(emitters_in).collect();
        self.spread(|level, front| {
            for &(_, chunk, index, rows) in emitters.iter().filter(|emitter| emitter.0 == level) {
                let layers = front[self.heights_of(index)].iter_mut().zip(rows);
                for (layer, rows) in layers.filter(|(_, rows)| **rows != [0; 16]) {
                    add_rows(layer.get_or_insert(NO_CELLS), chunk, rows);
                }
            }
        })
    }

    /// Goes from the brightest level down. `add_sources` adds the cells that have a level by themselves to its front.
    fn spread(&self, add_sources: impl Fn(u8, &mut [Option<Layer>])) -> Vec<Digits> {
        let heights = self.open.len();
        let (mut lit, mut digits) = (vec![NO_CELLS; heights], vec![Digits::default(); heights]);
        let (mut front, mut brighter) = (vec![None; heights], vec![None; heights]);
        for level in (1..=MAX_LIGHT).rev() {
            std::mem::swap(&mut front, &mut brighter);
            front.iter_mut().enumerate().for_each(|(height, layer)| self.step(&brighter, height, layer));
            add_sources(level, &mut front);
            for ((layer, lit), digits) in front.iter_mut().zip(&mut lit).zip(&mut digits) {
                let Some(cells) = layer else { continue };
                for (cells, lit) in cells.iter_mut().zip(lit) {
                    (*cells, *lit) = (*cells & !*lit, *cells | *lit);
                }
                for (_, rows) in digits.iter_mut().enumerate().filter(|(digit, _)| level >> digit & 1 == 1) {
                    rows.iter_mut().zip(&cells[16..]).for_each(|(row, cells)| *row |= (cells >> 16) as u16);
                }
                if *cells == NO_CELLS {
                    *layer = None;
                }
            }
        }
        digits
    }

    /// Finds the cells of one height that light enters from the `front`.
    fn step(&self, front: &[Option<Layer>], height: usize, entered: &mut Option<Layer>) {
        let near = [height.wrapping_sub(1), height, height + 1].map(|height| front.get(height)?.as_ref());
        if near.iter().all(Option::is_none) {
            *entered = None;
            return;
        }
        let [below, here, above] = near.map(|layer| layer.unwrap_or(&NO_CELLS));
        let sealed = |height: usize| self.sealed.get(height).and_then(Option::as_deref).unwrap_or(&[NO_CELLS; 3]);
        let ([down, north, west], [up, ..], open) = (sealed(height), sealed(height + 1), &self.open[height]);
        let entered = entered.insert(NO_CELLS);
        for z in 0..SIDE {
            let along_x = here[z] << 1 & !west[z] | (here[z] & !west[z]) >> 1;
            entered[z] = (along_x | below[z] & !down[z] | above[z] & !up[z]) & open[z];
        }
        (1..SIDE).for_each(|z| entered[z] |= here[z - 1] & !north[z] & open[z]);
        (1..SIDE).for_each(|z| entered[z - 1] |= here[z] & !north[z] & open[z - 1]);
    }
}

/// Adds the cells of one chunk of the nine.
#[inline]
fn add_rows(layer: &mut Layer, chunk: usize, rows: &[u16; 16]) {
    for (cells, &row) in layer[chunk / 3 * 16..].iter_mut().zip(rows) {
        *cells |= u64::from(row) << (chunk % 3 * 16);
    }
}

/// Packs the levels of 16 heights.
fn section_of(heights: &[Digits]) -> LightSection {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    // Each byte keeps a bit of its own, which the sum carries to the top.
    let a_byte_for_each =
        |bits: u8| (((u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201) + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE;
    let mut levels = [0; SECTION_VOLUME];
    for (digits, layer) in heights.iter().zip(levels.as_chunks_mut::<256>().0) {
        for (half, levels) in layer.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let digit = |digit: usize| a_byte_for_each(digits[digit][half / 2].to_le_bytes()[half % 2]) << digit;
            *levels = (digit(0) | digit(1) | digit(2) | digit(3)).to_le_bytes();
        }
    }
    LightSection::from_levels(&levels)
}
