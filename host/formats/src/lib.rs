//! Reads and writes Minecraft's files: NBT, Anvil worlds, Sponge schematics and structures.
//!
//! Every file may be damaged or hostile, so reading one never panics and its cost is bounded.

mod anvil;
mod canvas;
mod compression;
mod error;
mod extent;
mod nbt;
mod palette;
mod schematic;
mod spawn;
mod structure;
mod template;
#[cfg(test)]
mod tests;
mod warnings;

pub use error::FormatError;
pub use schematic::write_schematic;
pub use template::{Template, open_template};
