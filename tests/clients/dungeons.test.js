// Two parties in one shared world, and a chest, as game clients meet them.
import assert from 'node:assert/strict'
import { Vec3 } from 'vec3'
import { contents, face, seesBlock, seesEntity } from './support/actions.js'
import { sharedServer } from './support/stage.js'
import { becomes, until } from './support/wait.js'

/** The zombie cannot walk, so it hurts only someone who stands beside it. */
const PIT = `
isolation: SHARED_WORLD_SLOTS
template: world
origin: [0, 62, 0]
size: [32, 8, 16]
spawnPoint: [2, 64, 8]
rooms:
  pit: {from: [0, 64, 0], to: [31, 69, 15]}
mobs:
  guard:
    room: pit
    positions: [12, 64, 8]
    entityType: ZOMBIE
    attributes: {maxHealth: 2, movementSpeed: 0}
    onCleared: {lootChest: prize, triggerSound: block.chest.open, particleEffect: flame}
npcs:
  porter: {definition: gravedigger, spawnLocation: [4, 64, 8]}
chests:
  sack: {npcAnchor: porter, lootTable: {item: bread, amount: 3}}
  prize: {location: [10, 64, 10], manualMode: true, lootTable: diamond}
`
const SLOT_SPACING = 2048

const { server, scene, replayOfAllScenes } = sharedServer({ files: { 'plugins/Dungeons/dungeons/pit.yml': PIT } })

const shown = (bot, kind) => bot.connection.strict.entities.ofKind(kind).length
const zombieAt = (bot, x) =>
  until(() => bot.nearestEntity(({ name, position }) => name === 'zombie' && position.x === x))
const healthOf = async (target) => (await server.entity(target)).health

async function enter(bot, slot) {
  bot.chat('/dungeon enter pit')
  await until(() => bot.entity.position.x === slot * SLOT_SPACING + 2.5 && bot.entity.onGround)
  return Promise.all([seesEntity(bot, 'villager'), seesEntity(bot, 'zombie')])
}

async function goTo(bot, x, z) {
  await server.command(`in pit_shared tp ${bot.username} ${x} 64 ${z}`)
  await until(() => bot.entity.position.x === x + 0.5 && bot.entity.onGround)
}

async function strike(bot, mob) {
  await face(bot, mob.position.offset(0, 1, 0))
  await server.passTicks(10)
  bot.attack(mob)
}

scene("two runs in one world cannot see each other's NPC, or touch each other's mobs", async ({ bot, settle }) => {
  const bots = [await bot('Alex'), await bot('Sam')]
  for (const [slot, player] of bots.entries()) await enter(player, slot)
  const runs = await server.command('dungeon status')
  assert.deepEqual(
    runs.map(({ world, members, mobs_alive }) => [world, members, mobs_alive]),
    bots.map(({ username }) => ['pit_shared', [username], 1]),
  )
  const guards = (await server.command('entities @e[type=zombie]')).sort((a, b) => a.x - b.x)

  // Each goes to stand beside the other's zombie.
  for (const [slot, player] of bots.entries()) {
    const x = (1 - slot) * SLOT_SPACING + 11
    await goTo(player, x, 8)
    await strike(player, await zombieAt(player, x + 1.5))
    await settle(player)
  }
  await server.passTicks(60)
  for (const [slot, player] of bots.entries()) {
    await settle(player)
    assert.deepEqual([shown(player, 'villager'), player.health, await healthOf(guards[slot].id)], [0, 20, 2])
  }

  // From the same place, its own party's player is attacked, can strike back, and sees the NPC.
  const [alex, sam] = bots
  await goTo(alex, 13, 8)
  await until(() => alex.health < 20)
  await strike(alex, await zombieAt(alex, 12.5))
  await until(async () => (await server.entity(guards[0].id))?.health !== 2)
  await settle(sam)
  assert.deepEqual([shown(alex, 'villager'), shown(sam, 'villager'), sam.health], [1, 0, 20])

  for (const player of bots) player.chat('/dungeon leave')
  await becomes(() => server.command('dungeon status'), [])
})

scene("a player takes an NPC's loot, opens the chest that a kill brings, and leaves", async ({ at, bot }) => {
  const kim = await bot('Kim')
  const [porter, zombie] = await enter(kim, 0)
  await kim.activateEntity(porter)
  const menu = await until(() => kim.currentWindow)
  await becomes(() => contents(menu), { 0: '3 bread' })
  const [windowId, stateId] = [menu.id, kim.connection.strict.windows.stateId]
  kim.connection.send('window_click', { windowId, stateId, slot: 0, mouseButton: 0, mode: 0, changedSlots: [] })
  const inventory = async () => (await server.command('player Kim status')).inventory
  await becomes(inventory, [{ item: 'minecraft:bread', count: 3 }])
  await until(() => kim.currentWindow && !kim.currentWindow.slots[0])
  kim.closeWindow(kim.currentWindow)

  await goTo(kim, 10, 8)
  await server.command('effect give Kim strength')
  await strike(kim, zombie)
  const chest = await kim.openContainer(await seesBlock(kim, new Vec3(10, 64, 10), 'chest'))
  assert.deepEqual(chest.containerItems().map(({ name }) => name), ['diamond'])
  chest.close()

  kim.chat('/dungeon leave')
  await until(() => kim.entity.position.floored().equals(at(0, 0, 0)))
  assert.equal(shown(kim, 'villager'), 0)
})

replayOfAllScenes()
