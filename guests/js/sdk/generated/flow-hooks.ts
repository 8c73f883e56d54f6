// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { BlockState } from './types'
import type { Verdict } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as shapes from './shapes'

/** Water or lava on its way into a block. */
export interface Flow {
  /** The world it is in. */
  inWorld: WorldId
  /** The block that it comes from. */
  origin: BlockPos
  /** The block that it goes into. */
  position: BlockPos
  /** What that would become: the fluid, or the stone that it makes there. */
  block: BlockState
}

/** A fluid is about to spread. If it may not, it tries again only when something changes beside it. */
export const allowFlow = exported<[flow: Flow], Verdict>('flowHooks.allowFlow', [['flow', shapes.flowHooksFlow]], shapes.typesVerdict, false)
