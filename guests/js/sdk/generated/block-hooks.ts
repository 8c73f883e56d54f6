// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockChange } from './types'
import type { Verdict } from './types'
import { exported } from '../boundary'
import * as shapes from './shapes'

/** A block is about to be broken. */
export const allowBreak = exported<[change: BlockChange], Verdict>('blockHooks.allowBreak', [['change', shapes.typesBlockChange]], shapes.typesVerdict, false)

/** A block is about to be placed. */
export const allowPlace = exported<[change: BlockChange], Verdict>('blockHooks.allowPlace', [['change', shapes.typesBlockChange]], shapes.typesVerdict, false)
