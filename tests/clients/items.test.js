import assert from 'node:assert/strict'
import nbt from 'prismarine-nbt'
import { DIG, contents, digPacket, seesBlock, seesEntity } from './support/actions.js'
import { gameData } from './support/game-data.js'
import { sharedServer, words } from './support/stage.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer()
const [LEFT, RIGHT] = [0, 1]
const MODE = { pickUp: 0, shift: 1 }

/** mineflayer shows its own guess at a click, so this asks for the server's word on the inventory. */
async function trueInventory(bot) {
  await bot._syncWindow(bot.inventory)
  return contents(bot.inventory)
}

scene('clicks split and move stacks, and the inventory is kept for the next visit', async ({ bot, equip, leave }) => {
  const first = await bot('Sorter')
  await equip(first, 'dirt', { count: 9 })
  await first.clickWindow(36, RIGHT, MODE.pickUp)
  await first.clickWindow(10, RIGHT, MODE.pickUp)
  await first.clickWindow(11, LEFT, MODE.pickUp)
  await first.clickWindow(10, LEFT, MODE.shift)
  const sorted = { 11: '4 dirt', 36: '5 dirt' }
  // The answer to an earlier click may come first.
  await becomes(() => trueInventory(first), sorted)

  await leave(first)
  const second = await bot('Sorter', null)
  await becomes(() => contents(second.inventory), sorted)
})

scene('a click that claims items from nowhere gets the true window back', async ({ client }) => {
  const player = await client('Wishful')
  const windows = player.received('window_items').length
  const diamonds = { itemId: gameData.itemsByName.diamond.id, itemCount: 64, components: [], removeComponents: [] }
  player.send('window_click', {
    windowId: 0,
    stateId: player.strict.windows.stateId,
    slot: 9,
    mouseButton: LEFT,
    mode: MODE.pickUp,
    changedSlots: [{ location: 9, item: diamonds }],
    cursorItem: diamonds,
  })
  const { items, carriedItem } = await until(() => player.received('window_items')[windows])
  assert.ok([...items, carriedItem].every(({ itemCount }) => itemCount === 0))
})

scene('only creative mode takes items from the creative menu', async ({ bot, settle }) => {
  const player = await bot('Conjurer')
  const conjure = async () => {
    const item = {
      itemCount: 3,
      itemId: gameData.itemsByName.diamond.id,
      addedComponentCount: 0,
      removedComponentCount: 0,
      components: [],
      removeComponents: [],
    }
    player.connection.send('set_creative_slot', { slot: 36, item })
    await settle(player)
    return trueInventory(player)
  }
  assert.deepEqual(await conjure(), {})
  await server.command('gamemode creative Conjurer')
  assert.deepEqual(await conjure(), { 36: '3 diamond' })
})

const SWORD = 'iron_sword[custom_data={owner:"Smith"},damage=10,enchantments={sharpness:5},food={nutrition:1}]'
const itemsOf = async (name) => (await server.command(`player ${name} status`)).inventory.map(({ item }) => item)

scene('a player and those who watch see enchantments and wear', async ({ at, bot }) => {
  const [smith, watcher] = await Promise.all([bot('Smith'), bot('Buyer', at(-6, 0, 0))])
  await server.command(`give Smith ${SWORD}`)
  const seen = await seesEntity(watcher, 'Smith')
  for (const sword of [await until(() => smith.heldItem), await until(() => seen.equipment[0])]) {
    const [{ id, level }] = sword.enchants.enchantments
    assert.deepEqual([gameData.enchantments[id].name, level, sword.durabilityUsed], ['sharpness', 5, 10])
  }
})

scene('every component that is sent reads to its end in another decoder', async ({ client }) => {
  const player = await client('Collector')
  const components = {
    banner_patterns: '[{pattern:border,color:red}]',
    base_color: 'lime',
    block_state: '{level:"3"}',
    custom_data: '{a:[1,two]}',
    custom_model_data: '{floats:[1],flags:[true],strings:[a],colors:[2]}',
    custom_name: '[{text:"a",color:red},"b"]',
    damage: 1,
    dyed_color: 255,
    enchantment_glint_override: true,
    enchantments: '{power:2}',
    firework_explosion: '{shape:burst,colors:[I;1]}',
    fireworks: '{flight_duration:1}',
    instrument: 'sing_goat_horn',
    item_model: 'bone',
    item_name: '{translate:"a.b"}',
    lore: '[a,b]',
    map_color: 7,
    max_damage: 9,
    max_stack_size: 2,
    ominous_bottle_amplifier: 4,
    'painting/variant': 'kebab',
    pot_decorations: '[brick]',
    potion_contents: '{potion:luck,custom_color:1,custom_effects:[{id:speed}],custom_name:a}',
    potion_duration_scale: 0.5,
    profile: '{name:Al,id:[I;1,2,3,4],properties:[{name:textures,value:a}],model:slim}',
    rarity: 'rare',
    repair_cost: 3,
    stored_enchantments: '{mending:1}',
    suspicious_stew_effects: '[{id:speed}]',
    tooltip_display: '{hide_tooltip:true,hidden_components:[lore]}',
    tooltip_style: 'a',
    trim: '{material:gold,pattern:eye}',
    unbreakable: '{}',
    written_book_content: '{title:a,author:b,pages:[c]}',
  }
  const typed = Object.entries(components).map((entry) => entry.join('='))
  await server.command(`give Collector stick[${typed}]`)
  const { item } = await until(() => player.received('set_slot')[0])
  assert.deepEqual(item.components.map(({ type }) => type).sort(), Object.keys(components).sort())
})

scene('creative mode moves an item whole, and takes an enchanted book from its menu', async ({ client, settle }) => {
  const player = await client('Curator')
  await server.command(`give Curator ${SWORD}`, 'gamemode creative Curator')
  await settle(player)
  const claim = (slot, name, components) => {
    const counts = { addedComponentCount: components.length, removedComponentCount: 0 }
    const item = { itemCount: 1, itemId: gameData.itemsByName[name].id, ...counts, components, removeComponents: [] }
    player.send('set_creative_slot', { slot, item })
  }
  // The game empties the slot, and then describes the item with what it was sent of it.
  const sword = player.received('window_items').at(-1).items[36]
  const { data } = sword.components.find(({ type }) => type === 'custom_data')
  const named = nbt.writeUncompressed({ ...data, name: '' })
  player.send('set_creative_slot', { slot: 36, item: { itemCount: 0 } })
  claim(9, 'iron_sword', [{ type: 'custom_data', data: Buffer.concat([named.subarray(0, 1), named.subarray(3)]) }])
  const mending = Buffer.from([1, gameData.enchantmentsByName.mending.id, 1])
  claim(10, 'enchanted_book', [{ type: 'stored_enchantments', data: mending }])
  await settle(player)
  const book = 'enchanted_book[stored_enchantments={mending:1}]'
  assert.deepEqual(await itemsOf('Curator'), [`minecraft:${SWORD}`, `minecraft:${book}`])
})

scene('two players share a chest, and breaking it spills what is left', async ({ at, bot, equip }) => {
  const spot = at(2, 0, 0)
  await server.command(`setblock ${words(spot)} chest`)
  const [giver, taker] = await Promise.all([bot('Giver'), bot('Taker', at(4, 0, 0))])
  await equip(giver, 'apple', { count: 5 })
  const [given, taken] = await Promise.all([giver, taker].map((player) => player.openContainer(player.blockAt(spot))))
  const apple = gameData.itemsByName.apple.id
  await given.deposit(apple, null, 5)
  await becomes(() => contents(taken), { 0: '5 apple' })
  await taken.withdraw(apple, null, 2)
  await becomes(() => contents(given), { 0: '3 apple' })
  await taken.close()
  assert.deepEqual(Object.values(await trueInventory(taker)), ['2 apple'])

  await server.command('gamemode creative Taker')
  taker.connection.send('block_dig', digPacket(DIG.start, spot))
  await seesBlock(giver, spot, 'air')
  await until(() => giver.currentWindow === null)
  const spilled = await seesEntity(giver, 'item')
  assert.equal(await until(() => spilled.getDroppedItem()?.count), 3)
})

scene('others see what a player holds, wears and drops', async ({ at, bot, equip }) => {
  const [model, watcher] = await Promise.all([bot('Model'), bot('Critic', at(-6, 0, 0))])
  await equip(model, 'iron_helmet', { slot: 'head' })
  await equip(model, 'torch', { count: 2 })
  const seen = await seesEntity(watcher, 'Model')
  const [mainHand, offHand, head] = [0, 1, 5].map((slot) => () => seen.equipment[slot]?.name)
  await becomes(() => [mainHand(), offHand(), head()], ['torch', undefined, 'iron_helmet'])

  model.connection.send('block_dig', digPacket(DIG.dropOne))
  const drop = await seesEntity(watcher, 'item')
  assert.equal(await until(() => drop.getDroppedItem()?.name), 'torch')
  model.connection.send('block_dig', digPacket(DIG.swapHands))
  await becomes(() => [mainHand(), offHand()], [undefined, 'torch'])
})

replayOfAllScenes()
