// Moving items between chests and players, so that none is ever lost or doubled.

import { type BlockPos, type EntityId, type ItemStack, type WorldId } from 'mortar-sdk'
import { blocks, display, DurableMap, entities, HostError, leases, names, players } from 'mortar-sdk'

/** Some of one item, by its full name. */
export interface Goods {
  item: string
  count: number
}

type Slots = (ItemStack | null)[]

/** What could not be handed over yet: the count of each item, by the player's key. */
const owed = new DurableMap<Record<string, number>>('owed')

export const describe = ({ item, count }: Goods): string => `${count} ${item.replace('minecraft:', '')}`

/** Only plain items are traded. One that is named, worn or enchanted is never taken for another. */
const isPlain = (stack: ItemStack | null, item: string): stack is ItemStack =>
  stack?.item === item && stack.name === null && stack.lore.length === 0

/** Adds goods to slots, and returns how many did not fit. */
function fill(slots: Slots, { item, count }: Goods): number {
  const most = names.stackSize(item)
  for (const stack of slots.filter(stack => isPlain(stack, item))) {
    const added = Math.min(count, most - stack.count)
    stack.count += added
    count -= added
  }
  for (let free = slots.indexOf(null); count > 0 && free >= 0; free = slots.indexOf(null)) {
    slots[free] = { item, count: Math.min(count, most), name: null, lore: [] }
    count -= Math.min(count, most)
  }
  return count
}

export const hasRoomFor = (player: EntityId, goods: Goods): boolean => fill(players.inventory(player), goods) === 0

/** Takes all of the goods, or none. */
export function takeFromChest(world: WorldId, chest: BlockPos, { item, count }: Goods): boolean {
  const slots = blocks.chestItems(world, chest).map(stack => {
    if (!isPlain(stack, item)) return stack
    const taken = Math.min(count, stack.count)
    count -= taken
    return taken < stack.count ? { ...stack, count: stack.count - taken } : null
  })
  if (count === 0) blocks.setChestItems(world, chest, slots)
  return count === 0
}

/** Returns what did not fit, which is everything if the chest is gone. */
export function putInChest(world: WorldId, chest: BlockPos, goods: Goods): Goods {
  try {
    const slots = blocks.chestItems(world, chest)
    const count = fill(slots, goods)
    blocks.setChestItems(world, chest, slots)
    return { ...goods, count }
  } catch (error) {
    if (error instanceof HostError) return goods
    throw error
  }
}

/** Gives goods to the player with this key, now or as soon as they can take them. */
export function owe(key: string, { item, count }: Goods): void {
  if (count === 0) return
  const debts = owed.get(key) ?? {}
  owed.set(key, { ...debts, [item]: (debts[item] ?? 0) + count })
  const online = players.lookup(key)?.online
  if (online) settleWith(online)
}

/** Hands a player as much as fits of what they are owed. Returns whether that was all. */
export function settleWith(player: EntityId): boolean {
  const key = players.key(player)
  let debts = Object.entries(owed.get(key) ?? {})
  if (debts.length === 0) return true
  // What a player carries during a game is thrown away afterwards.
  if (leases.holder(key) === null && entities.info(player).health > 0) {
    const slots = players.inventory(player)
    debts = debts.map(([item, count]): [string, number] => [item, fill(slots, { item, count })])
    debts = debts.filter(([, count]) => count > 0)
    players.setInventory(player, slots)
  }
  if (debts.length === 0) {
    owed.delete(key)
    return true
  }
  owed.set(key, Object.fromEntries(debts))
  const list = debts.map(([item, count]) => describe({ item, count })).join(', ')
  display.tell(player, `&eShops owe you ${list}. Make room, and type /shop collect.`)
  return false
}
