// `./x bench bots [--bots N] [--seconds N]`: a crowd walks and chats on a server of its own, over loopback.
import { execFileSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { Server } from '../support/server.js'
import { until } from '../support/wait.js'
import { LightBot, WALK_BLOCKS_PER_TICK } from './light-bot.js'

const TICK_MS = 50
const TICKS_BETWEEN_LINES = 200
const TICKS_PER_SAMPLE = 100
const LEAST_TPS = 19.9
const LIMITS = { bots: 900, seconds: 600 }

function readOptions() {
  const { values } = parseArgs({
    options: { bots: { type: 'string', default: '200' }, seconds: { type: 'string', default: '120' } },
  })
  for (const [name, most] of Object.entries(LIMITS)) {
    if (!/^[1-9]\d*$/.test(values[name]) || values[name] > most)
      throw new Error(`--${name} takes a whole number from 1 to ${most}`)
  }
  return { count: Number(values.bots), seconds: Number(values.seconds) }
}

/** The server's clock, CPU time and memory, with the bots' totals. */
async function sample(server, bots) {
  const tick = await server.tick()
  const seconds = performance.now() / 1000
  const [time, kibibytes] = execFileSync('ps', ['-o', 'time=,rss=', '-p', server.pid], { encoding: 'utf8' })
    .trim()
    .split(/\s+/)
  const cpu = time.split(':').reduce((total, part) => total * 60 + Number(part), 0)
  const { user, system } = process.cpuUsage()
  const totals = Object.keys(bots[0].counts).map((key) => [key, bots.reduce((sum, bot) => sum + bot.counts[key], 0)])
  return {
    tick,
    seconds,
    cpu,
    botCpu: (user + system) / 1e6,
    mebibytes: kibibytes / 1024,
    ...Object.fromEntries(totals),
  }
}

/** Each bot walks its own circle through the spawn point, 10 to 30 blocks in radius, so all stay in sight of all. */
async function walkAndChat(server, bots, seconds) {
  const samples = [await sample(server, bots)]
  const [start, ticks] = [performance.now(), (seconds * 1000) / TICK_MS]
  for (let tick = 1; tick <= ticks; tick++) {
    await sleep(start + tick * TICK_MS - performance.now())
    bots.forEach((bot, index) => {
      if (bot.hasEnded) return
      bot.step(index + (tick * WALK_BLOCKS_PER_TICK) / (10 + (index % 21)))
      if ((tick + index) % TICKS_BETWEEN_LINES === 0) bot.chat(`Still walking at tick ${tick}`)
    })
    if (tick % TICKS_PER_SAMPLE === 0 || tick === ticks) samples.push(sample(server, bots))
  }
  return Promise.all(samples)
}

function report(samples, bots) {
  const [first, last] = [samples[0], samples.at(-1)]
  const gain = (key) => last[key] - first[key]
  const rate = (key) => gain(key) / gain('seconds')
  const slowest = Math.min(
    ...samples
      .slice(1)
      .map(({ tick, seconds }, index) => (tick - samples[index].tick) / (seconds - samples[index].seconds)),
  )
  const connected = bots.filter((bot) => !bot.hasEnded).length
  console.log(`Bots still connected  ${connected} of ${bots.length}
Ticks                 ${gain('tick')} in ${gain('seconds').toFixed(1)} s: ${rate('tick').toFixed(2)} TPS; ${slowest.toFixed(1)} in the slowest 5 s
Server CPU            ${(100 * rate('cpu')).toFixed(0)} % of one core (the bots took ${(100 * rate('botCpu')).toFixed(0)} %)
Server memory         ${Math.max(...samples.map(({ mebibytes }) => mebibytes)).toFixed(0)} MiB resident at most
Received a second     ${rate('moves').toFixed(0)} moves, ${rate('chat').toFixed(0)} chat lines, ${(rate('bytes') / 2 ** 20).toFixed(1)} MiB
Moves refused         ${gain('teleports')}`)
  return connected === bots.length && rate('tick') >= LEAST_TPS
}

const { count, seconds } = readOptions()
const server = new Server()
const bots = []
await server.create({ settings: { 'max-players': count } })
try {
  await server.start()
  for (let index = 0; index < count; index++) bots.push(new LightBot(server.port, `Bot${index}`))
  await until(() => bots.every((bot) => bot.position))
  console.log(`${count} bots have joined, and walk and chat for ${seconds} s`)
  if (!report(await walkAndChat(server, bots, seconds), bots)) process.exitCode = 1
} finally {
  for (const bot of bots) bot.end()
  await server.remove()
}
