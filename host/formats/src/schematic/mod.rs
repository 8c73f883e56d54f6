//! Sponge schematics (`.schem`): a palette of block states, and one palette index per block as a varint.

mod write;

pub use write::write_schematic;
