//! Chance that follows from the seed and a position alone.

/// What a stream of chance or a noise decides. Each gets numbers of its own. A new one goes last, or all land changes.
#[derive(Clone, Copy)]
pub enum Purpose {
    WarpX,
    WarpZ,
    Continents,
    Roughness,
    Hills,
    Ranges,
    Ridges,
    Rivers,
    Warmth,
    Rain,
    Groves,
    Openings,
    Bumps,
    Patches,
    Flowers,
    TunnelFloors,
    TunnelWalls,
    Caverns,
    Column,
    Pockets,
    Veins,
    Trees,
    Plants,
    Pumpkins,
    Bluffs,
    Crags,
    Knolls,
}

/// A stream of random numbers, by SplitMix64.
#[derive(Clone, Copy)]
pub struct Chance(u64);

impl Chance {
    /// Starts the stream that belongs to a purpose at a position.
    pub fn at(seed: u64, purpose: Purpose, x: i32, z: i32) -> Self {
        let of_purpose = Self(Self(seed).bits() ^ purpose as u64).bits();
        Self(Self(of_purpose ^ (u64::from(x as u32) << 32 | u64::from(z as u32))).bits())
    }

    /// Draws 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Draws a whole number from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + (((self.bits() >> 32) * (high - low + 1) as u64) >> 32) as i32
    }

    /// Draws a number from 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// Is true for this share of all draws.
    pub fn happens(&mut self, share: f32) -> bool {
        self.fraction() < share
    }
}
