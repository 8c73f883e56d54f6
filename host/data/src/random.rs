use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A SplitMix64 stream. It is written out here because saves and recordings depend on its exact output, which
/// libraries are free to change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Random(u64);

impl Random {
    /// Starts one of a seed's many independent streams.
    pub fn new(seed: u64, stream: &str) -> Self {
        Self(xxh3_64_with_seed(stream.as_bytes(), seed))
    }

    /// Continues the stream whose [`state`](Self::state) this was.
    pub fn from_state(state: u64) -> Self {
        Self(state)
    }

    /// Returns all that a save must keep of the stream.
    pub fn state(self) -> u64 {
        self.0
    }

    /// Draws the next number.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }
}

/// Scrambles bits, alike on every machine. Rules use it for chance that follows from the game's state.
#[inline]
pub fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
