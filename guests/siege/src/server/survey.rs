//! The fields of one world: where they lie, and whose turn it is to be read and solved.

use mortar_sdk::{Error, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Turn, breaches::Breaches, budget::Budget, field::Field, land::Land, roster::Roster, storage};
use crate::rules::{
    cell::Cell,
    ground::Ground,
    region::Region,
    siting::{FieldInputs, Site, scouts},
};

/// The host's limit for a plugin.
pub const MOST_FIELDS: usize = 16;
/// The default `field-cells`, less some room for a field that grows while another has yet to shrink.
const MOST_CELLS: usize = 3_600_000;
const SITING_TICKS: u64 = 10;
/// Fields that shrink make room within this many tries. After that, the limit itself is too low.
const REFUSALS_BEFORE_WARNING: u32 = 20;

pub struct Survey {
    layout: Durable<Layout>,
    /// These are in the order of the layout's `anchors`.
    pub fields: Vec<Field>,
}

#[derive(Default, Serialize, Deserialize)]
struct Layout {
    /// Each field's slot, and the goal that it was laid around.
    anchors: Vec<(u8, Cell)>,
    next_siting_tick: u64,
    /// How many times in a row the host has refused a box.
    refusals: u32,
}

impl Survey {
    pub fn open(world: WorldId) -> Result<Self> {
        let layout: Durable<Layout> = Durable::open(&storage::key(world, "layout"))?;
        let fields = layout.anchors.iter().map(|&(slot, _)| Field::open(world, slot)).collect::<Result<_>>()?;
        Ok(Self { layout, fields })
    }

    /// What any of the maps knows of a cell.
    pub fn at(&self, cell: Cell) -> Ground {
        let mut answers = self.fields.iter().map(|field| field.map.at(cell));
        answers.find(|&ground| ground != Ground::UNKNOWN).unwrap_or(Ground::UNKNOWN)
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.fields.iter().any(|field| field.region().covers(cell))
    }

    /// The index of the field that leads a zombie here. Where fields overlap, the one with the nearer goal does.
    pub fn leader_at(&self, cell: Cell) -> Option<usize> {
        (0..self.fields.len()).filter(|&index| self.fields[index].region().covers(cell)).min_by_key(|&index| {
            (!self.fields[index].region().contains(cell), self.layout.anchors[index].1.distance_squared(cell))
        })
    }

    /// Has the tile of this cell read soon.
    pub fn doubt(&mut self, cell: Cell) {
        self.fields.iter_mut().for_each(|field| field.doubt(cell));
    }

    pub fn clear(&mut self) {
        if !self.fields.is_empty() || self.layout.next_siting_tick > 0 {
            self.fields.drain(..).for_each(Field::remove);
            self.layout.set(Layout::default());
        }
    }

    /// Makes, moves and drops fields. What the budget does not allow is tried again in the next tick.
    fn site(&mut self, turn: Turn, roster: &Roster, budget: &mut Budget) -> Result {
        let current: Vec<Region> = self.fields.iter().map(Field::region).collect();
        let sites = FieldInputs {
            goals: &roster.goals.iter().map(|&goal| Cell::of_feet(goal)).collect::<Vec<_>>(),
            scouts: &scouts(&roster.crowd.cells),
            current: &current,
            margin: turn.settings.flow_margin as i32,
            longest_side: turn.settings.flow_max_grid as i32,
            most_fields: turn.share(MOST_FIELDS),
            most_cells: turn.share(MOST_CELLS),
        }
        .choose();

        let mut old: Vec<Option<Field>> = self.fields.drain(..).map(Some).collect();
        let continued: Vec<Option<Field>> = sites.iter().map(|site| old[site.continues?].take()).collect();
        old.into_iter().flatten().for_each(Field::remove);
        let mut free_slots: Vec<u8> =
            (0..MOST_FIELDS as u8).filter(|&slot| continued.iter().flatten().all(|field| field.slot != slot)).collect();

        let (mut anchors, mut is_done, mut refusal) = (Vec::new(), true, None);
        for (Site { anchor, region, .. }, mut field) in sites.into_iter().zip(continued) {
            // One that moved again before its first solution would never lead anyone.
            let stays = field.as_ref().is_some_and(|field| field.region() == region || !field.is_settled());
            if !stays && budget.try_moving(region) {
                let mut moved = field.take().map_or_else(|| Field::open(turn.world, free_slots.remove(0)), Ok)?;
                match moved.move_to(region, turn.now) {
                    Ok(()) => field = Some(moved),
                    Err(cause) => {
                        moved.remove();
                        refusal = Some(cause);
                    }
                }
            } else {
                is_done &= stays;
            }
            anchors.extend(field.iter().map(|field| (field.slot, anchor)));
            self.fields.extend(field);
        }
        let refusals = refusal.as_ref().map_or(0, |_| self.layout.refusals.saturating_add(1));
        if let Some(cause) = refusal.filter(|_| refusals == REFUSALS_BEFORE_WARNING) {
            log::warn(format_args!(
                "some of the horde goes without a field, so lower flowMaxGrid: {}",
                cause.message()
            ));
        }
        self.layout.set(Layout {
            anchors,
            next_siting_tick: turn.now + if is_done { SITING_TICKS } else { 1 },
            refusals,
        });
        Ok(())
    }
}

impl Land {
    pub fn survey(&mut self, turn: Turn, roster: &Roster, breaches: &Breaches, budget: &mut Budget) -> Result {
        for field in &mut self.survey.fields {
            if field.take_solution(turn.now) {
                self.tally.edit().fields_solved += 1;
            }
        }
        if roster.goals.is_empty() || roster.ids.is_empty() {
            // Other worlds may need the room.
            if turn.hordes > 1 {
                self.survey.clear();
            }
            return Ok(());
        }
        if turn.now >= self.survey.layout.next_siting_tick && budget.try_siting() {
            self.survey.site(turn, roster, budget)?;
        }
        // Worlds take turns to go first, and so do the fields of each.
        let count = self.survey.fields.len();
        for index in (0..count).map(|place| (place + (turn.now / turn.hordes as u64 % count as u64) as usize) % count) {
            if self.survey.fields[index].is_overdue(turn.now) {
                self.survey.fields[index].review(turn, &roster.goals, budget)?;
            }
            for tile in self.survey.fields[index].tiles_due(turn.now, if count == 1 { 2 } else { 1 }) {
                if !budget.is_spent() {
                    let cells = self.read_tile(turn, tile, breaches, budget)?;
                    self.survey.fields[index].update(turn, tile, &cells, budget)?;
                }
            }
            self.survey.fields[index].review(turn, &roster.goals, budget)?;
        }
        Ok(())
    }

    fn read_tile(&mut self, turn: Turn, tile: Region, breaches: &Breaches, budget: &mut Budget) -> Result<Vec<Ground>> {
        let states = match blocks::get_blocks(turn.world, tile.low.into(), tile.high.into()) {
            // The sweep comes back to it.
            Err(Error::Denied(_)) => return Ok(vec![Ground::CLOSED; tile.volume()]),
            other => other?,
        };
        let (mut cells, neighbourly_blocks) = self.palette.grounds(turn, tile, &states);
        budget.pay_for_reading(tile, neighbourly_blocks);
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
}
