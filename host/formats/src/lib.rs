//! Reads and writes Minecraft's files: NBT, Anvil worlds, Sponge schematics and structures.
//!
//! Every file may be damaged or hostile, so reading one never panics and its cost is bounded.

mod error;
mod extent;
mod nbt;
mod schematic;

pub use error::FormatError;
pub use schematic::write_schematic;
