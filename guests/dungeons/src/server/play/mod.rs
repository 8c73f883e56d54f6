//! One run while a call changes it. Each thing that happens puts steps on the run's agenda, which keeps triggers in
//! order and lets a call stop when its share of the tick is spent.

mod actions;
pub mod bosses;
mod chests;
mod deaths;
mod members;
pub mod npcs;
pub mod sidebar;
mod spawning;
pub mod survey;

use std::collections::BTreeSet;

use mortar_sdk::prelude::*;
use serde_json::Value;

use super::runs::{RunId, WorkBudget};
use super::stashes::ChestStore;
use super::tolerate;
use super::venue::Venue;
use crate::rules::dungeon::{Dungeon, MobEvent, Room};
use crate::rules::progress::{Occasion, Progress, Step};
use crate::rules::spawns::{MobSpawn, Recipients};

const MOBS_ALIVE: &str = "dungeon_mobs_alive";
/// The host refuses more than 1,000 by default, so triggers wait for the next tick instead.
const MOST_TEXTS_PER_TICK: usize = 600;

pub struct Play<'a> {
    pub id: RunId,
    pub venue: &'a Venue,
    pub dungeon: &'a Dungeon,
    pub run: &'a mut Progress,
    pub stashes: &'a mut ChestStore,
    pub effort: &'a mut WorkBudget,
    pub now: u64,
    /// This many texts were sent in this tick, by all calls and runs.
    pub texts_sent: usize,
    /// Set by the call that completes the run.
    pub completed_in_ticks: Option<u64>,
}

impl<'a> Play<'a> {
    pub fn work_through_agenda(&mut self) {
        while self.effort.is_left() && self.texts_sent < MOST_TEXTS_PER_TICK && !self.run.members.is_empty() {
            self.effort.spend(1);
            if let Some(step) = self.run.agenda.pop_front() {
                self.take(step);
            } else if let Some(site) = self.run.due_site(self.now) {
                self.start_wave(site);
            } else if let Some(due) = self.run.due_chest(self.now) {
                let delayed = self.run.delayed_chests.remove(due);
                self.reveal_chest(delayed.chest, &delayed.trigger, &delayed.occasion);
            } else {
                break;
            }
        }
    }

    /// Carries out one step. Returns `None` if a reload has taken away what the step was about.
    fn take(&mut self, step: Step) -> Option<()> {
        match step {
            Step::Entered { room, player } => self.enter_room(room, player)?,
            Step::Left { room, player } => {
                let occasion = Occasion { player: Some(player), room: Some(room), wave: None };
                self.run.act_next(&self.room(room)?.on_leave, &occasion);
            }
            Step::Died { site, entity, killer } => self.announce_death(site, entity, killer)?,
            Step::WaveStarted { site, wave } => {
                self.run.act_next(&self.entry(site)?.waves.get(wave)?.on_start, &self.occasion(site, Some(wave)));
            }
            Step::WaveCleared { site, wave } => {
                let entry = self.entry(site)?;
                let own = entry.waves.get(wave).into_iter().flat_map(|wave| &wave.on_cleared);
                self.run.act_next(own.chain(&entry.on_wave_cleared), &self.occasion(site, Some(wave)));
            }
            Step::SiteCleared { site } => {
                let (entry, mob) = (self.entry(site)?, self.mob_id(site));
                self.publish(MobEvent::Cleared.name(), json!({ "mob": mob, "room": self.room_id(site) }));
                let actions = entry.on_cleared.iter().chain(self.dungeon.listeners_of(MobEvent::Cleared, mob));
                self.run.act_next(actions, &self.occasion(site, None));
            }
            Step::Release { site } => self.release(site)?,
            Step::Act(action, occasion) => self.act(&action, &occasion),
        }
        Some(())
    }

    fn enter_room(&mut self, room: usize, player: String) -> Option<()> {
        let rules = self.room(room)?;
        if !self.all_hold(&rules.criteria) {
            return Some(());
        }
        let member = self.run.members.iter_mut().find(|member| member.name == player)?;
        if member.visited_rooms.insert(room) || !rules.enter_once {
            self.run.act_next(&rules.on_enter, &Occasion { player: Some(player), room: Some(room), wave: None });
        }
        for (site, placed) in self.venue.plan.sites.iter().enumerate().filter(|(_, placed)| placed.room == Some(room)) {
            let Some(entry) = self.entry(site) else { continue };
            self.run.sites[site].wake(entry, placed.positions.len(), self.now);
            if self.run.sites[site].held_back() > 0 {
                self.run.agenda.push_back(Step::Release { site });
            }
        }
        Some(())
    }

    fn announce_death(&mut self, site: usize, entity: EntityId, killer: Option<String>) -> Option<()> {
        let (entry, mob) = (self.entry(site)?, self.mob_id(site));
        let details = json!({ "mob": mob, "room": self.room_id(site), "entity": entity, "killer": killer });
        self.publish(MobEvent::Death.name(), details);
        let player = match entry.death_recipients {
            Recipients::KillerOrMembers => killer,
            Recipients::Killer => Some(killer?),
            Recipients::Members => None,
        };
        let actions = entry.on_death.iter().chain(self.dungeon.listeners_of(MobEvent::Death, mob));
        self.run.act_next(actions, &Occasion { player, ..self.occasion(site, None) });
        Some(())
    }

    /// After `dungeon reload`, with the entries that are not as they were.
    pub fn redefine(&mut self, changed: &[&String]) {
        for site in (0..self.run.sites.len()).filter(|&site| changed.contains(&&self.venue.plan.sites[site].mob)) {
            self.run.sites[site].redefine();
        }
    }

    /// Sends everyone out and takes the run's mobs away. It runs no trigger, so none can stand in its way.
    pub fn close(&mut self) {
        let farewell = format!("Your run of {}&r is over.", self.dungeon.name);
        while let Some(member) = self.run.members.last() {
            member.entity().inspect(|&player| display::notify(player, &farewell));
            self.dismiss(self.run.members.len() - 1);
        }
        self.remove_mobs(|_| true);
        let npcs: Vec<EntityId> = self.run.npcs.drain(..).filter_map(|npc| npc.entity).collect();
        tolerate("cannot remove a run's NPCs", columns::remove(&npcs));
        let entries: BTreeSet<&str> = self.venue.plan.sites.iter().map(|site| site.mob.as_str()).collect();
        for mob in entries.into_iter().map(Some).chain([None]) {
            tolerate("cannot remove a fact", messaging::remove_fact(&self.fact_key(mob)));
        }
        self.publish("dungeon:run-ended", json!({}));
    }

    /// The run's living mobs and each site's, or nothing before it is built.
    pub fn head_counts(run: &Progress) -> Vec<u32> {
        let counts = [run.mobs_alive() as u32].into_iter().chain(run.sites.iter().map(|site| site.alive()));
        counts.filter(|_| run.is_built()).collect()
    }

    /// Brings the facts up to date where they differ from `before`.
    pub fn publish_head_counts(&self, before: &[u32]) -> Result {
        let counts = Self::head_counts(self.run);
        let changed = (0..counts.len()).filter(|&index| before.get(index) != Some(&counts[index]));
        let entries: BTreeSet<Option<&str>> = changed.map(|index| Some(self.mob_id(index.checked_sub(1)?))).collect();
        for mob in entries {
            let alive = mob.map_or(counts[0], |mob| self.run.mobs_alive_of(&self.venue.plan, mob));
            messaging::set_fact(&self.fact_key(mob), alive)?;
        }
        Ok(())
    }

    fn fact_key(&self, mob: Option<&str>) -> String {
        mob.map_or_else(|| format!("{MOBS_ALIVE}/{}", self.id), |mob| format!("{MOBS_ALIVE}/{}/{mob}", self.id))
    }

    /// Every event says which run and which dungeon it is of.
    fn publish(&self, name: &str, mut details: Value) {
        (details["run"], details["dungeon"]) = (json!(self.id), json!(self.venue.dungeon));
        tolerate(format_args!("{} cannot publish {name}", self.label()), messaging::publish(name, details));
    }

    fn label(&self) -> String {
        format!("run {} of {}", self.id, self.venue.dungeon)
    }

    fn entry(&self, site: usize) -> Option<&'a MobSpawn> {
        self.dungeon.mobs.get(self.mob_id(site))
    }

    fn mob_id(&self, site: usize) -> &'a str {
        &self.venue.plan.sites[site].mob
    }

    fn room(&self, room: usize) -> Option<&'a Room> {
        self.dungeon.rooms.get(&self.venue.plan.rooms[room].id)
    }

    fn room_id(&self, site: usize) -> Option<&'a str> {
        self.venue.plan.sites[site].room.map(|room| self.venue.plan.rooms[room].id.as_str())
    }

    fn occasion(&self, site: usize, wave: Option<usize>) -> Occasion {
        Occasion { player: None, room: self.venue.plan.sites[site].room, wave }
    }
}
