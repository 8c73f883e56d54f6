//! Openings that are being dug, and the rallying of zombies on them.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Turn,
    land::{Land, Sight},
    palette::state_at,
    roster::{Roster, effect_level},
    storage,
};
use crate::rules::{
    breaking::{CROWD_RADIUS, crack_stage, haste_factor, passage_width, work_needed, work_per_tick},
    cell::Cell,
    genes::Tool,
    shape::Form,
};

/// Zombies share a breach only if their goals are this near each other.
const SAME_GOAL_BLOCKS: f64 = 12.0;
/// Clients drop cracks after a while, and new ones have not seen them.
const CRACK_REPEAT_TICKS: u64 = 40;
const BLOW_TICKS: u64 = 10;
/// All worlds together have at most this many breaches.
const MOST_BREACHES: usize = 128;
const MOST_ONLOOKERS: usize = 32;

/// Many zombies change it in one tick, so it is stored once, by [`work`](Self::work).
pub struct Breaches {
    stored: Durable<Vec<Breach>>,
    open: Vec<Breach>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Breach {
    /// The lower cell of the opening.
    pub foot: Cell,
    /// Where the first digger stood.
    stand: Cell,
    goal: Cell,
    wanted_tick: u64,
    /// How many worked on it in the last tick.
    pub diggers: u32,
    blocks: Vec<Dug>,
    /// No field leads to it, so the work goes on for as long as any zombie is near.
    #[serde(default)]
    is_off_route: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Dug {
    cell: Cell,
    hardness: f32,
    work: u64,
}

impl Breaches {
    pub fn open(world: WorldId) -> Result<Self> {
        let stored: Durable<Vec<Breach>> = Durable::open(&storage::key(world, "breaches"))?;
        Ok(Self { open: stored.clone(), stored })
    }

    pub fn all(&self) -> &[Breach] {
        &self.open
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.open.iter().flat_map(|breach| breach.blocks.iter().map(|block| block.cell))
    }

    pub fn clear(&mut self, world: WorldId) {
        self.cells().for_each(|cell| show_crack(world, cell, None));
        self.open.clear();
        self.store();
    }

    /// For a zombie at `stand` that wants `foot` opened: the cell to press towards, if there is work for it.
    pub fn join_or_open(&mut self, turn: Turn, land: &mut Land, stand: Cell, foot: Cell, goal: Cell) -> Option<Cell> {
        let rallies = |breach: &Breach| {
            turn.settings.breach_enabled
                && (breach.stand.y - stand.y).abs() <= 1
                && breach.foot.is_within(turn.settings.breach_radius, foot)
                && breach.goal.is_within(SAME_GOAL_BLOCKS, goal)
        };
        let near = self.open.iter_mut().filter(|breach| breach.foot == foot || rallies(breach));
        let Some(breach) = near.min_by_key(|breach| breach.foot.distance_squared(foot)) else {
            let breach = self.may_open(turn).then(|| Breach::open(turn, land, stand, foot, goal))??;
            self.open.push(breach);
            return Some(foot);
        };
        let rally = if breach.foot == foot { foot } else { breach.stand };
        if breach.foot.is_within(CROWD_RADIUS, stand) {
            breach.wanted_tick = turn.now;
        }
        Some(rally)
    }

    /// Says whether there is a breach that a zombie here would join.
    pub fn has_one_near(&self, turn: Turn, cell: Cell) -> bool {
        let radius = if turn.settings.breach_enabled { turn.settings.breach_radius } else { 0.0 }.max(CROWD_RADIUS);
        self.open.iter().any(|breach| breach.foot.is_within(radius, cell))
    }

    /// Has the zombies near `stand` dig these blocks, whatever the map takes them for. False if none can be dug.
    pub fn dig_out(&mut self, turn: Turn, land: &mut Land, stand: Cell, cells: &[Cell], goal: Cell) -> bool {
        let dug = |&cell: &Cell| {
            let block = land.palette.block(state_at(turn.world, cell)?);
            let is_free = !land.marks.reserves(cell) && self.cells().all(|taken| taken != cell);
            (is_free && block.can_be_dug(turn.settings)).then_some(Dug { cell, hardness: block.hardness, work: 0 })
        };
        let blocks: Vec<Dug> = cells.iter().filter_map(dug).collect();
        let Some(foot) = blocks.first().map(|block| block.cell).filter(|_| self.may_open(turn)) else { return false };
        land.survey.doubt(foot);
        self.open.push(Breach { foot, stand, goal, wanted_tick: turn.now, diggers: 0, blocks, is_off_route: true });
        true
    }

    fn may_open(&self, turn: Turn) -> bool {
        let most = (turn.settings.max_concurrent_breaks as usize / 2).clamp(1, turn.share(MOST_BREACHES));
        turn.settings.block_ops_enabled && self.open.len() < most
    }

    /// One tick's digging. Returns a place where a block is about to give way.
    pub fn work(&mut self, turn: Turn, roster: &Roster, land: &mut Land) -> Option<Cell> {
        let (sight, mut broken) = (&mut Sight::new(land, turn), None);
        self.open.retain_mut(|breach| {
            if turn.now - breach.wanted_tick > turn.settings.break_grace_ticks.into() {
                breach.blocks.drain(..).for_each(|block| block.leave(turn.world, sight.land));
            } else if breach.work(turn, roster, sight) {
                broken = Some(breach.foot);
            }
            !breach.blocks.is_empty()
        });
        self.store();
        broken
    }

    fn store(&mut self) {
        if *self.stored != self.open {
            self.stored.set(self.open.clone());
        }
    }
}

impl Breach {
    /// Opens a breach. Returns `None` if the map was wrong, and there is nothing to dig or no way through.
    fn open(turn: Turn, land: &mut Land, stand: Cell, foot: Cell, goal: Cell) -> Option<Self> {
        land.survey.doubt(foot);
        let mut cells = if foot.y < stand.y { vec![foot] } else { vec![foot, foot.up(1)] };
        // A fence reaches into the cell above it.
        cells.extend(
            (land.palette.block(state_at(turn.world, foot.below())?).form == Form::Tall).then_some(foot.below()),
        );
        let mut blocks = Vec::new();
        for cell in cells {
            match land.look_at(turn, cell) {
                ground if ground.is_diggable() => {
                    blocks.push(Dug {
                        cell,
                        hardness: land.palette.block(state_at(turn.world, cell)?).hardness,
                        work: 0,
                    });
                }
                ground if ground.is_solid() => return None,
                _ => {}
            }
        }
        (!blocks.is_empty()).then_some(Self {
            foot,
            stand,
            goal,
            wanted_tick: turn.now,
            diggers: 0,
            blocks,
            is_off_route: false,
        })
    }

    /// From 0 to 1, for the block that has furthest to go.
    pub fn progress(&self) -> f64 {
        self.blocks.iter().map(|block| block.work as f64 / work_needed(block.hardness) as f64).fold(1.0, f64::min)
    }

    /// Digs for one tick, and returns true if a block gives way.
    fn work(&mut self, turn: Turn, roster: &Roster, sight: &mut Sight) -> bool {
        let mut near: Vec<usize> = roster.crowd.within(CROWD_RADIUS, self.foot).take(MOST_ONLOOKERS).collect();
        near.sort_by_cached_key(|&zombie| roster.cell(zombie).distance_squared(self.stand));
        sight.look_around(self.stand);
        self.diggers = passage_width(sight, self.stand, self.foot).min(near.len() as u32);
        let Some(&first) = near.first() else { return false };
        if self.is_off_route {
            self.wanted_tick = turn.now;
        }
        let hastes = near.iter().take(self.diggers as usize).map(|&zombie| effect_level(roster.ids[zombie], "haste"));
        let haste = haste_factor(hastes.max().unwrap_or(0));
        if turn.is_due(BLOW_TICKS, (self.foot.x + self.foot.z) as u64) {
            let _ = display::show_swing(roster.ids[first]);
            let _ = display::play_sound(turn.world, self.foot.middle(), "block.stone.hit", 1.0, 0.6);
        }
        let mut tools: Vec<Tool> = near.iter().filter_map(|&zombie| roster.genes[zombie].tool()).collect();
        tools.sort_unstable();
        tools.dedup();

        let (diggers, mut gives_way) = (self.diggers, false);
        self.blocks.retain_mut(|block| {
            let Some(state) = state_at(turn.world, block.cell) else { return true };
            let there = sight.land.palette.block(state);
            if !there.can_be_dug(turn.settings) || there.hardness != block.hardness {
                block.leave(turn.world, sight.land);
                return false;
            }
            let speeds = tools.iter().filter_map(|tool| blocks::digging_speed(&tool.item(), state).ok());
            let stage_before = (block.work > 0).then(|| crack_stage(block.work, block.hardness));
            block.work += work_per_tick(turn.settings, diggers, haste * speeds.fold(1.0, f32::max));
            if block.work >= work_needed(block.hardness) {
                // Over a limit of the plugin's, the block stands and the work starts again.
                gives_way |= blocks::request_break(turn.world, block.cell.into(), Some(roster.ids[first])).is_ok();
                block.leave(turn.world, sight.land);
                return false;
            }
            let stage = Some(crack_stage(block.work, block.hardness));
            if stage != stage_before || turn.is_due(CRACK_REPEAT_TICKS, 0) {
                show_crack(turn.world, block.cell, stage);
            }
            true
        });
        gives_way
    }
}

impl Dug {
    fn leave(&self, world: WorldId, land: &mut Land) {
        show_crack(world, self.cell, None);
        land.survey.doubt(self.cell);
    }
}

fn show_crack(world: WorldId, cell: Cell, stage: Option<u8>) {
    // Only the look is lost if the world has gone, or the tick's events are used up.
    let _ = display::show_crack(world, cell.into(), stage);
}
