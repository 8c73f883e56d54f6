// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** Why a request has no answer. The text is for a person. */
export type NoAnswer =
  /** The other plugin said no, with this cause. */
  | { tag: 'refused', val: string }
  /** It is absent or stopped, or does not provide for the request. */
  | { tag: 'unavailable', val: string }
  /** It faulted on the request, so what it did was undone. */
  | { tag: 'faulted', val: string }
  /** It did not answer in time. */
  | { tag: 'timed-out', val: string }

/** How a request ended. */
export interface Reply {
  /** As `requests.send` gave it. */
  id: number
  /** The plugin that was asked. */
  plugin: string
  /** The request's name. */
  name: string
  /** The request's context. */
  context: string
  /** The answer's JSON. */
  answer: { tag: 'ok', val: string } | { tag: 'err', val: NoAnswer }
}

/** Called once for each request. */
export const onReply = exported<[reply: Reply], void>('replyEvents.onReply', [['reply', shapes.replyEventsReply]], wire.nothing, false)
