// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Response } from './http'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** Called once for each request. An error says why no response came: after 10 seconds, 300 ticks or a restart of
 * the server, whichever is first. */
export const onResponse = exported<[id: number, context: string, response: { tag: 'ok', val: Response } | { tag: 'err', val: string }], void>('httpEvents.onResponse', [['id', wire.u64], ['context', wire.string], ['response', wire.variant({ 'ok': shapes.httpResponse, 'err': wire.string })]], wire.nothing, false)
