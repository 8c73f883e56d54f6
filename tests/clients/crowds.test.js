import assert from 'node:assert/strict'
import { sharedServer, words } from './support/stage.js'
import { until } from './support/wait.js'

const { server, scene } = sharedServer({ settings: { 'entities-per-client': 4 } })

/** Armour stands at these distances east of the plot's middle. Returns their ids. */
async function line(at, distances) {
  const ids = []
  for (const x of distances) ids.push((await server.command(`summon armor_stand ${words(at(x, 0, 0))}`)).id)
  return ids
}

/** Resolves once the bot has just these armour stands. */
function sees(bot, ids) {
  const known = () => bot.connection.strict.entities.ofKind('armor_stand').map(({ id }) => id)
  const inOrder = (list) => String(list.toSorted((a, b) => a - b))
  return until(() => inOrder(known()) === inOrder(ids.map((id) => id % 2 ** 31)))
}

scene('a client gets the nearest entities, and others as it moves or they go', async ({ at, bot, teleport }) => {
  const alex = await bot('Alex')
  let most = 0
  alex._client.on('packet', () => (most = Math.max(most, alex.connection.strict.entities.ofKind('armor_stand').length)))
  const stands = await line(at, [28, 24, 20, 16, 12, 8, 4])
  await sees(alex, stands.slice(3))

  await server.command(`tp ${stands[6]} ${words(at(5, 0, 1))}`)
  const moved = alex.entities[stands[6] % 2 ** 31]
  await until(() => moved.position.floored().equals(at(5, 0, 1)))

  await teleport(alex, at(31, 0, 0))
  await sees(alex, stands.slice(0, 4))
  await server.command(...stands.slice(0, 4).map((id) => `tp ${id} ${words(at(0, 0, 70))}`))
  await sees(alex, stands.slice(4))
  assert.equal(most, 4)
})

scene('other players come before any nearer entity', async ({ at, bot }) => {
  const alex = await bot('Alex')
  const stands = await line(at, [2, 4, 6, 8, 10])
  await server.command(`player Sam spawn ${words(at(0, 0, 25))}`)
  await sees(alex, stands.slice(0, 3))
  await until(() => alex.players.Sam?.entity)
  await server.command('player Sam leave')
  await sees(alex, stands.slice(0, 4))
})
