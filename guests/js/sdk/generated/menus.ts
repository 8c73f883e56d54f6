// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { Error } from './types'
import type { ItemStack } from './types'
import host from 'mortar:plugin/menus@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** What a menu shows. */
export interface Menu {
  /** The plugin's own name for it, which comes back with each click. */
  key: string
  /** Shown at the top. */
  title: string
  /** Row by row, 9 to a row and at most 54. The last row is filled up with empty slots. */
  items: (ItemStack | null)[]
}

/** Shows a menu, in place of any open window. It is durable, and closes when the player dies or leaves. */
export const open = imported<[player: EntityId, menu: Menu], void>(host['open'], 'menus.open', [['player', wire.u64], ['menu', shapes.menusMenu]], wire.nothing)

/** Closes this plugin's menu, if the player has one open. */
export const close = imported<[player: EntityId], void>(host['close'], 'menus.close', [['player', wire.u64]], wire.nothing)
