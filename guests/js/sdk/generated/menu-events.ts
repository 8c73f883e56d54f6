// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A click on an item of a menu. */
export interface MenuClick {
  /** Who clicked. */
  player: EntityId
  /** The menu's `key`. */
  key: string
  /** The place in its `items`. */
  slot: number
  /** With the right button rather than the left. */
  right: boolean
  /** With shift held. */
  shift: boolean
}

/** The menu stays open until the player or the plugin closes it. */
export const onClick = exported<[click: MenuClick], void>('menuEvents.onClick', [['click', shapes.menuEventsMenuClick]], wire.nothing, false)
