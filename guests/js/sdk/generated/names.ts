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

/** The full names in one of the game's tags of `block`, `entity` or `item`, such as `planks`. */
export const tag = imported<[registry: string, name: string], string[]>(host['tag'], 'names.tag', [['registry', wire.string], ['name', wire.string]], wire.list(wire.string))

/** The `damage` at which an item breaks, if it wears at all: 59 for a wooden pickaxe. */
export const durability = imported<[item: string], number | null>(host['durability'], 'names.durability', [['item', wire.string]], wire.option(wire.u32))
