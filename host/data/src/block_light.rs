//! How much light each block state gives, and how it holds light back.

use crate::{
    BlockState, Face,
    generated::light::{EMISSION, FILTER, FILTERS},
};

static EMISSION_OF_STATE: [u8; BlockState::COUNT] = expand(&EMISSION);
static FILTER_OF_STATE: [u8; BlockState::COUNT] = expand(&FILTER);
const ALL_QUARTERS: u8 = 0b1111;

/// How a block holds light back: by dimming what enters it, and with the faces that its shape covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LightFilter(u8);

impl LightFilter {
    /// The filter of air and glass, which hold nothing back.
    pub const CLEAR: Self = Self(0);
    /// The filter of stone, which lets nothing in.
    pub const OPAQUE: Self = Self(1);

    /// Returns the filter of a block.
    #[inline]
    pub fn of(state: BlockState) -> Self {
        Self(FILTER_OF_STATE[usize::from(state.id())])
    }

    /// Returns how many levels light loses on entering the block: 0, 1 or 15. Any step costs at least one, except for
    /// the sky's full light on its way straight down.
    #[inline]
    pub fn opacity(self) -> u8 {
        FILTERS[usize::from(self.0)].0
    }

    /// Returns whether the block covers a part of any face, although light can enter it.
    #[inline]
    pub fn is_shaped(self) -> bool {
        FILTERS[usize::from(self.0)].1 != [0; 6]
    }

    /// Returns whether the shapes of this block and the next one beyond `face` seal the face between them, as a slab's
    /// flat side does, or a top slab beside a bottom slab.
    #[inline]
    pub fn seals(self, face: Face, next: Self) -> bool {
        let side = face as usize;
        FILTERS[usize::from(self.0)].1[side] | FILTERS[usize::from(next.0)].1[side ^ 1] == ALL_QUARTERS
    }
}

/// Returns the light that a block gives, from 0 to 15.
#[inline]
pub fn light_emission(state: BlockState) -> u8 {
    EMISSION_OF_STATE[usize::from(state.id())]
}

/// Turns runs of a length and a value into a value for each block state.
pub(crate) const fn expand(mut runs: &[(u16, u8)]) -> [u8; BlockState::COUNT] {
    let mut table = [0; BlockState::COUNT];
    let mut state = 0;
    while let [(length, value), rest @ ..] = runs {
        let end = state + *length as usize;
        while state < end {
            table[state] = *value;
            state += 1;
        }
        runs = rest;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filter(block: &str) -> LightFilter {
        LightFilter::of(BlockState::parse(block).unwrap())
    }

    #[test]
    fn light_depends_on_a_blocks_state() {
        let light = |block| (light_emission(BlockState::parse(block).unwrap()), filter(block).opacity());
        assert_eq!((light("furnace[lit=true]"), light("furnace[lit=false]")), ((13, 15), (0, 15)));
        assert_eq!((light("campfire[lit=true]"), light("campfire[lit=false]")), ((15, 0), (0, 0)));
        assert_eq!((light("oak_slab[type=top]"), light("oak_slab[type=double]")), ((0, 0), (0, 15)));
        assert_eq!((light("light[level=4]"), light("water")), ((4, 0), (0, 1)));
        assert_eq!((light("oak_fence[waterlogged=true]"), light("tube_coral[waterlogged=false]")), ((0, 1), (0, 0)));
        assert_eq!((light("oak_leaves"), light("piston[extended=true]")), ((0, 1), (0, 0)));
        assert_eq!([filter("glass"), filter("stone")], [LightFilter::CLEAR, LightFilter::OPAQUE]);
    }

    #[test]
    fn only_an_opaque_block_costs_more_than_one_level() {
        let dimming = (0..FILTERS.len() as u8).map(LightFilter).filter(|filter| filter.opacity() > 1);
        assert_eq!(dimming.collect::<Vec<_>>(), [LightFilter::OPAQUE], "spreading light counts on this");
    }

    #[test]
    fn slabs_and_stairs_seal_the_faces_that_they_cover() {
        let [air, bottom, top] = ["air", "oak_slab[type=bottom]", "oak_slab[type=top]"].map(filter);
        assert!(bottom.seals(Face::Down, air) && air.seals(Face::Up, bottom) && bottom.seals(Face::East, top));
        assert!(!bottom.seals(Face::Up, air) && !bottom.seals(Face::East, air) && !bottom.seals(Face::East, bottom));
        let stairs = filter("oak_stairs[facing=north,half=bottom,shape=straight]");
        assert!(stairs.seals(Face::North, air) && !stairs.seals(Face::South, air) && !stairs.seals(Face::Up, air));
        assert!(filter("snow[layers=1]").seals(Face::Down, air) && !filter("white_carpet").seals(Face::Down, air));
    }
}
