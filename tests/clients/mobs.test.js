// How mobs look to a client, where that differs by kind.
import assert from 'node:assert/strict'
import { fixturePlugin } from './support/server.js'
import { sharedServer, words } from './support/stage.js'
import { becomes, until } from './support/wait.js'

const { server, scene } = sharedServer({ files: { 'plugins/probe.wasm': await fixturePlugin('probe') } })

const metadataOf = (client, kind) => client.strict.entities.ofKind(kind)[0]?.metadata ?? {}

scene('a baby is drawn as one, and then as grown', async ({ at, client }) => {
  const watcher = await client('Nanny')
  for (const kind of ['cow', 'villager', 'zombie']) {
    const { id } = await server.command(`summon ${kind} ${words(at(3, 0, 0))} {NoAI:1}`)
    for (const isBaby of [true, false]) {
      await server.command(`probe call ${JSON.stringify([['entities.set-baby', id, isBaby]])}`)
      await becomes(() => metadataOf(watcher, kind).baby, isBaby)
    }
    await server.command(`kill ${id}`)
  }
})

scene("a guardian's beam, a creeper's swelling and an evoker's fangs are shown", async ({ at, client }) => {
  const victim = await client('Victim')
  await server.command('effect give Victim resistance 600 4')
  const showsUntilKilled = async (kind, distance, isShown) => {
    await server.command(`summon ${kind} ${words(at(distance, 0, 0))}`)
    // A player who has just joined is spared until they act.
    victim.moveTo({ ...victim.position, z: victim.position.z + 0.1 })
    await until(isShown)
    await server.attempt(`kill @e[type=${kind}]`)
  }
  await showsUntilKilled('guardian', 6, () => metadataOf(victim, 'guardian').attack_target === victim.entityId)
  await showsUntilKilled('creeper', 2, () => metadataOf(victim, 'creeper').swell_dir === 1)
  await showsUntilKilled('evoker', 6, () => victim.received('entity_status').some((it) => it.entityStatus === 4))
  await server.attempt('kill @e[type=vex]')
  assert.ok((await server.entity('Victim')).health > 0)
})
