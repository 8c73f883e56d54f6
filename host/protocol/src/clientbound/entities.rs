//! Entities coming and going, and what happens to them.

use mortar_data::{BlockState, DVec3, Effect, EntityKind, EquipmentSlot, ItemStack};

use super::{Angle, movement::put_velocity};
use crate::{
    Frames, Put, Uuid, generated::ids::attribute, packet_ids::play_clientbound as id, stacks::put_stack, tables,
};

const MAX_REMOVED_PER_PACKET: usize = 65_536;
const MORE_EQUIPMENT_FOLLOWS: u8 = 0x80;
const SHOW_PARTICLES_AND_ICON: u8 = 0b110;

#[derive(Clone, Copy, Debug)]
pub struct Spawn {
    pub entity: i32,
    /// A player's must be their profile's. Any other need only be unique.
    pub uuid: Uuid,
    pub kind: EntityKind,
    pub position: DVec3,
    pub velocity: DVec3,
    pub yaw: f32,
    pub pitch: f32,
    /// What a falling block is made of.
    pub block: Option<BlockState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Attribute {
    Armor = attribute::ARMOR,
    ArmorToughness = attribute::ARMOR_TOUGHNESS,
    AttackSpeed = attribute::ATTACK_SPEED,
    MaxHealth = attribute::MAX_HEALTH,
    /// What is added to the digging speed of the right tool.
    MiningEfficiency = attribute::MINING_EFFICIENCY,
    /// At 1, soul sand does not slow a player.
    MovementEfficiency = attribute::MOVEMENT_EFFICIENCY,
    /// The share of their speed that a player has when sneaking.
    SneakingSpeed = attribute::SNEAKING_SPEED,
    /// The share of their digging speed that a player has under water.
    SubmergedMiningSpeed = attribute::SUBMERGED_MINING_SPEED,
    /// At 1, a player wades as fast as they walk.
    WaterMovementEfficiency = attribute::WATER_MOVEMENT_EFFICIENCY,
    /// A player walks at 0.1.
    MovementSpeed = attribute::MOVEMENT_SPEED,
    Scale = attribute::SCALE,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Animation {
    SwingMainHand = 0,
    WakeUp = 2,
    SwingOffHand = 3,
    CriticalHit = 4,
    MagicHit = 5,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityStatus {
    /// The sound of dying, and falling over.
    Death,
    /// The arms of an iron golem, a ravager or a hoglin.
    Attack,
    /// The item in use has been used up.
    FinishUsingItem,
    /// From 0 to 4, to a player about themself. From 2 the client offers its game mode switcher.
    OperatorLevel(u8),
    /// The smoke that a corpse leaves.
    Poof,
}

pub fn spawn_entity(frames: &mut Frames, spawn: &Spawn) {
    const FACING_SOUTH: i32 = 3;
    let data = match spawn.kind {
        // A client throws on a painting that faces down, as 0 would say.
        EntityKind::PAINTING | EntityKind::ITEM_FRAME | EntityKind::GLOW_ITEM_FRAME => FACING_SOUTH,
        EntityKind::FALLING_BLOCK => spawn.block.unwrap_or(BlockState::STONE).id().into(),
        _ => 0,
    };
    let (yaw, pitch) = (Angle::from_degrees(spawn.yaw), Angle::from_degrees(spawn.pitch));
    frames.packet(id::SPAWN_ENTITY, |out| {
        out.var_int(spawn.entity).uuid(spawn.uuid).var_int(spawn.kind.id().into()).point(spawn.position);
        put_velocity(out, spawn.velocity).bytes(&[pitch.0, yaw.0, yaw.0]).var_int(data)
    });
}

pub fn remove_entities(frames: &mut Frames, entities: &[i32]) {
    for entities in entities.chunks(MAX_REMOVED_PER_PACKET) {
        frames.packet(id::ENTITY_DESTROY, |out| out.list(entities.iter().copied(), Put::var_int));
    }
}

/// Slots that are left out stay as they are.
pub fn equipment(frames: &mut Frames, entity: i32, slots: &[(EquipmentSlot, Option<&ItemStack>)]) {
    let Some(((last_slot, last_stack), others)) = slots.split_last() else { return };
    frames.packet(id::ENTITY_EQUIPMENT, |out| {
        out.var_int(entity);
        for (slot, stack) in others {
            put_stack(out.u8(equipment_slot(*slot) | MORE_EQUIPMENT_FOLLOWS), *stack);
        }
        put_stack(out.u8(equipment_slot(*last_slot)), *last_stack)
    });
}

/// Sets base values and clears their modifiers. Only living entities have attributes.
pub fn attributes(frames: &mut Frames, entity: i32, kind: EntityKind, values: &[(Attribute, f64)]) {
    if kind.is_living() && !values.is_empty() {
        frames.packet(id::ENTITY_UPDATE_ATTRIBUTES, |out| {
            out.var_int(entity).list(values, |out, &(key, value)| out.var_int(key as i32).f64(value).count(0))
        });
    }
}

/// A base value, and named shares that it is multiplied by in turn. A client adds and drops some of those itframes.
pub fn modified_attribute(frames: &mut Frames, entity: i32, key: Attribute, base: f64, shares: &[(&str, f64)]) {
    const MULTIPLY_TOTAL: u8 = 2;
    frames.packet(id::ENTITY_UPDATE_ATTRIBUTES, |out| {
        out.var_int(entity).count(1).var_int(key as i32).f64(base);
        out.list(shares, |out, &(name, share)| out.string(name).f64(share).u8(MULTIPLY_TOTAL))
    });
}

/// A client does not turn speed or slowness into movement: that takes [`Attribute::MovementSpeed`].
pub fn add_effect(frames: &mut Frames, entity: i32, effect: Effect, amplifier: u8, duration_ticks: u32) {
    // A client shows -1 as endless.
    let duration_ticks = i32::try_from(duration_ticks).unwrap_or(-1);
    frames.packet(id::ENTITY_EFFECT, |out| {
        out.var_int(entity).var_int(effect.id().into()).var_int(amplifier.into());
        out.var_int(duration_ticks).u8(SHOW_PARTICLES_AND_ICON)
    });
}

pub fn remove_effect(frames: &mut Frames, entity: i32, effect: Effect) {
    frames.packet(id::REMOVE_ENTITY_EFFECT, |out| out.var_int(entity).var_int(effect.id().into()));
}

/// All of them. The client must already know the vehicle and each passenger.
pub fn passengers(frames: &mut Frames, vehicle: i32, passengers: &[i32]) {
    frames.packet(id::SET_PASSENGERS, |out| out.var_int(vehicle).list(passengers.iter().copied(), Put::var_int));
}

/// Only living entities are animated.
pub fn animation(frames: &mut Frames, entity: i32, kind: EntityKind, animation: Animation) {
    if kind.is_living() {
        frames.entity_packet(id::ANIMATION, entity, [animation as u8]);
    }
}

/// The red flash and flinch of a hit. `cause` is a damage type such as `arrow`; any other word is `generic`.
pub fn damage_event(frames: &mut Frames, entity: i32, cause: &str, attacker: Option<i32>) {
    let (attacker, has_position) = (attacker.map_or(0, |attacker| attacker.wrapping_add(1)), false);
    frames.packet(id::DAMAGE_EVENT, |out| {
        out.var_int(entity).var_int(tables::damage_type(cause)).var_int(attacker).var_int(attacker).bool(has_position)
    });
}

pub fn entity_status(frames: &mut Frames, entity: i32, status: EntityStatus) {
    let status = match status {
        EntityStatus::Death => 3,
        EntityStatus::Attack => 4,
        EntityStatus::FinishUsingItem => 9,
        EntityStatus::OperatorLevel(level) => 24 + level.min(4),
        EntityStatus::Poof => 60,
    };
    frames.packet(id::ENTITY_STATUS, |out| out.i32(entity).u8(status));
}

/// Shows an item flying to a player. It changes no inventory.
pub fn collect_item(frames: &mut Frames, item_entity: i32, player_entity: i32, count: u8) {
    frames.packet(id::COLLECT, |out| out.var_int(item_entity).var_int(player_entity).var_int(count.into()));
}

fn equipment_slot(slot: EquipmentSlot) -> u8 {
    match slot {
        EquipmentSlot::MainHand => 0,
        EquipmentSlot::OffHand => 1,
        EquipmentSlot::Feet => 2,
        EquipmentSlot::Legs => 3,
        EquipmentSlot::Chest => 4,
        EquipmentSlot::Head => 5,
    }
}
