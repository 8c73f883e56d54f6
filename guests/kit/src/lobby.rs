//! What a game and the plugin `lobby` ask of each other.

use mortar_sdk::{
    prelude::*,
    requests::{ANY_PLUGIN, Answer, Request},
    text::verbatim,
};
use serde::{Deserialize, Serialize};

pub const PLUGIN: &str = "lobby";
/// A board has room for this many records.
pub const MOST_RECORDS: usize = 8;

/// Puts the sender's game in the lobby, in place of what it announced before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    /// Any player can start the game with this line.
    pub command: String,
    #[serde(default)]
    pub description: String,
    /// This item stands for the game in the menu.
    pub icon: Option<String>,
    /// This mob stands for the game in the lobby.
    pub figure: Option<String>,
    #[serde(default)]
    pub records: Vec<String>,
}

/// A player has chosen the game.
#[derive(Serialize, Deserialize)]
pub struct Play {
    pub player: EntityId,
}

/// A player whom the game has borrowed wants to go to the lobby.
#[derive(Serialize, Deserialize)]
pub struct Leave {
    pub player: EntityId,
}

impl Request for Listing {
    const PLUGIN: &str = PLUGIN;
    const NAME: &str = "announce";
    type Answer = ();
}

impl Request for Play {
    const PLUGIN: &str = ANY_PLUGIN;
    const NAME: &str = "lobby-play";
    type Answer = ();
}

impl Request for Leave {
    const PLUGIN: &str = ANY_PLUGIN;
    const NAME: &str = "lobby-leave";
    type Answer = ();
}

/// A game that the lobby offers. A failure is shown to the player.
pub trait Listed: Plugin {
    /// Describes the game, unless it has nothing to play.
    fn listing(&self) -> Option<Listing>;

    /// Starts the game for a player, or opens a menu of its levels.
    fn offer(&mut self, player: EntityId) -> Result;

    /// Ends a player's game, and gives them their things back.
    fn let_out(&mut self, player: EntityId) -> Result;
}

/// Has a game announce itself and answer the lobby. Call it after naming the game's own `start` handler.
pub fn subscribe<G: Listed>(on: &mut Setup<G>) {
    on.start(|game| {
        announce(game);
        Ok(())
    });
    on.plugin(|game, name, _| {
        if name == PLUGIN {
            announce(game);
        }
        Ok(())
    });
    on.request::<Play>(|game, asked| Ok(answer(game.offer(asked.request.player))));
    on.request::<Leave>(|game, asked| Ok(answer(game.let_out(asked.request.player))));
}

/// Tells the lobby, if there is one, how a game is now.
pub fn announce(game: &impl Listed) {
    if !messaging::is_running(PLUGIN) {
        return;
    }
    // One without a command takes the game out of the menu.
    let mut listing = game.listing().unwrap_or_default();
    listing.records.truncate(MOST_RECORDS);
    if let Err(cause) = requests::send(&listing, ()) {
        log::warn(format_args!("the lobby was not told of this game: {cause}"));
    }
}

/// Words a line of a board of records. The title may have colour codes.
pub fn record(title: &str, score: &str, holder: Option<&str>) -> String {
    let holder = holder.map(|name| format!(" &7by &b{}", verbatim(name))).unwrap_or_default();
    format!("&f{title}&7: &e{score}{holder}")
}

fn answer(outcome: Result) -> Answer<()> {
    outcome.map_or_else(|why| Answer::Refused(why.to_string()), Answer::Done)
}
