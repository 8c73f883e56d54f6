//! The `dungeon` commands.

mod admin;
pub mod party;
mod reports;

use mortar_sdk::prelude::*;

use super::library::DUNGEON_NAMES;
use super::runs::RunId;
use super::{Dungeons, command};

const ADMIN: &str = "dungeons.admin";
const RUN: Kind = Kind::Integer((1, i64::MAX));

pub fn register(on: &mut Setup<Dungeons>) {
    on.command("dungeon", "Instanced dungeons. Start with `dungeon enter crypt`", reports::help);
    on.command("dungeon list", "Lists the dungeons and their best times", reports::list);
    on.command("dungeon status", "Lists the runs under way", reports::status);
    on.command("dungeon rooms", "Shows the rooms, mobs, chests and NPCs of your run", reports::rooms)
        .optional_arg("run", RUN);
    on.command("dungeon enter", "Starts a run for you and your party", party::enter)
        .arg("dungeon", Kind::suggested(DUNGEON_NAMES))
        .optional_arg("seed", Kind::between(0, i64::MAX))
        .needs_player();
    on.command("dungeon invite", "Asks a player into your party or your run", party::invite)
        .arg("player", Kind::Player)
        .needs_player();
    on.command("dungeon accept", "Joins whoever invited you", party::accept).needs_player();
    on.command("dungeon leave", "Leaves your run or your party", party::leave).needs_player();

    on.command("dungeon reload", "Reads the plugin's files again", admin::reload).reads_files().permission(ADMIN);
    on.command("dungeon close", "Ends a run", admin::close).optional_arg("run", RUN).permission(ADMIN);
    on.command("dungeon spawnmobs", "Spawns an entry's mobs, or starts its next wave", admin::spawn_mobs)
        .arg("mob", Kind::Word)
        .optional_arg("run", RUN)
        .permission(ADMIN);
    on.command("dungeon clearroom", "Declares a room cleared", admin::clear_room)
        .arg("room", Kind::Word)
        .optional_arg("run", RUN)
        .permission(ADMIN);
    on.alias("dungeons", "dungeon");
    on.alias("dungeon help", "dungeon");
    on.alias("dungeon start", "dungeon enter");
}

/// The run that the next argument names, or else the sender's. The console's is its stand-in's, or the only one.
fn chosen_run(plugin: &Dungeons, call: &mut Call) -> Result<RunId> {
    let own = call.sender.or_else(|| players::find("console")).and_then(|player| plugin.runs.of(player));
    let ids = plugin.runs.ids();
    let only = ids.first().copied().filter(|_| ids.len() == 1 && call.sender.is_none());
    let is_admin = call.sender.is_none_or(|player| players::has_permission(player, ADMIN).unwrap_or(false));
    match call.optional_arg::<RunId>()?.or(own).or(only) {
        Some(id) if Some(id) != own && !is_admin => fail!("Only an admin can look at another party's run."),
        Some(id) if ids.contains(&id) => Ok(id),
        Some(id) => fail!("There is no run {id}. See {}", command("dungeon status")),
        None if is_admin && !ids.is_empty() => {
            fail!("You are in no run. Add the number of one from {}", command("dungeon status"))
        }
        None => Err(not_in_a_run()),
    }
}

fn not_in_a_run() -> Failure {
    Failure::new(format!("You are not in a dungeon. Choose one from {}", command("dungeon list")))
}
