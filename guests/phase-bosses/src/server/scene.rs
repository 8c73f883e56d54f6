//! Small things that a boss does to the world around it, and finding the players in it.

use mortar_sdk::Error;
use mortar_sdk::entities::StatusEffect;
use mortar_sdk::players::GameMode;
use mortar_sdk::prelude::*;

use super::boss::Spot;
use super::clock;

const LIGHTNING_TICKS: u64 = 10;

#[derive(Clone, Copy)]
pub struct Player {
    pub id: EntityId,
    pub position: Vec3,
    pub distance: f64,
    pub can_be_hurt: bool,
}

/// The living players within `radius` who are not spectators, nearest first.
pub fn players_around(spot: Spot, radius: f64) -> Vec<Player> {
    let online = players::online();
    let positions = columns::positions(&online).map_or(Vec::new(), |positions| positions.iter().collect());
    let describe = |(id, position): (EntityId, Vec3)| {
        let distance = Some(position.distance(spot.position)).filter(|&distance| distance <= radius)?;
        entities::info(id).ok().filter(|body| body.in_world == spot.world && body.health > 0.0)?;
        let mode = players::info(id).ok()?.game_mode;
        (mode != GameMode::Spectator).then_some(Player {
            id,
            position,
            distance,
            can_be_hurt: mode != GameMode::Creative,
        })
    };
    let mut found: Vec<Player> = online.into_iter().zip(positions).filter_map(describe).collect();
    found.sort_by(|first, second| first.distance.total_cmp(&second.distance));
    found
}

/// Checked against the list first, since a refusal costs far more.
pub fn player_name(entity: EntityId) -> Option<String> {
    players::online().contains(&entity).then(|| players::info(entity).ok()).flatten().map(|info| info.name)
}

/// What has to move for an entity to move.
pub fn carrier(entity: EntityId) -> EntityId {
    let vehicle = |&rider: &EntityId| entities::vehicle(rider).ok().flatten();
    std::iter::successors(Some(entity), vehicle).last().unwrap_or(entity)
}

pub fn effect_on(entity: EntityId, effect: &str) -> Option<StatusEffect> {
    entities::effects(entity).ok()?.into_iter().find(|active| active.effect.trim_start_matches("minecraft:") == effect)
}

/// As in the game, an effect takes the place only of a weaker one, or of an equal one that ends sooner.
pub fn give_effect(entity: EntityId, effect: &str, amplifier: u8, duration_ticks: u32) {
    if effect_on(entity, effect).is_none_or(|old| (old.amplifier, old.duration_ticks) < (amplifier, duration_ticks))
        && duration_ticks > 0
    {
        let _ = entities::set_effect(entity, &StatusEffect { effect: effect.into(), amplifier, duration_ticks });
    }
}

pub fn puff(spot: Spot, particle: &str, count: u32, spread: f64) {
    let _ = display::puff(spot.world, particle, spot.position, count, Vec3::splat(spread));
}

pub fn sound(spot: Spot, name: &str) {
    let _ = display::play_sound(spot.world, spot.position, name, 2.0, 1.0);
}

/// Shows only the flash of lightning: its harm is dealt apart.
pub fn lightning(spot: Spot) {
    if let Ok(bolt) = entities::spawn(spot.world, "lightning_bolt", spot.position)
        && clock::remove_later(bolt, LIGHTNING_TICKS).is_err()
    {
        let _ = entities::remove(bolt);
    }
}

/// Closed land counts, so that nothing is put there.
pub fn is_solid(spot: Spot) -> bool {
    match blocks::get_block(spot.world, spot.position.block()).and_then(blocks::info) {
        Ok(block) => block.solid,
        Err(cause) => matches!(cause, Error::Denied(_)),
    }
}

/// Along the ground.
pub fn random_offset(least: i32, most: i32) -> Vec3 {
    Vec3::new(random::between(least, most).into(), 0.0, random::between(least, most).into())
}

/// Spares the random stream when the outcome is certain.
pub fn happens(chance: f64) -> bool {
    chance >= 1.0 || random::chance(chance)
}
