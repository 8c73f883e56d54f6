//! Random numbers from one seed, so that rules need not call the host for each.

pub struct Dice(pub u64);

impl Dice {
    /// Returns a number from 0 up to, but not including, 1. The generator is SplitMix64.
    pub fn fraction(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.fraction()
    }

    /// Both ends are included, in either order.
    pub fn whole(&mut self, low: u32, high: u32) -> u32 {
        low.min(high) + (self.fraction() * f64::from(low.abs_diff(high) + 1)) as u32
    }

    pub fn index(&mut self, length: usize) -> usize {
        (self.fraction() * length as f64) as usize
    }

    /// Picks up to `count` different items.
    pub fn some_of<T: Copy>(&mut self, items: &[T], count: u32) -> Vec<T> {
        let mut left = items.to_vec();
        (0..items.len().min(count as usize)).map(|_| left.swap_remove(self.index(left.len()))).collect()
    }
}
