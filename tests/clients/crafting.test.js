// Both grids, the recipe book, furnaces and double chests. The recipes are the `probe` fixture's.
import assert from 'node:assert/strict'
import { UP, contents, face, seesBlock } from './support/actions.js'
import { gameData } from './support/game-data.js'
import { fixturePlugin } from './support/server.js'
import { sharedServer, words } from './support/stage.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer({
  files: { 'plugins/probe.wasm': await fixturePlugin('probe') },
})
const WORLD = 1
const idOf = (name) => gameData.itemsByName[name].id
const stack = (item, count) => ({ item, count, name: null, lore: [] })
const [PLANKS, STICK] = [['#planks'], ['stick']]
const RECIPES = [
  { method: { Shapeless: [['oak_log']] }, makes: stack('oak_planks', 4) },
  { method: { Shaped: { width: 1, cells: [PLANKS, PLANKS] } }, makes: stack('stick', 4) },
  {
    method: { Shaped: { width: 3, cells: [PLANKS, PLANKS, PLANKS, [], STICK, [], [], STICK, []] } },
    makes: stack('wooden_pickaxe', 1),
  },
  { method: { Smelting: ['raw_iron'] }, makes: stack('iron_ingot', 1) },
]

async function call(...step) {
  const [result] = await server.command(`probe call ${JSON.stringify([step])}`)
  assert.ok(!result?.Err, JSON.stringify(result))
}

async function allowCrafting() {
  await call('crafting.set-recipes', RECIPES)
  await call('crafting.set-fuels', ['coal'])
  await server.command('gamerule crafting true')
}

async function give(bot, item, count) {
  await server.command(`give ${bot.username} ${item} ${count}`)
  await until(() => bot.inventory.count(idOf(item)) === count)
}

async function carried(name) {
  const { inventory } = await server.command(`player ${name} status`)
  return inventory.map(({ item, count }) => `${count} ${item.replace('minecraft:', '')}`).sort()
}

scene('a bot crafts in its own grid, and then at a table', async ({ bot, at }) => {
  await allowCrafting()
  const joiner = await bot('Joiner')
  await give(joiner, 'oak_log', 3)
  await server.command(`setblock ${words(at(2, 0, 0))} crafting_table`)
  const table = await seesBlock(joiner, at(2, 0, 0), 'crafting_table')
  const craft = (item, times, station) =>
    joiner.craft(joiner.recipesFor(idOf(item), null, 1, station)[0], times, station)
  await craft('oak_planks', 3)
  await craft('stick', 1)
  await craft('wooden_pickaxe', 1, table)
  await becomes(() => carried('Joiner'), ['1 wooden_pickaxe', '2 stick', '7 oak_planks'])
})

scene('the book lists the recipes, lays one out, shows what is lacking, and goes', async ({ bot }) => {
  await allowCrafting()
  const reader = await bot('Reader')
  const received = (name) => reader.connection.received(name)
  const { entries, replace } = await until(() => received('recipe_book_add')[0])
  const [planks, sticks, pickaxe, ingot] = entries.map(({ recipe }) => recipe)
  assert.equal(replace, true)
  assert.deepEqual(
    [planks, sticks, pickaxe, ingot].map(({ display, category }) => `${display.type} in ${category}`),
    [
      'crafting_shapeless in crafting_building_blocks',
      'crafting_shaped in crafting_misc',
      'crafting_shaped in crafting_equipment',
      'furnace in furnace_misc',
    ],
  )
  assert.deepEqual(pickaxe.display.data.ingredients.slice(2, 5).map(({ type }) => type), ['composite', 'empty', 'item'])
  assert.deepEqual(pickaxe.craftingRequirements.map(({ ids }) => ids.length), [12, 12, 12, 1, 1])
  assert.deepEqual(received('declare_recipes')[0].recipes, [
    { name: 'minecraft:furnace_input', items: [idOf('raw_iron')] },
  ])
  assert.equal(received('recipe_book_settings').length, 1)

  const pick = ({ displayId }, makeAll) =>
    reader.connection.send('craft_recipe_request', { windowId: 0, recipeId: displayId, makeAll })
  await give(reader, 'oak_log', 5)
  pick(planks, true)
  await becomes(() => contents(reader.inventory), { 0: '4 oak_planks', 1: '5 oak_log' })
  assert.equal(received('craft_recipe_response').length, 0)
  pick(sticks, false)
  assert.deepEqual((await until(() => received('craft_recipe_response')[0])).recipeDisplay, sticks.display)
  assert.deepEqual(contents(reader.inventory), { 36: '5 oak_log' })

  await server.command('gamerule crafting false')
  assert.deepEqual(await until(() => received('recipe_book_add')[1]), { entries: [], replace: true })
})

scene('two bots share a furnace, which stays open when it is lit', async ({ bot, at }) => {
  await allowCrafting()
  const [smith, helper, place] = [await bot('Smith'), await bot('Helper', at(0, 0, 1)), at(2, 0, 0)]
  await give(smith, 'raw_iron', 3)
  await give(smith, 'coal', 1)
  await server.command(`setblock ${words(place)} furnace`)
  const open = async (player) => player.openFurnace(await seesBlock(player, place, 'furnace'))
  const [own, watched] = [await open(smith), await open(helper)]
  await own.putInput(idOf('raw_iron'), null, 3)
  await own.putFuel(idOf('coal'), null, 1)
  await becomes(() => contents(watched), { 0: '3 raw_iron', 1: '1 coal' })

  await server.command(`setblock ${words(place)} furnace[lit=true]`)
  await call('display.show-furnace', (await server.entity('Smith')).id, 0.5, 0.25)
  await becomes(() => [own.fuel, own.progress], [0.5, 0.25])
  await call('blocks.set-container-items', WORLD, { ...place }, [null, null, stack('iron_ingot', 3)])
  await until(() => watched.outputItem())
  await watched.takeOutput()
  await becomes(() => carried('Helper'), ['3 iron_ingot'])
  await server.command(`setblock ${words(place)} air`)
  await until(() => !smith.currentWindow && !helper.currentWindow)
})

scene('two chests that a bot places open as one', async ({ bot, at, equip }) => {
  const keeper = await bot('Keeper')
  await equip(keeper, 'chest', { count: 2 })
  for (const x of [0, 1]) {
    await face(keeper, at(x, 0, 3))
    await keeper.placeBlock(keeper.blockAt(at(x, -1, 3)), UP)
  }
  await becomes(() => [0, 1].map((x) => keeper.blockAt(at(x, 0, 3)).getProperties().type), ['left', 'right'])
  await give(keeper, 'stone', 9)
  const chest = await keeper.openContainer(keeper.blockAt(at(0, 0, 3)))
  assert.equal(chest.type, 'minecraft:generic_9x6')
  await keeper.moveSlotItem(81, 53)
  const itemsAt = async (x) => (await server.command(`block ${words(at(x, 0, 3))}`)).items
  await becomes(() => itemsAt(0), [{ item: 'minecraft:stone', count: 9 }])
  assert.deepEqual(await itemsAt(1), [])
})

replayOfAllScenes()
