//! Blows, and the cap on all that the horde deals.

use mortar_sdk::{combat::Blow, prelude::*};

use super::{
    Turn,
    land::{Land, Sight},
    march::in_turn,
    motion::{set_velocity, velocity_of},
    roster::{Roster, is_zombie},
};
use crate::{
    rules::{
        cell::Cell,
        ground::Surroundings,
        steering::{GoalFinder, Level, has_grip},
        variants::Variant,
    },
    settings::Settings,
};

/// This is about how far a zombie reaches, in cells. The host decides who can really reach.
const ABOUT_REACH: f64 = 2.3;
const MOST_NEAR_ONE_GOAL: usize = 32;
const MOST_TRIES_ON_ONE_GOAL: usize = 4;
/// Zombies this near a golem turn on it. It reaches further than they do, so they would otherwise fall without a blow.
const GOLEM_BLOCKS: f64 = 4.0;
const MOST_GOLEMS_PER_TICK: usize = 32;

pub fn strike(turn: Turn, roster: &Roster) {
    for (&target, &position) in roster.goal_ids.iter().zip(&roster.goals) {
        strike_at(turn, roster, target, &fighters(roster, ABOUT_REACH, position));
    }
}

/// Has the zombies near each golem close in and strike, unless a goal is nearer.
pub fn fight_golems(turn: Turn, roster: &Roster, land: &mut Land) -> Result {
    if roster.golems.is_empty() || roster.ids.is_empty() {
        return Ok(());
    }
    let golems: Vec<EntityId> = in_turn(turn, &roster.golems, turn.share(MOST_GOLEMS_PER_TICK)).collect();
    let (mut bearings, sight) = (GoalFinder::new(&roster.goals), &mut Sight::new(land, turn));
    for (&golem, position) in golems.iter().zip(columns::positions(&golems)?.iter()) {
        sight.look_around(Cell::of_feet(position));
        let mut near = fighters(roster, GOLEM_BLOCKS, position);
        near.retain(|&zombie| {
            let feet = roster.feet(zombie);
            roster.goals.is_empty() || feet.distance(position) < feet.distance(bearings.nearest(feet))
        });
        for &zombie in &near {
            let (feet, speed) = (roster.feet(zombie), roster.genes[zombie].speed() * turn.settings.nav_speed);
            let (cell, way) = (roster.cell(zombie), Level::between(feet, position));
            // One with a wall or a pit in between goes on as the field leads it.
            let is_open = |part: u8| {
                let point = feet + (position - feet).flat() * (f64::from(part) / 4.0);
                sight.is_walkable(Cell { y: cell.y, ..Cell::of_feet(point) })
            };
            let velocity = velocity_of(roster, zombie)?;
            if has_grip(Level::of(velocity), speed) && (1..=4).all(is_open) {
                let wish = if way.length_squared() > 1.0 { way.at_speed(speed) } else { Level::ZERO };
                set_velocity(roster, zombie, wish, velocity.y)?;
            }
        }
        near.retain(|&zombie| roster.feet(zombie).distance(position) <= ABOUT_REACH);
        strike_at(turn, roster, golem, &near);
    }
    Ok(())
}

fn fighters(roster: &Roster, radius: f64, around: Vec3) -> Vec<usize> {
    let near = roster.crowd.within(radius, Cell::of_feet(around));
    near.filter(|&zombie| roster.genes[zombie].variant() != Some(Variant::Bomber)).take(MOST_NEAR_ONE_GOAL).collect()
}

fn strike_at(turn: Turn, roster: &Roster, target: EntityId, near: &[usize]) {
    for zombie in in_turn(turn, near, MOST_TRIES_ON_ONE_GOAL) {
        let damage = roster.genes[zombie].damage();
        if !matches!(combat::melee(roster.ids[zombie], target, damage), Ok(Blow::OutOfReach | Blow::TooSoon)) {
            break;
        }
    }
}

/// Asked last of all hooks, and only about hits on or by the plugin's entities, or in its worlds.
pub fn cap(settings: &Settings, hit: &Damage) -> DamageVerdict {
    // A bomber is gone by the time that its blast lands.
    let is_the_hordes = |attacker| is_zombie(attacker) || (hit.cause == "explosion" && !entities::exists(attacker));
    if hit.amount > settings.phase_damage_cap && hit.attacker.is_some_and(is_the_hordes) {
        DamageVerdict::Change(settings.phase_damage_cap)
    } else {
        DamageVerdict::Allow
    }
}
