//! Blows, and the cap on all that the horde deals.

use mortar_sdk::{combat::Blow, prelude::*};

use super::{
    Turn,
    march::in_turn,
    roster::{Roster, is_zombie},
};
use crate::{
    rules::{cell::Cell, variants::Variant},
    settings::Settings,
};

/// This is about how far a zombie reaches, in cells. The host decides who can really reach.
const ABOUT_REACH: f64 = 2.3;
const MOST_NEAR_ONE_GOAL: usize = 32;
const MOST_TRIES_ON_ONE_GOAL: usize = 4;

pub fn strike(turn: Turn, roster: &Roster) {
    for (&target, &position) in roster.goal_ids.iter().zip(&roster.goals) {
        let near = roster.crowd.within(ABOUT_REACH, Cell::of_feet(position));
        let near: Vec<usize> = near
            .filter(|&zombie| roster.genes[zombie].variant() != Some(Variant::Bomber))
            .take(MOST_NEAR_ONE_GOAL)
            .collect();
        for zombie in in_turn(turn, &near, MOST_TRIES_ON_ONE_GOAL) {
            let damage = roster.genes[zombie].damage();
            if !matches!(combat::melee(roster.ids[zombie], target, damage), Ok(Blow::OutOfReach | Blow::TooSoon)) {
                break;
            }
        }
    }
}

/// Asked last of all hooks, and only about hits on or by the plugin's entities.
pub fn cap(settings: &Settings, hit: &Damage) -> DamageVerdict {
    // A bomber is gone by the time that its blast lands.
    let is_the_hordes = |attacker| is_zombie(attacker) || (hit.cause == "explosion" && !entities::exists(attacker));
    if hit.amount > settings.phase_damage_cap && hit.attacker.is_some_and(is_the_hordes) {
        DamageVerdict::Change(settings.phase_damage_cap)
    } else {
        DamageVerdict::Allow
    }
}
