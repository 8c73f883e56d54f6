// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Damage } from './types'
import type { EntityId } from './types'
import type { Error } from './types'
import type { Vec3 } from './types'
import type { WorldId } from './types'
import type { BlockPos } from './types'
import type { Face } from './types'
import host from 'mortar:plugin/combat@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** Something thrown or shot. */
export interface Projectile {
  /** Such as `arrow` or `snowball`. */
  kind: string
  /** Where it starts. */
  position: Vec3
  /** In blocks a tick. */
  velocity: Vec3
  /** The attacker of its hit. The projectile passes through it. */
  shooter: EntityId | null
  /** What it asks to deal to the first living entity in its way. */
  damage: number
  /** Blocks a tick added to its fall each tick: 0.05 for an arrow, 0 for a straight line. */
  gravity: number
  /** It vanishes after this long without a hit. */
  lifetimeTicks: number
}

/** What came of a blow. */
export type Blow =
  /** The target is too far, behind a block, or cannot be hurt. */
  | 'out-of-reach'
  /** It could be hit, but a mob strikes once a second, and a target takes one mob's blow in 10 ticks. */
  | 'too-soon'
  /** The arm swung, and the hit is asked for. */
  | 'struck'

/** A blast. */
export interface Explosion {
  /** Its middle. */
  position: Vec3
  /** Up to 8; a creeper's is 3. It hurts and throws living entities out to twice as many blocks, less behind cover. */
  power: number
  /** The attacker of its hits, which it spares. Their cause is `explosion`. */
  source: EntityId | null
  /** Whether it asks to break the blocks that it is strong enough for. */
  breaksBlocks: boolean
}

/** A straight line to follow. */
export interface Ray {
  /** Where it starts. */
  start: Vec3
  /** Where it ends, at most 256 blocks away. */
  end: Vec3
  /** Whether living entities stop it, as blocks do. */
  meetsEntities: boolean
  /** An entity that it passes through, such as the one who looks. */
  ignored: EntityId | null
}

/** What a ray meets first. */
export interface RayHit {
  /** The point where it does. */
  position: Vec3
  /** The side that it meets. */
  face: Face
  /** The block, if it is one. */
  block: BlockPos | null
  /** The entity, if it is one. */
  entity: EntityId | null
}

/** Asks for a hit. After this call returns, the hooks decide, armour and effects soften it, and
 * `entity-events.on-damage` tells the outcome. */
export const requestDamage = imported<[hit: Damage], void>(host['requestDamage'], 'combat.requestDamage', [['hit', shapes.typesDamage]], wire.nothing)

/** During `damage-hooks.allow-damage`: whether the hit is a player's own blow or shot. One that a command or a
 * plugin asked for is not, whatever its cause and attacker. At any other time it is false. */
export const isPlayersOwnHit = imported<[], boolean>(host['isPlayersOwnHit'], 'combat.isPlayersOwnHit', [], wire.boolean)

/** Spawns a projectile that this plugin owns. It ends at the first block or living entity that it meets. */
export const launch = imported<[inWorld: WorldId, projectile: Projectile], EntityId>(host['launch'], 'combat.launch', [['inWorld', wire.u32], ['projectile', shapes.combatProjectile]], wire.u64)

/** Has a mob try a blow of `amount`, with the cause `mob_attack`. It needs no behaviour. Its weapon adds nothing
 * to the amount, but has its other enchantments, such as fire aspect. */
export const melee = imported<[attacker: EntityId, target: EntityId, amount: number], Blow>(host['melee'], 'combat.melee', [['attacker', wire.u64], ['target', wire.u64], ['amount', wire.float]], shapes.combatBlow)

/** Sets off a blast, with its sound and smoke. Each hit and each broken block goes through the hooks. */
export const explode = imported<[inWorld: WorldId, explosion: Explosion], void>(host['explode'], 'combat.explode', [['inWorld', wire.u32], ['explosion', shapes.combatExplosion]], wire.nothing)

/** Whether no block stands between two points, at most 256 blocks apart. */
export const lineOfSight = imported<[inWorld: WorldId, start: Vec3, end: Vec3], boolean>(host['lineOfSight'], 'combat.lineOfSight', [['inWorld', wire.u32], ['start', shapes.typesVec3], ['end', shapes.typesVec3]], wire.boolean)

/** Follows a ray through the shapes that entities collide with. */
export const castRay = imported<[inWorld: WorldId, ray: Ray], RayHit | null>(host['castRay'], 'combat.castRay', [['inWorld', wire.u32], ['ray', shapes.combatRay]], wire.option(shapes.combatRayHit))
