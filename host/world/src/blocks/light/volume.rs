//! Spreads light through a box of cells: a part of one chunk, and all that is near enough to light it.

use std::ops::Range;

use mortar_data::{
    ChunkLight, Face, LIGHT_SECTIONS, LightFilter, LightSection, MAX_LIGHT, SECTION_VOLUME, Section, light_emission,
};

use super::{
    Neighbourhood,
    survey::{REACH, Survey, section_of},
};

/// The box has a shell of opaque cells, so that no step needs a check for its edge.
const MARGIN: usize = REACH + 1;
const SIDE: usize = 16 + 2 * MARGIN;
const LAYER: usize = SIDE * SIDE;
/// From a cell to the one beyond each face, in the order of [`Face::ALL`].
const STEPS: [isize; 6] = [-(LAYER as isize), LAYER as isize, -(SIDE as isize), SIDE as isize, -1, 1];

/// Works out the light of the middle chunk.
pub fn light_of(chunks: &Neighbourhood) -> ChunkLight {
    let survey = Survey::of(chunks);
    let mut light = ChunkLight { sky: std::array::from_fn(|index| survey.settled_sky(index)), ..ChunkLight::default() };
    if !survey.unsettled.is_empty() {
        let volume = Volume::new(chunks, &survey.unsettled);
        let (sky, block) = (volume.sky_light(&survey), volume.block_light(chunks, &survey));
        for index in survey.unsettled {
            (light.sky[index], light.block[index]) = (volume.section(&sky, index), volume.section(&block, index));
        }
    }
    light
}

/// Cells run x fastest, then z, then y.
struct Volume {
    /// Those inside the shell.
    heights: Range<usize>,
    filters: Vec<LightFilter>,
}

/// The cells that have yet to pass their light on, by level.
type Frontier = [Vec<usize>; MAX_LIGHT as usize + 1];

impl Volume {
    fn new(chunks: &Neighbourhood, sections: &Range<usize>) -> Self {
        let heights = (sections.start * 16).saturating_sub(REACH)..(sections.end * 16 + REACH).min(LIGHT_SECTIONS * 16);
        let mut filters = vec![LightFilter::OPAQUE; (heights.len() + 2) * LAYER];
        for (chunk, index) in parts(&heights) {
            let section = section_of(&chunks[chunk], index);
            if !matches!(section, Section::Uniform(state) if LightFilter::of(*state) == LightFilter::OPAQUE) {
                let blocks = section.map(LightFilter::of);
                for_each_row(&heights, chunk, index, |cell, row| {
                    filters[cell..][..row.len()].copy_from_slice(&blocks[row]);
                });
            }
        }
        Self { heights, filters }
    }

    fn sky_light(&self, survey: &Survey) -> Vec<u8> {
        let mut floors = [u16::MAX; LAYER];
        for (chunk, chunk_floors) in survey.sky_floors.iter().enumerate() {
            for_each_row(&(0..1), chunk, 0, |cell, row| {
                floors[cell - LAYER..][..row.len()].copy_from_slice(&chunk_floors[row]);
            });
        }
        let mut levels = vec![0; self.filters.len()];
        for (layer, height) in levels.chunks_mut(LAYER).skip(1).zip(self.heights.clone()) {
            let sky = floors.iter().map(|&floor| if height as u16 >= floor { MAX_LIGHT } else { 0 });
            layer.iter_mut().zip(sky).for_each(|(level, sky)| *level = sky);
        }
        // Only the lit cells that have shade below or beside them have anything to pass on.
        let mut frontier = Frontier::default();
        for (column, &floor) in floors.iter().enumerate().filter(|(_, floor)| **floor != u16::MAX) {
            let beside = STEPS[2..].iter().map(|&step| floors[column.wrapping_add_signed(step)]);
            let shade_top = beside.filter(|&floor| floor != u16::MAX).fold(floor + 1, u16::max);
            let heights = usize::from(floor).max(self.heights.start)..usize::from(shade_top).min(self.heights.end);
            frontier[usize::from(MAX_LIGHT)].extend(heights.map(|height| layer_of(&self.heights, height) + column));
        }
        self.spread(levels, frontier)
    }

    fn block_light(&self, chunks: &Neighbourhood, survey: &Survey) -> Vec<u8> {
        let (mut levels, mut frontier) = (vec![0; self.filters.len()], Frontier::default());
        for (chunk, index) in parts(&self.heights).filter(|&(chunk, index)| survey.has_emitters[chunk][index]) {
            let emissions = section_of(&chunks[chunk], index).map(light_emission);
            for_each_row(&self.heights, chunk, index, |first, row| {
                for (cell, &level) in (first..).zip(&emissions[row]).filter(|(_, level)| **level > 0) {
                    levels[cell] = level;
                    frontier[usize::from(level)].push(cell);
                }
            });
        }
        self.spread(levels, frontier)
    }

    /// The brightest cells go first, so each passes its light on once.
    fn spread(&self, mut levels: Vec<u8>, mut frontier: Frontier) -> Vec<u8> {
        for level in (2..=MAX_LIGHT).rev() {
            for cell in std::mem::take(&mut frontier[usize::from(level)]) {
                if levels[cell] != level || usize::from(level) <= steps_to_middle(cell) {
                    continue;
                }
                let here = self.filters[cell];
                for (face, step) in Face::ALL.into_iter().zip(STEPS) {
                    let next = cell.wrapping_add_signed(step);
                    let arriving = level.saturating_sub(self.filters[next].opacity().max(1));
                    if arriving > levels[next] && !here.seals(face, self.filters[next]) {
                        levels[next] = arriving;
                        frontier[usize::from(arriving)].push(next);
                    }
                }
            }
        }
        levels
    }

    fn section(&self, levels: &[u8], index: usize) -> LightSection {
        let mut section = [0; SECTION_VOLUME];
        for_each_row(&self.heights, super::CENTRE, index, |cell, row| {
            section[row].copy_from_slice(&levels[cell..][..16]);
        });
        LightSection::from_levels(&section)
    }
}

/// Lists each chunk of the nine with each of its sections that has some of these heights.
fn parts(heights: &Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    (heights.start / 16..heights.end.div_ceil(16)).flat_map(|index| (0..9).map(move |chunk| (chunk, index)))
}

/// Visits each row of a section that is in the box, with the row's first cell and its indices in the section.
#[inline]
fn for_each_row(heights: &Range<usize>, chunk: usize, index: usize, mut visit: impl FnMut(usize, Range<usize>)) {
    // Along one axis: the blocks of a chunk that are in the box, and the cell of the first of them.
    let span = |place: usize| [(16 - REACH..16, 1), (0..16, MARGIN), (0..REACH, MARGIN + 16)][place].clone();
    let ((xs, first_x), (zs, first_z)) = (span(chunk % 3), span(chunk / 3));
    for height in heights.start.max(index * 16)..heights.end.min(index * 16 + 16) {
        for (z, cell_z) in zs.clone().zip(first_z..) {
            let row = height % 16 * 256 + z * 16;
            visit(layer_of(heights, height) + cell_z * SIDE + first_x, row + xs.start..row + xs.end);
        }
    }
}

#[inline]
fn layer_of(heights: &Range<usize>, height: usize) -> usize {
    (height - heights.start + 1) * LAYER
}

/// Light that is too dim to get to the middle chunk need not be followed.
#[inline]
fn steps_to_middle(cell: usize) -> usize {
    let along = |at: usize| MARGIN.saturating_sub(at) + at.saturating_sub(MARGIN + 15);
    along(cell % SIDE) + along(cell / SIDE % SIDE)
}
