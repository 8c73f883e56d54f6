//! Keeps a regional boss near its spawn point.

use mortar_sdk::entities::Traits;
use mortar_sdk::prelude::*;
use serde::{Deserialize, Serialize};

use super::boss::{Boss, Origin, Spot};
use super::fight::Fight;
use super::scene;
use crate::rules::{direction, heading, up};

const PATIENCE_TICKS: u64 = 100;
const ARRIVAL_BLOCKS: f64 = 1.0;
/// On ordinary ground a mob covers about this many blocks a tick for the square of its speed.
const PACE_FACTOR: f64 = 2.2;
const JUMP_SPEED: f64 = 0.42;
/// No block is lower, and the void kills 64 blocks further down.
const WORLD_BOTTOM: f64 = -64.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Homing {
    until_tick: u64,
    /// It passed the full radius: nothing hurts it on the way, and it arrives healed.
    is_recalled: bool,
}

impl Boss {
    pub fn has_strayed(&self, position: Vec3) -> bool {
        position.y < WORLD_BOTTOM
            || self.leash_radius.is_some_and(|radius| position.distance(self.anchor.position) > radius / 2.0)
    }
}

impl Fight<'_> {
    pub fn is_recalled(&self) -> bool {
        self.boss.homing.is_some_and(|homing| homing.is_recalled)
    }

    pub fn heed_leash(&mut self) {
        // Another plugin would count a boss that fell off a ledge as beaten.
        if self.spot.position.y < WORLD_BOTTOM && self.boss.origin == Origin::Request {
            self.teleport(self.boss.anchor);
        }
        let Some(radius) = self.boss.leash_radius else { return };
        let Ok(carrier) = entities::info(self.carrier()) else { return };
        // There is no walking back from another world, or from under this one.
        let can_walk = carrier.in_world == self.boss.anchor.world && carrier.position.y >= WORLD_BOTTOM;
        let distance = if can_walk { carrier.position.distance(self.boss.anchor.position) } else { f64::MAX };
        let homing = |is_recalled| Some(Homing { until_tick: self.now + PATIENCE_TICKS, is_recalled });
        // A leash shorter than this would recall a boss that has just arrived.
        if distance > radius.max(2.0 * ARRIVAL_BLOCKS) && !self.is_recalled() {
            self.boss.homing = homing(true);
            self.end_combat();
        } else if distance > (radius / 2.0).max(ARRIVAL_BLOCKS)
            && self.boss.homing.is_none()
            && !self.boss.is_in_combat()
        {
            self.boss.homing = homing(false);
        }
        let Some(Homing { until_tick, is_recalled }) = self.boss.homing else { return };
        if distance > ARRIVAL_BLOCKS && self.now < until_tick && can_walk {
            return self.step_towards(&carrier, self.boss.anchor, 1.0);
        }
        self.boss.homing = None;
        if is_recalled {
            self.teleport(self.boss.anchor);
            self.update_body();
            self.heal_fully();
        }
    }

    /// Moves the boss in a straight line, at `speed` times its own. An obstacle holds it up.
    pub fn step_towards(&self, carrier: &entities::EntityInfo, goal: Spot, speed: f64) {
        let pace = if self.has_ai() { (PACE_FACTOR * (self.speed() * speed).powi(2)).min(ARRIVAL_BLOCKS) } else { 0.0 };
        let (here, home) = (carrier.position, goal.position);
        let way = heading(here, home);
        let velocity = if carrier.traits.contains(Traits::GRAVITY) {
            let ahead = goal.shifted(here - home + way + up(0.5));
            let jumps = carrier.on_ground && pace > 0.0 && scene::is_solid(ahead);
            way * pace + up(if jumps { JUMP_SPEED } else { carrier.velocity.y })
        } else {
            direction(here, home) * pace
        };
        let _ = entities::set_velocity(self.carrier(), velocity);
        let _ = entities::set_look(self.carrier(), way.yaw(), 0.0);
    }
}
