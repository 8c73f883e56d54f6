//! `player NAME ...`: what a stand-in does in windows, and crafting.

use anyhow::{Result, anyhow};
use mortar_data::{ClickMode, Item, ItemStack};
use mortar_runtime::{Runtime, attempts};
use mortar_world::{Action, Click, Index, Recipe, Universe, Window, recipe_slots, window_slots};
use serde_json::{Value, json};

use super::{stand_ins::stand_in, targets::describe};
use crate::{
    Outcome,
    commands::{Call, syntax::Syntax},
};

const OUTSIDE: i16 = -999;
const OFF_HAND_BUTTON: u8 = 40;
const MOST_SLOTS: i16 = 90;

/// Lists these forms of `player`.
pub fn commands() -> Vec<Syntax> {
    let command =
        |rest: &str, help: &str, handler| Syntax::builtin(&format!("player <name:@player> {rest}"), help, handler);
    let buttons = "left|right|shift|middle|double|drop|drop-stack|swap|1|2|3|4|5|6|7|8|9";
    vec![
        command(&format!("click <slot:0..89> [button:{buttons}]"), "Clicks a slot of the open menu or window", click),
        command("click outside [button:left|right]", "Clicks beside the window, to throw what the mouse holds", click),
        command("drag <button:left|right> <slots:rest>", "Spreads what the mouse holds over some slots", drag),
        command("recipe <item:@item> [count:all]", "Clicks an item in the recipe book, to lay it out", recipe),
        command("craft <item:@item> [count:1..2304]", "Crafts from the inventory, at a table if need be", craft),
    ]
}

/// Describes the window that a player has open, or else their own, with the slots that hold anything.
pub fn window_json(universe: &Universe, player: Index) -> Value {
    let Some(activity) = universe.entities.activity(player) else { return Value::Null };
    let kind = match activity.window {
        None => "inventory",
        Some(Window::Chest(_)) => "chest",
        Some(Window::DoubleChest { .. }) => "double_chest",
        Some(Window::Table(_)) => "crafting_table",
        Some(Window::Furnace(_)) => "furnace",
        Some(Window::Menu(_)) => "menu",
    };
    let in_slot = |(slot, stack): (usize, Option<ItemStack>)| {
        stack.map(|stack| json!({ "slot": slot, "item": stack.item_text(), "count": stack.count }))
    };
    let slots: Vec<Value> = window_slots(universe, player).into_iter().enumerate().filter_map(in_slot).collect();
    let cursor = activity.cursor.as_ref().map(|stack| json!({ "item": stack.item_text(), "count": stack.count }));
    json!({ "kind": kind, "slots": slots, "cursor": cursor })
}

fn click(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let player = stand_in(runtime, call)?;
    let slot = call.optional_arg::<i64>().map_or(OUTSIDE, |slot| slot as i16);
    let (mode, button) = match call.optional_arg::<String>().as_deref().unwrap_or("left") {
        "right" => (ClickMode::Pickup, 1),
        "shift" => (ClickMode::QuickMove, 0),
        "middle" => (ClickMode::Clone, 2),
        "double" => (ClickMode::PickupAll, 0),
        "drop" => (ClickMode::Throw, 0),
        "drop-stack" => (ClickMode::Throw, 1),
        "swap" => (ClickMode::Swap, OFF_HAND_BUTTON),
        word => word.parse::<u8>().map_or((ClickMode::Pickup, 0), |key| (ClickMode::Swap, key.saturating_sub(1))),
    };
    let what = if slot == OUTSIDE { "clicks beside the window".to_owned() } else { format!("clicks slot {slot}") };
    act(runtime, player, [Action::Click(Click { slot, button, mode })], &what)
}

fn drag(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, is_right) = (stand_in(runtime, call)?, call.arg::<String>()? == "right");
    let slot_in = |word: &str| {
        let slot = word.parse().ok().filter(|slot| (0..MOST_SLOTS).contains(slot));
        slot.ok_or_else(|| anyhow!("SLOTS must be numbers from 0 to {}, not `{word:.40}`", MOST_SLOTS - 1))
    };
    let slots = call.arg::<String>()?.split_whitespace().map(slot_in).collect::<Result<Vec<i16>>>()?;
    let stages = [(OUTSIDE, 0)].into_iter().chain(slots.iter().map(|&slot| (slot, 1))).chain([(OUTSIDE, 2)]);
    let click = |(slot, stage): (i16, u8)| {
        Action::Click(Click { slot, button: u8::from(is_right) << 2 | stage, mode: ClickMode::Drag })
    };
    act(runtime, player, stages.map(click), "drags the mouse")
}

fn recipe(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, item) = (stand_in(runtime, call)?, Item::parse(&call.arg::<String>()?)?);
    let slots = recipe_slots(runtime.universe(), player).len();
    let fits = |recipe: &Recipe| recipe.makes().item == item && recipe.places_in(slots).is_some();
    let number = runtime.universe().recipes.iter().position(fits);
    let number = number.ok_or_else(|| anyhow!("no recipe makes {} in this window", item.name()))? as u32;
    let makes_all = call.optional_arg::<String>().is_some();
    act(runtime, player, [Action::PlaceRecipe { number, makes_all }], &format!("picks {} in the book", item.name()))
}

fn craft(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, item) = (stand_in(runtime, call)?, Item::parse(&call.arg::<String>()?)?);
    let (name, count) = (describe(runtime.universe(), &[player]), call.optional_arg::<i64>().unwrap_or(1));
    let made = attempts::craft(runtime, runtime.universe().entities.id(player), item, count as u32)?;
    let data = json!({ "item": item.to_string(), "count": made });
    Ok(Outcome::new(format!("{name} has crafted {made} {}", item.name())).with_data(data))
}

fn act(runtime: &mut Runtime, player: Index, actions: impl IntoIterator<Item = Action>, what: &str) -> Result<Outcome> {
    let (id, name) = (runtime.universe().entities.id(player), describe(runtime.universe(), &[player]));
    actions.into_iter().try_for_each(|action| attempts::act(runtime, id, action))?;
    Ok(Outcome::new(format!("{name} {what}")))
}
