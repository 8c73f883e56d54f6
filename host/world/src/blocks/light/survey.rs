//! A quick look at nine chunks, which finds how far down the sky reaches and which sections need light spread in them.
//!
//! Heights here count from the bottom of the section below the world, as sections of light do.

use std::ops::Range;

use mortar_data::{
    BlockState, Chunk, Face, LIGHT_SECTIONS, LightFilter, LightSection, MAX_LIGHT, Section, light_emission,
};

use super::{CENTRE, Neighbourhood};

/// How many steps the brightest light goes before its level is 1.
pub const REACH: usize = MAX_LIGHT as usize - 1;
const COLUMNS: usize = 16 * 16;

pub struct Survey {
    /// For each chunk and column, the lowest height that has the sky's full light.
    pub sky_floors: [[u16; COLUMNS]; 9],
    /// For each chunk and section, whether a block in it may give light.
    pub has_emitters: [[bool; LIGHT_SECTIONS]; 9],
    /// The sections of the middle chunk in which light must be spread.
    pub unsettled: Range<usize>,
    highest_floor: usize,
}

impl Survey {
    pub fn of(chunks: &Neighbourhood) -> Self {
        let sky_floors = chunks.each_ref().map(|chunk| sky_floors(chunk));
        let has_emitters: [[bool; LIGHT_SECTIONS]; 9] = chunks.each_ref().map(|chunk| {
            std::array::from_fn(|index| section_of(chunk, index).may_hold(|state| light_emission(state) > 0))
        });
        let highest_floor = sky_floors[CENTRE].into_iter().max().map_or(0, usize::from);
        let lowest_floor = sky_floors.as_flattened().iter().copied().min().map_or(0, usize::from);
        let is_unsettled = |&index: &usize| {
            let near = index.saturating_sub(1)..LIGHT_SECTIONS.min(index + 2);
            let is_near_emitter = has_emitters.iter().any(|sections| sections[near.clone()].contains(&true));
            let is_in_half_shade = index * 16 < highest_floor && index * 16 + 15 + REACH >= lowest_floor;
            let lets_light_in = |state| LightFilter::of(state) != LightFilter::OPAQUE;
            has_emitters[CENTRE][index]
                || ((is_near_emitter || is_in_half_shade) && section_of(&chunks[CENTRE], index).may_hold(lets_light_in))
        };
        let mut unsettled = (0..LIGHT_SECTIONS).filter(is_unsettled);
        let unsettled = unsettled.next().map_or(0..0, |first| first..unsettled.next_back().unwrap_or(first) + 1);
        Self { sky_floors, has_emitters, unsettled, highest_floor }
    }

    /// Returns the sky light of a section that is not unsettled. Its block light is 0.
    pub fn settled_sky(&self, index: usize) -> LightSection {
        LightSection::Uniform(if index * 16 >= self.highest_floor { MAX_LIGHT } else { 0 })
    }
}

/// The sections below and above the world are air.
pub fn section_of(chunk: &Chunk, index: usize) -> &Section {
    static AIR: Section = Section::Uniform(BlockState::AIR);
    chunk.sections.get(index.wrapping_sub(1)).unwrap_or(&AIR)
}

fn sky_floors(chunk: &Chunk) -> [u16; COLUMNS] {
    let holds_light_back = |state| LightFilter::of(state) != LightFilter::CLEAR;
    let Some(top) = (0..LIGHT_SECTIONS).rfind(|&index| section_of(chunk, index).may_hold(holds_light_back)) else {
        return [0; COLUMNS];
    };
    std::array::from_fn(|column| {
        let mut above = LightFilter::CLEAR;
        let stops_sky = |&height: &usize| {
            let filter = LightFilter::of(section_of(chunk, height / 16).get(height % 16 * COLUMNS + column));
            filter.opacity() > 0 || std::mem::replace(&mut above, filter).seals(Face::Down, filter)
        };
        (0..top * 16 + 16).rfind(stops_sky).map_or(0, |height| height as u16 + 1)
    })
}
