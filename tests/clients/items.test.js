import assert from 'node:assert/strict'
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
  assert.deepEqual(await trueInventory(first), sorted)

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
