//! `player NAME ...`: what a stand-in does as a game client would, so that the hooks hear of it.

use anyhow::{Result, ensure};
use mortar_data::{BlockPos, Face, GameMode, Hand};
use mortar_rules::building;
use mortar_runtime::{Runtime, attempts};
use mortar_world::{Action, BlockHit, Clicked, EntityId, Task, Universe, check_sign_lines};
use serde_json::json;

use super::stand_ins::stand_in;
use crate::{
    Outcome,
    commands::{Call, Sender, complete, syntax::Syntax},
    markup,
};

/// This is the parameter that [`face`] reads.
pub const FACE: &str = "[face:down|up|north|south|west|east]";

/// Lists these forms of `player`.
pub fn commands() -> Vec<Syntax> {
    let command =
        |rest: &str, help: &str, handler| Syntax::builtin(&format!("player <name:@player> {rest}"), help, handler);
    vec![
        command("chat <text:rest>", "Says something in chat", chat),
        command("complete [line:rest]", "Lists what Tab offers them; end with `?` for a new word", completions),
        command("sneak <state:on|off>", "Crouches, or stands up", |runtime, call| switch(runtime, call, Action::Sneak)),
        command("sprint <state:on|off>", "Starts or stops sprinting", |runtime, call| {
            switch(runtime, call, Action::Sprint)
        }),
        command("fly <state:on|off>", "Starts or stops flying, if they may", |runtime, call| {
            switch(runtime, call, Action::Fly)
        }),
        command("swing", "Swings their main hand", |runtime, call| act(runtime, call, |_| Action::Swing(Hand::Main))),
        command("swap", "Swaps what their hands hold", |runtime, call| act(runtime, call, |_| Action::SwapHands)),
        command("close", "Closes their menu or window", |runtime, call| act(runtime, call, |_| Action::CloseWindow)),
        command("drop [count:stack]", "Throws away one of what they hold, or the stack", |runtime, call| {
            act(runtime, call, |call| Action::Drop { whole_stack: call.optional_arg::<String>().is_some() })
        }),
        command(&format!("punch <block:block-position> {FACE}"), "Left-clicks a block, without breaking it", punch),
        command("mine <block:block-position>", "Digs a block as time runs, and collects what drops", mine),
        command("write <sign:block-position> <lines:rest>", "Writes on a sign, with `|` between the lines", write),
    ]
}

/// Reads the side of a block, which is its top unless another is named.
pub fn face(call: &mut Call) -> Face {
    let named = call.optional_arg::<String>();
    Face::ALL.into_iter().find(|face| named.as_deref() == Some(face.name())).unwrap_or(Face::Up)
}

fn actor(runtime: &Runtime, call: &mut Call) -> Result<EntityId> {
    Ok(runtime.universe().entities.id(stand_in(runtime, call)?))
}

fn act(runtime: &mut Runtime, call: &mut Call, action: impl FnOnce(&mut Call) -> Action) -> Result<Outcome> {
    let player = actor(runtime, call)?;
    attempts::act(runtime, player, action(call))?;
    Ok(Outcome::new("Done, as far as the hooks allow"))
}

fn switch(runtime: &mut Runtime, call: &mut Call, action: fn(bool) -> Action) -> Result<Outcome> {
    act(runtime, call, |call| action(call.optional_arg::<String>().as_deref() == Some("on")))
}

fn chat(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, text) = (actor(runtime, call)?, typed(call)?);
    let is_said = attempts::chat(runtime, player, &text)?;
    Ok(Outcome::new(if is_said { "" } else { "Nobody has read that" }).with_data(json!({ "said": is_said })))
}

fn completions(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, line) = (actor(runtime, call)?, call.optional_arg::<String>().unwrap_or_default());
    let words = complete(runtime, Sender::of_player(player), line.strip_suffix('?').unwrap_or(&line));
    let words = words.with_plugins(runtime).words();
    Ok(Outcome::new(markup::escape(&words.join(" "))).with_data(json!({ "words": words })))
}

fn punch(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, position): (EntityId, BlockPos) = (actor(runtime, call)?, call.arg()?);
    let allowed = attempts::may_click_block(runtime, player, (position, face(call)), false);
    let text = if allowed { format!("Punched {position}") } else { "A plugin has taken that click".to_owned() };
    Ok(Outcome::new(text).with_data(json!({ "allowed": allowed })))
}

fn mine(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (index, position): (_, BlockPos) = (stand_in(runtime, call)?, call.arg()?);
    let Universe { entities, worlds, .. } = runtime.universe();
    let (player, mode) = (entities.id(index), entities.player(index)?.game_mode);
    let block = worlds.block_at(entities.body(index).world, position);
    ensure!(matches!(mode, GameMode::Survival | GameMode::Creative), "nobody digs in {} mode", mode.name());
    ensure!(
        !block.is_air() && !block.is_fluid() && (block.hardness() >= 0.0 || mode == GameMode::Creative),
        "the {} at {position} cannot be dug",
        block.name()
    );
    ensure!(attempts::may_click_block(runtime, player, (position, Face::Up), false), "a plugin has taken that click");
    let entities = &mut runtime.universe_mut().entities;
    entities.set_task(entities.index(player)?, Some(Task::Mine { block: position, progress: 0.0 }))?;
    Ok(Outcome::new(format!("Digging the {} at {position}", block.name())))
}

fn write(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (index, position): (_, BlockPos) = (stand_in(runtime, call)?, call.arg()?);
    let lines = check_sign_lines(typed(call)?.split('|').map(|line| line.trim().to_owned()).collect())?;
    let (player, world) = (runtime.universe().entities.id(index), runtime.universe().entities.body(index).world);
    let before = runtime.universe().worlds.sign(world, position)?;
    ensure!(before.is_some(), "there is no sign at {position}");
    // The editor is open already on a sign that they have just placed.
    if runtime
        .universe()
        .entities
        .activity(index)
        .and_then(|activity| activity.sign)
        .is_none_or(|(at, _)| at != position)
    {
        let hit = BlockHit { position, face: Face::Up, is_upper_half: true };
        building::right_click(runtime.universe_mut(), index, Hand::Main, Clicked::Block(hit));
        runtime.settle();
    }
    attempts::act(runtime, player, Action::WriteSign(position, lines))?;
    let is_written = runtime.universe().worlds.sign(world, position)? != before;
    let text = format!("The sign at {position} {}", if is_written { "has changed" } else { "is as it was" });
    Ok(Outcome::new(text).with_data(json!({ "written": is_written })))
}

/// Reads text that a game client could have sent.
fn typed(call: &mut Call) -> Result<String> {
    let text: String = call.arg()?;
    ensure!(
        !text.contains(|letter: char| letter.is_control() || letter == '§'),
        "a player cannot type § or a control character"
    );
    Ok(text)
}
