//! Slots are saved in pages, so that a save writes only those that changed.

use std::ops::Range;

use mortar_data::{Error, Result};

use super::{Entities, store::MAX_SLOTS};
use crate::save::EntityPage;

const PAGE_SLOTS: usize = 128;

/// Which pages have changed since the last save.
#[derive(Default)]
pub(super) struct Unsaved(Vec<bool>);

#[inline]
pub(super) fn page_of(slot: usize) -> usize {
    slot / PAGE_SLOTS
}

impl Unsaved {
    pub fn make_room_for(&mut self, slots: usize) {
        self.0.resize(slots.div_ceil(PAGE_SLOTS), false);
    }

    #[inline]
    pub fn touch(&mut self, slot: usize) {
        self.0[page_of(slot)] = true;
    }

    #[inline]
    pub fn touch_all(&mut self, slots: Range<usize>) {
        self.0[page_of(slots.start)..slots.end.div_ceil(PAGE_SLOTS)].fill(true);
    }
}

pub(crate) fn mark_all_unsaved(store: &mut Entities) {
    store.unsaved.0.fill(true);
}

pub(crate) fn take_unsaved(store: &mut Entities) -> Vec<EntityPage> {
    let unsaved = std::mem::take(&mut store.unsaved).0;
    store.unsaved.make_room_for(store.slot_count());
    let page = |number: usize| {
        let slots = number * PAGE_SLOTS..store.slot_count().min((number + 1) * PAGE_SLOTS);
        EntityPage { number: number as u32, slots: slots.map(|slot| store.saved_slot(slot)).collect() }
    };
    (0..unsaved.len()).filter(|&number| unsaved[number]).map(page).collect()
}

/// Fills an empty store, whose columns are already there.
pub(crate) fn restore(store: &mut Entities, pages: Vec<EntityPage>) -> Result<()> {
    for page in pages {
        for (offset, saved) in page.slots.into_iter().enumerate() {
            let slot = page.number as usize * PAGE_SLOTS + offset;
            let known_columns = saved.numbers.iter().all(|&(column, _)| column < store.columns.len());
            if slot + 1 >= MAX_SLOTS || slot < store.slot_count() || !known_columns {
                return Err(Error::Invalid(format!("page {} of the entities does not fit the rest", page.number)));
            }
            store.put(slot, saved);
        }
    }
    store.unsaved.0.fill(false);
    Ok(())
}
