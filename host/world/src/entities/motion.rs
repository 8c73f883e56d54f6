//! Moving many bodies at once, on all the tick's threads.

use std::ops::Range;

use super::{
    Body, Details, Entities, Index,
    bodies::{joined, parted},
    grid::cell_of,
    pages::page_of,
};
use crate::Threads;

/// A batch has this many slots. That is enough work to be worth waking a thread for, and its columns fit in the cache.
const BATCH_SLOTS: usize = 4_096;
/// A mere look at fewer slots is over before another thread is awake.
const SLOTS_WORTH_A_SHARED_LOOK: usize = 4 * BATCH_SLOTS;

/// Cuts the slots into batches, and returns what a quick `look` finds in each.
pub fn scan_batches<T: Send>(store: &Entities, threads: &Threads, look: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
    let count = store.slot_count();
    let batches = (0..count).step_by(BATCH_SLOTS).map(|first| first..count.min(first + BATCH_SLOTS));
    if count < SLOTS_WORTH_A_SHARED_LOOK { batches.map(look).collect() } else { threads.map(batches, look) }
}

/// Lets `step` change the position, the velocity and the footing of the chosen bodies, which are listed for each batch
/// of [`scan_batches`]. Returns what it had to report, in the order of the lists.
///
/// Each batch has a `Mover` of its own. This is for the simulation, and is not undone with a transaction.
pub fn move_bodies<Mover, Report: Send>(
    store: &mut Entities,
    threads: &Threads,
    chosen: &[Vec<Index>],
    new_mover: impl Fn() -> Mover + Sync,
    step: impl Fn(&mut Mover, Index, &mut Body, Option<&Details>) -> Option<Report> + Sync,
) -> Vec<Report> {
    let Entities { bodies, details, .. } = store;
    let (forms, looks, vitals, details) = (&bodies.forms[..], &bodies.looks[..], &bodies.vitals[..], &details[..]);
    let parts = bodies.positions.chunks_mut(BATCH_SLOTS).zip(bodies.velocities.chunks_mut(BATCH_SLOTS));
    let parts = parts.zip(bodies.footings.chunks_mut(BATCH_SLOTS));
    let jobs = chosen.iter().zip(parts).filter(|(chosen, _)| !chosen.is_empty());
    let outcomes = threads.map(jobs, |(chosen, ((positions, velocities), footings))| {
        // With the lengths known to be the same, one check of bounds serves for several columns.
        let (slots, rows) = (forms.len(), positions.len());
        let (forms, looks, vitals, details) = (&forms[..slots], &looks[..slots], &vitals[..slots], &details[..slots]);
        let (velocities, footings) = (&mut velocities[..rows], &mut footings[..rows]);
        let (mut mover, mut changed) = (new_mover(), Vec::new());
        let (mut shifts, mut reports) = (Vec::new(), Vec::new());
        for &index in chosen {
            let (slot, row) = (index.slot(), index.slot() % BATCH_SLOTS);
            let (form, before) = (forms[slot], (positions[row], velocities[row], footings[row]));
            let mut body = joined((form, before.0, before.1, before.2, looks[slot], vitals[slot]));
            if let Some(report) = step(&mut mover, index, &mut body, details[slot].as_deref()) {
                reports.push(report);
            }
            let (_, position, velocity, footing, ..) = parted(&body);
            if (position, velocity, footing) == before {
                continue;
            }
            (positions[row], velocities[row], footings[row]) = (position, velocity, footing);
            if changed.last().is_none_or(|&last| page_of(last) != page_of(slot)) {
                changed.push(slot);
            }
            let (from, to) = (cell_of(form.world, before.0), cell_of(form.world, position));
            if from != to {
                shifts.push((slot, from, to));
            }
        }
        (changed, shifts, reports)
    });
    let mut all_reports = Vec::new();
    for (changed, shifts, reports) in outcomes {
        changed.into_iter().for_each(|slot| store.unsaved.touch(slot));
        shifts.into_iter().for_each(|(slot, from, to)| store.grid.shift(slot, from, to));
        all_reports.extend(reports);
    }
    all_reports
}
