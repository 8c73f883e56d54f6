//! The plugin's own random stream. It follows from the server's seed and is durable, so runs repeat exactly.

pub use crate::bindings::mortar::plugin::random::next;

/// Returns a number from 0 up to, but not including, 1.
pub fn fraction() -> f64 {
    (next() >> 11) as f64 / (1u64 << 53) as f64
}

/// Returns true with this probability.
pub fn chance(probability: f64) -> bool {
    fraction() < probability
}

/// Returns a whole number from 0 up to, but not including, `bound`.
pub fn below(bound: u64) -> u64 {
    ((u128::from(next()) * u128::from(bound)) >> 64) as u64
}

/// Returns one of the items, each as likely as the next, unless there are none.
pub fn pick<T>(items: &[T]) -> Option<&T> {
    items.get(below(items.len() as u64) as usize)
}

/// Returns a whole number from one end to the other, both included.
pub fn between(one: i32, other: i32) -> i32 {
    one.min(other).wrapping_add(below(u64::from(one.abs_diff(other)) + 1) as i32)
}

/// Random numbers from one seed, without a call to the host for each. They are the same natively and in a plugin.
///
/// ```
/// let mut dice = mortar_sdk::random::Dice::with_seed(7);
/// assert!((1..=6).contains(&dice.whole(1, 6)));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dice(u64);

impl Dice {
    /// Makes dice that always fall the same way, for tests and for what a seed must decide.
    #[inline]
    pub const fn with_seed(seed: u64) -> Self {
        Self(seed)
    }

    /// Makes dice from the plugin's stream. They are not durable, so make new ones in each call.
    #[inline]
    pub fn from_stream() -> Self {
        Self(next())
    }

    /// Returns a number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        // SplitMix64.
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Returns true with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// Returns a number from `low` up to `high`.
    #[inline]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.fraction()
    }

    /// Returns a whole number from one end to the other, both included.
    #[inline]
    pub fn whole(&mut self, one: u32, other: u32) -> u32 {
        one.min(other) + (self.fraction() * (f64::from(one.abs_diff(other)) + 1.0)) as u32
    }

    /// Returns an index into a list of this length.
    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        (self.fraction() * length as f64) as usize
    }

    /// Picks up to `count` different items, in any order.
    pub fn some_of<T: Copy>(&mut self, items: &[T], count: u32) -> Vec<T> {
        let mut left = items.to_vec();
        (0..items.len().min(count as usize)).map(|_| left.swap_remove(self.index(left.len()))).collect()
    }

    /// Puts items in any order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.index(last + 1)));
    }
}
