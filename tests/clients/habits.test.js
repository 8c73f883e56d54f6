// What the real game sends and expects, where mineflayer does otherwise.
import assert from 'node:assert/strict'
import { DIG, clickOnTop, digPacket } from './support/actions.js'
import { IN_AIR, ON_GROUND, SETTINGS } from './support/game-client.js'
import { gameData } from './support/game-data.js'
import { GROUND, sharedServer, words } from './support/stage.js'
import { plain } from './support/text.js'
import { becomes, until } from './support/wait.js'

/** The start of a PNG of 64 x 64 pixels. */
const ICON = Buffer.from('89504e470d0a1a0a0000000d4948445200000040000000400806000000', 'hex')
const GLIDING = 0x80
const { server, scene, replayOfAllScenes } = sharedServer({
  settings: { 'view-distance': 3 },
  files: { 'server-icon.png': ICON },
})

const seen = (client, kind) => until(() => client.strict.entities.ofKind(kind)[0])
const metadataOf = (client, id) => client.strict.entities.known.get(id)?.metadata ?? {}
const healthOf = async (id) => (await server.entity(id)).health
const summon = async (kind, place) => (await server.command(`summon ${kind} ${words(place)} {NoAI:1}`)).id

/** The last that a client was told of an attribute of its own. minecraft-data puts `generic.` before some names. */
function attribute(client, name) {
  const own = client.received('entity_update_attributes').filter(({ entityId }) => entityId === client.entityId)
  return own.flatMap(({ properties }) => properties).findLast(({ key }) => key.replace('generic.', '') === name)
}

function sounds(client) {
  const heard = [...client.received('sound_effect'), ...client.received('entity_sound_effect')]
  return heard.map(({ sound }) => gameData.soundsArray[sound.soundId].name)
}

const hears = (client, name) => until(() => sounds(client).includes(name))

/** The packet has the player's look, in degrees. */
async function useItem(client, yaw = 0, pitch = 0) {
  client.send('use_item', { hand: 0, rotation: { x: yaw, y: pitch } })
  await client.acknowledged()
}

scene("the tutorial's first wave is won with the game's own clicks on its markers", async ({ client, settle }) => {
  const player = await client('Novice')
  const shown = (label) =>
    Number(player.strict.displays.sidebar?.lines.find((line) => line.startsWith(label))?.match(/\d+/)[0])
  async function hold(pattern) {
    const stacks = () => [
      ...player.received('window_items').flatMap(({ items }) => items.map((item, slot) => ({ item, slot }))),
      ...player.received('set_slot'),
    ]
    const isNamed = ({ item }) => item.components?.some(({ type, data }) => type === 'custom_name' && pattern.test(plain(data)))
    player.send('held_item_slot', { slotId: (await until(() => stacks().findLast(isNamed))).slot - 36 })
  }
  player.send('chat_command', { command: 'etd join tutorial' })
  await becomes(() => shown('Gold'), 150)
  await hold(/Start/)
  await useItem(player)
  await until(() => player.strict.entities.ofKind('armor_stand').length === 3)
  await hold(/Basic Tower/)

  // The middle one of the three marked tiles is 34 8 34.
  const { world } = await server.entity('Novice')
  await server.command(`in ${world} tp Novice 36 8 34`)
  await settle(player)
  for (const towers of [1, 2, 3]) {
    player.rightClick((await seen(player, 'armor_stand')).id)
    await becomes(() => shown('Towers'), towers)
    await settle(player)
  }
  await until(async () => (await server.command('tick sprint 40', 'as Novice etd status')).wave === 2)
  assert.equal((await server.command('as Novice etd status')).lives, 20)

  const menus = player.received('open_window').length
  const isTower = ({ x, z }) => x === 34.5 && z === 34.5
  const { entityId } = player.received('spawn_entity').findLast((spawn) => isTower(spawn) && player.strict.entities.known.has(spawn.entityId))
  player.rightClick(entityId)
  await settle(player)
  assert.equal(player.received('open_window').length, menus + 1, 'four packets are one click')
})

scene('a spear hits by a stab, and a dragon by its parts', async ({ at, client, settle }) => {
  const [zombie, dragon] = [await summon('zombie', at(0, 0, 4)), await summon('ender_dragon', at(-10, 0, 0))]
  for (let pig = 0; pig < 9; pig++) await summon('pig', at(5, 0, pig))
  const player = await client('Lancer')
  await server.command('give Lancer iron_spear')
  player.lookAt(at(0.5, 1, 4.5))
  player.stab()
  await becomes(() => healthOf(zombie), 17)

  const { id } = await seen(player, 'ender_dragon')
  const spawn = player.received('spawn_entity').find(({ entityId }) => entityId === id)
  assert.equal(Math.abs(spawn.yaw), 128, 'a dragon is drawn backwards, so it is sent turned round')
  for (const part of [1, 8]) {
    // A blow knocks it out of reach.
    await server.command(`tp ${dragon} ${words(at(-10, 0, 0))}`)
    const before = await healthOf(dragon)
    await until(async () => {
      player.send('use_entity', { target: id + part, mouse: 1, sneaking: false })
      await settle(player)
      return (await healthOf(dragon)) < before
    })
  }
  await server.command('kill @e[type=ender_dragon]')
})

scene('elytra glide down unharmed, and others see it', async ({ at, client, settle }) => {
  const [glider, watcher] = [await client('Glider'), await client('Spotter', at(3, 0, 3))]
  await server.command('give Glider elytra')
  await useItem(glider)
  await server.command(`tp Glider ${words(at(0, 12, 0))}`)
  await until(() => glider.position.y === GROUND + 12)
  const [teleports, start] = [glider.received('position').length, glider.position]
  glider.startGliding()
  await until(() => [glider, watcher].every((client) => metadataOf(client, glider.entityId).shared_flags & GLIDING))
  for (let tick = 1; tick <= 32; tick++) {
    glider.moveTo({ ...start, x: start.x + 1.5 * tick, y: start.y - 0.375 * tick }, tick < 32 ? IN_AIR : ON_GROUND)
  }
  await until(() => !(metadataOf(glider, glider.entityId).shared_flags & GLIDING))
  await settle(glider)
  assert.deepEqual([glider.received('position').length, await healthOf('Glider')], [teleports, 20])
})

scene('a dig that comes whole after lag, and a second finish with no start, both happen', async ({ at, client }) => {
  const [digger, spot] = [await client('Lagger'), at(2, -2, 0)]
  digger.send('block_dig', digPacket(DIG.start, spot))
  digger.send('block_dig', digPacket(DIG.finish, spot))
  await becomes(() => server.block(spot), 'air')
  await server.command(`setblock ${words(spot)} dirt`)
  digger.send('block_dig', digPacket(DIG.finish, spot))
  await becomes(() => server.block(spot), 'air')
})

scene('enchantments that a client acts on are told as attributes', async ({ client, settle }) => {
  const player = await client('Adept')
  const names = ['mining_efficiency', 'sneaking_speed', 'submerged_mining_speed', 'water_movement_efficiency']
  const values = () => names.map((name) => attribute(player, name).value)
  await settle(player)
  assert.deepEqual(values(), [0, 0.3, 0.2, 0])
  for (const [piece, level] of [['helmet', 'aqua_affinity:1'], ['leggings', 'swift_sneak:3'], ['boots', 'depth_strider:3']]) {
    await server.command(`give Adept iron_${piece}[enchantments={${level}}]`)
    await useItem(player)
    await settle(player)
  }
  await server.command('give Adept iron_pickaxe[enchantments={efficiency:5}]')
  await settle(player)
  assert.deepEqual(values(), [26, 0.75, 1, 1])
})

scene('armour and speed are told as attributes, and all anew in another world', async ({ at, client, settle }) => {
  const player = await client('Knight')
  const shares = () => attribute(player, 'movement_speed').modifiers.map(({ uuid, amount }) => [uuid, amount])
  await server.command('give Knight diamond_chestplate', 'effect give Knight slowness 100 1', 'world create away')
  await useItem(player)
  player.send('entity_action', { entityId: player.entityId, actionId: 'start_sprinting', jumpBoost: 0 })
  await settle(player)
  assert.deepEqual(['armor', 'armor_toughness', 'movement_speed'].map((name) => attribute(player, name).value), [8, 2, 0.1])
  assert.deepEqual(shares(), [['minecraft:effect.slowness', -0.3], ['minecraft:sprinting', 0.3]])

  player.received('entity_update_attributes').length = 0
  await server.command('effect clear Knight', `in away tp Knight ${words(at(0, 0, 0))}`)
  await until(() => player.received('respawn').length > 0)
  await settle(player)
  assert.deepEqual([shares(), attribute(player, 'armor').value, attribute(player, 'max_health').value], [[], 8, 20])
})

scene('an arrow points where it flies, and bows, chests, mobs and players are heard', async ({ at, client }) => {
  const [archer, listener] = [await client('Archer'), await client('Listener', at(0, 0, -3))]
  await server.command('give Archer bow', 'give Archer arrow', `setblock ${words(at(0, 0, 2))} chest`)
  // East, and 45 degrees up.
  await useItem(archer, -90, -45)
  await server.passTicks(20)
  archer.send('block_dig', { ...digPacket(DIG.release), sequence: 0 })
  const arrow = await until(() => listener.received('spawn_entity').find(({ type }) => type === gameData.entitiesByName.arrow.id))
  assert.ok(Math.abs(arrow.yaw - 64) <= 1 && Math.abs(arrow.pitch - 32) <= 2, `${arrow.yaw} ${arrow.pitch} in 256ths of a turn`)
  await Promise.all([archer, listener].map((client) => hears(client, 'entity.arrow.shoot')))

  archer.send('block_place', clickOnTop(at(0, 0, 2)))
  await hears(listener, 'block.chest.open')
  archer.send('close_window', { windowId: (await until(() => archer.received('open_window')[0])).windowId })
  await hears(listener, 'block.chest.close')
  for (let step = 0; step < 12; step++) archer.moveTo({ ...archer.position, x: archer.position.x + 0.2 })
  await hears(listener, 'block.grass.step')
  assert.ok(!sounds(archer).includes('block.grass.step'), 'the game plays its own steps')
  for (let cow = 0; cow < 8; cow++) await summon('cow', at(-3, 0, cow))
  await hears(listener, 'entity.cow.ambient')
})

scene('statistics are answered, a left hand is shown, and the list has the icon', async ({ at, client, visitor }) => {
  const [player, watcher] = [await client('Lefty'), await client('Other', at(2, 0, 0))]
  player.send('client_command', { actionId: 'request_stats' })
  await until(() => player.received('statistics').length === 1)
  player.send('settings', { ...SETTINGS, mainHand: 0 })
  await becomes(() => [player, watcher].map((client) => metadataOf(client, player.entityId).player_main_hand), ['left', 'left'])

  const ping = visitor({ intent: 'status' })
  ping.send('ping_start')
  const { favicon } = JSON.parse((await until(() => ping.received('server_info')[0])).response)
  assert.equal(favicon, `data:image/png;base64,${ICON.toString('base64')}`)
})

replayOfAllScenes()
