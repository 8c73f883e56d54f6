//! One batch of slots, and what has changed there since the last send, encoded once for all clients.

use std::ops::Range;

use mortar_protocol::{Compression, Frames};
use mortar_world::{Entities, EntityId, Index, nearest_chunk};

use super::{
    Cell,
    buffers::{CellBuffers, Part, SharedUpdates},
    tracked::Tracked,
};

/// A thread takes this many slots at a time. Smaller batches would cut a client's output into more pieces.
pub const BATCH_SLOTS: usize = 16_384;
/// A client's own physics moves some entities between our updates, so now and then each gets its exact place.
const SENDS_BETWEEN_SYNCS: u64 = 400;

/// The entities of some slots, as clients last heard of them.
pub struct Batch {
    first_slot: usize,
    pub shown: Vec<Option<Shown>>,
    /// An entity has this while any client has it, and for a few sends after.
    pub tracked: Vec<Option<Tracked>>,
    buffers: CellBuffers,
}

/// An entity that clients could be sent.
pub struct Shown {
    pub id: EntityId,
    pub cell: Cell,
    /// This is true if not everyone near the entity sees it, as for a player or an entity with chosen viewers.
    pub is_selective: bool,
    /// This spares a look at `tracked` for most of a large horde.
    pub is_tracked: bool,
}

/// One batch's changes in one send.
pub struct Changes {
    /// These are the updates of the entities whose audience is the same as before.
    pub shared: SharedUpdates,
    pub gone: Vec<usize>,
    pub singled_out: Vec<SingledOut>,
    pub updates: Frames,
    /// Each vehicle, with a rider.
    pub riders: Vec<(Index, Index)>,
    /// Slots with the cells that they left and entered.
    pub cells_changed: Vec<(usize, Option<Cell>, Option<Cell>)>,
}

/// An entity whose audience may have changed, and which is therefore looked at for each client.
pub struct SingledOut {
    pub slot: usize,
    /// This is where its update is in [`Changes::updates`].
    pub update: Range<usize>,
    /// If all who are near see it, and did before, these are the cells that it left and entered.
    pub crossing: Option<(Cell, Cell)>,
}

impl Batch {
    pub fn new(first_slot: usize, compression: Compression) -> Self {
        Self { first_slot, shown: Vec::new(), tracked: Vec::new(), buffers: CellBuffers::new(compression) }
    }

    /// Brings the batch up to date.
    pub fn collect_changes(&mut self, entities: &Entities, compression: Compression, send: u64) -> Changes {
        let (first, count) = (self.first_slot, BATCH_SLOTS.min(entities.slot_count() - self.first_slot));
        self.shown.resize_with(count, || None);
        self.tracked.resize_with(count, || None);
        let (mut gone, mut singled_out, mut riders) = (Vec::new(), Vec::new(), Vec::new());
        let (mut cells_changed, mut updates) = (Vec::new(), Frames::new(compression));
        let entries = self.shown.iter_mut().zip(&mut self.tracked);
        for ((slot, (entry, tracked)), row) in (first..).zip(entries).zip(entities.rows(first..first + count)) {
            let row = row.filter(|row| !row.body.dormant && row.body.health > 0.0);
            if let Some(old) = entry.take_if(|shown| row.as_ref().is_none_or(|row| row.id != shown.id)) {
                gone.push(slot);
                cells_changed.push((slot, Some(old.cell), None));
                *tracked = None;
            }
            let Some(row) = row else { continue };
            let cell = (row.body.world, nearest_chunk(row.body.position));
            let is_selective = row.body.is_player() || row.details.is_some_and(|details| details.viewers.is_some());
            if row.details.is_some_and(|details| details.vehicle.is_some()) {
                riders.extend(entities.vehicle(row.index).map(|vehicle| (vehicle, row.index)));
            }

            let Some(shown) = entry else {
                *entry = Some(Shown { id: row.id, cell, is_selective, is_tracked: false });
                singled_out.push(SingledOut { slot, update: 0..0, crossing: None });
                cells_changed.push((slot, None, Some(cell)));
                continue;
            };
            let (is_singled_out, start) = (is_selective || shown.is_selective || cell != shown.cell, updates.len());
            if shown.is_tracked
                && let Some(tracked) = tracked
            {
                let wants_sync =
                    tracked.has_moved_since_sync && (send + slot as u64).is_multiple_of(SENDS_BETWEEN_SYNCS);
                let number = (!is_singled_out).then(|| self.buffers.number_of(cell));
                let frames = number.map_or(&mut updates, |number| self.buffers.get(number));
                let before = frames.len();
                tracked.catch_up(frames, entities, &row, wants_sync);
                tracked.shared_update =
                    number.map(|cell| Part { cell, start: before as u32, end: frames.len() as u32 });
            }
            if is_singled_out {
                cells_changed.extend((cell != shown.cell).then_some((slot, Some(shown.cell), Some(cell))));
                let crossing = (!is_selective && !shown.is_selective).then_some((shown.cell, cell));
                singled_out.push(SingledOut { slot, update: start..updates.len(), crossing });
                (shown.cell, shown.is_selective) = (cell, is_selective);
            }
        }
        Changes { shared: self.buffers.join(), gone, singled_out, updates, riders, cells_changed }
    }

    /// Follows an entity's changes from here on, unless it does already.
    pub fn track(&mut self, slot: usize, start: impl FnOnce() -> Tracked) {
        if let Some(shown) = &mut self.shown[slot - self.first_slot] {
            self.tracked[slot - self.first_slot].get_or_insert_with(start);
            shown.is_tracked = true;
        }
    }

    /// Stops following the entities in the slots that are no longer needed.
    pub fn sweep(&mut self, is_needed: impl Fn(usize) -> bool) {
        for ((slot, shown), tracked) in (self.first_slot..).zip(&mut self.shown).zip(&mut self.tracked) {
            if let Some(shown) = shown.as_mut().filter(|shown| shown.is_tracked && !is_needed(slot)) {
                (shown.is_tracked, *tracked) = (false, None);
            }
        }
    }
}
