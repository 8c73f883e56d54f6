//! EternalTD: tower defence in a private world per player.

pub mod rules;
