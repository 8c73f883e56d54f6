//! The block changes that bosses have ordered. They are done in order, as fuel allows and once their land is open.

use std::collections::{BTreeMap, VecDeque};

use game_kit::footing;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::alterations::{Alterations, Place};
use super::boss::{BossId, Spot};
use super::clock;
use crate::files::places::BlockStates;

const MOST_JOBS_PER_TICK: usize = 256;
/// Scripts order no more while this many orders wait.
const MOST_ORDERS: usize = 1_000;

pub struct Masonry {
    pub alterations: Alterations,
    /// Oldest first.
    orders: DurableMap<u64, Order>,
    /// The jobs in closed land, by [`Place::chunk_key`]. They must not hold up the orders.
    waiting: DurableMap<String, VecDeque<(Place, Job)>>,
    /// The last tick in which jobs were done, and how many.
    jobs_done: Durable<(u64, usize)>,
}

#[derive(Serialize, Deserialize)]
enum Order {
    /// Sets blocks. Without a borrower, they stay.
    Set {
        borrower: Option<BossId>,
        origin: Place,
        blocks: BlockStates,
    },
    /// The same, for one block at a tick's worth of places.
    Fill {
        borrower: Option<BossId>,
        world: WorldId,
        positions: Vec<[i32; 3]>,
        block: String,
    },
    Restore(BossId),
}

#[derive(Serialize, Deserialize)]
enum Job {
    Borrow(BossId, String),
    Leave(String),
    Restore(BossId),
}

impl Masonry {
    pub fn open() -> Result<Self> {
        Ok(Self {
            alterations: Alterations::new(),
            orders: DurableMap::open_whole("block-orders")?,
            waiting: DurableMap::open_whole("waiting-block-jobs")?,
            jobs_done: Durable::open("block-jobs-done")?,
        })
    }

    /// Sets blocks around `origin`: until the borrower's are [restored](Self::restore), or without one for good.
    pub fn set(&mut self, borrower: Option<BossId>, origin: Place, blocks: &BlockStates) {
        if !blocks.is_empty() {
            self.order(Order::Set { borrower, origin, blocks: blocks.clone() });
        }
    }

    /// Does as [`set`](Self::set) does, with one block at many positions.
    pub fn fill(&mut self, borrower: Option<BossId>, world: WorldId, positions: &[BlockPos], block: &str) {
        for positions in positions.chunks(MOST_JOBS_PER_TICK) {
            let positions = positions.iter().map(|at| [at.x, at.y, at.z]).collect();
            self.order(Order::Fill { borrower, world, positions, block: block.into() });
        }
    }

    pub fn has_room(&self) -> bool {
        self.orders.len() < MOST_ORDERS
    }

    /// Puts back all that a boss has borrowed.
    pub fn restore(&mut self, boss: BossId) {
        if !self.orders.is_empty() || borrowed_by(boss).page(None, 1).is_ok_and(|places| !places.is_empty()) {
            self.order(Order::Restore(boss));
        }
    }

    pub fn on_timer(&mut self) {
        let is_open =
            |jobs: &VecDeque<(Place, Job)>| jobs.front().is_none_or(|(it, _)| !blocks::is_closed(it.world, it.at));
        let open = self.waiting.iter().filter(|(_, jobs)| is_open(jobs)).map(|(key, _)| key.clone());
        for key in open.take(MOST_JOBS_PER_TICK).collect::<Vec<_>>() {
            let room = self.room();
            if room == 0 {
                break;
            }
            let mut jobs = self.waiting.remove(&key).unwrap_or_default();
            let count = jobs.len().min(room);
            jobs.drain(..count).for_each(|(place, job)| self.carry_out(place, job));
            self.count_jobs(count);
            if !jobs.is_empty() {
                self.waiting.insert(key, jobs);
            }
        }
        self.work();
    }

    fn order(&mut self, order: Order) {
        let number = self.orders.keys().next_back().map_or(0, |last| last + 1);
        self.orders.insert(number, order);
        self.work();
    }

    fn work(&mut self) {
        while let (Some(&number), room @ 1..) = (self.orders.keys().next(), self.room()) {
            let Some(mut order) = self.orders.remove(&number) else { break };
            let jobs = Self::next_jobs(&mut order, room);
            // An order that is done when the room ends is found empty in the next tick.
            if jobs.len() == room {
                self.orders.insert(number, order);
            }
            self.count_jobs(jobs.len().max(1));
            self.dispatch(jobs);
        }
        if self.room() == 0 {
            let _ = timers::set(clock::ARENAS, 1, None);
        } else if !self.waiting.is_empty() && timers::remaining_ticks(clock::ARENAS).is_none() {
            let _ = timers::set(clock::ARENAS, clock::CLOSED_LAND_RETRY_TICKS, None);
        }
    }

    fn next_jobs(order: &mut Order, most: usize) -> Vec<(Place, Job)> {
        let job = |borrower: Option<BossId>, place: Place, name: &str| {
            let Some(boss) = borrower else { return (place, Job::Leave(name.into())) };
            borrowed_by(boss).insert(place.key(), place);
            (place, Job::Borrow(boss, name.into()))
        };
        match order {
            Order::Set { borrower, origin, blocks } => {
                let place = |offset| Place { at: origin.at + offset, ..*origin };
                blocks.take_first(most).iter().map(|(offset, name)| job(*borrower, place(offset), name)).collect()
            }
            Order::Fill { borrower, world, positions, block } => {
                let place = |[x, y, z]: [i32; 3]| Place { world: *world, at: BlockPos::new(x, y, z) };
                positions.drain(..most.min(positions.len())).map(|at| job(*borrower, place(at), block)).collect()
            }
            Order::Restore(boss) => {
                let mut borrowed = borrowed_by(*boss);
                let page = borrowed.page(None, most as u32).unwrap_or_default();
                let places = page.iter().filter_map(|(key, _)| borrowed.remove(key));
                places.map(|place| (place, Job::Restore(*boss))).collect()
            }
        }
    }

    fn dispatch(&mut self, jobs: Vec<(Place, Job)>) {
        let restored: Vec<Place> =
            jobs.iter().filter(|(_, job)| matches!(job, Job::Restore(_))).map(|job| job.0).collect();
        let mut held = BTreeMap::<String, VecDeque<_>>::new();
        for (place, job) in jobs.into_iter().filter(|(place, _)| (-64..320).contains(&place.at.y)) {
            // Behind the jobs that already wait there, or those would undo it.
            let is_behind = !self.waiting.is_empty() && self.waiting.contains_key(&place.chunk_key());
            if is_behind || blocks::is_closed(place.world, place.at) {
                held.entry(place.chunk_key()).or_default().push_back((place, job));
            } else {
                self.carry_out(place, job);
            }
        }
        dig_out(&restored);
        for (key, mut new) in held {
            let mut jobs = self.waiting.remove(&key).unwrap_or_default();
            jobs.append(&mut new);
            self.waiting.insert(key, jobs);
        }
    }

    /// The world may be gone, or a limit reached. In a fight that is ordinary.
    fn carry_out(&mut self, place: Place, job: Job) {
        let _ = match job {
            Job::Borrow(boss, name) => self.alterations.borrow(boss, place, &name),
            Job::Leave(name) => self.alterations.leave(place, &name),
            Job::Restore(boss) => self.alterations.restore(boss, place),
        };
    }

    /// How many more jobs this tick has fuel for.
    fn room(&self) -> usize {
        let (tick, count) = *self.jobs_done;
        MOST_JOBS_PER_TICK.saturating_sub(if tick == worlds::current_tick() { count } else { 0 })
    }

    fn count_jobs(&mut self, count: usize) {
        self.jobs_done.set((worlds::current_tick(), MOST_JOBS_PER_TICK - self.room() + count));
    }
}

/// Raises those who stood in a crater that has grown back.
fn dig_out(restored: &[Place]) {
    let online = if restored.is_empty() { Vec::new() } else { players::online() };
    let Ok(positions) = columns::positions(&online) else { return };
    for (player, feet) in online.into_iter().zip(positions.iter()) {
        let here = restored.iter().find(|place| place.at == feet.block());
        let Some(place) = here.filter(|place| Spot::of(player).is_some_and(|spot| spot.world == place.world)) else {
            continue;
        };
        let above = footing::out_of_the_floor(place.world, feet);
        if above != feet {
            let _ = entities::teleport(player, place.world, above);
        }
    }
}

/// The places that a boss has borrowed, by [`Place::key`].
fn borrowed_by(boss: BossId) -> DurableMap<String, Place> {
    DurableMap::open_lazily(&format!("borrowed-blocks/{boss}"))
}
