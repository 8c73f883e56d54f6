import assert from 'node:assert/strict'
import { sharedServer, words } from './support/stage.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer()
const NO_CRACK = -1

scene('a bot in a shelter sees cracks, then a breach, and takes damage', async ({ at, bot }) => {
  const sleeper = await bot('Sleeper')
  await server.command(`fill ${words(at(-3, -1, -3))} ${words(at(3, 3, 3))} stone hollow`)
  const opening = [at(3, 0, 0), at(3, 1, 0)]
  const blocksSeen = () => opening.map((block) => sleeper.blockAt(block).name)
  await becomes(blocksSeen, ['stone', 'stone'])

  await server.command(`siege spawn 1 ${words(at(7, 0, 0))}`)
  await until(() => sleeper.nearestEntity(({ name }) => name === 'zombie'))
  await becomes(blocksSeen, ['air', 'air'])
  await sleeper.connection.roundTrip()
  for (const block of opening) {
    const cracks = sleeper.connection.received('block_break_animation').filter(({ location }) => block.equals(location))
    const stages = new Set(cracks.map(({ destroyStage }) => destroyStage))
    assert.deepEqual([...stages], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, NO_CRACK])
  }

  await until(() => sleeper.health < 20)
  const healths = sleeper.connection.received('update_health').map(({ health }) => health)
  assert.equal(
    healths.find((health) => health < 20),
    17,
  )
  await server.command('siege stop')
  await until(() => !sleeper.nearestEntity(({ name }) => name === 'zombie'))
})

replayOfAllScenes()
