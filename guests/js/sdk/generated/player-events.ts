// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'

/** A player came online. */
export const onJoin = exported<[player: EntityId], void>('playerEvents.onJoin', [['player', wire.u64]], wire.nothing, false)

/** A player went offline. The id is already stale. */
export const onLeave = exported<[player: EntityId, name: string], void>('playerEvents.onLeave', [['player', wire.u64], ['name', wire.string]], wire.nothing, false)

/** A dead player is back, at the spawn of the world they died in. */
export const onRespawn = exported<[player: EntityId], void>('playerEvents.onRespawn', [['player', wire.u64]], wire.nothing, false)

/** A player moved to another world. */
export const onWorldChange = exported<[player: EntityId, fromWorld: WorldId, toWorld: WorldId], void>('playerEvents.onWorldChange', [['player', wire.u64], ['fromWorld', wire.u32], ['toWorld', wire.u32]], wire.nothing, false)
