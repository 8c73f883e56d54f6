//! Movement under gravity, with Minecraft's constants.

mod collision;
mod crowd;
mod projectiles;
mod sight;

use glam::{DVec2, DVec3};
use mortar_data::{BlockPos, Effect, GameMode, MAX_XZ, MIN_Y};
use rustc_hash::FxHashMap;

use crate::{
    Body, Traits, Universe,
    blocks::Blocks,
    entities::{Details, Index},
    entity_edits::MAX_SPEED,
};

pub use self::sight::fuel_to_see;
pub(crate) use self::{
    collision::{Aabb, Collider},
    crowd::Crowd,
};

const GRAVITY: f64 = 0.08;
const SLOW_FALLING_GRAVITY: f64 = 0.01;
const GRAVITY_IN_FLUID: f64 = 0.005;
const VERTICAL_DRAG: f64 = 0.98;
const AIR_DRAG: f64 = 0.91;
const GROUND_DRAG: f64 = 0.546;
const FLUID_DRAG: f64 = 0.8;
/// Slower than this is standing still.
const LEAST_SPEED: f64 = 0.003;
pub(crate) const SAFE_FALL_BLOCKS: f32 = 3.0;
const VOID_Y: f64 = MIN_Y as f64 - 64.0;
const FUEL_PER_MOVE: u64 = 200;
const FUEL_PER_BLOCK: f64 = 30.0;
const FUEL_PER_JOSTLE: u64 = 150;
/// For each chunk that a plugin has bodies in, since it has to be in memory.
const FUEL_PER_CHUNK: u64 = 4_000;

impl Universe {
    pub(crate) fn move_entities(&mut self) {
        let moving = self.gather_moving();
        let mut collider = Collider::default();
        // Each is paid for once, and is closed or not.
        let mut chunks = FxHashMap::default();
        // Nothing here removes any entity but the one being moved, so the indices stay valid.
        for index in moving {
            let body = self.entities.body(index);
            if !self.upkeep.try_spend(body, fuel_to_move(body)) {
                continue;
            }
            let is_in_closed_land = *chunks.entry(chunk_account(body)).or_insert_with(|| {
                self.upkeep.spend(body, FUEL_PER_CHUNK);
                let chunk = BlockPos::containing(body.position).chunk();
                self.worlds.get_mut(&body.world).is_some_and(|world| world.blocks.is_closed(chunk))
            });
            if is_in_closed_land {
                continue;
            }
            match self.entities.details(index) {
                Details { vehicle: Some(_), .. } => {}
                Details { projectile: Some(projectile), .. } => self.fly(index, *projectile, &mut collider),
                Details { player: Some(player), .. } if !player.is_stand_in() => {
                    self.hand_on_velocity(index);
                    self.die_in_void(index);
                }
                _ => self.move_body(index, &mut collider),
            }
        }
    }

    /// Also works out how those that jostle push each other.
    fn gather_moving(&mut self) -> Vec<Index> {
        let mut moving = Vec::with_capacity(self.entities.count());
        self.crowd.begin_tick(self.tick);
        let moves = |body: &Body| body.traits.contains(Traits::PHYSICS) && body.health > 0.0;
        for (index, body) in self.entities.awake().filter(|(_, body)| moves(body)) {
            moving.push(index);
            if body.traits.contains(Traits::JOSTLES)
                && matches!(self.entities.details(index), Details { vehicle: None, projectile: None, player: None, .. })
                && self.upkeep.try_spend(body, FUEL_PER_JOSTLE)
            {
                self.crowd.add(index, body);
            }
        }
        self.crowd.work_out_pushes();
        moving
    }

    #[inline]
    fn move_body(&mut self, index: Index, collider: &mut Collider) {
        let mut body = *self.entities.body(index);
        let Some(world) = self.worlds.get_mut(&body.world) else { return };
        let push = self.crowd.push_on(index);
        let fallen = step(&mut body, push, self.entities.details(index), &world.blocks, collider);
        if body != *self.entities.body(index) {
            self.entities.edit(index, |stored| *stored = body);
        }
        if let Some(damage) = fall_damage(fallen).filter(|_| body.kind.is_living()) {
            self.hurt(index, damage, "fall");
        }
        self.die_in_void(index);
    }

    #[inline]
    fn die_in_void(&mut self, index: Index) {
        if self.entities.body(index).position.y < VOID_Y {
            self.kill(self.entities.id(index), "out_of_world", None);
        }
    }
}

/// One for each whole block beyond three. The margin keeps the error of many small steps from rounding a whole one away.
#[inline]
pub(crate) fn fall_damage(fallen: f32) -> Option<f64> {
    let beyond = fallen + 1e-3 - SAFE_FALL_BLOCKS;
    (beyond >= 1.0).then(|| beyond.floor().into())
}

/// A body's owner, world and chunk, packed so that they hash quickly.
#[inline]
fn chunk_account(body: &Body) -> (u64, u64) {
    let (chunk, owner) =
        (BlockPos::containing(body.position).chunk(), body.owner.map_or(0, |owner| u32::from(owner.0) + 1));
    let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    (pair(owner, body.world.0), pair(chunk.x as u32, chunk.z as u32))
}

/// Follows the number of blocks that the move may touch.
#[inline]
fn fuel_to_move(body: &Body) -> u64 {
    let (half_width, height) = body.size();
    let span = DVec3::new(2.0 * half_width, height + 0.5, 2.0 * half_width) + body.velocity.abs() + 1.0;
    FUEL_PER_MOVE + (span.element_product() * FUEL_PER_BLOCK) as u64
}

/// Moves a body on by one tick, and returns how far it fell if it has just landed.
#[inline]
fn step(body: &mut Body, push: DVec2, details: &Details, blocks: &Blocks, collider: &mut Collider) -> f32 {
    body.velocity += DVec3::new(push.x, 0.0, push.y);
    let mode = details.player.as_ref().map(|player| player.game_mode);
    let falls = body.traits.contains(Traits::GRAVITY) && !mode.is_some_and(GameMode::is_protected);
    if !falls && body.velocity == DVec3::ZERO {
        return 0.0;
    }

    let wanted = body.velocity.clamp(DVec3::splat(-MAX_SPEED), DVec3::splat(MAX_SPEED));
    let shape = Aabb::of(body);
    let strolls = mode.is_none() && wanted.y < 0.0 && shape.has_clear_floor(blocks, wanted);
    let moved = match mode {
        _ if strolls => wanted.with_y(0.0),
        Some(GameMode::Spectator) => wanted,
        _ => collider.slide(blocks, shape, wanted, body.on_ground),
    };
    body.position = (body.position + moved).clamp(DVec3::splat((-MAX_XZ).into()), DVec3::splat(MAX_XZ.into()));
    body.on_ground = wanted.y < 0.0 && moved.y > wanted.y;
    body.velocity = DVec3::select(moved.cmpeq(wanted), wanted, DVec3::ZERO);

    let in_fluid = !strolls && blocks.get(BlockPos::containing(body.position)).is_fluid();
    let levitation = details.effect_level(Effect::LEVITATION);
    let glides = details.effect_level(Effect::SLOW_FALLING) > 0.0;
    let falls_freely = falls && !in_fluid && !glides && levitation == 0.0;
    body.fall_distance = if falls_freely { body.fall_distance - moved.y.min(0.0) as f32 } else { 0.0 };
    let fallen = if body.on_ground { std::mem::take(&mut body.fall_distance) } else { 0.0 };

    let (drag, vertical_drag) = match (in_fluid, body.on_ground, falls) {
        (true, ..) => (FLUID_DRAG, FLUID_DRAG),
        (false, true, _) => (GROUND_DRAG, VERTICAL_DRAG),
        (false, false, true) => (AIR_DRAG, VERTICAL_DRAG),
        (false, false, false) => (AIR_DRAG, AIR_DRAG),
    };
    if levitation > 0.0 {
        body.velocity.y += (0.05 * levitation - body.velocity.y) * 0.2;
    } else if falls && in_fluid {
        body.velocity.y -= GRAVITY_IN_FLUID;
    } else if falls {
        body.velocity.y -= if glides && body.velocity.y <= 0.0 { SLOW_FALLING_GRAVITY } else { GRAVITY };
    }
    let slowed = body.velocity * DVec3::new(drag, vertical_drag, drag);
    body.velocity = DVec3::select(slowed.abs().cmplt(DVec3::splat(LEAST_SPEED)), DVec3::ZERO, slowed);
    fallen
}
