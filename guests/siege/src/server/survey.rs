//! Keeps the map and the distance field up to date, a few tiles each tick.
//!
//! `fill` and `setblock` cause no event, so every tile is read again in turn. The map is stored, because a new instance
//! that read the world afresh would know more than the old one did.

use std::collections::VecDeque;

use mortar_sdk::{fields, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Turn, breaches::Breaches, land::Land, roster::Roster};
use crate::rules::{
    cell::Cell,
    costs::{Prices, step_costs},
    ground::Ground,
    map::{Map, from_runs, to_runs},
    region::{Region, Siting, TILE},
};

pub const FIELD: &str = "horde";
/// Of the tiles that are new, or where something is known to have happened.
const MOST_DOUBTED_TILES_PER_TICK: usize = 4;
const SWEPT_TILES_PER_TICK: u64 = 2;
/// A tile of hills or of sea is far more work than a level one. Past this, the next tile waits.
const MOST_CELLS_PRICED_PER_TICK: usize = 12_000;
const MOST_SCOUTS: usize = 64;
/// A goal that jumps is looked for on the ground, this far below.
const JUMP_BLOCKS: i32 = 2;

pub struct Survey {
    plan: Durable<Plan>,
    tiles: DurableMap<Cell, Vec<u32>>,
    map: Option<Map>,
}

#[derive(Default, Serialize, Deserialize)]
struct Plan {
    region: Option<Region>,
    doubted_tiles: VecDeque<Cell>,
    /// Those of the last solution asked for.
    goals: Vec<Cell>,
    costs_have_changed: bool,
    next_review_tick: u64,
    /// When the solution that is on its way arrives, and its box.
    awaited: Option<(u64, Region)>,
    solved_region: Option<Region>,
    is_refused: bool,
}

impl Survey {
    pub fn open() -> Result<Self> {
        let mut survey = Self { plan: Durable::open("survey")?, tiles: DurableMap::open("tiles")?, map: None };
        survey.rebuild_map();
        Ok(survey)
    }

    #[inline]
    pub fn map(&self) -> Option<&Map> {
        self.map.as_ref()
    }

    /// Whether "no way" is the field's answer for the land that is mapped, rather than the lack of one.
    pub fn is_settled(&self) -> bool {
        self.plan.region == self.plan.solved_region
    }

    /// Has the tile of this cell read soon.
    pub fn doubt(&mut self, cell: Cell) {
        let tile = self.plan.region.filter(|region| region.contains(cell)).map(|region| region.tile_of(cell).low);
        if let Some(tile) = tile.filter(|tile| !self.plan.doubted_tiles.contains(tile)) {
            self.plan.edit().doubted_tiles.push_back(tile);
        }
    }

    pub fn clear(&mut self) {
        if self.plan.region.is_some() || self.plan.is_refused {
            fields::remove(FIELD);
            self.tiles.clear();
            self.plan.set(Plan::default());
            self.map = None;
        }
    }

    fn move_to(&mut self, region: Region) {
        if let Err(cause) = fields::set_box(FIELD, region.low.into(), region.high.into()) {
            if !self.plan.is_refused {
                log::warn(format_args!("the horde goes without a field, so lower flowMaxGrid: {}", cause.message()));
            }
            self.clear();
            self.plan.edit().is_refused = true;
            return;
        }
        let heights = |region: Region| (region.low.y, region.high.y);
        if self.plan.region.map(heights) != Some(heights(region)) {
            self.tiles.clear();
        }
        let left_behind: Vec<Cell> = self.tiles.keys().copied().filter(|&tile| !region.contains(tile)).collect();
        left_behind.iter().for_each(|tile| drop(self.tiles.remove(tile)));

        let doubted_tiles = region.tiles().filter(|tile| !self.tiles.contains_key(tile)).collect();
        let mut plan = self.plan.edit();
        (plan.region, plan.doubted_tiles, plan.costs_have_changed) = (Some(region), doubted_tiles, true);
        drop(plan);
        self.rebuild_map();
    }

    fn rebuild_map(&mut self) {
        self.map = self.plan.region.map(|region| {
            let mut map = Map::unknown(region);
            for (&tile, runs) in self.tiles.iter() {
                map.write(region.tile_of(tile), &from_runs(runs));
            }
            map
        });
    }

    /// Takes in a tile, and gives the field the costs around what changed. Returns how many cells that priced.
    fn update(&mut self, turn: Turn, tile: Region, cells: &[Ground]) -> Result<usize> {
        let (runs, Some(map)) = (to_runs(cells), &mut self.map) else { return Ok(0) };
        if self.tiles.get(&tile.low) == Some(&runs) {
            return Ok(0);
        }
        self.tiles.insert(tile.low, runs);
        let Some(changed) = map.write(tile, cells) else { return Ok(0) };
        let area = changed.grown(1, 0, 0).within(map.region());
        let ([west, east, north, south, down, up], priced) = step_costs(map, area, &Prices::new(turn.settings));
        let costs = fields::StepCosts { west, east, down, up, north, south };
        fields::set_costs(FIELD, area.low.into(), area.high.into(), &costs)?;
        if !self.plan.costs_have_changed {
            self.plan.edit().costs_have_changed = true;
        }
        Ok(priced)
    }

    fn goal_cells(&self, roster: &Roster) -> Vec<Cell> {
        let grounded = |cell: Cell| {
            let has_floor = |cell: &Cell| self.map().is_some_and(|map| map.at(cell.below()).is_solid());
            (0..=JUMP_BLOCKS).map(|depth| cell.up(-depth)).find(has_floor).unwrap_or(cell)
        };
        roster.goals.iter().map(|&goal| grounded(Cell::of_feet(goal))).collect()
    }
}

impl Land {
    pub fn survey(&mut self, turn: Turn, roster: &Roster, breaches: &Breaches) -> Result {
        if let Some((_, region)) = self.survey.plan.awaited.filter(|&(tick, _)| tick <= turn.now) {
            let mut plan = self.survey.plan.edit();
            (plan.awaited, plan.solved_region) = (None, Some(region));
            self.tally.edit().fields_solved += 1;
        }
        if roster.goals.is_empty() || roster.ids.is_empty() {
            return Ok(());
        }
        let is_review_due = turn.now >= self.survey.plan.next_review_tick && self.survey.plan.awaited.is_none();
        let is_mapped =
            |survey: &Survey| survey.plan.region.map_or(0, |area| area.tiles().count()) == survey.tiles.len();
        if is_review_due && is_mapped(&self.survey) {
            self.site_field(turn, roster);
        }
        self.read_tiles(turn, breaches)?;
        if is_review_due && is_mapped(&self.survey) {
            self.ask_for_solution(turn, roster)?;
        }
        Ok(())
    }

    fn site_field(&mut self, turn: Turn, roster: &Roster) {
        let cells = &roster.crowd.cells;
        let scouts: Vec<Cell> = cells.iter().step_by(cells.len().div_ceil(MOST_SCOUTS)).copied().collect();
        let (margin, longest_side) = (turn.settings.flow_margin as i32, turn.settings.flow_max_grid as i32);
        let current = self.survey.plan.region;
        let chosen =
            Siting { goals: &self.survey.goal_cells(roster), scouts: &scouts, margin, longest_side }.choose(current);
        if let Some(region) = chosen.filter(|_| chosen != current) {
            self.survey.move_to(region);
        }
    }

    fn read_tiles(&mut self, turn: Turn, breaches: &Breaches) -> Result {
        let Some(region) = self.survey.plan.region else { return Ok(()) };
        let count = region.tiles().count() as u64;
        let swept = (0..SWEPT_TILES_PER_TICK).map(|place| ((turn.now * SWEPT_TILES_PER_TICK + place) % count) as usize);
        let doubted = self.survey.plan.doubted_tiles.iter().copied().take(MOST_DOUBTED_TILES_PER_TICK);
        let corners: Vec<Cell> = doubted.chain(swept.filter_map(|place| region.tiles().nth(place))).collect();
        let mut priced = 0;
        for corner in corners {
            if priced >= MOST_CELLS_PRICED_PER_TICK {
                break;
            }
            if self.survey.plan.doubted_tiles.contains(&corner) {
                self.survey.plan.edit().doubted_tiles.retain(|&doubted| doubted != corner);
            }
            let tile = region.tile_of(corner);
            let cells = self.read_tile(turn, tile, breaches)?;
            priced += self.survey.update(turn, tile, &cells)?;
        }
        Ok(())
    }

    fn read_tile(&mut self, turn: Turn, tile: Region, breaches: &Breaches) -> Result<Vec<Ground>> {
        let states = match blocks::get_blocks(turn.world, tile.low.into(), tile.high.into()) {
            // The sweep comes back to it.
            Err(mortar_sdk::Error::Denied(_)) => return Ok(vec![Ground::CLOSED; tile.volume()]),
            other => other?,
        };
        let mut cells = self.palette.grounds(turn.settings, &states, (TILE * TILE) as usize);
        for cell in breaches.cells().filter(|&cell| tile.contains(cell)) {
            let ground = &mut cells[tile.index_of(cell)];
            *ground = if ground.is_diggable() { Ground::CRACKED } else { *ground };
        }
        for (cell, mark) in self.marks.inside(tile) {
            let ground = &mut cells[tile.index_of(cell)];
            *ground = mark.over(*ground);
        }
        Ok(cells)
    }

    fn ask_for_solution(&mut self, turn: Turn, roster: &Roster) -> Result {
        let goals = self.survey.goal_cells(roster);
        let mut plan = self.survey.plan.edit();
        plan.next_review_tick = turn.now + u64::from(turn.settings.flow_recompute_interval);
        if let Some(region) = plan.region.filter(|_| plan.costs_have_changed || plan.goals != goals) {
            let inside: Vec<BlockPos> =
                goals.iter().filter(|&&goal| region.contains(goal)).map(|&goal| goal.into()).collect();
            plan.awaited = Some((fields::solve(FIELD, &inside)?, region));
            (plan.goals, plan.costs_have_changed) = (goals, false);
        }
        Ok(())
    }
}
