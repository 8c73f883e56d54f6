//! `player NAME ...`: players without a game client.

use anyhow::{Result, ensure};
use mortar_data::{BlockPos, DVec3, EquipmentSlot, GameRule, Hand, Item, ItemStack};
use mortar_rules::{building, combat, hands, players};
use mortar_runtime::{Runtime, attempts};
use mortar_world::{BlockHit, Clicked, Index, Selector, Task};
use serde_json::json;

use super::{
    coordinates,
    entities::report_damage,
    short,
    stand_in_acts::{FACE, face},
    stand_in_windows::window_json,
    targets::{describe, entity_json, one_target, targets},
};
use crate::{
    Outcome,
    commands::{Call, syntax::Syntax},
    markup,
};

/// Lists the forms of `player`.
pub fn commands() -> Vec<Syntax> {
    let command =
        |rest: &str, help: &str, handler| Syntax::builtin(&format!("player <name:@player> {rest}"), help, handler);
    vec![
        command("spawn [at:position]", "Brings a stand-in player online, in survival mode", spawn),
        command("leave", "Puts them offline", leave),
        command("status", "Shows their health, items, sidebar and boss bars", status),
        command("walk <to:position>", "Walks them there in a straight line, as time runs", walk),
        command("attack <target:targets>", "Swings once, from any distance", attack),
        command("fight <targets:targets>", "Chases and attacks at full charge until the targets are dead", fight),
        command("stop", "Ends a walk, a fight or a dig", stop),
        command(&format!("use <block:block-position> {FACE}"), "Right-clicks a block, by default on top", interact),
        command("use [id:targets]", "Right-clicks an entity, or the air", interact),
        command("hold <slot:0..8>", "Takes a slot of the hotbar in hand", hold),
        command("break <block:block-position>", "Breaks a block, if the hooks allow it", break_block),
        command("equip <item:@item>", "Wears a piece of armour, or holds any other item", equip),
    ]
}

pub(super) fn stand_in(runtime: &Runtime, call: &mut Call) -> Result<Index> {
    let name: String = call.arg()?;
    let player = runtime.universe().player_named(&name)?;
    ensure!(runtime.universe().entities.player(player)?.is_stand_in(), "{name} is a real player");
    Ok(player)
}

fn spawn(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let name: String = call.arg()?;
    mortar_world::player_key(&name)?;
    ensure!(name.parse::<u64>().is_err(), "a name of digits alone would read as an entity id");
    let typed = call.optional_arg().map(|position| (call.sender.world_in(runtime.universe()), position));
    let place = typed.or_else(|| call.sender.arrival_in(runtime.universe_mut()));
    if let Some(reason) = attempts::refusal_of_login(runtime, &name, None, None) {
        return Ok(Outcome::failure(format!("{name} is refused: {reason}")));
    }
    let player = players::join(runtime.universe_mut(), &name, None, place)?;
    let id = runtime.universe().entities.id(player);
    // A plugin may move whoever joins.
    runtime.settle();
    let position = runtime.universe().entities.body(runtime.universe().entities.index(id)?).position;
    let text = format!("{name} is at {}. &eas {name} COMMAND&r types for them", coordinates(position));
    Ok(Outcome::new(text).with_data(json!({ "id": id.0 })))
}

fn leave(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let player = stand_in(runtime, call)?;
    let name = describe(runtime.universe(), &[player]);
    players::leave(runtime.universe_mut(), player)?;
    Ok(Outcome::new(format!("{name} has left")))
}

fn walk(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, goal): (Index, DVec3) = (stand_in(runtime, call)?, call.arg()?);
    runtime.universe_mut().entities.set_task(player, Some(Task::Walk(goal)))?;
    Ok(Outcome::new(format!("{} walks to {}", describe(runtime.universe(), &[player]), coordinates(goal))))
}

fn fight(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, selector): (Index, Selector) = (stand_in(runtime, call)?, call.arg()?);
    let targets = targets(runtime.universe(), &selector)?;
    runtime.universe_mut().entities.set_task(player, Some(Task::Fight(selector)))?;
    Ok(Outcome::new(format!(
        "{} fights {}",
        describe(runtime.universe(), &[player]),
        describe(runtime.universe(), &targets)
    )))
}

fn stop(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let player = stand_in(runtime, call)?;
    runtime.universe_mut().entities.set_task(player, None)?;
    Ok(Outcome::new(format!("{} stops", describe(runtime.universe(), &[player]))))
}

fn attack(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, target) = (stand_in(runtime, call)?, one_target(runtime.universe(), &call.arg()?)?);
    report_damage(runtime, &[target], |runtime| Ok(combat::attack(runtime.universe_mut(), player, target).map(drop)?))
}

fn interact(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let player = stand_in(runtime, call)?;
    let (target, what) = match (call.optional_arg::<BlockPos>(), call.optional_arg()) {
        (Some(position), _) => {
            (Clicked::Block(BlockHit { position, face: face(call), is_upper_half: true }), position.to_string())
        }
        (_, Some(selector)) => {
            let entity = one_target(runtime.universe(), &selector)?;
            ensure!(runtime.universe().entities.can_see(player, entity), "they cannot see that entity");
            (Clicked::Entity(runtime.universe().entities.id(entity)), describe(runtime.universe(), &[entity]))
        }
        _ => (Clicked::Air, "the air".to_owned()),
    };
    building::right_click(runtime.universe_mut(), player, Hand::Main, target);
    Ok(Outcome::new(format!("{} clicks {what}", describe(runtime.universe(), &[player]))))
}

fn hold(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, slot): (Index, i64) = (stand_in(runtime, call)?, call.arg()?);
    hands::hold_slot(&mut runtime.universe_mut().entities, player, slot as u8)?;
    let held = runtime.universe().entities.details(player).equipment(EquipmentSlot::MainHand);
    Ok(Outcome::new(format!("{} holds {}", describe(runtime.universe(), &[player]), held.map_or("nothing", label_of))))
}

fn label_of(stack: &ItemStack) -> &str {
    stack.components.name().unwrap_or(stack.item.name())
}

fn break_block(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, position): (Index, BlockPos) = (stand_in(runtime, call)?, call.arg()?);
    let (id, world) = (runtime.universe().entities.id(player), runtime.universe().entities.body(player).world);
    let before = runtime.universe_mut().worlds.blocks(world)?.get(position);
    building::request_break(runtime.universe_mut(), world, position, Some(id))?;
    runtime.settle();
    let is_broken = runtime.universe_mut().worlds.blocks(world)?.get(position) != before;
    let text = format!("{} {} at {position}", if is_broken { "Broke" } else { "Could not break" }, before.name());
    Ok(Outcome::new(text).with_data(json!({ "broken": is_broken })))
}

fn equip(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (player, stack) = (stand_in(runtime, call)?, ItemStack::parse(&call.arg::<String>()?, 1)?);
    let item = stack.item;
    let hand = if item == Item::SHIELD { EquipmentSlot::OffHand } else { EquipmentSlot::MainHand };
    let slot = item.armor_slot().map_or(hand, EquipmentSlot::from);
    let stack = (item != Item::AIR).then_some(stack);
    runtime.universe_mut().entities.set_equipment(player, slot, stack)?;
    Ok(Outcome::new(format!("{} has {} now", describe(runtime.universe(), &[player]), item.name())))
}

fn status(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let universe = runtime.universe();
    let index = universe.player_named(&call.arg::<String>()?)?;
    let (id, player) = (runtime.universe().entities.id(index), universe.entities.player(index)?);
    let (body, details) = (universe.entities.body(index), universe.entities.details(index));
    let activity = match player.task {
        _ if body.health <= 0.0 => "dead",
        _ if player.activity.bed.is_some() => "sleeping",
        _ if player.activity.using.and(player.activity.meal.as_ref()).is_some() => "eating",
        Some(Task::Walk(_)) => "walking",
        Some(Task::Fight(_)) => "fighting",
        Some(Task::Mine { .. } | Task::Collect(_)) => "mining",
        None => "idle",
    };
    let menu = universe.entities.open_menu_of(index);
    let buttons: Vec<(usize, &ItemStack)> = menu
        .iter()
        .flat_map(|menu| menu.items.iter().enumerate())
        .filter_map(|(slot, stack)| Some((slot, stack.as_ref()?)))
        .collect();
    let slots = EquipmentSlot::ALL.into_iter();
    let equipment: Vec<String> = slots.filter_map(|slot| details.equipment(slot)).map(ItemStack::item_text).collect();
    let inventory: Vec<&ItemStack> = player.inventory.iter().flatten().collect();
    let effects: Vec<String> = details.effects.iter().map(|active| active.effect.to_string()).collect();
    let shown = || runtime.plugins().filter(|(_, plugin)| plugin.is_running()).map(|(_, plugin)| &plugin.record);
    let bars: Vec<_> =
        shown().flat_map(|record| record.bars.values()).filter(|bar| bar.viewers.contains(&id.0)).collect();
    let sidebar: Vec<&str> = (shown().find_map(|record| record.sidebars.get(&id)).iter())
        .flat_map(|sidebar| [&sidebar.title].into_iter().chain(&sidebar.lines).map(String::as_str))
        .collect();

    let (name, world, place) =
        (universe.entities.player_name(index), &universe.worlds.get(body.world)?.info.name, coordinates(body.position));
    let health = format!("{}/{}", short(body.health), short(body.max_health));
    let mut text = format!(
        "{name} is {activity} at {place} in {world}, with {health} health, in {} mode",
        player.game_mode.name()
    );
    let has_hunger = universe.worlds.allows(body.world, GameRule::Hunger);
    let sections = [
        ("food", if has_hunger { format!("{}/20", player.nourishment.food) } else { String::new() }),
        ("equipment", markup::escape(&equipment.join(", "))),
        (
            "inventory",
            inventory
                .iter()
                .map(|stack| markup::escape(&format!("{} {}{}", stack.count, stack.item.name(), stack.components)))
                .collect::<Vec<_>>()
                .join(", "),
        ),
        ("effects", effects.join(", ")),
        (
            "boss bars",
            bars.iter()
                .map(|bar| format!("{}&r {:.0} %", bar.title, bar.progress * 100.0))
                .collect::<Vec<_>>()
                .join(", "),
        ),
        ("sidebar", sidebar.join("&r | ")),
        (
            "menu",
            menu.map(|menu| menu.title.clone())
                .into_iter()
                .chain(buttons.iter().map(|(slot, stack)| format!("{slot}: {}", label_of(stack))))
                .collect::<Vec<_>>()
                .join("&r | "),
        ),
    ];
    for (label, content) in sections.iter().filter(|(_, content)| !content.is_empty()) {
        text += &format!("\n  &7{label:9}&r  {content}&r");
    }

    let mut data = entity_json(runtime, index);
    data["game_mode"] = json!(player.game_mode.name());
    data["food"] = json!(player.nourishment.food);
    data["activity"] = json!(activity);
    data["equipment"] = json!(equipment);
    data["inventory"] =
        inventory.iter().map(|stack| json!({ "item": stack.item_text(), "count": stack.count })).collect();
    let button = |(slot, stack): &(usize, &ItemStack)| json!({ "slot": slot, "item": stack.item_text(), "name": markup::to_plain(label_of(stack)) });
    data["menu"] = json!(menu.map(|menu| json!({ "title": markup::to_plain(&menu.title), "items": buttons.iter().map(button).collect::<Vec<_>>() })));
    data["window"] = window_json(universe, index);
    data["key"] = json!(player.key);
    data["lease"] = json!(runtime.owner_name(universe.leases.get(&player.key).map(|lease| lease.holder)));
    let tag = shown().find_map(|record| record.name_tags.get(&id));
    data["name_tag"] = json!(tag.map(|tag| markup::to_plain(&mortar_text::join(&[&tag.prefix, name, &tag.suffix]))));
    data["effects"] = json!(effects);
    data["boss_bars"] =
        bars.iter().map(|bar| json!({ "title": markup::to_plain(&bar.title), "progress": bar.progress })).collect();
    data["sidebar"] = sidebar.into_iter().map(markup::to_plain).collect();
    Ok(Outcome::new(text).with_data(data))
}
