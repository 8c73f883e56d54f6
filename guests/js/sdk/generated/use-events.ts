// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { ItemStack } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A use of an item, other than a blow, a dig or placing it. */
export interface ItemUse {
  /** Who used it. */
  player: EntityId
  /** The item as it was before, with a count of 1. */
  item: ItemStack
  /** In the off hand rather than the main one. */
  offHand: boolean
}

/** A player has eaten, drunk or thrown an item, shot a bow, stopped a hit with a shield, or used a bucket or flint
 * and steel. */
export const onUse = exported<[used: ItemUse], void>('useEvents.onUse', [['used', shapes.useEventsItemUse]], wire.nothing, false)
