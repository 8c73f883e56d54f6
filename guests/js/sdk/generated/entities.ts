// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { Error } from './types'
import type { ItemStack } from './types'
import type { Vec3 } from './types'
import type { WorldId } from './types'
import type { BlockState } from './types'
import type { Location } from './types'
import type { Skin } from './types'
import host from 'mortar:plugin/entities@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** An entity's switches. A new one has `physics`, and `gravity` unless its kind flies. */
export interface Traits {
  /** The host moves it by its velocity and stops it at blocks. Without this it stays where it is put. */
  physics?: boolean
  /** With `physics`, it falls. */
  gravity?: boolean
  /** Only the void and the `kill` command hurt it. */
  invulnerable?: boolean
  /** Its body is not drawn. */
  invisible?: boolean
  /** It has an outline that shows through walls. */
  glowing?: boolean
  /** It makes no sound. */
  silent?: boolean
  /** Its name shows even when nobody aims at it. */
  nameVisible?: boolean
  /** With `physics`, it and others like it push each other apart. Mobs with a behaviour need it too. The push
   * is level, at most 0.15 blocks a tick, and added to its velocity. Players, riders and projectiles take no part. */
  jostles?: boolean
}

/** Where an entity holds or wears an item. */
export type Slot =
  | 'main-hand'
  | 'off-hand'
  | 'head'
  | 'chest'
  | 'legs'
  | 'feet'

/** An entity's particulars. */
export interface EntityInfo {
  /** As `minecraft:zombie`. */
  kind: string
  /** Its name plate, or a player's name. */
  name: string | null
  /** The plugin that spawned it. */
  owner: string | null
  /** The world it is in. */
  inWorld: WorldId
  /** The middle of its feet. */
  position: Vec3
  /** In blocks a tick. */
  velocity: Vec3
  /** In degrees: 0 faces +z and 90 faces -x. */
  yaw: number
  /** In degrees: -90 looks up. */
  pitch: number
  /** 0 for a player who has yet to respawn. */
  health: number
  /** The most that `health` can be. */
  maxHealth: number
  /** Whether it stands on a block. */
  onGround: boolean
  /** Its switches. */
  traits: Traits
}

/** A status effect on an entity. */
export interface StatusEffect {
  /** Such as `slowness`. */
  effect: string
  /** 0 is level I. */
  amplifier: number
  /** How long it has left. */
  durationTicks: number
}

/** What an entity shows, where its kind shows something. */
export type Appearance =
  /** For a `mannequin`, which has a player's shape. */
  | { tag: 'skin', val: Skin }
  /** For an `item_display`. */
  | { tag: 'item', val: ItemStack }
  /** For a `block_display`, whose position is the block's lowest corner, or for a `falling_block` in the call that
   * spawns it. */
  | { tag: 'block', val: BlockState }

/** The box that an entity fills, with its scale. */
export interface BodySize {
  /** Along x and along z. */
  width: number
  /** From its feet. */
  height: number
  /** Whether it is a player, a mob or the like, rather than an item, a projectile or a display. */
  living: boolean
}

/** Makes an entity that this plugin owns, with its kind's usual health. It does nothing by itself. */
export const spawn = imported<[inWorld: WorldId, kind: string, position: Vec3], EntityId>(host['spawn'], 'entities.spawn', [['inWorld', wire.u32], ['kind', wire.string], ['position', shapes.typesVec3]], wire.u64)

/** Takes an entity away without a death. Players cannot be removed. */
export const remove = imported<[id: EntityId], void>(host['remove'], 'entities.remove', [['id', wire.u64]], wire.nothing)

/** Whether the id is still valid. */
export const exists = imported<[id: EntityId], boolean>(host['exists'], 'entities.exists', [['id', wire.u64]], wire.boolean)

/** Describes an entity. */
export const info = imported<[id: EntityId], EntityInfo>(host['info'], 'entities.info', [['id', wire.u64]], shapes.entitiesEntityInfo)

/** Every entity of this plugin. */
export const owned = imported<[], EntityId[]>(host['owned'], 'entities.owned', [], wire.list(wire.u64))

/** The entities whose feet are within `radius` of a point, nearest first. */
export const nearby = imported<[inWorld: WorldId, centre: Vec3, radius: number], EntityId[]>(host['nearby'], 'entities.nearby', [['inWorld', wire.u32], ['centre', shapes.typesVec3], ['radius', wire.float]], wire.list(wire.u64))

/** Puts an entity anywhere, and stops its motion. A player who goes from a plugin's world to one of the server's own
 * lands on the nearest safe ground, unless their game mode flies. */
export const teleport = imported<[id: EntityId, toWorld: WorldId, position: Vec3], void>(host['teleport'], 'entities.teleport', [['id', wire.u64], ['toWorld', wire.u32], ['position', shapes.typesVec3]], wire.nothing)

/** Turns an entity. Angles are as in `entity-info`. */
export const setLook = imported<[id: EntityId, yaw: number, pitch: number], void>(host['setLook'], 'entities.setLook', [['id', wire.u64], ['yaw', wire.float], ['pitch', wire.float]], wire.nothing)

/** In blocks a tick, at most 10 along each axis. */
export const setVelocity = imported<[id: EntityId, velocity: Vec3], void>(host['setVelocity'], 'entities.setVelocity', [['id', wire.u64], ['velocity', shapes.typesVec3]], wire.nothing)

/** Sets health at once, without hooks, capped at the maximum. At 0 the entity dies. */
export const setHealth = imported<[id: EntityId, health: number], void>(host['setHealth'], 'entities.setHealth', [['id', wire.u64], ['health', wire.float]], wire.nothing)

/** Sets the maximum, and the health to the same share of it as before. */
export const setMaxHealth = imported<[id: EntityId, maxHealth: number], void>(host['setMaxHealth'], 'entities.setMaxHealth', [['id', wire.u64], ['maxHealth', wire.float]], wire.nothing)

/** Sets or clears the name plate: at most 256 bytes. A `text_display` shows nothing but its name, which may have
 * line breaks and up to 8,192 bytes. */
export const setName = imported<[id: EntityId, name?: string | null], void>(host['setName'], 'entities.setName', [['id', wire.u64], ['name', wire.option(wire.string)]], wire.nothing)

/** Replaces an entity's switches. */
export const setTraits = imported<[id: EntityId, traits: Traits], void>(host['setTraits'], 'entities.setTraits', [['id', wire.u64], ['traits', shapes.entitiesTraits]], wire.nothing)

/** Multiplies an entity's size, as drawn and as it collides: from 0.0625 to 16. A slime's or a magma cube's is
 * its size in the game: it splits from 2 up, and 4 is the largest that the game spawns. */
export const setScale = imported<[id: EntityId, scale: number], void>(host['setScale'], 'entities.setScale', [['id', wire.u64], ['scale', wire.float]], wire.nothing)

/** What is in a slot. */
export const equipment = imported<[id: EntityId, slot: Slot], ItemStack | null>(host['equipment'], 'entities.equipment', [['id', wire.u64], ['slot', shapes.entitiesSlot]], wire.option(shapes.typesItemStack))

/** Fills or empties a slot. Armour softens hits as in the game. Except on a player, the item's components, name and
 * lore come to at most 512 bytes, with 100 counted for each line. */
export const setEquipment = imported<[id: EntityId, slot: Slot, item?: ItemStack | null], void>(host['setEquipment'], 'entities.setEquipment', [['id', wire.u64], ['slot', shapes.entitiesSlot], ['item', wire.option(shapes.typesItemStack)]], wire.nothing)

/** The effects in force. */
export const effects = imported<[id: EntityId], StatusEffect[]>(host['effects'], 'entities.effects', [['id', wire.u64]], wire.list(shapes.entitiesStatusEffect))

/** Gives an effect, in place of any of the same name. A duration of 0 takes it away. */
export const setEffect = imported<[id: EntityId, effect: StatusEffect], void>(host['setEffect'], 'entities.setEffect', [['id', wire.u64], ['effect', shapes.entitiesStatusEffect]], wire.nothing)

/** Sets an entity on fire for this long, or with 0 puts it out. It loses 1 health a second, until water ends it. */
export const setBurning = imported<[id: EntityId, ticks: number], void>(host['setBurning'], 'entities.setBurning', [['id', wire.u64], ['ticks', wire.u32]], wire.nothing)

/** Shows an entity to these players only (at most 256), or with `none` to everyone. Others cannot click or hit it. */
export const setViewers = imported<[id: EntityId, viewers?: EntityId[] | null], void>(host['setViewers'], 'entities.setViewers', [['id', wire.u64], ['viewers', wire.option(wire.list(wire.u64))]], wire.nothing)

/** Seats an entity on another in its world, or with `none` sets it down. It then goes where its vehicle goes, until
 * either is gone or it is teleported. A player gets off by crouching. A stack is at most 8 high. */
export const setVehicle = imported<[id: EntityId, vehicle?: EntityId | null], void>(host['setVehicle'], 'entities.setVehicle', [['id', wire.u64], ['vehicle', wire.option(wire.u64)]], wire.nothing)

/** What an entity rides. */
export const vehicle = imported<[id: EntityId], EntityId | null>(host['vehicle'], 'entities.vehicle', [['id', wire.u64]], wire.option(wire.u64))

/** Drops items for any player who sees them to pick up. They vanish after five minutes. */
export const dropItems = imported<[inWorld: WorldId, position: Vec3, items: ItemStack], EntityId>(host['dropItems'], 'entities.dropItems', [['inWorld', wire.u32], ['position', shapes.typesVec3], ['items', shapes.typesItemStack]], wire.u64)

/** What an entity is, if it is items on the ground. */
export const droppedItems = imported<[id: EntityId], ItemStack | null>(host['droppedItems'], 'entities.droppedItems', [['id', wire.u64]], wire.option(shapes.typesItemStack))

/** Where an entity is, and the way that it looks. */
export const locate = imported<[id: EntityId], Location>(host['locate'], 'entities.locate', [['id', wire.u64]], shapes.typesLocation)

/** Sets what a `mannequin`, an `item_display`, a `block_display` or a `falling_block` shows. */
export const setAppearance = imported<[id: EntityId, appearance: Appearance], void>(host['setAppearance'], 'entities.setAppearance', [['id', wire.u64], ['appearance', shapes.entitiesAppearance]], wire.nothing)

/** The base value of `armor`, `armor_toughness`, `attack_damage`, `knockback_resistance`, `max_health`,
 * `movement_speed` or `scale`. Items and effects come on top. */
export const attribute = imported<[id: EntityId, name: string], number>(host['attribute'], 'entities.attribute', [['id', wire.u64], ['name', wire.string]], wire.float)

/** Sets a base value, or with `none` puts back the usual one. A mob's speed and damage are those of its behaviour. A
 * player keeps the values between visits. */
export const setAttribute = imported<[id: EntityId, name: string, value?: number | null], void>(host['setAttribute'], 'entities.setAttribute', [['id', wire.u64], ['name', wire.string], ['value', wire.option(wire.float)]], wire.nothing)

/** Puts entities that were just spawned before `spawn-hooks`, as spawning by nature should. After this call returns,
 * those that are refused go, and `entity-events.on-remove` tells of it. */
export const reviewSpawns = imported<[ids: EntityId[], cause: string], void>(host['reviewSpawns'], 'entities.reviewSpawns', [['ids', wire.list(wire.u64)], ['cause', wire.string]], wire.nothing)

/** Measures an entity. */
export const size = imported<[id: EntityId], BodySize>(host['size'], 'entities.size', [['id', wire.u64]], shapes.entitiesBodySize)

/** Makes an animal, a villager or a zombie young, at half its size, or grown again. It does not grow up by itself. */
export const setBaby = imported<[id: EntityId, baby: boolean], void>(host['setBaby'], 'entities.setBaby', [['id', wire.u64], ['baby', wire.boolean]], wire.nothing)
