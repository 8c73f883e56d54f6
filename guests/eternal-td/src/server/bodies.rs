//! The entities that show enemies, and towers' emblems. The rules hold the truth, so a body that goes missing is simply replaced.

use mortar_sdk::columns::Vectors;
use mortar_sdk::entities::{Appearance, Traits};
use mortar_sdk::prelude::*;

use super::masonry;
use super::venue::Venue;
use crate::rules::battle::{BattleEvents, Shot};
use crate::rules::board::{Board, Tower};
use crate::rules::combat::Enemy;
use crate::rules::enemy::{AIR_HEIGHT_BLOCKS, Flag};
use crate::rules::gun::Gun;
use crate::rules::towers::TowerKind;
use crate::text::element_tag;

const BOSS_SCALE: f32 = 1.5;
/// A tower's item floats this high, and shots start there.
const EMBLEM_HEIGHT_BLOCKS: f64 = masonry::HEIGHT_BLOCKS + 0.6;
const PUFFS_PER_SHOT: u32 = 8;
/// A late maze fires far more often than eyes or ears can follow. At 10 events for a shot and its kill, a game in each
/// of a plugin's 256 worlds still fits the 20,000 events of a tick.
const MAX_SHOTS_SHOWN_PER_TICK: usize = 6;

/// Gives each enemy a body, and copies its position and health to it.
pub fn mirror_enemies(venue: &Venue, enemies: &mut [Enemy]) -> Result {
    let alive = exist(enemies.iter().map(|enemy| enemy.body));
    for (enemy, _) in enemies.iter_mut().zip(alive).filter(|(_, alive)| !alive) {
        enemy.body = spawn_enemy(venue, enemy)?;
    }
    let (ids, shown): (Vec<EntityId>, Vec<&Enemy>) = enemies.iter().filter_map(|e| Some((e.body?, e))).unzip();

    let positions: Vectors = shown.iter().map(|enemy| position_of(venue, enemy)).collect();
    let before = columns::positions(&ids)?;
    let moves = ids.iter().zip(before.iter().zip(positions.iter())).filter(|(_, (old, new))| old != new);
    // One that has not moved, as at a restart, keeps facing its way.
    let (moved, yaws): (Vec<EntityId>, Vec<f32>) = moves.map(|(&id, (old, new))| (id, (new - old).yaw())).unzip();
    columns::set_positions(&ids, &positions)?;
    columns::set_yaws(&moved, &yaws)?;

    for ((&id, enemy), shown_health) in ids.iter().zip(shown).zip(columns::healths(&ids)?) {
        if shown_health != enemy.health {
            show_health(id, enemy)?;
        }
    }
    Ok(())
}

pub fn remove_enemies<'a>(enemies: impl IntoIterator<Item = &'a Enemy>) -> Result {
    Ok(columns::remove(&enemies.into_iter().filter_map(|enemy| enemy.body).collect::<Vec<_>>())?)
}

pub fn show_clash(venue: &Venue, board: &Board, clash: &BattleEvents) -> Result {
    for shot in clash.shots.iter().take(MAX_SHOTS_SHOWN_PER_TICK) {
        show_shot(venue, &board.towers[shot.tower], shot)?;
    }
    for enemy in clash.killed.iter().take(MAX_SHOTS_SHOWN_PER_TICK) {
        display::puff(venue.world, "poof", position_of(venue, enemy), 6, Vec3::splat(0.3))?;
    }
    remove_enemies(clash.killed.iter().chain(&clash.escaped))
}

/// Gives each tower the blocks and the emblem that it lacks.
pub fn restore_towers(venue: &Venue, board: &mut Board) -> Result {
    let alive = exist(board.towers.iter().map(|tower| tower.body));
    for (tower, mut has_body) in board.towers.iter_mut().zip(alive) {
        if masonry::is_due(tower) && masonry::build(venue, tower)? {
            tower.built_tier = tower.tier;
            // It names the last tier or, in a game from before towers had blocks, it is a mob.
            columns::remove(tower.body.take().as_slice())?;
            has_body = false;
        }
        if !has_body && tower.kind != TowerKind::Barricade {
            tower.body = spawn_emblem(venue, tower)?;
        }
    }
    Ok(())
}

fn spawn_emblem(venue: &Venue, tower: &Tower) -> Result<Option<EntityId>> {
    let position = venue.above(tower.tile.centre(), EMBLEM_HEIGHT_BLOCKS);
    let Some(emblem) = spawn(venue, "item_display", position, Traits::empty())? else { return Ok(None) };
    entities::set_appearance(emblem, &Appearance::Item(ItemStack::of(tower.kind.profile().item)))?;
    entities::set_name(emblem, Some(&format!("{} &7(tier {})", tower.kind.name(), tower.tier)))?;
    Ok(Some(emblem))
}

fn exist(bodies: impl Iterator<Item = Option<EntityId>>) -> Vec<bool> {
    // No entity has the id 0.
    columns::exist(&bodies.map(|body| body.unwrap_or(0)).collect::<Vec<_>>())
}

fn spawn_enemy(venue: &Venue, enemy: &Enemy) -> Result<Option<EntityId>> {
    let body = spawn(venue, &enemy.entity_type, position_of(venue, enemy), Traits::NAME_VISIBLE)?;
    if let Some(body) = body {
        entities::set_max_health(body, enemy.max_health)?;
        show_health(body, enemy)?;
        if enemy.flags.has(Flag::Boss) {
            entities::set_scale(body, BOSS_SCALE)?;
        }
    }
    Ok(body)
}

/// Spawns an entity. Returns `None` when the host has no room for another: the game goes on without showing this one.
pub fn spawn(venue: &Venue, kind: &str, position: Vec3, traits: Traits) -> Result<Option<EntityId>> {
    let Ok(body) = entities::spawn(venue.world, kind, position) else { return Ok(None) };
    entities::set_traits(body, traits | Traits::INVULNERABLE | Traits::SILENT)?;
    Ok(Some(body))
}

fn position_of(venue: &Venue, enemy: &Enemy) -> Vec3 {
    venue.above(enemy.position, if enemy.flies() { AIR_HEIGHT_BLOCKS } else { 0.0 })
}

fn show_health(body: EntityId, enemy: &Enemy) -> Result {
    entities::set_health(body, enemy.health)?;
    Ok(entities::set_name(body, Some(&name_plate(enemy)))?)
}

/// The element's tag, then a bar for health and one for armour.
fn name_plate(enemy: &Enemy) -> String {
    let bar = |share: f64, length: usize, color: char, full: &str, empty: &str| {
        let filled = ((share * length as f64).ceil() as usize).min(length);
        format!("&{color}{}&8{}", full.repeat(filled), empty.repeat(length - filled))
    };
    let mut parts: Vec<String> = enemy.element.map(element_tag).into_iter().collect();
    parts.push(bar(enemy.health / enemy.max_health, 10, 'a', "■", "□"));
    if enemy.max_armor > 0.0 {
        parts.push(bar(enemy.armor / enemy.max_armor, 5, 'b', "◆", "◇"));
    }
    parts.join(" ")
}

fn show_shot(venue: &Venue, tower: &Tower, shot: &Shot) -> Result {
    let from = venue.above(tower.tile.centre(), EMBLEM_HEIGHT_BLOCKS);
    let to = venue.above(shot.end, 1.0 + if shot.at_flyer { AIR_HEIGHT_BLOCKS } else { 0.0 });
    let Some(gun) = &tower.gun else { return Ok(()) };
    for step in 1..=PUFFS_PER_SHOT {
        let point = from + (to - from) * (f64::from(step) / f64::from(PUFFS_PER_SHOT));
        display::puff(venue.world, trail(gun), point, 1, Vec3::ZERO)?;
    }
    if let Some(body) = tower.body.filter(|&body| entities::exists(body)) {
        entities::set_look(body, (to - from).yaw(), 0.0)?;
    }
    Ok(display::play_sound(venue.world, from, "entity.arrow.shoot", 0.3, 1.0)?)
}

fn trail(gun: &Gun) -> &'static str {
    let trails = [
        (gun.beam_width_blocks, "end_rod"),
        (gun.burn_share, "flame"),
        (gun.slow, "snowflake"),
        (gun.splash_share, "smoke"),
    ];
    trails.into_iter().find(|(amount, _)| *amount > 0.0).map_or("crit", |(_, particle)| particle)
}
