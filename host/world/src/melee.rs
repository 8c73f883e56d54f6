//! A mob's blow, with Minecraft's reach and pace.

use glam::DVec3;
use mortar_data::{Hand, Result};
use serde::{Deserialize, Serialize};

use crate::{Cue, Damage, Universe, check_range, entities::Index, physics::Aabb};

/// How far to each side of its box a mob reaches.
const REACH: f64 = 0.828;
const TICKS_BETWEEN_BLOWS_DEALT: u64 = 20;
const TICKS_BETWEEN_BLOWS_TAKEN: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    OutOfReach,
    TooSoon,
    Struck,
}

/// The first ticks at which an entity can deal, and take, another mob's blow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recovery {
    pub(crate) deals_at_tick: u64,
    pub(crate) takes_at_tick: u64,
}

impl Universe {
    pub fn melee(&mut self, attacker: Index, target: Index, amount: f64) -> Result<Blow> {
        check_range("damage", amount, 0.0, f64::MAX)?;
        let (from, to) = (*self.entities.body(attacker), *self.entities.body(target));
        let (attacker_id, target_id) = (self.entities.id(attacker), self.entities.id(target));
        // A rider reaches down as far as its mount's feet.
        let seat_height = self.vehicle(attacker).map_or(0.0, |mount| self.entities.body(mount).size().1);
        let reach = Aabb::of(&from).padded(DVec3::new(REACH, 0.0, REACH)).swept(DVec3::NEG_Y * seat_height);
        let can_hit = attacker != target
            && from.world == to.world
            && reach.overlaps(Aabb::of(&to))
            && self.can_be_hurt(target_id)
            && (self.line_of_sight(from.world, from.eyes(), to.eyes()) == Ok(true)
                || self.line_of_sight(from.world, from.middle(), to.middle()) == Ok(true));
        if !can_hit {
            return Ok(Blow::OutOfReach);
        }
        let tick = self.tick;
        if tick < self.entities.details(attacker).recovery.deals_at_tick
            || tick < self.entities.details(target).recovery.takes_at_tick
        {
            return Ok(Blow::TooSoon);
        }
        self.edit_details(attacker, |details| details.recovery.deals_at_tick = tick + TICKS_BETWEEN_BLOWS_DEALT);
        self.edit_details(target, |details| details.recovery.takes_at_tick = tick + TICKS_BETWEEN_BLOWS_TAKEN);
        self.cue(Cue::Swing(attacker_id, Hand::Main));
        self.request_damage(Damage::new(target_id, amount, "mob_attack", Some(attacker_id)))?;
        Ok(Blow::Struck)
    }
}
