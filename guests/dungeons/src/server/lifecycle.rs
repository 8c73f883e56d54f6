//! Opening runs, moving them on each tick, and freeing their ground.

use mortar_sdk::config::Problem;
use mortar_sdk::prelude::*;
use mortar_sdk::worlds::Template;

use super::play::npcs;
use super::play::survey::Survey;
use super::runs::{RunId, WorkBudget};
use super::venue::{self, Venue, Wipe};
use super::{Dungeons, verbatim};
use crate::rules::dungeon::{Dungeon, Ground};
use crate::rules::plan::Plan;
use crate::rules::progress::Progress;

const TIMER: &str = "tick";
/// What removing a world or sweeping a slot counts as.
const EFFORT_PER_CLOSING: usize = 60;

impl Dungeons {
    pub(super) fn start(&mut self) -> Result {
        config::report(&self.reload()?);
        // Anything may have happened while the plugin was off.
        for id in self.runs.ids() {
            self.play(id, |play| play.catch_up())?;
        }
        for player in players::online() {
            self.welcome_back(player)?;
        }
        self.parties.forget_the_absent();
        self.runs.stashes.belongings.catch_up()?;
        self.keep_time()
    }

    pub(super) fn reload(&mut self) -> Result<Vec<Problem>> {
        let venues = &self.runs.venues;
        let reloaded = self.library.reload(|id| venues.values().any(|venue| venue.dungeon == id))?;
        for (dungeon, old) in &reloaded.replaced {
            let Some(new) = self.library.definition(dungeon) else { continue };
            let changed: Vec<&String> = old.mobs.keys().filter(|&id| old.mobs.get(id) != new.mobs.get(id)).collect();
            let affected = self.runs.venues.iter().filter(|(_, venue)| venue.dungeon == *dungeon);
            for id in affected.map(|(&id, _)| id).collect::<Vec<_>>() {
                self.play(id, |play| play.redefine(&changed))?;
            }
        }
        Ok(reloaded.problems)
    }

    /// Starts a run for a party. They are taken there as soon as it is built, which is usually at once.
    pub(super) fn open_run(&mut self, dungeon_id: &str, party: &[EntityId], seed: Option<u64>) -> Result<RunId> {
        let dungeon = self.library.open_dungeon(dungeon_id)?;
        if !(dungeon.min_players..=dungeon.max_players).contains(&party.len()) {
            let (least, most, count) = (dungeon.min_players, dungeon.max_players, party.len());
            fail!("{}&r is for {least} to {most} players, and your party has {count}.", dungeon.name);
        }
        let id = *self.runs.last_id + 1;
        let effort = &mut { WorkBudget::FULL };
        let opened = self.find_venue(id, dungeon_id, dungeon, seed);
        let cannot_open = |cause| Failure::new(verbatim(format_args!("{dungeon_id} cannot be opened: {cause}")));
        let venue = opened.map_err(cannot_open)?;
        let built = venue.build(0, effort);
        self.runs.last_id.set(id);
        self.runs.progress.insert(id, Progress::new(&venue.plan));
        self.runs.venues.insert(id, venue);
        self.keep_time()?;
        let pieces_done = built.map_err(|cause| {
            self.free_venue(id, effort);
            cannot_open(cause)
        })?;
        self.library.note(dungeon_id, |record| record.attempts += 1);
        self.play(id, |play| {
            party.iter().for_each(|&player| play.admit(player));
            play.built_up_to(pieces_done);
        })?;
        Ok(id)
    }

    fn find_venue(&self, id: RunId, dungeon_id: &str, dungeon: &Dungeon, seed: Option<u64>) -> Result<Venue> {
        let neighbours =
            || self.runs.venues.values().filter(|venue| venue.dungeon == dungeon_id && venue.slot.is_some());
        let shared_world = neighbours().next().map(|venue| venue.world).filter(|_| dungeon.shares_world);
        let wipes = self.runs.wipes.values().filter(|wipe| Some(wipe.world) == shared_world);
        let mut taken: Vec<u32> =
            neighbours().filter_map(|venue| venue.slot).chain(wipes.map(|wipe| wipe.slot)).collect();
        taken.sort_unstable();
        let slot = (0..).find(|slot| taken.binary_search(slot).is_err()).filter(|_| dungeon.shares_world);

        let (template, seed) = match &dungeon.ground {
            Ground::Fixed { template, .. } if slot.is_none() => (venue::find_template(template)?, 0),
            Ground::Fixed { .. } => (Template::Empty, 0),
            Ground::Generated(generator) => {
                (Template::Empty, seed.or(generator.seed).unwrap_or_else(|| random::below(1_000_000_000)))
            }
        };
        let Some(mut plan) = Plan::new(dungeon, slot, seed) else {
            fail!("its rooms would not join with the seed {seed}")
        };
        let template = match (template, &dungeon.ground) {
            // A world of the server can be of any size, and a copy holds all that was ever changed in it.
            (Template::CopyOf(_), Ground::Fixed { template, .. }) => {
                plan.copy_from(template);
                Template::Empty
            }
            (template, _) => template,
        };
        let world_name = venue::world_name(dungeon_id, slot.is_none().then_some(id));
        let create = || worlds::create_private(&world_name, &template, &dungeon.dimension, worlds::NOON);
        let world = shared_world.map_or_else(create, Ok)?;
        Ok(Venue { dungeon: dungeon_id.to_owned(), world, world_name, slot, seed, plan })
    }

    /// Forgets a run that nobody is in any more. Its world goes with the last run in it.
    pub(super) fn free_venue(&mut self, id: RunId, effort: &mut WorkBudget) {
        self.runs.progress.remove(&id);
        let Some(venue) = self.runs.venues.remove(&id) else { return };
        effort.spend(EFFORT_PER_CLOSING);
        let is_shared = self.runs.venues.values().any(|other| other.world == venue.world);
        if let Some(slot) = venue.slot.filter(|_| is_shared) {
            // It fails only if the world is gone already.
            let _ = venue.sweep(|visitor| self.runs.venues.get(&self.runs.of(visitor)?));
            let areas = venue.plan.pieces.iter().map(|piece| piece.pose.area()).collect();
            self.runs.wipes.insert(id, Wipe { world: venue.world, slot, areas });
            self.wipe(id, effort);
        } else {
            let _ = worlds::remove(venue.world);
            let moot = self.runs.wipes.iter().filter(|(_, wipe)| wipe.world == venue.world);
            for id in moot.map(|(&id, _)| id).collect::<Vec<_>>() {
                self.runs.wipes.remove(&id);
            }
        }
        if self.runs.venues.is_empty() {
            timers::cancel(TIMER);
            self.runs.texts_sent.set((0, 0));
        }
    }

    fn wipe(&mut self, id: RunId, effort: &mut WorkBudget) {
        let is_done = self.runs.wipes.edit(&id).is_some_and(|mut wipe| {
            wipe.carry_on(effort);
            wipe.areas.is_empty()
        });
        if is_done {
            self.runs.wipes.remove(&id);
        }
    }

    fn keep_time(&self) -> Result {
        if !self.runs.venues.is_empty() && timers::remaining_ticks(TIMER).is_none() {
            timers::set(TIMER, 1, Some(1))?;
        }
        Ok(())
    }

    pub(super) fn tick(&mut self) -> Result {
        let (now, effort) = (worlds::current_tick(), &mut { WorkBudget::FULL });
        let mut ids = self.runs.ids();
        // When there is too much for one tick, each run gets its turn to be first.
        let first = now % ids.len().max(1) as u64;
        ids.rotate_left(first as usize);
        for id in ids {
            let Some((venue, run)) = self.runs.get(id).filter(|_| effort.is_left()) else { break };
            let Some(dungeon) = self.library.definition(&venue.dungeon) else { continue };
            npcs::walk(venue, run, now, effort);
            let survey = Survey::of(venue, dungeon, run, now, effort);
            if survey.has_news() || !run.is_built() || run.has_work(now) || run.is_over(now) {
                self.play_within(id, effort, |play| play.tick(survey))?;
            }
        }
        // In turn, since one may be waiting for closed land.
        if let Some(&id) = self.runs.wipes.keys().nth((now % self.runs.wipes.len().max(1) as u64) as usize) {
            self.wipe(id, effort);
        }
        Ok(())
    }

    pub(super) fn player_did(&mut self, player: EntityId, event: PlayerEvent) -> Result {
        match event {
            PlayerEvent::Joined => self.welcome_back(player),
            PlayerEvent::Left { name } => {
                self.parties.disband(&name);
                self.play_with(player, |play| play.await_return(player))
            }
            PlayerEvent::Respawned => {
                let Ok(body) = entities::info(player) else { return Ok(()) };
                let is_in_a_dungeon = self.runs.venues.values().any(|venue| venue.world == body.in_world);
                match self.runs.of(player) {
                    Some(id) => self.play(id, |play| play.seat(player)),
                    None if is_in_a_dungeon => venue::send_to_main_world(player),
                    None => Ok(()),
                }
            }
            PlayerEvent::ChangedWorld { from, .. } => {
                let Some((venue, _)) = self.runs.of(player).and_then(|id| self.runs.get(id)) else { return Ok(()) };
                let has_gone = entities::info(player).is_ok_and(|body| body.in_world != venue.world);
                let has_left = from == venue.world && has_gone;
                // One who still waits to be taken in may have been put in a game that takes no lease.
                if !has_left && leases::other_game_of::<Self>(player).is_none() {
                    return Ok(());
                }
                display::notify(player, "You have left the dungeon.");
                self.play_with(player, |play| play.leave(player))
            }
        }
    }

    /// Takes a player to their run if it still waits for them, and otherwise gives them what they are owed.
    pub(super) fn welcome_back(&mut self, player: EntityId) -> Result {
        let Ok(key) = players::key(player) else { return Ok(()) };
        self.runs.stashes.belongings.deliver(player)?;
        match self.runs.of_key(&key) {
            Some((id, known_as)) if known_as != Some(player) => self.play(id, |play| play.readmit(&key, player)),
            _ => Ok(()),
        }
    }

    /// A member who is away keeps their place, and the plugin's start may have borrowed the others again.
    pub(super) fn lease_ended(&mut self, key: &str) -> Result {
        match self.runs.of_key(key) {
            Some((id, Some(player))) if !leases::is_held_by::<Self>(key) => self.play(id, |play| play.leave(player)),
            _ => Ok(()),
        }
    }
}
