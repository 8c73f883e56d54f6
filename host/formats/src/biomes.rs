//! Turns the biomes that a file names or numbers into today's.
//!
//! Land is still land without its biomes, so nothing here is an error.

use std::fmt::Display;

use mortar_data::{Biome, DATA_VERSION};

use crate::{palette::MAX_SHOWN_CHARS, warnings::Warnings};

pub(crate) fn named(name: &str, warnings: &Warnings) -> Biome {
    let shown = || name.escape_debug().take(MAX_SHOWN_CHARS).collect::<String>();
    // No old name is in use again, so the file's version makes no difference.
    Biome::find_at(name, DATA_VERSION).unwrap_or_else(|| unknown(shown(), warnings))
}

pub(crate) fn numbered(number: i32, warnings: &Warnings) -> Biome {
    // Editors write -1 for a biome that the game is to work out.
    Biome::from_old_number(number).unwrap_or_else(|| if number < 0 { Biome::PLAINS } else { unknown(number, warnings) })
}

pub(crate) fn note_damaged(warnings: &Warnings) {
    warnings.add("some biomes are damaged and were left out");
}

fn unknown(biome: impl Display, warnings: &Warnings) -> Biome {
    warnings.add(format_args!("unknown biome {biome} became plains"));
    Biome::PLAINS
}
