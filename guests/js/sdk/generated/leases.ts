// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { Error } from './types'
import host from 'mortar:plugin/leases@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** What a lease gives back. */
export interface Parts {
  /** Their world, place and look. They come back to safe ground. */
  place?: boolean
  /** All that they carry, wear and hold on the mouse. They start with nothing. */
  inventory?: boolean
  /** Their game mode. */
  gameMode?: boolean
  /** Their health and its maximum. */
  health?: boolean
  /** Their experience points. */
  experience?: boolean
  /** Their status effects, with the time that each had left. They start with none. */
  effects?: boolean
  /** The base values of `entities.set-attribute`. */
  attributes?: boolean
}

/** Borrows a player, or adds parts to this plugin's lease of them. One who goes offline keeps their place in the game
 * for `wait-ticks`, up to a day. It is denied while another plugin has them. */
export const take = imported<[player: EntityId, parts: Parts, waitTicks: number], void>(host['take'], 'leases.take', [['player', wire.u64], ['parts', shapes.leasesParts], ['waitTicks', wire.u32]], wire.nothing)

/** Gives back all that was kept to the player with this key, online or not. What they carried in its place is gone.
 * Returns whether this plugin had them. */
export const release = imported<[key: string], boolean>(host['release'], 'leases.release', [['key', wire.string]], wire.boolean)

/** The plugin that has borrowed the player with this key. */
export const holder = imported<[key: string], string | null>(host['holder'], 'leases.holder', [['key', wire.string]], wire.option(wire.string))

/** The keys of the players that this plugin has. */
export const held = imported<[], string[]>(host['held'], 'leases.held', [], wire.list(wire.string))
