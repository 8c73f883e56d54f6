// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Damage } from './types'
import type { EntityId } from './types'
import type { Vec3 } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** An entity's end. */
export interface Death {
  /** Stale, unless it is a player. */
  entity: EntityId
  /** As `minecraft:zombie`. */
  kind: string
  /** The world it died in. */
  inWorld: WorldId
  /** Where it died. */
  position: Vec3
  /** The cause of the last hit, or `generic` after `set-health`. */
  cause: string
  /** The attacker of the last hit. */
  killer: EntityId | null
}

/** An entity appeared. `parent` is the entity that it came from, such as a projectile's shooter. A plugin is not
 * told of what it spawned itself. */
export const onSpawn = exported<[entity: EntityId, parent: EntityId | null], void>('entityEvents.onSpawn', [['entity', wire.u64], ['parent', wire.option(wire.u64)]], wire.nothing, false)

/** A hit was settled. `dealt` is the health lost after hooks and armour, and absent if the hit was refused. */
export const onDamage = exported<[hit: Damage, dealt: number | null], void>('entityEvents.onDamage', [['hit', shapes.typesDamage], ['dealt', wire.option(wire.float)]], wire.nothing, false)

/** An entity died. */
export const onDeath = exported<[death: Death], void>('entityEvents.onDeath', [['death', shapes.entityEventsDeath]], wire.nothing, false)

/** An entity went without dying. A plugin is not told of what it removed itself. */
export const onRemove = exported<[entity: EntityId], void>('entityEvents.onRemove', [['entity', wire.u64]], wire.nothing, false)
