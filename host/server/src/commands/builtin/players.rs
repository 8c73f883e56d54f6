use anyhow::Result;
use mortar_data::{GameMode, ItemStack};
use mortar_rules::players;
use mortar_runtime::{Output, Runtime};
use serde_json::json;

use super::targets::{describe, targets, targets_or_sender};
use crate::{
    Outcome,
    commands::{Call, syntax::Syntax},
    markup,
};

/// Lists the commands that act on any player.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("list", "Lists who is online", list).for_everyone(),
        Syntax::builtin("say <message:rest>", "Sends a message to everyone", say),
        Syntax::builtin("give <players:targets> <item:@item> [count:1..6400]", "Gives items", give),
        Syntax::builtin(
            &format!("gamemode <mode:{}> [players:targets]", GameMode::NAMES.join("|")),
            "Sets a game mode",
            game_mode,
        ),
    ]
}

fn list(runtime: &mut Runtime, _: &mut Call) -> Result<Outcome> {
    let universe = runtime.universe();
    let names: Vec<&str> = universe.players.online().map(|player| universe.entities.player_name(player)).collect();
    let text = if names.is_empty() {
        "Nobody is online".to_owned()
    } else {
        format!("{} online: {}", names.len(), names.join(", "))
    };
    Ok(Outcome::new(text).with_data(json!({ "players": names })))
}

fn say(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let speaker = call.sender.player.and_then(|_| call.sender.body_in(runtime.universe()));
    let speaker = speaker.map_or("Server", |player| runtime.universe().entities.player_name(player));
    let text = format!("[{speaker}] {}", markup::escape(&call.arg::<String>()?));
    runtime.emit(Output::Broadcast { text });
    Ok(Outcome::new(""))
}

fn give(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (players, item) = (targets(runtime.universe(), &call.arg()?)?, ItemStack::parse(&call.arg::<String>()?, 1)?);
    let count = call.optional_arg::<i64>().unwrap_or(1) as usize;
    players.iter().try_for_each(|&player| runtime.universe().entities.player(player).map(drop))?;
    let (stack_size, mut unplaced) = (usize::from(item.stack_size()).max(1), 0);
    for &player in &players {
        for given in (0..count).step_by(stack_size) {
            let stack = ItemStack { count: (count - given).min(stack_size) as u8, ..item.clone() };
            unplaced += usize::from(players::give(&mut runtime.universe_mut().entities, player, stack)?);
        }
    }
    let (name, whom, asked) = (item.item.name(), describe(runtime.universe(), &players), count * players.len());
    Ok(Outcome::new(match unplaced {
        0 => format!("Gave {count} {name} to {whom}"),
        _ => format!("Gave {} of {asked} {name} to {whom}; {unplaced} did not fit", asked - unplaced),
    }))
}

fn game_mode(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let mode = GameMode::parse(&call.arg::<String>()?)?;
    let players = targets_or_sender(runtime, call)?;
    players.iter().try_for_each(|&player| runtime.universe().entities.player(player).map(drop))?;
    players
        .iter()
        .try_for_each(|&player| players::set_game_mode(&mut runtime.universe_mut().entities, player, mode))?;
    Ok(Outcome::new(format!("Put {} in {} mode", describe(runtime.universe(), &players), mode.name())))
}
