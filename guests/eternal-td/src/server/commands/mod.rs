//! The `etd` commands.

mod browse;
mod build;
pub mod company;
mod make_level;
mod play;

use mortar_sdk::prelude::*;

use super::EternalTd;
use super::library::{LEVEL_NAMES, WAVE_FILE_NAMES};
use crate::files::wave_file::MAX_WAVE;
use crate::rules::grid::Tile;
use crate::rules::towers::TowerKind;

const ADMIN: &str = "eternaltd.admin";
const TOWER_NAMES: &str = "towers";

pub fn register(on: &mut Setup<EternalTd>) {
    register_playing(on);
    company::register(on);
    register_admin(on);
    on.alias("eternaltd", "etd");
    on.alias("etd help", "etd");
    on.alias("etd go", "etd start");
    on.alias("etd stop", "etd quit");
    on.alias("etd selectfloorcoordinate", "etd selectfloorcoordinates");
}

pub fn offer_tower_names() -> Result {
    Ok(commands::set_suggestions(TOWER_NAMES, &TowerKind::ALL.map(|kind| kind.profile().word.to_owned()))?)
}

fn register_playing(on: &mut Setup<EternalTd>) {
    on.command("etd", "Tower defence. Start with `etd join tutorial`", browse::help);
    on.command("etd levels", "Lists the levels and their high scores", browse::levels);
    on.command("etd join", "Opens a game on a level, or offers the levels", play::join)
        .optional_arg("level", Kind::suggested(LEVEL_NAMES))
        .needs_player();
    on.command("etd menu", "Opens the menu of levels", browse::menu).needs_player();
    on.command("etd start", "Starts the countdown to the first wave", play::start).needs_player();
    on.command("etd next", "Calls the next wave without waiting for its countdown", play::next).needs_player();
    on.command("etd quit", "Leaves your game", play::quit).needs_player();
    on.command("etd status", "Shows your wave, gold and lives", play::status).needs_player();
    on.command("etd map", "Draws the grid with its towers, route and enemies", play::map).needs_player();
    on.command("etd towers", "Lists the towers and their prices", browse::towers);
    on.command("etd place", "Builds a tower on every tile named, or on none", build::place)
        .arg("tower", Kind::suggested(TOWER_NAMES))
        .arg("column", Kind::INTEGER)
        .arg("row", Kind::INTEGER)
        .repeat_last(2)
        .needs_player();
    on.command("etd upgrade", "Raises a tower by one tier", build::upgrade)
        .arg("column", Kind::INTEGER)
        .arg("row", Kind::INTEGER)
        .needs_player();
    on.command("etd sell", "Sells a tower", build::sell)
        .arg("column", Kind::INTEGER)
        .arg("row", Kind::INTEGER)
        .needs_player();
    on.command("etd preview", "Shows the enemies of one wave", browse::preview)
        .arg("waves_file", Kind::suggested(WAVE_FILE_NAMES))
        .arg("wave", Kind::between(1, MAX_WAVE));
    on.command("etd showselection", "Shows a level's registered tiles", make_level::show_selection)
        .reads_files()
        .arg("level", Kind::suggested(LEVEL_NAMES))
        .needs_player();
}

fn register_admin(on: &mut Setup<EternalTd>) {
    on.command("etd reload", "Reads the plugin's files again", browse::reload).reads_files().permission(ADMIN);
    on.command("etd cheat", "Turns endless gold and lives on or off", play::cheat).permission(ADMIN).needs_player();
    on.command("etd setwave", "Jumps to a wave", play::set_wave)
        .arg("wave", Kind::between(1, MAX_WAVE))
        .permission(ADMIN)
        .needs_player();
    on.command("etd selectfloor", "Turns selecting a floor by clicks on or off", make_level::select_by_clicks)
        .permission(ADMIN)
        .needs_player();
    on.command("etd selectfloorcoordinates", "Selects a floor by its corners", make_level::select_by_coordinates)
        .arg("corner", Kind::BlockPosition)
        .arg("opposite", Kind::BlockPosition)
        .permission(ADMIN)
        .needs_player();
    on.command("etd register", "Writes the selected floor to a level's file, or previews it", make_level::register)
        .reads_files()
        .arg("level", Kind::suggested(LEVEL_NAMES))
        .optional_arg("mode", Kind::one_of(&["test"]))
        .permission(ADMIN)
        .needs_player();
    for gate in [
        (
            "etd register start",
            "Adds or removes a start: the tile named, or yours",
            make_level::toggle_start as Handler,
        ),
        ("etd register end", "Adds or removes an end: the tile named, or yours", make_level::toggle_end),
    ] {
        on.command(gate.0, gate.1, gate.2)
            .reads_files()
            .optional_arg("column", Kind::INTEGER)
            .optional_arg("row", Kind::INTEGER)
            .permission(ADMIN)
            .needs_player();
    }
}

type Handler = fn(&mut EternalTd, &mut Call) -> Result<Reply>;

fn sender_name(call: &Call) -> Result<String> {
    Ok(players::info(call.player()?)?.name)
}

/// The console's stand-in comes online with its command, before the news of its return.
fn player_name(td: &mut EternalTd, call: &Call) -> Result<String> {
    td.welcome_back(call.player()?)?;
    sender_name(call)
}

/// The sender, if they have a game client to show a menu in.
fn real_player(call: &Call) -> Option<EntityId> {
    call.sender.filter(|&player| players::info(player).is_ok_and(|info| !info.stand_in))
}

/// The next `COLUMN ROW`, if any is left.
fn next_tile(call: &mut Call) -> Result<Option<Tile>> {
    match (call.optional_arg()?, call.optional_arg()?) {
        (Some(column), Some(row)) => Ok(Some(Tile::new(column, row))),
        (Some(column), None) => fail!("Column {column} needs a row after it."),
        (None, _) => Ok(None),
    }
}
