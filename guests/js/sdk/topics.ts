// How several handlers share one export, and how their answers make one.

import { type Exported, settled } from './boundary'
import * as subscriptions from './generated/subscriptions'
import type { Verdict } from './generated/types'
import { register } from './plugin'

/** How much a handler hears of. */
export interface EventOptions {
  /** `owned` is what involves the plugin's own entities, worlds and requests. It is `all` by default. */
  scope?: 'owned' | 'all'
}

/** How much a hook is asked about, and when. */
export interface HookOptions extends EventOptions {
  /** The highest is asked first, among all plugins. It is 0 by default. */
  priority?: number
}

/** Adds a handler. Options, if there are any, come first. */
export interface Topic<Handler, Options> {
  (handler: Handler): void
  (options: Options, handler: Handler): void
}

/** A verdict as a hook returns it: `'deny'`, `{ change: 2 }`, or nothing to allow. */
export type Answer<Whole> =
  | (Whole extends { tag: infer Tag extends string; val: infer Value } ? Record<Tag, Value> : never)
  | (Whole extends { tag: infer Tag } ? (Whole extends { val: unknown } ? never : Tag) : never)
  | void

type Handler<Args extends unknown[], Result> = (...args: Args) => Result
type Case = { tag: string; val?: unknown }

/** The widest scope that a handler wants, by topic and priority. */
const scopes = new Map<string, 'owned' | 'all'>()

/**
 * Has `combine` answer an export, from the handlers that a call is meant for. An export that needs no subscription
 * has no `name`.
 */
export function topic<Args extends unknown[], Result, Whole>(
  target: Exported<Args, Whole>,
  name: string | null,
  combine: (handlers: Handler<Args, Result>[], args: Args) => Whole,
): Topic<Handler<Args, Result>, HookOptions> {
  const entries: (Required<HookOptions> & { handler: Handler<Args, Result> })[] = []
  const handlers: Handler<Args, Result>[] = []
  let areAllAlike = true
  target.handle = (...args) => {
    if (areAllAlike) return combine(handlers, args)
    const { priority, isOwned } = subscriptions.current()
    const due = entries.filter(entry => entry.priority === priority && (isOwned || entry.scope === 'all'))
    return combine(
      due.map(entry => entry.handler),
      args,
    )
  }
  return (first: HookOptions | Handler<Args, Result>, second?: Handler<Args, Result>) => {
    const { scope = 'all', priority = 0 } = typeof first === 'function' ? {} : first
    const handler = typeof first === 'function' ? first : second!
    const key = `${name} ${priority}`
    register(name === null ? undefined : () => subscriptions.subscribe(name, scopes.get(key)!, priority))
    if (scopes.get(key) !== 'all') scopes.set(key, scope)
    entries.push({ scope, priority, handler })
    handlers.push(handler)
    areAllAlike &&= scope === 'all' && priority === entries[0]!.priority
  }
}

/** Every handler hears of an event. */
export function event<Args extends unknown[]>(
  target: Exported<Args, void>,
  name: string,
): Topic<Handler<Args, void>, EventOptions> {
  return topic(target, name, tellEach<Args>)
}

/** An event that has no scope. */
export function plainEvent<Args extends unknown[]>(
  target: Exported<Args, void>,
  name: string | null,
): (handler: Handler<Args, void>) => void {
  return topic(target, name, tellEach<Args>)
}

function tellEach<Args extends unknown[]>(handlers: Handler<Args, void>[], args: Args): void {
  for (const handler of handlers) settled(handler(...args))
}

/** The first denial ends the asking. */
export function hook<Args extends unknown[]>(
  target: Exported<Args, Verdict>,
  name: string,
): Topic<Handler<Args, Verdict | void>, HookOptions> {
  return topic<Args, Verdict | void, Verdict>(target, name, (handlers, args) => {
    for (const handler of handlers) {
      const verdict = settled(handler(...args)) ?? 'allow'
      if (verdict !== 'allow') return verdict
    }
    return 'allow'
  })
}

/** A denial ends the asking. `apply` takes a change into what the later handlers are asked about. */
export function changingHook<Subject, Whole extends Case>(
  target: Exported<[Subject], Whole>,
  name: string,
  apply: (subject: Subject, change: Exclude<Whole, { tag: 'allow' | 'deny' }>) => Subject,
): Topic<Handler<[Subject], Answer<Whole>>, HookOptions> {
  return topic<[Subject], Answer<Whole>, Whole>(target, name, (handlers, [subject]) => {
    let whole: Case = { tag: 'allow' }
    for (const handler of handlers) {
      const answer = (settled(handler(subject)) ?? 'allow') as string | object
      const [tag, val] =
        typeof answer === 'string' ? [answer] : ((Object.entries(answer)[0] ?? ['']) as [string, unknown?])
      if (tag === 'allow') continue
      whole = { tag, val }
      if (tag === 'deny') break
      subject = apply(subject, whole as Exclude<Whole, { tag: 'allow' | 'deny' }>)
    }
    return whole as Whole
  })
}

/** The handlers' lists are joined. */
export function gatheringHook<Args extends unknown[], Item>(
  target: Exported<Args, Item[]>,
  name: string,
): Topic<Handler<Args, Item[] | void>, HookOptions> {
  return topic<Args, Item[] | void, Item[]>(target, name, (handlers, args) =>
    handlers.flatMap(handler => settled(handler(...args)) ?? []),
  )
}
