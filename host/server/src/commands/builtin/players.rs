use anyhow::Result;
use mortar_data::{GameMode, ItemStack};
use mortar_rules::players;
use mortar_runtime::Runtime;
use serde_json::json;

use super::targets::{describe, players_or_sender};
use crate::{
    Outcome,
    commands::{Call, syntax::Syntax},
};

/// Lists the commands that act on any player.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("list", "Lists who is online", list).for_everyone(),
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

fn give(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (players, item) = (players_or_sender(runtime, call)?, ItemStack::parse(&call.arg::<String>()?, 1)?);
    let count = call.optional_arg::<i64>().unwrap_or(1) as usize;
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
    let players = players_or_sender(runtime, call)?;
    players
        .iter()
        .try_for_each(|&player| players::set_game_mode(&mut runtime.universe_mut().entities, player, mode))?;
    Ok(Outcome::new(format!("Put {} in {} mode", describe(runtime.universe(), &players), mode.name())))
}
