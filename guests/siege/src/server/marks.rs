//! Cells that the horde remembers for a while: where it has built, where it was refused, and where zombies died.

use std::collections::BTreeSet;

use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::{palette::state_at, storage};
use crate::rules::{cell::Cell, ground::Ground, region::Region};

/// What zombies build with.
pub const BUILDING_BLOCK: &str = "dirt";
pub const MOST_MARKS: usize = 8_192;
/// How long a block in closed land waits for the next try.
const RETRY_TICKS: u64 = 100;

#[derive(Serialize, Deserialize)]
pub struct Mark {
    pub until_tick: u64,
    pub kind: MarkKind,
}

#[derive(Serialize, Deserialize)]
pub enum MarkKind {
    /// The horde placed a block here. The mark has the name of what was there, such as a moat's water.
    Placed {
        replaced: String,
    },
    Refused,
    Deadly {
        deaths: u8,
    },
}

impl Mark {
    /// What the horde takes a marked block for.
    pub fn over(&self, ground: Ground) -> Ground {
        match self.kind {
            MarkKind::Placed { .. } if ground.is_solid() => Ground::PLACED,
            MarkKind::Placed { .. } => ground,
            MarkKind::Refused if ground.is_solid() => Ground::UNBREAKABLE,
            MarkKind::Refused => Ground::NO_BUILDING,
            MarkKind::Deadly { deaths } if ground.is_open() => Ground::of_deaths(deaths),
            MarkKind::Deadly { .. } => ground,
        }
    }
}

pub struct Marks {
    by_cell: DurableMap<Cell, Mark>,
    by_end: BTreeSet<(u64, Cell)>,
}

impl Marks {
    pub fn open(world: WorldId) -> Result<Self> {
        let by_cell: DurableMap<Cell, Mark> = DurableMap::open_whole(&storage::key(world, "marks"))?;
        Ok(Self { by_end: by_cell.iter().map(|(&cell, mark)| (mark.until_tick, cell)).collect(), by_cell })
    }

    pub fn is_empty(&self) -> bool {
        self.by_cell.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.by_cell.len() >= MOST_MARKS
    }

    /// Deaths must not take the room that building needs.
    pub fn has_room_for_deaths(&self) -> bool {
        self.by_cell.len() < MOST_MARKS / 4
    }

    /// Says whether the horde leaves a cell alone, since it has built there or was refused.
    pub fn reserves(&self, cell: Cell) -> bool {
        self.get(cell).is_some_and(|mark| !matches!(mark.kind, MarkKind::Deadly { .. }))
    }

    pub fn get(&self, cell: Cell) -> Option<&Mark> {
        self.by_cell.get(&cell)
    }

    pub fn inside(&self, region: Region) -> impl Iterator<Item = (Cell, &Mark)> {
        let slice = self.by_cell.range(region.low..=region.high).map(|(&cell, mark)| (cell, mark));
        slice.filter(move |&(cell, _)| region.contains(cell))
    }

    pub fn insert(&mut self, cell: Cell, mark: Mark) {
        self.remove(cell);
        self.by_end.insert((mark.until_tick, cell));
        self.by_cell.insert(cell, mark);
    }

    pub fn remove(&mut self, cell: Cell) -> Option<Mark> {
        let mark = self.by_cell.remove(&cell)?;
        self.by_end.remove(&(mark.until_tick, cell));
        Some(mark)
    }

    /// Ends the oldest mark if its time has come, puts back what a placed block replaced, and says where.
    pub fn expire_one(&mut self, world: WorldId, now: u64) -> Option<Cell> {
        let &(_, cell) = self.by_end.first().filter(|&&(until_tick, _)| until_tick <= now)?;
        self.expire(world, cell, &mut BTreeSet::new());
        Some(cell)
    }

    pub fn expire_early(&mut self, world: WorldId, most: usize) {
        let (cells, mut closed_chunks): (Vec<Cell>, _) =
            (self.by_cell.keys().copied().take(most).collect(), BTreeSet::new());
        cells.into_iter().for_each(|cell| self.expire(world, cell, &mut closed_chunks));
    }

    /// Each closed chunk is asked once, since thousands of refusals would take a tick's fuel.
    fn expire(&mut self, world: WorldId, cell: Cell, closed_chunks: &mut BTreeSet<(i32, i32)>) {
        let Some(Mark { kind: MarkKind::Placed { replaced }, .. }) = self.remove(cell) else { return };
        let chunk = (cell.x >> 4, cell.z >> 4);
        match (!closed_chunks.contains(&chunk)).then(|| state_at(world, cell)).flatten() {
            None => {
                closed_chunks.insert(chunk);
                let until_tick = worlds::current_tick() + RETRY_TICKS;
                self.insert(cell, Mark { until_tick, kind: MarkKind::Placed { replaced } });
            }
            Some(state) if Ok(state) == blocks::state_of(BUILDING_BLOCK) => {
                // It was just read, so this cannot fail.
                let _ = blocks::set_block(world, cell.into(), blocks::state_of(&replaced).unwrap_or(blocks::AIR));
                // Water closes over the gap, and sand that lay on the block falls.
                let _ = blocks::update_blocks(world, cell.into(), cell.into());
            }
            Some(_) => {}
        }
    }
}
