//! Reads and writes files: NBT, Anvil worlds, Sponge schematics, structures, and the save.
//!
//! Every file may be damaged or hostile, so reading one never panics and its cost is bounded.

mod anvil;
mod archive;
mod canvas;
mod compression;
mod error;
mod extent;
mod nbt;
mod nbt_file;
mod palette;
pub mod private_files;
mod save_file;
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
pub use save_file::{
    Batch, NewSave, SAVE_FORMAT_VERSION, Salvaged, SaveError, SaveLock, SaveReader, SaveWriter, log_of, row_checksum,
};
pub use schematic::write_schematic;
pub use template::{Template, open_template};
