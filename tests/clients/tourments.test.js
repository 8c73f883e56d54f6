import assert from 'node:assert/strict'
import { Vec3 } from 'vec3'
import { clickOnTop, face, seesBlock, seesEntity } from './support/actions.js'
import { sharedServer, words } from './support/stage.js'
import { plain } from './support/text.js'
import { becomes, until } from './support/wait.js'

// These rats keep still and these heroes last, so that a slow machine changes nothing.
const { server, scene, replayOfAllScenes } = sharedServer({
  files: {
    'plugins/Tourments/config.yml': 'rat: {patrol-range: 0, attack-range: 0}\nsentinel: {projectile-attack: 4}\n',
    'plugins/Tourments/levels/trial.txt': 'Objet1 - levier_2_1_5\nEnnemi1 - sentinelle_8_2_99_5\n',
  },
})
const TICKS_BETWEEN_STRIKES = 10
const OFF_HAND = 45

const healthOf = async (id) => (await server.entity(id))?.health
const sidebar = (bot) => bot.connection.strict.displays.sidebar?.lines
const actionBars = (bot) => bot.connection.received('action_bar').map(({ text }) => plain(text))

/** Looks at a height above a mob's feet, clicks, and resolves to what the action bar says of it. */
async function strike(bot, mob, height, click = () => bot.attack(mob)) {
  await server.passTicks(TICKS_BETWEEN_STRIKES)
  await face(bot, mob.position.offset(0, height, 0))
  const told = actionBars(bot).length
  click()
  return until(() => actionBars(bot)[told])
}

scene('a high strike misses a rat, and low ones kill it', async ({ at, bot }) => {
  const hero = await bot('Hero')
  const { id } = await server.command(`tourments spawn rat ${words(at(2, 0, 0))}`)
  const rat = await seesEntity(hero, 'silverfish')
  await becomes(() => sidebar(hero), ['HP: 200/200', 'Energy: 100/100', 'XP: 0'])
  await becomes(() => hero.health, 200)

  assert.equal(await strike(hero, rat, 3), 'Strike high: too high for the Rat')
  assert.equal(await strike(hero, rat, 1.6), 'Strike neutral: too high for the Rat')
  assert.equal(await healthOf(id), 31)

  assert.equal(await strike(hero, rat, 0.2), 'Strike low: 17 to the Rat')
  await becomes(() => healthOf(id), 14)
  await strike(hero, rat, 0.2)
  await until(() => !rat.isValid)
  // Level 3 runs from 27 to 39 points.
  await becomes(() => [sidebar(hero)?.[2], hero.experience.level], ['XP: 34', 3])
})

scene('a swing at the air strikes what is in front, and low from a crouch', async ({ at, bot, settle }) => {
  const hero = await bot('Croucher')
  const { id } = await server.command(`tourments spawn rat ${words(at(2, 0, 0))}`)
  const { id: behind } = await server.command(`tourments spawn rat ${words(at(-2, 0, 0))}`)
  hero.setControlState('sneak', true)
  await settle(hero)
  const ahead = { position: at(2.5, 0, 0.5) }
  assert.equal(await strike(hero, ahead, 1.5, () => hero.swingArm()), 'Strike low: 17 to the Rat')
  assert.deepEqual([await healthOf(id), await healthOf(behind)], [14, 31])
})

scene('a strike on the move is level rather than neutral', async ({ at, bot }) => {
  const hero = await bot('Runner')
  await server.command(`tourments spawn rat ${words(at(0, 0, 9))}`)
  await until(() => sidebar(hero))
  await face(hero, at(50, 1.6, 0.5))
  hero.setControlState('forward', true)
  await until(() => {
    hero.swingArm()
    return actionBars(hero).includes('Strike level: nothing in reach')
  })
  hero.clearControlStates()
})

scene('in a level, a lever wakes a sentinel and the lent shield parries it', async ({ bot, settle }) => {
  const hero = await bot('Knight')
  hero.chat('/tourments play trial')
  const lever = new Vec3(2, 65, -3)
  await seesBlock(hero, lever, 'lever')
  await until(() => hero.entity.onGround && hero.inventory.slots[OFF_HAND]?.name === 'shield')
  await settle(hero)
  hero.connection.send('block_place', clickOnTop(lever))
  await becomes(() => hero.blockAt(lever).getProperties().powered, true)
  await settle(hero)
  hero.activateItem(true)
  await until(() => actionBars(hero).includes('Parried: -1 HP'))
  await until(() => /^Energy: [89]\d\//.test(sidebar(hero)[1]))

  hero.chat('/tourments quit')
  await becomes(() => [hero.health, hero.inventory.slots[OFF_HAND], sidebar(hero)], [20, null, undefined])
})

scene('the boss has a bar, sounds and particles, and a player cannot walk past it', async ({ at, bot }) => {
  const hero = await bot('Challenger')
  await server.command('effect give Challenger resistance 600 4', `tourments spawn grandPutride ${words(at(5, 0, 0))}`)
  const boss = await seesEntity(hero, 'zombie')
  await until(() => hero.connection.received('boss_bar').length > 0)
  await face(hero, boss.position.offset(50, 1.6, 0))
  const teleports = hero.connection.received('position').length
  hero.setControlState('forward', true)
  await until(() => hero.connection.received('position').length > teleports + 2)
  hero.clearControlStates()
  assert.ok((await server.entity('Challenger')).x < boss.position.x)
  await until(() => hero.connection.received('world_particles').length > 1)
  assert.ok(hero.connection.received('sound_effect').length > 1)
})

replayOfAllScenes()
