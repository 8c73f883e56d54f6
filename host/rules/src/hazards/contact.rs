//! The blocks that harm what touches them.

use mortar_data::{Block, BlockPos, BlockState, DVec3, Effect, Enchantment, EntityKind, EquipmentSlot};
use mortar_world::{Blocks, Body, Index, Universe, physics::Aabb};

use super::wetness::surface_of;
use crate::combat::CAUSES_OF_FIRE;

/// A body that only touches a block's cube is not in it.
const MARGIN: f64 = 1e-3;
/// A bush does not prick a body that is slower than this.
const LEAST_SPEED: f64 = 0.003;

/// A hit by a block.
#[derive(Clone, Copy)]
pub(super) struct Harm {
    pub amount: f64,
    pub cause: &'static str,
    pub burning_seconds: f64,
}

impl Harm {
    pub const fn new(amount: f64, cause: &'static str) -> Self {
        Self { amount, cause, burning_seconds: 0.0 }
    }
}

/// Returns the worst that the blocks in and under a body do to it. As in the game, the lesser harms add nothing.
pub(super) fn worst_harm(universe: &Universe, index: Index) -> Option<Harm> {
    let body = universe.entities.body(index);
    let blocks = universe.worlds.blocks(body.world).ok()?;
    let mut worst: Option<Harm> = None;
    for_each_harm(blocks, &body, |harm| {
        if worst.is_none_or(|worst| harm.amount > worst.amount) && is_felt(universe, index, harm.cause) {
            worst = Some(harm);
        }
    });
    worst
}

/// Whether a body is in lava or in a fire.
pub(crate) fn is_in_flames(blocks: &Blocks, body: &Body) -> bool {
    let mut is_in_flames = false;
    for_each_harm(blocks, body, |harm| is_in_flames |= harm.burning_seconds > 0.0);
    is_in_flames
}

#[inline]
fn for_each_harm(blocks: &Blocks, body: &Body, mut note: impl FnMut(Harm)) {
    let shape = Aabb::of(body).grown(-MARGIN);
    let (min, max) = (BlockPos::containing(shape.min), BlockPos::containing(shape.max));
    // Most bodies are within one chunk, which is then looked up once.
    let (home, chunk) = (min.chunk(), blocks.chunk(min.chunk()));
    let block_at = |pos: BlockPos| if pos.chunk() == home { chunk.get(pos) } else { blocks.get(pos) };
    let is_small = max.chunk() == home && max.x - min.x <= 1 && max.z - min.z <= 1;
    let is_air = |y: i32| is_small && chunk.corners(y, [min.x, max.x], [min.z, max.z]) == [BlockState::AIR; 4];
    for y in (min.y..max.y + 1).filter(|&y| !is_air(y)) {
        for z in min.z..max.z + 1 {
            for pos in (min.x..max.x + 1).map(|x| BlockPos::new(x, y, z)) {
                let block = block_at(pos);
                if block != BlockState::AIR
                    && let Some(harm) = harm_inside(block)
                    && (block.block() != Block::LAVA || shape.min.y < surface_of(blocks, pos))
                {
                    note(harm);
                }
            }
        }
    }
    if body.on_ground && block_at(BlockPos::containing(body.position - DVec3::Y * 0.2)).block() == Block::MAGMA_BLOCK {
        note(Harm::new(1.0, "hot_floor"));
    }
}

fn harm_inside(block: BlockState) -> Option<Harm> {
    let is_lit = || block.property("lit") == Some("true");
    Some(match block.block() {
        Block::LAVA => Harm { amount: 4.0, cause: "lava", burning_seconds: 15.0 },
        Block::FIRE => Harm { amount: 1.0, cause: "in_fire", burning_seconds: 8.0 },
        Block::SOUL_FIRE => Harm { amount: 2.0, cause: "in_fire", burning_seconds: 8.0 },
        Block::CAMPFIRE if is_lit() => Harm::new(1.0, "campfire"),
        Block::SOUL_CAMPFIRE if is_lit() => Harm::new(2.0, "campfire"),
        Block::CACTUS => Harm::new(1.0, "cactus"),
        Block::SWEET_BERRY_BUSH if block.property("age") != Some("0") => Harm::new(1.0, "sweet_berry_bush"),
        _ => return None,
    })
}

fn is_felt(universe: &Universe, index: Index, cause: &str) -> bool {
    let (body, details) = (universe.entities.body(index), universe.entities.details(index));
    let is_fireproof = body.kind.is_fire_immune() || details.effect_level(Effect::FIRE_RESISTANCE) > 0.0;
    let walks_on_frost = details.enchantment_level(EquipmentSlot::Feet, Enchantment::FROST_WALKER) > 0.0;
    match cause {
        _ if is_fireproof && CAUSES_OF_FIRE.contains(&cause) => false,
        "campfire" => !walks_on_frost,
        "hot_floor" => !walks_on_frost && !universe.entities.activity(index).is_some_and(|it| it.is_sneaking),
        "sweet_berry_bush" => !matches!(body.kind, EntityKind::BEE | EntityKind::FOX) && is_moving(universe, index),
        _ => true,
    }
}

/// A client's body has no velocity. Its last move leaves a debt instead.
fn is_moving(universe: &Universe, index: Index) -> bool {
    let pace = universe.entities.activity(index).map(|activity| activity.pace);
    universe.entities.body(index).velocity.with_y(0.0).length() >= LEAST_SPEED
        || pace.is_some_and(|pace| pace.debt >= LEAST_SPEED && pace.paid_until + 2 >= universe.clock.client_tick)
}
