//! The waves of the night.

use std::f64::consts::TAU;

use mortar_sdk::{prelude::*, random::Dice};
use serde::{Deserialize, Serialize};

use super::{Turn, campaign::Campaign, nursery::Spawner, palette::Palette, roster::Roster};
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
/// A game's land may have yet to be generated, and its field may be narrow. From here a zombie senses its goal anyway.
const FURTHEST_IN_A_GAME: f64 = 38.0;
const SIDES_TRIED: u8 = 6;
const TALLEST_TREE: i32 = 32;
/// The tallest zombie needs this many blocks.
const HEADROOM: u32 = 3;
/// A wave comes from one side, within this angle.
const ARC: f64 = TAU / 12.0;
const TRIES_FOR_A_PLACE: usize = 8;
/// How soon to try again when there was nobody to hunt, or no room.
const RETRY_TICKS: u64 = 20;
/// A zombie this far from every goal gives its place under the cap to a new one.
const LOST_BLOCKS: f64 = 128.0;

/// Whom a wave comes for, and from where.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Approach {
    pub goal: EntityId,
    /// This angle is in radians, from east towards south.
    pub bearing: f64,
}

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
    palette: &mut Palette,
    nursery: &mut Spawner,
    dice: &mut Dice,
) -> Result {
    let mut campaign = campaign.edit();
    campaign.next_wave_tick = turn.now + RETRY_TICKS;
    let curves = nursery.curves().clone();
    let named = campaign.foretold.and_then(|wave| roster.goal_ids.iter().position(|&id| id == wave.goal));
    let goal = roster.goals.get(named.unwrap_or_else(|| dice.index(roster.goals.len())));
    let (Some(period), Some(&goal)) = (curves.ticks_between_waves(), goal) else { return Ok(()) };
    campaign.next_wave_tick = turn.now + period;
    remove_the_lost(roster, nursery)?;

    let foretold = campaign.foretold.take();
    let bearing = foretold.map_or_else(|| dice.between(0.0, TAU), |wave| wave.bearing);
    let (phase, mut count) = (campaign.clock.phase, 0);
    let furthest = if campaign.is_game { FURTHEST_IN_A_GAME } else { FURTHEST };
    for variant in variants::of_wave(turn.settings, phase, WAVE_SIZE.min(nursery.room()), dice) {
        let mut breed = Breed::of_phase(turn.settings, &curves, dice).turned_into(turn.settings, variant);
        if campaign.arrivals % ZOMBIES_PER_TOOL == ZOMBIES_PER_TOOL - 1 {
            breed.tool = Some(Tool::OF_STONE[dice.index(Tool::OF_STONE.len())]);
        }
        // If that side is all water, any other will do, unless the players were told which.
        let arcs = (0..TRIES_FOR_A_PLACE).map(|attempt| if attempt < 2 || foretold.is_some() { ARC } else { TAU });
        let place = arcs.into_iter().find_map(|arc| {
            let angle = bearing + arc * (dice.fraction() - 0.5);
            let column = column_at(goal, angle, dice.between(NEAREST + 1.0, furthest - 1.0));
            footing(turn.world, palette, &roster.goals, column)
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

/// Chooses the side from which a wave will come for one of some players, with dry land if there is any.
pub fn foretell(world: WorldId, palette: &mut Palette, players: &[EntityId], dice: &mut Dice) -> Result<Approach> {
    let goals: Vec<Vec3> = columns::positions(players)?.iter().collect();
    let (chosen, first) = (dice.index(players.len()), dice.between(0.0, TAU));
    let mut bearings = (0..SIDES_TRIED).map(|side| (first + TAU * f64::from(side) / f64::from(SIDES_TRIED)) % TAU);
    let distance = NEAREST.midpoint(FURTHEST_IN_A_GAME);
    let dry = bearings
        .find(|&bearing| footing(world, palette, &goals, column_at(goals[chosen], bearing, distance)).is_some());
    Ok(Approach { goal: players[chosen], bearing: dry.unwrap_or(first) })
}

fn column_at(from: Vec3, angle: f64, distance: f64) -> Cell {
    Cell::of_feet(Vec3 { y: 0.0, ..from } + Vec3::new(libm::cos(angle), 0.0, libm::sin(angle)) * distance)
}

/// Finds dry land in a column, under the sky or under trees, unless it is too near some goal.
fn footing(world: WorldId, palette: &mut Palette, goals: &[Vec3], column: Cell) -> Option<Vec3> {
    let is_clear_of = |&goal: &Vec3| Level::between(goal, column.feet()).length_squared() >= NEAREST * NEAREST;
    if !WORLD.contains(column) || !goals.iter().all(is_clear_of) {
        return None;
    }
    let top = Cell { y: blocks::highest_block(world, column.x, column.z).ok()??, ..column };
    let bottom = Cell { y: (top.y - TALLEST_TREE).max(WORLD.low.y), ..top };
    let states = blocks::get_blocks(world, bottom.into(), top.into()).ok()?;
    // The free blocks above the one that is looked at.
    let mut room = HEADROOM;
    for (depth, block) in (0..).zip(states.into_iter().rev().map(|state| palette.block(state))) {
        match (block.is_fluid, block.is_leaves, block.collides()) {
            (true, ..) => return None,
            (_, true, _) => room = 0,
            (.., false) => room += 1,
            _ => return (room >= HEADROOM).then(|| top.up(1 - depth).feet()),
        }
    }
    None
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
