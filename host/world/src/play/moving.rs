//! Checking the moves that a client claims. The bounds are loose: they stop teleporting, flying and walking into walls,
//! and must never stop an honest player on a bad connection.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{
    BlockPos, Body, Cue, GameMode, Result, Universe, check_position,
    entities::Index,
    physics::{Aabb, Collider, SAFE_FALL_BLOCKS},
    registry::{BlockState, Effect},
};

/// Sprinting and jumping averages 0.36 blocks a tick, and more under a low roof or on ice.
const RUN_BLOCKS_PER_TICK: f64 = 0.6;
const FLY_BLOCKS_PER_TICK: f64 = 1.6;
const SPECTATE_BLOCKS_PER_TICK: f64 = 5.0;
/// Unused distance is kept for this long, since moves arrive in a burst after a stall.
const SAVED_TICKS: f64 = 40.0;
/// One move is one tick of the client's, which may be this many times the average.
const MOST_TICKS_PER_MOVE: f64 = 3.0;
/// A fall levels off at 3.92.
const MOST_FALL_PER_MOVE: f64 = 5.0;
/// A jump rises 1.25, and can end with a step.
const MOST_RISE: f64 = 2.0;
const MOST_MOVES_HOVERING: u32 = 80;
/// A push dies away by 9 % a tick, so it carries about this many times its speed.
const PUSH_CARRY: f64 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Pace {
    /// Distance covered that time has not yet paid for.
    debt: f64,
    paid_until: u64,
    /// Since they last stood on something.
    risen: f64,
    moves_hovering: u32,
    /// What knock-back and bounces allow on top.
    free_distance: f64,
    free_rise: f64,
}

impl Universe {
    pub(super) fn claim_move(&mut self, index: Index, position: Option<DVec3>, look: Option<(f32, f32)>) -> Result<()> {
        look.map(|(yaw, pitch)| self.set_look(index, yaw, pitch.clamp(-90.0, 90.0))).transpose()?;
        let (before, details) = (*self.entities.body(index), self.entities.details(index));
        let Some(position) = position.filter(|_| details.vehicle.is_none()) else { return Ok(()) };
        check_position(position)?;

        let player = self.player(index)?;
        let (mode, mut pace, may_fly) = (player.game_mode, player.activity.pace, player.may_fly());
        let speed = match mode {
            GameMode::Spectator => SPECTATE_BLOCKS_PER_TICK,
            _ if may_fly => FLY_BLOCKS_PER_TICK,
            _ => RUN_BLOCKS_PER_TICK,
        } * (1.0 + 0.2 * details.effect_level(Effect::SPEED));
        let floats =
            may_fly || details.effect_level(Effect::LEVITATION) + details.effect_level(Effect::JUMP_BOOST) > 0.0;
        let falls_softly = floats || details.effect_level(Effect::SLOW_FALLING) > 0.0;

        let (step, after) = (position - before.position, Body { position, ..before });
        let (here, there) = (self.footing(&before)?, self.footing(&after)?);
        let enters_block = there.is_in_block && !here.is_in_block && mode != GameMode::Spectator;
        let is_held_up = floats || there.is_on_ground || there.is_held || here.is_held;
        if enters_block || !pace.allows(step, speed, self.client_tick) || !pace.allows_height(step.y, is_held_up) {
            return Ok(());
        }

        let fallen = if falls_softly || there.is_held { 0.0 } else { before.fall_distance - step.y.min(0.0) as f32 };
        if there.is_on_ground && there.is_bouncy {
            pace.free_rise = pace.free_rise.max(fallen.into());
        } else if there.is_on_ground && fallen > SAFE_FALL_BLOCKS + 1e-3 {
            self.hurt(index, f64::from((fallen - SAFE_FALL_BLOCKS - 1e-3).ceil()), "fall");
        }
        let fall_distance = if there.is_on_ground { 0.0 } else { fallen };
        self.edit_body(index, |body| *body = Body { on_ground: there.is_on_ground, fall_distance, ..after });
        self.edit_activity(index, |activity| activity.pace = pace);
        Ok(())
    }

    /// A client moves its own player, so a velocity given to one is handed on as a push.
    pub(crate) fn hand_on_velocity(&mut self, index: Index) {
        let velocity = self.entities.body(index).velocity;
        if velocity != DVec3::ZERO {
            self.edit_body(index, |body| body.velocity = DVec3::ZERO);
            self.edit_activity(index, |activity| {
                activity.pace.free_distance = activity.pace.free_distance.max(velocity.length() * PUSH_CARRY);
                // The height at which gravity has used the speed up, and a little more.
                activity.pace.free_rise = activity.pace.risen + velocity.y.max(0.0).powi(2) / 0.16 + 1.0;
                activity.pace.moves_hovering = 0;
            });
            self.cue(Cue::Push(self.entities.id(index), velocity));
        }
    }

    fn footing(&mut self, body: &Body) -> Result<Footing> {
        let (blocks, mut collider) = (self.blocks(body.world)?, Collider::default());
        let shape = Aabb::of(body);
        let is_on_ground = collider.touches(blocks, shape.sole());
        // A player may crouch or crawl, so only the lowest part of them has to fit.
        let is_in_block = collider.touches(blocks, shape.lowest(0.6 * f64::from(body.scale).min(1.0)).grown(-0.01));
        let is_held = shape.grown(0.1).blocks().any(|pos| holds_up(blocks.get(pos)));
        let under = blocks.get(BlockPos::containing(body.position - DVec3::Y * 0.2));
        Ok(Footing {
            is_on_ground,
            is_in_block,
            is_held,
            is_bouncy: under.name() == "slime_block" || under.name().ends_with("_bed"),
        })
    }
}

struct Footing {
    is_on_ground: bool,
    is_in_block: bool,
    /// By water, a ladder or the like.
    is_held: bool,
    is_bouncy: bool,
}

fn holds_up(block: BlockState) -> bool {
    let is_wet = || block.is_fluid() || block.property("waterlogged") == Some("true");
    let is_thick = || {
        ["bubble_column", "cobweb", "honey_block", "kelp", "kelp_plant", "powder_snow", "seagrass", "tall_seagrass"]
            .contains(&block.name())
    };
    !block.is_air() && (is_wet() || is_thick() || (!block.is_full_cube() && block.has_tag("climbable")))
}

impl Pace {
    fn allows(&mut self, step: DVec3, speed: f64, now: u64) -> bool {
        let distance = step.with_y(step.y.max(0.0) / 2.0).length();
        let free = self.free_distance.min(distance);
        self.debt = (self.debt - now.saturating_sub(self.paid_until) as f64 * speed).max(0.0) + distance - free;
        (self.paid_until, self.free_distance) = (now, self.free_distance - free);
        distance - free <= speed * MOST_TICKS_PER_MOVE
            && self.debt <= speed * SAVED_TICKS
            && step.y >= -(MOST_FALL_PER_MOVE + speed + self.free_distance)
    }

    fn allows_height(&mut self, rise: f64, is_held_up: bool) -> bool {
        if is_held_up {
            (self.risen, self.moves_hovering) = (0.0, 0);
            return true;
        }
        self.risen += rise.max(0.0);
        // Slower than this, even a feather is not falling.
        self.moves_hovering = if rise < -0.03 { 0 } else { self.moves_hovering + 1 };
        let is_allowed = self.risen <= MOST_RISE + self.free_rise && self.moves_hovering <= MOST_MOVES_HOVERING;
        if rise < 0.0 && self.risen > MOST_RISE {
            (self.risen, self.free_rise) = (MOST_RISE, 0.0);
        }
        is_allowed
    }
}
