//! The land as the horde knows it, and what happens to its blocks.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Turn,
    marks::{Mark, MarkKind, Marks},
    palette::{Palette, state_at},
    roster::is_zombie,
    storage,
    survey::Survey,
};
use crate::{
    rules::{
        cell::Cell,
        ground::{Ground, Surroundings},
        region::Region,
    },
    settings::Settings,
};

/// How long the horde takes a refusal for final.
const REFUSAL_TICKS: u64 = 6_000;
const MOST_CLUTTER: usize = 8;
const MOST_EXPIRIES_PER_TICK: usize = 256;
/// Blocks read from the host in a tick, for zombies beyond the map.
const MOST_LOOKS_PER_TICK: usize = 4_096;
/// A refusal costs far more fuel than an answer.
const LOOKS_PER_REFUSAL: usize = 16;

pub struct Land {
    pub survey: Survey,
    pub marks: Marks,
    pub palette: Palette,
    pub tally: Durable<Tally>,
    clutter: Durable<Vec<Cell>>,
}

/// Since the last `siege stop`.
#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    pub blocks_broken: u64,
    pub blocks_placed: u64,
    pub fields_solved: u64,
}

impl Land {
    pub fn open(world: WorldId) -> Result<Self> {
        Ok(Self {
            survey: Survey::open(world)?,
            marks: Marks::open(world)?,
            palette: Palette::default(),
            tally: Durable::open(&storage::key(world, "tally"))?,
            clutter: Durable::open(&storage::key(world, "clutter"))?,
        })
    }

    /// Drops the map and the field. They are made again if there is a horde.
    pub fn forget(&mut self) {
        self.survey.clear();
    }

    /// Blocks in closed land stay marked, and so do those past `most_blocks`.
    pub fn clear(&mut self, world: WorldId, most_blocks: usize) {
        self.forget();
        self.marks.expire_early(world, most_blocks);
        self.tally.set(Tally::default());
    }

    pub fn expire_marks(&mut self, turn: Turn) {
        let expired = std::iter::from_fn(|| self.marks.expire_one(turn.world, turn.now));
        expired.take(turn.share(MOST_EXPIRIES_PER_TICK)).for_each(|cell| self.survey.doubt(cell));
    }

    pub fn note_break(&mut self, settings: &Settings, change: BlockChange, done: bool) {
        let (cell, is_ours) = (Cell::from(change.position), change.actor.is_some_and(is_zombie));
        self.survey.doubt(cell);
        if done {
            self.marks.remove(cell);
        }
        if is_ours && done {
            self.tally.edit().blocks_broken += 1;
            if settings.break_drops_items {
                drop_as_item(change);
            }
        } else if is_ours && state_at(change.in_world, cell) == Some(change.block) {
            self.note_refusal(cell);
        }
    }

    pub fn note_place(&mut self, settings: &Settings, change: BlockChange, done: bool) {
        let (cell, is_ours) = (Cell::from(change.position), change.actor.is_some_and(is_zombie));
        self.survey.doubt(cell);
        match (is_ours, done) {
            (true, true) => self.tally.edit().blocks_placed += 1,
            (true, false) => {
                self.marks.remove(cell);
                match state_at(change.in_world, cell).map(|state| self.palette.block(state)) {
                    Some(there) if there.collides() => {}
                    Some(there) if there.can_be_dug(settings) => self.note_clutter(cell),
                    Some(_) => self.note_refusal(cell),
                    None => {}
                }
            }
            // A player's block must not expire in place of one of ours.
            (false, true) if change.actor.is_some_and(|actor| players::online().contains(&actor)) => {
                self.marks.remove(cell);
            }
            (false, _) => {}
        }
    }

    /// Makes the ground around a zombie's death dearer for a while.
    pub fn note_death(&mut self, settings: &Settings, death: &Death) {
        let (middle, is_killed) =
            (Cell::of_feet(death.position), !matches!(death.cause.as_str(), "generic" | "generic_kill"));
        let ground = self.survey.at(middle);
        let teaches = settings.learn_enabled && death.kind == "minecraft:zombie" && is_killed && ground.lets_through();
        if !teaches || !self.marks.has_room_for_deaths() {
            return;
        }
        let memory = u64::from(settings.learn_memory_ticks);
        let until_tick = worlds::current_tick() + memory;
        // The count that a cell comes to, unless it has nothing to learn. A slaughter must not store it again and again.
        let lesson = |marks: &Marks, cell| match marks.get(cell) {
            None => Some(1),
            Some(&Mark { kind: MarkKind::Deadly { deaths }, until_tick: end }) => (deaths < Ground::MOST_DEATHS
                || end + memory / 8 < until_tick)
                .then(|| Ground::MOST_DEATHS.min(deaths + 1)),
            Some(_) => None,
        };
        if lesson(&self.marks, middle).is_none() && !self.marks.reserves(middle) {
            return;
        }
        // Nobody walks in a pool, so its bank is what is remembered.
        let around = Region::at(middle).grown(settings.learn_radius as i32, 0, ground.is_fluid().into());
        for cell in (0..around.volume()).map(|index| around.cell_at(index)) {
            if let Some(deaths) = lesson(&self.marks, cell) {
                self.marks.insert(cell, Mark { until_tick, kind: MarkKind::Deadly { deaths } });
                self.survey.doubt(cell);
            }
        }
    }

    /// A carpet, a torch or the like lies where a zombie would build, and must be dug first.
    pub fn note_clutter(&mut self, cell: Cell) {
        if self.clutter.len() < MOST_CLUTTER && !self.clutter.contains(&cell) {
            self.clutter.edit().push(cell);
        }
    }

    pub fn take_clutter(&mut self) -> Vec<Cell> {
        if self.clutter.is_empty() { Vec::new() } else { std::mem::take(&mut *self.clutter.edit()) }
    }

    fn note_refusal(&mut self, cell: Cell) {
        self.marks.remove(cell);
        if !self.marks.is_full() {
            self.marks
                .insert(cell, Mark { until_tick: worlds::current_tick() + REFUSAL_TICKS, kind: MarkKind::Refused });
        }
    }

    /// A cell as it is now, whatever the map says.
    pub fn look_at(&mut self, turn: Turn, cell: Cell) -> Ground {
        let Some(state) = state_at(turn.world, cell) else { return Ground::CLOSED };
        let ground = self.palette.ground(turn, cell, state);
        self.marks.get(cell).map_or(ground, |mark| mark.over(ground))
    }
}

/// One field's map, and beyond it a few looks at the world itself.
pub struct Sight<'a> {
    pub land: &'a mut Land,
    turn: Turn<'a>,
    /// The index of the field whose map is asked.
    pub field: usize,
    looks_left: usize,
}

impl<'a> Sight<'a> {
    pub fn new(land: &'a mut Land, turn: Turn<'a>) -> Self {
        Self { land, turn, field: 0, looks_left: turn.share(MOST_LOOKS_PER_TICK) }
    }

    /// Turns to the map that has this cell.
    pub fn look_around(&mut self, cell: Cell) {
        self.field = self.land.survey.leader_at(cell).unwrap_or(0);
    }

    #[cold]
    fn look_beyond_the_map(&mut self, cell: Cell) -> Ground {
        let ground = self.land.look_at(self.turn, cell);
        let was_refused = ground == Ground::CLOSED && self.land.marks.get(cell).is_none();
        self.looks_left = self.looks_left.saturating_sub(if was_refused { LOOKS_PER_REFUSAL } else { 1 });
        ground
    }
}

impl Surroundings for Sight<'_> {
    #[inline]
    fn at(&mut self, cell: Cell) -> Ground {
        match self.land.survey.fields.get(self.field).map_or(Ground::UNKNOWN, |field| field.map.at(cell)) {
            Ground::UNKNOWN if self.looks_left > 0 => self.look_beyond_the_map(cell),
            ground => ground,
        }
    }
}

fn drop_as_item(change: BlockChange) {
    let Ok(info) = blocks::info(change.block) else { return };
    let item = info.name.split('[').next().unwrap_or_default();
    // Some blocks have no item, and the plugin may have no room for another entity.
    let _ = entities::drop_items(change.in_world, Cell::from(change.position).middle(), &ItemStack::of(item));
}
