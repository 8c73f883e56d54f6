import assert from 'node:assert/strict'
import { Vec3 } from 'vec3'
import { clickOnTop, contents, face, seesBlock, seesEntity, walkTo } from './support/actions.js'
import { sharedServer, words } from './support/stage.js'
import { plain } from './support/text.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer({ settings: { 'view-distance': 3 } })
const HOTBAR = 36

/** The block above the middle of a tile, from the tutorial's level file. */
const tile = (column, row) => new Vec3(25 + 3 * column, 8, 25 + 3 * row)
const floorOf = (column, row) => tile(column, row).offset(0, -1, 0)
const displays = (bot) => bot.connection.strict.displays

/** A number on the sidebar. */
function shown(bot, label) {
  return Number(
    displays(bot)
      .sidebar?.lines.find((line) => line.startsWith(label))
      ?.match(/\d+/)[0],
  )
}

function slotNamed(window, pattern, firstSlot = 0) {
  return until(() =>
    window.slots.slice(firstSlot).find((item) => item?.customName && pattern.test(plain(item.customName))),
  )
}

async function hold(bot, pattern) {
  bot.setQuickBarSlot((await slotNamed(bot.inventory, pattern, HOTBAR)).slot - HOTBAR)
}

/** Clicks a button of the open menu. It is sent bare, since mineflayer would take the item for picked up. */
async function press(bot, pattern) {
  const { slot } = await slotNamed(await until(() => bot.currentWindow), pattern)
  const [windowId, stateId] = [bot.currentWindow.id, bot.connection.strict.windows.stateId]
  bot.connection.send('window_click', { windowId, stateId, slot, mouseButton: 0, mode: 0, changedSlots: [] })
}

async function joinTutorial(bot) {
  bot.chat('/etd')
  await press(bot, /Training Yard/)
  await becomes(() => shown(bot, 'Gold'), 150)
  assert.equal(bot.currentWindow, null)
  await until(() => bot.blockAt(floorOf(10, 3)) && bot.entity.onGround)
}

/** Right-clicks a tile: its floor if that is in reach, and otherwise the air towards it. */
async function clickTile(bot, column, row) {
  const aim = tile(column, row).offset(0.5, 0, 0.5)
  await face(bot, aim)
  if (aim.xzDistanceTo(bot.entity.position) < 4.2) bot.connection.send('block_place', clickOnTop(floorOf(column, row)))
  else bot.activateItem()
  // The server takes a click on the air right after one on a block for the same click, as the game sends both.
  await bot.connection.acknowledged()
  await server.passTicks(2)
}

async function build(bot, pattern, price, tiles) {
  await hold(bot, pattern)
  for (const [column, row] of tiles) {
    const gold = shown(bot, 'Gold')
    await clickTile(bot, column, row)
    await becomes(() => shown(bot, 'Gold'), gold - price)
  }
}

/** Hurries time along, in steps short enough for every enemy to be seen. */
function sprintUntil(bot, condition) {
  return until(async () => {
    await server.command('tick sprint 10')
    await bot.connection.roundTrip()
    return condition()
  })
}

/** Each name plate that a bot has been sent, as `[entity, text]`. */
function namePlates(bot) {
  return bot.connection
    .received('entity_metadata')
    .flatMap(({ entityId, metadata }) =>
      metadata
        .filter(({ type, value }) => type === 'optional_component' && value)
        .map(({ value }) => [entityId, plain(value)]),
    )
}

/** How many entities have shown a health bar. */
function enemiesSeen(bot) {
  return new Map(namePlates(bot).filter(([, text]) => text.includes('■'))).size
}

scene("a bot plays the tutorial's first waves by clicking, while a second watches", async ({ at, bot, equip }) => {
  const [player, watcher] = await Promise.all([bot('Player'), bot('Watcher', at(3, 0, 0))])
  await equip(player, 'iron_boots', { slot: 'feet' })
  await equip(player, 'cake')
  await joinTutorial(player)
  assert.ok(!Object.values(contents(player.inventory)).some((stack) => /cake|boots/.test(stack)))
  const { world } = await server.entity('Player')
  await server.command(`in ${world} tp Watcher ${words(tile(9, 0))}`)
  const floorSeen = () => watcher.blockAt(floorOf(3, 3))?.name
  await until(async () => (await server.entity('Watcher')).world === world && floorSeen()?.endsWith('air') === false)
  const bareFloor = floorSeen()

  await hold(player, /Start/)
  player.activateItem()
  await becomes(() => shown(player, 'Gold'), 150 + 100)
  await until(() => floorSeen() !== bareFloor && floorSeen().endsWith('_concrete'))
  await walkTo(player, tile(4, 3))
  const seen = await seesEntity(watcher, 'Player')
  await until(() => seen.position.distanceTo(player.entity.position) < 0.01)

  // The last tower starts the wave, whose kills would blur its price, so the first two show that.
  await build(player, /Basic Tower/, 10, [
    [3, 2],
    [3, 4],
  ])
  await clickTile(player, 3, 3)
  await sprintUntil(player, () => shown(player, 'Wave') === 2)
  // Each enemy of the first two waves pays 1, and a perfect wave N pays 15 N. The tutorial adds 100.
  const afterWaveOne = 250 - 30 + enemiesSeen(player) + 15 + 100
  assert.deepEqual([shown(player, 'Gold'), shown(player, 'Lives'), shown(player, 'Towers')], [afterWaveOne, 20, 3])
  for (const row of [2, 3, 4]) await seesBlock(watcher, tile(3, row), 'stone_bricks')

  // From two tiles back, no tower hides a tile.
  await walkTo(player, tile(5, 3))
  await build(player, /Barricade/, 3, [
    [3, 0],
    [3, 1],
    [3, 5],
    [7, 1],
    [7, 6],
    [7, 5],
  ])
  await build(player, /Basic Tower/, 10, [
    [7, 2],
    [7, 4],
  ])
  await clickTile(player, 7, 3)
  await sprintUntil(player, () => shown(player, 'Wave') === 3)
  assert.equal(shown(player, 'Gold'), 250 - 60 - 18 + enemiesSeen(player) + 15 + 30 + 200)

  const heard = (name) => player.connection.received(name)
  assert.deepEqual(
    heard('set_title_text').map(({ text }) => plain(text)),
    ['Wave 1', 'Wave 2'],
  )
  assert.equal(displays(player).bossBars.length, 1)
  assert.ok(heard('world_particles').length > 0 && heard('sound_effect').length > 0, 'shots are seen and heard')
  assert.ok(
    namePlates(player).some(([, text]) => /■□/.test(text)),
    'a wounded enemy shows it',
  )
  assert.deepEqual([displays(watcher).sidebar, displays(watcher).bossBars], [undefined, []])

  await hold(player, /Quit/)
  player.activateItem()
  await press(player, /Quit/)
  await becomes(() => contents(player.inventory), { 8: '1 iron_boots', 36: '1 cake' })
  await becomes(() => [displays(player).sidebar, displays(player).bossBars], [undefined, []])
  await until(() => player.entity.position.floored().equals(at(0, 0, 0)))
  await becomes(async () => (await server.entity('Watcher')).world, 'world')
})

scene('a click on a tower offers to upgrade it and to sell it', async ({ bot }) => {
  const player = await bot('Trader')
  await joinTutorial(player)
  await build(player, /Basic Tower/, 10, [[9, 3]])
  // Past the five seconds in which all is paid back.
  await server.command('tick sprint 6s')
  await seesBlock(player, tile(9, 3), 'stone_bricks')
  player.connection.send('block_place', clickOnTop(tile(9, 3).offset(1, 0, 0)))
  await press(player, /Upgrade/)
  await becomes(() => shown(player, 'Gold'), 140 - 4 * 10)
  await until(() => /tier 2/.test(plain(player.connection.received('open_window').at(-1).windowTitle)))
  await press(player, /Sell/)
  await becomes(() => shown(player, 'Gold'), 100 + Math.floor(0.75 * 50))
  await seesBlock(player, tile(9, 3), 'air')
})

scene('a bot that is not an operator is refused /etd cheat', async ({ bot }) => {
  const player = await bot('Cheater')
  await joinTutorial(player)
  player.chat('/etd cheat')
  await player.connection.hears(/permission/i)
  assert.deepEqual(await server.command('as Cheater etd status'), {
    state: 'STARTING',
    wave: 0,
    gold: 150,
    lives: 20,
    cheated: false,
  })

  await server.command('op Cheater')
  player.chat('/etd cheat')
  await becomes(() => shown(player, 'Gold'), 10_000_000)
})

scene('a player who disconnects comes back into their game, and keeps their things', async ({ bot, equip, leave }) => {
  const first = await bot('Dropout')
  await equip(first, 'diamond', { count: 7 })
  await joinTutorial(first)
  await leave(first)
  const second = await bot('Dropout', null)
  await becomes(() => shown(second, 'Gold'), 150)
  assert.match((await server.entity('Dropout')).world, /^etd_tutorial_/)
  second.chat('/etd quit')
  await becomes(() => contents(second.inventory), { 36: '7 diamond' })
  assert.equal((await server.entity('Dropout')).world, 'world')
})

replayOfAllScenes()
