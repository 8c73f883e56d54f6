// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { EntityId } from './types'
import type { Vec3 } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A blast that would break blocks. */
export interface Blast {
  /** The world it is in. */
  inWorld: WorldId
  /** Its middle. */
  position: Vec3
  /** Who set it off. It may be gone by now. */
  source: EntityId | null
  /** What it would break. */
  blocks: BlockPos[]
}

/** The blocks that are returned stay. Each of the others then goes through `block-hooks.allow-break`. */
export const spareBlocks = exported<[blast: Blast], BlockPos[]>('explosionHooks.spareBlocks', [['blast', shapes.explosionHooksBlast]], wire.list(shapes.typesBlockPos), false)
