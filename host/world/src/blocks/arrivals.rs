//! The chunks that were read through a shared reference, until their world takes them in.

use std::sync::{Mutex, PoisonError};

use elsa::sync::FrozenVec;
use mortar_data::ChunkPos;
use rustc_hash::FxHashMap;

/// A map that grows behind a shared reference. Elsa's own hashes with SipHash, which a scattered horde would feel.
pub(super) struct Arrivals<T> {
    places: Mutex<FxHashMap<ChunkPos, usize>>,
    values: FrozenVec<Box<(ChunkPos, T)>>,
}

impl<T> Default for Arrivals<T> {
    fn default() -> Self {
        Self { places: Mutex::default(), values: FrozenVec::default() }
    }
}

impl<T> Arrivals<T> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn get(&self, pos: ChunkPos) -> Option<&T> {
        let place = *self.places.lock().unwrap_or_else(PoisonError::into_inner).get(&pos)?;
        Some(&self.values.get(place)?.1)
    }

    /// Adds a value. If another thread was first, its value stays and is returned.
    pub fn insert(&self, pos: ChunkPos, value: T) -> &T {
        let mut places = self.places.lock().unwrap_or_else(PoisonError::into_inner);
        let next = places.len();
        let place = *places.entry(pos).or_insert(next);
        let first = if place == next { None } else { self.values.get(place) };
        &first.unwrap_or_else(|| self.values.push_get(Box::new((pos, value)))).1
    }

    /// Takes every value, oldest first.
    pub fn take(&mut self) -> impl Iterator<Item = (ChunkPos, T)> + use<T> {
        let values = std::mem::take(self.values.as_mut());
        if !values.is_empty() {
            self.places.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
        }
        values.into_iter().map(|arrival| *arrival)
    }
}
