//! A quick look at nine chunks, which finds the sections that need light spread in them.

use std::ops::Range;

use mortar_data::{LIGHT_SECTIONS, LightFilter, LightSection, MAX_LIGHT, light_emission};

use super::{CENTRE, Neighbourhood};

/// How many steps the brightest light goes before its level is 1.
const REACH: usize = MAX_LIGHT as usize - 1;

pub struct Survey {
    /// The sections of the middle chunk in which light must be spread.
    pub unsettled: Range<usize>,
    highest_floor: usize,
}

impl Survey {
    pub fn of(chunks: &Neighbourhood) -> Self {
        let sky_floors = chunks.each_ref().map(|chunk| *chunk.sky_floors());
        let has_emitters: [[bool; LIGHT_SECTIONS]; 9] = chunks
            .each_ref()
            .map(|chunk| std::array::from_fn(|index| chunk.section(index).may_hold(|state| light_emission(state) > 0)));
        let highest_floor = sky_floors[CENTRE].into_iter().max().map_or(0, usize::from);
        let lowest_floor = sky_floors.as_flattened().iter().copied().min().map_or(0, usize::from);
        let is_unsettled = |&index: &usize| {
            let near = index.saturating_sub(1)..LIGHT_SECTIONS.min(index + 2);
            let is_near_emitter = has_emitters.iter().any(|sections| sections[near.clone()].contains(&true));
            let is_in_half_shade = index * 16 < highest_floor && index * 16 + 15 + REACH >= lowest_floor;
            let lets_light_in = |state| LightFilter::of(state) != LightFilter::OPAQUE;
            has_emitters[CENTRE][index]
                || ((is_near_emitter || is_in_half_shade) && chunks[CENTRE].section(index).may_hold(lets_light_in))
        };
        let mut unsettled = (0..LIGHT_SECTIONS).filter(is_unsettled);
        let unsettled = unsettled.next().map_or(0..0, |first| first..unsettled.next_back().unwrap_or(first) + 1);
        Self { unsettled, highest_floor }
    }

    /// Returns the sky light of a section that is not unsettled. Its block light is 0.
    pub fn settled_sky(&self, index: usize) -> LightSection {
        LightSection::Uniform(if index * 16 >= self.highest_floor { MAX_LIGHT } else { 0 })
    }
}
