// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { EntityId } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as shapes from './shapes'

/** What a player has typed on a sign. */
export interface SignEdit {
  /** Who typed it. */
  player: EntityId
  /** The world they are in. */
  inWorld: WorldId
  /** The sign. */
  position: BlockPos
  /** On the front rather than the back. */
  front: boolean
  /** Its four lines, with colour codes. What the player typed has been through `text.verbatim`. */
  lines: string[]
}

/** A sign hook's answer. */
export type SignVerdict =
  /** No objection. */
  | { tag: 'allow' }
  /** The sign stays as it was, and later plugins are not asked. */
  | { tag: 'deny' }
  /** Go on with these lines instead. */
  | { tag: 'change', val: string[] }

/** A sign is about to change. `block-hooks.allow-place` has been asked about it first. */
export const allowSign = exported<[edit: SignEdit], SignVerdict>('signHooks.allowSign', [['edit', shapes.signHooksSignEdit]], shapes.signHooksSignVerdict, false)
