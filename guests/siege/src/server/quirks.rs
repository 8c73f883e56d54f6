//! What the zombies of the night do besides marching: they leap, stoop, and burn at dawn.

use mortar_sdk::{prelude::*, random::Dice};

use super::{
    Turn,
    land::Land,
    leads::Leads,
    march::{in_turn, jump_boost},
    motion::{set_velocity, velocity_of},
    roster::Roster,
};
use crate::rules::{
    TICKS_PER_ACTIVATION,
    cell::{Cell, Side},
    clock::is_night,
    costs::WALK,
    genes::Flag,
    steering::{GoalFinder, Level},
};

/// A leap covers about this many times its launch speed.
const BLOCKS_PER_LAUNCH_SPEED: f64 = 7.0;
const FASTEST_LAUNCH: f64 = 5.0;
/// By the field, the way may be this much dearer than level ground: a step or two, but no wall and no moat.
const LEAP_SLACK: u32 = 8 * WALK;
const STOOP_TICKS: u64 = 10;
const MOST_STOOPS_PER_TICK: usize = 256;
const SUN_TICKS: u64 = 40;
const MOST_LIT_PER_TICK: usize = 128;

pub fn act(turn: Turn, roster: &mut Roster, land: &mut Land, leads: &Leads, dice: &mut Dice) -> Result {
    if turn.settings.leap_enabled && !roster.goals.is_empty() {
        leap(turn, roster, land, leads, dice)?;
    }
    stoop(turn, roster, land)
}

fn leap(turn: Turn, roster: &Roster, land: &Land, leads: &Leads, dice: &mut Dice) -> Result {
    let (s, mut bearings) = (turn.settings, GoalFinder::new(&roster.goals));
    let map = &land.survey;
    let period = u64::from(s.leap_cooldown_activations.max(1)) * TICKS_PER_ACTIVATION;
    for &zombie in roster.quirky.iter().filter(|&&zombie| turn.is_due(period, roster.ids[zombie])) {
        let (genes, feet, cell) = (roster.genes[zombie], roster.feet(zombie), roster.cell(zombie));
        let goal = bearings.roughly_nearest(cell);
        let way = Level::between(feet, goal);
        let distance = way.length_squared().sqrt();
        let is_in_range = (s.leap_min_range..=s.leap_max_range * genes.leap()).contains(&distance)
            && (goal.y - feet.y).abs() < s.leap_max_vertical_diff
            && leads.distances[zombie] <= (way.x.abs() + way.z.abs()) as u32 * WALK + LEAP_SLACK;
        if !is_in_range || !map.at(cell.below()).is_solid() || genes.is(Flag::Armed) {
            continue;
        }
        let stands = (-0.1..=0.0).contains(&velocity_of(roster, zombie)?.y);
        if !stands || !dice.chance(s.leap_chance) {
            continue;
        }
        let speed =
            (s.leap_horizontal_speed * genes.leap()).min(distance / BLOCKS_PER_LAUNCH_SPEED).min(FASTEST_LAUNCH);
        let launch = way.at_speed(speed);
        let landing = Cell::of_feet(feet + Vec3::new(launch.x, 0.0, launch.z) * BLOCKS_PER_LAUNCH_SPEED);
        if (0..=3).any(|depth| map.at(landing.up(-depth)).is_solid()) {
            set_velocity(roster, zombie, launch, s.leap_upward + jump_boost(roster.ids[zombie]))?;
        }
    }
    Ok(())
}

/// Openings are two blocks high, so a larger zombie that meets one shrinks for good.
fn stoop(turn: Turn, roster: &mut Roster, land: &mut Land) -> Result {
    let is_due = |&zombie: &usize| roster.genes[zombie].is(Flag::Tall) && turn.is_due(STOOP_TICKS, roster.ids[zombie]);
    let tall: Vec<usize> = roster.quirky.iter().copied().filter(is_due).collect();
    for zombie in in_turn(turn, &tall, turn.share(MOST_STOOPS_PER_TICK)) {
        let (cell, way) = (roster.cell(zombie), velocity_of(roster, zombie)?);
        let mut is_solid = |cell| land.look_at(turn, cell).is_solid();
        let ahead = [Vec3::new(way.x, 0.0, 0.0), Vec3::new(0.0, 0.0, way.z)].map(|way| cell.beside(Side::towards(way)));
        // Its own cell counts too, and one block higher, since it could not jump there.
        let is_cramped = is_solid(cell.up(2))
            || is_solid(cell.up(3))
            || ahead.into_iter().any(|next| !is_solid(next.up(1)) && (is_solid(next.up(2)) || is_solid(next.up(3))));
        if is_cramped {
            shrink(roster, zombie)?;
        }
    }
    Ok(())
}

pub fn shrink(roster: &mut Roster, zombie: usize) -> Result {
    entities::set_scale(roster.ids[zombie], 1.0)?;
    roster.set_genes(zombie, roster.genes[zombie].with(Flag::Tall, false))
}

pub fn burn(turn: Turn, roster: &Roster, phase: u32, sky: &worlds::WorldInfo) -> Result {
    if is_night(sky.day_time) || phase >= turn.settings.sun_immune_phase {
        return Ok(());
    }
    let is_due = |&zombie: &usize| roster.genes[zombie].is(Flag::Burns) && turn.is_due(SUN_TICKS, roster.ids[zombie]);
    for zombie in roster.quirky.iter().copied().filter(is_due).take(turn.share(MOST_LIT_PER_TICK)) {
        let cell = roster.cell(zombie);
        if blocks::highest_block(turn.world, cell.x, cell.z).is_ok_and(|top| top <= Some(cell.y)) {
            entities::set_burning(roster.ids[zombie], turn.settings.sun_burn_duration_ticks)?;
        }
    }
    Ok(())
}
