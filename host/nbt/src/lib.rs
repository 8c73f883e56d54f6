//! NBT, the tree of typed tags that Minecraft's files are made of.

mod read;
mod write;

pub use read::{Compound, List, Tag, parse};
pub use write::CompoundWriter;

/// Why NBT could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("truncated: {0}")]
    Truncated(String),
    #[error("damaged: {0}")]
    Damaged(String),
    #[error("too large: {0}")]
    TooLarge(String),
    #[error("its tags nest deeper than {0}")]
    TooDeep(usize),
    #[error("the tag {0} is missing or of the wrong type")]
    Missing(String),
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
