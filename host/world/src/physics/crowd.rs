//! Bodies that overlap push each other apart, at a cost for each that no crowd can raise.
//!
//! Space is cut into cells, bodies are sorted by cell, and each meets only the few before it that share its own. The cuts
//! move with every tick, so two bodies that a cut parts soon share a cell.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles as _};
use mortar_data::{BlockPos, mix};
use rustc_hash::FxHashMap;

use crate::{Body, entities::Index};

const MOST_MET: usize = 3;
/// In blocks a tick, for two that barely touch. It is near the game's.
const LEAST_PUSH: f32 = 0.03;
/// What is added for two on one spot.
const PUSH_BY_DEPTH: f32 = 0.05;
const MOST_PUSH: f32 = 0.15;
/// Cells are this many times as high as wide.
const CELL_HEIGHT: f64 = 4.0;
/// The side of a cell, and the half width from which a body takes part. Wide bodies seldom share a small cell.
const LAYERS: [(f64, f64); 2] = [(1.25, 0.0), (5.0, 0.5)];

/// The pushes among the bodies that jostle in one tick. It is kept for the next tick only for its buffers.
#[derive(Default)]
pub struct Crowd {
    /// Where the cuts are in this tick, as a share of a cell.
    shift: DVec3,
    layers: [Layer; LAYERS.len()],
}

/// Each step is a short loop of its own, in which the processor can wait for many reads at once.
#[derive(Default)]
struct Layer {
    /// In the order of slots, as is `places`.
    members: Vec<Member>,
    /// Where each member is in `sorted`.
    places: Vec<u32>,
    numbers_of_cells: FxHashMap<u64, u32>,
    /// By a cell's number: how many it holds, and then where its next one goes.
    tallies: Vec<u32>,
    /// By cell, as is `pushes`.
    sorted: Vec<Member>,
    pushes: Vec<Vec2>,
    /// How many members' pushes have been asked for or passed.
    handed_out: usize,
}

#[derive(Clone, Copy)]
struct Member {
    /// A hash. Two cells that had the same would cost a body one stray push, alike on every machine.
    cell: u64,
    index: Index,
    /// From its cell's corner.
    feet: Vec3,
    half_width: f32,
    height: f32,
}

impl Crowd {
    /// Forgets the last tick's bodies, and moves the cuts between the cells.
    pub fn begin_tick(&mut self, tick: u64) {
        self.shift = DVec3::from([0, 16, 32].map(|bits| f64::from((mix(tick) >> bits) as u16) / 65_536.0));
        self.layers.iter_mut().for_each(|layer| layer.members.clear());
    }

    /// Adds a body that jostles. Bodies come in the order of their slots.
    #[inline]
    pub fn add(&mut self, index: Index, body: &Body) {
        let (half_width, height) = body.size();
        for (layer, (side, least_half_width)) in self.layers.iter_mut().zip(LAYERS) {
            if half_width > least_half_width {
                let size = DVec3::new(side, side * CELL_HEIGHT, side);
                let in_cells = body.position * size.recip() + self.shift;
                let cell = BlockPos::containing(in_cells);
                let pair = |high: u32, low: i32| u64::from(high) << 32 | u64::from(low as u32);
                layer.members.push(Member {
                    cell: mix(pair(body.world.0, cell.y)) ^ pair(cell.x as u32, cell.z),
                    index,
                    feet: ((in_cells - cell.corner()) * size).as_vec3(),
                    half_width: half_width as f32,
                    height: height as f32,
                });
            }
        }
    }

    /// Works out every push, once all the bodies are added.
    pub fn work_out_pushes(&mut self) {
        for layer in self.layers.iter_mut().filter(|layer| !layer.members.is_empty()) {
            layer.sort_by_cell();
            layer.meet();
        }
    }

    /// What to add to a body's velocity along x and z. Ask in the order of slots.
    #[inline]
    pub fn push_on(&mut self, index: Index) -> DVec2 {
        let [small, wide] = &mut self.layers;
        (small.push_on(index) + wide.push_on(index)).clamp_length_max(MOST_PUSH).as_dvec2()
    }
}

impl Layer {
    /// A counting sort, with the cells in the order in which they are first met.
    fn sort_by_cell(&mut self) {
        let Self { members, places, numbers_of_cells, tallies, sorted, .. } = self;
        numbers_of_cells.clear();
        places.clear();
        places.extend(members.iter().map(|member| {
            let next_number = numbers_of_cells.len() as u32;
            *numbers_of_cells.entry(member.cell).or_insert(next_number)
        }));

        tallies.clear();
        tallies.resize(numbers_of_cells.len(), 0);
        places.iter().for_each(|&cell| tallies[cell as usize] += 1);
        let mut first = 0;
        for tally in tallies.iter_mut() {
            (*tally, first) = (first, first + *tally);
        }

        sorted.resize(members.len(), members[0]);
        for (place, member) in places.iter_mut().zip(members) {
            let next = &mut tallies[*place as usize];
            (*place, *next) = (*next, *next + 1);
            sorted[*place as usize] = *member;
        }
    }

    fn meet(&mut self) {
        self.pushes.clear();
        self.handed_out = 0;
        for (place, member) in self.sorted.iter().enumerate() {
            let (met, mut sum) = (place.saturating_sub(MOST_MET)..place, Vec2::ZERO);
            for (other, others_push) in self.sorted[met.clone()].iter().zip(&mut self.pushes[met]) {
                let push = member.push_from(other);
                (sum, *others_push) = (sum + push, *others_push - push);
            }
            self.pushes.push(sum);
        }
    }

    #[inline]
    fn push_on(&mut self, index: Index) -> Vec2 {
        while let Some(member) = self.members.get(self.handed_out).filter(|member| member.index <= index) {
            self.handed_out += 1;
            if member.index == index {
                return self.pushes[self.places[self.handed_out - 1] as usize];
            }
        }
        Vec2::ZERO
    }
}

impl Member {
    #[inline]
    fn push_from(&self, other: &Self) -> Vec2 {
        let (away, above) = ((self.feet - other.feet).xz(), self.feet.y - other.feet.y);
        let (distance, reach) = (away.length(), self.half_width + other.half_width);
        // Worked out for those that do not overlap too, since a branch on that would be guessed wrong half the time.
        let overlaps = (self.cell == other.cell) & (distance < reach) & (above < other.height) & (-above < self.height);
        let strength = (LEAST_PUSH + PUSH_BY_DEPTH * (1.0 - distance / reach)) * f32::from(u8::from(overlaps));
        if distance > 1e-4 { away * (strength / distance) } else { self.way_from_same_spot(other) * strength }
    }

    #[cold]
    fn way_from_same_spot(&self, other: &Self) -> Vec2 {
        let chance = mix((self.index.slot() as u64) << 32 | other.index.slot() as u64);
        Vec2::new(f32::from(chance as i16) + 0.5, f32::from((chance >> 16) as i16) + 0.5).normalize()
    }
}
