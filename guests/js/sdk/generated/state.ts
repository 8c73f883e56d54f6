// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Error } from './types'
import host from 'mortar:plugin/state@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'

/** The value under a key. */
export const get = imported<[key: string], Uint8Array | null>(host['get'], 'state.get', [['key', wire.string]], wire.option(wire.bytes))

/** Stores a value. A key has at most 256 bytes. */
export const set = imported<[key: string, value: Uint8Array], void>(host['set'], 'state.set', [['key', wire.string], ['value', wire.bytes]], wire.nothing)

/** Forgets a key, if it is there. */
const remove = imported<[key: string], void>(host['delete'], 'state.delete', [['key', wire.string]], wire.nothing)
export { remove as delete }

/** The keys that start with `prefix`, in order. */
export const keys = imported<[prefix: string], string[]>(host['keys'], 'state.keys', [['prefix', wire.string]], wire.list(wire.string))

/** The first `most` keys that start with `prefix` and come after `after`, in order. `most` is at most 10,000. */
export const keysAfter = imported<[prefix: string, after: string | null, most: number], string[]>(host['keysAfter'], 'state.keysAfter', [['prefix', wire.string], ['after', wire.option(wire.string)], ['most', wire.u32]], wire.list(wire.string))
