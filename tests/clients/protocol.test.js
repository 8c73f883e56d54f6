import assert from 'node:assert/strict'
import { PROTOCOL, VERSION, gameData, packetNames } from './support/game-data.js'
import { everyPlayPacket } from './support/serverbound.js'
import { sharedServer, words } from './support/stage.js'
import { becomes, until } from './support/wait.js'

const VIEW_DISTANCE = 4
const { server, scene } = sharedServer({ settings: { 'view-distance': VIEW_DISTANCE, motd: 'Bricks and more' } })

scene('the server list shows the version, the text and who is on', async ({ client, visitor }) => {
  await client('Counted', null)
  const pinger = visitor({ intent: 'status' })
  pinger.send('ping_start')
  const { version, players, description } = JSON.parse((await until(() => pinger.received('server_info')[0])).response)
  assert.equal(version.protocol, PROTOCOL)
  assert.ok(version.name.includes(VERSION))
  assert.deepEqual([players.online, players.max], [1, 20])
  assert.match(JSON.stringify(description), /Bricks and more/)
  pinger.send('ping', { time: [1, 2] })
  assert.deepEqual([...(await until(() => pinger.received('ping')[0])).time], [1, 2])
})

scene('an older or a newer client is told which version to pick', async ({ refusalOf }) => {
  for (const protocol of [47, PROTOCOL - 1, PROTOCOL + 1])
    assert.ok((await refusalOf('Dated', { protocol })).includes(VERSION))
})

scene('a client gets its own chunk first, then all within the view distance', async ({ client }) => {
  const player = await client('Surveyor', null)
  const { chunks } = player.strict
  const [x, z] = [player.position.x, player.position.z].map((coordinate) => Math.floor(coordinate / 16))
  assert.equal([...chunks.loaded][0], `${x},${z}`)
  const offsets = Array.from({ length: 2 * VIEW_DISTANCE + 1 }, (_, index) => index - VIEW_DISTANCE)
  const inView = offsets.flatMap((dx) =>
    offsets.filter((dz) => Math.hypot(dx, dz) <= VIEW_DISTANCE).map((dz) => `${x + dx},${z + dz}`),
  )
  await becomes(() => inView.filter((chunk) => !chunks.loaded.has(chunk)), [])
  assert.equal(player.received('compress')[0].threshold, 256)
})

scene('a client gets no more chunks than it asks for, although they also leave between ticks', async ({ at, client }) => {
  const player = await client('Slowcoach', null)
  await until(() => player.strict.chunks.loaded.size === (2 * VIEW_DISTANCE + 3) ** 2)
  player.chunksPerTick = 1
  player.send('chunk_batch_received', { chunksPerTick: 1 })
  await player.roundTrip()
  await server.passTicks(2)

  let chunks = 0
  player.client.on('map_chunk', () => chunks++)
  const firstTick = await server.tick()
  await server.command(`tp Slowcoach ${words(at(0, 0, 0))}`)
  await until(() => chunks >= 20)
  const [received, lastTick] = [chunks, await server.tick()]
  assert.ok(received <= lastTick - firstTick + 1, `${received} chunks came in ${lastTick - firstTick} ticks`)
})

scene(
  'every type of entity passes the strict checks as it appears, is hurt and dies',
  async ({ at, client, settle }) => {
    const zookeeper = await client('Zookeeper')
    const kinds = gameData.entitiesArray.map(({ name }) => name).filter((name) => name !== 'player')
    await server.command('tick freeze')
    const results = await Promise.all(kinds.map((kind) => server.attempt(`summon ${kind} ${words(at(6, 0, 6))} {NoAI:1}`)))
    const summoned = kinds.filter((_, index) => results[index].ok)
    assert.ok(['zombie', 'ender_dragon', 'arrow', 'text_display', 'oak_boat'].every((kind) => summoned.includes(kind)))
    const unseen = () => summoned.filter((kind) => zookeeper.strict.entities.ofKind(kind).length === 0)
    await becomes(unseen, [])

    await server.command('tick unfreeze')
    for (const line of ['effect give @e[type=!player] glowing', 'damage @e[type=!player] 1', 'kill @e[type=!player]']) {
      await server.command(line)
      await settle(zookeeper)
    }
    await becomes(unseen, summoned)
  },
)

scene('a client sends every play packet as the game would, and stays connected', async ({ at, client, settle }) => {
  const player = await client('Vanilla')
  await server.command('give Vanilla diamond_sword', `summon iron_golem ${words(at(-2, 0, 0))} {NoAI:1}`)
  const golem = await until(() => player.strict.entities.ofKind('iron_golem')[0])
  for (const mode of ['survival', 'creative', 'adventure', 'spectator']) {
    // An operator is spared the limit on chat.
    await server.command(`gamemode ${mode} Vanilla`, ...(mode === 'creative' ? ['op Vanilla'] : []))
    for (const packets of Object.values(everyPlayPacket(player, at(2, -1, 0), golem.id))) {
      for (const [name, packet] of packets) player.send(name, packet)
      player.send('tick_end')
    }
    await settle(player)
    await player.acknowledged()
  }
  await player.hears(/<Vanilla> signed and sealed/)
  await player.hears(/tutorial/)
  assert.deepEqual([...player.received('ping_response')[0].id], [0, 42])

  // A keep-alive may only be an answer, so this waits for the server's first.
  await becomes(() => packetNames('play', 'toServer').filter((name) => !player.sentInPlay.has(name)), [])
  await settle(player)
})
