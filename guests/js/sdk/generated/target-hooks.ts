// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { Verdict } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A mob that hunts is about to take a target. If it is denied, the mob tries the next nearest. */
export const allowTarget = exported<[mob: EntityId, target: EntityId], Verdict>('targetHooks.allowTarget', [['mob', wire.u64], ['target', wire.u64]], shapes.typesVerdict, false)
