//! The levels, one a file.

mod caldera;
mod orchard;
mod tutorial;

use crate::level::Level;

pub const LEVELS: [Level; 3] = [tutorial::LEVEL, orchard::LEVEL, caldera::LEVEL];
