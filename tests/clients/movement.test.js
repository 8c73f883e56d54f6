import assert from 'node:assert/strict'
import { seesBlock, seesEntity, walkTo } from './support/actions.js'
import { IN_AIR } from './support/game-client.js'
import { GROUND, sharedServer, words } from './support/stage.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer()
const SNEAKING_POSE = 5
const FLYING = 2
const MAY_FLY = 4

/** Resolves once the server sends the client back after `misbehave`. */
async function isSentBack(client, misbehave) {
  const teleports = client.received('position').length
  misbehave()
  await until(() => client.received('position').length > teleports)
}

function climb(client, blocks) {
  const { x, y, z } = client.position
  for (let rise = 0.25; rise <= blocks; rise += 0.25) client.moveTo({ x, y: y + rise, z }, IN_AIR)
}

scene('a second bot sees a player come, walk, jump, crouch, swing and go', async ({ at, bot, leave }) => {
  const [walker, watcher] = await Promise.all([bot('Walker'), bot('Watcher', at(0, 0, 4))])
  const seen = await seesEntity(watcher, 'Walker')
  const teleports = walker.connection.received('position').length
  walker.setControlState('sprint', true)
  walker.setControlState('jump', true)
  await walkTo(walker, at(12, 0, 0))
  await until(() => walker.entity.onGround && seen.position.distanceTo(walker.entity.position) < 0.01)
  assert.ok(Math.abs(Math.sin(seen.yaw) + 1) < 0.01, 'faces east')
  assert.equal(walker.connection.received('position').length, teleports, 'an honest player is never sent back')

  walker.setControlState('sneak', true)
  await becomes(() => watcher.connection.strict.entities.known.get(seen.id).metadata.pose, SNEAKING_POSE)
  walker.swingArm()
  await until(() => watcher.connection.received('animation').some(({ entityId }) => entityId === seen.id))
  await leave(walker)
  await until(() => !seen.isValid && !watcher.players.Walker)
})

scene('chunks and entities come and go with distance', async ({ at, bot, teleport }) => {
  const traveller = await bot('Traveller')
  await server.command(`summon pig ${words(at(3, 0, 0))}`)
  const pig = await seesEntity(traveller, 'pig')
  await teleport(traveller, at(0, 0, 500))
  await seesBlock(traveller, at(32, -1, 500), 'grass_block')
  await until(() => traveller.blockAt(at(0, -1, 0)) === null && !pig.isValid)
  await teleport(traveller, at(0, 0, 0))
  await seesEntity(traveller, 'pig')
})

scene('a player moves to another world and back', async ({ at, bot }) => {
  const [traveller, watcher] = await Promise.all([bot('Nomad'), bot('Homebody', at(3, 0, 0))])
  const seen = await seesEntity(watcher, 'Nomad')
  const [here, marker] = [words(at(0, 0, 0)), at(1, 0, 0)]
  await server.command(
    'give Nomad compass',
    'world create other',
    `in other setblock ${words(marker)} gold_block`,
    `in other tp Nomad ${here}`,
  )
  await seesBlock(traveller, marker, 'gold_block')
  await until(() => !seen.isValid)
  assert.deepEqual(
    traveller.connection.strict.entities.ofKind('player').map(({ id }) => id),
    [traveller.entity.id],
  )
  await until(() => traveller.heldItem?.name === 'compass')

  await server.command(`in world tp Nomad ${here}`)
  await seesBlock(traveller, marker, 'air')
  await seesEntity(watcher, 'Nomad')
  await becomes(() => traveller.connection.strict.entities.ofKind('player').length, 2)
})

scene('nothing of the old world is left around a bot that changes world', async ({ at, bot }) => {
  const traveller = await bot('Migrant')
  await server.command('world create abroad', `in abroad tp Migrant ${words(at(0, 0, 500))}`)
  await seesBlock(traveller, at(0, -1, 500), 'grass_block')
  assert.equal(traveller.blockAt(at(0, -1, 0)), null)
})

scene('a leap of 30 blocks is refused', async ({ at, client }) => {
  const player = await client('Blinker')
  const start = player.position
  await isSentBack(player, () => player.moveTo(at(30, 0, 0)))
  assert.deepEqual(player.position, start)
  assert.equal((await server.entity('Blinker')).x, start.x)
})

scene('many small steps faster than time allows are refused', async ({ client }) => {
  const player = await client('Speeder')
  const { x, y, z } = player.position
  await isSentBack(player, () => {
    for (let step = 1; step <= 150; step++) player.moveTo({ x, y, z: z + step * 0.9 })
  })
  assert.ok((await server.entity('Speeder')).z < z + 100)
})

scene('walking into a wall is refused', async ({ at, client }) => {
  await server.command(`fill ${words(at(1, 0, 0))} ${words(at(1, 1, 0))} stone`)
  const player = await client('Ghost')
  const start = player.position
  await isSentBack(player, () => player.moveTo({ ...start, x: start.x + 0.5 }))
  assert.deepEqual(player.position, start)
})

scene('flying is refused in survival mode and allowed in creative mode', async ({ client, settle }) => {
  const player = await client('Icarus')
  player.send('abilities', { flags: FLYING })
  await isSentBack(player, () => climb(player, 8))
  assert.ok((await server.entity('Icarus')).y < GROUND + 3)

  await server.command('gamemode creative Icarus')
  await until(() => player.received('abilities').at(-1).flags & MAY_FLY)
  player.send('abilities', { flags: FLYING })
  await settle(player)
  const goal = player.position.y + 8
  climb(player, 8)
  await becomes(async () => (await server.entity('Icarus')).y, goal)
})

scene('a spectator is hidden from other players', async ({ at, bot }) => {
  const [, watcher] = await Promise.all([bot('Spook'), bot('Mortal', at(3, 0, 0))])
  const seen = await seesEntity(watcher, 'Spook')
  await server.command('gamemode spectator Spook')
  await until(() => !seen.isValid)
  await server.command('gamemode survival Spook')
  await seesEntity(watcher, 'Spook')
})

scene(
  'a fall of ten blocks costs seven health, and one into water costs none',
  async ({ at, bot, settle, teleport }) => {
    const player = await bot('Diver')
    await teleport(player, at(0, 10, 0))
    await becomes(() => player.health, 13)

    await server.command(`fill ${words(at(4, -2, 0))} ${words(at(4, -1, 0))} water`)
    await seesBlock(player, at(4, -1, 0), 'water')
    await teleport(player, at(4, 10, 0))
    await settle(player)
    assert.equal(player.health, 13)
  },
)

replayOfAllScenes()
