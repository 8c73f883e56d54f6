//! The land as the horde knows it, and what happens to its blocks.

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Turn,
    marks::{Mark, MarkKind, Marks},
    palette::{Palette, state_at},
    roster::is_zombie,
    survey::Survey,
};
use crate::{
    rules::{
        cell::Cell,
        ground::{Ground, Surroundings},
    },
    settings::Settings,
};

/// How long the horde takes a refusal for final.
const REFUSAL_TICKS: u64 = 6_000;
const MOST_EXPIRIES_PER_TICK: usize = 256;
/// Blocks read from the host in a tick, for zombies beyond the map.
const MOST_LOOKS_PER_TICK: u32 = 4_096;
/// A refusal costs far more fuel than an answer.
const LOOKS_PER_REFUSAL: u32 = 16;

pub struct Land {
    pub survey: Survey,
    pub marks: Marks,
    pub palette: Palette,
    pub tally: Durable<Tally>,
}

/// Since the last `siege stop`.
#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    pub blocks_broken: u64,
    pub blocks_placed: u64,
    pub fields_solved: u64,
}

impl Land {
    pub fn open() -> Result<Self> {
        let tally = Durable::open("tally")?;
        Ok(Self { survey: Survey::open()?, marks: Marks::open()?, palette: Palette::default(), tally })
    }

    /// Drops the map and the field. They are made again if there is a horde.
    pub fn forget(&mut self) {
        self.survey.clear();
    }

    /// Only blocks in closed land stay marked.
    pub fn clear(&mut self, world: WorldId) {
        self.forget();
        self.marks.expire_all(world);
        self.tally.set(Tally::default());
    }

    pub fn expire_marks(&mut self, turn: Turn) {
        let expired = std::iter::from_fn(|| self.marks.expire_one(turn.world, turn.now));
        expired.take(MOST_EXPIRIES_PER_TICK).for_each(|cell| self.survey.doubt(cell));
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

    pub fn note_place(&mut self, change: BlockChange, done: bool) {
        let (cell, is_ours) = (Cell::from(change.position), change.actor.is_some_and(is_zombie));
        self.survey.doubt(cell);
        let is_a_players = change.actor.is_some_and(|actor| players::online().contains(&actor));
        let mut is_open =
            || state_at(change.in_world, cell).is_some_and(|state| !self.palette.block(state).is_obstacle);
        match (is_ours, done) {
            (true, true) => self.tally.edit().blocks_placed += 1,
            (true, false) if is_open() => self.note_refusal(cell),
            (true, false) => drop(self.marks.remove(cell)),
            // A player's block must not expire in place of one of ours.
            (false, true) if is_a_players => drop(self.marks.remove(cell)),
            (false, _) => {}
        }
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
        let ground = self.palette.block(state).ground(turn.settings);
        self.marks.get(cell).map_or(ground, |mark| mark.over(ground))
    }
}

/// The map, and beyond it a few looks at the world itself.
pub struct Sight<'a> {
    pub land: &'a mut Land,
    turn: Turn<'a>,
    looks_left: u32,
}

impl<'a> Sight<'a> {
    pub fn new(land: &'a mut Land, turn: Turn<'a>) -> Self {
        Self { land, turn, looks_left: MOST_LOOKS_PER_TICK }
    }
}

impl Surroundings for Sight<'_> {
    #[inline]
    fn at(&mut self, cell: Cell) -> Ground {
        match self.land.survey.map().map_or(Ground::UNKNOWN, |map| map.at(cell)) {
            Ground::UNKNOWN if self.looks_left > 0 => {
                let ground = self.land.look_at(self.turn, cell);
                let was_refused = ground == Ground::CLOSED && self.land.marks.get(cell).is_none();
                self.looks_left = self.looks_left.saturating_sub(if was_refused { LOOKS_PER_REFUSAL } else { 1 });
                ground
            }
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
