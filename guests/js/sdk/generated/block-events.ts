// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockChange } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** `done` is false if it was refused. */
export const onBreak = exported<[change: BlockChange, done: boolean], void>('blockEvents.onBreak', [['change', shapes.typesBlockChange], ['done', wire.boolean]], wire.nothing, false)

/** `done` is false if it was refused. */
export const onPlace = exported<[change: BlockChange, done: boolean], void>('blockEvents.onPlace', [['change', shapes.typesBlockChange], ['done', wire.boolean]], wire.nothing, false)
