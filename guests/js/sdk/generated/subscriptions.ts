// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Error } from './types'
import host from 'mortar:plugin/subscriptions@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** How much to hear of. */
export type Scope =
  /** Nothing: this ends a subscription. */
  | 'nothing'
  /** What involves the plugin's entities, happens in its worlds, or was requested by it. */
  | 'owned'
  /** Everything on the server. */
  | 'all'

/** Why a plugin is being called. */
export interface Occasion {
  /** The priority at which a hook is asked. It is 0 for an event. */
  priority: number
  /** Whether the scope `owned` covers it. */
  isOwned: boolean
}

/** `tick-events.on-tick`. */
export const ticks = imported<[wanted: boolean], void>(host['ticks'], 'subscriptions.ticks', [['wanted', wire.boolean]], wire.nothing)

/** All of `player-events`. */
export const players = imported<[wanted: boolean], void>(host['players'], 'subscriptions.players', [['wanted', wire.boolean]], wire.nothing)

/** `swing-events.on-swing`. Here `owned` means in the plugin's worlds. */
export const swings = imported<[scope: Scope], void>(host['swings'], 'subscriptions.swings', [['scope', shapes.subscriptionsScope]], wire.nothing)

/** `named-events.on-event`, for one name. */
export const namedEvent = imported<[name: string, wanted: boolean], void>(host['namedEvent'], 'subscriptions.namedEvent', [['name', wire.string], ['wanted', wire.boolean]], wire.nothing)

/** `entity-events.on-spawn`. */
export const spawns = imported<[scope: Scope], void>(host['spawns'], 'subscriptions.spawns', [['scope', shapes.subscriptionsScope]], wire.nothing)

/** `entity-events.on-damage`. */
export const damages = imported<[scope: Scope], void>(host['damages'], 'subscriptions.damages', [['scope', shapes.subscriptionsScope]], wire.nothing)

/** `entity-events.on-death`. */
export const deaths = imported<[scope: Scope], void>(host['deaths'], 'subscriptions.deaths', [['scope', shapes.subscriptionsScope]], wire.nothing)

/** `entity-events.on-remove`. */
export const removals = imported<[scope: Scope], void>(host['removals'], 'subscriptions.removals', [['scope', shapes.subscriptionsScope]], wire.nothing)

/** `projectile-events.on-hit`. */
export const projectileHits = imported<[scope: Scope], void>(host['projectileHits'], 'subscriptions.projectileHits', [['scope', shapes.subscriptionsScope]], wire.nothing)

/** Both of `block-events`. */
export const blockChanges = imported<[scope: Scope], void>(host['blockChanges'], 'subscriptions.blockChanges', [['scope', shapes.subscriptionsScope]], wire.nothing)

/** `block-hooks.allow-break`. */
export const breakHook = imported<[scope: Scope, priority: number], void>(host['breakHook'], 'subscriptions.breakHook', [['scope', shapes.subscriptionsScope], ['priority', wire.s32]], wire.nothing)

/** `block-hooks.allow-place`. */
export const placeHook = imported<[scope: Scope, priority: number], void>(host['placeHook'], 'subscriptions.placeHook', [['scope', shapes.subscriptionsScope], ['priority', wire.s32]], wire.nothing)

/** `interact-hooks.allow-interaction`. */
export const interactHook = imported<[scope: Scope, priority: number], void>(host['interactHook'], 'subscriptions.interactHook', [['scope', shapes.subscriptionsScope], ['priority', wire.s32]], wire.nothing)

/** `damage-hooks.allow-damage`. */
export const damageHook = imported<[scope: Scope, priority: number], void>(host['damageHook'], 'subscriptions.damageHook', [['scope', shapes.subscriptionsScope], ['priority', wire.s32]], wire.nothing)

/** `target-hooks.allow-target`. */
export const targetHook = imported<[scope: Scope, priority: number], void>(host['targetHook'], 'subscriptions.targetHook', [['scope', shapes.subscriptionsScope], ['priority', wire.s32]], wire.nothing)

/** Subscribes to a topic by name. Each export of 1.1.0 names its topic, and the functions above are topics too, but
 * for `named-event`. A hook can have up to 16 priorities, and is asked once at each. An event has only one
 * subscription, and no priority. The topic `start` says that `lifecycle.start` has work to do. */
export const subscribe = imported<[topic: string, scope: Scope, priority: number], void>(host['subscribe'], 'subscriptions.subscribe', [['topic', wire.string], ['scope', shapes.subscriptionsScope], ['priority', wire.s32]], wire.nothing)

/** During a hook or an event: why it is called. A plugin with several handlers picks among them by this. */
export const current = imported<[], Occasion>(host['current'], 'subscriptions.current', [], shapes.subscriptionsOccasion)
