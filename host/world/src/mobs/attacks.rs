//! What a mob does to its target.

use std::sync::Arc;

use glam::DVec3;
use mortar_data::{Effect, EntityKind, Hand, Slot};

use super::{
    Habits,
    kinds::{Attack, Shot, attack_of},
};
use crate::{
    Blow, Body, Cue, Explosion, Projectile, Universe,
    entities::{Details, Entity, Index},
    upkeep::FUEL_PER_HIT,
};

const SHOT_LIFETIME_TICKS: u64 = 200;
const CREEPER_POWER: f64 = 3.0;
const FUSE_TICKS: u64 = 30;
const FUSE_LIGHTS_WITHIN: f64 = 3.0;
const FUSE_GOES_OUT_BEYOND: f64 = 7.0;

impl Universe {
    /// True if the mob is where it wants to be.
    pub(super) fn attack_target(&mut self, mob: Index, target: Index) -> bool {
        let details = self.entities.details(mob);
        let Some(damage) = details.mind.as_ref().map(|mind| mind.behaviour.damage) else { return false };
        match attack_of(self.entities.body(mob).kind, details.equipment(Slot::MainHand).map(|held| held.item)) {
            Attack::Blows => {
                let bonus = 3.0 * details.effect_level(Effect::STRENGTH) - 4.0 * details.effect_level(Effect::WEAKNESS);
                let blow = self.melee(mob, target, (damage + bonus).max(0.0));
                if blow == Ok(Blow::Struck) {
                    self.upkeep.spend(self.entities.body(mob), FUEL_PER_HIT);
                }
                blow != Ok(Blow::OutOfReach)
            }
            Attack::Shots(shot) => self.keep_shooting(mob, target, shot, damage),
            Attack::Blast => self.tend_fuse(mob, target),
        }
    }

    fn keep_shooting(&mut self, mob: Index, target: Index, shot: Shot, damage: f64) -> bool {
        let (archer, mark) = (*self.entities.body(mob), *self.entities.body(target));
        if !self.sees_within(&archer, &mark, shot.range) {
            return false;
        }
        let tick = self.tick;
        if self.mind(mob).is_some_and(|mind| tick >= mind.next_shot_tick)
            && let Some(kind) = EntityKind::find(shot.kind)
        {
            self.edit_mind(mob, |mind| mind.next_shot_tick = tick + shot.period_ticks);
            let (position, shooter) = (archer.eyes(), self.entities.id(mob));
            let velocity = aimed(mark.middle() - position, shot);
            let mut details = Details::default();
            let (gravity, expires_at_tick) = (shot.gravity, tick + SHOT_LIFETIME_TICKS);
            details.projectile = Some(Projectile { shooter: Some(shooter), damage, gravity, expires_at_tick });
            let body = Body { velocity, ..Body::new(kind, archer.world, position, archer.owner) };
            self.bring_forth(Entity { body, details: Some(Arc::new(details)) }, shooter);
            self.cue(Cue::Swing(shooter, Hand::Main));
            let maker = if kind == EntityKind::ARROW { "arrow" } else { archer.kind.name() };
            if !archer.traits.contains(crate::Traits::SILENT) {
                self.sound(&format!("entity.{maker}.shoot"), archer.world, position, None);
            }
        }
        true
    }

    fn tend_fuse(&mut self, mob: Index, target: Index) -> bool {
        let (creeper, mark, id) = (*self.entities.body(mob), *self.entities.body(target), self.entities.id(mob));
        let Some((fuse, habits)) = self.mind(mob).map(|mind| (mind.blasts_at_tick, mind.behaviour.habits)) else {
            return false;
        };
        let reach = if fuse.is_some() { FUSE_GOES_OUT_BEYOND } else { FUSE_LIGHTS_WITHIN };
        let (is_near, tick) = (self.sees_within(&creeper, &mark, reach), self.tick);
        match (fuse, is_near) {
            (None, true) => {
                self.edit_mind(mob, |mind| mind.blasts_at_tick = Some(tick + FUSE_TICKS));
                self.cue(Cue::Primed(id));
            }
            (Some(_), false) => self.edit_mind(mob, |mind| mind.blasts_at_tick = None),
            (Some(blast_tick), true) if tick >= blast_tick => {
                let explosion = Explosion {
                    world: creeper.world,
                    position: creeper.position + DVec3::Y * 0.1,
                    power: CREEPER_POWER,
                    source: Some(id),
                    breaks_blocks: habits.contains(Habits::BREAKS_BLOCKS),
                };
                if let Ok(blast) = self.plan_blast(explosion) {
                    self.upkeep.spend(&creeper, blast.fuel);
                    self.set_off(blast);
                }
                self.kill(id, "explosion", None);
            }
            _ => {}
        }
        is_near
    }

    fn sees_within(&mut self, from: &Body, to: &Body, range: f64) -> bool {
        let distance = from.position.distance(to.position);
        if distance > range {
            return false;
        }
        self.upkeep.spend(from, crate::physics::fuel_to_see(distance));
        self.line_of_sight(from.world, from.eyes(), to.eyes()) == Ok(true)
    }
}

/// The velocity that brings a shot over `way`, allowing for its fall and, roughly, for drag.
fn aimed(way: DVec3, shot: Shot) -> DVec3 {
    let straight_ticks = way.length() / shot.blocks_per_tick;
    let ticks = straight_ticks * (1.0 + 0.005 * straight_ticks);
    way.normalize_or(DVec3::Y) * shot.blocks_per_tick + DVec3::Y * shot.gravity * (ticks - 1.0).max(0.0) / 2.0
}
