//! The `siege` commands.

mod configure;
mod control;
mod report;

use mortar_sdk::prelude::*;

use super::{Siege, demo, play, screen};
use crate::{
    rules::{clock::LAST_PHASE, variants::Variant},
    settings::{KEYS, Key},
};

const ADMIN: &str = "siege.admin";
const KEY_NAMES: &str = "keys";
const TOOL_NAMES: &str = "tools";
const MOST_SPAWNED: i64 = 200_000;

pub fn register(on: &mut Setup<Siege>) {
    on.command("siege", "A horde that digs, climbs and fills its way to you", report::help);
    on.alias("siege help", "siege");
    play::register(on);
    on.command("siege status", "Shows the phase, the horde and its breaches", report::status);
    on.command("siege breach", "Works out how long a wall holds", report::breach)
        .arg("block", Kind::Block)
        .arg("zombies", Kind::between(1, 1_000_000))
        .optional_arg("thickness", Kind::between(1, 1_000_000))
        .optional_arg("tool", Kind::suggested(TOOL_NAMES));
    on.command("siege phase", "Shows the phase's figures, or sets the phase", control::phase)
        .optional_arg("phase", Kind::between(0, LAST_PHASE.into()));

    on.command("siege demo", "Builds a shelter for a villager, and sets a horde on it", demo::start).permission(ADMIN);
    on.command("siege start", "Starts the phases and the night waves in this world", control::start).permission(ADMIN);
    // These two read no file, but a horde of tens of thousands needs the larger budget that comes with doing so.
    on.command(
        "siege stop",
        "Ends every siege, or that of one world, with its zombies and their blocks",
        control::stop,
    )
    .reads_files()
    .optional_arg("world", Kind::WorldName)
    .permission(ADMIN);
    on.command("siege spawn", "Makes zombies that hunt at any hour", control::spawn)
        .reads_files()
        .arg("count", Kind::between(1, MOST_SPAWNED))
        .arg("at", Kind::Position)
        .optional_arg("variant", Kind::one_of(&Variant::NAMES))
        .permission(ADMIN);
    on.command("siege config", "Shows a setting, or changes it in lethalbreed.json", configure::config)
        .reads_files()
        .optional_arg("key", Kind::suggested(KEY_NAMES))
        .optional_arg("value", Kind::Word)
        .permission(ADMIN);
    on.command("siege settings", "Opens the settings screen", screen::open)
        .needs_player()
        .permission(screen::PERMISSION);
    on.command("siege reload", "Reads lethalbreed.json again", configure::reload).reads_files().permission(ADMIN);
}

pub fn offer_words() -> Result {
    commands::set_suggestions(KEY_NAMES, &KEYS.iter().map(Key::name).collect::<Vec<_>>())?;
    let pickaxes = ["wooden", "stone", "iron", "diamond", "netherite", "golden"].map(|tier| format!("{tier}_pickaxe"));
    Ok(commands::set_suggestions(TOOL_NAMES, &pickaxes)?)
}

pub fn duration(ticks: u64) -> String {
    match ticks / 20 {
        0..60 => format!("{:.1} s", ticks as f64 / 20.0),
        seconds if seconds.is_multiple_of(60) => format!("{} min", seconds / 60),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    }
}

pub fn counted(count: u64, thing: &str) -> String {
    mortar_sdk::text::counted(count, thing, &format!("{thing}s"))
}

/// Words that someone typed, safe from being read as colour codes.
fn quoted(words: &str) -> String {
    mortar_sdk::text::verbatim(mortar_sdk::config::quoted(words))
}
