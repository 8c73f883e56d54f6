// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'

/** A player who had dropped out is back where they left, under a new id. It comes before `player-events.on-join`. */
export const onReturn = exported<[player: EntityId, key: string], void>('leaseEvents.onReturn', [['player', wire.u64], ['key', wire.string]], wire.nothing, false)

/** The host has ended a lease, since the player stayed away or the plugin was stopped. A plugin that is stopped hears
 * of it when it runs again. */
export const onEnd = exported<[key: string], void>('leaseEvents.onEnd', [['key', wire.string]], wire.nothing, false)
