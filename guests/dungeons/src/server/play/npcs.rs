//! NPCs: one body for each run, shown only to its members.

use mortar_sdk::entities::Traits;
use mortar_sdk::prelude::*;

use super::Play;
use super::spawning::dress;
use crate::rules::dungeon::{Character, Npc};
use crate::rules::geometry::Spot;
use crate::rules::plan::PlacedNpc;
use crate::rules::progress::{Figure, Member, Occasion, Progress};
use crate::server::runs::WorkBudget;
use crate::server::tolerate;
use crate::server::venue::Venue;

/// Measuring a patrol's stops, to one unit of effort, and what moving its NPC counts as.
const STOPS_PER_EFFORT: usize = 48;
const STOPS_PER_STEP: usize = 8;

/// Where an NPC's feet are, and while it walks, the way that it goes.
pub fn whereabouts(placed: &PlacedNpc, figure: &Figure, now: u64) -> (Vec3, Option<Vec3>) {
    match (&placed.patrol, figure.set_out_at_tick) {
        (Some(patrol), Some(tick)) => patrol.after(now - tick, placed.spot.at),
        _ => (placed.spot.at.bottom_centre(), None),
    }
}

/// Takes a run's patrolling NPCs a step further.
pub fn walk(venue: &Venue, run: &Progress, now: u64, effort: &mut WorkBudget) {
    let mut stops = 0;
    for (placed, figure) in venue.plan.npcs.iter().zip(&run.npcs) {
        let (Some(patrol), Some(entity)) = (&placed.patrol, figure.entity) else { continue };
        let (feet, way) = whereabouts(placed, figure, now);
        // One that has just been killed walks on with its next body.
        let _ = entities::teleport(entity, venue.world, feet);
        let _ = way.map(|way| entities::set_look(entity, way.yaw(), 0.0));
        stops += STOPS_PER_STEP + patrol.stops.len();
    }
    effort.spend(stops / STOPS_PER_EFFORT);
}

/// Who is to see an NPC, given where each member online is.
pub fn audience(npc: &Npc, feet: Vec3, run: &Progress, positions: &columns::Vectors) -> Vec<EntityId> {
    let is_in_group = |member: &Member, player| {
        npc.group.as_ref().is_none_or(|group| {
            let is_permitted = |permission: &String| players::has_permission(player, permission).unwrap_or(false);
            group.players.iter().any(|name| member.is_called(name))
                || group.permission.as_ref().is_some_and(is_permitted)
        })
    };
    let near = run.online().zip(positions.iter()).filter(|(_, at)| at.distance(feet) <= npc.show_range);
    near.filter(|&((member, player), _)| is_in_group(member, player)).map(|((_, player), _)| player).collect()
}

impl Play<'_> {
    pub(super) fn show_npc(&mut self, index: usize, viewers: Vec<EntityId>) {
        let placed = &self.venue.plan.npcs[index];
        let (Some(npc), figure) = (self.dungeon.npcs.get(&placed.id), &mut self.run.npcs[index]) else { return };
        self.effort.spend(1);
        if figure.entity.is_none() {
            figure.entity = tolerate("cannot make an NPC", embody(&npc.character, self.venue.world, placed.spot));
            figure.set_out_at_tick = placed.patrol.as_ref().map(|_| self.now);
        }
        // One that has just been killed gets its viewers with its next body.
        let _ = figure.entity.map(|entity| entities::set_viewers(entity, Some(&viewers)));
        figure.viewers = viewers;
    }

    pub(super) fn hide_npcs_from(&mut self, player: EntityId) {
        for figure in self.run.npcs.iter_mut().filter(|figure| figure.viewers.contains(&player)) {
            figure.viewers.retain(|&viewer| viewer != player);
            let _ = figure.entity.map(|entity| entities::set_viewers(entity, Some(&figure.viewers)));
        }
    }

    pub fn click_npc(&mut self, index: usize, player: EntityId) {
        let placed = &self.venue.plan.npcs[index];
        let (Some(npc), Some(member)) = (self.dungeon.npcs.get(&placed.id), self.run.member(player)) else { return };
        let room = self.venue.plan.rooms_at(whereabouts(placed, &self.run.npcs[index], self.now).0.block()).next();
        let occasion = Occasion { player: Some(member.name.clone()), room, wave: None };
        self.run.act_next(&npc.character.on_click, &occasion);
        // The click's own actions may be what brings the chest.
        self.work_through_agenda();
        self.open_chest_of(index, player);
    }
}

fn embody(character: &Character, world: WorldId, spot: Spot) -> Result<EntityId> {
    let entity = entities::spawn(world, &character.kind, spot.at.bottom_centre())?;
    let name = if character.outfit.name.is_some() { Traits::NAME_VISIBLE } else { Traits::empty() };
    entities::set_traits(entity, Traits::INVULNERABLE | Traits::SILENT | name)?;
    entities::set_look(entity, spot.yaw, spot.pitch)?;
    tolerate("cannot dress an NPC", dress(entity, &character.outfit));
    Ok(entity)
}
