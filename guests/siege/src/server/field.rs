//! One distance field and the map under it, kept up to date a few tiles each tick.
//!
//! `fill` and `setblock` cause no event, so every tile is read again in turn. The map is stored, because a new instance
//! that read the world afresh would know more than the old one did.

use std::collections::VecDeque;

use mortar_sdk::{Error, fields, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Turn, budget::Budget, storage};
use crate::rules::{
    cell::Cell,
    costs::{Prices, step_costs},
    ground::Ground,
    map::{Map, from_runs, to_runs},
    region::Region,
};

/// One tick reads at most this many of the tiles that are new, or where something is known to have happened.
const MOST_DOUBTED_TILES_PER_TICK: usize = 4;
/// Rough land, or many fields at once, can take longer than this to map. Zombies then set off without a way.
const PATIENCE_TICKS: u64 = 60;
/// A goal that jumps is looked for on the ground, this far below.
const JUMP_BLOCKS: i32 = 2;

pub struct Field {
    /// Tells it from the other fields of its world.
    pub slot: u8,
    /// The host's name for the field, and the start of its stored keys.
    pub key: String,
    pub map: Map,
    plan: Durable<Plan>,
    tiles: DurableMap<Cell, Vec<u32>>,
}

#[derive(Default, Serialize, Deserialize)]
struct Plan {
    region: Option<Region>,
    doubted_tiles: VecDeque<Cell>,
    /// These are the goals of the last solution asked for.
    goals: Vec<Cell>,
    costs_have_changed: bool,
    next_review_tick: u64,
    /// When the solution that is on its way arrives, and its box.
    awaited: Option<(u64, Region)>,
    solved_region: Option<Region>,
    moved_tick: u64,
}

impl Field {
    pub fn open(world: WorldId, slot: u8) -> Result<Self> {
        let key = storage::key(world, &format!("field-{slot}"));
        let plan: Durable<Plan> = Durable::open(&format!("{key}/plan"))?;
        let tiles: DurableMap<Cell, Vec<u32>> = DurableMap::open_whole(&format!("{key}/tiles"))?;
        let mut map = Map::unknown(plan.region.unwrap_or(Region::at(Cell::default())));
        for (&tile, runs) in tiles.iter() {
            map.write(map.region().tile_of(tile), &from_runs(runs));
        }
        Ok(Self { slot, key, map, plan, tiles })
    }

    pub fn remove(self) {
        fields::remove(&self.key);
        storage::forget(&format!("{}/", self.key));
    }

    #[inline]
    pub fn region(&self) -> Region {
        self.map.region()
    }

    /// Says whether "no way" is the field's answer for the land that is mapped, rather than the lack of one.
    pub fn is_settled(&self) -> bool {
        self.plan.region == self.plan.solved_region
    }

    /// Says whether a zombie here that has no way should wait for the first solution.
    pub fn is_awaited_at(&self, cell: Cell, now: u64) -> bool {
        !self.is_settled() && self.region().contains(cell) && now < self.plan.moved_tick + PATIENCE_TICKS
    }

    /// Has the tile of this cell read soon.
    pub fn doubt(&mut self, cell: Cell) {
        let tile = self.region().tile_of(cell).low;
        if self.region().contains(cell) && !self.plan.doubted_tiles.contains(&tile) {
            self.plan.edit().doubted_tiles.push_back(tile);
        }
    }

    /// What is already mapped is copied, and the rest is read in the ticks that follow.
    pub fn move_to(&mut self, region: Region, now: u64) -> Result<(), Error> {
        fields::set_box(&self.key, region.low.into(), region.high.into())?;
        let heights = |region: Region| (region.low.y, region.high.y);
        if self.plan.region.map(heights) == Some(heights(region)) {
            let left_behind: Vec<Cell> = self.tiles.keys().copied().filter(|&tile| !region.contains(tile)).collect();
            left_behind.iter().for_each(|tile| drop(self.tiles.remove(tile)));
            self.map = self.map.moved_to(region);
        } else {
            self.tiles.clear();
            self.map = Map::unknown(region);
        }
        let doubted = |tile: &Cell| !self.tiles.contains_key(tile) || self.plan.doubted_tiles.contains(tile);
        let doubted_tiles = region.tiles().filter(doubted).collect();
        let mut plan = self.plan.edit();
        (plan.region, plan.doubted_tiles, plan.costs_have_changed) = (Some(region), doubted_tiles, true);
        plan.moved_tick = now;
        Ok(())
    }

    /// Returns true in the tick in which a solution comes.
    pub fn take_solution(&mut self, now: u64) -> bool {
        let Some((_, region)) = self.plan.awaited.filter(|&(tick, _)| tick <= now) else { return false };
        let mut plan = self.plan.edit();
        (plan.awaited, plan.solved_region) = (None, Some(region));
        true
    }

    /// The tiles to read in this tick: the doubted ones, and the next `swept` of all.
    pub fn tiles_due(&self, now: u64, swept: u64) -> Vec<Region> {
        let (region, count) = (self.region(), self.region().tile_count() as u64);
        let swept = (0..swept).filter_map(|place| region.tiles().nth(((now * swept + place) % count) as usize));
        let doubted = self.plan.doubted_tiles.iter().copied().take(MOST_DOUBTED_TILES_PER_TICK);
        doubted.chain(swept).map(|corner| region.tile_of(corner)).collect()
    }

    /// Takes in a tile, and gives the host the costs around what changed.
    pub fn update(&mut self, turn: Turn, tile: Region, cells: &[Ground], budget: &mut Budget) -> Result {
        if self.plan.doubted_tiles.contains(&tile.low) {
            self.plan.edit().doubted_tiles.retain(|&doubted| doubted != tile.low);
        }
        let runs = to_runs(cells);
        if self.tiles.get(&tile.low) == Some(&runs) {
            return Ok(());
        }
        self.tiles.insert(tile.low, runs);
        let Some(changed) = self.map.write(tile, cells) else { return Ok(()) };
        let area = changed.grown(1, 0, 0).within(self.region());
        let ([west, east, north, south, down, up], priced) = step_costs(&self.map, area, &Prices::new(turn.settings));
        budget.pay_for_pricing(area, priced);
        let costs = fields::StepCosts { west, east, down, up, north, south };
        fields::set_costs(&self.key, area.low.into(), area.high.into(), &costs)?;
        if !self.plan.costs_have_changed {
            self.plan.edit().costs_have_changed = true;
        }
        Ok(())
    }

    /// Says whether a solution was due in an earlier tick, and had to wait.
    pub fn is_overdue(&self, now: u64) -> bool {
        now > self.plan.next_review_tick + 1
    }

    /// Asks for a solution if one is due, and the goals or the land have changed.
    pub fn review(&mut self, turn: Turn, goals: &[Vec3], budget: &mut Budget) -> Result {
        let region = self.region();
        if turn.now < self.plan.next_review_tick
            || self.plan.awaited.is_some()
            || self.tiles.len() < region.tile_count()
        {
            return Ok(());
        }
        let goals: Vec<Cell> =
            goals.iter().map(|&goal| self.grounded(goal)).filter(|&goal| region.contains(goal)).collect();
        let has_news = self.plan.costs_have_changed || self.plan.goals != goals;
        if has_news && !budget.try_solving(region) {
            return Ok(());
        }
        let mut plan = self.plan.edit();
        plan.next_review_tick = turn.now + u64::from(turn.settings.flow_recompute_interval);
        if has_news {
            let places: Vec<BlockPos> = goals.iter().map(|&goal| goal.into()).collect();
            let due_tick = fields::solve(&self.key, &places)?;
            plan.next_review_tick = plan.next_review_tick.max(due_tick);
            (plan.awaited, plan.goals, plan.costs_have_changed) = (Some((due_tick, region)), goals, false);
        }
        Ok(())
    }

    fn grounded(&self, goal: Vec3) -> Cell {
        let cell = Cell::of_feet(goal);
        (0..=JUMP_BLOCKS).map(|depth| cell.up(-depth)).find(|cell| self.map.at(cell.below()).is_solid()).unwrap_or(cell)
    }
}
