//! `boss: FILE`: asking the phase-bosses plugin for a boss, and following it through its events.

use fastrand::Rng;
use mortar_sdk::prelude::*;
use serde::Deserialize;

use super::Play;
use crate::rules::progress::Boss;
use crate::rules::site::Order;
use crate::server::runs::RunId;
use crate::server::{Dungeons, rng, tolerate, verbatim};

const PLUGIN: &str = "phase-bosses";
pub const REMOVAL_TIMER: &str = "remove-boss";
const REMOVAL_RETRY_TICKS: u64 = 20;
const ANSWER_PATIENCE_TICKS: u64 = 200;

#[derive(Deserialize)]
struct Spawned {
    request: Option<String>,
    boss: u64,
    entity: EntityId,
}

#[derive(Deserialize)]
struct SpawnFailed {
    request: Option<String>,
    reason: String,
}

/// What all the later events have in common.
#[derive(Deserialize)]
struct News {
    boss: u64,
    #[serde(alias = "new_entity")]
    entity: Option<EntityId>,
    killer: Option<EntityId>,
}

pub fn subscribe(on: &mut Setup<Dungeons>) {
    on.event("boss:spawned", |plugin, Spawned { request, boss, entity }| {
        let Some((id, request)) = request.as_deref().and_then(own_request) else { return Ok(()) };
        let mut is_wanted = false;
        plugin.play(id, |play| {
            let Some(asked) = play.run.bosses.iter_mut().find(|asked| asked.request == request) else { return };
            (asked.answer, is_wanted) = (Some((boss, entity)), true);
        })?;
        if !is_wanted {
            ask_to_remove(boss);
        }
        Ok(())
    });
    on.event("boss:spawn-failed", |plugin, SpawnFailed { request, reason }| {
        let Some((id, request)) = request.as_deref().and_then(own_request) else { return Ok(()) };
        plugin.play(id, |play| {
            if let Some(index) = play.run.bosses.iter().position(|asked| asked.request == request) {
                play.do_without_boss(index, &reason);
            }
        })
    });
    on.event("boss:phase-switch", |plugin, news| {
        plugin.follow_boss(news, |play, index, news| {
            play.run.bosses[index].answer = news.entity.map(|body| (news.boss, body)).or(play.run.bosses[index].answer);
        })
    });
    on.event("boss:summon", |plugin, news| {
        plugin.follow_boss(news, |play, index, news| play.run.bosses[index].followers.extend(news.entity))
    });
    on.event("boss:death", |plugin, news| {
        plugin.follow_boss(news, |play, index, news| {
            let boss = play.run.bosses.remove(index);
            play.reward(boss.site, news.entity.unwrap_or_default(), news.killer);
            play.count_loss(boss.site, Some(boss.order.wave));
        })
    });
    on.event("boss:removed", |plugin, news| {
        plugin.follow_boss(news, |play, index, _| {
            let boss = play.run.bosses.remove(index);
            play.count_loss(boss.site, Some(boss.order.wave));
        })
    });
}

impl Dungeons {
    fn follow_boss(&mut self, news: News, change: impl FnOnce(&mut Play, usize, &News)) -> Result {
        let is_it = |boss: &Boss| boss.answer.is_some_and(|(number, _)| number == news.boss);
        let found = self.runs.progress.iter().find_map(|(&id, run)| Some((id, run.bosses.iter().position(is_it)?)));
        found.map_or(Ok(()), |(id, index)| self.play(id, |play| change(play, index, &news)))
    }
}

impl Play<'_> {
    /// Asks another plugin for a boss. Returns `None` if the order stays owed.
    pub(super) fn ask_for_boss(&mut self, site: usize, order: Order, file: &str, rng: &mut Rng) -> Option<()> {
        self.run.bosses_asked_for += 1;
        let request = self.run.bosses_asked_for;
        let boss = Boss { request, asked_at_tick: self.now, site, order, answer: None, followers: Vec::new() };
        if !messaging::is_running(PLUGIN) {
            self.run.bosses.push(boss);
            self.do_without_boss(self.run.bosses.len() - 1, &format!("{PLUGIN} is not running"));
            return Some(());
        }
        let (place, world) = (self.place_for(site, order, rng), self.venue.world);
        let Vec3 { x, y, z } = self.ground_instead(site, place).unwrap_or(place);
        let request = format!("dungeons:{}:{request}", self.id);
        let mut details = json!({ "request": request, "file": file, "world": world, "x": x, "y": y, "z": z });
        self.publish_members();
        details["audience"] = json!({ "plugin": Dungeons::NAME, "fact": self.members_fact() });
        if let Some(level) = self.entry(site)?.boss_level {
            details["level"] = json!(level);
        }
        tolerate("cannot ask for a boss", messaging::publish("boss:spawn", details))?;
        self.run.bosses.push(boss);
        Some(())
    }

    pub(super) fn adopt_for_boss(&mut self, child: EntityId, parent: EntityId) {
        let boss = self.run.bosses.iter_mut().find(|boss| boss.entities().any(|entity| entity == parent));
        if let Some(boss) = boss.filter(|boss| boss.entities().all(|entity| entity != child)) {
            boss.followers.push(child);
        }
    }

    pub(super) fn replace_lost_bosses(&mut self) {
        while let Some(index) = self.run.bosses.iter().position(|boss| boss.is_lost(self.now)) {
            self.do_without_boss(index, &format!("{PLUGIN} does not answer"));
        }
    }

    /// The entry's `entityType` stands in. Without one the boss counts as gone, so that the run can still be finished.
    fn do_without_boss(&mut self, index: usize, reason: &str) {
        let boss = self.run.bosses.remove(index);
        let has_stand_in = self.make_mob(boss.site, boss.order, &mut rng()).is_some();
        let outcome = if has_stand_in { "its `entityType` stands in" } else { "it is left out" };
        let (label, mob) = (self.label(), self.mob_id(boss.site));
        log::warn(verbatim(format_args!("{label} has no boss for `{mob}`, so {outcome}: {reason:.300}")));
        if !has_stand_in {
            self.count_loss(boss.site, Some(boss.order.wave));
        }
        boss.send_away();
    }
}

impl Boss {
    pub(super) fn is_lost(&self, now: u64) -> bool {
        !messaging::is_running(PLUGIN) || (self.answer.is_none() && now >= self.asked_at_tick + ANSWER_PATIENCE_TICKS)
    }

    /// One that has yet to be answered is sent away when it is.
    pub(super) fn send_away(self) {
        self.answer.inspect(|&(number, _)| ask_to_remove(number));
    }
}

pub fn retry_removal(boss: u64) -> Result {
    ask_to_remove(boss);
    Ok(())
}

fn ask_to_remove(boss: u64) {
    // It hears nothing while it is off, and its boss would wake in this run or the next one in the slot.
    if !messaging::is_running(PLUGIN) {
        let timer = timers::set(&format!("{REMOVAL_TIMER} {boss}"), REMOVAL_RETRY_TICKS, None);
        tolerate("cannot have a boss removed", timer);
        return;
    }
    tolerate("cannot have a boss removed", messaging::publish("boss:remove", json!({ "boss": boss })));
}

fn own_request(request: &str) -> Option<(RunId, u32)> {
    let (run, number) = request.strip_prefix("dungeons:")?.split_once(':')?;
    run.parse().ok().zip(number.parse().ok())
}
