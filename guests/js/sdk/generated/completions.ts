// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'

/** The words for a `suggested` parameter that names the list `name`, beside those of `set-suggestions`. `line` is what
 * has been typed so far. The host keeps the words that fit, of the first 1,000. */
export const complete = exported<[player: EntityId | null, name: string, line: string], string[]>('completions.complete', [['player', wire.option(wire.u64)], ['name', wire.string], ['line', wire.string]], wire.list(wire.string), false)
