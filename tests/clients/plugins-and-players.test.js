// What a plugin does with names, text, signs and logins, as it reaches clients. The plugin is the `probe` fixture.
import assert from 'node:assert/strict'
import { UP, seesBlock, seesEntity } from './support/actions.js'
import { gameData } from './support/game-data.js'
import { fixturePlugin } from './support/server.js'
import { sharedServer, words } from './support/stage.js'
import { plain, spans } from './support/text.js'
import { becomes, until } from './support/wait.js'

const files = { 'plugins/probe.wasm': await fixturePlugin('probe'), 'plugins/traps.wasm': await fixturePlugin('traps') }
const { server, scene, replayOfAllScenes } = sharedServer({ files })
const WORLD = 1

async function call(...step) {
  const [result] = await server.command(`probe call ${JSON.stringify([step])}`)
  assert.ok(!result?.Err, JSON.stringify(result))
  return result?.Ok
}

const answer = (hook, value) => server.command(`probe on ${hook} ${JSON.stringify([['answer', value]])}`)
const idOf = async (name) => (await server.entity(name)).id
const xyz = ({ x, y, z }) => ({ x, y, z })

scene('a name tag reaches those who are there and those who come later, and goes', async ({ client, leave }) => {
  const [tagged, early] = [await client('Tagged'), await client('Early')]
  const tag = { prefix: '&6[VIP] ', suffix: ' *', colour: 'gold', hidden: false, list_name: null, order: 1 }
  await call('display.set-name-tag', await idOf('Tagged'), tag)
  const viewers = [tagged, early, await client('Late')]
  const shown = () => viewers.map(({ strict }) => strict.teams.shown('Tagged'))
  await becomes(shown, Array(3).fill('[VIP] Tagged *'))
  await call('display.set-name-tag', await idOf('Tagged'), { ...tag, prefix: '', order: 2 })
  await becomes(shown, Array(3).fill('Tagged *'))
  await leave(viewers.shift())
  viewers.push(await client('Tagged'))
  await becomes(shown, Array(3).fill('Tagged'))
})

scene('the tab list has a header, a footer and names', async ({ bot }) => {
  const reader = await bot('Reader')
  const id = await idOf('Reader')
  await call('display.set-tab-list', id, { header: '&aWelcome', footer: 'one\ntwo' })
  await call('display.set-name-tag', id, { prefix: '', suffix: '', hidden: true, list_name: 'The reader', order: 0 })
  const shown = () => [reader.tablist.header, reader.tablist.footer, reader.players.Reader.displayName].map(String)
  await becomes(shown, ['Welcome', 'one\ntwo', 'The reader'])
  await call('display.set-tab-list', id, null)
  await call('display.set-name-tag', id, null)
  await becomes(shown, ['', '', 'Reader'])
})

scene('rich text has its click and its hover, and a value stays text', async ({ client }) => {
  const reader = await client('Clicker')
  const template = "<click:run_command:'/help'><hover:show_text:'<red>Why?'>Ask</hover></click> <name>"
  await call('display.tell', await idOf('Clicker'), await call('text.rich', template, [['name', '<bold>&cEve']]))
  assert.equal(await reader.hears(/^Ask/), 'Ask <bold>&cEve')
  const [button, ...rest] = spans(reader.received('system_chat').at(-1).content).filter(({ text }) => text)
  assert.deepEqual(button.click_event, { action: 'run_command', command: '/help' })
  assert.equal(button.hover_event.action, 'show_text')
  assert.match(JSON.stringify(button.hover_event.value), /Why\?/)
  assert.deepEqual(rest, [{ text: ' <bold>&cEve' }])
})

scene('a placed sign opens its editor, and only its writer can fill it', async ({ at, bot, equip, settle }) => {
  const [writer, other] = [await bot('Writer', at(0, 0, -6)), await bot('Meddler', at(0, 0, -8))]
  const place = at(2, 0, -6)
  await equip(writer, 'oak_sign')
  await writer.placeBlock(writer.blockAt(place.offset(0, -1, 0)), UP)
  await until(() => writer.connection.received('open_sign_entity').length === 1)
  other.updateSign(await seesBlock(other, place, 'oak_sign'), 'Mine')
  await settle(other)
  assert.deepEqual((await server.command(`block ${words(place)}`)).lines, ['', '', '', ''])
  writer.updateSign(writer.blockAt(place), '&cKeep\n"out"')
  await becomes(() => other.blockAt(place).getSignText()[0]?.trim(), '&cKeep\n"out"')
})

scene('mannequins, item displays, block displays and long holograms show', async ({ at, bot }) => {
  const viewer = await bot('Viewer')
  const show = async (kind, ...step) => {
    const id = await call('entities.spawn', WORLD, kind, xyz(at(2, 0, 2)))
    await call(step[0], id, step[1])
    const { id: seen } = await seesEntity(viewer, kind)
    return () => viewer.connection.strict.entities.known.get(seen).metadata
  }
  const appearance = 'entities.set-appearance'
  const mannequin = await show('mannequin', appearance, { Skin: { value: 'c2tpbg==', signature: null } })
  await until(() => JSON.stringify(mannequin().profile ?? '').includes('c2tpbg=='))
  const item = await show('item_display', appearance, { Item: { item: 'apple', count: 1, name: null, lore: [] } })
  await becomes(() => item().item_stack?.itemId, gameData.itemsByName.apple.id)
  const gold = gameData.blocksByName.gold_block.defaultState
  const block = await show('block_display', appearance, { Block: gold })
  await becomes(() => block().block_state, gold)
  const tenLines = Array(10).fill('a line of a board that is fairly long').join('\n')
  const hologram = await show('text_display', 'entities.set-name', tenLines)
  await becomes(() => hologram().text && plain(hologram().text), tenLines)
})

scene('weather, coloured particles and blocks for one player', async ({ at, bot, settle }) => {
  const [chosen, other] = [await bot('Chosen'), await bot('Other', at(0, 0, 2))]
  await call('worlds.set-weather', WORLD, 'Rain')
  const late = await bot('Latecomer', at(0, 0, -2))
  await until(() => chosen.isRaining && late.isRaining)
  await call('worlds.set-weather', WORLD, 'Clear')
  await until(() => !chosen.isRaining && !late.isRaining)

  const [place, viewer] = [at(3, 0, 0), await idOf('Chosen')]
  const points = { xs: [place.x, place.x], ys: [place.y, place.y + 1], zs: [place.z, place.z] }
  await call('display.show-particle-points', WORLD, { kind: 'dust', points, colour: 0xff8800, size: 1, viewer })
  await call('display.show-blocks', viewer, [[xyz(place), gameData.blocksByName.gold_block.defaultState]])
  await seesBlock(chosen, place, 'gold_block')
  await settle(other)
  const dust = (player) => player.connection.received('world_particles').filter((it) => it.particle.type === 'dust')
  assert.deepEqual([dust(chosen).length, dust(other).length], [2, 0])
  assert.equal(dust(chosen)[0].particle.data.color & 0xffffff, 0xff8800)
  assert.deepEqual([other.blockAt(place).name, await server.block(place)], ['air', 'air'])
  await call('display.show-blocks', viewer, [[xyz(place), null]])
  await seesBlock(chosen, place, 'air')
})

scene('a plugin kicks, and refuses a login, with its reason', async ({ client, kickOf, refusalOf }) => {
  const guest = await client('Guest')
  await call('players.kick', await idOf('Guest'), '&cClosing time')
  assert.equal(await kickOf(guest), 'Closing time')
  await answer('login', 'Members only')
  assert.match(await refusalOf('Guest'), /Members only/)
  await answer('login', null)
  await client('Guest')
})

scene('completions depend on the sender, and a secret argument is not logged', async ({ client }) => {
  const typist = await client('Typist')
  await server.command('permission add Typist probe.echo')
  await answer('complete', ['pear', 'plum', 'fig'])
  const { matches } = await typist.complete('/probe echo 1 1 Red p')
  assert.deepEqual(matches.map(({ match }) => match), ['pear', 'plum'])
  typist.send('chat_command', { command: 'login hunter2' })
  await typist.hears(/^7$/)
  assert.ok(server.log('login ***'))
  assert.ok(!JSON.stringify(server.said).includes('hunter2'))
})

replayOfAllScenes()
