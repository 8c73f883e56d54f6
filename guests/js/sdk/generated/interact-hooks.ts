// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { EntityId } from './types'
import type { ItemStack } from './types'
import type { Verdict } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as shapes from './shapes'

/** What was clicked. A click on `air` is heard only with an item in the main hand. */
export type Clicked =
  | { tag: 'block', val: BlockPos }
  | { tag: 'entity', val: EntityId }
  | { tag: 'air' }

/** A right click. */
export interface Interaction {
  /** Who clicked. */
  player: EntityId
  /** The world they are in. */
  inWorld: WorldId
  /** What they clicked. */
  target: Clicked
  /** What is in their main hand. */
  held: ItemStack | null
}

/** Answer `deny` to take the click for yourself: its usual result, such as placing the held block, is skipped. */
export const allowInteraction = exported<[interaction: Interaction], Verdict>('interactHooks.allowInteraction', [['interaction', shapes.interactHooksInteraction]], shapes.typesVerdict, false)
