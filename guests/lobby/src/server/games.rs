//! The games that have announced themselves.

use game_kit::lobby::Listing;
use game_kit::ui;
use mortar_sdk::prelude::*;
use mortar_sdk::requests::{Answer, Asked, NoAnswer};
use mortar_sdk::text::verbatim;

use super::Lobby;
use crate::listings;

/// They fill five rows of the menu.
const MOST_GAMES: usize = 45;

/// Each game, by the name of its plugin.
pub struct Games(DurableMap<String, Listing>);

impl Games {
    pub fn open() -> Result<Self> {
        DurableMap::open_whole("games").map(Self)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Lists each game with its plugin, in the order of the games' names.
    pub fn all(&self) -> Vec<(&String, &Listing)> {
        let mut all: Vec<_> = self.0.iter().collect();
        all.sort_by_key(|(_, game)| game.name.to_lowercase());
        all
    }
}

pub fn announced(lobby: &mut Lobby, Asked { sender, request, .. }: Asked<Listing>) -> Result<Answer<()>> {
    if request.command.is_empty() {
        return withdraw(lobby, &sender).map(Answer::Done);
    }
    let has_room = lobby.games.0.len() < MOST_GAMES || lobby.games.0.contains_key(&sender);
    let listing = listings::checked(request).and_then(|listing| match has_room {
        true => Ok(with_known_looks(listing, &sender)),
        false => Err(format!("the menu has room for {MOST_GAMES} games")),
    });
    match listing {
        Ok(listing) if lobby.games.0.get(&sender) == Some(&listing) => {}
        Ok(listing) => {
            lobby.games.0.insert(sender, listing);
            lobby.refurnish()?;
        }
        Err(cause) => {
            // Few games listen for the answer.
            log::warn(format_args!("the game of {sender} is not listed: {cause}"));
            return Ok(Answer::Refused(cause));
        }
    }
    Ok(Answer::Done(()))
}

pub fn plugin_changed(lobby: &mut Lobby, name: String, is_running: bool) -> Result {
    if is_running { Ok(()) } else { withdraw(lobby, &name) }
}

/// A game that does not answer the request is started by its command, which only the player can run.
pub fn play_answered(lobby: &mut Lobby, (player, plugin): (EntityId, String), answer: Result<(), NoAnswer>) -> Result {
    match (answer, lobby.games.0.get(&plugin)) {
        (Ok(()), _) => {}
        (Err(NoAnswer::Unavailable(_)), Some(game)) => {
            display::notify(player, ui::link(&format!("[Click here to play {}]", game.name), &game.command));
        }
        (Err(why), _) => display::notify(player, format_args!("&c{why}")),
    }
    Ok(())
}

fn withdraw(lobby: &mut Lobby, plugin: &str) -> Result {
    if lobby.games.0.remove(plugin).is_some() { lobby.refurnish() } else { Ok(()) }
}

/// A wrong icon or figure is no reason to leave a game out.
fn with_known_looks(listing: Listing, sender: &str) -> Listing {
    let warn =
        |cause: mortar_sdk::Error| log::warn(verbatim(format_args!("the game of {sender}: {}", cause.message())));
    let is_item = |item: &String| names::stack_size(item).map_err(warn).is_ok();
    let is_mob = |kind: &String| mobs::usual_behaviour(kind).map_err(warn).is_ok();
    Listing { icon: listing.icon.filter(is_item), figure: listing.figure.filter(is_mob), ..listing }
}
