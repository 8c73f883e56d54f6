//! Players get hungry, and heal or starve. The host sees to eating.

use mortar_sdk::Movement;
use mortar_sdk::players::{GameMode, Nourishment};
use mortar_sdk::prelude::*;

use super::{Resident, Survival, is_on, notes::Note, pass_over};
use crate::rules::hunger::{Condition, STEP_TICKS, Stomach, exhaustion_from_moving};
use crate::rules::plain;

const EXHAUSTION: Note = Note("exhaustion");
const HUNGER_TICKS: Note = Note("hunger-ticks");

pub fn tire(player: EntityId, exhaustion: f64) {
    if exhaustion > 0.0 {
        EXHAUSTION.add(player, exhaustion);
    }
}

pub fn tire_from_moving(survival: &mut Survival, moves: Vec<Movement>) -> Result {
    for Movement { player, origin, to } in moves {
        if origin.in_world == to.in_world && survival.lands.has(to.in_world) {
            let is_in_water = survival.palette.at(to.in_world, to.position.block()).is_ok_and(|it| it.has_water());
            let is_sprinting = players::is_sprinting(player) == Ok(true);
            tire(player, exhaustion_from_moving(origin.position, to.position, is_sprinting, is_in_water));
        }
    }
    Ok(())
}

pub fn tick(residents: &[Resident], now: u64) {
    if now.is_multiple_of(STEP_TICKS.into()) {
        residents.iter().for_each(|&resident| _ = pass_over(digest(resident)));
    }
}

fn digest(Resident { id, world, mode, .. }: Resident) -> Result {
    let body = entities::info(id)?;
    if body.health <= 0.0 || matches!(mode, GameMode::Creative | GameMode::Spectator) || !is_on(world, "hunger") {
        EXHAUSTION.set(id, 0.0);
        return Ok(());
    }
    let (fed, effects) = (players::food(id)?, entities::effects(id)?);
    let hunger = effects.iter().find(|effect| plain(&effect.effect) == "hunger");
    let (exhaustion, ticks) = (EXHAUSTION.of(id), HUNGER_TICKS.of(id) as u32);
    let mut stomach = Stomach { food: fed.food, saturation: fed.saturation, exhaustion, ticks };
    let change = stomach.step(Condition {
        health: body.health,
        max_health: body.max_health,
        hunger_level: hunger.map_or(0, |effect| u32::from(effect.amplifier) + 1),
        difficulty: &worlds::info(world)?.difficulty,
        regenerates: is_on(world, "natural_health_regeneration"),
    });
    EXHAUSTION.set(id, stomach.exhaustion);
    HUNGER_TICKS.set(id, stomach.ticks.into());
    let now_fed = Nourishment { food: stomach.food, saturation: stomach.saturation };
    if now_fed != fed {
        players::set_food(id, now_fed)?;
    }
    if change > 0.0 {
        entities::set_health(id, body.health + change)?;
    } else if change < 0.0 {
        combat::request_damage(&Damage { target: id, amount: -change, cause: "starve".into(), attacker: None })?;
    }
    Ok(())
}
