// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { EntityId } from './types'
import type { ItemStack } from './types'
import type { Verdict } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A click in a container's window or in the player's own. Clicks in menus go to `menu-events` instead. */
export interface SlotClick {
  /** Who clicked. */
  player: EntityId
  /** The container that they have open. */
  container: BlockPos | null
  /** The slot in the game's numbering of that window, where a container's come first. It is absent for a click
   * beside the window, for the start and the end of a drag, and for the recipe book, whose mode is `quick_move`. */
  slot: number | null
  /** `pickup`, `quick_move`, `swap`, `clone`, `throw`, `drag`, `pickup_all` or `creative`. */
  mode: string
  /** 0 is left and 1 is right. For `swap`, it is the slot of the hotbar. */
  button: number
  /** What is in the slot. */
  item: ItemStack | null
  /** What the mouse holds. */
  cursor: ItemStack | null
}

/** A player is about to open a container. It is asked about each half of a double chest. The topic is `open-hook`. */
export const allowOpen = exported<[player: EntityId, inWorld: WorldId, container: BlockPos], Verdict>('inventoryHooks.allowOpen', [['player', wire.u64], ['inWorld', wire.u32], ['container', shapes.typesBlockPos]], shapes.typesVerdict, false)

/** A player is about to move items. The topic is `slot-hook`. */
export const allowSlotClick = exported<[click: SlotClick], Verdict>('inventoryHooks.allowSlotClick', [['click', shapes.inventoryHooksSlotClick]], shapes.typesVerdict, false)

/** A player is about to throw items away. The topic is `drop-hook`. */
export const allowDrop = exported<[player: EntityId, items: ItemStack], Verdict>('inventoryHooks.allowDrop', [['player', wire.u64], ['items', shapes.typesItemStack]], shapes.typesVerdict, false)

/** A player is about to pick items up. If they may not, it is asked again each tick. The topic is `pick-up-hook`. */
export const allowPickUp = exported<[player: EntityId, entity: EntityId, items: ItemStack], Verdict>('inventoryHooks.allowPickUp', [['player', wire.u64], ['entity', wire.u64], ['items', shapes.typesItemStack]], shapes.typesVerdict, false)

/** A player is about to swap what their hands hold. The topic is `swap-hook`. */
export const allowSwapHands = exported<[player: EntityId], Verdict>('inventoryHooks.allowSwapHands', [['player', wire.u64]], shapes.typesVerdict, false)
