//! SNBT, the text form of NBT that the game's commands take.

mod number;
mod parse;
mod print;

pub use parse::{Parser, SyntaxError};
