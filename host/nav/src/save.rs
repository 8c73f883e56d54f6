//! Fields as plain values. A save holds what was asked, and never a solution, which is worked out again.
//!
//! A field names its tiles by their fingerprints, so a tile is written once however many boxes and moments share it.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

pub use crate::costs::Tile;
use crate::{Area, Costs, Field, Point, Solver, solver::Job};

/// All of a field's content, and so what its hash covers too.
#[derive(Clone, Debug, Serialize)]
pub struct SavedField {
    pub costs: SavedCosts,
    pub latest: Option<SavedJob>,
    pub next: Option<(u64, SavedJob)>,
}

/// A box of costs, which names its tiles by their fingerprints.
#[derive(Clone, Debug, Serialize)]
pub struct SavedCosts {
    pub area: Area,
    pub tiles: Vec<u128>,
}

/// The costs and goals that one solution follows from.
#[derive(Clone, Debug, Serialize)]
pub struct SavedJob {
    pub costs: SavedCosts,
    pub goals: Vec<Point>,
}

/// A save's tiles, by fingerprint.
pub struct Tiles(BTreeMap<u128, Arc<Tile>>);

impl Field {
    pub fn saved(&self) -> SavedField {
        let costs = |costs: &Costs| SavedCosts {
            area: costs.area,
            tiles: costs.tiles.iter().map(|tile| tile.fingerprint()).collect(),
        };
        let job = |job: &Job| SavedJob { costs: costs(&job.costs), goals: job.goals.clone() };
        SavedField {
            costs: costs(&self.costs),
            latest: self.latest.as_deref().map(job),
            next: self.next.as_ref().map(|(due_tick, next)| (*due_tick, job(next))),
        }
    }

    /// Those that [`saved`](Self::saved) names, with repeats.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        let all_costs = self.jobs().map(|job| &job.costs).chain([&self.costs]);
        all_costs.flat_map(|costs| &costs.tiles).map(Arc::as_ref)
    }

    /// Returns once the latest solution is back.
    pub fn restored(saved: SavedField, tiles: &Tiles, solver: &mut Solver) -> Result<Self, String> {
        let job = |saved: SavedJob| Ok::<_, String>(Arc::new(Job::new(tiles.costs(&saved.costs)?, saved.goals)));
        let field = Self {
            costs: tiles.costs(&saved.costs)?,
            latest: saved.latest.map(job).transpose()?,
            next: saved.next.map(|(due_tick, next)| job(next).map(|next| (due_tick, next))).transpose()?,
        };
        field.next.iter().for_each(|(_, job)| solver.start(job));
        field.latest.iter().for_each(|job| solver.finish(job));
        Ok(field)
    }
}

impl SavedField {
    pub fn tile_fingerprints(&self) -> impl Iterator<Item = u128> {
        let jobs = self.latest.iter().chain(self.next.iter().map(|(_, job)| job));
        jobs.map(|job| &job.costs).chain([&self.costs]).flat_map(|costs| costs.tiles.iter().copied())
    }
}

impl Tiles {
    /// From what [`Tile::to_bytes`] gave.
    pub fn from_bytes<'a>(tiles: impl Iterator<Item = &'a [u8]>) -> Result<Self, String> {
        let read = |bytes| Tile::from_bytes(bytes).map(|tile| (tile.fingerprint(), Arc::new(tile)));
        tiles.map(read).collect::<Option<_>>().map(Self).ok_or_else(|| "a field's tile has the wrong size".to_owned())
    }

    fn costs(&self, saved: &SavedCosts) -> Result<Arc<Costs>, String> {
        let tiles: Option<Vec<_>> = saved.tiles.iter().map(|fingerprint| self.0.get(fingerprint).cloned()).collect();
        let tiles = tiles.filter(|tiles| tiles.len() == saved.area.tiles()).ok_or("a field's tile is missing")?;
        Ok(Arc::new(Costs { area: saved.area, tiles }))
    }
}
