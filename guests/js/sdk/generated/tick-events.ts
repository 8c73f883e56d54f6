// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import { exported } from '../boundary'
import * as wire from '../wire'

/** Once a tick, before physics. Plugins take their turns in the order of their names. */
export const onTick = exported<[tick: number], void>('tickEvents.onTick', [['tick', wire.u64]], wire.nothing, false)
