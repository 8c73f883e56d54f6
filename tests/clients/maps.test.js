import assert from 'node:assert/strict'
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import mineflayer from 'mineflayer'
import { Vec3 } from 'vec3'
import { contents } from './support/actions.js'
import { Connection } from './support/connection.js'
import { VERSION, gameData } from './support/game-data.js'
import { HOST, Server } from './support/server.js'
import { becomes, until } from './support/wait.js'

const SAMPLES = process.env.MORTAR_SAMPLES
const options = { skip: !SAMPLES && 'MORTAR_SAMPLES is not set' }

/** Plays as a spectating bot in a server whose main world is a sample. What the samples hold was listed with prismarine-nbt. */
async function visit(t, sample, play) {
  const server = new Server()
  await server.create({ settings: { 'view-distance': 2 } })
  await cp(join(SAMPLES, 'worlds', sample), server.path('worlds/world'), { recursive: true })
  await server.start()
  t.after(() => server.remove())
  const bot = mineflayer.createBot({ host: HOST, port: server.port, auth: 'offline', version: VERSION, username: 'Guest' })
  const connection = new Connection(bot._client)
  await until(() => bot.health > 0 && bot.entity.onGround)
  await play(server, bot)
  await connection.close()
}

test("a bot reads a map's signs and sees its heads, and a reset brings a sign's text back", options, (t) =>
  visit(t, 'schem/sponge-v3.schem', async (server, bot) => {
    const spot = new Vec3(11, 29, 12)
    const front = () => bot.blockAt(spot)?.getSignText?.()[0]
    await becomes(front, '\nDo you know you\ncan do /spawn ?\n')
    const { block, lines } = await server.command('block 11 29 12')
    assert.deepEqual(lines, ['', 'Do you know you', 'can do /spawn ?', ''])
    const { profile } = await until(() => bot.blockAt(new Vec3(9, 10, 11))?.blockEntity)
    assert.equal(JSON.parse(Buffer.from(profile.properties[0].value, 'base64')).profileName, 'henryauyong')

    await server.command('setblock 11 29 12 air', `setblock 11 29 12 ${block}`)
    await becomes(front, '\n\n\n')
    await server.command('world reset world confirm')
    await becomes(front, '\nDo you know you\ncan do /spawn ?\n')
  }))

test("a bot reads a structure's signs, which are in the form from before 1.20", options, (t) =>
  visit(t, 'structure/run_down_house_left_side.nbt', (server, bot) =>
    becomes(
      () => bot.blockAt(new Vec3(0, 2, 3))?.getSignText()[0],
      "right side JB's\nname. This is how\nvillages works by\nusing a ton of JB",
    ),
  ))

test("a bot opens a map's chest and shulker box, and what it takes stays gone", options, (t) =>
  visit(t, 'schem/new_chest_test.schem', async (server, bot) => {
    await server.command('fill 0 4 0 2 4 4 glass', 'tp Guest 1 5 2')
    await until(() => bot.entity.position.y === 5)
    const box = await bot.openContainer(bot.blockAt(new Vec3(0, 1, 0)))
    const one = '1 warped_wart_block'
    assert.deepEqual(contents(box), { 2: one, 4: one, 20: one, 21: one, 22: one, 26: '59 warped_wart_block' })
    await box.close()

    const chest = await bot.openContainer(bot.blockAt(new Vec3(0, 1, 4)))
    assert.deepEqual([0, 1, 2].map((slot) => contents(chest)[slot]), ['3 gray_stained_glass', '1 lever', '1 stone_button'])
    await bot.clickWindow(1, 0, 1)
    const hasLever = async () => (await server.command('block 0 1 4')).items.some(({ item }) => item === 'minecraft:lever')
    await until(async () => !(await hasLever()))
  }))

test("a bot is sent a world's biomes", options, (t) =>
  visit(t, 'anvil/minestom-vanilla', async (server, bot) => {
    const spot = bot.entity.position.floored()
    const { biome } = await server.command(`block ${spot.x} ${spot.y} ${spot.z}`)
    assert.match(biome, /frozen|snowy|taiga|windswept/)
    assert.equal(`minecraft:${gameData.biomes[bot.world.getBiome(spot)].name}`, biome)
  }))
