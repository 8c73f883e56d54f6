//! Reads and writes files: NBT, Anvil worlds, Sponge schematics and structures.
//!
//! Every file may be damaged or hostile, so reading one never panics and its cost is bounded.

mod anvil;
mod archive;
mod biomes;
mod block_entities;
mod canvas;
mod compression;
mod error;
mod export;
mod extent;
mod nbt_file;
mod palette;
mod schematic;
mod search;
mod sniff;
mod source;
mod spawn;
mod structure;
mod template;
#[cfg(test)]
mod tests;
mod unread;
mod warnings;

pub use archive::Archive;
pub use error::FormatError;
pub use export::{ChunkSource, Level, check_schematic_box, export_schematic, export_world};
pub use schematic::write_schematic;
pub use template::{Template, open_template};
