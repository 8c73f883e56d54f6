//! Who may join, and what they may do.

use anyhow::Result;
use mortar_rules::players;
use mortar_world::{Account, Ban, Selector};
use serde_json::json;

use crate::{
    Outcome, Server,
    commands::{Call, syntax::Syntax},
    markup,
};

pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("op <name:@player>", "Lets a player use every command", |server, call| {
            edit(server, call, "is now an operator", |account| account.is_operator = true)
        }),
        Syntax::builtin("deop <name:@player>", "Takes that away", |server, call| {
            edit(server, call, "is no longer an operator", |account| account.is_operator = false)
        }),
        Syntax::builtin(
            "permission add <name:@player> <permission:word>",
            "Gives a permission; the name * is everyone",
            |server, call| edit_permission(server, call, true),
        ),
        Syntax::builtin("permission remove <name:@player> <permission:word>", "Takes one away", |server, call| {
            edit_permission(server, call, false)
        }),
        Syntax::builtin("permission list <name:@player>", "Lists those given to a name", list_permissions),
        Syntax::builtin("kick <player:player> [reason:rest]", "Puts a player offline", kick),
        Syntax::builtin("ban <name:@player> [reason:rest]", "Kicks a player, and keeps them out", ban),
        Syntax::builtin("pardon <name:@player>", "Ends a ban", |server, call| {
            edit(server, call, "is now free of any ban", |account| account.ban = None)
        }),
        Syntax::builtin("banlist", "Lists who is banned", |server, _| {
            Ok(list(server, "Banned", |account| account.ban.is_some()))
        }),
        Syntax::builtin("whitelist on", "Lets only listed players and operators join", |server, _| {
            Ok(set_whitelist(server, true))
        }),
        Syntax::builtin("whitelist off", "Lets anyone join", |server, _| Ok(set_whitelist(server, false))),
        Syntax::builtin("whitelist add <name:@player>", "Lists a player", |server, call| {
            edit(server, call, "is on the whitelist", |account| account.is_whitelisted = true)
        }),
        Syntax::builtin("whitelist remove <name:@player>", "Takes a player off the list", |server, call| {
            edit(server, call, "is not on the whitelist", |account| account.is_whitelisted = false)
        }),
        Syntax::builtin("whitelist list", "Shows the list", |server, _| {
            Ok(list(server, "Whitelisted", |account| account.is_whitelisted))
        }),
        Syntax::builtin(
            "whitelist reload",
            "Reads ops.json, whitelist.json and banned-players.json again",
            |server, _| {
                server.read_access_files();
                Ok(list(server, "Whitelisted", |account| account.is_whitelisted))
            },
        ),
    ]
}

fn edit(server: &mut Server, call: &mut Call, result: &str, change: impl FnOnce(&mut Account)) -> Result<Outcome> {
    let name: String = call.arg()?;
    anyhow::ensure!(name != mortar_world::EVERYONE, "name one player");
    server.runtime.universe_mut().players.edit_account(&name, change)?;
    Ok(Outcome::new(format!("{name} {result}")))
}

fn edit_permission(server: &mut Server, call: &mut Call, is_given: bool) -> Result<Outcome> {
    let (name, permission): (String, String) = (call.arg()?, call.arg()?);
    server.runtime.universe_mut().players.edit_account(&name, |account| {
        account.permissions.remove(&permission);
        account.permissions.extend(is_given.then_some(permission));
    })?;
    Ok(permissions_of(server, &name))
}

fn list_permissions(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    Ok(permissions_of(server, &call.arg::<String>()?))
}

fn permissions_of(server: &Server, name: &str) -> Outcome {
    let account = server.universe().players.account_for(name, None).cloned().unwrap_or_default();
    let given = Vec::from_iter(account.permissions);
    let text = format!("{name} has {}", if given.is_empty() { "no permissions".to_owned() } else { given.join(", ") });
    let text = markup::escape(&text) + if account.is_operator { ", and is an operator" } else { "" };
    Outcome::new(text).with_data(json!({ "permissions": given, "operator": account.is_operator }))
}

fn kick(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let player = server.one_target(&call.arg::<Selector>()?)?;
    let (name, reason) =
        (server.describe(&[player]), call.optional_arg().unwrap_or_else(|| "Kicked by an operator".to_owned()));
    server.disconnect(server.id_of(player), &markup::escape(&reason));
    players::leave(server.runtime.universe_mut(), player)?;
    Ok(Outcome::new(format!("Kicked {name}: {}", markup::escape(&reason))))
}

fn ban(server: &mut Server, call: &mut Call) -> Result<Outcome> {
    let (name, reason): (String, String) =
        (call.arg()?, call.optional_arg().unwrap_or_else(|| "Banned by an operator".to_owned()));
    anyhow::ensure!(name != mortar_world::EVERYONE, "name one player");
    let shown = markup::escape(&reason);
    server
        .runtime
        .universe_mut()
        .players
        .edit_account(&name, |account| account.ban = Some(Ban { reason, expires: None }))?;
    if let Some(player) = server.universe().players.find(&name) {
        server.disconnect(server.id_of(player), &format!("You are banned from this server: {shown}"));
        players::leave(server.runtime.universe_mut(), player)?;
    }
    Ok(Outcome::new(format!("Banned {name}: {shown}")))
}

fn set_whitelist(server: &mut Server, is_on: bool) -> Outcome {
    server.runtime.universe_mut().players.access_mut().is_whitelist_on = is_on;
    Outcome::new(if is_on { "Only listed players and operators may join" } else { "Anyone may join" })
}

fn list(server: &Server, heading: &str, is_listed: fn(&Account) -> bool) -> Outcome {
    let names: Vec<&str> = server
        .universe()
        .players
        .accounts()
        .iter()
        .filter(|(_, account)| is_listed(account))
        .map(|(name, _)| name.as_str())
        .collect();
    let text = format!("{heading}: {}", if names.is_empty() { "nobody".to_owned() } else { names.join(", ") });
    Outcome::new(text).with_data(json!({ "players": names }))
}
