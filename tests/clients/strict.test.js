// The strict checks must be able to fail: these tests feed them what a faulty server would send.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import minecraftProtocol from 'minecraft-protocol'
import nbt from 'prismarine-nbt'
import { StrictClient } from './strict/strict-client.js'
import { VERSION, gameData } from './support/game-data.js'
import { until } from './support/wait.js'

const UUID = '00000000-0000-4000-8000-000000000001'
const WORLD = { name: 'test:world', dimension: 0 }
const REGISTRIES = Object.values(gameData.loginPacket.dimensionCodec).filter(({ id }) => id !== 'minecraft:enchantment')
const TAGS = {
  timeline: ['in_overworld', 'in_nether', 'in_end'],
  dialog: ['pause_screen_additions', 'quick_actions'],
  fluid: ['water', 'lava'],
  block: [
    'climbable',
    'fences',
    'walls',
    'mineable/pickaxe',
    'mineable/axe',
    'mineable/shovel',
    'incorrect_for_wooden_tool',
  ],
}

function configured({ registries = REGISTRIES, tags = TAGS } = {}) {
  const strict = new StrictClient()
  strict.received('configuration', 'select_known_packs', { packs: [] })
  strict.sent('configuration', 'select_known_packs', { packs: [] })
  for (const registry of registries) strict.received('configuration', 'registry_data', registry)
  const bound = ([tagType, names]) => ({ tagType, tags: names.map((tagName) => ({ tagName, entries: [] })) })
  strict.received('configuration', 'tags', { tags: Object.entries(tags).map(bound) })
  strict.received('configuration', 'finish_configuration', {})
  return strict
}

function playing(...packets) {
  const strict = configured()
  const start = [
    ['login', { entityId: 1, viewDistance: 2, worldState: WORLD }],
    ['update_view_position', { chunkX: 0, chunkZ: 0 }],
  ]
  for (const [name, packet] of [...start, ...packets]) strict.received('play', name, packet)
  return strict
}

/** A chunk whose 24 sections are all stone. */
function chunk({ count = 4096, ...changes } = {}) {
  const section = Buffer.of(count >> 8, count & 0xff, 0, gameData.blocksByName.stone.defaultState, 0, 0)
  return [
    'map_chunk',
    {
      x: 0,
      z: 0,
      heightmaps: [],
      chunkData: Buffer.concat(Array(24).fill(section)),
      blockEntities: [],
      skyLightMask: [[0, 1]],
      skyLight: [Array(2048)],
      emptySkyLightMask: [],
      blockLightMask: [],
      blockLight: [],
      emptyBlockLightMask: [],
      ...changes,
    },
  ]
}

const spawn = (kind) => [
  'spawn_entity',
  { entityId: 2, objectUUID: UUID, type: gameData.entitiesByName[kind].id, x: 0, y: 0, z: 0 },
]
const metadata = (key, type) => ['entity_metadata', { entityId: 2, metadata: [{ key, type, value: 1 }] }]
const move = ['rel_entity_move', { entityId: 2 }]
const objective = ['scoreboard_objective', { name: 'side', action: 0, displayText: nbt.string('Side') }]

function assertObjects(strict, pattern) {
  assert.equal(strict.problems.length, 1, strict.problems.join('\n'))
  assert.match(strict.problems[0], pattern)
}

test('a sound session raises no objection', () => {
  assert.deepEqual(playing(chunk(), spawn('zombie'), metadata(9, 'float'), move, objective).problems, [])
})

for (const [fault, bytes, pattern] of [
  ['a surplus byte', '03 8002 00', /compress: 1 surplus bytes/],
  ['a missing byte', '03 80', /bytes are missing/],
  ['an unknown id', '7f', /unknown id|not in the mappings/],
]) {
  test(`${fault} on the wire is caught`, async () => {
    const client = new minecraftProtocol.Client(false, VERSION, undefined, true)
    client.on('error', () => {})
    const strict = new StrictClient()
    strict.attach(client)
    client.state = 'login'
    const body = Buffer.from(bytes.replaceAll(' ', ''), 'hex')
    client.splitter.write(Buffer.concat([Buffer.of(body.length), body]))
    await until(() => strict.problems.length > 0)
    assertObjects(strict, pattern)
  })
}

test('a missing registry is caught', () => {
  const registries = REGISTRIES.filter(({ id }) => id !== 'minecraft:zombie_nautilus_variant')
  assertObjects(configured({ registries }), /zombie_nautilus_variant is missing/)
})

test('a reference to an unbound tag is caught', () => {
  assertObjects(
    configured({ tags: { ...TAGS, timeline: ['in_overworld', 'in_end'] } }),
    /unbound tag #minecraft:in_nether/,
  )
})

test('packets out of order are caught', () => {
  const late = configured()
  late.received('configuration', 'tags', { tags: [] })
  assertObjects(late, /tags: comes after finish_configuration/)
  const early = configured()
  early.received('play', 'update_health', {})
  assertObjects(early, /comes before login/)
})

test('the loading screen and an unanswered block action stay owed', () => {
  const strict = playing(['position', {}], ['update_health', {}])
  strict.sent('play', 'block_place', { sequence: 5 })
  strict.received('play', 'acknowledge_player_digging', { sequenceId: 4 })
  assert.match(strict.owed().join(), /no level_chunks_load_start.*sequence 5 is not acknowledged/)
})

for (const [fault, packets, pattern] of [
  ['a chunk far from the centre', [chunk({ x: 6 })], /too far from the centre/],
  [
    'a chunk in a new world without a centre',
    [['respawn', { worldState: { ...WORLD, name: 'test:other' } }], chunk()],
    /before the chunk centre/,
  ],
  ['a wrong non-air count', [chunk({ count: 0 })], /claims 0 non-air blocks and has 4096/],
  ['too few sections', [chunk({ chunkData: Buffer.alloc(6 * 23) })], /missing from the sections/],
  ['too many sections', [chunk({ chunkData: Buffer.alloc(6 * 25) })], /6 surplus bytes/],
  ['a missing light array', [chunk({ skyLightMask: [[0, 3]] })], /1 sky light arrays come for 2 bits/],
  ['a short light array', [chunk({ skyLight: [Array(2047)] })], /wrong length/],
  ['a wrong serializer', [spawn('zombie'), metadata(9, 'int')], /health is float, not int/],
  ["another type's field", [spawn('item'), metadata(9, 'float')], /has no field 9/],
  ['a player without player_info', [spawn('player')], /before their player_info/],
  ['a move of an unknown entity', [move], /entity 2 is unknown/],
  [
    'metadata for a removed entity',
    [spawn('pig'), ['entity_destroy', { entityIds: [2] }], metadata(0, 'byte')],
    /entity 2 is unknown/,
  ],
  ['a second spawn', [spawn('pig'), spawn('pig')], /spawned twice/],
  ['attributes on an arrow', [spawn('arrow'), ['entity_update_attributes', { entityId: 2 }]], /not a living entity/],
  ['a change to an unknown boss bar', [['boss_bar', { entityUUID: UUID, action: 2, health: 1 }]], /not shown/],
  ['a second objective of one name', [objective, objective], /exists already/],
  [
    'a score without its objective',
    [['scoreboard_score', { itemName: 'a', scoreName: 'side', value: 1 }]],
    /side is unknown/,
  ],
  ['an acknowledgement of nothing', [['acknowledge_player_digging', { sequenceId: 1 }]], /never sent/],
  ['a flame in no furnace', [['craft_progress_bar', { windowId: 0, property: 0, value: 1 }]], /no property 0/],
  ['a slot that the window lacks', [['set_slot', { windowId: 0, slot: 46, item: { itemCount: 0 } }]], /no slot 46/],
  [
    'an unknown colour',
    [['system_chat', { content: nbt.comp({ text: nbt.string('a'), color: nbt.string('pink') }) }]],
    /no colour pink/,
  ],
  [
    'a cycle of commands',
    [['declare_commands', { rootIndex: 0, nodes: [{ flags: { command_node_type: 0 }, children: [0] }] }]],
    /own descendant/,
  ],
]) {
  test(`caught: ${fault}`, () => assertObjects(playing(...packets), pattern))
}
