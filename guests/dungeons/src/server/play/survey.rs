//! Each tick's look at a run. It changes nothing, so a run where nothing happens is not stored again.

use std::cmp::Reverse;

use game_kit::footing;
use mortar_sdk::prelude::*;

use super::spawning::is_peaceful;
use super::{Play, npcs};
use crate::rules::dungeon::Dungeon;
use crate::rules::progress::{Mob, Progress, RETRY_TICKS, RunState, Step};
use crate::server::runs::WorkBudget;
use crate::server::venue::Venue;
use crate::server::{command, tolerate, verbatim};

/// No event tells of a mob that is taken to another world, so a few are asked each tick.
const MOBS_CHECKED_PER_TICK: usize = 2;
/// A fall from under the world to its deadly depth takes at least 16.
const TICKS_BETWEEN_FALL_CHECKS: u64 = 8;
/// Tests of a member against a room or an NPC, to one unit of effort.
const TESTS_PER_EFFORT: usize = 64;

#[derive(Default)]
pub struct Survey {
    /// Members, with the rooms that they are in now.
    moves: Vec<(EntityId, Vec<usize>)>,
    /// NPCs that have no body or the wrong viewers, with the right ones.
    audiences: Vec<(usize, Vec<EntityId>)>,
    strays: Vec<Mob>,
    has_expired_member: bool,
    has_lost_boss: bool,
    is_peace_over: bool,
}

impl Survey {
    pub fn of(venue: &Venue, dungeon: &Dungeon, run: &Progress, now: u64, effort: &mut WorkBudget) -> Self {
        // A place is kept for as long as there is no getting to it.
        let has_expired_member =
            run.expired_member(now).is_some() && !blocks::is_closed(venue.world, venue.plan.spawn.at);
        let mut survey = Self { has_expired_member, ..Self::default() };
        let online: Vec<EntityId> = run.online().map(|(_, entity)| entity).collect();
        // If one has just gone offline, the event is on its way.
        let Some(positions) = run.is_built().then(|| columns::positions(&online).ok()).flatten() else { return survey };
        effort.spend(online.len() * (venue.plan.rooms.len() + run.npcs.len()) / TESTS_PER_EFFORT);

        for ((member, entity), at) in run.online().zip(positions.iter()) {
            if !run.unseated.contains(&entity) && !venue.plan.rooms_at(at.block()).eq(member.rooms.iter().copied()) {
                survey.moves.push((entity, venue.plan.rooms_at(at.block()).collect()));
            }
        }
        for (index, (placed, figure)) in venue.plan.npcs.iter().zip(&run.npcs).enumerate() {
            let Some(npc) = dungeon.npcs.get(&placed.id) else { continue };
            let viewers = npcs::audience(npc, npcs::whereabouts(placed, figure, now).0, run, &positions);
            if viewers != figure.viewers || (figure.entity.is_none() && !viewers.is_empty()) {
                survey.audiences.push((index, viewers));
            }
        }
        for turn in 0..MOBS_CHECKED_PER_TICK.min(run.mobs.len()) {
            let mob = run.mobs[((now * MOBS_CHECKED_PER_TICK as u64 + turn as u64) % run.mobs.len() as u64) as usize];
            survey.strays.extend(entities::info(mob.0).is_ok_and(|body| body.in_world != venue.world).then_some(mob));
        }
        if (now + u64::from(venue.world) + u64::from(venue.slot.unwrap_or(0))).is_multiple_of(TICKS_BETWEEN_FALL_CHECKS)
        {
            effort.spend(run.mobs.len() / TESTS_PER_EFFORT);
            survey.strays.extend(fallen_by_themselves(&run.mobs));
        }
        survey.has_lost_boss = run.bosses.iter().any(|boss| boss.is_lost());
        survey.is_peace_over = run.sites.iter().any(|site| site.awaits_difficulty) && !is_peaceful(venue.world);
        survey
    }

    pub fn has_news(&self) -> bool {
        !(self.moves.is_empty() && self.audiences.is_empty() && self.strays.is_empty())
            || self.has_expired_member
            || self.has_lost_boss
            || self.is_peace_over
    }
}

/// The mobs that are under the world though nothing has hurt them. Their deaths would clear a room for free.
fn fallen_by_themselves(mobs: &[Mob]) -> Vec<Mob> {
    let ids: Vec<EntityId> = mobs.iter().map(|mob| mob.0).collect();
    // If one has just died, the event is on its way.
    let Ok(positions) = columns::positions(&ids) else { return Vec::new() };
    let fallen = mobs.iter().zip(positions.ys).filter(|(_, y)| *y < f64::from(footing::WORLD_BOTTOM));
    fallen
        .map(|(mob, _)| *mob)
        .filter(|mob| entities::info(mob.0).is_ok_and(|body| body.health == body.max_health))
        .collect()
}

impl Play<'_> {
    pub fn tick(&mut self, survey: Survey) {
        let is_retry_due = self.now.is_multiple_of(RETRY_TICKS);
        if let RunState::Building { pieces_done } = self.run.stage
            && (is_retry_due || !self.run.is_stalled)
        {
            self.build_on(pieces_done);
        }
        if is_retry_due {
            self.seat_the_waiting();
            self.do_owed_fills();
        }
        self.heed(survey);
    }

    /// A template that cannot be read may be back in a moment, so the run waits for it.
    fn build_on(&mut self, pieces_done: usize) {
        let built = self.venue.build(pieces_done, self.effort);
        let was_stalled = std::mem::replace(&mut self.run.is_stalled, built.is_err());
        match built {
            Ok(pieces_done) => self.built_up_to(pieces_done),
            Err(_) if was_stalled => {}
            Err(cause) => {
                let text = verbatim(format_args!("{} cannot be built yet, and waits: {cause}", self.label()));
                self.tell_all(&format!("{text}\nTo give up, type {}", command("dungeon leave")));
                log::error(text);
            }
        }
    }

    /// Notices a teleport at once, so that it works while time is frozen.
    pub(super) fn look_around(&mut self) {
        let survey = Survey::of(self.venue, self.dungeon, self.run, self.now, self.effort);
        self.heed(survey);
    }

    fn heed(&mut self, survey: Survey) {
        for (player, rooms) in survey.moves {
            self.move_member(player, rooms);
        }
        for (npc, viewers) in survey.audiences {
            self.show_npc(npc, viewers);
        }
        for Mob(entity, site, _) in survey.strays {
            let home = self.venue.plan.sites[site].positions.first().copied().unwrap_or(self.venue.plan.spawn.at);
            let home = footing::out_of_the_floor(self.venue.world, home.bottom_centre());
            let home = self.ground_instead(site, home).unwrap_or(home);
            tolerate("cannot bring a mob back", entities::teleport(entity, self.venue.world, home));
        }
        for site in (0..self.run.sites.len()).filter(|_| survey.is_peace_over) {
            if std::mem::take(&mut self.run.sites[site].awaits_difficulty) {
                self.run.agenda.push_back(Step::Release { site });
            }
        }
        if survey.has_lost_boss {
            self.replace_lost_bosses();
        }
        if survey.has_expired_member {
            self.dismiss_expired();
        }
    }

    fn move_member(&mut self, player: EntityId, rooms: Vec<usize>) {
        let mut by_priority = rooms.clone();
        by_priority.sort_by_key(|&room| Reverse(self.room(room).map(|room| room.priority)));
        let Some(member) = self.run.members.iter_mut().find(|member| member.entity() == Some(player)) else { return };
        // A room whose criteria have never let them in is not one that they can leave.
        for &room in member.rooms.iter().filter(|room| !rooms.contains(room) && member.visited_rooms.contains(room)) {
            self.run.agenda.push_back(Step::Left { room, player: member.name.clone() });
        }
        for room in by_priority.into_iter().filter(|room| !member.rooms.contains(room)) {
            self.run.agenda.push_back(Step::Entered { room, player: member.name.clone() });
        }
        member.rooms = rooms;
    }
}
