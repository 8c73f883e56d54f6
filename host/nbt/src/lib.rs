//! NBT, the tree of typed tags that Minecraft's files and packets are made of.
//!
//! | To | Use |
//! |---|---|
//! | Read a large file in place | [`parse`], and then [`Compound`] and [`Tag`] |
//! | Keep or change a small part | [`Value`], which also has the network form and SNBT |
//! | Write a file or a packet | [`CompoundWriter`] |
//!
//! No input panics, and depth and size are bounded.

mod copy;
mod read;
mod snbt;
#[cfg(test)]
mod tests;
mod value;
mod write;

pub use read::{Compound, List, Tag, parse};
pub use snbt::{Parser, SyntaxError};
pub use value::{MAX_VALUE_DEPTH, MAX_VALUES, Map, Value};
pub use write::{CompoundWriter, write_string};

/// Why NBT could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The bytes end too soon.
    #[error("truncated: {0}")]
    Truncated(String),
    /// The bytes are not NBT.
    #[error("damaged: {0}")]
    Damaged(String),
    /// There are more values than the limit allows.
    #[error("too large: {0}")]
    TooLarge(String),
    /// Lists and compounds nest deeper than this limit.
    #[error("its tags nest deeper than {0}")]
    TooDeep(usize),
    /// A compound lacks this entry, or has it with another type.
    #[error("the tag {0} is missing or of the wrong type")]
    Missing(String),
}

impl Error {
    fn unknown_kind(kind: u8) -> Self {
        Self::Damaged(format!("it has a tag of the unknown type {kind}"))
    }
}

/// The byte that gives a tag's type.
pub mod kind {
    pub const END: u8 = 0;
    pub const BYTE: u8 = 1;
    pub const SHORT: u8 = 2;
    pub const INT: u8 = 3;
    pub const LONG: u8 = 4;
    pub const FLOAT: u8 = 5;
    pub const DOUBLE: u8 = 6;
    pub const BYTE_ARRAY: u8 = 7;
    pub const STRING: u8 = 8;
    pub const LIST: u8 = 9;
    pub const COMPOUND: u8 = 10;
    pub const INT_ARRAY: u8 = 11;
    pub const LONG_ARRAY: u8 = 12;
}
