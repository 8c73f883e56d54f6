import assert from 'node:assert/strict'
import { chmod, cp, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from 'node:test'
import nbt from 'prismarine-nbt'
import anvil from 'prismarine-provider-anvil'
import { Schematic } from 'prismarine-schematic'
import { Vec3 } from 'vec3'
import { VERSION, gameData } from './support/game-data.js'
import { Server } from './support/server.js'

const SAMPLES = process.env.MORTAR_SAMPLES
/** No property here counts from 1, since prismarine-schematic takes every number for an index. */
const BUILT = [
  [new Vec3(-3, 64, -2), 'oak_stairs[facing=east,half=top,shape=straight,waterlogged=false]'],
  [new Vec3(17, 80, 5), 'spruce_log[axis=x]'],
  [new Vec3(2, 64, 2), 'chest[facing=south,type=single,waterlogged=false]'],
  [new Vec3(4, 64, 2), 'oak_sign[rotation=5,waterlogged=false]'],
  [new Vec3(0, 63, 9), 'air'],
]
/** With these, one section has more kinds of block than fit in four bits. */
const COLOURED = gameData.blocksArray.filter(({ name }) => /_(wool|concrete)$/.test(name))
const CHANGES = new Map([...BUILT, ...COLOURED.map(({ name }, x) => [new Vec3(x % 16, 70, x >> 4), name])].map(([at, block]) => [`${at}`, { at, block }]))

function spelt(block) {
  const properties = Object.entries(block.getProperties()).map(([name, value]) => `${name}=${value}`)
  return properties.length > 0 ? `${block.name}[${properties.sort()}]` : block.name
}

/** The flat world has bedrock, stone, three layers of dirt, and grass at y = 63. */
function expectedAt(at) {
  const layers = [[-64, 'bedrock'], [59, 'stone'], [62, 'dirt'], [63, 'grass_block[snowy=false]'], [319, 'air']]
  return CHANGES.get(`${at}`)?.block ?? layers.find(([top]) => at.y <= top)[1]
}

function* positions(from, to) {
  for (let y = from.y; y <= to.y; y++) {
    for (let z = from.z; z <= to.z; z++) {
      for (let x = from.x; x <= to.x; x++) yield new Vec3(x, y, z)
    }
  }
}

async function serve(t, sample) {
  const server = new Server()
  await server.create()
  if (sample) await cp(sample, server.path('worlds/sample'), { recursive: true })
  await server.start()
  t.after(() => server.remove())
  return server
}

async function build(t) {
  const server = await serve(t)
  await server.command(...[...CHANGES.values()].map(({ at, block }) => `setblock ${at.x} ${at.y} ${at.z} ${block}`))
  await server.command('player Alex spawn 3 64 3', 'give Alex iron_sword[enchantments={sharpness:5}]', 'player Alex use 2 64 2')
  await server.command('player Alex click 54 shift', 'player Alex close', 'player Alex write 4 64 2 For|sale')
  return server
}

function regions(t, folder) {
  const world = new (anvil.Anvil(VERSION))(folder)
  t.after(() => world.close())
  return world
}

test('prismarine-provider-anvil reads an exported world, with the same blocks, chest and sign', async (t) => {
  const server = await build(t)
  await server.command('world export world out')
  const world = regions(t, server.path('out/region'))
  for (const [x, z] of [[-1, -1], [0, 0], [1, 0]]) {
    const [chunk, corner] = [await world.load(x, z), new Vec3(x * 16, 0, z * 16)]
    for (const at of positions(new Vec3(0, -64, 0), new Vec3(15, 90, 15))) {
      assert.equal(spelt(chunk.getBlock(at)), expectedAt(at.plus(corner)))
    }
    assert.equal(gameData.biomes[chunk.getBiome(new Vec3(0, 64, 0))].name, 'plains')
  }

  const entities = nbt.simplify(await world.loadRaw(0, 0)).block_entities
  const components = { 'minecraft:enchantments': { sharpness: 5 } }
  assert.deepEqual(entities.find(({ id }) => id === 'minecraft:chest').Items, [{ Slot: 0, id: 'minecraft:iron_sword', count: 1, components }])
  assert.deepEqual(entities.find(({ id }) => id === 'minecraft:sign').front_text.messages, ['For', 'sale', '', ''])
  const level = await anvil.level.readLevel(server.path('out/level.dat'))
  assert.deepEqual([level.DataVersion, level.Version.Name, level.spawn.pos], [gameData.version.dataVersion, VERSION, [0, 64, 0]])
})

test('prismarine-schematic reads an exported schematic, with the same blocks', async (t) => {
  const server = await build(t)
  const [from, to] = [new Vec3(-5, 58, -4), new Vec3(20, 81, 10)]
  await server.command('world export world out.schem -5 58 -4 20 81 10')
  const schematic = await Schematic.read(await readFile(server.path('out.schem')))
  assert.deepEqual([schematic.version, schematic.size.toArray()], [VERSION, [26, 24, 15]])
  for (const at of positions(from, to)) assert.equal(spelt(schematic.getBlock(at.minus(from))), expectedAt(at))
})

test('prismarine-provider-anvil finds the same blocks and biomes in a real map and in its export', { skip: !SAMPLES && 'MORTAR_SAMPLES is not set' }, async (t) => {
  const server = await serve(t, join(SAMPLES, 'worlds/anvil/minestom-vanilla'))
  await server.command('world export sample out')
  // The reader opens its files for writing, so it gets a copy.
  await cp(join(SAMPLES, 'worlds/anvil/minestom-vanilla'), server.path('original'), { recursive: true })
  await chmod(server.path('original/r.-1.0.mca'), 0o600)
  const [original, exported] = ['original', 'out/region'].map((folder) => regions(t, server.path(folder)))
  let compared = 0
  for (const { x, z } of positions(new Vec3(-32, 0, 0), new Vec3(-1, 0, 31))) {
    const copy = await exported.load(x, z)
    if (!copy) continue
    const chunk = await original.load(x, z)
    for (const at of positions(new Vec3(0, -64, 0), new Vec3(15, 319, 15))) {
      if (copy.getBlockStateId(at) !== chunk.getBlockStateId(at) || copy.getBiome(at) !== chunk.getBiome(at)) assert.fail(`chunk ${x} ${z} differs at ${at}`)
    }
    compared++
  }
  assert.equal(compared, 102)
})
