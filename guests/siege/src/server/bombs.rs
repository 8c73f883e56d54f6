//! Bombers: their fuses, their blasts, and the puddles that they leave.

use mortar_sdk::{combat::Explosion, entities::StatusEffect, prelude::*, random::Dice};
use serde::{Deserialize, Serialize};

use super::{Turn, powers::puff, roster::Roster};
use crate::rules::{
    cell::Cell,
    genes::Flag,
    steering::GoalFinder,
    variants::{Charge, Variant},
};

/// The host's limit.
const STRONGEST_BLAST: f64 = 8.0;
/// A blast in a dense horde hits hundreds, so others wait a tick.
const MOST_BLASTS_PER_TICK: usize = 1;
const MOST_FUSES: usize = 32;
const MOST_PUDDLES: usize = 16;
const PUDDLE_RADIUS: f64 = 2.5;
const PUDDLE_PULSE_TICKS: u64 = 20;
const AILMENT_TICKS: u32 = 100;
/// One splash or puddle sickens at most this many goals.
const MOST_SICKENED: usize = 32;

#[derive(Default, Serialize, Deserialize)]
pub struct Bombs {
    fuses: Vec<Fuse>,
    puddles: Vec<Puddle>,
}

#[derive(Serialize, Deserialize)]
struct Fuse {
    bomber: EntityId,
    charge: Charge,
    ends_tick: u64,
}

#[derive(Serialize, Deserialize)]
struct Puddle {
    position: Vec3,
    charge: Charge,
    ends_tick: u64,
}

impl Bombs {
    pub fn is_empty(&self) -> bool {
        self.fuses.is_empty() && self.puddles.is_empty()
    }
}

pub fn arm(bombs: &mut Durable<Bombs>, turn: Turn, roster: &mut Roster, dice: &mut Dice) -> Result {
    let is_unarmed_bomber = |roster: &Roster, zombie: usize| {
        roster.genes[zombie].variant() == Some(Variant::Bomber) && !roster.genes[zombie].is(Flag::Armed)
    };
    let range = turn.settings.special_bomber_arm_range;
    let mut bearings = GoalFinder::new(&roster.goals);
    let is_near = |&zombie: &usize| {
        is_unarmed_bomber(roster, zombie)
            && bearings.roughly_nearest(roster.cell(zombie)).distance(roster.feet(zombie)) <= range
    };
    let room = if roster.goals.is_empty() { 0 } else { MOST_FUSES.saturating_sub(bombs.fuses.len()) };
    let near: Vec<usize> = roster.quirky.iter().copied().filter(is_near).take(room).collect();
    for zombie in near {
        let charge = Charge { strength: dice.fraction() };
        let ends_tick = turn.now + charge.fuse_ticks(turn.settings);
        bombs.edit().fuses.push(Fuse { bomber: roster.ids[zombie], charge, ends_tick });
        roster.set_genes(zombie, roster.genes[zombie].with(Flag::Armed, true))?;
        let _ = display::play_sound(turn.world, roster.feet(zombie), "entity.creeper.primed", 1.0, 0.8);
    }
    Ok(())
}

/// Burns the fuses down. Bombers that go off are removed, so nothing may touch the roster's zombies afterwards.
pub fn tick(bombs: &mut Durable<Bombs>, turn: Turn, phase: u32, roster: &Roster, dice: &mut Dice) -> Result {
    for puddle in bombs.puddles.iter().filter(|puddle| turn.is_due(PUDDLE_PULSE_TICKS, puddle.ends_tick)) {
        puff(turn, "item_slime", puddle.position, PUDDLE_RADIUS / 2.0);
        sicken(roster, puddle.position, PUDDLE_RADIUS, &puddle.charge.ailments(turn.settings, phase, dice));
    }
    if bombs.puddles.iter().any(|puddle| puddle.ends_tick <= turn.now) {
        bombs.edit().puddles.retain(|puddle| puddle.ends_tick > turn.now);
    }
    for _ in 0..MOST_BLASTS_PER_TICK {
        let Some(place) = bombs.fuses.iter().position(|fuse| fuse.ends_tick <= turn.now) else { break };
        let Fuse { bomber, charge, .. } = bombs.edit().fuses.remove(place);
        // One that was killed in time does not go off.
        let Some(position) =
            entities::exists(bomber).then(|| entities::info(bomber)).transpose()?.map(|info| info.position)
        else {
            continue;
        };
        let power = charge.power(turn.settings).min(STRONGEST_BLAST);
        let middle = Cell::of_feet(position).middle();
        // It fails for a power of 0, or when the tick's events are used up.
        let _ = combat::explode(
            turn.world,
            Explosion { position: middle, power, source: Some(bomber), breaks_blocks: false },
        );
        entities::set_health(bomber, 0.0)?;
        sicken(roster, position, charge.splash_radius(turn.settings), &charge.ailments(turn.settings, phase, dice));
        if bombs.puddles.len() < MOST_PUDDLES {
            bombs.edit().puddles.push(Puddle { position, charge, ends_tick: turn.now + charge.puddle_ticks() });
        }
    }
    Ok(())
}

fn sicken(roster: &Roster, centre: Vec3, radius: f64, ailments: &[(&str, u8)]) {
    let near = roster.goal_ids.iter().zip(&roster.goals).filter(|(_, goal)| goal.distance(centre) <= radius);
    for (&victim, _) in near.take(MOST_SICKENED) {
        for &(effect, amplifier) in ailments {
            let effect = StatusEffect { effect: effect.to_owned(), amplifier, duration_ticks: AILMENT_TICKS };
            if entities::set_effect(victim, &effect).is_err() {
                // It is another plugin's villager.
                break;
            }
        }
    }
}
