//! The game itself, as plain Rust with no host calls.
//!
//! A game is three values, split by how often they change, because each is stored whole whenever it does:
//! a [`session::Scenario`] never, a [`board::Board`] when the player builds, and a [`session::Session`] on every tick
//! of a wave.

pub mod battle;
pub mod board;
pub mod combat;
pub mod element;
pub mod enemy;
pub mod grid;
pub mod gun;
pub mod prices;
pub mod routes;
pub mod session;
pub mod towers;
pub mod tutorial;
pub mod waves;

#[cfg(test)]
pub(crate) mod fixtures;

pub const TICKS_PER_SECOND: u64 = 20;

/// A source of uniform numbers in `0.0..1.0`.
pub type Dice<'a> = &'a mut dyn FnMut() -> f64;
