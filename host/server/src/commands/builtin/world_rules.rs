//! A world's rules and weather, and where its players come back to life.

use anyhow::{Result, anyhow, ensure};
use mortar_data::{BlockPos, GameRule, Weather, WorldId};
use mortar_runtime::Runtime;
use mortar_world::{Location, Worlds};
use serde_json::{Value, json};

use super::{
    durations::duration_ticks,
    targets::{describe, players_or_sender},
};
use crate::{
    Outcome,
    commands::{Call, coordinates, syntax::Syntax},
};

const UNTIL_RESTART: &str = ", until a restart brings back what server.yml says";

/// Lists `gamerule`, `weather`, `spawnpoint` and `seed`.
pub fn commands() -> Vec<Syntax> {
    vec![
        Syntax::builtin(
            "gamerule [rule:@rule] [value:word]",
            "Lists, tells or sets the rules of your world",
            game_rule,
        ),
        Syntax::builtin(
            &format!("weather <weather:{}> [time:word]", Weather::NAMES.join("|")),
            "Sets the weather, for good or for a time such as 60s",
            weather,
        ),
        Syntax::builtin(
            "spawnpoint [players:targets] [at:block-position] [yaw:word] [pitch:word]",
            "Sets where players respawn",
            spawn_point,
        ),
        Syntax::builtin("seed", "Tells the game's seed", |runtime, _| {
            let seed = runtime.seed().to_string();
            Ok(Outcome::new(format!("The seed is {seed}")).with_data(json!({ "seed": seed })))
        }),
    ]
}

fn game_rule(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (world, worlds) = (call.sender.world_in(runtime.universe()), &mut runtime.universe_mut().worlds);
    let name = worlds.get(world)?.info.name.clone();
    let Some(rule) = call.optional_arg::<String>().map(|word| GameRule::parse_any(&word)).transpose()? else {
        let rules = || GameRule::all().map(|rule| (rule.name(), value_of(worlds, world, rule)));
        let lines: String = rules().map(|(rule, value)| format!("\n&7{rule}&r {value}")).collect();
        return Ok(Outcome::new(format!("The rules of {name}:{lines}")).with_data(rules().collect()));
    };
    let mut ending = "";
    if let Some(word) = call.optional_arg::<String>() {
        let value =
            if rule.is_switch() { word.to_lowercase().parse::<bool>().ok().map(u32::from) } else { word.parse().ok() };
        let wanted = if rule.is_switch() { "true or false" } else { "a number of blocks" };
        let value = value.ok_or_else(|| anyhow!("{} is {wanted}, not `{word:.40}`", rule.name()))?;
        worlds.set_rule(world, rule, value)?;
        if worlds.settings(world).and_then(|settings| settings.rule(rule)).is_some_and(|other| other != value) {
            ending = UNTIL_RESTART;
        }
    }
    let value = value_of(worlds, world, rule);
    Ok(Outcome::new(format!("{} is {value} in {name}{ending}", rule.name()))
        .with_data(json!({ "rule": rule.name(), "value": value })))
}

fn value_of(worlds: &Worlds, world: WorldId, rule: GameRule) -> Value {
    match rule {
        GameRule::AdvanceTime => worlds.day_runs(world).into(),
        _ if rule.is_switch() => worlds.allows(world, rule).into(),
        _ => worlds.rule(world, rule).into(),
    }
}

fn weather(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let (weather, world) = (Weather::parse(&call.arg::<String>()?)?, call.sender.world_in(runtime.universe()));
    let ticks = call.optional_arg::<String>().map(|word| duration_ticks(&word)).transpose()?;
    ensure!(ticks != Some(0), "weather lasts at least a tick");
    let worlds = &mut runtime.universe_mut().worlds;
    worlds.edit(world, |info| (info.weather, info.weather_ticks_left) = (weather, ticks))?;
    let is_overruled =
        worlds.settings(world).and_then(|settings| settings.weather).is_some_and(|other| other != weather);
    let text = format!("The weather is {}{}", weather.name(), if is_overruled { UNTIL_RESTART } else { "" });
    Ok(Outcome::new(text).with_data(json!({ "weather": weather.name() })))
}

fn spawn_point(runtime: &mut Runtime, call: &mut Call) -> Result<Outcome> {
    let players = players_or_sender(runtime, call)?;
    let here = call.sender.location_in(runtime.universe());
    let at = call.optional_arg().unwrap_or(BlockPos::containing(here.position));
    let [yaw, pitch] = [(); 2].map(|()| call.optional_arg().unwrap_or_else(|| "0".to_owned()));
    let point = coordinates::turned(Location { position: at.bottom_centre(), ..here }, &yaw, &pitch)?;
    let universe = runtime.universe_mut();
    universe.worlds.get_open(point.world)?;
    players.iter().try_for_each(|&it| universe.entities.edit_player(it, |player| player.spawn_point = Some(point)))?;
    Ok(Outcome::new(format!("The spawn point of {} is now at {at}", describe(universe, &players)))
        .with_data(json!({ "x": at.x, "y": at.y, "z": at.z })))
}
