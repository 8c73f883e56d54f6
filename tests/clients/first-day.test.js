// A player who is no operator starts with nothing in `wilds`, and wins all that they use through the game's own windows.
// The console only saves waiting: it brings the sheep, the hunger and the night, and keeps monsters away.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { UP } from './support/actions.js'
import { SIDES, dig, goNear, keepOutOfWalls } from './support/miner.js'
import { sharedServer, words } from './support/stage.js'
import { until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer({
  isAsNew: true,
  settings: { 'view-distance': 3 },
  files: { 'plugins/Survival/config.yml': `seed: ${process.env.MORTAR_WILDS_SEED ?? 1}\n` },
})
const MOST_TRIES = 40

function count(bot, pattern) {
  return bot.inventory.items().reduce((sum, item) => sum + (pattern.test(item.name) ? item.count : 0), 0)
}

function item(bot, pattern) {
  return until(() => bot.inventory.items().find(({ name }) => pattern.test(name)))
}

async function pickUpNear(bot, place) {
  await bot.waitForTicks(12)
  const isNear = ({ name, position }) => name === 'item' && position.xzDistanceTo(place) < 4 && position.y < bot.entity.position.y + 2
  for (const drop of Object.values(bot.entities).filter(isNear)) {
    if (drop.isValid && (await goNear(bot, drop.position.floored(), 0))) await bot.waitForTicks(3)
  }
}

/** Digs the nearest such blocks until the bot has enough of what they yield. */
async function gather(bot, blocks, items, wanted) {
  const matching = bot.registry.blocksArray.filter(({ name }) => blocks.test(name)).map(({ id }) => id)
  const passedOver = new Set()
  while (count(bot, items) < wanted) {
    assert.ok(passedOver.size < MOST_TRIES, `no ${wanted} of ${items} after ${MOST_TRIES} blocks`)
    const floor = bot.entity.position.floored().offset(0, -1, 0)
    const found = bot.findBlocks({ matching, maxDistance: 48, count: 200 })
    const position = found.find((it) => !passedOver.has(`${it}`) && !it.equals(floor))
    passedOver.add(`${position}`)
    if (!(await goNear(bot, position, 3))) continue
    if (matching.includes(bot.blockAt(position).type)) await dig(bot, position)
    await pickUpNear(bot, position)
  }
}

async function craft(bot, name, times, table) {
  const { id } = bot.registry.itemsByName[name]
  const [recipe] = bot.recipesFor(id, null, 1, table)
  assert.ok(recipe, `no way to craft ${name} from ${bot.inventory.items().map((it) => `${it.count} ${it.name}`)}`)
  const before = bot.inventory.count(id)
  await bot.craft(recipe, times, table)
  await until(() => bot.inventory.count(id) === before + times * recipe.result.count)
}

/** Goes to where `length` blocks of floor lie in a line, clears them, and places an item on the first. */
async function place(bot, name, length = 1) {
  const isPlain = (cell) => !/table|furnace|water|lava|gravel|sand/.test(bot.blockAt(cell).name)
  const isFit = (cell) => bot.blockAt(cell.minus(UP)).boundingBox === 'block' && [-1, 0, 1, 2].every((y) => isPlain(cell.offset(0, y, 0)))
  const lineFrom = (feet) => SIDES.map((side) => Array.from({ length }, (_, n) => feet.plus(side.scaled(n + 1)))).find((cells) => cells.every(isFit))
  const near = bot.findBlocks({ matching: (block) => block.boundingBox === 'empty', maxDistance: 6, count: 1_000 })
  let line
  for (const feet of near.filter((cell) => isFit(cell) && lineFrom(cell))) {
    line = (await goNear(bot, feet, 0)) && lineFrom(feet)
    if (line) break
  }
  for (const cell of line.flatMap((it) => [it.plus(UP), it])) if (!bot.blockAt(cell).name.endsWith('air')) await dig(bot, cell)
  await bot.equip(await item(bot, new RegExp(`^${name}$`)), 'hand')
  await bot.lookAt(line[0].offset(0.5, 0, 0.5), true)
  await bot.waitForTicks(2)
  await bot.placeBlock(bot.blockAt(line[0].minus(UP)), UP)
  return bot.blockAt(line[0])
}

async function huntSheep(bot) {
  const sheep = () => bot.nearestEntity(({ name, position }) => name === 'sheep' && position.distanceTo(bot.entity.position) < 30)
  await server.command(`in wilds summon sheep ${words(bot.entity.position)}`)
  const prey = await until(sheep)
  const isAlive = () => prey.isValid && prey.metadata[9] !== 0
  for (let blows = 0; isAlive(); blows++) {
    assert.ok(blows < MOST_TRIES, 'the sheep got away')
    await goNear(bot, prey.position.floored(), 2)
    await bot.equip(await item(bot, /_sword$/), 'hand')
    if (isAlive()) bot.attack(prey)
    await bot.waitForTicks(13)
  }
  await pickUpNear(bot, prey.position)
}

async function smelt(bot, furnace, input, output) {
  await furnace.putInput((await item(bot, input)).type, null, 1)
  await until(() => furnace.progress > 0)
  assert.equal((await until(() => furnace.outputItem())).name, output)
  await furnace.takeOutput()
}

scene('from an empty inventory to iron, a meal and a bed', async (stage) => {
  const bot = await stage.bot('Robinson', null)
  bot.on('physicsTick', () => keepOutOfWalls(bot.entity.position))
  bot.chat('/survival')
  await until(async () => (await server.entity('Robinson')).world === 'wilds')
  await server.command('in wilds gamerule spawn_mobs false')
  await stage.settle(bot)
  await bot.waitForChunksToLoad()
  assert.deepEqual(bot.inventory.items(), [])

  const wood = bot.findBlock({ matching: ({ name }) => name.endsWith('_log'), maxDistance: 32 }).name.replace('_log', '')
  await gather(bot, new RegExp(`^${wood}_log$`), new RegExp(`^${wood}_log$`), 7)
  await craft(bot, `${wood}_planks`, 7)
  await craft(bot, 'crafting_table', 2)
  await craft(bot, 'stick', 2)
  const table = await place(bot, 'crafting_table')
  await craft(bot, 'wooden_pickaxe', 1, table)
  await craft(bot, 'wooden_sword', 1, table)
  for (let sheep = 0; count(bot, /^white_wool$/) < 3; sheep++) {
    assert.ok(sheep < 6, 'the wool cannot be reached')
    await huntSheep(bot)
  }

  await gather(bot, /^stone$/, /^cobblestone$/, 11)
  assert.ok((await item(bot, /^wooden_pickaxe$/)).durabilityUsed >= 11)
  const deepTable = await place(bot, 'crafting_table')
  for (const name of ['stone_pickaxe', 'furnace', 'white_bed']) await craft(bot, name, 1, deepTable)
  await gather(bot, /^iron_ore$/, /^raw_iron$/, 1)

  const furnace = await bot.openFurnace(await place(bot, 'furnace'))
  await furnace.putFuel(furnace.items().find(({ name }) => name.endsWith('_planks')).type, null, 2)
  await smelt(bot, furnace, /^raw_iron$/, 'iron_ingot')
  await smelt(bot, furnace, /^mutton$/, 'cooked_mutton')
  furnace.close()
  await item(bot, /^iron_ingot$/)

  await server.command('effect give Robinson hunger 30 40')
  await until(() => bot.food <= 12)
  await server.command('effect clear Robinson')
  await stage.settle(bot)
  const hungry = bot.food
  await bot.equip(await item(bot, /^cooked_mutton$/), 'hand')
  await bot.consume()
  await until(() => bot.food === hungry + 6)

  const bed = await place(bot, 'white_bed', 2)
  await server.command('in wilds time set night')
  await until(() => bot.time.timeOfDay >= 13_000)
  await bot.sleep(bed)
  await once(bot, 'wake')
  await until(() => bot.time.timeOfDay < 1_000)
  const { inventory } = await server.command('player Robinson status')
  assert.ok(inventory.some((stack) => stack.item === 'minecraft:iron_ingot'))
})

replayOfAllScenes()
