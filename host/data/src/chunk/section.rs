//! A cube of 16 x 16 x 16 blocks, in the smallest of four forms that holds them.

use std::sync::Arc;

use super::palette::{ByteIndexed, NibbleIndexed, index_states};
use crate::BlockState;

/// The number of blocks in a section.
pub const SECTION_VOLUME: usize = 16 * 16 * 16;

/// A cube of 16 x 16 x 16 blocks. A clone shares its memory until one of the two is written.
///
/// Indices run x fastest, then z, then y, as in Minecraft's files and packets. Two sections are equal when they hold the
/// same blocks, whatever their forms.
#[derive(Clone, Debug)]
pub enum Section {
    /// Every block is the same.
    Uniform(BlockState),
    /// There are up to 16 states, and a block takes four bits.
    Nibbles(Arc<NibbleIndexed>),
    /// There are up to 256 states, and a block takes a byte.
    Bytes(Arc<ByteIndexed>),
    /// Each block is its own state.
    Direct(Arc<[BlockState; SECTION_VOLUME]>),
}

impl Section {
    /// Makes the smallest form that holds these blocks.
    pub fn from_states(states: [BlockState; SECTION_VOLUME]) -> Self {
        Self::pack(&states, false)
    }

    /// Returns the block at an index, of which only the low twelve bits count.
    #[inline]
    pub fn get(&self, index: usize) -> BlockState {
        let [state] = self.get_each([index]);
        state
    }

    /// Returns several blocks, which is quicker than asking for each.
    #[inline]
    pub fn get_each<const N: usize>(&self, indices: [usize; N]) -> [BlockState; N] {
        match self {
            Self::Uniform(state) => [*state; N],
            Self::Nibbles(blocks) => indices.map(|index| blocks.get(index)),
            Self::Bytes(blocks) => indices.map(|index| blocks.get(index)),
            Self::Direct(states) => indices.map(|index| states[index % SECTION_VOLUME]),
        }
    }

    /// Sets the block at an index, and returns what was there.
    #[inline]
    pub fn set(&mut self, index: usize, state: BlockState) -> BlockState {
        let old = self.get(index);
        if old != state && !self.set_in_place(index, state) {
            self.repack_with(index, state);
        }
        old
    }

    /// Returns every block.
    pub fn states(&self) -> [BlockState; SECTION_VOLUME] {
        self.map(|state| state)
    }

    /// Returns a value for every block. Where there is a palette, `value_of` is asked once for each entry.
    pub fn map<T: Copy>(&self, value_of: impl Fn(BlockState) -> T) -> [T; SECTION_VOLUME] {
        match self {
            Self::Uniform(state) => [value_of(*state); SECTION_VOLUME],
            Self::Nibbles(blocks) => blocks.map(value_of),
            Self::Bytes(blocks) => blocks.map(value_of),
            Self::Direct(states) => states.map(value_of),
        }
    }

    /// Returns false only if no block passes the test. A palette may still list a state that was overwritten.
    pub fn may_hold(&self, test: impl Fn(BlockState) -> bool) -> bool {
        let states = match self {
            Self::Uniform(state) => std::slice::from_ref(state),
            Self::Nibbles(blocks) => blocks.palette(),
            Self::Bytes(blocks) => blocks.palette(),
            Self::Direct(states) => states.as_slice(),
        };
        states.iter().copied().any(test)
    }

    /// Counts the blocks that are not air.
    pub fn non_air_count(&self) -> usize {
        match self {
            Self::Uniform(state) => usize::from(!state.is_air()) * SECTION_VOLUME,
            _ => self.map(|state| !state.is_air()).into_iter().map(usize::from).sum(),
        }
    }

    /// Returns whether the two are known to be equal without a look at their blocks.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Uniform(a), Self::Uniform(b)) => a == b,
            (Self::Nibbles(a), Self::Nibbles(b)) => Arc::ptr_eq(a, b),
            (Self::Bytes(a), Self::Bytes(b)) => Arc::ptr_eq(a, b),
            (Self::Direct(a), Self::Direct(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// Returns false if the form has no room for the state.
    #[inline]
    fn set_in_place(&mut self, index: usize, state: BlockState) -> bool {
        match self {
            Self::Uniform(filler) => {
                let mut blocks = NibbleIndexed::new(&[*filler], &[0; SECTION_VOLUME]);
                blocks.set(index, state);
                *self = Self::Nibbles(Arc::new(blocks));
                true
            }
            Self::Nibbles(blocks) => Arc::make_mut(blocks).set(index, state),
            Self::Bytes(blocks) => Arc::make_mut(blocks).set(index, state),
            Self::Direct(states) => {
                Arc::make_mut(states)[index % SECTION_VOLUME] = state;
                true
            }
        }
    }

    #[cold]
    fn repack_with(&mut self, index: usize, state: BlockState) {
        let mut states = self.states();
        states[index % SECTION_VOLUME] = state;
        *self = Self::pack(&states, true);
    }

    /// A section that is being written gets room for as many states again, or each write might repack it.
    fn pack(states: &[BlockState; SECTION_VOLUME], needs_room: bool) -> Self {
        let Some((palette, indices)) = index_states(states) else { return Self::Direct(Arc::new(*states)) };
        match palette.len() << u8::from(needs_room) {
            1 => Self::Uniform(states[0]),
            ..=16 => Self::Nibbles(Arc::new(NibbleIndexed::new(&palette, &indices))),
            17..=256 => Self::Bytes(Arc::new(ByteIndexed::new(&palette, &indices))),
            _ => Self::Direct(Arc::new(*states)),
        }
    }
}

impl Default for Section {
    fn default() -> Self {
        Self::Uniform(BlockState::AIR)
    }
}

impl PartialEq for Section {
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other) || self.states() == other.states()
    }
}
