import assert from 'node:assert/strict'
import { UP, clickOnTop, contents, face, seesBlock, seesEntity } from './support/actions.js'
import { gameData } from './support/game-data.js'
import { sharedServer, words } from './support/stage.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer()

scene('a bucket is emptied where a bot looks, and filled again from the source', async ({ at, bot, equip }) => {
  const carrier = await bot('Carrier')
  await equip(carrier, 'water_bucket')
  await face(carrier, at(3.5, 0, 0.5))
  // The game clicks the block first, and then the air.
  carrier.connection.send('block_place', clickOnTop(at(3, -1, 0)))
  carrier.activateItem()
  await seesBlock(carrier, at(3, 0, 0), 'water')
  await becomes(() => contents(carrier.inventory), { 36: '1 bucket' })
  await seesBlock(carrier, at(4, 0, 0), 'water')

  carrier.activateItem()
  await becomes(() => contents(carrier.inventory), { 36: '1 water_bucket' })
  await seesBlock(carrier, at(4, 0, 0), 'air')
})

scene('a bucket follows the look in its own packet, which no move has told of yet', async ({ at, client }) => {
  const hasty = await client('Flick')
  await server.command('give Flick lava_bucket')
  // From eyes 1.62 above the ground, this meets it 1.93 blocks to the south.
  hasty.send('use_item', { hand: 0, rotation: { x: 0, y: 40 } })
  await hasty.acknowledged()
  assert.match(await server.block(at(0, 0, 2)), /^lava/)
  await server.command(`setblock ${words(at(0, 0, 2))} air`)
})

scene('lit TNT is shown with its fuse, and leaves a crater', async ({ at, bot, equip }) => {
  const sapper = await bot('Sapper')
  await server.command('gamemode creative Sapper', `setblock ${words(at(4, 0, 0))} tnt`)
  await equip(sapper, 'flint_and_steel')
  sapper.connection.send('block_place', clickOnTop(at(4, 0, 0)))
  const tnt = await seesEntity(sapper, 'tnt')
  const fuse = await until(() => tnt.metadata[gameData.entitiesByName.tnt.metadataKeys.indexOf('fuse')])
  assert.ok(fuse > 60 && fuse <= 80, `${fuse}`)
  await seesBlock(sapper, at(4, -1, 0), 'air')
  await until(() => !tnt.isValid)
})

scene('sand is seen to fall as sand, and a fence joins the one beside it', async ({ at, bot, equip }) => {
  const builder = await bot('Fencer')
  await server.command(`setblock ${words(at(-3, 12, 0))} sand`, `setblock ${words(at(3, 0, 0))} oak_fence`)
  const falling = await seesEntity(builder, 'falling_block')
  const spawn = builder.connection.received('spawn_entity').find(({ entityId }) => entityId === falling.id)
  assert.equal(gameData.blocksByStateId[spawn.objectData].name, 'sand')
  await seesBlock(builder, at(-3, 0, 0), 'sand')

  await equip(builder, 'oak_fence')
  await builder.placeBlock(builder.blockAt(at(2, -1, 0)), UP)
  const sides = (x) => builder.blockAt(at(x, 0, 0)).getProperties()
  await becomes(() => [sides(2).east, sides(3).west], [true, true])
})

replayOfAllScenes()
