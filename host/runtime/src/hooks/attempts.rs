//! What players try to do that the hooks decide on the spot.
//!
//! None of it waits in a queue. If a judge is too short of fuel to be asked, the attempt is refused, and the player can
//! try again.

use mortar_data::{BlockPos, ClickMode, EquipmentSlot, Face, GameMode, ItemStack, Result};
use mortar_rules::{actions, players, signs, travel, windows};
use mortar_world::{
    Action, BlockChange, ChatMessage, EntityId, Event, Index, Involved, Location, OwnerId, Topic, Universe, Window,
    check_sign_lines, window_slots,
};
use wasmtime::{Store, ensure, format_err};

pub use super::containers::craft;
use super::{Panel, requests};
use crate::{
    Grant, Output, Runtime,
    bindings::{
        exports::mortar::plugin::{
            chat_hooks::ChatVerdict,
            click_hooks::BlockClick,
            command_hooks::{CommandVerdict, TypedCommand},
            inventory_hooks::SlotClick,
            login_hooks::Login,
            sign_hooks::{SignEdit, SignVerdict},
        },
        mortar::plugin::types::Verdict,
    },
    context::Context,
    imports::check_line,
    sandbox::Exports,
    wit::Level,
};

const MAX_TEXT_BYTES: usize = 8 << 10;
const MOST_RECIPIENTS: usize = 4_096;
const MOST_COMPLETIONS: usize = 1_000;
const MAX_COMPLETION_BYTES: usize = 256;
const BUSY: &str = "The server is busy. Try again.";

/// What a line means, as far as the command hooks may know.
pub struct Typed {
    /// This is the first word of the command that it means.
    pub name: String,
    /// This is the line without its secret arguments.
    pub masked: String,
    /// This plugin may see the secret arguments.
    pub owner: Option<OwnerId>,
}

/// Does what a player claims, as far as the hooks and the rules allow.
pub fn act(runtime: &mut Runtime, player: EntityId, action: Action) -> Result<()> {
    if let Action::WriteSign(position, lines) = action {
        return write_sign(runtime, player, position, lines.map(|line| mortar_text::escape(&line)));
    }
    let index = runtime.universe().entities.index(player)?;
    if !may(runtime, index, &action) {
        return Ok(());
    }
    actions::act(&mut runtime.core.universe, index, action)
}

/// Says what a player typed, as the hooks leave it. Returns whether it was said.
pub fn chat(runtime: &mut Runtime, player: EntityId, text: &str) -> Result<bool> {
    speak(runtime, player, |name| format!("<{name}> "), text)
}

/// Says what a player does, for `me`. The hooks take it for chat.
pub fn emote(runtime: &mut Runtime, player: EntityId, text: &str) -> Result<bool> {
    speak(runtime, player, |name| format!("* {name} "), text)
}

/// Returns what to tell a player who is muted.
pub fn refusal_of_speech(runtime: &mut Runtime, player: Index) -> Option<String> {
    let core = &mut *runtime.core;
    let mute = core.universe.players.access().mutes.get(&core.universe.entities.player(player).ok()?.key)?;
    let now = (core.environment.now(core.universe.tick()) / 1_000).cast_signed();
    mute.holds_at(now).then(|| format!("You are muted: {}", mute.explained_at(now)))
}

fn speak(runtime: &mut Runtime, player: EntityId, before: fn(&str) -> String, text: &str) -> Result<bool> {
    let index = runtime.universe().entities.index(player)?;
    let name = runtime.universe().entities.player_name(index).to_owned();
    if let Some(refusal) = refusal_of_speech(runtime, index) {
        runtime.emit(Output::Chat { to: name, text: format!("&c{}", mortar_text::escape(&refusal)) });
        return Ok(false);
    }
    let (before, text) = (before(&name), text.to_owned());
    let mut message = ChatMessage { player, before, text, after: String::new(), recipients: None };
    let Some(panel) = panel_for(runtime, Topic::ChatHook, player) else {
        runtime.emit(Output::Chat { to: name, text: format!("&c{BUSY}") });
        return Ok(false);
    };
    let is_said = panel.decides(runtime, "allow-chat", &mut message, |exports, store, message| {
        match exports.chat_hooks()?.call_allow_chat(store, &message.clone().into())? {
            ChatVerdict::Deny => return Ok(Verdict::Deny),
            ChatVerdict::Allow => {}
            ChatVerdict::Change(new) => {
                let (bytes, readers) =
                    (new.before.len() + new.text.len() + new.after.len(), new.recipients.iter().flatten());
                ensure!(bytes <= MAX_TEXT_BYTES, "a chat message has at most {MAX_TEXT_BYTES} bytes, not {bytes}");
                ensure!(readers.count() <= MOST_RECIPIENTS, "a chat message has at most {MOST_RECIPIENTS} recipients");
                let recipients = new.recipients.map(|ids| ids.into_iter().map(EntityId).collect());
                *message = ChatMessage { player, before: new.before, text: new.text, after: new.after, recipients };
            }
        }
        Ok(Verdict::Allow)
    });
    if is_said {
        say(runtime, message);
    }
    Ok(is_said)
}

/// Returns the line to run in place of what a player typed, or the text to show them if it may not run.
pub fn command(
    runtime: &mut Runtime,
    player: EntityId,
    line: &str,
    read: impl Fn(&Runtime, &str) -> Typed,
) -> std::result::Result<String, String> {
    let panel = panel_for(runtime, Topic::CommandHook, player).ok_or(BUSY)?;
    let mut state = (line.to_owned(), "That command cannot be used now.".to_owned());
    for &judge in &panel.judges {
        // Each judge is shown the line as the last one left it.
        let Typed { name, masked, owner } = read(runtime, &state.0);
        let line = if owner == Some(judge.0) { state.0.clone() } else { masked };
        let (typed, panel) = (TypedCommand { player: player.0, name, line }, Panel { judges: vec![judge], ..panel });
        let allowed = panel.decides(runtime, "allow-command", &mut state, |exports, store, (line, refusal)| {
            match exports.command_hooks()?.call_allow_command(&mut *store, &typed)? {
                CommandVerdict::Allow => return Ok(Verdict::Allow),
                CommandVerdict::Deny(text) => *refusal = format!("{text:.2000}"),
                CommandVerdict::Rewrite(new) => {
                    // Or a plugin could make an operator run anything.
                    let checked = store.data_mut().require_grant(Grant::RunCommands).and_then(|()| check_line(&new));
                    checked.map_err(|cause| format_err!("it cannot rewrite a command: {cause}"))?;
                    *line = new;
                    return Ok(Verdict::Allow);
                }
            }
            Ok(Verdict::Deny)
        });
        if !allowed {
            return Err(state.1);
        }
    }
    Ok(state.0)
}

/// Returns why someone may not join, if the hooks refuse them.
pub fn refusal_of_login(
    runtime: &mut Runtime,
    name: &str,
    uuid: Option<&str>,
    address: Option<&str>,
) -> Option<String> {
    let panel = Panel::of(runtime, Topic::LoginHook, &Involved::default(), None);
    if panel.is_busy(runtime) {
        return Some(BUSY.to_owned());
    }
    let key = players::key_for(&runtime.universe().players, name, uuid);
    let login = Login { name: name.to_owned(), key, address: address.map(str::to_owned) };
    let mut reason = "The server cannot let anyone in now.".to_owned();
    let allowed = panel.decides(runtime, "refuse-login", &mut reason, |exports, store, reason| {
        let Some(given) = exports.login_hooks()?.call_refuse_login(store, &login)? else { return Ok(Verdict::Allow) };
        *reason = format!("{given:.2000}");
        Ok(Verdict::Deny)
    });
    (!allowed).then_some(reason)
}

/// Teleports an entity for a command. The hooks have a say if it is a player. Returns where it went, if it did.
pub fn teleport(runtime: &mut Runtime, id: EntityId, to: Location) -> Result<Option<Location>> {
    let (universe, index) = (runtime.universe(), runtime.universe().entities.index(id)?);
    let panel = Panel::of(runtime, Topic::TravelHook, &universe.involved(to.world, [None; 2]), Some(id));
    if panel.is_empty() || !universe.entities.body(index).is_player() {
        return travel::go(&mut runtime.core.universe, index, to).map(|()| Some(to));
    }
    travel::check_location(&universe.worlds, to)?;
    Ok(if panel.is_busy(runtime) { None } else { requests::settle_travel(runtime, &panel, id, "command", to) })
}

/// Asks a plugin for the words of one of its lists of suggestions.
pub fn complete(
    runtime: &mut Runtime,
    owner: OwnerId,
    player: Option<EntityId>,
    list: &str,
    line: &str,
) -> Vec<String> {
    if !runtime.has_spare_budget(owner) || runtime.is_resting(owner) {
        return Vec::new();
    }
    let words = runtime.call(owner, "complete", |exports, store| {
        exports.completions()?.call_complete(store, player.map(|id| id.0), list, line)
    });
    words.into_iter().flatten().take(MOST_COMPLETIONS).filter(|word| word.len() <= MAX_COMPLETION_BYTES).collect()
}

/// Asks the hooks about a click on a side of a block.
pub fn may_click_block(
    runtime: &mut Runtime,
    player: EntityId,
    (position, face): (BlockPos, Face),
    right: bool,
) -> bool {
    allows(runtime, Topic::BlockClickHook, player, "allow-block-click", |exports, store| {
        let entities = &store.data().core.universe.entities;
        let Some(index) = entities.find(player) else { return Ok(Verdict::Deny) };
        let (in_world, held) = (entities.body(index).world.0, held_by(&store.data().core.universe, index));
        let (position, face, held) = (position.into(), face.into(), held.map(Into::into));
        let click = BlockClick { player: player.0, in_world, position, face, right, held };
        exports.click_hooks()?.call_allow_block_click(store, &click)
    })
}

pub(super) fn allows(
    runtime: &mut Runtime,
    topic: Topic,
    player: EntityId,
    what: &str,
    hook: impl Fn(&Exports, &mut Store<Context>) -> wasmtime::Result<Verdict>,
) -> bool {
    panel_for(runtime, topic, player).is_some_and(|panel| panel.allows(runtime, what, hook))
}

/// Returns the hooks that have a say in what a player does, unless one cannot be asked now.
pub(super) fn panel_for(runtime: &Runtime, topic: Topic, player: EntityId) -> Option<Panel> {
    let universe = runtime.universe();
    let involved = universe.involved(universe.entities.body(universe.entities.find(player)?).world, [None; 2]);
    Some(Panel::of(runtime, topic, &involved, Some(player))).filter(|panel| !panel.is_busy(runtime))
}

fn may(runtime: &mut Runtime, index: Index, action: &Action) -> bool {
    let Universe { entities, events, .. } = runtime.universe();
    let player = entities.id(index);
    // The rules refuse all of it to these, so no hook needs to hear of it.
    if entities.body(index).health <= 0.0 || entities.is_in_mode(index, GameMode::Spectator) {
        return true;
    }
    let thrown = match *action {
        Action::StartDigging(position, face) => {
            return !actions::can_reach_block(entities, index, position)
                || may_click_block(runtime, player, (position, face), false);
        }
        Action::SwapHands => {
            return allows(runtime, Topic::SwapHook, player, "allow-swap-hands", |exports, store| {
                exports.inventory_hooks()?.call_allow_swap_hands(store, player.0)
            });
        }
        Action::Drop { whole_stack } => held_by(runtime.universe(), index)
            .map(|held| ItemStack { count: if whole_stack { held.count } else { 1 }, ..held.clone() }),
        Action::CreativeSlot(slot, ref stack) if entities.is_in_mode(index, GameMode::Creative) => {
            if slot >= 0 && !may_click_slot(runtime, index, (slot, "creative", 0), stack.as_ref()) {
                return false;
            }
            stack.clone().filter(|_| slot < 0)
        }
        Action::Click(click) if events.is_wanted(Topic::SlotHook) || events.is_wanted(Topic::DropHook) => {
            windows::check_window(&mut runtime.core.universe, index);
            let cursor = runtime.universe().entities.activity(index).and_then(|activity| activity.cursor.clone());
            if !may_click_slot(runtime, index, (click.slot, name_of(click.mode), click.button), cursor.as_ref()) {
                return false;
            }
            let thrown = windows::thrown_by(runtime.universe(), index, click);
            return thrown.iter().all(|stack| may_drop(runtime, player, stack));
        }
        Action::PlaceRecipe { .. } => return may_move_items(runtime, index),
        _ => None,
    };
    thrown.is_none_or(|stack| may_drop(runtime, player, &stack))
}

fn may_drop(runtime: &mut Runtime, player: EntityId, stack: &ItemStack) -> bool {
    allows(runtime, Topic::DropHook, player, "allow-drop", |exports, store| {
        exports.inventory_hooks()?.call_allow_drop(store, player.0, &stack.into())
    })
}

/// Asks about a move of many items, such as the recipe book's. The hooks take it for a shift-click on no slot.
pub(super) fn may_move_items(runtime: &mut Runtime, player: Index) -> bool {
    may_click_slot(runtime, player, (-1, name_of(ClickMode::QuickMove), 0), None)
}

fn may_click_slot(
    runtime: &mut Runtime,
    index: Index,
    (slot, mode, button): (i16, &str, u8),
    cursor: Option<&ItemStack>,
) -> bool {
    let Universe { entities, events, .. } = runtime.universe();
    let window = entities.activity(index).and_then(|activity| activity.window.as_ref());
    let containers = match window {
        Some(Window::Menu(_)) => return true,
        _ if !events.is_wanted(Topic::SlotHook) => return true,
        Some(window) => window.blocks().into_iter().map(|position| Some(position.into())).collect(),
        None => vec![None],
    };
    let (player, slots) = (entities.id(index), window_slots(runtime.universe(), index));
    let slot = u8::try_from(slot).ok().filter(|&slot| usize::from(slot) < slots.len());
    let (item, cursor) =
        (slot.and_then(|slot| slots[usize::from(slot)].as_ref()).map(Into::into), cursor.map(Into::into));
    let click = SlotClick { player: player.0, container: None, slot, mode: mode.to_owned(), button, item, cursor };
    // A double chest is asked about for each half, since the two may have different keepers.
    containers.into_iter().all(|container| {
        allows(runtime, Topic::SlotHook, player, "allow-slot-click", |exports, store| {
            exports.inventory_hooks()?.call_allow_slot_click(store, &SlotClick { container, ..click.clone() })
        })
    })
}

fn name_of(mode: ClickMode) -> &'static str {
    match mode {
        ClickMode::Pickup => "pickup",
        ClickMode::QuickMove => "quick_move",
        ClickMode::Swap => "swap",
        ClickMode::Clone => "clone",
        ClickMode::Throw => "throw",
        ClickMode::Drag => "drag",
        ClickMode::PickupAll => "pickup_all",
    }
}

fn held_by(universe: &Universe, player: Index) -> Option<&ItemStack> {
    universe.entities.details(player).equipment(EquipmentSlot::MainHand)
}

fn write_sign(runtime: &mut Runtime, player: EntityId, position: BlockPos, typed: [String; 4]) -> Result<()> {
    let index = runtime.universe().entities.index(player)?;
    let Some(front) = signs::close(&mut runtime.core.universe, index, position) else { return Ok(()) };
    let world = runtime.universe().entities.body(index).world;
    let block = runtime.universe().worlds.block_at(world, position);
    // A client sends a line back without its codes. One that it has left alone keeps them.
    let sign = runtime.universe().worlds.sign(world, position)?.unwrap_or_default();
    let kept = (if front { sign.front } else { sign.back }).lines.into_iter().zip(typed);
    let is_same = |old: &str, new: &str| mortar_text::plain(old) == mortar_text::plain(new);
    let mut lines = check_sign_lines(kept.map(|(old, new)| if is_same(&old, &new) { old } else { new }).collect())?;

    // So that a plugin which guards blocks guards their text too.
    let change = BlockChange { world, position, block, actor: Some(player) };
    let may_build =
        panel_for(runtime, Topic::PlaceHook, player).is_some_and(|it| requests::allows_place(runtime, &it, change));
    let Some(panel) = panel_for(runtime, Topic::SignHook, player).filter(|_| may_build) else { return Ok(()) };
    let allowed = panel.decides(runtime, "allow-sign", &mut lines, |exports, store, lines| {
        let edit =
            SignEdit { player: player.0, in_world: world.0, position: position.into(), front, lines: lines.to_vec() };
        match exports.sign_hooks()?.call_allow_sign(store, &edit)? {
            SignVerdict::Deny => return Ok(Verdict::Deny),
            SignVerdict::Allow => {}
            SignVerdict::Change(new) => *lines = check_sign_lines(new).map_err(|cause| format_err!("{cause}"))?,
        }
        Ok(Verdict::Allow)
    });
    if allowed { signs::write(&mut runtime.core.universe.worlds, world, (position, front), lines) } else { Ok(()) }
}

fn say(runtime: &mut Runtime, message: ChatMessage) {
    let typed = mortar_text::escape(&message.text.replace('§', ""));
    let text = mortar_text::join(&[&message.before, &typed, &message.after]);
    let universe = runtime.universe();
    let outputs = match &message.recipients {
        None => vec![Output::Broadcast { text }],
        Some(recipients) => {
            let readers = universe.players.online().filter(|&it| recipients.contains(&universe.entities.id(it)));
            let tell =
                |reader| Output::Chat { to: universe.entities.player_name(reader).to_owned(), text: text.clone() };
            let logged = Output::Log { level: Level::Info, plugin: None, text: mortar_text::plain(&text) };
            readers.map(tell).chain([logged]).collect()
        }
    };
    let speaker = universe.entities.find(message.player).map(|index| universe.entities.body(index).world);
    let involved = speaker.map(|world| universe.involved(world, [None; 2])).unwrap_or_default();
    runtime.core.outputs.extend(outputs);
    runtime.core.universe.events.report(Event::Chatted(message), involved);
}
