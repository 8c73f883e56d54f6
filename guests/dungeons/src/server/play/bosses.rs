//! `boss: FILE`: asking the phase-bosses plugin for a boss, and following it through its events.

use game_kit::bosses::{Audience, PLUGIN, RemoveBoss, SpawnBoss, Spawned};
use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;
use mortar_sdk::requests::NoAnswer;
use serde::Deserialize;

use super::Play;
use crate::rules::progress::Boss;
use crate::rules::site::Order;
use crate::server::runs::RunId;
use crate::server::{Dungeons, tolerate, verbatim};

pub const REMOVAL_TIMER: &str = "remove-boss";
const REMOVAL_RETRY_TICKS: u64 = 20;

/// What the events of a boss have in common.
#[derive(Deserialize)]
struct News {
    boss: u64,
    #[serde(alias = "new_entity")]
    entity: Option<EntityId>,
    killer: Option<EntityId>,
}

pub fn subscribe(on: &mut Setup<Dungeons>) {
    on.reply::<SpawnBoss, (RunId, u32)>(|plugin, (id, request), answer| {
        let asked =
            plugin.runs.progress.get(&id).and_then(|run| run.bosses.iter().position(|it| it.request == request));
        match (asked, answer) {
            (Some(index), Ok(Spawned { boss, entity, followers })) => plugin.play(id, |play| {
                let asked = &mut play.run.bosses[index];
                (asked.answer, asked.followers) = (Some((boss, entity)), followers);
            }),
            (Some(index), Err(cause)) => plugin.play(id, |play| play.do_without_boss(index, &cause.to_string())),
            (None, Ok(unwanted)) => ask_to_remove(unwanted.boss),
            (None, Err(_)) => Ok(()),
        }
    });
    on.reply::<RemoveBoss, u64>(|_, boss, answer| {
        // Its boss would wake with it, in this run or the next one in the slot.
        if let Err(NoAnswer::Unavailable(_) | NoAnswer::TimedOut(_)) = answer {
            let timer = timers::set(&format!("{REMOVAL_TIMER} {boss}"), REMOVAL_RETRY_TICKS, None);
            tolerate("cannot have a boss removed", timer);
        }
        Ok(())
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
    pub(super) fn ask_for_boss(&mut self, site: usize, order: Order, file: &str, dice: &mut Dice) -> Option<()> {
        self.run.bosses_asked_for += 1;
        let request = self.run.bosses_asked_for;
        let (place, world) = (self.place_for(site, order, dice), self.venue.world);
        let Vec3 { x, y, z } = self.ground_instead(site, place).unwrap_or(place);
        self.publish_members();
        let audience = Some(Audience { plugin: Dungeons::NAME.to_owned(), fact: self.members_fact() });
        let level = self.entry(site)?.boss_level.map(f64::from);
        let spawn = SpawnBoss { file: file.to_owned(), world, x, y, z, level, audience };
        tolerate("cannot ask for a boss", requests::send(&spawn, (self.id, request)))?;
        self.run.bosses.push(Boss { request, site, order, answer: None, followers: Vec::new() });
        Some(())
    }

    pub(super) fn adopt_for_boss(&mut self, child: EntityId, parent: EntityId) {
        let boss = self.run.bosses.iter_mut().find(|boss| boss.entities().any(|entity| entity == parent));
        if let Some(boss) = boss.filter(|boss| boss.entities().all(|entity| entity != child)) {
            boss.followers.push(child);
        }
    }

    pub(super) fn replace_lost_bosses(&mut self) {
        while let Some(index) = self.run.bosses.iter().position(Boss::is_lost) {
            self.do_without_boss(index, &format!("{PLUGIN} has stopped"));
        }
    }

    /// The entry's `entityType` stands in. Without one the boss counts as gone, so that the run can still be finished.
    fn do_without_boss(&mut self, index: usize, reason: &str) {
        let boss = self.run.bosses.remove(index);
        let has_stand_in = self.make_mob(boss.site, boss.order, &mut Dice::from_stream()).is_some();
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
    pub(super) fn is_lost(&self) -> bool {
        self.answer.is_some() && !messaging::is_running(PLUGIN)
    }

    /// One that has yet to be answered is sent away when it is.
    pub(super) fn send_away(self) {
        tolerate("cannot have a boss removed", self.answer.map_or(Ok(()), |(number, _)| ask_to_remove(number)));
    }
}

pub fn ask_to_remove(boss: u64) -> Result {
    requests::send(&RemoveBoss { boss }, boss).map(drop)
}
