// Made played.zip: MORTAR=<the 1.0.0 program> node played.mjs <an empty folder> <probe.wasm>
import { createHmac } from 'node:crypto'
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { deflateSync, gzipSync } from 'node:zlib'
import { UP, seesBlock } from '../../clients/support/actions.js'
import { VERSION, gameData } from '../../clients/support/game-data.js'
import { HOST, Server } from '../../clients/support/server.js'
import { until } from '../../clients/support/wait.js'

const require = createRequire(new URL('../../clients/', import.meta.url))
const [mineflayer, nbt, { Vec3 }] = ['mineflayer', 'prismarine-nbt', 'vec3'].map(require)
const SECRET = 'only-for-this-script'
const server = Object.assign(new Server(), { folder: process.argv[2] })

function write(name, content) {
  mkdirSync(dirname(server.path(name)), { recursive: true })
  writeFileSync(server.path(name), content)
}

// The map: two chunks of desert, with sandstone from y=48 to y=63.

const list = (compounds) => nbt.list(nbt.comp(compounds))
const strings = (texts) => nbt.list({ type: 'string', value: texts })
const named = (name, properties) => ({
  Name: nbt.string(`minecraft:${name}`),
  ...(properties && {
    Properties: nbt.comp(Object.fromEntries(Object.entries(properties).map(([key, it]) => [key, nbt.string(it)]))),
  }),
})
const PALETTE = [
  named('air'),
  named('chest', { facing: 'south', type: 'single', waterlogged: 'false' }),
  named('oak_sign', { rotation: '0', waterlogged: 'false' }),
]
const blockEntity = (id, x, z, tags) => ({
  id: nbt.string(`minecraft:${id}`),
  x: nbt.int(x),
  y: nbt.int(64),
  z: nbt.int(z),
  ...tags,
})
const chest = (x, z, item, count) => [
  1,
  blockEntity('chest', x, z, {
    Items: list([{ Slot: nbt.byte(4), id: nbt.string(`minecraft:${item}`), count: nbt.int(count) }]),
  }),
]
const side = (lines) => nbt.comp({ messages: strings(lines), color: nbt.string('black'), has_glowing_text: nbt.byte(0) })
const sign = (x, z, lines) => [
  2,
  blockEntity('sign', x, z, { front_text: side(lines), back_text: side(['', '', '', '']), is_waxed: nbt.byte(0) }),
]

function chunk(x, things) {
  // Four bits a block, and a long is its high and its low half.
  const words = Array.from({ length: 256 }, () => [0, 0])
  for (const [index, tags] of things) {
    const column = tags.x.value & 15
    words[tags.z.value][column < 8 ? 1 : 0] |= index << (4 * (column & 7))
  }
  const blocks = { 3: { palette: list([named('sandstone')]) }, 4: { palette: list(PALETTE), data: nbt.longArray(words) } }
  const sections = Array.from({ length: 24 }, (_, index) => ({
    Y: nbt.byte(index - 4),
    block_states: nbt.comp(blocks[index - 4] ?? { palette: list([named('air')]) }),
    biomes: nbt.comp({ palette: strings(['minecraft:desert']) }),
  }))
  const root = {
    DataVersion: nbt.int(4671),
    Status: nbt.string('minecraft:full'),
    xPos: nbt.int(x),
    yPos: nbt.int(-4),
    zPos: nbt.int(0),
    sections: list(sections),
    block_entities: list(things.map(([, tags]) => tags)),
  }
  return deflateSync(nbt.writeUncompressed(nbt.comp(root)))
}

const region = Buffer.alloc(4 * 4096)
const chunks = [
  chunk(0, [chest(3, 3, 'gold_ingot', 7), sign(5, 3, ['Welcome to', 'the dunes', '', '']), chest(7, 3, 'bone', 2)]),
  chunk(1, [chest(20, 3, 'stick', 9)]),
]
chunks.forEach((data, index) => {
  const start = (2 + index) * 4096
  region.writeUInt32BE(((2 + index) << 8) | 1, 4 * index)
  region.writeUInt32BE(data.length + 1, start)
  region[start + 4] = 2
  data.copy(region, start + 5)
})
write('worlds/dunes/region/r.0.0.mca', region)
const level = { DataVersion: nbt.int(4671), SpawnX: nbt.int(8), SpawnY: nbt.int(64), SpawnZ: nbt.int(8) }
write('worlds/dunes/level.dat', gzipSync(nbt.writeUncompressed(nbt.comp({ Data: nbt.comp(level) }))))

// The server. The bots answer as a Velocity proxy would, so that their UUIDs are vouched for.

const UUIDS = {
  Alice: 'a11ce000-0000-4000-8000-000000000001',
  Bob: 'b0b00000-0000-4000-8000-000000000002',
  Mallory: 'bad00000-0000-4000-8000-000000000003',
}
write('server.yml', `main-world: dunes\nview-distance: 2\nregeneration-ticks: 0\nautosave-seconds: 3600
auth: velocity\nvelocity-secret: ${SECRET}\nlimits:\n  default: {milliseconds-per-tick: 100000, start-milliseconds: 100000}\n`)
write('banned-players.json', JSON.stringify([{ name: 'Lavacaster', reason: 'Lava casts', expires: '2100-01-01 00:00:00 +0000' }]))
mkdirSync(server.path('plugins'))
copyFileSync(process.argv[3], server.path('plugins/probe.wasm'))
await server.start('--seed', '1')

async function join(username) {
  const bot = mineflayer.createBot({ host: HOST, port: server.port, auth: 'offline', version: VERSION, username })
  const text = (words) => Buffer.concat([Buffer.of(words.length), Buffer.from(words)])
  const uuid = Buffer.from(UUIDS[username].replaceAll('-', ''), 'hex')
  const claim = Buffer.concat([Buffer.of(1), text(HOST), uuid, text(username), Buffer.of(0)])
  const data = Buffer.concat([createHmac('sha256', SECRET).update(claim).digest(), claim])
  bot._client.removeAllListeners('login_plugin_request')
  bot._client.on('login_plugin_request', ({ messageId }) => bot._client.write('login_plugin_response', { messageId, data }))
  await until(() => bot.health > 0 && bot.entity.onGround)
  return bot
}

async function go(bot, x, z) {
  await server.command(`tp ${bot.username} ${x} 64 ${z}`)
  await until(() => bot.entity.position.distanceTo(new Vec3(x + 0.5, 64, z + 0.5)) < 0.01 && bot.entity.onGround)
  await server.passTicks(5)
}

async function give(bot, item, count, name = null, lore = []) {
  const { id } = await server.entity(bot.username)
  await server.command(`probe call ${JSON.stringify([['players.give', id, { item, count, name, lore }]])}`)
  return until(() => bot.inventory.items().find((stack) => stack.name === item))
}

async function store(bot, place, item, count) {
  const window = await bot.openContainer(await seesBlock(bot, place, 'chest'))
  await window.deposit(gameData.itemsByName[item].id, null, count)
  await server.passTicks(5)
  await window.close()
  await server.passTicks(5)
}

async function place(bot, item, count, on) {
  await bot.equip(await give(bot, item, count), 'hand')
  await bot.placeBlock(bot.blockAt(on), UP)
  await server.passTicks(5)
}

// Alice builds, fills two chests, dresses, and leaves.
const alice = await join('Alice')
await go(alice, 10, 10)
await place(alice, 'chest', 1, new Vec3(10, 63, 12))
await give(alice, 'diamond', 3, '&bHeirloom', ['From the old server'])
await store(alice, new Vec3(10, 64, 12), 'diamond', 3)
await place(alice, 'cobblestone', 5, new Vec3(12, 63, 10))
await go(alice, 20, 5)
await give(alice, 'apple', 12)
await store(alice, new Vec3(20, 64, 3), 'apple', 5)
await alice.equip(await give(alice, 'iron_helmet', 1), 'head')
await alice.equip(await give(alice, 'diamond_chestplate', 1, '&6Dune plate'), 'torso')
await alice.equip(await give(alice, 'shield', 1), 'off-hand')
await give(alice, 'iron_sword', 1, '&cSandslicer', ['Sharp', 'Gritty'])
await server.passTicks(5)
console.log(alice.inventory.slots.filter(Boolean).map(({ slot, count, name }) => `${slot}: ${count} ${name}`))
alice.quit()
await until(async () => !(await server.entity('Alice')))

// Mallory is banned while online.
await join('Mallory')
await server.command('ban Mallory Griefing')

// Bob digs, throws things away, and is still online at the end.
const bob = await join('Bob')
await go(bob, 3, 10)
await server.command('gamemode creative Bob')
await until(() => bob.game.gameMode === 'creative')
await bob.dig(bob.blockAt(new Vec3(1, 63, 10)))
await until(async () => (await server.block({ x: 1, y: 63, z: 10 })) === 'air')
await server.command('gamemode adventure Bob')
await bob.look(-Math.PI / 2, 0, true)
await server.passTicks(5)
await bob.tossStack(await give(bob, 'emerald', 4, '&aLucky'))
await server.passTicks(20)
await go(bob, 28, 12)
await give(bob, 'bread', 6)
await server.command('damage Bob 5', 'effect give Bob speed 3600 1')

await server.command(
  'setblock 7 64 3 gold_block',
  'op Alice',
  'permission add Bob eternaltd.admin',
  'whitelist add Bob',
  'whitelist add Carol',
  'whitelist on',
  'world create plain flat',
  'in plain setblock 40 64 -40 oak_log[axis=z]',
  'tick freeze',
  'save-all',
)
console.log(await server.tick(), await server.command('entities'))
// As after a power cut, the game is then in the save's log.
process.kill(server.pid, 'SIGKILL')
process.exit()
