//! Bodies that overlap push each other apart, at a cost for each that no crowd can raise.
//!
//! Space is cut into cells, bodies are sorted by cell, and each meets only the few before it that share its own. The cuts
//! move with every tick, so two bodies that a cut parts soon share a cell.
//!
//! Cells are dealt into groups. No push crosses from one group to another, so each is a thread's job.

use glam::{DVec3, Vec2, Vec3};
use mortar_data::mix;
use rustc_hash::FxHashMap;

use crate::{Body, FRACTION_BITS, Index, Threads, fixed};

const MOST_MET: usize = 3;
/// In blocks a tick, for two that barely touch. It is near the game's.
const LEAST_PUSH: f32 = 0.03;
/// What is added for two on one spot.
const PUSH_BY_DEPTH: f32 = 0.05;
const MOST_PUSH: f32 = 0.15;
/// Two that are nearer than this have no direction between them.
const SAME_SPOT: f32 = 1e-4;
/// Cells are this many times as high as wide.
const CELL_HEIGHT: f64 = 4.0;
/// The side of a cell, and the half width from which a body takes part. Wide bodies seldom share a small cell.
const LAYERS: [(f64, f64); 2] = [(1.25, 0.0), (5.0, 0.5)];
/// A group of one batch starts with room for this many, which spares it most of its growing.
const FIRST_ROOM: usize = 512;
const ONE: i32 = 1 << FRACTION_BITS;
/// There is a group for about this many slots, so that its tables fit in the cache.
const SLOTS_PER_GROUP: usize = 8_192;

/// The bodies of one batch of slots that jostle in one tick.
pub struct Jostlers {
    /// Where the cuts are in this tick, as a share of a cell.
    shift: DVec3,
    /// Each group is in the order of slots. Their number is a power of two.
    groups: Vec<Vec<Member>>,
}

#[derive(Clone, Copy)]
struct Member {
    /// A hash. Two cells that had the same would cost a body one stray push, alike on every machine.
    cell: u64,
    slot: u32,
    /// From its cell's corner.
    feet: Vec3,
    half_width: f32,
    height: f32,
}

impl Jostlers {
    /// Makes an empty batch. All batches of a tick are given the same count of the server's slots.
    pub fn new(tick: u64, slots: usize) -> Self {
        let shift = DVec3::from([0, 16, 32].map(|bits| f64::from((mix(tick) >> bits) as u16) / 65_536.0));
        Self { shift, groups: vec![Vec::new(); slots.div_ceil(SLOTS_PER_GROUP).next_power_of_two()] }
    }

    /// Adds a body that jostles. Bodies come in the order of their slots.
    #[inline(always)]
    pub fn add(&mut self, index: Index, body: &Body) {
        let (half_width, height) = body.size();
        for (layer, (side, least_half_width)) in (0..).zip(LAYERS) {
            if half_width > least_half_width {
                let size = DVec3::new(side, side * CELL_HEIGHT, side);
                let in_cells = (body.position * size.recip() + self.shift).to_array().map(fixed);
                let [x, y, z] = in_cells.map(|along| (along >> FRACTION_BITS) as i32);
                let fractions = Vec3::from(in_cells.map(|along| (along as i32 & (ONE - 1)) as f32));
                let pair = |high: u32, low: i32| u64::from(high) << 32 | u64::from(low as u32);
                let hash = mix(pair(body.world.0, 2 * y + layer)) ^ pair(x as u32, z);
                // Neighbours mostly share a group, which keeps the writes of a batch together.
                let group = ((x >> 4) + 5 * (z >> 4)) as usize & (self.groups.len() - 1);
                let members = &mut self.groups[group];
                if members.capacity() == 0 {
                    members.reserve(FIRST_ROOM);
                }
                members.push(Member {
                    cell: hash,
                    slot: index.slot() as u32,
                    feet: fractions * (size.as_vec3() / ONE as f32),
                    half_width: half_width as f32,
                    height: height as f32,
                });
            }
        }
    }
}

/// Works out what to add to each slot's velocity along x and z. The batches are in the order of slots.
pub fn pushes(threads: &Threads, batches: &[Jostlers], slots: usize) -> impl Fn(Index) -> Vec2 + use<> {
    let members_of = |group: usize| batches.iter().map(move |batch| batch.groups[group].as_slice());
    let groups = 0..batches.first().map_or(0, |batch| batch.groups.len());
    let filled = groups.filter(|&group| members_of(group).any(|members| !members.is_empty()));
    let groups = threads.map(filled, |group| Group::sorted_by_cell(&members_of(group).collect::<Vec<_>>()).meet());
    let mut pushes = vec![Vec2::ZERO; if groups.is_empty() { 0 } else { slots }];
    for &(slot, push) in groups.iter().flatten() {
        // A body has two shares at most, so their order does not change the sum.
        pushes[slot as usize] += push;
    }
    move |index| pushes.get(index.slot()).map_or(Vec2::ZERO, |push| push.clamp_length_max(MOST_PUSH))
}

/// The members of some cells, by cell and as columns, so that several pairs meet in one instruction.
struct Group {
    slots: Vec<u32>,
    cells: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    zs: Vec<f32>,
    half_widths: Vec<f32>,
    heights: Vec<f32>,
}

impl Group {
    /// A counting sort, with the cells in the order in which they are first met.
    fn sorted_by_cell(batches: &[&[Member]]) -> Self {
        let count = batches.iter().map(|members| members.len()).sum();
        let mut numbers_of_cells = FxHashMap::with_capacity_and_hasher(count / 2, Default::default());
        let mut numbers = Vec::with_capacity(count);
        for members in batches {
            numbers.extend(members.iter().map(|member| {
                let next_number = numbers_of_cells.len() as u32;
                *numbers_of_cells.entry(member.cell).or_insert(next_number)
            }));
        }

        let mut next_places = vec![0u32; numbers_of_cells.len()];
        numbers.iter().for_each(|&cell| next_places[cell as usize] += 1);
        let mut first = 0;
        for tally in &mut next_places {
            (*tally, first) = (first, first + *tally);
        }

        let [mut slots, mut cells] = [(); 2].map(|()| vec![0; count]);
        let [mut xs, mut ys, mut zs, mut half_widths, mut heights] = [(); 5].map(|()| vec![0.0; count]);
        for (member, cell) in batches.iter().copied().flatten().zip(numbers) {
            let at = next_places[cell as usize] as usize;
            next_places[cell as usize] += 1;
            (slots[at], cells[at], half_widths[at], heights[at]) =
                (member.slot, cell, member.half_width, member.height);
            [xs[at], ys[at], zs[at]] = member.feet.to_array();
        }
        Self { slots, cells, xs, ys, zs, half_widths, heights }
    }

    /// Returns each member's slot, with the sum of the pushes on it.
    fn meet(self) -> Vec<(u32, Vec2)> {
        let count = self.slots.len();
        let [mut sum_xs, mut sum_zs, mut push_xs, mut push_zs] = [(); 4].map(|()| vec![0.0; count]);
        for gap in 1..count.min(MOST_MET + 1) {
            let (push_xs, push_zs) = (&mut push_xs[..count - gap], &mut push_zs[..count - gap]);
            self.push_pairs(gap, push_xs, push_zs);
            for (sums, pushes) in [(&mut sum_xs, push_xs), (&mut sum_zs, push_zs)] {
                sums[gap..].iter_mut().zip(&*pushes).for_each(|(sum, push)| *sum += push);
                sums.iter_mut().zip(&*pushes).for_each(|(sum, push)| *sum -= push);
            }
        }
        self.slots.into_iter().zip(sum_xs.into_iter().zip(sum_zs).map(Vec2::from)).collect()
    }

    /// Works out how each member pushes the one that comes `gap` places after it.
    fn push_pairs(&self, gap: usize, push_xs: &mut [f32], push_zs: &mut [f32]) {
        /// With every length known to be the same, the loop needs no bounds checks.
        fn paired<T>(column: &[T], gap: usize, pairs: usize) -> (&[T], &[T]) {
            (&column[..pairs], &column[gap..][..pairs])
        }
        let pairs = push_xs.len();
        let (push_zs, cells) = (&mut push_zs[..pairs], paired(&self.cells, gap, pairs));
        let [xs, ys, zs] = [&self.xs, &self.ys, &self.zs].map(|column| paired(column, gap, pairs));
        let (half_widths, heights) = (paired(&self.half_widths, gap, pairs), paired(&self.heights, gap, pairs));
        let mut has_same_spots = false;
        for at in 0..pairs {
            let (x, above, z) = (xs.1[at] - xs.0[at], ys.1[at] - ys.0[at], zs.1[at] - zs.0[at]);
            let (distance, reach) = ((x * x + z * z).sqrt(), half_widths.0[at] + half_widths.1[at]);
            let is_level = (above < heights.0[at]) & (-above < heights.1[at]);
            let overlaps = (cells.0[at] == cells.1[at]) & (distance < reach) & is_level;
            let strength = LEAST_PUSH + PUSH_BY_DEPTH * (1.0 - distance / reach);
            // A pair on one spot is marked with a NaN, so that this loop has no branch.
            let share = if distance > SAME_SPOT { strength / distance } else { f32::NAN };
            let share = if overlaps { share } else { 0.0 };
            has_same_spots |= share.is_nan();
            (push_xs[at], push_zs[at]) = (x * share, z * share);
        }
        for at in (0..if has_same_spots { pairs } else { 0 }).filter(|&at| push_xs[at].is_nan()).collect::<Vec<_>>() {
            let chance = mix(u64::from(self.slots[at + gap]) << 32 | u64::from(self.slots[at]));
            let way = Vec2::new(f32::from(chance as i16) + 0.5, f32::from((chance >> 16) as i16) + 0.5).normalize();
            [push_xs[at], push_zs[at]] = (way * (LEAST_PUSH + PUSH_BY_DEPTH)).to_array();
        }
    }
}
