//! Kicks, bans and mutes.

use std::net::IpAddr;

use anyhow::{Result, anyhow, ensure};
use mortar_data::Error;
use mortar_rules::players;
use mortar_runtime::{Output, Runtime};
use mortar_world::{Ban, EVERYONE, Index, Selector};
use serde_json::json;

use super::{
    access::edit,
    durations::duration_seconds,
    targets::{describe, one_target},
};
use crate::{
    Outcome,
    commands::{Call, Services, syntax::Syntax},
    markup,
};

/// Lists the commands that keep players out or quiet.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::admin("kick <player:player> [reason:rest]", "Puts a player offline", kick),
        Syntax::admin("ban <name:@player> [reason:rest]", "Kicks a player, and keeps them out", |services, call| {
            let name: String = call.arg()?;
            ban(services, &name, Ban { reason: reason(call), expires: None })
        }),
        Syntax::admin(
            "tempban <name:@player> <time:word> [reason:rest]",
            "Does so for a time, such as 2h or 7d",
            |services, call| {
                let (name, expires): (String, _) = (call.arg()?, Some(end_after(services, &call.arg::<String>()?)?));
                ban(services, &name, Ban { reason: reason(call), expires })
            },
        ),
        Syntax::builtin("pardon <name:@player>", "Ends a ban", |runtime, call| {
            edit(runtime, call, "is now free of any ban", |account| account.ban = None)
        }),
        Syntax::admin(
            "ban-ip <address:@player> [reason:rest]",
            "Keeps out an address, or that of a player who is online",
            ban_address,
        ),
        Syntax::builtin("pardon-ip <address:word>", "Lets an address in again", pardon_address),
        Syntax::admin("banlist [kind:players|ips]", "Lists the bans, with their reasons", list_bans),
        Syntax::admin(
            "mute <name:@player> [time-and-reason:rest]",
            "Keeps a player from speaking, for good or for a time such as 10m",
            mute,
        ),
        Syntax::builtin("unmute <name:@player>", "Ends a mute", |runtime, call| {
            let name: String = call.arg()?;
            let key = key_of(runtime, &name)?;
            runtime.universe_mut().players.access_mut().mutes.remove(&key);
            Ok(Outcome::new(format!("{name} may speak")))
        }),
    ]
}

fn reason(call: &mut Call) -> String {
    call.optional_arg().unwrap_or_else(|| "Banned by an operator".to_owned())
}

/// Returns the time of day in seconds since 1970.
fn now(services: &Services<'_>) -> i64 {
    (services.outside.now(services.runtime.universe().tick()) / 1_000).cast_signed()
}

fn end_after(services: &Services<'_>, time: &str) -> Result<i64> {
    let seconds = duration_seconds(time)?;
    ensure!(seconds >= 1.0, "the time must be at least a second");
    Ok(now(services).saturating_add(seconds as i64))
}

fn kick(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let player = one_target(services.runtime.universe(), &call.arg::<Selector>()?)?;
    let name = describe(services.runtime.universe(), &[player]);
    let reason = markup::escape(&call.optional_arg().unwrap_or_else(|| "Kicked by an operator".to_owned()));
    put_offline(services, player, &reason)?;
    Ok(Outcome::new(format!("Kicked {name}: {reason}")))
}

fn ban(services: &mut Services<'_>, name: &str, ban: Ban) -> Result<Outcome> {
    ensure!(name != EVERYONE, "name one player");
    let (shown, expires) = (markup::escape(&ban.explained_at(now(services))), ban.expires);
    services.runtime.universe_mut().players.edit_account(name, |account| account.ban = Some(ban))?;
    if let Some(player) = services.runtime.universe().players.find(name) {
        put_offline(services, player, &format!("You are banned from this server: {shown}"))?;
    }
    let outcome = Outcome::new(format!("Banned {name}: {shown}"));
    Ok(expires.into_iter().fold(outcome, |outcome, expires| outcome.with_data(json!({ "expires": expires }))))
}

fn ban_address(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let (word, reason): (String, _) = (call.arg()?, reason(call));
    let clients = services.clients;
    // The simulation knows no addresses, so a recording keeps the answer.
    let (address, names): (String, Vec<String>) = services.outside.ask(format!("who is at {word}"), |_| {
        let online = || clients.into_iter().flat_map(|clients| clients.addresses());
        let of_player = || online().find(|(name, _)| name.eq_ignore_ascii_case(&word)).map(|(_, address)| address);
        let address = word.parse().ok().or_else(of_player).map(|address: IpAddr| address.to_canonical());
        let unknown = || Error::NotFound(format!("`{word:.60}` is neither an address nor a player with a game client"));
        let address = address.ok_or_else(unknown)?;
        let there = online().filter(|(_, other)| other.to_canonical() == address);
        Ok((address.to_string(), there.map(|(name, _)| name.to_owned()).collect()))
    })?;
    let shown = markup::escape(&reason);
    let bans = &mut services.runtime.universe_mut().players.access_mut().banned_addresses;
    bans.insert(address.clone(), Ban { reason, expires: None });
    for name in &names {
        if let Some(player) = services.runtime.universe().players.find(name) {
            put_offline(services, player, &format!("Your address is banned from this server: {shown}"))?;
        }
    }
    let kicked = if names.is_empty() { String::new() } else { format!(", and kicked {}", names.join(", ")) };
    Ok(Outcome::new(format!("Banned {address}{kicked}: {shown}"))
        .with_data(json!({ "address": address, "players": names })))
}

fn pardon_address(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let word: String = call.arg()?;
    let address =
        word.parse::<IpAddr>().map_err(|_| anyhow!("`{word:.60}` is not an address; `banlist ips` lists them"))?;
    runtime.universe_mut().players.access_mut().banned_addresses.remove(&address.to_canonical().to_string());
    Ok(Outcome::new(format!("{address} is now free of any ban")))
}

fn list_bans(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let (kind, now, players) = (call.optional_arg::<String>(), now(services), &services.runtime.universe().players);
    let is_listed = |listed: &str, ban: &Ban| kind.as_ref().is_none_or(|kind| kind == listed) && ban.holds_at(now);
    let of_players = players.accounts().iter().filter_map(|(name, account)| Some((name, account.ban.as_ref()?)));
    let of_players: Vec<_> = of_players.filter(|(_, ban)| is_listed("players", ban)).collect();
    let of_addresses = players.access().banned_addresses.iter().filter(|(_, ban)| is_listed("ips", ban));
    let bans: Vec<_> = of_players.iter().copied().chain(of_addresses).collect();
    let lines: String =
        bans.iter().map(|(whom, ban)| format!("\n&e{whom}&r: {}", markup::escape(&ban.explained_at(now)))).collect();
    let data = json!({
        "players": Vec::from_iter(of_players.iter().map(|(name, _)| name)),
        "bans": Vec::from_iter(bans.iter().map(|(whom, ban)| json!({ "name": whom, "reason": ban.reason, "expires": ban.expires }))),
    });
    Ok(Outcome::new(format!("Banned:{}", if lines.is_empty() { " nobody" } else { &lines })).with_data(data))
}

fn mute(services: &mut Services<'_>, call: &mut Call) -> Result<Outcome> {
    let (name, rest): (String, String) = (call.arg()?, call.optional_arg().unwrap_or_default());
    let key = key_of(services.runtime, &name)?;
    let (expires, reason) = match rest.split_once(' ').unwrap_or((&rest, "")) {
        (time, reason) if time.starts_with(|it: char| it.is_ascii_digit()) => {
            (Some(end_after(services, time)?), reason)
        }
        _ => (None, rest.as_str()),
    };
    let reason = Some(reason.trim()).filter(|reason| !reason.is_empty()).unwrap_or("Muted by an operator").to_owned();
    let (mute, now) = (Ban { reason, expires }, now(services));
    let shown = markup::escape(&mute.explained_at(now));
    let mutes = &mut services.runtime.universe_mut().players.access_mut().mutes;
    mutes.retain(|_, earlier| earlier.holds_at(now));
    mutes.insert(key, mute);
    if let Some(player) = services.runtime.universe().players.find(&name) {
        let to = services.runtime.universe().entities.player_name(player).to_owned();
        services.runtime.emit(Output::Chat { to, text: format!("&cYou are muted: {shown}") });
    }
    Ok(Outcome::new(format!("Muted {name}: {shown}")).with_data(json!({ "expires": expires })))
}

fn key_of(runtime: &Runtime, name: &str) -> Result<String> {
    let universe = runtime.universe();
    let online =
        universe.players.find(name).and_then(|player| Some(universe.entities.player(player).ok()?.key.as_str()));
    let key = online.or_else(|| universe.players.offline(name)?.player_key());
    key.map(str::to_owned).ok_or_else(|| anyhow!("nobody called \"{name:.80}\" has played here"))
}

/// Tells the player's client why, if they have one.
fn put_offline(services: &mut Services<'_>, player: Index, message: &str) -> Result<()> {
    if let Some(clients) = services.clients {
        clients.disconnect(services.runtime.universe().entities.id(player), message);
    }
    players::leave(services.runtime.universe_mut(), player)?;
    Ok(())
}
