// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import { exported } from '../boundary'
import * as wire from '../wire'

/** `source` is the name of the plugin that published it. */
export const onEvent = exported<[name: string, source: string, json: string], void>('namedEvents.onEvent', [['name', wire.string], ['source', wire.string], ['json', wire.string]], wire.nothing, false)
