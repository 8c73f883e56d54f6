//! Sponge schematics (`.schem`): a palette of block states, and one palette index per block as a varint.

mod biomes;
mod read;
mod write;

pub(crate) use read::read_schematic;
pub(crate) use write::push_varint;
pub use write::write_schematic;
