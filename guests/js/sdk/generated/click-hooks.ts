// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { EntityId } from './types'
import type { Face } from './types'
import type { ItemStack } from './types'
import type { Verdict } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as shapes from './shapes'

/** A click on a block. */
export interface BlockClick {
  /** Who clicked. */
  player: EntityId
  /** The world they are in. */
  inWorld: WorldId
  /** The block. */
  position: BlockPos
  /** The side of it. */
  face: Face
  /** With the right button rather than the left. A game client sends no left click in adventure mode. */
  right: boolean
  /** What is in their main hand. */
  held: ItemStack | null
}

/** Answer `deny` to take the click for yourself. A right click comes here after `interact-hooks`. */
export const allowBlockClick = exported<[click: BlockClick], Verdict>('clickHooks.allowBlockClick', [['click', shapes.clickHooksBlockClick]], shapes.typesVerdict, false)
