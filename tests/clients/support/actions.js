import { Vec3 } from 'vec3'
import { until } from './wait.js'

export const FACE = { down: 0, up: 1, north: 2, south: 3, west: 4, east: 5 }
export const DIG = { start: 0, abort: 1, finish: 2, dropStack: 3, dropOne: 4, release: 5, swapHands: 6, stab: 7 }
export const UP = new Vec3(0, 1, 0)

/** A block_place packet for the middle of a block's top. */
export function clickOnTop(location, hand = 0) {
  return {
    hand,
    location,
    direction: FACE.up,
    cursorX: 0.5,
    cursorY: 1,
    cursorZ: 0.5,
    insideBlock: false,
    worldBorderHit: false,
  }
}

export function digPacket(status, location = new Vec3(0, 0, 0)) {
  return { status, location, face: FACE.up }
}

/** Turns a bot, and waits for the physics tick that tells the server. */
export async function face(bot, point) {
  await bot.lookAt(point, true)
  await bot.waitForTicks(2)
}

/** Walks in a straight line to the middle of a block. */
export async function walkTo(bot, block) {
  const goal = block.offset(0.5, 0, 0.5)
  await face(bot, goal)
  bot.setControlState('forward', true)
  let hasArrived = false
  const stopOnArrival = () => {
    hasArrived ||= bot.entity.position.xzDistanceTo(goal) < 0.5
    if (hasArrived) bot.clearControlStates()
  }
  bot.on('physicsTick', stopOnArrival)
  await until(() => hasArrived && Math.hypot(bot.entity.velocity.x, bot.entity.velocity.z) === 0)
  bot.off('physicsTick', stopOnArrival)
}

/** The block, once the bot has been told that it has this name. */
export function seesBlock(bot, position, name) {
  return until(() => bot.blockAt(position)?.name === name && bot.blockAt(position))
}

/** A mob by its type, or a player by name, once the bot has been shown them. */
export function seesEntity(bot, name) {
  return until(() => Object.values(bot.entities).find((entity) => (entity.username ?? entity.name) === name))
}

/** What a window holds, as `{ slot: 'count name' }`. */
export function contents(window) {
  return Object.fromEntries(window.slots.filter(Boolean).map(({ slot, count, name }) => [slot, `${count} ${name}`]))
}
