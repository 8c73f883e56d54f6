import assert from 'node:assert/strict'
import { seesEntity } from './support/actions.js'
import { gameData } from './support/game-data.js'
import { sharedServer, words } from './support/stage.js'
import { plain } from './support/text.js'
import { becomes, until } from './support/wait.js'

const POWERS = `invulnerability_fire invulnerability_knockback invulnerability_arrow attack_push skeleton_tracking_arrow
  attack_fire attack_vacuum shield_wall attack_freeze corpse attack_blinding attack_poison attack_gravity movement_speed
  lightning_bolts attack_wither taze attack_lightning arrow_rain attack_weakness arrow_fireworks`.split(/\s+/)
const song = (disc) => `song: name=music_disc.${disc} length=600000`
const BOSSES = {
  ...Object.fromEntries(POWERS.map((power) => [power, `powers: [${power}.yml]`])),
  verse: `${song('cat')}\nphases: [refrain.yml:0.8, silent.yml:0.6, finale.yml:0.4]`,
  refrain: song('cat'),
  silent: '',
  finale: song('ward'),
  knight: `disguise: custom:knight
customDisguiseData: player knight setskin {"properties":[{"name":"textures","value":"dmFsdWU=","signature":"c2ln"}]}
eliteScript:
  Show:
    Events: [EliteMobSpawnEvent]
    Actions:
    - {action: SPAWN_PARTICLE, particles: [{particle: DUST_COLOR_TRANSITION, green: 0, blue: 0, toRed: 0, amount: 7}]}
    - {action: TITLE_MESSAGE, title: Beware, fadeIn: 3, duration: 40, fadeOut: 5, Target: NEARBY_PLAYERS}
    - {action: VISUAL_FREEZE, amount: 30, Target: NEARBY_PLAYERS}
    - {action: SPAWN_FALLING_BLOCK, material: ANVIL, offset: '2,8,0'}`,
}
const files = Object.fromEntries(
  Object.entries(BOSSES).map(([name, text]) => [`plugins/EliteMobs/custombosses/${name}.yml`, `ai: false\n${text}\n`]),
)
const { server, scene, replayOfAllScenes } = sharedServer({ files })
const TICKS_TO_CHARGE_SWORD = 13
const FIGHT_PATIENCE_MS = 300_000

const spawn = (file, place) => server.command(`em spawn bossAt ${file}.yml world ${words(place)}`)
const bars = (bot) => bot.connection.strict.displays.bossBars

/** Faces an entity, and runs until it is within `blocks`. */
async function approach(bot, entity, blocks) {
  await bot.lookAt(entity.position.offset(0, 1, 0), true)
  bot.setControlState('forward', bot.entity.position.xzDistanceTo(entity.position) > blocks)
}

async function fightUntilGone(bot, entity) {
  let ticks = 0
  await until(async () => {
    await approach(bot, entity, 2)
    await bot.waitForTicks(1)
    if (entity.isValid && ++ticks > TICKS_TO_CHARGE_SWORD && bot.entity.position.distanceTo(entity.position) < 3) {
      bot.attack(entity)
      ticks = 0
    }
    return !entity.isValid
  }, FIGHT_PATIENCE_MS)
  bot.clearControlStates()
}

scene('a bot fights the three-phase boss to its death, and picks up its loot', async ({ at, bot, equip }) => {
  const hunter = await bot('Hunter')
  await equip(hunter, 'netherite_sword')
  await server.command('effect give Hunter resistance 9999 4')
  await spawn('phase_1_boss', at(4, 0, 0))
  const phases = [
    ['stray', /Pale Huntsman/, 1],
    ['skeleton', /Thawed Huntsman/, 0.6],
    ['wither_skeleton', /Charred Huntsman/, 0.3],
  ]
  for (const [kind, name, share] of phases) {
    const boss = await seesEntity(hunter, kind)
    const { progress } = await until(() => bars(hunter).find(({ title }) => name.test(title)))
    assert.ok(progress <= Math.fround(share) && progress > share - 0.1, `${kind} begins at ${progress}`)
    await fightUntilGone(hunter, boss)
  }
  await hunter.connection.hears(/1\. Hunter, \d+\.\d\d damage/)
  await becomes(() => bars(hunter), [])

  const bow = await until(async () => {
    // A boss that dies at the bot's feet leaves nothing to walk to.
    const loot = hunter.nearestEntity(({ name }) => name === 'item')
    if (loot) await approach(hunter, loot, 0.5)
    return hunter.inventory.items().find(({ name }) => name === 'bow')
  })
  hunter.clearControlStates()
  assert.equal(plain(bow.customName), "The Huntsman's Bow")
})

scene('a song plays on through phases with the same or none, and stops for another', async ({ at, client, settle }) => {
  const listener = await client('Listener')
  // minecraft-data's ids for sounds are one more than the registry's.
  const names = () => listener.received('sound_effect').map(({ sound }) => gameData.sounds[sound.soundId + 1].name)
  const music = () => ({
    started: names().filter((name) => name.startsWith('music')),
    stopped: listener.received('stop_sound').map(({ sound }) => sound.replace('minecraft:', '')),
  })
  const nextPhase = () => server.command('damage @e[type=zombie] 10')
  await spawn('verse', at(4, 0, 0))
  await nextPhase()
  await nextPhase()
  await settle(listener)
  assert.deepEqual(music(), { started: ['music_disc.cat'], stopped: [] })
  await nextPhase()
  await becomes(music, { started: ['music_disc.cat', 'music_disc.ward'], stopped: ['music_disc.cat'] })
  await server.command('em kill')
  await becomes(() => music().stopped, ['music_disc.cat', 'music_disc.ward'])
})

scene('a player can see that a boss has a power, whichever it is', async ({ at, client }) => {
  const viewer = await client('Onlooker')
  for (const [place, power] of POWERS.entries()) {
    await spawn(power, at(place - 10, 0, 6))
    await until(() => viewer.received('world_particles').some(({ x }) => Math.floor(x) === at(place - 10, 0, 6).x))
  }
  await server.command('em kill')
})

scene("a client is shown a script's colours, title, frost and falling block, and a player disguise", async ({ at, client }) => {
  const viewer = await client('Squire')
  await spawn('knight', at(4, 0, 0))
  const values = (id) => viewer.received('entity_metadata').flatMap(({ metadata }) => metadata.filter(({ key }) => key === id))
  const TICKS_FROZEN = 7
  await until(() => values(TICKS_FROZEN).at(-1)?.value === 0)
  assert.equal(values(TICKS_FROZEN)[0].value, 30)
  assert.deepEqual(viewer.received('set_title_time').at(-1), { fadeIn: 3, stay: 40, fadeOut: 5 })
  const cloud = viewer.received('world_particles').find(({ amount }) => amount === 7)
  assert.deepEqual(Object.values(cloud.particle.data), [0xffff0000 | 0, 0xff00ffff | 0, 1])
  const spawned = (kind) => viewer.received('spawn_entity').find(({ type }) => type === gameData.entitiesByName[kind].id)
  assert.equal(spawned('falling_block').objectData, gameData.blocksByName.anvil.defaultState)
  assert.ok(spawned('mannequin'))
  assert.match(JSON.stringify(viewer.received('entity_metadata'), (_, it) => (typeof it === 'bigint' ? 0 : it)), /dmFsdWU=/)
  await server.command('em kill')
})

replayOfAllScenes()
