//! The `em` commands.

mod browse;
mod manage;
mod record;

use mortar_sdk::prelude::*;
use mortar_sdk::text::counted;

use super::{PhaseBosses, bouts};
use crate::rules::MAX_LEVEL;

/// The name of the completion list.
pub const BOSS_NAMES: &str = "boss-files";
const PLACE: &str = "elitemobs.place.admin";
const KILL: &str = "elitemobs.kill.command";
const BLOCKS: &str = "elitemobs.transitiveblocks";

pub fn register(on: &mut Setup<PhaseBosses>) {
    let (file, level) = (|| Kind::suggested(BOSS_NAMES), || Kind::between(1, MAX_LEVEL));
    on.alias("elitemobs", "em");
    on.alias("em help", "em");
    on.command("em", "Bosses with phases. Start with `em arena`", browse::help);
    on.command("em arena", "Starts a fight in an arena of your own, with a kit", bouts::enter)
        .optional_arg("boss", Kind::suggested(bouts::ARENA_BOSSES))
        .needs_player();
    on.command("em leave", "Leaves the arena", bouts::leave).needs_player();
    on.command("em list", "Lists the boss files whose names hold a word, or all", browse::list)
        .optional_arg("word", Kind::Word)
        .permission(PLACE);
    on.command("em info", "Shows a boss's phases, their health, and what is unsupported", browse::info)
        .arg("file", file())
        .permission(PLACE);
    on.command("em status", "Lists the living bosses", browse::status).permission(PLACE);
    on.command("em trace", "Shows which scripts start, and why others do not", browse::trace)
        .optional_arg("file", file())
        .permission(PLACE);
    on.command("em track boss", "Turns a bar that leads to a boss on or off", browse::track)
        .arg("id", Kind::between(1, i64::MAX))
        .permission("elitemobs.boss.track")
        .needs_player();

    on.command("em spawn boss", "Spawns a boss where you aim", manage::spawn_where_aimed)
        .arg("file", file())
        .optional_arg("level", level())
        .permission(PLACE)
        .needs_player();
    on.command("em spawn bossat", "Spawns a boss at a position", manage::spawn_at)
        .arg("file", file())
        .arg("world", Kind::WorldName)
        .arg("position", Kind::Position)
        .optional_arg("level", level())
        .permission(PLACE);
    on.command("em place boss", "Makes where you stand a regional spawn point", manage::place)
        .arg("file", file())
        .permission(PLACE)
        .needs_player();
    on.command("em remove", "Turns removing bosses and their spawn points by a blow on or off", manage::toggle_removal)
        .permission("elitemobs.remove")
        .needs_player();
    on.command("em kill", "Takes all bosses away, or those near you", manage::kill)
        .optional_arg("radius", Kind::Number)
        .permission(KILL);
    on.command("em kill type", "Takes the bosses of one entity type away", manage::kill_type)
        .arg("entity_type", Kind::Word)
        .optional_arg("radius", Kind::Number)
        .permission(KILL);
    on.command("em respawn all", "Ends every regional cooldown", manage::respawn).permission("elitemobs.respawn.force");
    on.command("em reload", "Reads the plugin's files again", manage::reload)
        .reads_files()
        .permission("elitemobs.reload");

    for (word, help, handler) in record::COMMANDS {
        on.command(&format!("em transitiveblocks {word}"), help, handler)
            .arg("file", file())
            .arg("moment", Kind::one_of(&record::MOMENTS))
            .permission(BLOCKS)
            .needs_player();
    }
    on.command("em transitiveblocks cancel", "Ends a recording without keeping it", record::cancel)
        .permission(BLOCKS)
        .needs_player();
}

/// Rounds a figure to at most two decimals.
fn figure(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
