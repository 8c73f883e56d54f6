use anyhow::Result;
use mortar_data::{Effect, EntityKind};
use mortar_rules::{combat, effects, mobs, spawning};
use mortar_runtime::Runtime;
use mortar_world::{Damage, EntityId, Event, Index, ReportedEvent, Selector, Topic, Universe};
use serde_json::json;

use super::{
    coordinates, short, table,
    targets::{describe, entity_json, one_target, targets, targets_or_sender},
};
use crate::{
    Outcome,
    commands::{Call, syntax::Syntax},
    server::TICKS_PER_SECOND,
};

/// Scripts get all of them in the result's data.
const MOST_ROWS_SHOWN: usize = 40;

/// Lists the commands that summon, hurt and list entities.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin("entities [targets:targets]", "Lists entities", list),
        Syntax::builtin(
            "summon <type:@entity> [at:position] [data:{NoAI:1}|{NoAI:1b}|{NoAI:true}]",
            "Spawns an entity. A mob behaves as in the game, unless it has NoAI",
            summon,
        ),
        Syntax::builtin(
            "damage <targets:targets> <amount:number> [type:word]",
            "Hits entities, if the hooks allow it",
            damage,
        ),
        Syntax::builtin(
            "damage <targets:targets> <amount:number> <type:word> by <attacker:targets>",
            "Hits them for someone",
            damage,
        ),
        Syntax::builtin("kill [targets:targets]", "Kills entities, whatever protects them", kill),
        Syntax::builtin(
            "effect give <targets:targets> <effect:@effect> [seconds:1..1000000] [amplifier:0..255] [hide:true|false]",
            "Gives a status effect, for 30 seconds by default",
            give_effect,
        ),
        Syntax::builtin(
            "effect give <targets:targets> <effect:@effect> <seconds:infinite> [amplifier:0..255] [hide:true|false]",
            "Gives one that lasts",
            give_effect,
        ),
        Syntax::builtin(
            "effect clear [targets:targets] [effect:@effect]",
            "Takes one effect away, or all",
            clear_effects,
        ),
    ]
}

fn list(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let universe = runtime.universe();
    let found = universe
        .entities
        .select(&call.optional_arg().unwrap_or(Selector { world: call.sender.world, ..Selector::default() }));
    let row = |&index: &Index| {
        let body = universe.entities.body(index);
        vec![
            runtime.universe().entities.id(index).to_string(),
            body.kind.name().to_owned(),
            universe.worlds.get(body.world).map(|world| world.info.name.clone()).unwrap_or_default(),
            coordinates(body.position),
            format!("{}/{}", short(body.health), short(body.max_health)),
            runtime.owner_name(body.owner).unwrap_or("-".to_owned()),
            universe.entities.details(index).name.clone().unwrap_or_default().replace('\n', " "),
        ]
    };
    let mut text = table(
        &["id", "type", "world", "position", "health", "owner", "name"],
        found.iter().take(MOST_ROWS_SHOWN).map(row).collect(),
    );
    match found.len() {
        0 => text = "No entities".to_owned(),
        count if count > MOST_ROWS_SHOWN => text += &format!("\nand {} more", count - MOST_ROWS_SHOWN),
        _ => {}
    }
    Ok(Outcome::new(text).with_data(found.into_iter().map(|index| entity_json(runtime, index)).collect()))
}

fn summon(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let kind = EntityKind::parse(&call.arg::<String>()?)?;
    let (world, position) = (
        call.sender.world_in(runtime.universe()),
        call.optional_arg().unwrap_or_else(|| call.sender.position_in(runtime.universe())),
    );
    let id = spawning::spawn(runtime.universe_mut(), world, kind, position)?;
    if kind.is_living() && kind != EntityKind::ARMOR_STAND && call.optional_arg::<String>().is_none() {
        let mob = runtime.universe().entities.index(id)?;
        mobs::finalize_spawn(&mut runtime.universe_mut().entities, mob)?;
    }
    if runtime.universe().events.is_wanted(Topic::SpawnHook) {
        spawning::request_review(runtime.universe_mut(), world, vec![id], "command");
        runtime.settle();
        anyhow::ensure!(runtime.universe().entities.find(id).is_some(), "a plugin has refused that {}", kind.name());
    }
    Ok(Outcome::new(format!("Summoned {} {id} at {}", kind.name(), coordinates(position)))
        .with_data(json!({ "id": id.0 })))
}

fn damage(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (targets, amount) = (targets(runtime.universe(), &call.arg()?)?, call.arg()?);
    let cause = call.optional_arg().unwrap_or_else(|| "generic".to_owned());
    let attacker = call
        .optional_arg()
        .map(|selector| one_target(runtime.universe(), &selector))
        .transpose()?
        .map(|index| runtime.universe().entities.id(index));
    let hits = |runtime: &mut Runtime| {
        for &target in &targets {
            let hit = Damage::new(runtime.universe().entities.id(target), amount, &cause, attacker);
            combat::request_damage(runtime.universe_mut(), hit)?;
        }
        Ok(())
    };
    report_damage(runtime, &targets, hits)
}

/// Asks for hits, lets them settle, and tells how much health the targets really lost.
pub(super) fn report_damage(
    runtime: &mut Runtime,
    targets: &[Index],
    ask: impl FnOnce(&mut Runtime) -> Result<()>,
) -> Result<Outcome> {
    let (who, ids) = (
        describe(runtime.universe(), targets),
        targets.iter().map(|&index| runtime.universe().entities.id(index)).collect::<Vec<_>>(),
    );
    let before: Vec<f64> = ids.iter().map(|&id| health_of(runtime.universe(), id)).collect();
    ask(runtime)?;
    let reported = runtime.settle_and_record();
    let (mut dealt, mut left) = (0.0, 0.0);
    for (&id, before) in ids.iter().zip(before) {
        let successor = successor(runtime.universe(), id, &reported);
        let health = health_of(runtime.universe(), successor.unwrap_or(id));
        dealt += if successor.is_some() { dealt_to(id, &reported) } else { before - health };
        left += health;
    }
    let text = format!("Hit {who} for {}; {} health left", short(dealt), short(left));
    Ok(Outcome::new(text).with_data(json!({ "dealt": dealt, "health": left })))
}

fn health_of(universe: &Universe, id: EntityId) -> f64 {
    let entities = &universe.entities;
    entities.find(id).map_or(0.0, |index| entities.body(index).health)
}

/// Finds the mob that a plugin spawned straight after it took `id` away. An entity cannot change its kind otherwise.
fn successor(universe: &Universe, id: EntityId, reported: &[ReportedEvent]) -> Option<EntityId> {
    let entities = &universe.entities;
    if entities.find(id).is_some() {
        return None;
    }
    let removal = reported.iter().position(|reported| reported.event == Event::Removed { entity: id })?;
    let author = reported[removal].involved.author?;
    let next = reported[removal + 1..].iter().take_while(|next| next.involved.author == Some(author));
    let mut spawned = next.filter_map(|next| match next.event {
        Event::Spawned { entity, .. } => Some(entity),
        _ => None,
    });
    spawned.find(|&new| entities.find(new).is_some_and(|index| entities.body(index).kind.is_living()))
}

fn dealt_to(id: EntityId, reported: &[ReportedEvent]) -> f64 {
    let dealt = reported.iter().filter_map(|reported| match &reported.event {
        Event::Damaged { hit, dealt } if hit.target == id => *dealt,
        _ => None,
    });
    dealt.fold(0.0, |sum, dealt| sum + dealt)
}

fn kill(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let targets = targets_or_sender(runtime, call)?;
    let (who, ids) = (
        describe(runtime.universe(), &targets),
        targets.iter().map(|&index| runtime.universe().entities.id(index)).collect::<Vec<_>>(),
    );
    ids.into_iter().for_each(|id| combat::kill(runtime.universe_mut(), id, "generic_kill", None));
    Ok(Outcome::new(format!("Killed {who}")).with_data(json!({ "count": targets.len() })))
}

fn give_effect(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (targets, effect) = (targets(runtime.universe(), &call.arg()?)?, Effect::parse(&call.arg::<String>()?)?);
    let duration_ticks = match call.optional_arg::<String>() {
        // That is nearly seven years of ticks, which a client shows as endless.
        Some(_infinite) => u32::MAX,
        None => call.optional_arg::<i64>().unwrap_or(30) as u32 * TICKS_PER_SECOND as u32,
    };
    let amplifier = call.optional_arg::<i64>().unwrap_or(0);
    for &target in &targets {
        if let Some(effect) = effects::felt_by(runtime.universe().entities.body(target).kind, effect) {
            effects::set_effect(runtime.universe_mut(), target, effect, amplifier as u8, duration_ticks);
        }
    }
    Ok(Outcome::new(format!("Gave {} to {}", effect.name(), describe(runtime.universe(), &targets))))
}

fn clear_effects(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let targets = targets_or_sender(runtime, call)?;
    let only = call.optional_arg::<String>().map(|name| Effect::parse(&name)).transpose()?;
    let universe = runtime.universe_mut();
    for &target in &targets {
        for active in universe.entities.details(target).effects.clone() {
            if only.is_none_or(|only| only == active.effect) {
                effects::set_effect(universe, target, active.effect, 0, 0);
            }
        }
    }
    Ok(Outcome::new(format!("Cleared effects from {}", describe(runtime.universe(), &targets))))
}
