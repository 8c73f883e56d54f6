//! The last resort: a zombie that makes no headway digs what holds it.
//!
//! The map knows a block by one byte, which is wrong for some arrangements of thin blocks. Here the real boxes decide.

use mortar_sdk::prelude::*;

use super::{
    Turn,
    breaches::Breaches,
    land::Land,
    leads::{Leads, NO_WAY},
    march::in_turn,
    motion::velocity_of,
    quirks::shrink,
    roster::Roster,
};
use crate::rules::{
    cell::{Cell, Side, Steps},
    costs::WALK,
    genes::Flag,
    headway::Headway,
    holding::{Footing, Solid},
    region::{Region, WORLD},
    shape::Form,
    steering::{Level, must_queue, nearest},
};

const COLUMN: &str = "headway";
/// Each zombie is checked once in this many ticks.
const CHECK_TICKS: u64 = 10;
/// In a larger horde, each is checked less often.
const MOST_CHECKS_PER_TICK: usize = 1_024;
/// A thin block square in its way is dug after this many idle checks, and anything else after the second figure.
const CHECKS_FOR_THIN_BLOCKS: u64 = 2;
const CHECKS_FOR_ANYTHING: u64 = 6;
const MOST_LOOKS_PER_TICK: usize = 6;
/// How far ahead a block counts, where a zombie presses against it and where it only means to go.
const TOUCHING: f64 = 0.1;
const AHEAD: f64 = 0.6;
/// A zombie reaches this far between two middles along each level axis, and between two pairs of feet.
const REACH: Vec3 = Vec3::new(1.42, 1.79, 1.42);
/// These are the heights of a zombie's eyes and its middle. The host lets a blow pass along either.
const SIGHT_HEIGHTS: [(f64, f64); 2] = [(1.74, 1.62), (0.975, 0.9)];

pub fn dig_free(turn: Turn, roster: &mut Roster, land: &mut Land, breaches: &mut Breaches, leads: &Leads) -> Result {
    if roster.goals.is_empty() {
        return Ok(());
    }
    let period = CHECK_TICKS.max(roster.ids.len().div_ceil(MOST_CHECKS_PER_TICK) as u64);
    let bound = |part: u64| roster.ids.len() * part as usize / period as usize;
    let checked = bound(turn.now % period)..bound(turn.now % period + 1);
    let (ids, mut stalled) = (&roster.ids[checked.clone()], Vec::new());
    if ids.is_empty() {
        return Ok(());
    }
    let mut numbers = columns::numbers(COLUMN, ids)?;
    for (zombie, number) in checked.zip(&mut numbers) {
        let headway = Headway::from_number(*number).checked(roster.feet(zombie));
        *number = headway.to_number();
        if headway.idle_checks() >= CHECKS_FOR_THIN_BLOCKS && !is_queuing(roster, leads, zombie) {
            stalled.push((zombie, headway.idle_checks() >= CHECKS_FOR_ANYTHING));
        }
    }
    columns::set_numbers(COLUMN, ids, &numbers)?;

    // Rounds of checks, not ticks, choose whose turn it is, or the same few would be chosen each time.
    let round = Turn { now: turn.now / period, ..turn };
    for (zombie, is_desperate) in in_turn(round, &stalled, turn.share(MOST_LOOKS_PER_TICK)) {
        let (genes, cell, feet) = (roster.genes[zombie], roster.cell(zombie), roster.feet(zombie));
        let goal = nearest(&roster.goals, feet);
        let hunts = genes.is(Flag::Tireless)
            || land.survey.covers(cell)
            || goal.distance(feet) <= turn.settings.target_detect_radius;
        if !hunts || genes.is(Flag::Armed) || breaches.has_one_near(turn, cell) || can_strike(turn, feet, goal) {
            continue;
        }
        if genes.is(Flag::Tall) {
            shrink(roster, zombie)?;
            continue;
        }
        let solids = solids_around(turn, land, cell);
        let Some(footing) = Footing::find(&solids, feet) else { continue };
        let is_led = (WALK + 1..NO_WAY).contains(&leads.distances[zombie]);
        let intent = Intent {
            steps: if is_led { Steps(leads.steps[zombie]) } else { steps_towards(goal - feet) },
            pressing: Level::of(velocity_of(roster, zombie)?),
            // The wall that it climbs is not in its way.
            digs_cubes: is_desperate && goal.y - feet.y < turn.settings.climb_threshold,
            is_desperate,
        };
        for holders in intent.holders(footing) {
            if breaches.dig_out(turn, land, cell, &holders, Cell::of_feet(goal)) {
                break;
            }
        }
    }
    Ok(())
}

/// Where a zombie is trying to go, and what it is ready to dig for that.
struct Intent {
    steps: Steps,
    pressing: Level,
    digs_cubes: bool,
    is_desperate: bool,
}

impl Intent {
    /// Sets of blocks that hold it, the likeliest first.
    fn holders(&self, footing: Footing) -> Vec<Vec<Cell>> {
        let pushes = |side: &Side| self.pressing.x * f64::from(side.x) + self.pressing.z * f64::from(side.z) > 0.001;
        let pressed = Side::ALL.into_iter().filter(pushes).map(|side| {
            let footing = if self.is_desperate { footing } else { footing.lined_up(side) };
            (footing.obstacles(side, TOUCHING), false)
        });
        let meant = self.steps.sides().map(|side| (footing.lined_up(side).obstacles(side, AHEAD), self.digs_cubes));
        let beneath = self.steps.has(Steps::DOWN).then(|| (footing.supports(), false));
        let cells = |(solids, digs_cubes): (Vec<Solid>, bool)| {
            let mut cells: Vec<Cell> =
                solids.iter().filter(|solid| digs_cubes || !solid.is_cube).map(|solid| solid.cell).collect();
            cells.dedup();
            cells
        };
        pressed.chain(meant).chain(beneath).map(cells).filter(|cells| !cells.is_empty()).collect()
    }
}

fn steps_towards(way: Vec3) -> Steps {
    let is_below = way.y < -1.0 && way.flat().length() < 1.5;
    Steps(Steps::to(Side::towards(way)).0 | if is_below { Steps::DOWN.0 } else { 0 })
}

/// Other zombies hold it, not blocks.
#[inline]
fn is_queuing(roster: &Roster, leads: &Leads, zombie: usize) -> bool {
    let steps = Steps(leads.steps[zombie]).level();
    steps != (0, 0) && must_queue(&roster.crowd, roster.cell(zombie), steps)
}

fn can_strike(turn: Turn, feet: Vec3, goal: Vec3) -> bool {
    let (way, up) = (goal - feet, |height| Vec3::new(0.0, height, 0.0));
    let sees = |(from, to)| combat::line_of_sight(turn.world, feet + up(from), goal + up(to)) == Ok(true);
    way.x.abs() < REACH.x && way.y.abs() < REACH.y && way.z.abs() < REACH.z && SIGHT_HEIGHTS.into_iter().any(sees)
}

/// Lists the solids around a cell. There are none in closed land.
fn solids_around(turn: Turn, land: &mut Land, cell: Cell) -> Vec<Solid> {
    let region = Region::at(cell).grown(1, 3, 2).within(WORLD);
    let states = blocks::get_blocks(turn.world, region.low.into(), region.high.into()).unwrap_or_default();
    let mut solids = Vec::new();
    for (index, state) in states.into_iter().enumerate() {
        let form = land.palette.block(state).form;
        if form != Form::Empty {
            let (cell, is_cube) = (region.cell_at(index), form == Form::Cube);
            let corner = Vec3::new(cell.x.into(), cell.y.into(), cell.z.into());
            solids.extend(land.palette.boxes(state).iter().map(|bounds| Solid {
                cell,
                bounds: bounds.moved(corner),
                is_cube,
            }));
        }
    }
    solids
}
