//! Making the land of generated worlds before the game needs it, nearest first. It is no part of the simulation.

use std::{
    collections::BTreeMap,
    num::NonZero,
    sync::{Arc, Condvar, Mutex, PoisonError},
    thread::{self, JoinHandle},
};

use mortar_data::{BlockPos, ChunkPos, DVec3, WorldId};
use mortar_world::{
    Blocks, Universe,
    blocks::{ChunkRead, Prefetch},
};

use crate::outside::locked;

/// Mobs, light and plugins read up to about six chunks from a player.
const CHUNKS_AROUND: i32 = 7;
/// A world forgets the chunks that nobody has asked about for a second.
const TICKS_BETWEEN_LOOKS: u64 = 10;
const MOST_WAITING: usize = 16_384;
const MOST_THREADS: usize = 4;

/// The workers that make chunks around players. They start when the first chunk is wanted.
#[derive(Default)]
pub(crate) struct LandAhead {
    /// The chunks that land is made around, each with the tick of the last look at that land.
    centres: BTreeMap<(WorldId, ChunkPos), u64>,
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    has_changed: Condvar,
}

#[derive(Default)]
struct Queue {
    /// By distance in chunks, and then by age.
    reads: BTreeMap<(i32, u64), ChunkRead>,
    added: u64,
    is_closed: bool,
}

impl LandAhead {
    /// Asks for the land around every player in a generated world, and around the place where a dead one will respawn.
    /// `with_spawns` adds the spawns of the server's own worlds, for those who are yet to come.
    pub fn follow(&mut self, universe: &Universe, with_spawns: bool) {
        let (tick, last_looks) = (universe.tick(), std::mem::take(&mut self.centres));
        for (world, position) in centres(universe, with_spawns) {
            let centre = BlockPos::containing(position).chunk();
            let recent = last_looks.get(&(world, centre)).copied().filter(|last| tick < last + TICKS_BETWEEN_LOOKS);
            if self.centres.insert((world, centre), recent.unwrap_or(tick)).is_none() && recent.is_none() {
                self.ask_around(universe, world, centre);
            }
        }
    }

    /// Asks for the land where a player would come online. Returns whether none of it is still to be made.
    pub fn ask_for_arrival(&mut self, universe: &Universe, name: &str) -> bool {
        let main = universe.worlds.main();
        let left_at = universe.players.offline(name).map(|entity| (entity.body.world, entity.body.position));
        let place = left_at.or_else(|| Some((main, universe.worlds.get(main).ok()?.info.spawn)));
        let place = place.filter(|&(world, _)| is_generated(universe, world));
        place.is_none_or(|(world, position)| self.ask_around(universe, world, BlockPos::containing(position).chunk()))
    }

    /// Asks for chunks, each with its distance from a player. Returns whether none of them is still to be made.
    pub fn ask_for(&mut self, blocks: &Blocks, chunks: impl Iterator<Item = (ChunkPos, i32)>) -> bool {
        if self.threads.is_empty() {
            self.start_threads();
        }
        let (mut queue, mut is_made) = (locked(&self.shared.queue), true);
        // The tick then makes what it needs by itself.
        if self.threads.is_empty() || queue.reads.len() >= MOST_WAITING {
            return true;
        }
        for (pos, distance) in chunks {
            match blocks.prefetch(pos) {
                Prefetch::Ready | Prefetch::Failed => continue,
                Prefetch::Running => {}
                Prefetch::Needed(read) => {
                    queue.added += 1;
                    let age = queue.added;
                    queue.reads.insert((distance, age), read);
                }
            }
            is_made = false;
        }
        if !queue.reads.is_empty() {
            self.shared.has_changed.notify_all();
        }
        is_made
    }

    fn ask_around(&mut self, universe: &Universe, world: WorldId, centre: ChunkPos) -> bool {
        let span = || -CHUNKS_AROUND..=CHUNKS_AROUND;
        let offsets = span().flat_map(|z| span().map(move |x| (x, z)));
        let chunks = offsets.map(|(x, z)| (ChunkPos::new(centre.x + x, centre.z + z), x.abs().max(z.abs())));
        universe.worlds.blocks(world).ok().is_none_or(|blocks| self.ask_for(blocks, chunks))
    }

    fn start_threads(&mut self) {
        let spare_cores = thread::available_parallelism().map_or(1, NonZero::get) - 1;
        let start = |number| {
            let shared = self.shared.clone();
            thread::Builder::new().name(format!("land-{number}")).spawn(move || work(&shared)).ok()
        };
        self.threads = (0..spare_cores.clamp(1, MOST_THREADS)).filter_map(start).collect();
    }
}

impl Drop for LandAhead {
    /// Waits for the reads that have begun, since they may be reading the save.
    fn drop(&mut self) {
        *locked(&self.shared.queue) = Queue { is_closed: true, ..Queue::default() };
        self.shared.has_changed.notify_all();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// Says whether a world's land comes from a generator.
pub(crate) fn is_generated(universe: &Universe, world: WorldId) -> bool {
    universe.worlds.get(world).is_ok_and(|world| world.info.source.generation().is_some())
}

fn centres(universe: &Universe, with_spawns: bool) -> Vec<(WorldId, DVec3)> {
    let mut centres = Vec::new();
    for index in universe.players.online() {
        let body = universe.entities.body(index);
        centres.push((body.world, body.position));
        if let Some(dead) = universe.entities.player(index).ok().filter(|player| player.died_at_tick.is_some()) {
            centres.extend(dead.respawns_at.or(dead.spawn_point).map(|home| (home.world, home.position)));
            centres.extend(universe.worlds.get(body.world).map(|world| (body.world, world.info.spawn)));
        }
    }
    let spawns = universe.worlds.iter().filter(|(_, world)| with_spawns && world.info.owner.is_none());
    centres.extend(spawns.map(|(id, world)| (id, world.info.spawn)));
    centres.retain(|&(world, _)| is_generated(universe, world));
    centres
}

fn work(shared: &Shared) {
    loop {
        let is_idle = |queue: &mut Queue| queue.reads.is_empty() && !queue.is_closed;
        let queue = shared.has_changed.wait_while(locked(&shared.queue), is_idle);
        let Some((_, read)) = queue.unwrap_or_else(PoisonError::into_inner).reads.pop_first() else { return };
        read.run();
    }
}
