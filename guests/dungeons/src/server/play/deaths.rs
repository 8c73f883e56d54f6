//! Mobs that die, vanish, split or change.

use mortar_sdk::prelude::*;
use mortar_sdk::random::Dice;

use super::Play;
use super::spawning::{is_hostile, is_peaceful};
use crate::rules::progress::{Mob, Standing, Step};
use crate::rules::spawns::MobSpawn;
use crate::rules::{loot, species};
use crate::server::tolerate;

impl Play<'_> {
    pub fn died(&mut self, death: &Death) {
        let Some(Mob(entity, site, standing)) = self.strike_off(death.entity) else { return };
        if let (Standing::Original(_), Some(entry)) = (standing, self.entry(site)) {
            tolerate(format_args!("{} cannot drop loot", self.label()), self.drop_loot(entry, death));
            self.reward(site, entity, death.killer);
        }
        self.count_loss(site, standing.wave());
    }

    /// A mob that Peaceful has removed was not beaten, so it is owed again.
    pub fn vanished(&mut self, entity: EntityId) {
        let Some(Mob(_, site, standing)) = self.strike_off(entity) else { return };
        let is_refused = |&wave: &usize| {
            let kind = self.entry(site).and_then(|entry| self.run.sites[site].foe(entry, wave).kind.as_deref());
            is_peaceful(self.venue.world) && kind.is_some_and(is_hostile)
        };
        match standing.wave().filter(is_refused) {
            Some(wave) => {
                self.run.sites[site].take_back(wave);
                self.warn_of_peaceful(site);
            }
            None => self.count_loss(site, standing.wave()),
        }
    }

    /// What comes out of a run's mob belongs to the run. The host tells of it before the parent's end.
    pub fn adopt(&mut self, child: EntityId, parent: EntityId) {
        let Some(index) = self.run.mobs.iter().position(|mob| mob.0 == parent) else {
            return self.adopt_for_boss(child, parent);
        };
        let Mob(_, site, standing) = self.run.mobs[index];
        if entities::info(child).is_ok_and(|body| species::comes_of_drowning(&body.kind)) {
            self.run.mobs[index] = Mob(child, site, standing);
        } else if self.has_room_under_cap() {
            self.run.mobs.push(Mob(child, site, Standing::Offspring));
        } else {
            tolerate("cannot remove offspring", entities::remove(child));
        }
    }

    fn has_room_under_cap(&self) -> bool {
        // The parent, and others whose death has yet to be told, take no room.
        let gone = || {
            let listed: Vec<EntityId> = self.run.mobs.iter().map(|mob| mob.0).collect();
            columns::exist(&listed).into_iter().filter(|exists| !exists).count()
        };
        let (alive, cap) = (self.run.mobs_alive(), self.dungeon.max_alive_mobs);
        alive < cap || alive - gone() < cap
    }

    pub(super) fn reward(&mut self, site: usize, entity: EntityId, killer: Option<EntityId>) {
        let killer = killer.and_then(|killer| self.run.member(killer)).map(|member| member.name.clone());
        self.run.agenda.push_back(Step::Died { site, entity, killer });
    }

    /// One fewer under the cap, and unless it was offspring, one fewer in a wave.
    pub(super) fn count_loss(&mut self, site: usize, wave: Option<usize>) {
        // A reload may have taken the entry away from under its mobs.
        let removed = MobSpawn::default();
        let entry = self.entry(site).unwrap_or(&removed);
        if let Some(wave) = wave {
            let outcome = self.run.sites[site].lose(entry, wave, self.now);
            self.run.agenda.extend(outcome.is_wave_cleared.then_some(Step::WaveCleared { site, wave }));
            self.run.agenda.extend(outcome.is_site_cleared.then_some(Step::SiteCleared { site }));
        }
        // What the cap held back waits for the next entry into its room. A site without a room would wait for ever.
        for (other, placed) in self.venue.plan.sites.iter().enumerate() {
            let follows_on = placed.room.is_none() || (other == site && entry.max_simultaneous > 0);
            if follows_on && self.run.sites[other].held_back() > 0 {
                self.run.agenda.push_back(Step::Release { site: other });
            }
        }
    }

    /// Takes away the mobs and bosses of some sites, without a death.
    pub(super) fn remove_mobs(&mut self, is_of: impl Fn(usize) -> bool) {
        let doomed: Vec<EntityId> = self.run.mobs.extract_if(.., |mob| is_of(mob.1)).map(|mob| mob.0).collect();
        self.effort.spend(doomed.len() / 16);
        tolerate("cannot remove a run's mobs", columns::remove(&doomed));
        self.run.bosses.extract_if(.., |boss| is_of(boss.site)).for_each(|boss| boss.send_away());
    }

    /// Forgets an entity that is gone, and returns it if it was one of the run's mobs.
    fn strike_off(&mut self, entity: EntityId) -> Option<Mob> {
        // The next tick gives an NPC a new body.
        self.run.npcs.iter_mut().filter(|npc| npc.entity == Some(entity)).for_each(|npc| npc.entity = None);
        self.run.bosses.iter_mut().for_each(|boss| boss.followers.retain(|&follower| follower != entity));
        let index = self.run.mobs.iter().position(|mob| mob.0 == entity)?;
        Some(self.run.mobs.remove(index))
    }

    fn drop_loot(&self, entry: &MobSpawn, death: &Death) -> Result {
        let (kind, dice) = (death.kind.trim_start_matches("minecraft:"), &mut Dice::from_stream());
        let mut drops = if entry.drop_vanilla_loot { species::vanilla_loot(kind, dice) } else { Vec::new() };
        let worn = entry.outfit.equipment.iter().filter(|gear| loot::happens(gear.drop_percent, dice));
        drops.extend(worn.map(|gear| gear.item.clone()));
        for items in &drops {
            entities::drop_items(death.in_world, death.position, items)?;
        }
        if let Some(killer) = death.killer.filter(|&killer| entry.drop_experience && self.run.member(killer).is_some())
        {
            let points = players::experience(killer)?.saturating_add(species::experience(kind, is_hostile(kind)));
            players::set_experience(killer, points)?;
        }
        Ok(())
    }
}
