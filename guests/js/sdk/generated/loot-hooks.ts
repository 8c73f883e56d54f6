// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockState } from './types'
import type { EntityId } from './types'
import type { ItemStack } from './types'
import type { Vec3 } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** What the items come from. */
export type LootSource =
  /** A block that was broken. What a container held is no loot, and drops as it is. */
  | { tag: 'block', val: BlockState }
  /** A death, with the entity's kind. By itself it drops nothing. */
  | { tag: 'death', val: string }

/** Items that are about to drop. */
export interface Loot {
  /** The world they drop in. */
  inWorld: WorldId
  /** Where they drop. */
  position: Vec3
  /** What they come from. */
  source: LootSource
  /** The digger or the killer. */
  actor: EntityId | null
  /** The entity that died. It is stale, unless it is a player. */
  victim: EntityId | null
  /** The plugin that the victim belonged to, which may see to its loot itself. */
  victimsOwner: string | null
  /** What would drop, which may be nothing. */
  items: ItemStack[]
}

/** Returns up to 64 stacks to drop instead, or `none` to leave it as it is. */
export const changeLoot = exported<[loot: Loot], ItemStack[] | null>('lootHooks.changeLoot', [['loot', shapes.lootHooksLoot]], wire.option(wire.list(shapes.typesItemStack)), false)
