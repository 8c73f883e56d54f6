//! `tourments status`.

use mortar_sdk::prelude::*;
use mortar_sdk::text::verbatim;
use serde_json::Value;

use super::Tourments;
use super::enemies::Present;

/// The text names the nearest ones. The data has them all.
const MOST_ENEMIES_NAMED: usize = 10;

pub fn report(game: &mut Tourments, call: &mut Call) -> Result<Reply> {
    // It needs no player, since a stand-in made just for this would be attacked.
    let named = call.optional_arg::<Vec<EntityId>>()?.and_then(|mut players| players.pop());
    let player = named.or(call.sender).or_else(|| players::find("console"));
    let body = player.map(entities::info).transpose()?;
    let (world, viewpoint) = body.map_or((call.world, Vec3::ZERO), |body| (body.in_world, body.position));

    let (mut text, mut data) = match player {
        Some(player) => describe_hero(game, player)?,
        None => ("`tourments status PLAYER` shows a hero.".to_owned(), json!({ "state": "idle" })),
    };
    let mut enemies = game.enemies.present_in(world);
    enemies.sort_by(|a, b| a.body.position.distance(viewpoint).total_cmp(&b.body.position.distance(viewpoint)));
    text += &format!("\nEnemies: {}", enemies.len());
    for enemy in enemies.iter().take(MOST_ENEMIES_NAMED) {
        let (name, body) = (&game.settings.profile(enemy.mind.species()).name, &enemy.body);
        let (hp, doing, place) = (body.health.ceil(), enemy.mind.doing().word(), coordinates(body.position));
        text += &format!("\n  {name}&r, {hp}/{} HP, is {doing} at {place} &7(id {})&r", body.max_health, enemy.id);
    }
    let projectiles = game.enemies.projectiles_in(world);
    for &(_, position) in projectiles.iter().take(MOST_ENEMIES_NAMED) {
        text += &format!("\n  A projectile is at {}", coordinates(position));
    }
    data["enemies"] = enemies.iter().map(|enemy| enemy_data(game, enemy)).collect();
    data["projectiles"] = projectiles.iter().map(|&(id, position)| placed(json!({ "id": id }), position)).collect();
    data["variables"] = json!(game.switches.variables(world));
    Reply::text(text).with_data(data)
}

fn describe_hero(game: &Tourments, player: EntityId) -> Result<(String, Value)> {
    let (body, name, settings) = (entities::info(player)?, players::info(player)?.name, &game.settings.hero);
    let (hp, max_hp, energy) = match game.heroes.get(player) {
        Some(hero) => (body.health, body.max_health, hero.energy),
        // What they would have on meeting an enemy.
        None => (body.health / body.max_health * f64::from(settings.hp), settings.hp.into(), settings.energy),
    };
    let (xp, run) = (players::experience(player)?, game.runs.latest(player));
    let (level, state) = run.map_or((None, "idle"), |(level, state)| (Some(level), state.word()));
    let mut text = format!(
        "{name} is at {} with {}/{max_hp} HP, {}/{} energy and {xp} XP.",
        coordinates(body.position),
        hp.ceil(),
        energy.floor(),
        settings.energy
    );
    if let Some(level) = &level {
        text += &format!(" Level {}: {state}.", verbatim(level));
    }
    let data = json!({
        "state": state, "level": level, "hp": number(hp), "max_hp": number(max_hp), "energy": number(energy), "xp": xp,
    });
    Ok((text, placed(data, body.position)))
}

fn enemy_data(game: &Tourments, Present { id, mind, body }: &Present) -> Value {
    let data = json!({
        "id": id,
        "kind": mind.species().code(),
        "state": mind.doing().word(),
        "hp": number(body.health),
        "max_hp": number(body.max_health),
        "defense": mind.plain_defense(&game.settings),
    });
    placed(data, body.position)
}

fn placed(mut data: Value, Vec3 { x, y, z }: Vec3) -> Value {
    (data["x"], data["y"], data["z"]) = (x.into(), y.into(), z.into());
    data
}

fn coordinates(Vec3 { x, y, z }: Vec3) -> String {
    format!("{x:.1} {y:.1} {z:.1}")
}

/// `31` rather than `31.0`.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}
