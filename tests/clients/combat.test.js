import assert from 'node:assert/strict'
import { contents, face, seesEntity } from './support/actions.js'
import { gameData } from './support/game-data.js'
import { sharedServer, words } from './support/stage.js'
import { plain } from './support/text.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer()
const TICKS_TO_CHARGE_SWORD = 13
const TICKS_TO_DRAW_BOW = 20
const TICKS_TO_RAISE_SHIELD = 5
const DEATH_STATUS = 3

const healthOf = async (target) => (await server.entity(target))?.health

async function strike(bot, target) {
  await server.passTicks(TICKS_TO_CHARGE_SWORD)
  bot.attack(target)
}

scene('a diamond sword deals 7, and a second blow kills a cow', async ({ at, bot, equip }) => {
  const butcher = await bot('Butcher')
  await equip(butcher, 'diamond_sword')
  // The wall keeps the cow within reach after the knock-back.
  const { id } = await server.command(
    `fill ${words(at(3, 0, -1))} ${words(at(3, 3, 1))} stone`,
    `summon cow ${words(at(2, 0, 0))} {NoAI:1}`,
  )
  const cow = await seesEntity(butcher, 'cow')
  await strike(butcher, cow)
  await becomes(() => healthOf(id), 3)
  await until(() => butcher.connection.received('damage_event').some(({ entityId }) => entityId === cow.id))

  await strike(butcher, cow)
  await until(() => !cow.isValid)
  const statuses = butcher.connection.received('entity_status').filter(({ entityId }) => entityId === cow.id)
  assert.ok(statuses.some(({ entityStatus }) => entityStatus === DEATH_STATUS))
})

scene('a blow from out of reach is refused', async ({ at, bot, settle }) => {
  const player = await bot('Optimist')
  const { id } = await server.command(`summon cow ${words(at(9, 0, 0))} {NoAI:1}`)
  player.attack(await seesEntity(player, 'cow'))
  await settle(player)
  assert.equal(await healthOf(id), 10)
})

scene('armour softens a blow, which also pushes the victim away', async ({ at, bot, equip }) => {
  const [attacker, victim] = await Promise.all([bot('Knight'), bot('Squire', at(2, 0, 0))])
  await Promise.all([equip(attacker, 'diamond_sword'), equip(victim, 'iron_chestplate', { slot: 'torso' })])
  await strike(attacker, await seesEntity(attacker, 'Squire'))
  // 6 points of armour, less half the 7 damage, take 2.5 x 4 % off.
  await becomes(() => victim.health, Math.fround(20 - 7 * 0.9))
  const push = await until(() =>
    victim.connection.received('entity_velocity').find(({ entityId }) => entityId === victim.entity.id),
  )
  assert.ok(push.velocity.x > 0)
})

scene('a raised shield stops a blow from the front, and not from behind', async ({ at, bot, equip, settle }) => {
  const [attacker, victim] = await Promise.all([bot('Raider'), bot('Guard', at(2, 0, 0))])
  await equip(victim, 'shield', { slot: 'off-hand' })
  const target = await seesEntity(attacker, 'Guard')
  await face(victim, at(-9, 1, 0))
  victim.activateItem(true)
  await settle(victim)
  await server.passTicks(TICKS_TO_RAISE_SHIELD)
  await strike(attacker, target)
  await settle(attacker)
  assert.equal(await healthOf('Guard'), 20)

  await face(victim, at(9, 1, 0))
  await settle(victim)
  await strike(attacker, target)
  await becomes(() => victim.health, 19)
})

scene('a drawn bow spends an arrow, which flies and hurts', async ({ at, bot, equip, settle }) => {
  const archer = await bot('Archer')
  await equip(archer, 'bow')
  const { id } = await server.command('give Archer arrow 2', `summon iron_golem ${words(at(10, 0, 0))} {NoAI:1}`)
  await face(archer, at(10.5, 1.8, 0.5))
  archer.activateItem()
  await settle(archer)
  await server.passTicks(TICKS_TO_DRAW_BOW)
  archer.deactivateItem()
  // A full draw deals 6, and up to 5 more as a critical hit.
  const lost = await until(async () => 100 - (await healthOf(id)))
  assert.ok(lost >= 6 && lost <= 11, `${lost}`)
  await becomes(() => contents(archer.inventory), { 36: '1 bow', 37: '1 arrow' })
  assert.ok(archer.connection.received('spawn_entity').some(({ type }) => type === gameData.entitiesByName.arrow.id))
})

scene('a player dies, respawns with their items, and is seen again', async ({ bot, equip }) => {
  const [victim, watcher] = await Promise.all([bot('Victim'), bot('Mourner', null)])
  await equip(victim, 'emerald', { count: 4 })
  await server.command('damage Victim 100 fall')
  const { message } = await until(() => victim.connection.received('death_combat_event')[0])
  assert.match(plain(message), /hit the ground too hard/)
  await until(() => !victim.isAlive)

  victim.respawn()
  await becomes(() => victim.health, 20)
  await seesEntity(watcher, 'Victim')
  await until(() => victim.entity.position.distanceTo(watcher.entity.position) < 1)
  await becomes(() => contents(victim.inventory), { 36: '4 emerald' })
})

scene('a player who dies in sight of another is shown afresh after respawning', async ({ bot }) => {
  const [victim, watcher] = await Promise.all([bot('Lazarus', null), bot('Witness', null)])
  const { id } = await seesEntity(watcher, 'Lazarus')
  const spawns = () => watcher.connection.received('spawn_entity').filter(({ entityId }) => entityId === id).length
  await server.command('kill Lazarus')
  await until(() => !victim.isAlive)
  victim.respawn()
  // The game never stands a dead entity up again.
  await becomes(spawns, 2)
})

scene('an effect reaches the player, and is taken away', async ({ bot }) => {
  const player = await bot('Runner')
  const speed = gameData.effectsByName.Speed.id
  await server.command('effect give Runner speed 60 1')
  await becomes(() => player.entity.effects[speed]?.amplifier, 1)
  await server.command('effect clear Runner')
  await becomes(() => player.entity.effects[speed], undefined)
})

replayOfAllScenes()
