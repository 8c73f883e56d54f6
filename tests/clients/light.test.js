import assert from 'node:assert/strict'
import { GROUND, sharedServer, words } from './support/stage.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer()

/** Keeps the light that a connection is sent from now on, and returns a function that looks a block's up. */
function watchLight(bot) {
  const chunks = new Map()
  bot._client.on('map_chunk', (packet) => chunks.set(`${packet.x},${packet.z}`, packet))
  bot._client.on('update_light', (packet) => chunks.set(`${packet.chunkX},${packet.chunkZ}`, packet))
  return (kind, { x, y, z }) => {
    const packet = chunks.get(`${x >> 4},${z >> 4}`)
    if (!packet) return undefined
    const mask = packet[`${kind}LightMask`][0]?.[1] ?? 0
    const section = (y >> 4) + 5
    if (!((mask >> section) & 1)) return 0
    const earlier = (mask & ((1 << section) - 1)).toString(2).replaceAll('0', '').length
    const index = ((y & 15) << 8) | ((z & 15) << 4) | (x & 15)
    return (packet[`${kind}Light`][earlier][index >> 1] >> ((index & 1) * 4)) & 15
  }
}

// A plot's middle is the middle of a chunk, so x = 7 is that chunk's last column.
scene('a chunk arrives lit by a torch and shaded by a roof in the next one', async ({ at, bot, teleport }) => {
  await server.command(`setblock ${words(at(7, 0, 0))} torch`, `fill ${words(at(-8, 3, -8))} ${words(at(9, 3, 23))} stone`)
  const visitor = await bot('Visitor', null)
  const light = watchLight(visitor)
  await teleport(visitor, at(0, 0, 0))
  await becomes(() => [7, 8, 20, 21].map((x) => light('block', at(x, 0, 0))), [14, 13, 1, 0])
  await becomes(() => [10, 9, 8, 7].map((x) => light('sky', at(x, 0, 8))), [15, 14, 13, 12])
})

scene('a chunk that is sent again whole brings its neighbours new light', async ({ at, bot }) => {
  const watcher = await bot('Watcher')
  await until(() => [-32, 32].every((x) => [-32, 32].every((z) => watcher.blockAt(at(x, 0, z)))))
  const light = watchLight(watcher)
  await server.command(`fill ${words(at(-8, 10, -8))} ${words(at(7, 15, 7))} glowstone`)
  await becomes(() => [at(8, 10, 0), at(-9, 10, -9), at(0, 9, 0)].map((spot) => light('block', spot)), [14, 13, 14])
})

scene('land that changes in every tick still reaches a bot', async ({ at, bot }) => {
  let isChanging = true
  const changes = (async () => {
    for (let turn = 0; isChanging; turn++)
      await server.command(`setblock ${words(at(turn % 7, 5, 0))} ${turn % 2 ? 'glowstone' : 'stone'}`)
  })()
  try {
    assert.equal((await bot('Patient')).entity.position.y, GROUND)
  } finally {
    isChanging = false
    await changes
  }
})

replayOfAllScenes()
