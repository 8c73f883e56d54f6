// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'

/** Some entities have just appeared in one world, and nobody has seen them yet. Those that are returned go again.
 * `cause` is `command` for `summon`, `offspring` for what mobs make, or what a plugin gave `entities.review-spawns`. */
export const refuseSpawns = exported<[ids: EntityId[], cause: string], EntityId[]>('spawnHooks.refuseSpawns', [['ids', wire.list(wire.u64)], ['cause', wire.string]], wire.list(wire.u64), false)
