// Shops on signs. A player opens a chest, and then writes on a sign that touches it:
//
//     [shop]
//     16          how many
//     bread       of what
//     5           for how many coins
//
// Others right-click the sign to buy, and pay through the plugin `economy`.

import { type BlockPos, type EntityId, type Verdict, type WorldId } from 'mortar-sdk'
import { blocks, command, display, Durable, DurableMap, HostError, leases, names, on, players } from 'mortar-sdk'
import { plugin, Refusal, refuse, requests, text, worlds } from 'mortar-sdk'

import { describe, type Goods, hasRoomFor, owe, putInChest, settleWith, takeFromChest } from './goods'

plugin({ name: 'sign-shop', version: '0.1.0' })

interface Shop {
  /** The owner's key. The sign's text is only for show. */
  owner: string
  goods: Goods
  price: number
  world: WorldId
  sign: BlockPos
  chest: BlockPos
}

/** Each shop is here twice: at the place of its sign, and at that of its chest. */
const shops = new DurableMap<Shop>('shops')

interface Opening {
  key: string
  world: WorldId
  chest: BlockPos
  tick: number
}

/** The chest that each player has just opened, unless someone else has opened it since. */
const openings = new Durable<Opening[]>('openings', [])
const TICKS_TO_WRITE = 2 * 60 * 20
const recentOpenings = (): Opening[] => openings.get().filter(it => worlds.currentTick() < it.tick + TICKS_TO_WRITE)

const place = (world: WorldId, { x, y, z }: BlockPos): string => `${world} ${x} ${y} ${z}`
const coins = (count: number): string => `${count} ${count === 1 ? 'coin' : 'coins'}`

function close(shop: Shop): void {
  for (const position of [shop.sign, shop.chest]) shops.delete(place(shop.world, position))
}

function shopAt(world: WorldId, position: BlockPos): Shop | undefined {
  const shop = shops.get(place(world, position))
  if (!shop || blocks.getSign(world, shop.sign)) return shop
  // A command can take a sign away with no event.
  close(shop)
  return undefined
}

/** Runs `act`, and tells the player why if it is refused. */
function telling<T>(player: EntityId, act: () => T): T | undefined {
  try {
    return act()
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof HostError)) throw error
    display.tell(player, `&c${text.verbatim(error.message)}`)
    return undefined
  }
}

// Opening a shop

on.window((player, window, isOpen) => {
  // They may have left again by the time the event arrives.
  if (isOpen && window.tag === 'container' && players.online().includes(player)) {
    const [key, [world, chest]] = [players.key(player), window.val]
    const others = recentOpenings().filter(it => it.key !== key && place(it.world, it.chest) !== place(world, chest))
    openings.set([...others, { key, world, chest, tick: worlds.currentTick() }])
  }
})

function wholeNumber(line: string, most: number, what: string): number {
  const fits = /^[1-9]\d*$/.test(line) && Number(line) <= most
  return fits ? Number(line) : refuse(`The ${what} must be a whole number from 1 to ${most}.`)
}

/** Only a chest that they could open just now will do, so that nobody sells from one that another plugin protects. */
function chestFor(owner: string, world: WorldId, sign: BlockPos): BlockPos {
  const chest = recentOpenings().find(it => it.key === owner && it.world === world)?.chest
  if (!chest || Math.hypot(chest.x - sign.x, chest.y - sign.y, chest.z - sign.z) !== 1) {
    refuse('Open the chest first, and then write on a sign that touches it.')
  }
  return shopAt(world, chest) ? refuse('That chest has a shop already.') : chest
}

// It is asked last, so that no shop opens for a sign that another plugin refuses.
on.signHook({ priority: -1000 }, ({ player, inWorld: world, position: sign, lines }) => {
  if (shopAt(world, sign)) return 'deny'
  const [title, count = '', item = '', price = ''] = lines.map(line => text.plain(line).trim().toLowerCase())
  if (title !== '[shop]') return 'allow'
  const shop = telling(player, (): Shop => {
    const owner = players.key(player)
    const goods = { count: wholeNumber(count, 64, 'count'), item: names.resolve('item', item.replaceAll(' ', '_')) }
    return {
      owner,
      goods,
      price: wholeNumber(price, 1_000_000, 'price'),
      world,
      sign,
      chest: chestFor(owner, world, sign),
    }
  })
  if (!shop) return 'deny'
  for (const position of [shop.sign, shop.chest]) shops.set(place(world, position), shop)
  display.tell(player, `&aYour shop sells ${describe(shop.goods)} for ${coins(shop.price)}.`)
  return { change: ['&1[shop]', count, text.verbatim(item), coins(shop.price)] }
})

// Buying

interface Sale {
  shop: Shop
  buyer: string
}

// Exactly one reply comes, whatever becomes of the economy or the server. Until then, the goods are in its context.
const pay = requests.declare<{ from: string; to: string; amount: number }, Sale>(
  { plugin: 'economy', name: 'pay' },
  (outcome, { shop, buyer }) => {
    if (outcome.ok) {
      tell(buyer, `&aYou have bought ${describe(shop.goods)} for ${coins(shop.price)}.`)
      tell(shop.owner, `&aYour shop has sold ${describe(shop.goods)} for ${coins(shop.price)}.`)
      owe(buyer, shop.goods)
    } else {
      tell(buyer, `&c${outcome.why === 'refused' ? outcome.cause : 'Nobody can pay just now. Try again later.'}`)
      const isStillTheirs = shops.get(place(shop.world, shop.chest))?.owner === shop.owner
      owe(shop.owner, isStillTheirs ? putInChest(shop.world, shop.chest, shop.goods) : shop.goods)
    }
  },
)

function tell(key: string, message: string): void {
  const online = players.lookup(key)?.online
  if (online) display.tell(online, message)
}

function buy(player: EntityId, shop: Shop): void {
  const buyer = players.key(player)
  if (buyer === shop.owner) refuse('This is your own shop. Break the sign to close it.')
  if (leases.holder(buyer)) refuse('You cannot shop during a game.')
  if (!hasRoomFor(player, shop.goods)) refuse('You have no room for that.')
  if (!takeFromChest(shop.world, shop.chest, shop.goods)) refuse('This shop is sold out.')
  try {
    pay({ from: buyer, to: shop.owner, amount: shop.price }, { shop, buyer })
  } catch (error) {
    owe(shop.owner, putInChest(shop.world, shop.chest, shop.goods))
    throw error
  }
}

// It is asked before land claims are, so that a shop on claimed land can have customers.
on.interactHook({ priority: 1000 }, ({ player, inWorld, target }) => {
  if (target.tag !== 'block') return 'allow'
  const shop = shopAt(inWorld, target.val)
  if (!shop || place(inWorld, shop.sign) !== place(inWorld, target.val)) return 'allow'
  telling(player, () => buy(player, shop))
  return 'deny'
})

on.join(player => players.online().includes(player) && settleWith(player))

command('shop collect', { help: 'Hands you what shops still owe you', needsPlayer: true }, (_, { player }) =>
  settleWith(player) ? '&aYou have all that you were owed.' : '',
)

// Keeping others out

function guard(actor: EntityId | null, world: WorldId, position: BlockPos): Verdict {
  const shop = shopAt(world, position)
  if (!shop) return 'allow'
  if (actor === null || !players.online().includes(actor)) return 'deny'
  if (players.key(actor) === shop.owner || players.hasPermission(actor, 'shop.admin')) return 'allow'
  display.tell(actor, "&cThat belongs to someone else's shop.")
  return 'deny'
}

on.openHook(guard)
on.breakHook(({ actor, inWorld, position }) => guard(actor, inWorld, position))

on.blockBreak(({ inWorld, position }, done) => {
  const shop = done ? shops.get(place(inWorld, position)) : undefined
  if (!shop) return
  close(shop)
  tell(shop.owner, `&eYour shop for ${describe(shop.goods)} is closed.`)
})

// What is placed where a command took a shop's sign or chest away is no part of that shop.
on.blockPlace(({ inWorld, position }, done) => {
  const shop = done ? shops.get(place(inWorld, position)) : undefined
  if (shop) close(shop)
})
