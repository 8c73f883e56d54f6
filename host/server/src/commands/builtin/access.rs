//! Who may join, and what they may do.

use anyhow::Result;
use mortar_rules::players;
use mortar_runtime::Runtime;
use mortar_world::{Account, Ban, Index, Selector};
use serde_json::json;

use super::targets::{describe, one_target};
use crate::{
    Outcome, access_files,
    commands::{Call, Services, syntax::Syntax},
    markup,
};

/// Lists the commands for operators, permissions, bans and the whitelist.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("op <name:@player>", "Lets a player use every command", |runtime, call| {
            edit(runtime, call, "is now an operator", |account| account.is_operator = true)
        }),
        Syntax::builtin("deop <name:@player>", "Takes that away", |runtime, call| {
            edit(runtime, call, "is no longer an operator", |account| account.is_operator = false)
        }),
        Syntax::builtin(
            "permission add <name:@player> <permission:word>",
            "Gives a permission; the name * is everyone",
            |runtime, call| edit_permission(runtime, call, true),
        ),
        Syntax::builtin("permission remove <name:@player> <permission:word>", "Takes one away", |runtime, call| {
            edit_permission(runtime, call, false)
        }),
        Syntax::builtin("permission list <name:@player>", "Lists those given to a name", list_permissions),
        Syntax::admin("kick <player:player> [reason:rest]", "Puts a player offline", kick),
        Syntax::admin("ban <name:@player> [reason:rest]", "Kicks a player, and keeps them out", ban),
        Syntax::builtin("pardon <name:@player>", "Ends a ban", |runtime, call| {
            edit(runtime, call, "is now free of any ban", |account| account.ban = None)
        }),
        Syntax::builtin("banlist", "Lists who is banned", |runtime, _| {
            Ok(list(runtime, "Banned", |account| account.ban.is_some()))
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
        Syntax::builtin("whitelist list", "Shows the list", |runtime, _| {
            Ok(list(runtime, "Whitelisted", |account| account.is_whitelisted))
        }),
        Syntax::admin(
            "whitelist reload",
            "Reads ops.json, whitelist.json and banned-players.json again",
            |services, _| {
                access_files::read(services.runtime, services.outside);
                Ok(list(services.runtime, "Whitelisted", |account| account.is_whitelisted))
            },
        ),
    ]
}

fn edit(runtime: &mut Runtime, call: &mut Call, result: &str, change: impl FnOnce(&mut Account)) -> Result<Outcome> {
    let name: String = call.arg()?;
    anyhow::ensure!(name != mortar_world::EVERYONE, "name one player");
    runtime.universe_mut().players.edit_account(&name, change)?;
    Ok(Outcome::new(format!("{name} {result}")))
}

fn edit_permission(runtime: &mut Runtime, call: &mut Call, is_given: bool) -> Result<Outcome> {
    let (name, permission): (String, String) = (call.arg()?, call.arg()?);
    runtime.universe_mut().players.edit_account(&name, |account| {
        account.permissions.remove(&permission);
        account.permissions.extend(is_given.then_some(permission));
    })?;
    Ok(permissions_of(runtime, &name))
}

fn list_permissions(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    Ok(permissions_of(runtime, &call.arg::<String>()?))
}

fn permissions_of(runtime: &Runtime, name: &str) -> Outcome {
    let account = runtime.universe().players.account_for(name, None).cloned().unwrap_or_default();
    let given = Vec::from_iter(account.permissions);
    let text = format!("{name} has {}", if given.is_empty() { "no permissions".to_owned() } else { given.join(", ") });
    let text = markup::escape(&text) + if account.is_operator { ", and is an operator" } else { "" };
    Outcome::new(text).with_data(json!({ "permissions": given, "operator": account.is_operator }))
}

fn kick(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let player = one_target(services.runtime.universe(), &call.arg::<Selector>()?)?;
    let (name, reason) = (
        describe(services.runtime.universe(), &[player]),
        call.optional_arg().unwrap_or_else(|| "Kicked by an operator".to_owned()),
    );
    put_offline(services, player, &markup::escape(&reason))?;
    Ok(Outcome::new(format!("Kicked {name}: {}", markup::escape(&reason))))
}

fn ban(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let (name, reason): (String, String) =
        (call.arg()?, call.optional_arg().unwrap_or_else(|| "Banned by an operator".to_owned()));
    anyhow::ensure!(name != mortar_world::EVERYONE, "name one player");
    let shown = markup::escape(&reason);
    services
        .runtime
        .universe_mut()
        .players
        .edit_account(&name, |account| account.ban = Some(Ban { reason, expires: None }))?;
    if let Some(player) = services.runtime.universe().players.find(&name) {
        put_offline(services, player, &format!("You are banned from this server: {shown}"))?;
    }
    Ok(Outcome::new(format!("Banned {name}: {shown}")))
}

/// Tells the player's client why, if they have one.
fn put_offline(services: &mut Services<'_>, player: Index, message: &str) -> Result<()> {
    if let Some(clients) = services.clients {
        clients.disconnect(services.runtime.universe().entities.id(player), message);
    }
    players::leave(services.runtime.universe_mut(), player)?;
    Ok(())
}

fn set_whitelist(runtime: &mut Runtime, is_on: bool) -> Outcome {
    runtime.universe_mut().players.access_mut().is_whitelist_on = is_on;
    Outcome::new(if is_on { "Only listed players and operators may join" } else { "Anyone may join" })
}

fn list(runtime: &Runtime, heading: &str, is_listed: fn(&Account) -> bool) -> Outcome {
    let names: Vec<&str> = runtime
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
