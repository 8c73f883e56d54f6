import assert from 'node:assert/strict'
import { Vec3 } from 'vec3'
import { clickOnTop, contents, face, seesBlock, seesEntity } from './support/actions.js'
import { sharedServer } from './support/stage.js'
import { plain, spans } from './support/text.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer({ settings: { 'view-distance': 3 } })
const HOTBAR = 36

/** The block above the middle of a tile, from the tutorial's level file. */
const tile = (column, row) => new Vec3(25 + 3 * column, 8, 25 + 3 * row)
const sidebar = (bot) => bot.connection.strict.displays.sidebar?.lines
const bar = (bot) => bot.connection.strict.displays.bossBars[0]

function slotNamed(window, pattern) {
  return until(() => window.slots.find((item) => item?.customName && pattern.test(plain(item.customName))))
}

async function hold(bot, pattern) {
  bot.setQuickBarSlot((await slotNamed(bot.inventory, pattern)).slot - HOTBAR)
}

async function use(bot, pattern) {
  await hold(bot, pattern)
  bot.activateItem()
}

/** Clicks a button of the open menu. It is sent bare, since mineflayer would take the item for picked up. */
async function press(bot, pattern) {
  const { slot } = await slotNamed(await until(() => bot.currentWindow), pattern)
  const [windowId, stateId] = [bot.currentWindow.id, bot.connection.strict.windows.stateId]
  bot.connection.send('window_click', { windowId, stateId, slot, mouseButton: 0, mode: 0, changedSlots: [] })
}

/** Clicks the latest button in chat that has this label, which sends its command as the game does. */
async function clickInChat(bot, label) {
  const pieces = () => bot.connection.received('system_chat').flatMap(({ content }) => spans(content))
  const button = await until(() => pieces().findLast(({ text, click_event }) => click_event && text === `[${label}]`))
  assert.equal(button.click_event.action, 'run_command')
  bot.connection.send('chat_command', { command: button.click_event.command.replace(/^\//, '') })
}

async function quit(bot) {
  await use(bot, /Quit/)
  await press(bot, /^Quit/)
}

async function arrive(bot) {
  await until(() => sidebar(bot) && bot.blockAt(tile(10, 3)) && bot.entity.onGround)
}

async function open(bot, level) {
  bot.chat('/etd')
  await press(bot, level)
  await until(() => sidebar(bot) && bot.entity.onGround)
}

async function invite(host, guest) {
  await clickInChat(host, 'Invite')
  await clickInChat(host, `Invite ${guest.username}`)
  await clickInChat(guest, 'Join')
  await until(() => sidebar(guest)?.includes(`With ${host.username}`))
}

scene('two players who are not operators build together, and one plays on alone', async ({ at, bot, equip, settle }) => {
  const [ann, ben] = await Promise.all([bot('Ann'), bot('Ben', at(3, 0, 0))])
  await equip(ann, 'cake')
  await equip(ben, 'diamond', { count: 7 })
  await open(ann, /Training Yard/)
  await invite(ann, ben)
  await Promise.all([arrive(ann), arrive(ben), seesEntity(ann, 'Ben')])

  await hold(ann, /Basic Tower/)
  await settle(ann)
  ann.connection.send('block_place', clickOnTop(tile(9, 3).offset(0, -1, 0)))
  await seesBlock(ben, tile(9, 3).offset(1, 0, 1), 'stone_bricks')
  await settle(ben)
  ben.connection.send('block_place', clickOnTop(tile(9, 3).offset(1, 0, 0)))
  await press(ben, /Upgrade/)
  await seesBlock(ann, tile(9, 3).offset(1, 0, 1), 'iron_block')
  await becomes(() => sidebar(ann), ['Wave: 0', 'Gold: 100', 'Lives: 20', 'Towers: 1', 'With Ben'])
  await settle(ben)
  ben.closeWindow(ben.currentWindow)

  await quit(ann)
  await becomes(() => [contents(ann.inventory), sidebar(ann), bar(ann)], [{ 36: '1 cake' }, undefined, undefined])
  await until(() => ann.entity.position.floored().equals(at(0, 0, 0)))
  await use(ben, /Start/)
  await becomes(() => sidebar(ben), ['Wave: 1', 'Gold: 200', 'Lives: 20', 'Towers: 1'])
  await quit(ben)
  await becomes(() => contents(ben.inventory), { 36: '7 diamond' })
  await until(() => ben.entity.position.floored().equals(at(3, 0, 0)))
})

scene('a spectator comes and goes by clicks, and sees a wave called early', async ({ at, bot, equip, settle }) => {
  const [player, fan] = await Promise.all([bot('Player'), bot('Fan', at(3, 0, 0))])
  await equip(fan, 'cake')
  await open(player, /Orchard/)
  fan.chat('/etd')
  await press(fan, /Watch a game/)
  await clickInChat(fan, 'Watch')
  await becomes(() => [fan.game.gameMode, sidebar(fan)?.[4]], ['spectator', 'Watching Player'])
  await seesEntity(fan, 'Player')

  // Time is frozen, so that only the clock can end the countdown.
  await server.command('tick freeze')
  const state = async () => (await server.command('tick step 25', 'as Player etd status')).state
  await face(player, player.entity.position.offset(0, 9, 1))
  await use(player, /Start/)
  await use(player, /Next wave/)
  await player.connection.acknowledged()
  assert.equal(await state(), 'CONSTRUCTION_PHASE', 'a button that is still down from the bell calls nothing')
  await use(player, /Next wave/)
  await fan.connection.hears(/Player calls the wave early/)
  assert.equal(await state(), 'DEFENSIVE_PHASE')
  await server.command('tick unfreeze')
  await seesEntity(fan, 'rabbit')

  await clickInChat(fan, 'Leave')
  await becomes(() => [fan.game.gameMode, contents(fan.inventory)], ['survival', { 36: '1 cake' }])
  await settle(fan)
  assert.ok(fan.entity.position.floored().equals(at(3, 0, 0)))
  await quit(player)
  await becomes(() => sidebar(player), undefined)
})

replayOfAllScenes()
