// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Error } from './types'
import host from 'mortar:plugin/requests@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** What to ask, and of whom. */
export interface Request {
  /** The name of the plugin that is to answer. */
  plugin: string
  /** As that plugin provides it, such as `pay`. */
  name: string
  /** At most 64 KiB. */
  json: string
  /** It comes back with the reply, and the other plugin never sees it. At most 4 KiB. */
  context: string
  /** How long to wait, from 1 tick to a day. A request that has timed out is never delivered. */
  timeoutTicks: number
}

/** Has `request-handler.on-request` called for requests of this name. Durable. */
export const provide = imported<[name: string], void>(host['provide'], 'requests.provide', [['name', wire.string]], wire.nothing)

/** Sends a request after this call returns, and gives its id. At most 1,024 of a plugin's can wait at once. */
export const send = imported<[request: Request], number>(host['send'], 'requests.send', [['request', shapes.requestsRequest]], wire.u64)

/** Answers a request with JSON, or refuses it with a cause, in this call or a later one. The error `not-found` means
 * that its sender no longer waits. */
export const reply = imported<[id: number, answer: { tag: 'ok', val: string } | { tag: 'err', val: string }], void>(host['reply'], 'requests.reply', [['id', wire.u64], ['answer', wire.variant({ 'ok': wire.string, 'err': wire.string })]], wire.nothing)
