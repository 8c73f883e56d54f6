// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import host from 'mortar:plugin/random@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'

/** The next 64 bits. For many numbers, seed a generator of your own from it in each call. */
export const next = imported<[], bigint>(host['next'], 'random.next', [], wire.bigint)
