// Takes a bot anywhere on real land, on foot, by digging what is in its way.
import { Vec3 } from 'vec3'

export const SIDES = [new Vec3(1, 0, 0), new Vec3(-1, 0, 0), new Vec3(0, 0, 1), new Vec3(0, 0, -1)]
const COST_OF_DIGGING = 3
const MOST_PLACES = 3_000
const MOST_TICKS_PER_STEP = 60
const HALF_WIDTH = 0.3
/** Digging these, or beside them, would end badly. */
const UNSAFE = /^(water|lava|gravel|sand|bedrock|cactus|crafting_table|furnace|.*_bed)$/

/** The game allows for rounding at a wall. mineflayer does not: 32.3 - 0.3 is under 32, and it then walks right in. */
export function keepOutOfWalls(position) {
  for (const axis of ['x', 'z']) {
    for (const side of [-1, 1]) {
      const face = position[axis] + side * HALF_WIDTH
      if (Math.abs(face * 16 - Math.round(face * 16)) < 1e-9) position[axis] -= side * 1e-7
    }
  }
}

/** Digs a block with the best tool that the bot has. */
export async function dig(bot, position) {
  const block = bot.blockAt(position)
  const timeWith = (item) => block.digTime(item.type, false, false, false)
  const [tool] = bot.inventory.items().filter(({ name }) => name.endsWith('pickaxe')).sort((a, b) => timeWith(a) - timeWith(b))
  if (tool && block.harvestTools) await bot.equip(tool, 'hand')
  await bot.dig(block, true)
}

/** Walks and digs until the bot's feet are within `distance` of a block. Says whether it got there. */
export async function goNear(bot, goal, distance) {
  for (let tries = 0; tries < 3; tries++) {
    const route = findRoute(bot, goal, distance)
    if (!route) return false
    if (await follow(bot, route)) return true
  }
  return false
}

async function follow(bot, route) {
  for (const { feet, inTheWay } of route) {
    for (const position of inTheWay) if (isSolid(bot, position)) await dig(bot, position)
    if (!(await stepTo(bot, feet))) return false
  }
  return true
}

async function stepTo(bot, feet) {
  const middle = feet.offset(0.5, 0, 0.5)
  for (let tick = 0; tick < MOST_TICKS_PER_STEP; tick++) {
    const { position, onGround } = bot.entity
    const isThere = position.xzDistanceTo(middle) < 0.15
    bot.setControlState('forward', !isThere)
    bot.setControlState('jump', position.y < feet.y - 0.5)
    if (isThere && onGround && position.y < feet.y + 0.5) break
    await bot.lookAt(new Vec3(middle.x, position.y + 1.6, middle.z), true)
    await bot.waitForTicks(1)
  }
  bot.clearControlStates()
  return bot.entity.position.floored().equals(feet)
}

/** It is many times quicker than `blockAt`. */
function kindAt(bot, position) {
  return bot.registry.blocksByStateId[bot.world.getBlockStateId(position)]
}

function isSolid(bot, position) {
  return kindAt(bot, position).boundingBox === 'block'
}

function isSafe(bot, position) {
  const around = isSolid(bot, position) ? [new Vec3(0, 1, 0), ...SIDES].map((side) => position.plus(side)) : []
  return [position, ...around].every((near) => !UNSAFE.test(kindAt(bot, near).name))
}

/** A* over the places where feet can stand, a block up or down at a time. */
function findRoute(bot, goal, distance) {
  const start = { feet: bot.entity.position.floored(), inTheWay: [], cost: 0, estimate: 0 }
  const [open, seen] = [[start], new Set()]
  while (open.length > 0 && seen.size < MOST_PLACES) {
    const place = open.pop()
    if (seen.has(`${place.feet}`)) continue
    seen.add(`${place.feet}`)
    if (place.feet.distanceTo(goal) <= distance) return routeTo(place)
    for (const next of stepsFrom(bot, place)) {
      next.estimate = next.cost + 2 * COST_OF_DIGGING * next.feet.distanceTo(goal)
      open.splice(open.findLastIndex(({ estimate }) => estimate >= next.estimate) + 1, 0, next)
    }
  }
}

function* stepsFrom(bot, from) {
  const dug = routeTo(from).flatMap(({ inTheWay }) => inTheWay)
  for (const side of SIDES) {
    for (const rise of [0, 1, -1]) {
      const feet = from.feet.plus(side).offset(0, rise, 0)
      const headroom = { 0: [], 1: [from.feet.offset(0, 2, 0)], '-1': [feet.offset(0, 2, 0)] }[rise]
      const [cells, floor] = [[...headroom, feet.offset(0, 1, 0), feet], feet.offset(0, -1, 0)]
      if (!isSolid(bot, floor) || dug.some((cell) => cell.equals(floor)) || !cells.every((cell) => isSafe(bot, cell))) continue
      const inTheWay = cells.filter((cell) => isSolid(bot, cell))
      yield { feet, inTheWay, from, cost: from.cost + 1 + COST_OF_DIGGING * inTheWay.length }
    }
  }
}

function routeTo(place) {
  const route = []
  for (let step = place; step.from; step = step.from) route.unshift(step)
  return route
}
