// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'

/** A player swung their main hand, at something or at nothing. A hit that goes with it is settled separately, and
 * may come just before or just after. */
export const onSwing = exported<[player: EntityId], void>('swingEvents.onSwing', [['player', wire.u64]], wire.nothing, false)
