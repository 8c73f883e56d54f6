//! Moves the horde. Most zombies cross open ground, a batch at a time; the few at an obstacle get a closer look.

use mortar_sdk::prelude::*;

use super::{
    Turn,
    breaches::Breaches,
    building::Builders,
    field::Field,
    land::{Land, Sight},
    leads::{Leads, NO_WAY},
    motion::set_velocities,
    roster::{BATCH, Roster, effect_level},
};
use crate::rules::{
    cell::{Cell, Side, Steps},
    costs::WALK,
    courses::{Batch, Course},
    ground::Surroundings,
    map::Map,
    moves::{Move, Stance, follow, improvise, is_against_thin_block},
    steering::{GoalFinder, JUMP_BLOCKS_PER_TICK, JUMP_BOOST_BLOCKS_PER_TICK, Level, must_queue},
};

/// This near by the field, a zombie heads for the goal itself, which may have moved since the field was solved.
const LAST_STRETCH: u32 = 3 * WALK;
/// The strongest that a wave has by default. A higher jump would end in a bad fall.
const MOST_BOOST_LEVELS: u32 = 4;
const ARMS_LENGTH: f64 = 0.9;
/// Under a low ceiling a jump is short, and a slower one would miss the step.
const SLOWEST_HOP: f64 = 0.13;
/// Closer looks in a tick, inside the map and beyond it. The rest wait for their turn.
const MOST_HINDERED: usize = 4_096;
const MOST_HINDERED_STRAYS: usize = 128;

/// What steering leaves for the rest of the tick.
pub struct March {
    pub leads: Leads,
    /// This is one of the rungs that were placed in this tick.
    pub rung: Option<Cell>,
    /// Builders who go down with their block, and where they start.
    falls: Vec<(usize, Vec3)>,
}

/// Zombies that cannot simply walk on.
#[derive(Default)]
struct Hindered {
    mapped: Vec<usize>,
    strays: Vec<usize>,
}

pub fn steer(turn: Turn, roster: &Roster, land: &mut Land, breaches: &mut Breaches) -> Result<March> {
    let mut march = March { leads: Leads::sample(&land.survey, roster)?, rung: None, falls: Vec::new() };
    if roster.goals.is_empty() {
        return Ok(march);
    }
    let leads = &march.leads;
    let Hindered { mapped, strays } = match &land.survey.fields[..] {
        [only] => cross_open_ground(turn, roster, leads, |_| Some(&only.map))?,
        _ => cross_open_ground(turn, roster, leads, |zombie| Some(&leads.field(&land.survey, zombie)?.map))?,
    };
    let hindered: Vec<usize> = in_turn(turn, &mapped, turn.share(MOST_HINDERED))
        .chain(in_turn(turn, &strays, turn.share(MOST_HINDERED_STRAYS)))
        .collect();
    let ids: Vec<EntityId> = hindered.iter().map(|&zombie| roster.ids[zombie]).collect();
    let (on_ground, mut velocities) = (columns::on_ground(&ids)?, columns::velocities(&ids)?);

    let (mut bearings, mut builders) = (GoalFinder::new(&roster.goals), Builders::new(turn));
    let sight = &mut Sight::new(land, turn);
    for (row, (zombie, on_ground)) in hindered.into_iter().zip(on_ground).enumerate() {
        let (id, cell, feet) = (roster.ids[zombie], roster.cell(zombie), roster.feet(zombie));
        let stance = Stance { feet, cell, on_ground, rise: velocities.ys[row] };
        sight.field = leads.field_index(zombie);
        let awaits_field = |field: &Field| field.is_awaited_at(cell, turn.now);
        let (chosen, goal) = match leads.distances[zombie] {
            _ if is_against_thin_block(sight, stance) => (Move::Dig(cell), bearings.roughly_nearest(cell)),
            0..=WALK => (Move::Charge, bearings.nearest(feet)),
            NO_WAY if leads.field(&sight.land.survey, zombie).is_some_and(awaits_field) => continue,
            NO_WAY => {
                let goal = bearings.roughly_nearest(cell);
                (improvise(sight, turn.settings, stance, goal), goal)
            }
            _ => (follow(sight, stance, Steps(leads.steps[zombie])), bearings.roughly_nearest(cell)),
        };
        let mut falls_from = None;
        let aim = match chosen {
            Move::Walk(next) => next.feet(),
            Move::Charge if feet.distance(goal) < ARMS_LENGTH => feet,
            Move::Charge => goal,
            Move::Jump => {
                velocities.ys[row] = JUMP_BLOCKS_PER_TICK + useful_boost(sight, id, cell);
                cell.feet()
            }
            Move::Rung => {
                builders.place(sight.land, id, cell.below());
                cell.feet()
            }
            Move::Dig(foot) => {
                let rally = breaches.join_or_open(turn, sight.land, cell, foot, Cell::of_feet(goal));
                let towards_rally = |rally: &Cell| cell.beside(Side::towards(rally.feet() - feet));
                rally.filter(|rally| *rally == foot || sight.is_walkable(towards_rally(rally))).unwrap_or(cell).feet()
            }
            Move::DropOrFill(next) if builders.leads_down(leads.field(&sight.land.survey, zombie), next) => next.feet(),
            Move::Fill(next) | Move::DropOrFill(next) => {
                falls_from = builders.fill(sight.land, id, next).then_some(next);
                if next == cell { feet } else { cell.feet() }
            }
            Move::Topple(side) => {
                let next = cell.beside(side);
                falls_from =
                    (sight.has_room(next) && sight.has_room(next.below()) && builders.shift(id, next)).then_some(next);
                cell.feet()
            }
        };
        // From lower than a step, so that it cannot catch the edge again.
        march.falls.extend(falls_from.map(|from| (zombie, from.feet() - Vec3::new(0.0, 0.7, 0.0))));
        let speed = roster.genes[zombie].speed() * turn.settings.nav_speed;
        let wish = Level::between(feet, aim).at_speed(if on_ground { speed } else { speed.max(SLOWEST_HOP) });
        (velocities.xs[row], velocities.zs[row]) = (wish.x, wish.z);
    }
    march.rung = builders.rung;
    set_velocities(&ids, velocities)?;
    Ok(march)
}

/// Each level lifts a zombie by nearly a block more. It uses no more than the wall beside it asks for, or it would sail
/// past the top.
fn useful_boost(sight: &mut Sight, zombie: EntityId, cell: Cell) -> f64 {
    let levels = 1..=effect_level(zombie, "jump_boost").min(MOST_BOOST_LEVELS) as i32;
    let useful = levels.take_while(|&height| sight.wall_beside(cell.up(height)).is_some()).count();
    JUMP_BOOST_BLOCKS_PER_TICK * useful as f64
}

/// What Jump Boost adds to a zombie's speed upwards.
pub fn jump_boost(zombie: EntityId) -> f64 {
    JUMP_BOOST_BLOCKS_PER_TICK * f64::from(effect_level(zombie, "jump_boost").min(MOST_BOOST_LEVELS))
}

fn cross_open_ground<'a>(
    turn: Turn,
    roster: &Roster,
    leads: &Leads,
    map_of: impl Fn(usize) -> Option<&'a Map>,
) -> Result<Hindered> {
    let (mut bearings, mut hindered) = (GoalFinder::new(&roster.goals), Hindered::default());
    for ((first, ids), feet) in (0..).step_by(BATCH).zip(roster.ids.chunks(BATCH)).zip(&roster.lifted_feet) {
        let (genes, cells) = (&roster.genes[first..][..ids.len()], &roster.crowd.cells[first..][..ids.len()]);
        let batch = Batch::new(feet, cells, genes, turn.settings.nav_speed, &mut bearings);
        let mut velocities = columns::velocities(ids)?;
        let mut courses = batch.straight_courses(&velocities, turn.settings.target_detect_radius);
        fit_to_land((roster, leads), first, &mut courses, &map_of, &mut hindered);
        batch.follow(&courses, &mut velocities.xs, &mut velocities.zs);
        set_velocities(ids, velocities)?;
    }
    Ok(hindered)
}

/// Fits the straight courses of the zombies from `first` on to the field, the map and the crowd.
#[inline(never)]
fn fit_to_land<'a>(
    (roster, leads): (&Roster, &Leads),
    first: usize,
    courses: &mut [Course],
    map_of: impl Fn(usize) -> Option<&'a Map>,
    hindered: &mut Hindered,
) {
    // With every length known to be the same, the loop needs no bounds checks.
    let (count, crowd) = (courses.len(), &roster.crowd);
    let cells = &crowd.cells[first..][..count];
    let (field_steps, distances) = (&leads.steps[first..][..count], &leads.distances[first..][..count]);
    for (row, course) in courses.iter_mut().enumerate().filter(|(_, course)| course.is_steered()) {
        let (cell, map) = (cells[row], map_of(first + row));
        let is_led = (LAST_STRETCH + 1..NO_WAY).contains(&distances[row]);
        let steps = if is_led { Steps(field_steps[row]) } else { course.steps() };
        let (x, z) = steps.level();
        let queues = must_queue(crowd, cell, (x, z));
        let walks = match map.and_then(|map| map.is_clear_ahead(cell, x, z)) {
            Some(true) if (x, z) != (0, 0) && distances[row] > WALK => true,
            Some(_) => {
                hindered.mapped.push(first + row);
                false
            }
            None if course.is_unaware() && !map.is_some_and(|map| map.region().covers(cell)) => false,
            None => {
                if course.may_be_held(queues) {
                    hindered.strays.push(first + row);
                }
                true
            }
        };
        *course = if walks { Course::along(steps, queues) } else { Course::UNSTEERED };
    }
}

/// Picks up to `most` of the items, and the next ones in the next tick.
pub fn in_turn<'a, T: Copy>(turn: Turn, items: &'a [T], most: usize) -> impl Iterator<Item = T> + use<'a, T> {
    let first = if items.len() > most { (turn.now * most as u64 % items.len() as u64) as usize } else { 0 };
    items[first..].iter().chain(&items[..first]).take(most).copied()
}

impl March {
    /// Sends the builders down who go with their blocks.
    pub fn start_falls(&self, turn: Turn, roster: &Roster) {
        for &(zombie, from) in &self.falls {
            // It fails at the world's edge, where there is nowhere to fall.
            let _ = entities::teleport(roster.ids[zombie], turn.world, from);
        }
    }
}
