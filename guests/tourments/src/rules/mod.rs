//! The game, in plain Rust.

pub mod enemies;
pub mod flight;
pub mod hero;
pub mod level;
#[cfg(test)]
mod rehearsal;
pub mod rota;
pub mod settings;
pub mod space;
pub mod turn;

/// The HP that any blow takes, whoever deals it.
pub fn damage(attack: impl Into<f64>, defense: u32) -> f64 {
    (attack.into() - f64::from(defense)).max(1.0)
}
