// A new server as newcomers meet it. Nobody is an operator, and the first two scenes type nothing, here or at the console.
import assert from 'node:assert/strict'
import { writeFile } from 'node:fs/promises'
import { Vec3 } from 'vec3'
import { DIG, clickOnTop, digPacket, face, seesEntity, walkTo } from './support/actions.js'
import { sharedServer } from './support/stage.js'
import { plain, spans } from './support/text.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer({ isAsNew: true })
const HOTBAR = 36
/** The middle of the bundled map, which is 105 blocks wide. */
const PLAZA = new Vec3(52, 31, 52)

const sidebar = (bot) => bot.connection.strict.displays.sidebar?.lines.join('\n') ?? ''
const carried = (bot) => bot.inventory.slots.filter(Boolean).map(({ count, name }) => `${count} ${name}`)
const isNamed = (pattern) => (item) => item?.customName && pattern.test(plain(item.customName))
const isInLobby = (bot) => bot.blockAt(PLAZA.offset(0, -1, 0))?.name === 'sea_lantern' && bot.entity.onGround
const holograms = (bot) =>
  bot.connection
    .received('entity_metadata')
    .flatMap(({ metadata }) => metadata.filter(({ type }) => type === 'component').map(({ value }) => plain(value)))

async function arrive(join, name) {
  const bot = await join(name, null)
  await until(() => isInLobby(bot))
  return bot
}

/** The server takes a click right after another for the same one, as the game sends several. */
async function pause(bot) {
  await bot.connection.roundTrip()
  await bot.waitForTicks(4)
  await bot.connection.roundTrip()
}

async function rightClickWith(bot, pattern) {
  const item = await until(() => bot.inventory.slots.slice(HOTBAR).find(isNamed(pattern)))
  bot.setQuickBarSlot(item.slot - HOTBAR)
  await pause(bot)
  bot.activateItem()
}

/** Clicks a button of the open menu. It is sent bare, since mineflayer would take the item for picked up. */
async function press(bot, isIt) {
  const test = isIt instanceof RegExp ? isNamed(isIt) : isIt
  const { slot } = await until(() => bot.currentWindow?.slots.slice(0, bot.currentWindow.inventoryStart).find(test))
  const [windowId, stateId] = [bot.currentWindow.id, bot.connection.strict.windows.stateId]
  bot.connection.send('window_click', { windowId, stateId, slot, mouseButton: 0, mode: 0, changedSlots: [] })
}

/** Clicks the latest link in chat whose text matches, which sends its command as the game does. */
async function clickLink(bot, pattern) {
  const links = () => bot.connection.received('system_chat').flatMap(({ content }) => spans(content))
  const link = await until(() => links().findLast(({ text, click_event }) => click_event && pattern.test(text)))
  assert.equal(link.click_event.action, 'run_command')
  bot.connection.send('chat_command', { command: link.click_event.command.replace(/^\//, '') })
}

async function clickFigure(bot, kind) {
  const figure = await seesEntity(bot, kind)
  await walkTo(bot, figure.position.floored().offset(0, -1, 2))
  await bot.activateEntity(figure)
}

async function isBackWith(bot, items) {
  await until(() => isInLobby(bot))
  await becomes(() => [carried(bot), sidebar(bot), bot.game.gameMode], [items, '', 'survival'])
}

scene('two newcomers are welcomed, and can harm neither the lobby nor each other', async ({ bot }) => {
  const [alex, sam] = [await arrive(bot, 'Alex'), await arrive(bot, 'Sam')]
  assert.deepEqual(alex.entity.position.floored(), PLAZA)
  await alex.connection.hears(/Welcome, Alex!/)
  await becomes(() => carried(alex), ['1 compass'])
  for (const text of ['Boss arena', 'Dungeons', 'EternalTD', 'Siege', 'Survival', 'Tourments', 'Build', 'Records']) {
    await until(() => holograms(alex).some((hologram) => hologram.includes(text)))
  }

  // Both visit the main world, where Alex digs up a block to build with.
  await clickFigure(alex, 'villager')
  await clickLink(sam, /\[Build\]/)
  await until(() => alex.entity.position.y === 64 && alex.entity.onGround && alex.blockAt(new Vec3(4, 63, 0)))
  await becomes(() => carried(alex), [])
  await until(() => sam.entity.position.y === 64)
  await clickLink(sam, /\/hub/)
  await walkTo(alex, new Vec3(4, 64, 0))
  await alex.dig(alex.blockAt(new Vec3(4, 63, 0)))
  await becomes(() => carried(alex), ['1 dirt'])
  await clickLink(alex, /\/hub/)
  await isBackWith(alex, ['1 dirt', '1 compass'])
  await isBackWith(sam, ['1 compass'])

  await walkTo(alex, PLAZA.offset(0, 0, 6))
  await walkTo(sam, PLAZA.offset(1, 0, 6))
  await walkTo(alex, PLAZA.offset(3, 0, 6))
  const [hedge, floor] = [PLAZA.offset(4, 0, 8), PLAZA.offset(3, -1, 4)]
  alex.connection.send('block_dig', digPacket(DIG.start, hedge))
  await alex.waitForTicks(20)
  alex.connection.send('block_dig', digPacket(DIG.finish, hedge))
  alex.connection.send('block_place', clickOnTop(floor))
  alex.connection.send('block_dig', digPacket(DIG.dropStack))
  alex.attack(await seesEntity(alex, 'Sam'))
  await alex.connection.acknowledged()
  await Promise.all([pause(alex), pause(sam)])
  assert.deepEqual([sam.blockAt(hedge).name, sam.blockAt(floor.offset(0, 1, 0)).name], ['azalea_leaves', 'air'])
  assert.deepEqual([sam.health, carried(alex)], [20, ['1 dirt', '1 compass']])
})

scene('they reach, play and leave each game by clicks alone', async ({ bot }) => {
  const [kim, lee] = [await arrive(bot, 'Kim'), await arrive(bot, 'Lee')]

  async function playTowerDefence(player) {
    await rightClickWith(player, /Games/)
    await press(player, /EternalTD/)
    await press(player, /Training Yard/)
    await until(() => /Gold: 150/.test(sidebar(player)) && player.entity.onGround && !isInLobby(player))
    await face(player, player.entity.position.offset(-3, 0, 0))
    await rightClickWith(player, /Basic Tower/)
    await until(() => /Gold: 140/.test(sidebar(player)))
    await rightClickWith(player, /Quit/)
    await press(player, /Quit/)
    await isBackWith(player, ['1 compass'])
  }

  async function playTourments(player) {
    await clickFigure(player, 'vindicator')
    await press(player, /ramparts/)
    await until(() => /HP: 200/.test(sidebar(player)) && player.entity.onGround)
    player.swingArm()
    await until(() => player.connection.received('action_bar').some(({ text }) => /^Strike/.test(plain(text))))
    await rightClickWith(player, /Games/)
    await press(player, /Back to the lobby/)
    await isBackWith(player, ['1 compass'])
  }

  async function fightABoss(player) {
    await clickLink(player, /\[Boss arena\]/)
    await until(() => player.heldItem?.name === 'diamond_sword')
    await until(() => player.connection.strict.displays.bossBars.length > 0)
    const boss = await seesEntity(player, 'stray')
    await until(async () => {
      await face(player, boss.position.offset(0, 1.5, 0))
      if (boss.position.distanceTo(player.entity.position) < 3) player.attack(boss)
      return player.connection.received('damage_event').some(({ entityId }) => entityId === boss.id)
    })
    await rightClickWith(player, /Leave the arena/)
    await press(player, /Leave/)
    await isBackWith(player, ['1 compass'])
  }

  for (const play of [playTowerDefence, playTourments, fightABoss]) await Promise.all([play(kim), play(lee)])

  await rightClickWith(kim, /Games/)
  await press(kim, /Dungeons/)
  await press(kim, /Invite a friend/)
  await clickLink(kim, /^Lee$/)
  await clickLink(lee, /\[Accept\]/)
  await kim.connection.hears(/Lee has joined your party/)
  await clickFigure(kim, 'wither_skeleton')
  await press(kim, /The Crypt/)
  for (const player of [kim, lee]) await until(() => /Rooms found: 1 of 4[^]*Kim[^]*Lee/.test(sidebar(player)))
  await until(() => kim.entity.onGround && !isInLobby(kim))
  await walkTo(kim, new Vec3(15, 1, 6))
  await kim.activateEntity(await seesEntity(kim, 'villager'))
  await press(kim, (item) => item?.name === 'stone_sword')
  await pause(kim)
  kim.closeWindow(kim.currentWindow)
  await until(() => carried(kim).includes('1 stone_sword'))
  await clickLink(kim, /\/dungeon rooms/)
  await kim.connection.hears(/graveyard: quiet, you are here[^]*nave: unexplored, 22 blocks south/)
  await clickLink(kim, /\/dungeon leave/)
  await until(() => isInLobby(kim) && !sidebar(kim) && !/Kim/.test(sidebar(lee)))
  await rightClickWith(lee, /Games/)
  await press(lee, /Back to the lobby/)
  await isBackWith(lee, ['1 compass'])
  assert.deepEqual(server.said.filter(({ type, level }) => type === 'log' && level === 'error'), [])
})

scene('one who drops out comes back to their game, and otherwise to the lobby', async ({ bot, leave }) => {
  let pat = await arrive(bot, 'Pat')
  await clickLink(pat, /\[EternalTD\]/)
  await until(() => /Gold/.test(sidebar(pat)))
  await leave(pat)
  pat = await bot('Pat', null)
  await until(() => /Gold/.test(sidebar(pat)))
  pat.chat('/etd map')
  assert.doesNotMatch(await pat.connection.hears(/fly up/), /\. \. \./)
  pat.chat('/hub')
  await isBackWith(pat, ['1 compass'])

  pat.chat('/hub leave')
  await until(() => pat.entity.position.y === 64 && pat.entity.onGround)
  await walkTo(pat, new Vec3(-5, 64, 0))
  await pause(pat)
  await leave(pat)
  pat = await arrive(bot, 'Pat')
  await clickLink(pat, /\[Build\]/)
  await becomes(() => pat.entity.position.floored(), new Vec3(-5, 64, 0))
})

scene('an admin can have players come back to where they left', async ({ bot, leave }) => {
  await writeFile(server.path('plugins/Lobby/config.yml'), 'on-every-join: false\n')
  await server.command('hub reload')
  const first = await arrive(bot, 'Settler')
  await clickLink(first, /\[Build\]/)
  await until(() => first.entity.position.y === 64)
  await leave(first)
  await bot('Settler', null)
  assert.equal((await server.entity('Settler')).world, 'world')
})

replayOfAllScenes()
