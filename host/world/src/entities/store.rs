use std::{collections::BTreeSet, ops::Range, sync::Arc};

use glam::DVec3;
use mortar_data::{EntityKind, Error, Result, WorldId};

use super::{
    Body, Column, Details, Entity, EntityId,
    bodies::Bodies,
    grid::{Grid, cell_of},
    pages::Unsaved,
};
use crate::{
    Digest, OwnerId,
    save::SavedSlot,
    undo::{UndoLog, Undoable},
};

const SLOT_BITS: u32 = 20;
pub(super) const MAX_SLOTS: usize = 1 << SLOT_BITS;

/// The place of a live entity, valid until it is removed. Only [`Entities`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Index(pub(super) u32);

impl Index {
    /// The slot's number, below [`Entities::slot_count`], for tables that are kept beside the store.
    #[inline]
    pub fn slot(self) -> usize {
        self.0 as usize
    }
}

/// All that the store has of one entity.
pub struct Row<'a> {
    pub index: Index,
    pub id: EntityId,
    pub body: Body,
    pub details: Option<&'a Arc<Details>>,
}

/// The entities of all worlds. Everything here is in the order of slots, which follows from the game alone.
#[derive(Default)]
pub struct Entities {
    /// A free slot has the generation of its next entity, in an id that names no slot.
    pub(super) ids: Vec<EntityId>,
    pub(super) bodies: Bodies,
    pub(super) details: Vec<Option<Arc<Details>>>,
    pub(crate) columns: Vec<Column>,
    /// The lowest is used first, so that undoing a spawn leaves no trace in later ids.
    free: BTreeSet<u32>,
    pub(super) grid: Grid,
    count_by_owner: Vec<usize>,
    pub(super) unsaved: Unsaved,
    pub(super) undo: UndoLog<Self>,
}

impl Undoable for Entities {
    fn undo_log(&mut self) -> &mut UndoLog<Self> {
        &mut self.undo
    }
}

impl Entities {
    /// Finds a live entity by its id, with an error if the id is stale.
    #[inline]
    pub fn index(&self, id: EntityId) -> Result<Index> {
        self.find(id).ok_or_else(|| stale(id))
    }

    /// Finds a live entity by its id.
    #[inline]
    pub fn find(&self, id: EntityId) -> Option<Index> {
        let slot = id.slot()?;
        (*self.ids.get(slot)? == id).then_some(Index(slot as u32))
    }

    /// The id by which plugins know an entity.
    #[inline]
    pub fn id(&self, index: Index) -> EntityId {
        self.ids[index.slot()]
    }

    /// An entity's kind, place, motion and health.
    #[inline(always)]
    pub fn body(&self, index: Index) -> Body {
        self.bodies.get(index.slot())
    }

    /// What an entity has beyond its body, which is [`Details::NONE`] for most of a horde.
    #[inline]
    pub fn details(&self, index: Index) -> &Details {
        self.details[index.slot()].as_deref().unwrap_or(Details::NONE)
    }

    /// The pointer to an entity's details. While a clone of it is kept, any change gives the entity another pointer.
    #[inline]
    pub fn shared_details(&self, index: Index) -> Option<&Arc<Details>> {
        self.details[index.slot()].as_ref()
    }

    /// The entity in a slot, if there is one.
    #[inline]
    pub fn in_slot(&self, slot: usize) -> Option<Index> {
        self.ids.get(slot)?.slot().map(|_| Index(slot as u32))
    }

    /// The entity whose id ends in these 31 bits, which is as much as a game client knows of it.
    pub fn find_by_low_bits(&self, bits: i32) -> Option<Index> {
        let index = self.in_slot(EntityId(bits as u64).slot()?)?;
        (self.id(index).low_bits() == bits).then_some(index)
    }

    /// Every entity, dormant ones included.
    #[inline]
    pub fn all(&self) -> impl Iterator<Item = (Index, Body)> {
        self.rows(0..self.slot_count()).flatten().map(|row| (row.index, row.body))
    }

    /// What each of some slots below [`slot_count`](Self::slot_count) holds, with one check of bounds for them all.
    #[inline]
    pub fn rows(&self, slots: Range<usize>) -> impl Iterator<Item = Option<Row<'_>>> {
        let rows = slots.clone().zip(&self.ids[slots.clone()]).zip(&self.details[slots.clone()]);
        rows.zip(self.bodies.iter(slots)).map(|(((slot, &id), details), body)| {
            id.slot().map(|_| Row { index: Index(slot as u32), id, body, details: details.as_ref() })
        })
    }

    /// Every entity that takes part in the game.
    #[inline]
    pub fn awake(&self) -> impl Iterator<Item = (Index, Body)> {
        self.all().filter(|(_, body)| !body.dormant)
    }

    /// The awake entities that have details, found without reading a horde's bodies.
    pub fn awake_with_details(&self) -> impl Iterator<Item = (Index, &Details)> {
        /// A horde's empty entries are passed over this many at a time.
        const AT_ONCE: usize = 32;
        let runs = (0..).step_by(AT_ONCE).zip(self.details.chunks(AT_ONCE));
        let runs = runs.filter(|(_, run)| run.iter().fold(false, |any, details| any | details.is_some()));
        let all = runs.flat_map(|(first, run)| (first..).map(Index).zip(run));
        all.filter_map(|(index, details)| Some((index, details.as_deref()?)))
            .filter(|&(index, _)| !self.body(index).dormant)
    }

    /// As [`awake_with_details`](Self::awake_with_details), for some kinds. Details are large, so the others' stay unread.
    pub fn awake_of_kinds(&self, is_wanted: impl Fn(EntityKind) -> bool) -> impl Iterator<Item = (Index, &Details)> {
        self.awake_with_details().filter(move |&(index, _)| is_wanted(self.body(index).kind))
    }

    /// How many slots there are, free ones included. The count depends on undone spawns, so the game must not depend on
    /// it.
    pub fn slot_count(&self) -> usize {
        self.ids.len()
    }

    /// How many entities there are, in all worlds.
    pub fn count(&self) -> usize {
        self.ids.len() - self.free.len()
    }

    /// How many entities belong to no plugin.
    pub fn count_unowned(&self) -> usize {
        self.count() - self.count_by_owner.iter().sum::<usize>()
    }

    /// How many entities a plugin has.
    pub fn count_owned_by(&self, owner: OwnerId) -> usize {
        self.count_by_owner.get(usize::from(owner.0)).copied().unwrap_or(0)
    }

    /// Changes a body. The caller has checked the new values.
    #[inline]
    pub fn edit_body(&mut self, index: Index, change: impl FnOnce(&mut Body)) {
        if self.undo.is_open() {
            let before = self.body(index);
            self.undo.push(move |store| store.edit(index, |body| *body = before));
        }
        self.edit(index, change);
    }

    /// Changes a body, and tells the index and the save.
    #[inline]
    fn edit(&mut self, index: Index, change: impl FnOnce(&mut Body)) {
        let mut body = self.body(index);
        let from = cell_of(body.world, body.position);
        change(&mut body);
        self.bodies.set(index.slot(), &body);
        self.grid.shift(index.slot(), from, cell_of(body.world, body.position));
        self.unsaved.touch(index.slot());
    }

    /// Changes an entity's details, which it is given if it has none. The caller has checked the new values.
    pub fn edit_details<T>(&mut self, index: Index, change: impl FnOnce(&mut Details) -> T) -> T {
        if self.undo.is_open() {
            let before = self.details[index.slot()].clone();
            self.undo.push(move |store| store.details[index.slot()] = before);
        }
        self.unsaved.touch(index.slot());
        change(Arc::make_mut(self.details[index.slot()].get_or_insert_default()))
    }

    /// Refuses if this many more entities would not fit.
    pub fn check_room(&self, more: usize) -> Result<()> {
        if self.count() + more >= MAX_SLOTS {
            return Err(Error::OverLimit(format!("a server holds fewer than {MAX_SLOTS} entities")));
        }
        Ok(())
    }

    /// Adds an entity without an event. The caller has checked that there is room.
    pub fn insert(&mut self, entity: Entity) -> Index {
        let slot = self.free.first().map_or(self.ids.len(), |&slot| slot as usize);
        let generation = self.ids.get(slot).copied().map_or(0, generation_of);
        self.put(slot, SavedSlot { generation, entity: Some(entity), numbers: Vec::new() });
        let index = Index(slot as u32);
        self.undo.push(move |store| store.vacate(index));
        index
    }

    /// Removes an entity without an event, and returns it.
    pub fn remove(&mut self, index: Index) -> Entity {
        let entity = Entity { body: self.body(index), details: self.details[index.slot()].clone() };
        let saved = self.saved_slot(index.slot());
        self.vacate(index);
        self.ids[index.slot()] = unused_id(saved.generation.wrapping_add(1));
        self.undo.push(move |store| store.put(index.slot(), saved));
        entity
    }

    /// Empties a slot as if it had never been filled.
    fn vacate(&mut self, index: Index) {
        let (slot, body) = (index.slot(), self.body(index));
        (0..self.columns.len()).for_each(|column| self.set_number(column, index, 0.0));
        self.grid.remove(slot, cell_of(body.world, body.position));
        if let Some(owner) = body.owner {
            self.count_by_owner[usize::from(owner.0)] -= 1;
        }
        (self.ids[slot], self.details[slot]) = (unused_id(generation_of(self.ids[slot])), None);
        self.free.insert(index.0);
        self.unsaved.touch(slot);
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        for (index, body) in self.all() {
            digest.add(&(self.id(index), body, self.details(index)));
            for (number, column) in self.columns.iter().enumerate() {
                let value = self.number(number, index);
                if value != 0.0 {
                    digest.add(&(column.owner, &column.name, value));
                }
            }
        }
    }

    pub(super) fn saved_slot(&self, slot: usize) -> SavedSlot {
        let numbers = (0..self.columns.len()).map(|column| (column, self.number(column, Index(slot as u32))));
        SavedSlot {
            generation: generation_of(self.ids[slot]),
            entity: self
                .in_slot(slot)
                .map(|index| Entity { body: self.body(index), details: self.details[slot].clone() }),
            numbers: numbers.filter(|&(_, value)| value.to_bits() != 0).collect(),
        }
    }

    pub(super) fn put(&mut self, slot: usize, saved: SavedSlot) {
        while self.ids.len() <= slot {
            self.free.insert(self.ids.len() as u32);
            self.ids.push(unused_id(0));
            self.bodies.push(&Body::new(EntityKind::ITEM, WorldId(0), DVec3::ZERO, None));
            self.details.push(None);
        }
        self.unsaved.make_room_for(self.ids.len());
        self.ids[slot] = unused_id(saved.generation);
        self.unsaved.touch(slot);
        let Some(Entity { body, details }) = saved.entity else { return };
        self.free.remove(&(slot as u32));
        (self.ids[slot], self.details[slot]) = (EntityId(self.ids[slot].0 | (slot as u64 + 1)), details);
        self.bodies.set(slot, &body);
        self.grid.insert(slot, cell_of(body.world, body.position));
        if let Some(owner) = body.owner.map(|owner| usize::from(owner.0)) {
            self.count_by_owner.resize(self.count_by_owner.len().max(owner + 1), 0);
            self.count_by_owner[owner] += 1;
        }
        for (column, value) in saved.numbers {
            self.set_number(column, Index(slot as u32), value);
        }
    }
}

fn generation_of(id: EntityId) -> u32 {
    (id.0 >> SLOT_BITS) as u32
}

fn unused_id(generation: u32) -> EntityId {
    EntityId(u64::from(generation) << SLOT_BITS)
}

#[cold]
fn stale(id: EntityId) -> Error {
    Error::NotFound(format!("there is no entity {id}"))
}
