import assert from 'node:assert/strict'
import { sharedServer, words } from './support/stage.js'
import { plain, spans } from './support/text.js'
import { until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer({
  settings: { worlds: '{world: {pvp: false, spawn-protection: 8}}' },
})

const first = (client, name) => until(() => client.received(name)[0])

scene('a newcomer can neither dig up the spawn nor hurt another', async ({ bot, settle }) => {
  const [alex, bo] = await Promise.all([bot('Alex', null), bot('Bo', null)])
  const ground = alex.entity.position.floored().offset(1, -1, 0)
  await alex.dig(alex.blockAt(ground))
  assert.equal(plain((await first(alex.connection, 'action_bar')).text), 'This place is protected')
  await until(() => alex.blockAt(ground).name === 'grass_block')
  // A blow that the rule did not stop would land by now, after the shelter of the loading screen.
  await server.passTicks(60)
  alex.attack(await until(() => alex.players.Bo?.entity))
  await settle(alex)
  assert.equal((await server.entity('Bo')).health, 20)
  await server.command('gamerule pvp true')
  await server.passTicks(10)
  alex.attack(alex.players.Bo.entity)
  await until(() => bo.health < 20)
})

scene('titles, sounds, particles, weather and endless effects reach a client', async ({ client, at }) => {
  const viewer = await client('Viewer')
  await server.command(
    'title Viewer times 5 2s 7',
    'title Viewer subtitle "Below"',
    'title Viewer title {text:"Above",color:"gold"}',
    'title Viewer reset',
    'execute at Viewer run playsound entity.wither.spawn hostile Viewer ~ ~ ~ 1 0.5',
    `particle dust{color:[0,1,0],scale:2} ${words(at(0, 1, 0))} 0.5 0.5 0.5 0 20`,
    'effect give Viewer speed infinite',
    'weather rain',
  )
  assert.deepEqual(await first(viewer, 'set_title_time'), { fadeIn: 5, stay: 40, fadeOut: 7 })
  assert.equal(plain((await first(viewer, 'set_title_subtitle')).text), 'Below')
  const shown = spans((await first(viewer, 'set_title_text')).text).filter(({ text }) => text)
  assert.deepEqual(shown, [{ text: 'Above', color: 'gold' }])
  assert.equal((await first(viewer, 'clear_titles')).reset, true)
  await until(() => viewer.received('sound_effect').some(({ pitch }) => pitch === 0.5))
  assert.equal((await first(viewer, 'world_particles')).amount, 20)
  assert.equal((await first(viewer, 'entity_effect')).duration, -1)
  await until(() => viewer.received('game_state_change').some(({ reason }) => reason === 'rain_level_change'))
})

scene('tellraw keeps clicks and hovers in both of their spellings', async ({ client }) => {
  const reader = await client('Reader', null)
  await server.command(
    'tellraw Reader {text:"New",click_event:{action:"run_command",command:"/list"},hover_event:{action:"show_text",value:"Who?"}}',
    'tellraw Reader {"text":"Old","clickEvent":{"action":"run_command","value":"/list"},"hoverEvent":{"action":"show_text","contents":"Who?"}}',
  )
  for (const text of ['New', 'Old']) {
    const { content } = await until(() => reader.received('system_chat').find((it) => plain(it.content) === text))
    assert.match(JSON.stringify(content), /click_event.*\/list/)
    assert.match(JSON.stringify(content), /hover_event.*Who\?/)
  }
})

scene('a timed ban says when it ends, and an address is banned by a name', async ({ client, kickOf, refusalOf }) => {
  const rowdy = await client('Rowdy', null)
  await server.command('tempban Rowdy 3d Lava casts')
  assert.match(await kickOf(rowdy), /Lava casts \(ends in 3d\)/)
  assert.match(await refusalOf('Rowdy'), /Lava casts \(ends in (3d|2d23h)\)/)
  const twin = await client('Twin', null)
  assert.deepEqual(await server.command('ban-ip Twin Again'), { address: '127.0.0.1', players: ['Twin'] })
  assert.match(await kickOf(twin), /address is banned.*Again/)
  assert.match(await refusalOf('Triplet'), /address is banned.*Again/)
  await server.command('pardon-ip 127.0.0.1')
  await client('Triplet', null)
})

replayOfAllScenes()
