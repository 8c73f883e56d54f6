//! What light needs to know of one chunk. Each part is found once, for the nine chunks whose light depends on it.
//!
//! Heights here count from the bottom of the section below the world, as sections of light do.

use std::sync::{Arc, OnceLock};

use mortar_data::{BlockState, Chunk, Face, LIGHT_SECTIONS, LightFilter, MAX_LIGHT, Section, light_emission};

const COLUMNS: usize = 16 * 16;

/// Some blocks of a section: by y and z, a bit for each x.
pub type Rows = [[u16; 16]; 16];

pub struct Source {
    pub chunk: Arc<Chunk>,
    sky_floors: OnceLock<Box<[u16; COLUMNS]>>,
    sections: [OnceLock<Box<SectionBits>>; LIGHT_SECTIONS],
}

pub struct SectionBits {
    /// Light can enter these blocks.
    pub open: Rows,
    /// These may seal a face, as a slab does.
    pub shaped: Rows,
    /// These give light, by its level.
    pub emitters: Vec<(u8, Rows)>,
}

impl Source {
    pub fn new(chunk: Arc<Chunk>) -> Self {
        Self { chunk, sky_floors: OnceLock::new(), sections: Default::default() }
    }

    /// The sections below and above the world are air.
    #[inline]
    pub fn section(&self, index: usize) -> &Section {
        static AIR: Section = Section::Uniform(BlockState::AIR);
        self.chunk.sections.get(index.wrapping_sub(1)).unwrap_or(&AIR)
    }

    pub fn bits(&self, index: usize) -> &SectionBits {
        self.sections[index].get_or_init(|| Box::new(SectionBits::of(self.section(index))))
    }

    /// Returns, for each column, the lowest height that has the sky's full light.
    pub fn sky_floors(&self) -> &[u16; COLUMNS] {
        self.sky_floors.get_or_init(|| {
            let holds_light_back = |state| LightFilter::of(state) != LightFilter::CLEAR;
            let top = (0..LIGHT_SECTIONS).rfind(|&index| self.section(index).may_hold(holds_light_back));
            Box::new(top.map_or([0; COLUMNS], |top| std::array::from_fn(|column| self.sky_floor(column, top))))
        })
    }

    fn sky_floor(&self, column: usize, top_section: usize) -> u16 {
        let mut above = LightFilter::CLEAR;
        let stops_sky = |&height: &usize| {
            let filter = LightFilter::of(self.section(height / 16).get(height % 16 * COLUMNS + column));
            filter.opacity() > 0 || std::mem::replace(&mut above, filter).seals(Face::Down, filter)
        };
        (0..top_section * 16 + 16).rfind(stops_sky).map_or(0, |height| height as u16 + 1)
    }
}

impl SectionBits {
    fn of(section: &Section) -> Self {
        let gives_light = section.may_hold(|state| light_emission(state) > 0);
        let levels =
            (1..=MAX_LIGHT).filter(|&level| gives_light && section.may_hold(|state| light_emission(state) == level));
        Self {
            open: rows_where(section, |state| LightFilter::of(state) != LightFilter::OPAQUE),
            shaped: rows_where(section, |state| LightFilter::of(state).is_shaped()),
            emitters: levels
                .map(|level| (level, rows_where(section, |state| light_emission(state) == level)))
                .collect(),
        }
    }
}

fn rows_where(section: &Section, test: impl Fn(BlockState) -> bool) -> Rows {
    /// A product with this gathers the lowest bit of each byte in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    if !section.may_hold(&test) {
        return [[0; 16]; 16];
    }
    if !section.may_hold(|state| !test(state)) {
        return [[u16::MAX; 16]; 16];
    }
    let passes = section.map(|state| u8::from(test(state)));
    let half_row = |half: usize| (u64::from_le_bytes(passes.as_chunks().0[half]).wrapping_mul(GATHER) >> 56) as u16;
    let row = |row: usize| half_row(2 * row) | half_row(2 * row + 1) << 8;
    std::array::from_fn(|y| std::array::from_fn(|z| row(16 * y + z)))
}
