//! Moves every body on by a tick, and applies what comes of it: falls, the void and hits by projectiles.

use std::collections::hash_map::Entry;

use mortar_data::{BlockPos, DVec3, MIN_Y};
use mortar_world::{
    Body, Details, Index, Traits, Universe, is_remote,
    physics::{self, Collider, SAFE_FALL_BLOCKS},
};
use rustc_hash::FxHashMap;

use crate::{blocks::falling, combat, effects, moving, projectiles};

const FUEL_PER_MOVE: u64 = 200;
const FUEL_PER_BLOCK: f64 = 30.0;
const FUEL_PER_JOSTLE: u64 = 150;
/// A plugin pays this for each chunk that it has bodies in, since the chunk has to be in memory.
const FUEL_PER_CHUNK: u64 = 4_000;
pub(crate) const VOID_Y: f64 = MIN_Y as f64 - 64.0;

pub(crate) fn move_entities(universe: &mut Universe) {
    let moving = gather_moving(universe);
    let mut collider = Collider::default();
    // Each is paid for once, and is at rest or not.
    let mut chunks = FxHashMap::default();
    // Nothing here removes any entity but the one being moved, so the indices stay valid.
    for index in moving {
        let body = universe.entities.body(index);
        if !universe.upkeep.try_spend(body, fuel_to_move(body)) {
            continue;
        }
        let is_at_rest = match chunks.entry(chunk_account(body)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                universe.upkeep.spend(body, FUEL_PER_CHUNK);
                let chunk = BlockPos::containing(body.position).chunk();
                let is_closed = || universe.worlds.blocks(body.world).is_ok_and(|blocks| blocks.is_closed(chunk));
                *new.insert(is_remote(universe, body.world, chunk) || is_closed())
            }
        };
        if is_at_rest {
            continue;
        }
        match universe.entities.details(index) {
            Details { vehicle: Some(_), .. } => {}
            Details { projectile: Some(projectile), .. } => {
                projectiles::fly(universe, index, *projectile, &mut collider)
            }
            Details { loose_block: Some(loose), .. } => falling::step(universe, index, *loose, &mut collider),
            Details { player: Some(player), .. } if !player.is_stand_in() => {
                moving::hand_on_velocity(&mut universe.entities, &mut universe.events, index);
                die_in_void(universe, index);
            }
            _ => move_body(universe, index, &mut collider),
        }
    }
}

/// Lists the bodies that move, and works out how those that jostle push each other.
fn gather_moving(universe: &mut Universe) -> Vec<Index> {
    let mut moving = Vec::with_capacity(universe.entities.count());
    universe.crowd.begin_tick(universe.clock.tick);
    let moves = |body: &Body| body.traits.contains(Traits::PHYSICS) && body.health > 0.0;
    for (index, body) in universe.entities.awake().filter(|(_, body)| moves(body)) {
        moving.push(index);
        if body.traits.contains(Traits::JOSTLES)
            && matches!(universe.entities.details(index), Details { vehicle: None, projectile: None, player: None, .. })
            && universe.upkeep.try_spend(body, FUEL_PER_JOSTLE)
        {
            universe.crowd.add(index, body);
        }
    }
    universe.crowd.work_out_pushes();
    moving
}

#[inline]
fn move_body(universe: &mut Universe, index: Index, collider: &mut Collider) {
    let mut body = *universe.entities.body(index);
    let Ok(blocks) = universe.worlds.blocks(body.world) else { return };
    let push = universe.crowd.push_on(index);
    let fallen = physics::step(&mut body, push, universe.entities.details(index), blocks, collider);
    if body != *universe.entities.body(index) {
        universe.entities.edit_body(index, |stored| *stored = body);
    }
    if let Some(damage) = fall_damage(fallen).filter(|_| body.kind.is_living()) {
        effects::hurt(universe, index, damage, "fall");
    }
    die_in_void(universe, index);
}

#[inline]
fn die_in_void(universe: &mut Universe, index: Index) {
    if universe.entities.body(index).position.y < VOID_Y {
        combat::kill(universe, universe.entities.id(index), "out_of_world", None);
    }
}

/// A fall does 1 damage for each whole block beyond three. The margin keeps the error of many small steps from rounding
/// a whole block away.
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

/// The cost of a move, which follows the number of blocks that it may touch.
#[inline]
fn fuel_to_move(body: &Body) -> u64 {
    let (half_width, height) = body.size();
    let span = DVec3::new(2.0 * half_width, height + 0.5, 2.0 * half_width) + body.velocity.abs() + 1.0;
    FUEL_PER_MOVE + (span.element_product() * FUEL_PER_BLOCK) as u64
}
