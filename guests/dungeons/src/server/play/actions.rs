//! Carrying out a trigger's actions. One that fails is logged, and the rest go on.

use mortar_sdk::Error;
use mortar_sdk::prelude::*;
use serde_json::Value;

use super::Play;
use crate::rules::actions::{Action, Criterion, Fact, Personal};
use crate::rules::progress::{Occasion, RunState, Step};
use crate::server::{clock, command, tolerate};

const TITLE_TICKS: u32 = 50;

impl Play<'_> {
    pub fn act(&mut self, action: &Action, occasion: &Occasion) {
        match action {
            Action::Personal(personal) => {
                let is_for = |name: &str| occasion.player.as_ref().is_none_or(|only| only == name);
                for (member, player) in self.run.online().filter(|(member, _)| is_for(&member.name)) {
                    let outcome = self.act_for(player, &member.name, personal, occasion);
                    tolerate(format_args!("an action of {} failed", self.label()), outcome);
                }
                self.count_texts(if occasion.player.is_some() { 1 } else { self.run.members.len() });
            }
            Action::SpawnMobs(mob) => {
                let sites = self.venue.plan.sites.iter().enumerate().filter(|(_, site)| site.mob == *mob);
                for site in here_or_all(sites.map(|(index, site)| (index, site.room == occasion.room))) {
                    self.call_mobs(site);
                }
            }
            Action::ClearRoom(id) => {
                let rooms = self.venue.plan.rooms.iter().enumerate().filter(|(_, room)| room.id == *id);
                for room in here_or_all(rooms.map(|(index, _)| (index, Some(index) == occasion.room))) {
                    self.clear_room(room);
                }
            }
            Action::LootChest(trigger) => {
                let plan = &self.venue.plan;
                let is_here = |at| occasion.room.is_some_and(|room| plan.rooms[room].shape.contains(at));
                let chests = plan.chests.iter().enumerate().filter(|(_, chest)| chest.id == trigger.chest);
                for chest in here_or_all(chests.map(|(index, chest)| (index, is_here(chest.spot.at)))) {
                    self.trigger_chest(chest, trigger, occasion);
                }
            }
            Action::Fill(area, block) => {
                let area = area.shifted(self.venue.plan.offset);
                self.effort.spend_on_blocks(area.volume());
                // After a reload, the template may be larger than the one that this run has.
                if self.venue.plan.holds_block(area.min) && self.venue.plan.holds_block(area.max) {
                    self.run.owed_fills.retain(|(other, _)| *other != area);
                    self.run.owed_fills.push_back((area, block.clone()));
                    self.do_owed_fills();
                }
            }
            Action::Complete => self.complete(),
        }
    }

    pub(super) fn do_owed_fills(&mut self) {
        while let Some((area, block)) = self.run.owed_fills.front() {
            let filled =
                blocks::state_of(block).and_then(|block| blocks::fill(self.venue.world, area.min, area.max, block));
            if matches!(filled, Err(Error::Denied(_) | Error::OverLimit(_))) {
                return;
            }
            tolerate(format_args!("a `fill` of {} failed", self.label()), filled);
            self.run.owed_fills.pop_front();
        }
    }

    fn act_for(&self, player: EntityId, name: &str, action: &Personal, occasion: &Occasion) -> Result {
        let filled = |text: &str| self.with_placeholders(text, name, occasion);
        match action {
            Personal::Message(text) => display::tell(player, &filled(text))?,
            Personal::Title { text, subtitle } => {
                let title = display::Title { text: filled(text), subtitle: filled(subtitle), stay_ticks: TITLE_TICKS };
                display::show_title(player, &title)?;
            }
            Personal::Sound { sound, volume, pitch } => display::play_sound_to(player, sound, *volume, *pitch)?,
            Personal::Particles { kind, count } => self.puff(kind, entities::info(player)?.position, *count)?,
            Personal::Command(line) => commands::run_as_console(&filled(line))?,
            Personal::Event(event) => {
                let room = occasion.room.map(|room| &self.venue.plan.rooms[room].id);
                self.publish(
                    event,
                    json!({ "player": name, "room": room, "wave": occasion.wave.map(|wave| wave + 1) }),
                );
            }
        }
        Ok(())
    }

    pub(super) fn with_placeholders(&self, text: &str, player: &str, occasion: &Occasion) -> String {
        if !text.contains('{') {
            return text.to_owned();
        }
        text.replace("{player}", player)
            .replace("{dungeon}", &self.venue.dungeon)
            .replace("{world}", &self.venue.world_name)
            .replace("{run}", &self.id.to_string())
            .replace("{wave}", &occasion.wave.map_or(0, |wave| wave + 1).to_string())
    }

    pub(super) fn puff(&self, kind: &str, feet: Vec3, count: u32) -> Result {
        Ok(display::puff(self.venue.world, kind, feet + Vec3::UP, count, Vec3::splat(0.5))?)
    }

    /// Starts a site's next wave at once, or else lets out what it owes.
    fn call_mobs(&mut self, site: usize) {
        let Some(entry) = self.entry(site) else { return };
        self.run.sites[site].wake(entry, self.venue.plan.sites[site].positions.len(), self.now);
        if !self.start_wave(site) {
            self.run.agenda.push_front(Step::Release { site });
        }
    }

    /// Says that a room is cleared, once. What is left of its mobs goes without reward.
    fn clear_room(&mut self, room: usize) {
        if !self.run.cleared_rooms.insert(room) {
            return;
        }
        let plan = &self.venue.plan;
        let is_in_room = |site: usize| plan.sites[site].room == Some(room);
        self.remove_mobs(is_in_room);
        (0..plan.sites.len()).filter(|&site| is_in_room(site)).for_each(|site| self.run.sites[site].dismiss());
        self.publish("dungeon:room-cleared", json!({ "room": plan.rooms[room].id }));
        let actions = self.room(room).into_iter().flat_map(|rules| &rules.on_cleared);
        self.run.act_next(actions, &Occasion { room: Some(room), ..Occasion::default() });
    }

    fn complete(&mut self) {
        let RunState::Playing { since_tick } = self.run.stage else { return };
        let (ticks, delay_ticks) = (self.now - since_tick, self.dungeon.exit_delay_ticks);
        self.run.stage = RunState::Completed { closing_tick: self.now + delay_ticks };
        self.completed_in_ticks = Some(ticks);
        let (name, time, left, leave) =
            (&self.dungeon.name, clock(ticks), clock(delay_ticks), command("dungeon leave"));
        self.tell_all(&format!("&aYou completed {name}&a in {time}.&r It closes in {left}, or type {leave}"));
        let members: Vec<&String> = self.run.members.iter().map(|member| &member.name).collect();
        self.publish("dungeon:run-completed", json!({ "members": members, "ticks": ticks }));
        self.run.act_next(&self.dungeon.on_complete, &Occasion::default());
    }

    pub(super) fn all_hold(&mut self, criteria: &[Criterion]) -> bool {
        self.effort.spend(criteria.len() * (1 + self.run.sites.len() / 64));
        criteria.iter().all(|criterion| criterion.holds(self.value_of(&criterion.fact)))
    }

    fn value_of(&self, fact: &Fact) -> f64 {
        let plan = &self.venue.plan;
        match fact {
            Fact::MobsAlive(None) => self.run.mobs_alive() as f64,
            Fact::MobsAlive(Some(mob)) => self.run.mobs_alive_of(plan, mob).into(),
            Fact::RoomCleared(id) => {
                self.run.cleared_rooms.iter().filter(|&&room| plan.rooms[room].id == *id).count() as f64
            }
            Fact::Members => self.run.online().count() as f64,
            Fact::OfPlugin { plugin, key } => match messaging::fact(plugin, key) {
                Some(Value::Bool(is_true)) => u8::from(is_true).into(),
                other => other.as_ref().and_then(Value::as_f64).unwrap_or(0.0),
            },
        }
    }
}

/// A generated dungeon may have several of a thing. An action means those in its own room, or else all.
fn here_or_all(candidates: impl Iterator<Item = (usize, bool)>) -> Vec<usize> {
    let (here, elsewhere): (Vec<_>, Vec<_>) = candidates.partition(|&(_, is_here)| is_here);
    if here.is_empty() { elsewhere } else { here }.into_iter().map(|(index, _)| index).collect()
}
