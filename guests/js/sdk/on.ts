// Every event and hook. `docs/api.md` says more of each, under the export that it names.

import { settled } from './boundary'
import * as from from './generated/exports'
import type { Login } from './generated/login-hooks'
import type { Loot } from './generated/loot-hooks'
import * as subscriptions from './generated/subscriptions'
import type { EntityId, ItemStack } from './generated/types'
import { Response } from './http'
import { register } from './plugin'
import { changingHook, event, gatheringHook, hook, plainEvent, topic } from './topics'

/** The server starts, the plugin is added or enabled, or a swap brings this handler or new data files. */
export const start = plainEvent(from.lifecycle.start, 'start')
/** Once a tick, before physics. */
export const tick = plainEvent(from.tickEvents.onTick, 'ticks')
/** One of the plugin's timers has fired. */
export const timer = plainEvent(from.timerEvents.onTimer, null)
/** A player has clicked an item in one of the plugin's menus. */
export const menuClick = plainEvent(from.menuEvents.onClick, null)
/** A player has come online. */
export const join = plainEvent(from.playerEvents.onJoin, 'players')
/** A player has gone offline, so their id is stale. `departure` has their key. */
export const leave = plainEvent(from.playerEvents.onLeave, 'players')
/** A dead player is back. */
export const respawn = plainEvent(from.playerEvents.onRespawn, 'players')
/** A player has moved to another world. */
export const worldChange = plainEvent(from.playerEvents.onWorldChange, 'players')
/** A borrowed player who had dropped out is back, under a new id. */
export const leaseReturn = plainEvent(from.leaseEvents.onReturn, 'leases')
/** The host has ended one of the plugin's leases. */
export const leaseEnd = plainEvent(from.leaseEvents.onEnd, 'leases')
/** Another plugin has started or stopped. */
export const plugin = plainEvent(from.serverEvents.onPlugin, 'plugins')
/** A world was made or removed. */
export const world = event(from.serverEvents.onWorld, 'worlds')
/** A player has gone offline. It has their key and their last place. */
export const departure = event(from.activityEvents.onDeparture, 'departures')
/** Once a tick, for each world in which players have moved. */
export const moves = event(from.activityEvents.onMoves, 'moves')
/** A player was put somewhere else, by any means. */
export const teleport = event(from.activityEvents.onTeleport, 'teleports')
/** A player has stepped onto a pressure plate. */
export const step = event(from.activityEvents.onStep, 'steps')
/** A player crouches, sprints, flies, holds another slot or has another game mode. */
export const playerChange = event(from.activityEvents.onChange, 'player-changes')
/** A player has spoken. The message is as the hooks left it. */
export const chat = event(from.chatEvents.onChat, 'chats')
/** A container, or one of the plugin's menus, has opened or closed for a player. */
export const window = event(from.inventoryEvents.onWindow, 'windows')
/** A player has thrown items away. */
export const drop = event(from.inventoryEvents.onDrop, 'drops')
/** A player has picked items up. */
export const pickUp = event(from.inventoryEvents.onPickUp, 'pick-ups')
/** A player has eaten, drunk, thrown, shot or otherwise used an item. */
export const itemUse = event(from.useEvents.onUse, 'uses')
/** A player has swung their main hand. */
export const swing = event(from.swingEvents.onSwing, 'swings')
/** Something other than this plugin has spawned an entity. */
export const spawn = event(from.entityEvents.onSpawn, 'spawns')
/** A hit is settled. `dealt` is `null` if it was refused. */
export const damage = event(from.entityEvents.onDamage, 'damages')
/** An entity has died. */
export const death = event(from.entityEvents.onDeath, 'deaths')
/** Something other than this plugin has taken an entity away without a death. */
export const removal = event(from.entityEvents.onRemove, 'removals')
/** A projectile has met a block or an entity. */
export const projectileHit = event(from.projectileEvents.onHit, 'projectile-hits')
/** Breaking a block is settled. `done` is false if it was refused. */
export const blockBreak = event(from.blockEvents.onBreak, 'block-changes')
/** Placing a block is settled. `done` is false if it was refused. */
export const blockPlace = event(from.blockEvents.onPlace, 'block-changes')

/** A block is about to be broken. */
export const breakHook = hook(from.blockHooks.allowBreak, 'break-hook')
/** A block is about to be placed, or a sign to be written on. */
export const placeHook = hook(from.blockHooks.allowPlace, 'place-hook')
/** A player right-clicks a block, an entity or the air. A denial takes the click for the plugin. */
export const interactHook = hook(from.interactHooks.allowInteraction, 'interact-hook')
/** A player clicks a side of a block, with either button. A denial takes the click for the plugin. */
export const blockClickHook = hook(from.clickHooks.allowBlockClick, 'block-click-hook')
/** A mob is about to take a target. */
export const targetHook = hook(from.targetHooks.allowTarget, 'target-hook')
/** A player is about to open a container. */
export const openHook = hook(from.inventoryHooks.allowOpen, 'open-hook')
/** A click is about to move items, in a container or in a player's own window. */
export const slotHook = hook(from.inventoryHooks.allowSlotClick, 'slot-hook')
/** A player is about to throw items away. */
export const dropHook = hook(from.inventoryHooks.allowDrop, 'drop-hook')
/** A player is about to pick items up. */
export const pickUpHook = hook(from.inventoryHooks.allowPickUp, 'pick-up-hook')
/** A player is about to eat, drink or throw an item, or to use a bucket or flint and steel. */
export const useHook = hook(from.useHooks.allowUse, 'use-hook')
/** Water or lava is about to spread. Without this hook, the place hook is asked, with no actor. */
export const flowHook = hook(from.flowHooks.allowFlow, 'flow-hook')
/** A player is about to swap what their hands hold. */
export const swapHook = hook(from.inventoryHooks.allowSwapHands, 'swap-hook')

/** A hit is about to land. Answer `'deny'` or `{ change: amount }`. */
export const damageHook = changingHook(from.damageHooks.allowDamage, 'damage-hook', (hit, { val }) => ({
  ...hit,
  amount: val,
}))
/** A player is about to speak. Answer `'deny'` or `{ change: message }`. */
export const chatHook = changingHook(from.chatHooks.allowChat, 'chat-hook', (_, { val }) => val)
/** A line that a player typed is about to run. Answer `{ deny: reason }` or `{ rewrite: line }`. */
export const commandHook = changingHook(from.commandHooks.allowCommand, 'command-hook', ({ player }, { val }) => ({
  player,
  name: val.trim().split(/\s/)[0]!.toLowerCase(),
  line: val,
}))
/** A player is about to arrive somewhere. Answer `'deny'` or `{ redirect: location }`. */
export const travelHook = changingHook(from.travelHooks.allowTravel, 'travel-hook', (travel, { val }) => ({
  ...travel,
  to: val,
}))
/** What a player has typed is about to go on a sign. Answer `'deny'` or `{ change: lines }`. */
export const signHook = changingHook(from.signHooks.allowSign, 'sign-hook', (edit, { val }) => ({
  ...edit,
  lines: val,
}))

/** Entities have just appeared. Those that are returned go again. */
export const spawnHook = gatheringHook(from.spawnHooks.refuseSpawns, 'spawn-hook')
/** A blast is about to break blocks. Those that are returned stay. */
export const explosionHook = gatheringHook(from.explosionHooks.spareBlocks, 'explosion-hook')

/** Someone is about to join. A reason turns them away. */
export const loginHook = topic<[login: Login], string | null | void, string | null>(
  from.loginHooks.refuseLogin,
  'login-hook',
  (handlers, [login]) => handlers.reduce<string | null>((why, handler) => why ?? settled(handler(login)) ?? null, null),
)

/** A break or a death is about to drop items. Those that are returned drop instead. */
export const lootHook = topic<[loot: Loot], ItemStack[] | null | void, ItemStack[] | null>(
  from.lootHooks.changeLoot,
  'loot-hook',
  (handlers, [loot]) =>
    handlers.reduce<ItemStack[] | null>(
      (items, handler) => settled(handler(items ? { ...loot, items } : loot)) ?? items,
      null,
    ),
)

const anyCompletion = gatheringHook(from.completions.complete, 'completions')
const anyNamedEvent = plainEvent(from.namedEvents.onEvent, null)
const anyResponse = plainEvent(from.httpEvents.onResponse, null)

/** Someone presses Tab on an `arg.suggested(list)`. The handler gets what they have typed, and returns the words. */
export function suggest(list: string, handler: (player: EntityId | null, line: string) => string[]): void {
  anyCompletion((player, name, line) => (name === list ? handler(player, line) : []))
}

/** A plugin has published the event `name`. Check the payload, since another's mistake should not be your fault. */
export function namedEvent(name: string, handler: (payload: unknown, source: string) => void): void {
  register(() => subscriptions.namedEvent(name, true))
  anyNamedEvent((published, source, json) => (published === name ? handler(JSON.parse(json), source) : undefined))
}

/** A request of `http.send` has ended, with a response or without. */
export function httpResponse(handler: (response: Response, context: string) => void): void {
  anyResponse((_, context, outcome) => handler(new Response(outcome), context))
}
