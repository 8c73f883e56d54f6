//! Operators and the whitelist.

use anyhow::Result;
use mortar_runtime::Runtime;
use mortar_world::Account;
use serde_json::json;

use crate::{
    Outcome, access_files,
    commands::{Call, syntax::Syntax},
};

/// Lists the commands for operators and the whitelist.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("op <name:@player>", "Lets a player use every command", |runtime, call| {
            edit(runtime, call, "is now an operator", |account| account.is_operator = true)
        }),
        Syntax::builtin("deop <name:@player>", "Takes that away", |runtime, call| {
            edit(runtime, call, "is no longer an operator", |account| account.is_operator = false)
        }),
        Syntax::builtin("whitelist on", "Lets only listed players and operators join", |runtime, _| {
            Ok(set_whitelist(runtime, true))
        }),
        Syntax::builtin("whitelist off", "Lets anyone join", |runtime, _| Ok(set_whitelist(runtime, false))),
        Syntax::builtin("whitelist add <name:@player>", "Lists a player", |runtime, call| {
            edit(runtime, call, "is on the whitelist", |account| account.is_whitelisted = true)
        }),
        Syntax::builtin("whitelist remove <name:@player>", "Takes a player off the list", |runtime, call| {
            edit(runtime, call, "is not on the whitelist", |account| account.is_whitelisted = false)
        }),
        Syntax::builtin("whitelist list", "Shows the list", |runtime, _| Ok(whitelist(runtime))),
        Syntax::admin(
            "whitelist reload",
            "Reads ops.json, whitelist.json and banned-players.json again",
            |services, _| {
                access_files::read(services.runtime, services.outside);
                Ok(whitelist(services.runtime))
            },
        ),
    ]
}

/// Changes the account that the next argument names, and says `result` of it.
pub(super) fn edit(
    runtime: &mut Runtime,
    call: &mut Call,
    result: &str,
    change: impl FnOnce(&mut Account),
) -> Result<Outcome> {
    let name: String = call.arg()?;
    anyhow::ensure!(name != mortar_world::EVERYONE, "name one player");
    runtime.universe_mut().players.edit_account(&name, change)?;
    Ok(Outcome::new(format!("{name} {result}")))
}

fn set_whitelist(runtime: &mut Runtime, is_on: bool) -> Outcome {
    runtime.universe_mut().players.access_mut().is_whitelist_on = is_on;
    Outcome::new(if is_on { "Only listed players and operators may join" } else { "Anyone may join" })
}

fn whitelist(runtime: &Runtime) -> Outcome {
    let names: Vec<&str> = runtime
        .universe()
        .players
        .accounts()
        .iter()
        .filter(|(_, account)| account.is_whitelisted)
        .map(|(name, _)| name.as_str())
        .collect();
    let text = format!("Whitelisted: {}", if names.is_empty() { "nobody".to_owned() } else { names.join(", ") });
    Outcome::new(text).with_data(json!({ "players": names }))
}
