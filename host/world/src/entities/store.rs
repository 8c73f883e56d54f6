use std::{collections::BTreeSet, sync::Arc};

use glam::DVec3;
use mortar_data::{Error, Result, WorldId};

use super::{
    Body, Details, Entity, EntityId,
    grid::{CELL_WIDTH, Grid, cell_of},
};
use crate::{
    Digest, OwnerId,
    save::{EntityPage, SavedSlot},
    undo::{UndoLog, Undoable},
};

const SLOT_BITS: u32 = 20;
pub(super) const MAX_SLOTS: usize = 1 << SLOT_BITS;
/// Slots are saved in pages, so that a save writes only those that changed.
const PAGE_SLOTS: usize = 128;

/// The place of a live entity, valid until it is removed. Only [`Entities`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Index(u32);

impl Index {
    /// The slot's number, below [`Entities::slot_count`], for tables that are kept beside the store.
    #[inline]
    pub fn slot(self) -> usize {
        self.0 as usize
    }
}

/// The entities of all worlds. Everything here is in the order of slots, which follows from the game alone.
#[derive(Default)]
pub struct Entities {
    generations: Vec<u32>,
    alive: Vec<bool>,
    /// A free slot keeps its last body, unread.
    bodies: Vec<Body>,
    details: Vec<Option<Arc<Details>>>,
    pub(crate) columns: Vec<Column>,
    /// The lowest is used first, so that undoing a spawn leaves no trace in later ids.
    free: BTreeSet<u32>,
    grid: Grid,
    count_by_owner: Vec<usize>,
    unsaved_pages: Vec<bool>,
    pub(super) undo: UndoLog<Self>,
}

impl Undoable for Entities {
    fn undo_log(&mut self) -> &mut UndoLog<Self> {
        &mut self.undo
    }
}

/// A plugin's number for each entity. Slots past the end hold 0.
pub(crate) struct Column {
    pub owner: OwnerId,
    pub name: String,
    pub values: Vec<f64>,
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
        let current = u64::from(*self.generations.get(slot)?) == id.0 >> SLOT_BITS && self.alive[slot];
        current.then_some(Index(slot as u32))
    }

    /// The id by which plugins know an entity.
    #[inline]
    pub fn id(&self, index: Index) -> EntityId {
        EntityId(u64::from(self.generations[index.slot()]) << SLOT_BITS | u64::from(index.0 + 1))
    }

    /// An entity's kind, place, motion and health.
    #[inline]
    pub fn body(&self, index: Index) -> &Body {
        &self.bodies[index.slot()]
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
        self.alive.get(slot)?.then_some(Index(slot as u32))
    }

    /// The entity whose id ends in these 31 bits, which is as much as a game client knows of it.
    pub fn find_by_low_bits(&self, bits: i32) -> Option<Index> {
        let index = self.in_slot(EntityId(bits as u64).slot()?)?;
        (self.id(index).low_bits() == bits).then_some(index)
    }

    /// Every entity, dormant ones included.
    pub fn all(&self) -> impl Iterator<Item = (Index, &Body)> {
        (0..).map(Index).zip(&self.bodies).filter(|(index, _)| self.alive[index.slot()])
    }

    /// Every entity that takes part in the game.
    pub fn awake(&self) -> impl Iterator<Item = (Index, &Body)> {
        self.all().filter(|(_, body)| !body.dormant)
    }

    /// The awake entities that have details, found without reading a horde's bodies.
    pub fn awake_with_details(&self) -> impl Iterator<Item = (Index, &Details)> {
        let all = (0..).map(Index).zip(&self.details).filter_map(|(index, details)| Some((index, details.as_deref()?)));
        all.filter(|&(index, _)| !self.body(index).dormant)
    }

    /// How many slots there are, free ones included. The count depends on undone spawns, so the game must not depend on
    /// it.
    pub fn slot_count(&self) -> usize {
        self.bodies.len()
    }

    /// How many entities there are, in all worlds.
    pub fn count(&self) -> usize {
        self.bodies.len() - self.free.len()
    }

    /// How many entities belong to no plugin.
    pub fn count_unowned(&self) -> usize {
        self.count() - self.count_by_owner.iter().sum::<usize>()
    }

    /// How many entities a plugin has.
    pub fn count_owned_by(&self, owner: OwnerId) -> usize {
        self.count_by_owner.get(usize::from(owner.0)).copied().unwrap_or(0)
    }

    /// The awake entities with their feet within `radius` of `centre`, nearest first, and a measure of the work done.
    pub fn nearby(&self, world: WorldId, centre: DVec3, radius: f64) -> (Vec<Index>, usize) {
        let (slots, work) = self.grid.slots_between(cell_of(world, centre - radius), cell_of(world, centre + radius));
        let mut found: Vec<(f64, Index)> = (slots.into_iter().map(Index))
            .map(|index| (self.body(index).position.distance_squared(centre), index))
            .filter(|&(distance_squared, index)| distance_squared <= radius * radius && !self.body(index).dormant)
            .collect();
        found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        (found.into_iter().map(|(_, index)| index).collect(), work)
    }

    /// As [`nearby`](Self::nearby), but for the `most` nearest that are wanted. It looks outwards and stops once it has
    /// met a few hundred entities, so in a horde it may miss those further out.
    pub fn nearest_few(
        &self,
        from: &Body,
        radius: f64,
        most: usize,
        is_wanted: impl Fn(Index, &Body) -> bool,
    ) -> (Vec<Index>, usize) {
        const ENOUGH_WORK: usize = 512;
        let (mut found, mut work) = (Vec::<(f64, Index)>::new(), 0);
        // Whole cells only, since the order inside one depends on history.
        for slots in self.grid.cells_around(cell_of(from.world, from.position), (radius / CELL_WIDTH).ceil() as i32) {
            for index in slots.iter().copied().map(Index) {
                let body = self.body(index);
                let entry = (body.position.distance_squared(from.position), index);
                let place = found.partition_point(|other| *other < entry);
                if place < most && entry.0 <= radius * radius && !body.dormant && is_wanted(index, body) {
                    found.insert(place, entry);
                    found.truncate(most);
                }
            }
            work += 1 + slots.len();
            if work >= ENOUGH_WORK {
                break;
            }
        }
        (found.into_iter().map(|(_, index)| index).collect(), work)
    }

    /// The number of a plugin's column of this name, if the plugin has written to it.
    pub fn column(&self, owner: OwnerId, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.owner == owner && column.name == name)
    }

    /// An entity's value in a column.
    #[inline]
    pub fn number(&self, column: usize, index: Index) -> f64 {
        self.columns[column].values.get(index.slot()).copied().unwrap_or(0.0)
    }

    #[inline]
    pub(crate) fn set_number(&mut self, column: usize, index: Index, value: f64) {
        if self.number(column, index).to_bits() != value.to_bits() {
            let values = &mut self.columns[column].values;
            values.resize(values.len().max(self.bodies.len()), 0.0);
            values[index.slot()] = value;
            self.touch(index.slot());
        }
    }

    /// Changes a body. The caller has checked the new values.
    #[inline]
    pub fn edit_body(&mut self, index: Index, change: impl FnOnce(&mut Body)) {
        if self.undo.is_open() {
            let before = *self.body(index);
            self.undo.push(move |store| store.edit(index, |body| *body = before));
        }
        self.edit(index, change);
    }

    /// The one way to change a body, since the index and the save must hear of it.
    #[inline]
    pub(super) fn edit(&mut self, index: Index, change: impl FnOnce(&mut Body)) {
        let body = &mut self.bodies[index.slot()];
        let from = cell_of(body.world, body.position);
        change(body);
        let to = cell_of(body.world, body.position);
        if from != to {
            self.grid.remove(index.slot(), from);
            self.grid.insert(index.slot(), to);
        }
        self.touch(index.slot());
    }

    /// Changes an entity's details, which it is given if it has none. The caller has checked the new values.
    pub fn edit_details<T>(&mut self, index: Index, change: impl FnOnce(&mut Details) -> T) -> T {
        if self.undo.is_open() {
            let before = self.details[index.slot()].clone();
            self.undo.push(move |store| store.details[index.slot()] = before);
        }
        self.touch(index.slot());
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
        let slot = self.free.first().map_or(self.bodies.len(), |&slot| slot as usize);
        let generation = self.generations.get(slot).copied().unwrap_or(0);
        self.put(slot, SavedSlot { generation, entity: Some(entity), numbers: Vec::new() });
        let index = Index(slot as u32);
        self.undo.push(move |store| store.vacate(index));
        index
    }

    /// Removes an entity without an event, and returns it.
    pub fn remove(&mut self, index: Index) -> Entity {
        let entity = Entity { body: *self.body(index), details: self.details[index.slot()].clone() };
        let saved = self.saved_slot(index.slot());
        self.vacate(index);
        self.generations[index.slot()] = saved.generation.wrapping_add(1);
        self.undo.push(move |store| store.put(index.slot(), saved));
        entity
    }

    /// Empties a slot as if it had never been filled.
    fn vacate(&mut self, index: Index) {
        let (slot, body) = (index.slot(), *self.body(index));
        (0..self.columns.len()).for_each(|column| self.set_number(column, index, 0.0));
        self.grid.remove(slot, cell_of(body.world, body.position));
        if let Some(owner) = body.owner {
            self.count_by_owner[usize::from(owner.0)] -= 1;
        }
        (self.alive[slot], self.details[slot]) = (false, None);
        self.free.insert(index.0);
        self.touch(slot);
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

    pub(crate) fn mark_all_unsaved(&mut self) {
        self.unsaved_pages.fill(true);
    }

    pub(crate) fn take_unsaved_pages(&mut self) -> Vec<EntityPage> {
        let unsaved = std::mem::replace(&mut self.unsaved_pages, vec![false; self.bodies.len().div_ceil(PAGE_SLOTS)]);
        let page = |number: usize| {
            let slots = number * PAGE_SLOTS..self.bodies.len().min((number + 1) * PAGE_SLOTS);
            EntityPage { number: number as u32, slots: slots.map(|slot| self.saved_slot(slot)).collect() }
        };
        (0..unsaved.len()).filter(|&number| unsaved[number]).map(page).collect()
    }

    /// Fills an empty store, whose columns are already there.
    pub(crate) fn restore(&mut self, pages: Vec<EntityPage>) -> Result<()> {
        for page in pages {
            for (offset, saved) in page.slots.into_iter().enumerate() {
                let slot = page.number as usize * PAGE_SLOTS + offset;
                let known_columns = saved.numbers.iter().all(|&(column, _)| column < self.columns.len());
                if slot + 1 >= MAX_SLOTS || slot < self.bodies.len() || !known_columns {
                    return Err(Error::Invalid(format!("page {} of the entities does not fit the rest", page.number)));
                }
                self.put(slot, saved);
            }
        }
        self.unsaved_pages.fill(false);
        Ok(())
    }

    fn saved_slot(&self, slot: usize) -> SavedSlot {
        let numbers = (0..self.columns.len()).map(|column| (column, self.number(column, Index(slot as u32))));
        SavedSlot {
            generation: self.generations[slot],
            entity: self.alive[slot].then(|| Entity { body: self.bodies[slot], details: self.details[slot].clone() }),
            numbers: numbers.filter(|&(_, value)| value.to_bits() != 0).collect(),
        }
    }

    fn put(&mut self, slot: usize, saved: SavedSlot) {
        while self.bodies.len() <= slot {
            self.free.insert(self.bodies.len() as u32);
            self.generations.push(0);
            self.alive.push(false);
            self.bodies.push(Body::new(mortar_data::EntityKind::ITEM, WorldId(0), DVec3::ZERO, None));
            self.details.push(None);
        }
        self.unsaved_pages.resize(self.bodies.len().div_ceil(PAGE_SLOTS), false);
        self.generations[slot] = saved.generation;
        self.touch(slot);
        let Some(Entity { body, details }) = saved.entity else { return };
        self.free.remove(&(slot as u32));
        (self.alive[slot], self.bodies[slot], self.details[slot]) = (true, body, details);
        self.grid.insert(slot, cell_of(body.world, body.position));
        if let Some(owner) = body.owner.map(|owner| usize::from(owner.0)) {
            self.count_by_owner.resize(self.count_by_owner.len().max(owner + 1), 0);
            self.count_by_owner[owner] += 1;
        }
        for (column, value) in saved.numbers {
            self.set_number(column, Index(slot as u32), value);
        }
    }

    #[inline]
    fn touch(&mut self, slot: usize) {
        self.unsaved_pages[slot / PAGE_SLOTS] = true;
    }
}

#[cold]
fn stale(id: EntityId) -> Error {
    Error::NotFound(format!("there is no entity {id}"))
}
