//! Look-ups in the generated tables.

use mortar_data::BlockState;

use crate::generated::{
    block_traits::{BLOCK_ENTITY, FIRST_STATE, LIGHT, NO_BLOCK_ENTITY, STATE_COUNT},
    ids::DAMAGE_TYPES,
};

static LIGHT_OF_STATE: [u8; STATE_COUNT] = expand(&LIGHT);
static BLOCK_ENTITY_OF_STATE: [u8; STATE_COUNT] = expand(&BLOCK_ENTITY);

/// The light that a block gives, from 0 to 15.
#[inline]
pub fn emission(state: BlockState) -> u8 {
    LIGHT_OF_STATE[usize::from(state.id())] >> 4
}

/// The light that a block takes away, from 0 to 15.
#[inline]
pub fn opacity(state: BlockState) -> u8 {
    LIGHT_OF_STATE[usize::from(state.id())] & 15
}

#[inline]
pub fn block_entity_type(state: BlockState) -> Option<i32> {
    Some(BLOCK_ENTITY_OF_STATE[usize::from(state.id())]).filter(|&kind| kind != NO_BLOCK_ENTITY).map(i32::from)
}

pub fn block_id(state: BlockState) -> i32 {
    FIRST_STATE.partition_point(|&first| first <= state.id()) as i32 - 1
}

/// A plugin's own word for a cause counts as `generic`.
pub fn damage_type(cause: &str) -> i32 {
    let find = |name: &str| DAMAGE_TYPES.iter().position(|known| known.eq_ignore_ascii_case(name));
    find(cause.strip_prefix("minecraft:").unwrap_or(cause)).or_else(|| find("generic")).unwrap_or(0) as i32
}

const fn expand(mut runs: &[(u16, u8)]) -> [u8; STATE_COUNT] {
    let mut table = [0; STATE_COUNT];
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
