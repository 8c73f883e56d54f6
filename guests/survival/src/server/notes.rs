//! Numbers that the host keeps on an entity for this plugin.

use mortar_sdk::prelude::*;

/// One column. It holds 0 until it is set, and for an entity that is gone.
#[derive(Clone, Copy)]
pub struct Note(pub &'static str);

impl Note {
    pub fn of(self, entity: EntityId) -> f64 {
        columns::numbers(self.0, &[entity]).ok().and_then(|values| values.first().copied()).unwrap_or(0.0)
    }

    pub fn set(self, entity: EntityId, value: f64) {
        // An entity that is gone needs no note.
        let _ = columns::set_numbers(self.0, &[entity], &[value]);
    }

    pub fn add(self, entity: EntityId, more: f64) {
        self.set(entity, self.of(entity) + more);
    }
}
