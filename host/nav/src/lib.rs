//! Distance fields, on CPU and GPU: for every cell of a box, the cost of the cheapest way to a goal.
//!
//! A [`Field`] is a plain value that is cheap to copy, so that it can be undone, hashed and saved. Its solutions follow
//! from its [`Costs`] and goals alone, in integers. So it makes no difference to the game when, where or how often a
//! [`Solver`] works one out.

mod area;
mod costs;
mod cpu;
mod field;
mod gpu;
mod grid;
mod race;
pub mod save;
mod solver;
#[cfg(test)]
mod tests;

pub use area::{Area, MAX_SIDE, Point};
pub use costs::{Costs, DIRECTIONS};
pub use field::Field;
pub use gpu::{Gpu, GpuError};
pub use grid::{Grid, NO_WAY, Solution};
pub use solver::{Choice, Solver, Tally};
