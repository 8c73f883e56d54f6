//! The block changes that bosses have ordered. Each chunk's are done in order, as fuel allows and once its land is open.

use std::collections::{BTreeMap, VecDeque};

use game_kit::{Ledger, land};
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::alterations::{Alterations, Place};
use super::boss::BossId;
use super::clock;

const MOST_JOBS_PER_TICK: usize = 256;

pub struct Masonry {
    pub alterations: Alterations,
    /// By [`Place::chunk_key`].
    queues: DurableMap<String, Queue>,
    /// One place in each chunk where a boss has borrowed blocks, by boss.
    sites: Ledger<BTreeMap<String, (WorldId, BlockPos)>>,
    /// The last tick in which jobs were done, and how many.
    jobs_done: Durable<(u64, usize)>,
}

#[derive(Serialize, Deserialize)]
struct Queue {
    world: WorldId,
    jobs: VecDeque<(BlockPos, Job)>,
}

#[derive(Serialize, Deserialize)]
enum Job {
    Borrow(BossId, String),
    Leave(String),
    Restore(BossId),
    /// It becomes a `Restore` for each changed block of the chunk, once the jobs before it are done.
    RestoreChunk(BossId),
}

impl Masonry {
    pub fn open() -> Result<Self> {
        Ok(Self {
            alterations: Alterations::new(),
            queues: DurableMap::open("block-jobs")?,
            sites: Ledger::new("block-sites"),
            jobs_done: Durable::open("block-jobs-done")?,
        })
    }

    /// Sets blocks until [`restore`](Self::restore).
    pub fn borrow(&mut self, boss: BossId, world: WorldId, blocks: Vec<(BlockPos, String)>) {
        if blocks.is_empty() {
            return;
        }
        let mut sites = self.sites.get(&boss.to_string()).ok().flatten().unwrap_or_default();
        sites.extend(self.order(world, blocks.into_iter().map(|(at, name)| (at, Job::Borrow(boss, name)))));
        self.sites.insert(&boss.to_string(), &sites);
        self.work();
    }

    /// Sets blocks for good.
    pub fn leave(&mut self, world: WorldId, blocks: Vec<(BlockPos, String)>) {
        if !self.order(world, blocks.into_iter().map(|(at, name)| (at, Job::Leave(name)))).is_empty() {
            self.work();
        }
    }

    /// Puts back all that a boss has borrowed.
    pub fn restore(&mut self, boss: BossId) {
        let Ok(Some(sites)) = self.sites.take(&boss.to_string()) else { return };
        for (world, at) in sites.into_values() {
            self.order(world, [(at, Job::RestoreChunk(boss))].into_iter());
        }
        self.work();
    }

    pub fn work(&mut self) {
        let now = worlds::current_tick();
        let mut done = if self.jobs_done.0 == now { self.jobs_done.1 } else { 0 };
        for key in self.queues.keys().cloned().collect::<Vec<_>>() {
            if done >= MOST_JOBS_PER_TICK {
                break;
            }
            let queue = &self.queues[&key];
            if queue.jobs.front().is_some_and(|&(at, _)| land::is_closed(queue.world, at)) {
                continue;
            }
            let Some(mut queue) = self.queues.remove(&key) else { continue };
            while done < MOST_JOBS_PER_TICK && queue.do_next(&mut self.alterations) {
                done += 1;
            }
            if !queue.jobs.is_empty() {
                self.queues.insert(key, queue);
            }
        }
        self.jobs_done.set((now, done));
        if !self.queues.is_empty() {
            let delay_ticks = if done >= MOST_JOBS_PER_TICK { 1 } else { clock::CLOSED_LAND_RETRY_TICKS };
            let _ = timers::set(clock::ARENAS, delay_ticks, None);
        }
    }

    /// Returns a place in each chunk that got jobs.
    fn order(
        &mut self,
        world: WorldId,
        jobs: impl Iterator<Item = (BlockPos, Job)>,
    ) -> Vec<(String, (WorldId, BlockPos))> {
        let mut by_chunk = BTreeMap::<(i32, i32), VecDeque<_>>::new();
        jobs.for_each(|(at, job)| by_chunk.entry((at.x >> 4, at.z >> 4)).or_default().push_back((at, job)));
        let enqueue = |mut jobs: VecDeque<(BlockPos, Job)>| {
            let at = jobs[0].0;
            let key = Place { world, at }.chunk_key();
            let mut queue = self.queues.remove(&key).unwrap_or(Queue { world, jobs: VecDeque::new() });
            queue.jobs.append(&mut jobs);
            self.queues.insert(key.clone(), queue);
            (key, (world, at))
        };
        by_chunk.into_values().map(enqueue).collect()
    }
}

impl Queue {
    /// False if there was none.
    fn do_next(&mut self, alterations: &mut Alterations) -> bool {
        let Some((at, job)) = self.jobs.pop_front() else { return false };
        let place = Place { world: self.world, at };
        // The world may be gone, or a limit reached. In a fight that is ordinary.
        let _ = match job {
            Job::Borrow(boss, name) => alterations.borrow(boss, place, &name),
            Job::Leave(name) => alterations.leave(place, &name),
            Job::Restore(boss) => alterations.restore(boss, place),
            Job::RestoreChunk(boss) => {
                Alterations::in_chunk(place).into_iter().for_each(|at| self.jobs.push_front((at, Job::Restore(boss))));
                Ok(())
            }
        };
        true
    }
}
