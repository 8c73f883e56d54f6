//! Coordinates as whole numbers, for the loops that visit every body.

use mortar_data::{ChunkPos, DVec3};

/// A fixed-point number has this many bits of fraction.
pub const FRACTION_BITS: u32 = 20;

/// Returns a coordinate within ±2^31 in 2^-20ths of a block, to the nearest. It takes one addition, where a cast must
/// also handle NaN and overflow.
#[inline(always)]
pub fn fixed(blocks: f64) -> i64 {
    /// A sum with this has just [`FRACTION_BITS`] left for a fraction.
    const ROUNDER: f64 = (3u64 << (51 - FRACTION_BITS)) as f64;
    (blocks + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// Returns the chunk of a position within the world's edge. Within a millionth of a block from the next, it is that one.
#[inline(always)]
pub fn nearest_chunk(position: DVec3) -> ChunkPos {
    let [x, z] = [position.x, position.z].map(|blocks| (fixed(blocks) >> (FRACTION_BITS + 4)) as i32);
    ChunkPos::new(x, z)
}

#[test]
fn a_coordinate_is_scaled_and_rounded_up_to_the_worlds_edge() {
    for blocks in [0.0, 0.5, 15.999_999_9, 64.3, 3e7 + 0.1].into_iter().flat_map(|blocks: f64| [blocks, -blocks]) {
        assert_eq!(fixed(blocks), (blocks * 1_048_576.0).round() as i64, "{blocks}");
    }
}
