//! The blocks that are due to act: to flow, to fall, to burn down or to break.

use std::collections::{BTreeMap, BTreeSet};

use mortar_data::{BlockPos, ChunkPos, WorldId};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{
    Digest, EntityId,
    undo::{UndoLog, Undoable},
};

/// A world keeps this many updates. One more makes it forget the quarter that has waited longest.
pub const MOST_BLOCK_UPDATES: usize = 1 << 16;

/// What a block is due to do. It looks again when its time comes, and may find nothing to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum UpdateKind {
    /// It breaks for lack of support.
    Support,
    Fall,
    /// It hardens at the touch of water, or lights at the touch of fire or lava.
    Contact,
    Water,
    Lava,
    Fire,
}

/// Something that a block does in a later tick. Updates are ordered by their ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct BlockUpdate {
    pub due_tick: u64,
    pub position: BlockPos,
    pub kind: UpdateKind,
    /// Whose change set it off. The hooks are asked in their name.
    pub actor: Option<EntityId>,
}

/// The block updates that wait, in all worlds.
#[derive(Default)]
pub struct BlockUpdates {
    /// Neither a world nor a chunk is here without an update.
    by_world: BTreeMap<WorldId, Waiting>,
    undo: UndoLog<Self>,
}

#[derive(Default)]
struct Waiting {
    by_chunk: BTreeMap<ChunkPos, BTreeSet<BlockUpdate>>,
    keys: FxHashSet<(BlockPos, UpdateKind)>,
}

impl Undoable for BlockUpdates {
    fn undo_log(&mut self) -> &mut UndoLog<Self> {
        &mut self.undo
    }
}

impl BlockUpdates {
    /// Counts the updates that wait in a world.
    pub fn count(&self, world: WorldId) -> usize {
        self.by_world.get(&world).map_or(0, |waiting| waiting.keys.len())
    }

    /// Lists the worlds in which updates wait.
    pub fn worlds(&self) -> impl Iterator<Item = WorldId> {
        self.by_world.keys().copied()
    }

    /// Lists every update, by world and chunk.
    pub fn all(&self) -> impl Iterator<Item = (WorldId, BlockUpdate)> {
        self.worlds().flat_map(|world| self.of_world(world).map(move |update| (world, update)))
    }

    /// Adds an update, unless its block already waits for one of that kind.
    pub fn schedule(&mut self, world: WorldId, update: BlockUpdate) {
        if !self.insert(world, update) {
            return;
        }
        self.undo.push(move |store| store.remove(world, update));
        if self.count(world) > MOST_BLOCK_UPDATES {
            // Those are most likely in land that everyone has left.
            let mut oldest: Vec<BlockUpdate> = self.of_world(world).collect();
            oldest.select_nth_unstable(MOST_BLOCK_UPDATES / 4);
            oldest.truncate(MOST_BLOCK_UPDATES / 4);
            self.forget(world, oldest);
        }
    }

    /// Lists the chunks of a square that have an update that is due at a tick.
    pub fn due_chunks(
        &self,
        world: WorldId,
        (centre, radius): (ChunkPos, i32),
        tick: u64,
    ) -> impl Iterator<Item = ChunkPos> {
        let row = move |x| ChunkPos::new(x, centre.z - radius)..=ChunkPos::new(x, centre.z + radius);
        (self.by_world.get(&world).into_iter())
            .flat_map(move |waiting| {
                (centre.x - radius..=centre.x + radius).flat_map(move |x| waiting.by_chunk.range(row(x)))
            })
            .filter(move |(_, updates)| updates.first().is_some_and(|first| first.due_tick <= tick))
            .map(|(&chunk, _)| chunk)
    }

    /// Takes the update of a chunk that has been due the longest at a tick.
    pub fn take_due(&mut self, world: WorldId, chunk: ChunkPos, tick: u64) -> Option<BlockUpdate> {
        let update = *self.by_world.get(&world)?.by_chunk.get(&chunk)?.first().filter(|it| it.due_tick <= tick)?;
        self.remove(world, update);
        self.undo.push(move |store| _ = store.insert(world, update));
        Some(update)
    }

    /// Forgets all the updates of a world.
    pub fn clear(&mut self, world: WorldId) {
        if let Some(waiting) = self.by_world.remove(&world) {
            self.undo.push(move |store| drop(store.by_world.insert(world, waiting)));
        }
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        self.all().for_each(|update| digest.add(&update));
    }

    fn of_world(&self, world: WorldId) -> impl Iterator<Item = BlockUpdate> {
        self.by_world.get(&world).into_iter().flat_map(|waiting| waiting.by_chunk.values().flatten().copied())
    }

    fn forget(&mut self, world: WorldId, updates: Vec<BlockUpdate>) {
        updates.iter().for_each(|&update| self.remove(world, update));
        self.undo.push(move |store| updates.into_iter().for_each(|update| _ = store.insert(world, update)));
    }

    fn insert(&mut self, world: WorldId, update: BlockUpdate) -> bool {
        let waiting = self.by_world.entry(world).or_default();
        waiting.keys.insert((update.position, update.kind))
            && waiting.by_chunk.entry(update.position.chunk()).or_default().insert(update)
    }

    fn remove(&mut self, world: WorldId, update: BlockUpdate) {
        let (Some(waiting), chunk) = (self.by_world.get_mut(&world), update.position.chunk()) else { return };
        waiting.keys.remove(&(update.position, update.kind));
        if waiting.by_chunk.get_mut(&chunk).is_some_and(|updates| updates.remove(&update) && updates.is_empty()) {
            waiting.by_chunk.remove(&chunk);
        }
        if waiting.keys.is_empty() {
            self.by_world.remove(&world);
        }
    }
}
