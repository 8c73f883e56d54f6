//! The runs under way, and the one way to change one.

use std::collections::BTreeMap;

use game_kit::lobby;
use mortar_sdk::prelude::*;

use super::Dungeons;
use super::play::{Play, sidebar};
use super::stashes::ChestStore;
use super::venue::{Venue, Wipe};
use crate::rules::progress::{Member, Progress};

pub type RunId = u64;

pub struct Runs {
    pub last_id: Durable<RunId>,
    pub venues: DurableMap<RunId, Venue>,
    pub progress: DurableMap<RunId, Progress>,
    /// Each wipe is kept under the run that had the slot.
    pub wipes: DurableMap<RunId, Wipe>,
    pub stashes: ChestStore,
    /// The last tick in which triggers spoke to players, and how many times.
    pub texts_sent: Durable<(u64, usize)>,
    /// Every member, mob and NPC. It follows from `progress`.
    pub run_of: BTreeMap<EntityId, RunId>,
}

/// A call's share of the tick, counted in what it costs to spawn a mob: about 30,000 fuel. What does not fit waits.
pub struct WorkBudget(u64);

impl WorkBudget {
    pub const FULL: Self = Self(600);

    pub fn is_left(&self) -> bool {
        self.0 > 0
    }

    pub fn spend(&mut self, units: usize) {
        self.0 = self.0.saturating_sub(units as u64);
    }

    pub fn spend_on_blocks(&mut self, volume: u64) {
        self.spend(20 + volume as usize / 256);
    }

    pub fn use_up(&mut self) {
        self.0 = 0;
    }
}

impl Runs {
    pub fn open() -> Result<Self> {
        let progress: DurableMap<RunId, Progress> = DurableMap::open_whole("progress")?;
        let entities =
            progress.iter().flat_map(|(&id, run)| run.entities().into_iter().map(move |entity| (entity, id)));
        Ok(Self {
            last_id: Durable::open("last-run")?,
            venues: DurableMap::open_whole("venues")?,
            wipes: DurableMap::open_whole("wipes")?,
            stashes: ChestStore::open()?,
            texts_sent: Durable::open("texts-sent")?,
            run_of: entities.collect(),
            progress,
        })
    }

    pub fn ids(&self) -> Vec<RunId> {
        self.venues.keys().copied().collect()
    }

    pub fn get(&self, id: RunId) -> Option<(&Venue, &Progress)> {
        self.venues.get(&id).zip(self.progress.get(&id))
    }

    pub fn of(&self, entity: EntityId) -> Option<RunId> {
        self.run_of.get(&entity).copied()
    }

    /// Finds a member's run, whether the member is online or not.
    pub fn of_member(&self, name: &str) -> Option<RunId> {
        let mut runs = self.progress.iter();
        runs.find(|(_, run)| run.members.iter().any(|member| member.is_called(name))).map(|(&id, _)| id)
    }

    /// Finds the run of the member with this key, and their entity if they were last known to be online.
    pub fn of_key(&self, key: &str) -> Option<(RunId, Option<EntityId>)> {
        let member_of = |run: &Progress| run.members.iter().find(|member| member.key == key).map(Member::entity);
        self.progress.iter().find_map(|(&id, run)| Some((id, member_of(run)?)))
    }

    pub fn at(&self, world: WorldId, position: BlockPos) -> Option<RunId> {
        let is_there =
            |venue: &Venue| venue.world == world && (venue.slot.is_none() || venue.plan.territory().contains(position));
        self.venues.iter().find(|(_, venue)| is_there(venue)).map(|(&id, _)| id)
    }
}

impl Dungeons {
    /// Changes the run that an entity belongs to, if there is one.
    pub(super) fn play_with(&mut self, entity: EntityId, change: impl FnOnce(&mut Play)) -> Result {
        self.runs.of(entity).map_or(Ok(()), |id| self.play(id, change))
    }

    pub(super) fn play(&mut self, id: RunId, change: impl FnOnce(&mut Play)) -> Result {
        self.play_within(id, &mut { WorkBudget::FULL }, change)
    }

    /// Makes a change, lets all that follows from it happen, and stores the run once.
    pub(super) fn play_within(&mut self, id: RunId, effort: &mut WorkBudget, change: impl FnOnce(&mut Play)) -> Result {
        let Runs { venues, progress, stashes, texts_sent, run_of, .. } = &mut self.runs;
        let (Some(venue), Some(mut run)) = (venues.get(&id), progress.edit(&id)) else { return Ok(()) };
        let Some(dungeon) = self.library.definition(&venue.dungeon) else { return Ok(()) };
        let (entities_before, alive_before) = (run.entities(), Play::head_counts(&run));
        let shown_before = sidebar::Figures::of(&run);
        effort.spend(1 + run.sites.len() / 4 + entities_before.len() / 100);

        let now = worlds::current_tick();
        let texts_before = if texts_sent.0 == now { texts_sent.1 } else { 0 };
        let mut play = Play {
            texts_sent: texts_before,
            id,
            venue,
            dungeon,
            run: &mut run,
            stashes,
            effort,
            now,
            completed_in_ticks: None,
        };
        change(&mut play);
        play.work_through_agenda();
        let completion = play.completed_in_ticks.map(|ticks| {
            let party: Vec<&str> = play.run.members.iter().map(|member| member.name.as_str()).collect();
            (venue.dungeon.clone(), ticks, party.join(", "))
        });
        let is_over = play.run.is_over(now);
        if is_over {
            play.close();
        } else {
            play.publish_head_counts(&alive_before)?;
            play.update_sidebars(&shown_before);
        }
        if play.texts_sent != texts_before {
            texts_sent.set((now, play.texts_sent));
        }
        reindex(run_of, id, &entities_before, &run.entities());
        drop(run);

        if let Some((dungeon, ticks, party)) = completion {
            let best = self.library.records.get(&dungeon).and_then(|record| record.best_ticks);
            self.library.note(&dungeon, |record| {
                record.completions += 1;
                record.best_ticks = Some(record.best_ticks.map_or(ticks, |best| best.min(ticks)));
            });
            if best.is_none_or(|best| ticks < best) {
                self.library.record_holders.insert(dungeon, party);
                lobby::announce(self);
            }
        }
        if is_over {
            self.free_venue(id, effort);
        }
        Ok(())
    }
}

/// Most events change one entity of hundreds, so what the two lists start and end with is passed over.
fn reindex(run_of: &mut BTreeMap<EntityId, RunId>, id: RunId, mut before: &[EntityId], mut after: &[EntityId]) {
    let same = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    (before, after) = (&before[same..], &after[same..]);
    let same = before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
    for entity in &before[..before.len() - same] {
        run_of.remove(entity);
    }
    run_of.extend(after[..after.len() - same].iter().map(|&entity| (entity, id)));
}
