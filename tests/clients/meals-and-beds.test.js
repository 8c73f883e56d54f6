// Eating, throwing, air and beds, as they reach clients. The `probe` fixture stands in for a survival plugin.
import assert from 'node:assert/strict'
import { face, seesBlock, seesEntity } from './support/actions.js'
import { fixturePlugin } from './support/server.js'
import { sharedServer, words } from './support/stage.js'
import { becomes, until } from './support/wait.js'

const files = { 'plugins/probe.wasm': await fixturePlugin('probe') }
const { server, scene, replayOfAllScenes } = sharedServer({ files })
const TICKS_TO_EAT = 32
const FIELDS = { air: 1, thrownItem: 8, bed: 14, absorption: 17 }

async function call(...step) {
  const [result] = await server.command(`probe call ${JSON.stringify([step])}`)
  assert.equal(result?.Err, undefined)
  return result?.Ok
}

const idOf = async (name) => (await server.entity(name)).id

scene('a golden apple is eaten on a full bar, and shows its golden hearts', async ({ bot, equip }) => {
  const eater = await bot('Gourmet')
  await equip(eater, 'golden_apple', { count: 2 })
  // mineflayer itself refuses to `consume` on a full bar.
  eater.activateItem()
  await becomes(() => eater.entity.metadata[FIELDS.absorption], 4)
  await becomes(() => eater.heldItem.count, 1)
})

scene('bread fills the bar where there is hunger, unless it is put down', async ({ bot, equip, settle }) => {
  const eater = await bot('Baker')
  await call('players.set-food', await idOf('Baker'), { food: 10, saturation: 0 })
  await equip(eater, 'bread')
  assert.equal(eater.food, 20)
  await server.command('gamerule hunger true')
  await becomes(() => eater.food, 10)

  eater.activateItem()
  eater.deactivateItem()
  await server.passTicks(TICKS_TO_EAT)
  await settle(eater)
  assert.equal(eater.food, 10)

  await eater.consume()
  await becomes(() => [eater.food, eater.foodSaturation, eater.heldItem], [15, 6, null])
  await server.command('gamerule hunger false')
  await becomes(() => eater.food, 20)
})

scene('a thrown potion is seen in flight, and a pearl moves its thrower', async ({ at, bot, equip }) => {
  const thrower = await bot('Alchemist')
  await equip(thrower, 'splash_potion')
  await face(thrower, at(0, 9, 1))
  thrower.activateItem()
  const potion = await seesEntity(thrower, 'splash_potion')
  await until(() => potion.metadata[FIELDS.thrownItem])
  await until(() => thrower.connection.received('world_event').some(({ effectId }) => effectId === 2002))

  await equip(thrower, 'ender_pearl')
  await face(thrower, at(8, 0, 0))
  thrower.activateItem()
  await becomes(() => thrower.health, 15)
  await until(() => thrower.entity.position.x > at(4, 0, 0).x)
})

scene('a diver sees their air run out', async ({ at, bot }) => {
  const diver = await bot('Diver')
  await server.command(`fill ${words(at(-1, 0, -1))} ${words(at(1, 3, 1))} water`)
  await until(() => diver.entity.metadata[FIELDS.air] <= 280)
})

scene('a sleeper is seen in bed, and gets up when they ask to', async ({ at, bot }) => {
  const [sleeper, watcher] = await Promise.all([bot('Sleeper'), bot('Watcher', at(0, 0, 3))])
  await server.command(
    `setblock ${words(at(1, 0, 0))} red_bed[facing=east,part=foot]`,
    `setblock ${words(at(2, 0, 0))} red_bed[facing=east,part=head]`,
    'time set midnight',
  )
  await seesBlock(sleeper, at(2, 0, 0), 'red_bed')
  await until(() => sleeper.time.timeOfDay > 13000)
  const seen = await seesEntity(watcher, 'Sleeper')
  const id = await idOf('Sleeper')
  await Promise.all([sleeper.sleep(sleeper.blockAt(at(1, 0, 0))), call('players.set-bed', id, at(1, 0, 0))])
  await until(() => seen.metadata[FIELDS.bed]?.x === at(2, 0, 0).x)
  await server.passTicks(20)
  assert.deepEqual(await call('players.bed', id), { ...at(2, 0, 0) })

  await sleeper.wake()
  await until(() => !sleeper.isSleeping && !seen.metadata[FIELDS.bed])
  assert.equal(await call('players.bed', id), null)
})

replayOfAllScenes()
