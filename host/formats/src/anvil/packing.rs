//! Unpacks a section's palette indices from 64-bit words, lowest bits first.

use mortar_data::{BlockState, SECTION_VOLUME};

use crate::{error::Cause, palette::not_in_palette};

const MIN_INDEX_BITS: usize = 4;

/// Before 1.16 an index could span two words; since then, a word's spare bits are padding. The number of words tells
/// which is in use: the two agree only when there are no spare bits, and then so do the layouts.
pub(super) fn unpack(palette: &[BlockState], words: &[[u8; 8]]) -> Result<[BlockState; SECTION_VOLUME], Cause> {
    let bits = MIN_INDEX_BITS.max(palette.len().next_power_of_two().ilog2() as usize);
    let is_padded = words.len() == SECTION_VOLUME.div_ceil(64 / bits);
    if !is_padded && words.len() != SECTION_VOLUME * bits / 64 {
        let (kinds, words) = (palette.len(), words.len());
        return Err(Cause::Damaged(format!("a section with {kinds} kinds of block has {words} words of data")));
    }

    let mut words = words.iter().map(|&word| u128::from(u64::from_be_bytes(word)));
    let (mut buffer, mut buffered_bits) = (0, 0);
    let mut states = [BlockState::AIR; SECTION_VOLUME];
    for state in &mut states {
        if buffered_bits < bits {
            if is_padded {
                (buffer, buffered_bits) = (0, 0);
            }
            buffer |= words.next().unwrap_or_default() << buffered_bits;
            buffered_bits += 64;
        }
        let index = buffer as usize & ((1 << bits) - 1);
        buffer >>= bits;
        buffered_bits -= bits;
        *state = *palette.get(index).ok_or_else(|| not_in_palette(index))?;
    }
    Ok(states)
}
