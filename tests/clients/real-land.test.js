import assert from 'node:assert/strict'
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import mineflayer from 'mineflayer'
import { Connection } from './support/connection.js'
import { VERSION } from './support/game-data.js'
import { keepOutOfWalls } from './support/miner.js'
import { HOST, Server } from './support/server.js'
import { until } from './support/wait.js'

const SAMPLES = process.env.MORTAR_SAMPLES
/** How long the bot runs. */
const SECONDS = Number(process.env.MORTAR_RUN_SECONDS ?? 30)
const RANGE = 60
const TICKS_PER_LOOK = 20

/** A flight of stairs up, one down, and a pool, so that every run meets them whatever the land has. */
function obstacles({ x, y, z }) {
  const across = (along, height, block) => `fill ${x + along} ${y + height} ${z - 3} ${x + along} ${y + height} ${z + 3} ${block}`
  return [
    `fill ${x - 1} ${y} ${z - 3} ${x + 24} ${y + 9} ${z + 3} air`,
    `fill ${x - 1} ${y - 3} ${z - 3} ${x + 24} ${y - 1} ${z + 3} stone`,
    ...[0, 1, 2, 3].map((step) => across(3 + step, step, 'oak_stairs[facing=east]')),
    ...[0, 1, 2, 3].map((step) => across(10 - step, step, 'oak_stairs[facing=west]')),
    `fill ${x + 15} ${y - 2} ${z - 2} ${x + 20} ${y - 1} ${z + 2} water`,
  ]
}

test('a bot that sprints and jumps over real land is never pulled back', { skip: !SAMPLES && 'MORTAR_SAMPLES is not set' }, async (t) => {
  const server = new Server()
  await server.create({ settings: { 'view-distance': 4 } })
  await cp(join(SAMPLES, 'worlds/anvil', process.env.MORTAR_RUN_WORLD ?? '1.16'), server.path('worlds/world'), { recursive: true })
  await server.start()
  t.after(() => server.remove())
  const bot = mineflayer.createBot({ host: HOST, port: server.port, auth: 'offline', version: VERSION, username: 'Runner' })
  const connection = new Connection(bot._client)
  await until(() => bot.health > 0 && bot.entity.onGround)
  const home = bot.entity.position.floored()
  await server.command('effect give Runner resistance 9999 4', ...obstacles(home))
  await server.passTicks(20)
  const teleports = connection.received('position').length

  let [ticks, turns, last, heading] = [0, 0, bot.entity.position.clone(), -Math.PI / 2]
  const run = { blocks: 0, stairs: 0, water: 0, heights: new Set() }
  bot.on('physicsTick', () => {
    const { position, isInWater, onGround } = bot.entity
    keepOutOfWalls(position)
    run.stairs += onGround && Boolean(bot.blockAt(position.offset(0, -0.1, 0))?.name.endsWith('stairs'))
    run.water += Boolean(isInWater)
    if (onGround) run.heights.add(Math.floor(position.y))
    if (++ticks % TICKS_PER_LOOK !== 0) return
    const covered = position.xzDistanceTo(last)
    const ahead = position.offset(-12 * Math.sin(heading), 0, -12 * Math.cos(heading))
    const isEdge = bot.blockAt(ahead.offset(0, 1 - ahead.y, 0))?.name === 'air'
    // The golden angle, so that it never takes the same way twice.
    if (position.xzDistanceTo(home) > RANGE || isEdge) heading = Math.atan2(position.x - home.x, position.z - home.z) + Math.sin(++turns) / 2
    else if (covered < 1) heading += 2.4
    run.blocks += covered
    last = position.clone()
    bot.look(heading, 0, true)
  })
  await bot.look(heading, 0, true)
  for (const key of ['forward', 'sprint', 'jump']) bot.setControlState(key, true)
  await until(() => ticks >= SECONDS * 20 || connection.received('position').length > teleports, SECONDS * 5_000)

  t.diagnostic(`${Math.round(run.blocks)} blocks at ${run.heights.size} heights; ticks on stairs: ${run.stairs}, in water: ${run.water}`)
  assert.deepEqual(connection.received('position').slice(teleports), [], `pulled back after ${ticks} ticks`)
  assert.ok(run.blocks > SECONDS && run.stairs > 0 && run.heights.size > 3)
  await connection.close()
})
