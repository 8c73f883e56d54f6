// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { Error } from './types'
import type { ItemStack } from './types'
import type { BlockPos } from './types'
import type { Location } from './types'
import type { Skin } from './types'
import host from 'mortar:plugin/players@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** The four game modes. */
export type GameMode =
  | 'survival'
  | 'creative'
  | 'adventure'
  | 'spectator'

/** A player's particulars. */
export interface PlayerInfo {
  /** It can pass to someone else, so store things about a player under their `key`. */
  name: string
  /** Their account, with hyphens. Unlike the name, it never passes to someone else. A stand-in has none. */
  uuid: string | null
  /** Their game mode. */
  gameMode: GameMode
  /** Driven from the console rather than by a game client. */
  standIn: boolean
  /** The slot of the hotbar that is in their main hand, from 0 to 8. */
  heldSlot: number
  /** Whether they crouch. */
  sneaking: boolean
  /** Whether they hold a shield up. It stops hits from the front, after the hooks have had their say. */
  blocking: boolean
}

/** Someone who has been on the server. */
export interface Profile {
  /** As `key` gives it. */
  key: string
  /** The name that they last had. */
  name: string
  /** Their entity, while they are online. */
  online: EntityId | null
  /** Where they are, or where they left. That world may be gone. */
  place: Location
  /** It is known only where an account service has vouched for them. */
  skin: Skin | null
}

/** How well fed a player is. Eating raises both. Nothing in the host lowers them. */
export interface Nourishment {
  /** From 0 to 20. A player is shown it, and eats by it, only in a world whose rule `hunger` is on. */
  food: number
  /** From 0 to `food`. */
  saturation: number
}

/** Everyone online, by name. */
export const online = imported<[], EntityId[]>(host['online'], 'players.online', [], wire.list(wire.u64))

/** The online player of that name, in any letter case. */
export const find = imported<[name: string], EntityId | null>(host['find'], 'players.find', [['name', wire.string]], wire.option(wire.u64))

/** Describes a player. */
export const info = imported<[player: EntityId], PlayerInfo>(host['info'], 'players.info', [['player', wire.u64]], shapes.playersPlayerInfo)

/** Whether a player may do what `permission` names. Operators may do everything; others, what the
 * `permission` command or a plugin gave them. */
export const hasPermission = imported<[player: EntityId, permission: string], boolean>(host['hasPermission'], 'players.hasPermission', [['player', wire.u64], ['permission', wire.string]], wire.boolean)

/** Nothing but the void hurts creative and spectator players, and they do not fall. */
export const setGameMode = imported<[player: EntityId, mode: GameMode], void>(host['setGameMode'], 'players.setGameMode', [['player', wire.u64], ['mode', shapes.playersGameMode]], wire.nothing)

/** The 36 slots, hotbar first. */
export const inventory = imported<[player: EntityId], (ItemStack | null)[]>(host['inventory'], 'players.inventory', [['player', wire.u64]], wire.list(wire.option(shapes.typesItemStack)))

/** Replaces the inventory. Slots past the end of the list are emptied. */
export const setInventory = imported<[player: EntityId, slots: (ItemStack | null)[]], void>(host['setInventory'], 'players.setInventory', [['player', wire.u64], ['slots', wire.list(wire.option(shapes.typesItemStack))]], wire.nothing)

/** Adds items to the inventory, and returns how many did not fit. */
export const give = imported<[player: EntityId, items: ItemStack], number>(host['give'], 'players.give', [['player', wire.u64], ['items', shapes.typesItemStack]], wire.u8)

/** The experience points that a player has gathered. The game shows them as a level and a bar. */
export const experience = imported<[player: EntityId], number>(host['experience'], 'players.experience', [['player', wire.u64]], wire.u32)

/** Sets a player's experience points. */
export const setExperience = imported<[player: EntityId, points: number], void>(host['setExperience'], 'players.setExperience', [['player', wire.u64], ['points', wire.u32]], wire.nothing)

/** Lets a player fly whatever their game mode, until they leave or change world. */
export const setMayFly = imported<[player: EntityId, allowed: boolean], void>(host['setMayFly'], 'players.setMayFly', [['player', wire.u64], ['allowed', wire.boolean]], wire.nothing)

/** Asks the Velocity proxy to move a player to another of its servers. Without a proxy, nothing happens. */
export const sendToServer = imported<[player: EntityId, server: string], void>(host['sendToServer'], 'players.sendToServer', [['player', wire.u64], ['server', wire.string]], wire.nothing)

/** What to store things about a player under. It is their UUID, or `stand-in:name` for a stand-in whose name no
 * game client has had. It never passes to someone else. */
export const key = imported<[player: EntityId], string>(host['key'], 'players.key', [['player', wire.u64]], wire.string)

/** The player with this key or this name, online or not. */
export const lookup = imported<[keyOrName: string], Profile | null>(host['lookup'], 'players.lookup', [['keyOrName', wire.string]], wire.option(shapes.playersProfile))

/** The first `most` players whose names come after `after`, online or not. `most` is at most 1,000. */
export const known = imported<[after: string | null, most: number], Profile[]>(host['known'], 'players.known', [['after', wire.option(wire.string)], ['most', wire.u32]], wire.list(shapes.playersProfile))

/** One of the 36 slots. */
export const inventorySlot = imported<[player: EntityId, slot: number], ItemStack | null>(host['inventorySlot'], 'players.inventorySlot', [['player', wire.u64], ['slot', wire.u8]], wire.option(shapes.typesItemStack))

/** Fills or empties one of the 36 slots. */
export const setInventorySlot = imported<[player: EntityId, slot: number, item?: ItemStack | null], void>(host['setInventorySlot'], 'players.setInventorySlot', [['player', wire.u64], ['slot', wire.u8], ['item', wire.option(shapes.typesItemStack)]], wire.nothing)

/** How many items in the 36 slots would stack with `like`. Its `count` plays no part. */
export const countItems = imported<[player: EntityId, like: ItemStack], number>(host['countItems'], 'players.countItems', [['player', wire.u64], ['like', shapes.typesItemStack]], wire.u32)

/** Takes `count` items that would stack with `like`. If there are fewer, it takes none and returns false. */
export const takeItems = imported<[player: EntityId, like: ItemStack, count: number], boolean>(host['takeItems'], 'players.takeItems', [['player', wire.u64], ['like', shapes.typesItemStack], ['count', wire.u32]], wire.boolean)

/** Puts a slot of the hotbar, from 0 to 8, in a player's main hand. */
export const setHeldSlot = imported<[player: EntityId, slot: number], void>(host['setHeldSlot'], 'players.setHeldSlot', [['player', wire.u64], ['slot', wire.u8]], wire.nothing)

/** Asks for a teleport. After this call returns, `travel-hooks` decide, and `activity-events.on-teleport` tells if it
 * took place. `entities.teleport` asks nobody. */
export const requestTeleport = imported<[player: EntityId, to: Location], void>(host['requestTeleport'], 'players.requestTeleport', [['player', wire.u64], ['to', shapes.typesLocation]], wire.nothing)

/** Puts a player offline after this call returns, and shows them the reason. */
export const kick = imported<[player: EntityId, reason: string], void>(host['kick'], 'players.kick', [['player', wire.u64], ['reason', wire.string]], wire.nothing)

/** Replaces the permissions that this plugin gives a player, up to 4,096. One that ends in `*` covers all that start
 * like it. They hold while the plugin runs, until the player leaves. It needs the `run-commands` grant. */
export const setPermissions = imported<[player: EntityId, permissions: string[]], void>(host['setPermissions'], 'players.setPermissions', [['player', wire.u64], ['permissions', wire.list(wire.string)]], wire.nothing)

/** How well fed a player is. A new player, and one who respawns, has 20 and 5. */
export const food = imported<[player: EntityId], Nourishment>(host['food'], 'players.food', [['player', wire.u64]], shapes.playersNourishment)

/** Sets how well fed a player is. */
export const setFood = imported<[player: EntityId, food: Nourishment], void>(host['setFood'], 'players.setFood', [['player', wire.u64], ['food', shapes.playersNourishment]], wire.nothing)

/** Whether a player sprints. */
export const isSprinting = imported<[player: EntityId], boolean>(host['isSprinting'], 'players.isSprinting', [['player', wire.u64]], wire.boolean)

/** The head of the bed that a player lies in. */
export const bed = imported<[player: EntityId], BlockPos | null>(host['bed'], 'players.bed', [['player', wire.u64]], wire.option(shapes.typesBlockPos))

/** Lays a player in a free bed of their world, by either half, or with `none` gets them up. They get up by
 * themselves when they ask to, are hurt or moved, or the bed goes. */
export const setBed = imported<[player: EntityId, bed?: BlockPos | null], void>(host['setBed'], 'players.setBed', [['player', wire.u64], ['bed', wire.option(shapes.typesBlockPos)]], wire.nothing)

/** Where a player respawns, if not at a world's spawn. */
export const spawnPoint = imported<[player: EntityId], Location | null>(host['spawnPoint'], 'players.spawnPoint', [['player', wire.u64]], wire.option(shapes.typesLocation))

/** Sets or clears where a player respawns. It leads neither into a plugin's world nor out of one. */
export const setSpawnPoint = imported<[player: EntityId, place?: Location | null], void>(host['setSpawnPoint'], 'players.setSpawnPoint', [['player', wire.u64], ['place', wire.option(shapes.typesLocation)]], wire.nothing)
