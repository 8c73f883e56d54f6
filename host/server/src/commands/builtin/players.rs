use anyhow::Result;
use mortar_data::{GameMode, ItemStack};
use mortar_rules::players;
use mortar_runtime::Output;
use serde_json::json;

use crate::{
    Outcome, Server,
    commands::{Call, syntax::Syntax},
    markup,
};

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

fn list(server: &mut Server, _: &mut Call) -> Result<Outcome> {
    let universe = server.universe();
    let names: Vec<&str> = universe.players.online().map(|player| universe.entities.player_name(player)).collect();
    let text = if names.is_empty() {
        "Nobody is online".to_owned()
    } else {
        format!("{} online: {}", names.len(), names.join(", "))
    };
    Ok(Outcome::new(text).with_data(json!({ "players": names })))
}

fn say(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let speaker = call.sender.player.and_then(|_| server.body_of(call.sender));
    let speaker = speaker.map_or("Server", |player| server.universe().entities.player_name(player));
    let text = format!("[{speaker}] {}", markup::escape(&call.arg::<String>()?));
    server.runtime.emit(Output::Broadcast { text });
    Ok(Outcome::new(""))
}

fn give(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let (players, item) = (server.targets(&call.arg()?)?, ItemStack::parse(&call.arg::<String>()?, 1)?);
    let count = call.optional_arg::<i64>().unwrap_or(1) as usize;
    players.iter().try_for_each(|&player| server.universe().entities.player(player).map(drop))?;
    let (stack_size, mut unplaced) = (usize::from(item.stack_size()).max(1), 0);
    for &player in &players {
        for given in (0..count).step_by(stack_size) {
            let stack = ItemStack { count: (count - given).min(stack_size) as u8, ..item.clone() };
            unplaced += usize::from(players::give(&mut server.runtime.universe_mut().entities, player, stack)?);
        }
    }
    let shortfall = if unplaced > 0 { format!("; {unplaced} did not fit") } else { String::new() };
    Ok(Outcome::new(format!("Gave {count} {} to {}{shortfall}", item.item.name(), server.describe(&players))))
}

fn game_mode(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let mode = GameMode::parse(&call.arg::<String>()?)?;
    let players = server.targets_or_sender(call)?;
    players.iter().try_for_each(|&player| server.universe().entities.player(player).map(drop))?;
    players
        .iter()
        .try_for_each(|&player| players::set_game_mode(&mut server.runtime.universe_mut().entities, player, mode))?;
    Ok(Outcome::new(format!("Put {} in {} mode", server.describe(&players), mode.name())))
}
