// Asking another plugin for something, and answering others. All of it travels as JSON.

import { settled } from './boundary'
import { toJson } from './encoding'
import { HostError, Refusal } from './errors'
import * as replyEvents from './generated/reply-events'
import * as requestHandler from './generated/request-handler'
import * as host from './generated/requests'
import { register } from './plugin'

/** How a request ended. Check the answer, since another's mistake should not be your fault. */
export type Outcome = { ok: true; answer: unknown } | { ok: false; why: replyEvents.NoAnswer['tag']; cause: string }

/** Who asks. */
export interface Asked {
  /** Keep it to {@link answer} later. */
  id: number
  /** The name of the plugin. */
  sender: string
}

/** A provider returns this to {@link answer} in a later call. */
export const LATER = Symbol('later')

const replyHandlers = new Map<string, (outcome: Outcome, context: unknown) => void>()
const providers = new Map<string, (payload: unknown, asked: Asked) => unknown>()

/**
 * Declares a request to another plugin, and returns the function that sends it. `onReply` is called exactly once for
 * each, with its `context`: put there what it must know, since the plugin's memory may be gone by then.
 */
export function declare<Payload, Context = void>(
  { plugin, name, timeoutTicks = 100 }: { plugin: string; name: string; timeoutTicks?: number },
  onReply: (outcome: Outcome, context: Context) => void,
): (payload: Payload, context: Context) => number {
  register()
  if (replyHandlers.has(`${plugin} ${name}`)) throw new Error(`the request ${name} to ${plugin} is declared twice`)
  replyHandlers.set(`${plugin} ${name}`, (outcome, context) => onReply(outcome, context as Context))
  return (payload, context) =>
    host.send({ plugin, name, json: toJson(payload), context: toJson(context), timeoutTicks })
}

/** Has `handler` answer other plugins' requests of this name. It returns the answer, or throws a `Refusal`. */
export function provide(name: string, handler: (payload: unknown, asked: Asked) => unknown): void {
  register(() => host.provide(name))
  if (providers.has(name)) throw new Error(`the request ${name} is provided twice`)
  providers.set(name, handler)
}

/** Answers a request, or refuses it if `value` is a `Refusal`. Returns false if its sender no longer waits. */
export function answer(id: number, value: unknown): boolean {
  try {
    host.reply(id, value instanceof Refusal ? { tag: 'err', val: value.message } : { tag: 'ok', val: toJson(value) })
    return true
  } catch (error) {
    if (error instanceof HostError && error.kind === 'not-found') return false
    throw error
  }
}

requestHandler.onRequest.handle = (id, sender, name, json) => {
  // A request can be on its way during the swap that takes its provider out.
  const handler = providers.get(name) ?? (() => new Refusal(`the request ${name} is no longer provided`))
  let value: unknown
  try {
    value = settled(handler(JSON.parse(json), { id, sender }))
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    value = error
  }
  if (value !== LATER) answer(id, value)
}

replyEvents.onReply.handle = ({ plugin, name, context, answer: { tag, val } }) => {
  const outcome: Outcome =
    tag === 'ok' ? { ok: true, answer: JSON.parse(val) as unknown } : { ok: false, why: val.tag, cause: val.val }
  settled(replyHandlers.get(`${plugin} ${name}`)?.(outcome, JSON.parse(context)))
}
