//! What players read. It takes colour codes, but must say everything without them, and makes no host calls.

pub mod advice;
pub mod map;
pub mod towers;
pub mod waves;

use std::fmt::Display;

use crate::rules::element::Element;
pub use mortar_sdk::text::{counted, verbatim};

/// A line to type. It goes last in its sentence, so that it can be copied without a full stop.
pub fn command(line: impl Display) -> String {
    format!("&b/{line}&r")
}

/// Returns as much of the start of `text` as fits.
pub fn clipped(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}

/// Writes a number with at most two decimals, and no trailing zeros.
pub fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

/// `minecraft:cave_spider` as `cave spider`.
pub fn mob_name(entity_type: &str) -> String {
    entity_type.trim_start_matches("minecraft:").replace('_', " ")
}

pub fn element_tag(element: Element) -> String {
    let color = match element {
        Element::Fire => 'c',
        Element::Air => 'f',
        Element::Water => '9',
        Element::Earth => '2',
    };
    format!("&{color}{}&r", element.name())
}
