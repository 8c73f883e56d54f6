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
