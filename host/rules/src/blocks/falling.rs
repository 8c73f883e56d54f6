//! Sand and its like, from the loss of their footing to their landing.

use std::sync::Arc;

use mortar_data::{
    Block, BlockPos, BlockState, BlockTag, DVec3, EntityKind, Face, GameRule, ItemStack, Sound, WorldId,
};
use mortar_world::{
    AlterationCause, Appearance, BlockChange, Blocks, Body, Cue, Damage, Index, LooseBlock, MAX_SPEED, Traits,
    Universe, check_position,
    physics::{Aabb, Collider},
};

use super::{alterations, change_block, flow, fluids};
use crate::{combat, digging, drops, movement::VOID_Y, spawning};

pub(super) const DELAY_TICKS: u64 = 2;
const GRAVITY: f64 = 0.04;
const DRAG: f64 = 0.98;
const GROUND_DRAG: f64 = 0.7;
/// A block that has not landed after this long drops as an item.
const LONGEST_FALL_TICKS: u64 = 600;
const ANVIL_DAMAGE_PER_BLOCK: f64 = 2.0;
const MOST_ANVIL_DAMAGE: f64 = 40.0;
/// An anvil hits no more than this many, so that one in a horde has a bounded cost.
const MOST_ANVIL_VICTIMS: usize = 16;

/// Says whether a block is one that falls, and has nothing under it.
pub(super) fn is_due_to_fall(blocks: &Blocks, position: BlockPos, block: BlockState) -> bool {
    has_gravity(block) && blocks.get(Face::Down.neighbour(position)).has_tag(BlockTag::REPLACEABLE)
}

/// Says whether a block falls when nothing holds it up.
pub(crate) fn has_gravity(block: BlockState) -> bool {
    [BlockTag::SAND, BlockTag::CONCRETE_POWDER, BlockTag::ANVIL].into_iter().any(|tag| block.has_tag(tag))
        || matches!(block.block(), Block::DRAGON_EGG | Block::GRAVEL | Block::SUSPICIOUS_GRAVEL)
}

/// Turns a block into an entity that falls, now that the hooks have allowed it.
pub(super) fn start(universe: &mut Universe, change: BlockChange) {
    if let Some(index) = loosen(universe, change, EntityKind::FALLING_BLOCK, LONGEST_FALL_TICKS) {
        let shown = Some(Arc::new(Appearance::Block(change.block)));
        universe.entities.edit_details(index, |details| details.appearance = shown);
    }
}

/// Takes a block out of the land, and puts an entity in its place for some ticks.
pub(super) fn loosen(universe: &mut Universe, change: BlockChange, kind: EntityKind, ticks: u64) -> Option<Index> {
    let BlockChange { world, position, block, actor } = change;
    let id = spawning::spawn(universe, world, kind, position.bottom_centre()).ok()?;
    let (index, loose) = (universe.entities.find(id)?, LooseBlock { actor, ends_at_tick: universe.clock.tick + ticks });
    universe.entities.edit_details(index, |details| details.loose_block = Some(loose));
    change_block(universe, world, position, fluids::left_by(block), actor);
    Some(index)
}

/// Moves a falling block or lit TNT on by a tick. They fall at half the pace of a mob, and do not float.
pub(crate) fn step(universe: &mut Universe, index: Index, loose: LooseBlock, collider: &mut Collider) {
    let mut body = universe.entities.body(index);
    let Ok(blocks) = universe.worlds.blocks(body.world) else { return };
    let gravity = if body.traits.contains(Traits::GRAVITY) { GRAVITY } else { 0.0 };
    let wanted = (body.velocity - DVec3::Y * gravity).clamp(DVec3::splat(-MAX_SPEED), DVec3::splat(MAX_SPEED));
    let moved = collider.slide(blocks, Aabb::of(&body), wanted, false);
    body.position += moved;
    body.on_ground = wanted.y < 0.0 && moved.y > wanted.y;
    body.fall_distance -= moved.y.min(0.0) as f32;
    body.velocity = DVec3::select(moved.cmpeq(wanted), wanted, DVec3::ZERO) * DRAG;
    body.velocity *= if body.on_ground { GROUND_DRAG } else { 1.0 };
    if body.position.y < VOID_Y || check_position(body.position).is_err() {
        return spawning::remove_entity(universe, index);
    }
    universe.entities.edit_body(index, |stored| *stored = body);
    if let Some(&Appearance::Block(block)) = universe.entities.details(index).appearance.as_deref() {
        land_if_due(universe, index, block, loose);
    }
}

/// Ends a fall as the hooks decided. A block that cannot stay becomes an item.
pub(super) fn settle_landing(universe: &mut Universe, change: BlockChange, allowed: bool) {
    let BlockChange { world, position, block, actor } = change;
    if !(allowed && change_block(universe, world, position, block, actor)) {
        drop_as_item(universe, world, position, block);
    }
}

fn land_if_due(universe: &mut Universe, index: Index, block: BlockState, loose: LooseBlock) {
    let body = universe.entities.body(index);
    // Many small steps may end a hair under the top of a block.
    let (world, position) = (body.world, BlockPos::containing(body.position + DVec3::Y * 1e-3));
    let concrete = flow::concrete_of(block).filter(|_| universe.worlds.block_at(world, position).is_water());
    let has_landed = body.on_ground || concrete.is_some();
    if !has_landed && universe.clock.tick < loose.ends_at_tick {
        return;
    }
    spawning::remove_entity(universe, index);
    if block.has_tag(BlockTag::ANVIL) && has_landed {
        crush(universe, &body, loose);
    }
    if has_landed && position.is_in_world() && !digging::never_drops(block) {
        let change = BlockChange { world, position, block: concrete.unwrap_or(block), actor: loose.actor };
        alterations::request(universe, change, AlterationCause::Landing);
    } else {
        drop_as_item(universe, world, position, block);
    }
}

/// Hurts those under an anvil, for each block that it fell beyond the first.
fn crush(universe: &mut Universe, anvil: &Body, loose: LooseBlock) {
    let (world, position) = (anvil.world, anvil.position);
    universe.events.cue(Cue::Sound { world, position, sound: Sound::BLOCK_ANVIL_LAND, maker: None });
    let amount = ((f64::from(anvil.fall_distance) - 1.001).ceil() * ANVIL_DAMAGE_PER_BLOCK).min(MOST_ANVIL_DAMAGE);
    let (mut victims, _) = universe.entities.nearby(world, position, 2.0);
    victims.retain(|&index| {
        let body = universe.entities.body(index);
        amount > 0.0 && body.kind.is_living() && Aabb::of(&body).overlaps(Aabb::of(anvil))
    });
    for victim in victims.into_iter().take(MOST_ANVIL_VICTIMS) {
        let hit = Damage::new(universe.entities.id(victim), amount, "falling_anvil", loose.actor);
        // The target was just found, and the amount is ours.
        let _ = combat::request_damage(universe, hit);
    }
}

fn drop_as_item(universe: &mut Universe, world: WorldId, position: BlockPos, block: BlockState) {
    let drops_items = universe.worlds.allows(world, GameRule::BlockDrops) && !digging::never_drops(block);
    if let Some(item) = block.block().item().filter(|_| drops_items) {
        drops::spill(universe, world, position, ItemStack::new(item, 1));
    }
}
