//! The menus, and the list of games in chat.

use game_kit::lobby::Listing;
use game_kit::ui;
use mortar_sdk::prelude::*;
use mortar_sdk::text::verbatim;

use super::{Choice, Lobby};

const GAMES_MENU: &str = "games";
const LEAVE_MENU: &str = "leave";
const STAY_SLOT: usize = 2;
const LEAVE_SLOT: usize = 6;
const ROW: usize = 9;
const USUAL_ICON: &str = "nether_star";

pub fn list_games(lobby: &mut Lobby, call: &mut Call) -> Result<Reply> {
    let (games, client) = (lobby.games.all(), call.sender.filter(|&player| ui::has_client(player)));
    let line = |(_, game): &(&String, &Listing)| {
        let Listing { name, command, description, .. } = game;
        let how = match client {
            Some(_) => ui::link(&format!("[{name}]"), command),
            None => format!("&6{}&r: &e{}&r ", verbatim(name), verbatim(command)),
        };
        format!("{how} &7{description}&r")
    };
    let text = match games.is_empty() {
        true => "No game has announced itself.".to_owned(),
        false => games.iter().map(line).collect::<Vec<_>>().join("\n"),
    };
    let data: Vec<_> = games.iter().map(|(_, game)| json!({ "name": game.name, "command": game.command })).collect();
    Reply::text(text).with_data(data)
}

/// Words one line of chat with a link for each game.
pub fn links(lobby: &Lobby) -> String {
    /// A line of chat has a limit on its size.
    const MOST_LINKS: usize = 8;
    let games = lobby.games.all();
    let shown = games.iter().take(MOST_LINKS).map(|(_, game)| ui::link(&format!("[{}]", game.name), &game.command));
    let more = (games.len() > MOST_LINKS).then(|| ui::link("[More]", "games"));
    let building = has_building(lobby).then(|| ui::link("[Build]", "hub leave"));
    shown.chain(more).chain(building).collect::<Vec<_>>().join(" ")
}

/// Shows a player the games, or the way out if they are in one.
pub fn open(lobby: &Lobby, player: EntityId) -> Result {
    if leases::other_game_of::<Lobby>(player).is_some() {
        let stay = ui::button("lime_concrete", "&aKeep playing", ["&7Closes this menu"]);
        let leave = ui::button("red_concrete", "&cBack to the lobby", ["&7Ends your game"]);
        return ui::open_menu(player, LEAVE_MENU, "Leave this game?", [(STAY_SLOT, stay), (LEAVE_SLOT, leave)]);
    }
    let games = lobby.games.all();
    let buttons = games.iter().enumerate().map(|(index, (_, game))| (slot_of(index, games.len()), button(game)));
    let building = ui::button("grass_block", "&aBuild", ["&7The open world, where you left it", "&eClick to go"]);
    let building = has_building(lobby).then(|| (building_slot(games.len()), building));
    ui::open_menu(player, GAMES_MENU, "Choose a game", buttons.chain(building))
}

pub fn clicked(lobby: &mut Lobby, MenuClick { player, key, slot, .. }: MenuClick) -> Result {
    // They may have left since.
    if menus::close(player).is_err() {
        return Ok(());
    }
    let (games, slot) = (lobby.games.all(), usize::from(slot));
    let game = (0..games.len()).find(|&index| slot_of(index, games.len()) == slot).map(|index| games[index].0.clone());
    match (key.as_str(), game) {
        (LEAVE_MENU, _) if slot == LEAVE_SLOT => ui::tell_outcome(player, lobby.bring(player)),
        (GAMES_MENU, Some(plugin)) => lobby.choose(player, &Choice::Game(plugin)),
        (GAMES_MENU, None) if slot == building_slot(games.len()) => lobby.choose(player, &Choice::Building),
        _ => {}
    }
    Ok(())
}

fn button(game: &Listing) -> ItemStack {
    let description = Some(format!("&7{}", game.description)).filter(|_| !game.description.is_empty());
    let lore = description.into_iter().chain(game.records.iter().cloned()).chain(["&eClick to play".into()]);
    ui::button(game.icon.as_deref().unwrap_or(USUAL_ICON), &format!("&6{}", verbatim(&game.name)), lore)
}

/// A few games are spread over the middle of a row.
fn slot_of(index: usize, games: usize) -> usize {
    if games <= ROW.div_ceil(2) { ROW.div_ceil(2) - games + 2 * index } else { index }
}

/// It is in the middle of the row after the games'.
fn building_slot(games: usize) -> usize {
    games.next_multiple_of(ROW) + ROW / 2
}

fn has_building(lobby: &Lobby) -> bool {
    lobby.world() != Some(worlds::main_world())
}
