//! NPCs: one body for each run, shown only to its members.

use mortar_sdk::entities::Traits;
use mortar_sdk::prelude::*;

use super::Play;
use super::spawning::dress;
use crate::rules::dungeon::{Character, Npc};
use crate::rules::geometry::Spot;
use crate::rules::progress::{Member, Occasion, Progress};
use crate::server::tolerate;

/// Who is to see an NPC, given where each member online is.
pub fn audience(npc: &Npc, spot: Spot, run: &Progress, positions: &columns::Vectors) -> Vec<EntityId> {
    let is_in_group = |member: &Member, player| {
        npc.group.as_ref().is_none_or(|group| {
            let is_permitted = |permission: &String| players::has_permission(player, permission).unwrap_or(false);
            group.players.iter().any(|name| member.is_called(name))
                || group.permission.as_ref().is_some_and(is_permitted)
        })
    };
    let near =
        run.online().zip(positions.iter()).filter(|(_, at)| at.distance(spot.at.bottom_centre()) <= npc.show_range);
    near.filter(|&((member, player), _)| is_in_group(member, player)).map(|((_, player), _)| player).collect()
}

impl Play<'_> {
    pub(super) fn show_npc(&mut self, index: usize, viewers: Vec<EntityId>) {
        let placed = &self.venue.plan.npcs[index];
        let (Some(npc), figure) = (self.dungeon.npcs.get(&placed.id), &mut self.run.npcs[index]) else { return };
        self.effort.spend(1);
        if figure.entity.is_none() {
            figure.entity = tolerate("cannot make an NPC", embody(&npc.character, self.venue.world, placed.spot));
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
        let room = self.venue.plan.rooms_at(placed.spot.at).next();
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
