// What a plugin shows, as it reaches clients. The plugin is the `probe` fixture, which makes the calls that it is told.
import assert from 'node:assert/strict'
import { seesEntity } from './support/actions.js'
import { gameData } from './support/game-data.js'
import { fixturePlugin } from './support/server.js'
import { sharedServer, words } from './support/stage.js'
import { plain, spans } from './support/text.js'
import { becomes, until } from './support/wait.js'

const { server, scene } = sharedServer({ files: { 'plugins/probe.wasm': await fixturePlugin('probe') } })

async function call(...step) {
  const [result] = await server.command(`probe call ${JSON.stringify([step])}`)
  assert.ok(!result?.Err, JSON.stringify(result))
}

const idOf = async (name) => (await server.entity(name)).id
const summon = async (kind, place) => (await server.command(`summon ${kind} ${words(place)} {NoAI:1}`)).id

scene("a mob's name, scale and equipment reach those who are there and those who come later", async ({ at, bot }) => {
  const early = await bot('Early')
  const id = await summon('zombie', at(3, 0, 0))
  await seesEntity(early, 'zombie')
  await call('entities.set-name', id, '&cBig Bob')
  await call('entities.set-scale', id, 2.5)
  await call('entities.set-equipment', id, 'MainHand', {
    item: 'golden_axe',
    count: 1,
    name: '&6Chopper',
    lore: ['Sharp'],
  })
  for (const viewer of [early, await bot('Late', at(0, 0, 2))]) {
    const zombie = await seesEntity(viewer, 'zombie')
    await until(() => zombie.heldItem?.name === 'golden_axe')
    await becomes(() => zombie.attributes?.['generic.scale']?.value, 2.5)
    const name = viewer.connection.strict.entities.known.get(zombie.id).metadata.custom_name
    assert.deepEqual(
      spans(name).filter(({ text }) => text),
      [{ text: 'Big Bob', color: 'red' }],
    )
  }
})

scene('an entity is shown only to its viewers', async ({ at, bot, settle }) => {
  const [chosen, other] = await Promise.all([bot('Chosen'), bot('Other', at(0, 0, 2))])
  const id = await summon('cow', at(3, 0, 0))
  const [kept, lost] = await Promise.all([chosen, other].map((viewer) => seesEntity(viewer, 'cow')))
  await call('entities.set-viewers', id, [await idOf('Chosen')])
  await until(() => !lost.isValid)
  await server.command(`tp ${id} ${words(at(5, 0, 0))}`)
  await until(() => kept.position.x === at(5.5, 0, 0).x)
  await settle(other)
  assert.deepEqual(other.connection.strict.entities.ofKind('cow'), [])
  await call('entities.set-viewers', id, null)
  assert.equal((await seesEntity(other, 'cow')).position.x, at(5.5, 0, 0).x)
})

scene('a player rides a mount, is seen on it by a newcomer, and crouches to get off', async ({ at, client }) => {
  const rider = await client('Rider')
  await call('entities.set-vehicle', await idOf('Rider'), await summon('horse', at(3, 0, 0)))
  const passengers = (viewer) => viewer.received('set_passengers').at(-1)?.passengers
  await becomes(() => passengers(rider), [rider.entityId])
  const newcomer = await client('Newcomer', at(0, 0, 3))
  await becomes(() => passengers(newcomer), [rider.entityId])
  rider.send('player_input', { inputs: { shift: true } })
  await becomes(() => [rider, newcomer].map(passengers), [[], []])
})

scene('a boss bar and a sidebar appear, change and go', async ({ client }) => {
  const { strict } = await client('Reader', null)
  const id = await idOf('Reader')
  for (const [title, progress, lines] of [
    ['Dragon', 1, ['one', 'same', 'same']],
    ['Angry dragon', 0.25, ['two']],
  ]) {
    await call('display.set-boss-bar', 'bar', { title, progress, colour: 'Red', viewers: [id] })
    await call('display.set-sidebar', id, { title, lines })
    await becomes(() => [strict.displays.bossBars, strict.displays.sidebar], [[{ title, progress }], { title, lines }])
  }
  await call('display.set-boss-bar', 'bar', null)
  await call('display.set-sidebar', id, null)
  await becomes(() => [strict.displays.bossBars, strict.displays.sidebar], [[], undefined])
})

scene('a title, an action bar and a sound go to their player alone', async ({ client, settle }) => {
  const [player, other] = await Promise.all([client('Audience', null), client('Bystander', null)])
  const id = await idOf('Audience')
  await call('display.show-title', id, { text: 'Big', subtitle: 'small', stay_ticks: 30 })
  await call('display.action-bar', id, 'Low down')
  await call('display.play-sound-to', id, 'entity.arrow.shoot', 1, 1)
  const { sound } = await until(() => player.received('sound_effect')[0])
  // minecraft-data's ids for sounds are one more than the registry's.
  assert.equal(sound.soundId + 1, gameData.soundsByName['entity.arrow.shoot'].id)
  const texts = ['set_title_text', 'set_title_subtitle'].map((name) => plain(player.received(name)[0].text))
  assert.deepEqual([...texts, player.received('set_title_time')[0].stay], ['Big', 'small', 30])
  assert.equal(plain(player.received('action_bar')[0].text), 'Low down')
  await settle(other)
  assert.deepEqual(
    ['set_title_text', 'action_bar', 'sound_effect'].flatMap((name) => other.received(name)),
    [],
  )
})

scene('sending a player to another server asks the proxy on the BungeeCord channel', async ({ client }) => {
  const player = await client('Emigrant', null)
  await call('players.send-to-server', await idOf('Emigrant'), 'lobby')
  const { data } = await until(() =>
    player.received('custom_payload').find(({ channel }) => channel === 'bungeecord:main'),
  )
  assert.deepEqual(data, Buffer.from('\0\x07Connect\0\x05lobby'))
})

scene('every kind of particle that a plugin can show is well formed', async ({ at, client }) => {
  const viewer = await client('Sparkler')
  const [world] = await server.command('probe call [["worlds.find", "world"]]')
  const kinds = gameData.particlesArray.map(({ name }) => name)
  const show = (kind) => [
    'display.show-particles',
    world,
    { kind, position: at(0, 1, 0), spread: { x: 0, y: 0, z: 0 }, speed: 0, count: 1 },
  ]
  const results = await server.command(`probe call ${JSON.stringify(kinds.map(show))}`)
  const accepted = kinds.filter((_, index) => !results[index]?.Err)
  assert.ok(accepted.includes('flame'))
  // minecraft-data's protocol has an older name for two of them than its list of particles does.
  const nameOf = ({ particle }) => particle.type.replace('detected_player', 'detection')
  await becomes(() => viewer.received('world_particles').map(nameOf), accepted)
})
