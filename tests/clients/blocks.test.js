import assert from 'node:assert/strict'
import { Vec3 } from 'vec3'
import { DIG, UP, clickOnTop, contents, digPacket, face, seesBlock, seesEntity, walkTo } from './support/actions.js'
import { gameData } from './support/game-data.js'
import { sharedServer, words } from './support/stage.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer()

/** The last state that a client was sent for a block, by name. */
function lastToldOf(client, { x, y, z }) {
  const change = client
    .received('block_change')
    .findLast(({ location }) => location.x === x && location.y === y && location.z === z)
  return gameData.blocksByStateId[change?.type]?.name
}

scene(
  'a second bot sees a block being placed, cracked and broken, and the digger picks it up',
  async ({ at, bot, equip }) => {
    const [builder, watcher] = await Promise.all([bot('Builder'), bot('Watcher', at(-5, 0, 0))])
    const spot = at(3, 0, 0)
    await equip(builder, 'oak_log')
    await builder.placeBlock(builder.blockAt(at(3, -1, 0)), UP)
    await seesBlock(watcher, spot, 'oak_log')
    await becomes(() => contents(builder.inventory), {})

    // mineflayer takes the game's time for it, which is three seconds.
    await builder.dig(builder.blockAt(spot), true)
    await seesBlock(watcher, spot, 'air')
    const stages = watcher.connection.received('block_break_animation').map(({ destroyStage }) => destroyStage)
    const cracks = stages.filter((stage) => stage >= 0 && stage <= 9)
    assert.ok(cracks.length > 1)
    assert.deepEqual(cracks, cracks.toSorted())
    assert.deepEqual(builder.connection.received('block_break_animation'), [], 'the game draws its own cracks')

    const drop = await seesEntity(watcher, 'item')
    assert.equal(await until(() => drop.getDroppedItem()?.name), 'oak_log')
    await walkTo(builder, spot)
    await becomes(() => contents(builder.inventory), { 36: '1 oak_log' })
    await until(() => !drop.isValid)
    assert.equal(watcher.connection.received('collect')[0].collectorEntityId, builder.entity.id)
  },
)

scene('placed blocks face the way that they do in the game', async ({ at, bot, equip }) => {
  const builder = await bot('Mason')
  const place = async (item, against, side) => {
    await equip(builder, item)
    await face(builder, against.offset(0.5, 0.5, 0.5))
    await builder.placeBlock(builder.blockAt(against), side)
    return (await seesBlock(builder, against.plus(side), item)).getProperties()
  }
  assert.equal((await place('oak_stairs', at(3, -1, 0), UP)).facing, 'east')
  assert.equal((await place('furnace', at(0, -1, 3), UP)).facing, 'north')
  assert.equal((await place('oak_log', at(0, 0, 3), new Vec3(0, 0, -1))).axis, 'z')
})

scene('a door is placed whole, and both halves open for everyone', async ({ at, bot, equip }) => {
  const [builder, watcher] = await Promise.all([bot('Joiner'), bot('Neighbour', at(-3, 0, 0))])
  const halves = () =>
    [at(2, 0, 0), at(2, 1, 0)]
      .map((spot) => watcher.blockAt(spot).getProperties())
      .map(({ half, open }) => [half, open])
  await equip(builder, 'oak_door')
  await builder.placeBlock(builder.blockAt(at(2, -1, 0)), UP)
  await becomes(halves, [
    ['lower', false],
    ['upper', false],
  ])
  builder.connection.send('block_place', clickOnTop(at(2, 0, 0)))
  await becomes(halves, [
    ['lower', true],
    ['upper', true],
  ])
})

scene('finishing a dig too soon is refused, and acknowledged after the true block', async ({ at, client, settle }) => {
  const spot = at(2, 0, 0)
  // By hand, obsidian takes 250 seconds.
  await server.command(`setblock ${words(spot)} obsidian`)
  const digger = await client('Hasty')
  digger.send('block_dig', digPacket(DIG.start, spot))
  digger.send('block_dig', digPacket(DIG.finish, spot))
  await digger.acknowledged()
  assert.equal(lastToldOf(digger, spot), 'obsidian')
  await settle(digger)
  assert.equal(await server.block(spot), 'obsidian')
})

scene(
  'digging and placing out of reach are refused, and acknowledged after the true blocks',
  async ({ at, client, settle }) => {
    const builder = await client('LongArm')
    await server.command('gamemode creative LongArm', 'give LongArm stone')
    const [near, far] = [at(2, -1, 0), at(9, -1, 0)]
    builder.send('block_place', clickOnTop(far))
    await builder.acknowledged()
    assert.deepEqual([lastToldOf(builder, far), lastToldOf(builder, far.plus(UP))], ['grass_block', 'air'])
    builder.send('block_dig', digPacket(DIG.start, far))
    await builder.acknowledged()
    await settle(builder)
    assert.match(await server.block(far), /^grass_block/)
    assert.equal(await server.block(far.plus(UP)), 'air')

    builder.send('block_place', clickOnTop(near))
    await builder.acknowledged()
    assert.equal(lastToldOf(builder, near.plus(UP)), 'stone')
  },
)

scene('a block cannot be placed inside a player, and stays in the inventory', async ({ at, bot, equip, settle }) => {
  const builder = await bot('Cramped')
  await equip(builder, 'stone')
  builder.connection.send('block_place', clickOnTop(at(0, -1, 0)))
  await settle(builder)
  assert.equal(await server.block(at(0, 0, 0)), 'air')
  assert.deepEqual(contents(builder.inventory), { 36: '1 stone' })
})

scene(
  'creative mode breaks at once and places for free; adventure and spectator do neither',
  async ({ at, bot, equip, settle }) => {
    const player = await bot('Moody')
    await equip(player, 'stone')
    const [target, floor] = [at(2, 0, 0), at(0, -1, 2)]
    const attempt = async (mode, block) => {
      await server.command(`gamemode ${mode} Moody`, `setblock ${words(target)} ${block}`)
      await until(() => player.game.gameMode === mode)
      player.connection.send('block_dig', digPacket(DIG.start, target))
      player.connection.send('block_place', clickOnTop(floor))
      await settle(player)
      return [await server.block(target), await server.block(floor.plus(UP))]
    }
    // In survival mode, a slime block breaks at a touch.
    assert.deepEqual(await attempt('adventure', 'slime_block'), ['slime_block', 'air'])
    assert.deepEqual(await attempt('spectator', 'slime_block'), ['slime_block', 'air'])
    assert.deepEqual(await attempt('creative', 'obsidian'), ['air', 'stone'])
    assert.deepEqual(contents(player.inventory), { 36: '1 stone' })
  },
)

scene('a large fill reaches a bot, and so does a chunk with many kinds of block', async ({ at, bot }) => {
  // More than 256 states in a section need the direct palette.
  const kinds = gameData.blocksArray.filter(({ boundingBox }) => boundingBox === 'block').slice(0, 300)
  const spot = (index) => at((index % 8) - 8, 16 + (index >> 6), ((index >> 3) % 8) - 8)
  await server.command(...kinds.map(({ name }, index) => `setblock ${words(spot(index))} ${name} strict`))
  const visitor = await bot('Visitor')
  await becomes(
    () => kinds.map((_, index) => visitor.blockAt(spot(index))?.name),
    kinds.map(({ name }) => name),
  )

  await server.command(`fill ${words(at(-20, -4, -20))} ${words(at(20, -1, 20))} glowstone`)
  for (const corner of [at(-20, -4, -20), at(20, -1, 20), at(0, -2, 0)]) await seesBlock(visitor, corner, 'glowstone')
})

replayOfAllScenes()
