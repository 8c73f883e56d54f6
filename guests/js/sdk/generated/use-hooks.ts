// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { ItemStack } from './types'
import type { Verdict } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A player is about to start eating or drinking, to throw something, or to use a bucket or flint and steel. It comes
 * after `interact-hooks`. What a bucket or a flame then does to a block goes through `block-hooks`. */
export const allowUse = exported<[player: EntityId, item: ItemStack], Verdict>('useHooks.allowUse', [['player', wire.u64], ['item', shapes.typesItemStack]], shapes.typesVerdict, false)
