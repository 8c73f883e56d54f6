//! The waves of the night.

use std::f64::consts::TAU;

use mortar_sdk::{prelude::*, random::Dice};

use super::{Turn, campaign::Campaign, nursery::Spawner, palette::state_at, roster::Roster};
use crate::rules::{
    breeding::Breed,
    cell::Cell,
    clock::is_night,
    genes::{Flag, Tool},
    region::WORLD,
    steering::{GoalFinder, Level},
    variants,
};

const WAVE_SIZE: usize = 10;
const ZOMBIES_PER_TOOL: u64 = 10;
const NEAREST: f64 = 24.0;
const FURTHEST: f64 = 48.0;
/// A wave comes from one side, within this angle.
const ARC: f64 = TAU / 12.0;
const TRIES_FOR_A_PLACE: usize = 8;
/// How soon to try again when there was nobody to hunt, or no room.
const RETRY_TICKS: u64 = 20;
/// A zombie this far from every goal gives its place under the cap to a new one.
const LOST_BLOCKS: f64 = 128.0;

pub fn is_due(campaign: &Campaign, turn: Turn, sky: &worlds::WorldInfo) -> bool {
    campaign.is_running
        && campaign.clock.phase > 0
        && turn.now >= campaign.next_wave_tick
        && turn.settings.night_spawn_enabled
        && is_night(sky.day_time)
        && sky.difficulty != "peaceful"
}

pub fn send(
    campaign: &mut Durable<Campaign>,
    turn: Turn,
    roster: &Roster,
    nursery: &mut Spawner,
    dice: &mut Dice,
) -> Result {
    let mut campaign = campaign.edit();
    campaign.next_wave_tick = turn.now + RETRY_TICKS;
    let curves = nursery.curves().clone();
    let (Some(period), Some(&goal)) = (curves.ticks_between_waves(), roster.goals.get(dice.index(roster.goals.len())))
    else {
        return Ok(());
    };
    campaign.next_wave_tick = turn.now + period;
    remove_the_lost(roster, nursery)?;

    let (phase, bearing, mut count) = (campaign.clock.phase, dice.between(0.0, TAU), 0);
    for variant in variants::of_wave(turn.settings, phase, WAVE_SIZE.min(nursery.room()), dice) {
        let mut breed = Breed::of_phase(turn.settings, &curves, dice).turned_into(turn.settings, variant);
        if campaign.arrivals % ZOMBIES_PER_TOOL == ZOMBIES_PER_TOOL - 1 {
            breed.tool = Some(Tool::OF_STONE[dice.index(Tool::OF_STONE.len())]);
        }
        // If that side is all water, any other will do.
        let arcs = (0..TRIES_FOR_A_PLACE).map(|attempt| if attempt < 2 { ARC } else { TAU });
        let place = arcs.into_iter().find_map(|arc| {
            let angle = bearing + arc * (dice.fraction() - 0.5);
            place_at(turn, roster, goal, angle, dice.between(NEAREST + 1.0, FURTHEST - 1.0))
        });
        if place.is_some_and(|place| nursery.bear(breed, place)) {
            campaign.arrivals += 1;
            count += 1;
        }
    }
    if count > 0 {
        messaging::publish(
            "siege:wave",
            json!({ "phase": phase, "zombies": count, "world": worlds::info(turn.world)?.name }),
        )?;
    }
    Ok(())
}

/// Dry land under the sky, unless it is too near some goal.
fn place_at(turn: Turn, roster: &Roster, goal: Vec3, angle: f64, distance: f64) -> Option<Vec3> {
    let column = Cell::of_feet(Vec3 { y: 0.0, ..goal } + Vec3::new(libm::cos(angle), 0.0, libm::sin(angle)) * distance);
    let is_clear_of = |&goal: &Vec3| Level::between(goal, column.feet()).length_squared() >= NEAREST * NEAREST;
    if !WORLD.contains(column) || !roster.goals.iter().all(is_clear_of) {
        return None;
    }
    let top = Cell { y: blocks::highest_block(turn.world, column.x, column.z).ok()??, ..column };
    (!blocks::info(state_at(turn.world, top)?).ok()?.fluid).then(|| top.up(1).feet())
}

/// Without this, players who travel would leave the whole cap behind them.
fn remove_the_lost(roster: &Roster, nursery: &mut Spawner) -> Result {
    let mut bearings = GoalFinder::new(&roster.goals);
    let is_lost = |&zombie: &usize| {
        !roster.genes[zombie].is(Flag::Tireless)
            && !roster.genes[zombie].is(Flag::Armed)
            && roster.genes[zombie].tool().is_none()
            && bearings.roughly_nearest(roster.cell(zombie)).distance(roster.feet(zombie)) > LOST_BLOCKS
    };
    let lost = roster.quirky.iter().copied().filter(is_lost).take(WAVE_SIZE.saturating_sub(nursery.room()));
    let ids: Vec<EntityId> = lost.map(|zombie| roster.ids[zombie]).collect();
    nursery.remove(ids)
}
