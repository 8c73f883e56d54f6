//! Commands that put text in chat or on the screen.

use anyhow::{Result, bail, ensure};
use mortar_data::{TitleStep, parse_text_component, rich_markup_of};
use mortar_nbt::Value;
use mortar_runtime::{Output, Runtime, attempts};
use mortar_text::MAX_RICH_BYTES;
use mortar_world::Index;

use super::{
    durations::duration_ticks,
    targets::{describe, players_or_sender, targets},
};
use crate::{
    Outcome,
    commands::{Call, Sender, selectors::selector, syntax::Syntax},
    markup,
};

/// A `selector` in a text names this many entities at most, and a text has at most as many selectors.
const MOST_NAMED: usize = 16;

/// Lists the commands for chat and titles.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("msg <player:@player> <message:rest>", "Whispers to a player", whisper).for_everyone(),
        Syntax::builtin("me <action:rest>", "Tells everyone what you do", emote).for_everyone(),
        Syntax::builtin("say <message:rest>", "Sends a message to everyone", |runtime, call| {
            let text = format!("[{}] {}", speaker(runtime, call.sender), markup::escape(&call.arg::<String>()?));
            broadcast(runtime, text)
        }),
        Syntax::builtin("broadcast <message:rest>", "Sends text with && colours to everyone", |runtime, call| {
            broadcast(runtime, call.arg::<String>()?.replace(char::is_control, " "))
        }),
        Syntax::builtin(
            "tellraw <players:targets> <json:rest>",
            "Sends a text component to their chat",
            |runtime, call| show_text(runtime, call, |to, text| Output::Chat { to, text }),
        ),
        Syntax::builtin("title <players:targets> title <json:rest>", "Shows a title", |runtime, call| {
            show_text(runtime, call, |to, text| Output::TitleStep { to, step: TitleStep::Title(text) })
        }),
        Syntax::builtin("title <players:targets> subtitle <json:rest>", "Sets the line under it", |runtime, call| {
            show_text(runtime, call, |to, text| Output::TitleStep { to, step: TitleStep::Subtitle(text) })
        }),
        Syntax::builtin("title <players:targets> actionbar <json:rest>", "Writes above the hotbar", |runtime, call| {
            show_text(runtime, call, |to, text| Output::ActionBar { to, text })
        }),
        Syntax::builtin(
            "title <players:targets> times <fade-in:word> <stay:word> <fade-out:word>",
            "Sets how long titles show",
            set_times,
        ),
        Syntax::builtin("title <players:targets> <how:clear|reset>", "Hides it; `reset` also forgets the times", clear),
    ]
}

/// What a player types has no colours, whichever sign they use.
fn verbatim(text: &str) -> String {
    markup::escape(&text.replace('§', ""))
}

fn speaker(runtime: &Runtime, sender: Sender) -> String {
    let universe = runtime.universe();
    sender.actor().and_then(|id| universe.entities.find(id)).map_or("Server".to_owned(), |it| name_of(runtime, it))
}

fn name_of(runtime: &Runtime, entity: Index) -> String {
    let entities = &runtime.universe().entities;
    let name = entities.details(entity).name.as_deref();
    name.map_or_else(|| entities.body(entity).kind.name().to_owned(), |name| markup::escape(&markup::to_plain(name)))
}

fn broadcast(runtime: &mut Runtime, text: String) -> Result<Outcome> {
    runtime.emit(Output::Broadcast { text });
    Ok(Outcome::new(""))
}

fn whisper(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (whom, text): (String, String) = (call.arg()?, verbatim(&call.arg::<String>()?));
    let readers = if call.sender.has_permission(runtime, "mortar.command.say") && whom.starts_with('@') {
        targets(runtime.universe(), &selector(runtime, call.sender, &whom)?)?
    } else {
        ensure!(!whom.starts_with('@'), "name one player");
        vec![runtime.universe().player_named(&whom)?]
    };
    readers.iter().try_for_each(|&reader| runtime.universe().entities.player(reader).map(drop))?;
    let typist = call.sender.player.and_then(|id| runtime.universe().entities.find(id));
    if let Some(refusal) = typist.and_then(|player| attempts::refusal_of_speech(runtime, player)) {
        bail!(refusal);
    }
    let heard = format!("&7&o{} whispers to you: {text}", speaker(runtime, call.sender));
    tell_each(runtime, &readers, |to| Output::Chat { to, text: heard.clone() });
    Ok(Outcome::new(format!("&7&oYou whisper to {}: {text}", describe(runtime.universe(), &readers))))
}

fn emote(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let action: String = call.arg()?;
    match call.sender.player.filter(|_| call.sender.actor() == call.sender.player) {
        Some(player) => Ok(attempts::emote(runtime, player, &action).map(|_| Outcome::new(""))?),
        None => broadcast(runtime, format!("* {} {}", speaker(runtime, call.sender), verbatim(&action))),
    }
}

fn show_text(runtime: &mut Runtime, call: &mut Call, output: fn(String, String) -> Output) -> Result<Outcome> {
    let (players, mut component) = (players_or_sender(runtime, call)?, parse_text_component(&call.arg::<String>()?)?);
    fill_in_names(runtime, call.sender, &mut component, &mut 0)?;
    let text = rich_markup_of(&component);
    ensure!(text.len() <= MAX_RICH_BYTES, "a text comes to at most {MAX_RICH_BYTES} bytes");
    tell_each(runtime, &players, |to| output(to, text.clone()));
    Ok(Outcome::new(""))
}

/// Turns each `{selector:"@p"}` into the names that it picks.
fn fill_in_names(runtime: &Runtime, sender: Sender, component: &mut Value, filled: &mut usize) -> Result<()> {
    match component {
        Value::List(parts) => parts.iter_mut().try_for_each(|part| fill_in_names(runtime, sender, part, filled)),
        Value::Compound(entries) => {
            if let Some(word) = entries.get("selector").and_then(Value::as_str) {
                *filled += 1;
                ensure!(*filled <= MOST_NAMED, "a text has at most {MOST_NAMED} selectors");
                let picked = runtime.universe().entities.select(&selector(runtime, sender, word)?);
                let names = picked.into_iter().take(MOST_NAMED).map(|it| markup::to_plain(&name_of(runtime, it)));
                entries.insert("text".into(), Value::String(names.collect::<Vec<_>>().join(", ")));
            }
            entries.get_mut("extra").map_or(Ok(()), |extra| fill_in_names(runtime, sender, extra, filled))
        }
        _ => Ok(()),
    }
}

fn set_times(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let players = players_or_sender(runtime, call)?;
    let mut ticks = || anyhow::Ok(duration_ticks(&call.arg::<String>()?)? as u32);
    let times = [ticks()?, ticks()?, ticks()?];
    tell_each(runtime, &players, |to| Output::TitleStep { to, step: TitleStep::Times(times) });
    Ok(Outcome::new(""))
}

fn clear(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (players, resets_times) = (players_or_sender(runtime, call)?, call.arg::<String>()? == "reset");
    tell_each(runtime, &players, |to| Output::TitleStep { to, step: TitleStep::Clear { resets_times } });
    Ok(Outcome::new(""))
}

/// Sends each player the output that is made from their name.
pub(super) fn tell_each(runtime: &mut Runtime, players: &[Index], output: impl Fn(String) -> Output) {
    for &player in players {
        runtime.emit(output(runtime.universe().entities.player_name(player).to_owned()));
    }
}
