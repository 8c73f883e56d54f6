//! A section's blocks as indices into a short list of states.

use super::SECTION_VOLUME;
use crate::BlockState;

pub type NibbleIndexed = Indexed<16, { SECTION_VOLUME / 2 }>;
pub type ByteIndexed = Indexed<256, SECTION_VOLUME>;

/// A palette of up to `STATES` entries, and an index for each block, packed into `BYTES` bytes.
///
/// The palette has an entry for every value that an index can take, so a read needs no bounds check.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Indexed<const STATES: usize, const BYTES: usize> {
    palette: [BlockState; STATES],
    used: u16,
    indices: [u8; BYTES],
}

impl<const STATES: usize, const BYTES: usize> Indexed<STATES, BYTES> {
    const PER_BYTE: usize = SECTION_VOLUME / BYTES;
    const BITS: usize = 8 / Self::PER_BYTE;

    /// `states` must fit the palette.
    pub(super) fn new(states: &[BlockState], indices: &[u8; SECTION_VOLUME]) -> Self {
        let palette = std::array::from_fn(|entry| states.get(entry).copied().unwrap_or_default());
        let pack = |byte: usize| {
            (0..Self::PER_BYTE).fold(0, |all, part| all | indices[byte * Self::PER_BYTE + part] << (part * Self::BITS))
        };
        Self { palette, used: states.len() as u16, indices: std::array::from_fn(pack) }
    }

    pub(super) fn palette(&self) -> &[BlockState] {
        &self.palette[..usize::from(self.used)]
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> BlockState {
        self.palette[self.entry_at(index)]
    }

    /// Returns false, and changes nothing, if the state is new and the palette is full.
    #[inline]
    pub(super) fn set(&mut self, index: usize, state: BlockState) -> bool {
        let used = usize::from(self.used);
        let entry = self.palette().iter().position(|&known| known == state).unwrap_or(used);
        let Some(slot) = self.palette.get_mut(entry) else { return false };
        *slot = state;
        self.used += u16::from(entry == used);
        let (byte, shift) = Self::place_of(index);
        self.indices[byte] = self.indices[byte] & !(((STATES - 1) << shift) as u8) | (entry << shift) as u8;
        true
    }

    pub(super) fn map<T: Copy>(&self, value_of: impl Fn(BlockState) -> T) -> [T; SECTION_VOLUME] {
        let mut values = [value_of(self.palette[0]); STATES];
        values.iter_mut().zip(self.palette()).skip(1).for_each(|(value, &state)| *value = value_of(state));
        let mut mapped = [values[0]; SECTION_VOLUME];
        for (blocks, &byte) in mapped.chunks_exact_mut(Self::PER_BYTE).zip(&self.indices) {
            for (part, block) in blocks.iter_mut().enumerate() {
                *block = values[usize::from(byte) >> (part * Self::BITS) & (STATES - 1)];
            }
        }
        mapped
    }

    #[inline]
    fn entry_at(&self, index: usize) -> usize {
        let (byte, shift) = Self::place_of(index);
        usize::from(self.indices[byte] >> shift) % STATES
    }

    #[inline]
    fn place_of(index: usize) -> (usize, usize) {
        (index / Self::PER_BYTE % BYTES, index % Self::PER_BYTE * Self::BITS)
    }
}

/// Lists the distinct states in the order of their first use, with each block's place in that list. Returns `None` if
/// there are more than 256.
pub fn index_states(states: &[BlockState; SECTION_VOLUME]) -> Option<(Vec<BlockState>, [u8; SECTION_VOLUME])> {
    let mut palette = Vec::new();
    let mut entry_of_state = [0; BlockState::COUNT];
    let mut indices = [0; SECTION_VOLUME];
    for (index, &state) in indices.iter_mut().zip(states) {
        let entry = &mut entry_of_state[usize::from(state.id())];
        if palette.get(usize::from(*entry)) != Some(&state) {
            *entry = u8::try_from(palette.len()).ok()?;
            palette.push(state);
        }
        *index = *entry;
    }
    Some((palette, indices))
}
