// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { EntityId } from './types'
import type { ItemStack } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A window other than a player's own. */
export type Window =
  /** A chest, a barrel, a shulker box, a furnace or a crafting table. Each half of a double chest is told of. */
  | { tag: 'container', val: [WorldId, BlockPos] }
  /** A menu, by its key. Only its own plugin is told. */
  | { tag: 'menu', val: string }

/** A window opened or closed for a player. The topic is `windows`. */
export const onWindow = exported<[player: EntityId, window: Window, open: boolean], void>('inventoryEvents.onWindow', [['player', wire.u64], ['window', shapes.inventoryEventsWindow], ['open', wire.boolean]], wire.nothing, false)

/** A player threw items away, which are now `entity`. The topic is `drops`. */
export const onDrop = exported<[player: EntityId, entity: EntityId, items: ItemStack], void>('inventoryEvents.onDrop', [['player', wire.u64], ['entity', wire.u64], ['items', shapes.typesItemStack]], wire.nothing, false)

/** A player picked items up. The topic is `pick-ups`. */
export const onPickUp = exported<[player: EntityId, items: ItemStack], void>('inventoryEvents.onPickUp', [['player', wire.u64], ['items', shapes.typesItemStack]], wire.nothing, false)
