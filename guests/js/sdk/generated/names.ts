// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Error } from './types'
import host from 'mortar:plugin/names@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'

/** Gives the full name of a `biome`, `block`, `effect`, `enchantment`, `entity`, `item`, `particle` or `sound`. The
 * error for an unknown name suggests the nearest. */
export const resolve = imported<[registry: string, name: string], string>(host['resolve'], 'names.resolve', [['registry', wire.string], ['name', wire.string]], wire.string)

/** How many of an item fit in one slot. */
export const stackSize = imported<[item: string], number>(host['stackSize'], 'names.stackSize', [['item', wire.string]], wire.u8)
