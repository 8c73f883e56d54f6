//! Blocks that zombies place: rungs against walls, and fill in trenches.

use std::collections::{BTreeMap, BTreeSet};

use mortar_sdk::{fields, prelude::*};

use super::{
    Turn,
    field::Field,
    land::Land,
    marks::{BUILDING_BLOCK, Mark, MarkKind},
    palette::state_at,
};
use crate::rules::{
    TICKS_PER_ACTIVATION,
    cell::{Cell, Steps},
    region::WORLD,
};

/// All worlds together get at most this many blocks built in a tick.
const MOST_BLOCKS_PER_TICK: usize = 256;
const MOST_EDGES_PER_TICK: usize = 256;
/// How long a climber stands under a ledge before it tries to get round.
const HESITATION_TICKS: u64 = 20;

/// One tick's building, which stops at `blockOpsPerTick`.
pub struct Builders<'a> {
    turn: Turn<'a>,
    blocks_left: u32,
    filled: BTreeSet<Cell>,
    edges: BTreeMap<Cell, bool>,
    /// The last rung that was placed.
    pub rung: Option<Cell>,
}

impl<'a> Builders<'a> {
    pub fn new(turn: Turn<'a>) -> Self {
        let blocks_left = if turn.settings.block_ops_enabled {
            turn.settings.block_ops_per_tick.min(turn.share(MOST_BLOCKS_PER_TICK) as u32)
        } else {
            0
        };
        Self { turn, blocks_left, filled: BTreeSet::new(), edges: BTreeMap::new(), rung: None }
    }

    pub fn place(&mut self, land: &mut Land, builder: EntityId, cell: Cell) {
        if !land.marks.reserves(cell) && self.take_block() {
            self.rung = Some(cell);
            // Beyond the world's edge or the plugin's limits, nothing is built.
            let _ = self.request(land, builder, cell);
        }
    }

    /// Drops a block from `from` to the floor under it. True if there is none, and the builder falls with the block.
    pub fn fill(&mut self, land: &mut Land, builder: EntityId, from: Cell) -> bool {
        let is_due = self.turn.is_due(TICKS_PER_ACTIVATION, (from.x + from.z) as u64);
        if !is_due || !WORLD.contains(from) || !self.filled.insert(from) || !self.take_block() {
            return false;
        }
        let bottom = Cell { y: WORLD.low.y, ..from };
        let Ok(column) = blocks::get_blocks(self.turn.world, bottom.into(), from.into()) else { return false };
        let Some(floor) = column.iter().rposition(|&state| land.palette.block(state).collides()) else {
            self.show_falling_block(from);
            return true;
        };
        let resting = bottom.up(floor as i32 + 1);
        let has_room = resting.y < from.y || (resting == from && land.look_at(self.turn, from).is_fluid());
        if has_room && !land.marks.reserves(resting) {
            let _ = self.request(land, builder, resting);
        }
        false
    }

    /// Tries a rung that touches no wall. True once it does, and falls with it.
    pub fn shift(&mut self, builder: EntityId, to: Cell) -> bool {
        let falls = self.turn.is_due(HESITATION_TICKS, builder) && self.take_block();
        if falls {
            self.show_falling_block(to);
        }
        falls
    }

    /// Says whether the field's way from this cell begins with a fall.
    pub fn leads_down(&mut self, field: Option<&Field>, cell: Cell) -> bool {
        if self.edges.len() >= self.turn.share(MOST_EDGES_PER_TICK) && !self.edges.contains_key(&cell) {
            // Nor is it filled, on no evidence.
            self.filled.insert(cell);
            return false;
        }
        *self.edges.entry(cell).or_insert_with(|| {
            let sample =
                field.and_then(|field| fields::sample(&field.key, &[cell.middle()].into_iter().collect()).ok());
            sample.is_some_and(|sample| Steps(sample.steps[0]).has(Steps::DOWN))
        })
    }

    fn take_block(&mut self) -> bool {
        self.blocks_left.checked_sub(1).map(|left| self.blocks_left = left).is_some()
    }

    fn request(&self, land: &mut Land, builder: EntityId, cell: Cell) -> Result {
        let world = self.turn.world;
        let Some(there) = state_at(world, cell) else { return Ok(()) };
        let collides = land.palette.block(there).collides();
        if collides && land.look_at(self.turn, cell).is_open() {
            land.note_clutter(cell);
        }
        if land.marks.is_full() || collides {
            return Ok(());
        }
        let (block, replaced) = (blocks::state_of(BUILDING_BLOCK)?, blocks::info(there)?.name);
        blocks::request_place(BlockChange { in_world: world, position: cell.into(), block, actor: Some(builder) })?;
        let until_tick = self.turn.now + u64::from(self.turn.settings.placed_block_lifetime_ticks);
        land.marks.insert(cell, Mark { until_tick, kind: MarkKind::Placed { replaced } });
        display::show_swing(builder)?;
        Ok(display::play_sound(world, cell.middle(), "block.gravel.place", 1.0, 0.8)?)
    }

    fn show_falling_block(&self, from: Cell) {
        let (position, spread) = (from.below().feet(), Vec3::new(0.3, 0.6, 0.3));
        let _ = display::puff(self.turn.world, "poof", position, 12, spread);
        let _ = display::play_sound(self.turn.world, position, "block.gravel.break", 1.0, 0.6);
    }
}
