import { randomBytes, randomUUID } from 'node:crypto'
import { DIG, clickOnTop, digPacket } from './actions.js'
import { BRAND, ON_GROUND, SETTINGS } from './game-client.js'
import { gameData } from './game-data.js'

/**
 * One tick's packets for each thing that the game can do, in the forms that it sends. `block` is within reach, and
 * `entityId` is a mob.
 */
export function everyPlayPacket(client, block, entityId) {
  const { x, y, z } = client.position
  const signing = () => ({ timestamp: BigInt(Date.now()), salt: 7n, acknowledged: Buffer.alloc(3), checksum: 1 })
  const sword = gameData.itemsByName.diamond_sword.id
  const hashed = {
    itemId: sword,
    itemCount: 1,
    components: [{ type: 'damage', hash: -1234567 }],
    removeComponents: [{ type: 'lore' }],
  }
  const untrusted = {
    itemCount: 1,
    itemId: sword,
    addedComponentCount: 1,
    removedComponentCount: 0,
    components: [{ type: 'damage', data: Buffer.of(5) }],
    removeComponents: [],
  }
  const click = (slot, mouseButton, mode) => [
    'window_click',
    {
      windowId: 0,
      stateId: client.strict.windows.stateId,
      slot,
      mouseButton,
      mode,
      changedSlots: [{ location: 36, item: undefined }],
      cursorItem: hashed,
    },
  ]
  const structure = {
    offset_x: 0,
    offset_y: 1,
    offset_z: -48,
    size_x: 48,
    size_y: 1,
    size_z: 1,
    mirror: 0,
    rotation: 3,
  }

  return {
    connection: [
      ['settings', { ...SETTINGS, viewDistance: 32, mainHand: 0, particleStatus: 'minimal' }],
      ['custom_payload', BRAND],
      ['ping_request', { id: 42n }],
      ['pong', { id: -1 }],
      ['cookie_response', { key: 'minecraft:crumb', value: undefined }],
      ['resource_pack_receive', { uuid: randomUUID(), result: 1 }],
      ['client_command', { actionId: 'request_stats' }],
      ['debug_subscription_request', { subscriptions: ['DedicatedServerTickTime'] }],
      ['configuration_acknowledged', {}],
    ],
    chat: [
      [
        'chat_session_update',
        {
          sessionUUID: randomUUID(),
          expireTime: BigInt(Date.now() + 1e8),
          publicKey: randomBytes(294),
          signature: randomBytes(512),
        },
      ],
      ['chat_message', { message: 'signed and sealed', signature: randomBytes(256), offset: 0, ...signing() }],
      ['message_acknowledgement', { count: 0 }],
      ['chat_command', { command: 'list' }],
      [
        'chat_command_signed',
        {
          command: 'etd levels',
          argumentSignatures: [{ argumentName: 'message', signature: randomBytes(256) }],
          messageCount: 0,
          ...signing(),
        },
      ],
      ['tab_complete', { transactionId: 0, text: '/etd ' }],
      ['custom_click_action', { id: 'minecraft:button', nbt: undefined }],
    ],
    moving: [
      ['player_input', { inputs: { forward: true, sprint: true } }],
      ...[
        'start_sprinting',
        'stop_sprinting',
        'stop_sleeping',
        'start_riding_jump',
        'stop_riding_jump',
        'open_inventory',
        'start_fall_flying',
      ].map((actionId) => ['entity_action', { entityId: client.entityId, actionId, jumpBoost: 0 }]),
      ['position', { x: x + 0.1, y, z, flags: ON_GROUND }],
      // The game never wraps its yaw.
      ['position_look', { x, y, z, yaw: -7290.5, pitch: 90, flags: { onGround: true, hasHorizontalCollision: true } }],
      ['look', { yaw: 1e6, pitch: -90, flags: ON_GROUND }],
      ['flying', { flags: ON_GROUND }],
      ['abilities', { flags: 0 }],
      ['vehicle_move', { x, y, z, yaw: 0, pitch: 0, onGround: true }],
      ['steer_boat', { leftPaddle: true, rightPaddle: false }],
      ['spectate', { target: randomUUID() }],
      ['player_input', { inputs: {} }],
    ],
    hands: [
      ['held_item_slot', { slotId: 8 }],
      ['block_dig', digPacket(DIG.start, block)],
      ['arm_animation', { hand: 0 }],
      ...[DIG.abort, DIG.finish].map((status) => ['block_dig', digPacket(status, block)]),
      // 7 is a spear's jab.
      ...[DIG.dropStack, DIG.dropOne, DIG.release, DIG.swapHands, 7].map((status) => ['block_dig', digPacket(status)]),
      ...[0, 1].flatMap((hand) => [
        ['block_place', clickOnTop(block, hand)],
        ['use_item', { hand, rotation: { x: 0, y: 0 } }],
        ['use_entity', { target: entityId, mouse: 2, x: 0, y: 0.5, z: 0, hand, sneaking: false }],
        ['use_entity', { target: entityId, mouse: 0, hand, sneaking: false }],
      ]),
      ['use_entity', { target: entityId, mouse: 1, sneaking: false }],
      ['pick_item_from_block', { position: block, includeData: false }],
      ['pick_item_from_entity', { entityId, includeData: true }],
    ],
    windows: [
      click(36, 0, 0),
      click(36, 0, 1),
      click(36, 40, 2),
      click(36, 2, 3),
      click(36, 1, 4),
      click(-1, 0, 0),
      click(-999, 0, 5),
      click(9, 1, 5),
      click(-999, 2, 5),
      click(9, 0, 6),
      ['set_creative_slot', { slot: 36, item: untrusted }],
      ['set_creative_slot', { slot: -1, item: { itemCount: 0 } }],
      ['select_bundle_item', { slotId: 36, selectedItemIndex: -1 }],
      ['enchant_item', { windowId: 1, enchantment: 2 }],
      ['set_slot_state', { slot_id: 4, window_id: 1, state: false }],
      ['craft_recipe_request', { windowId: 0, recipeId: 12, makeAll: true }],
      ['recipe_book', { bookId: 0, bookOpen: true, filterActive: false }],
      ['displayed_recipe', { recipeId: 12 }],
      ['name_item', { name: 'Sting' }],
      ['select_trade', { slot: 0 }],
      ['set_beacon_effect', { primary_effect: 0, secondary_effect: undefined }],
      ['edit_book', { hand: 0, pages: ['Once\nupon a time', ''], title: 'Tale' }],
      ['update_sign', { location: block, isFrontText: true, text1: 'Keep', text2: 'out', text3: '', text4: '' }],
      ['advancement_tab', { action: 0, tabId: 'minecraft:story/root' }],
      ['advancement_tab', { action: 1 }],
      ['close_window', { windowId: 0 }],
    ],
    operating: [
      ['change_gamemode', { mode: 'survival' }],
      ['set_difficulty', { newDifficulty: 'hard' }],
      ['lock_difficulty', { locked: true }],
      ['query_block_nbt', { transactionId: 1, location: block }],
      ['query_entity_nbt', { transactionId: 2, entityId }],
      ['generate_structure', { location: block, levels: 7, keepJigsaws: false }],
      ['update_command_block', { location: block, command: 'list', mode: 2, flags: 1 }],
      ['update_command_block_minecart', { entityId, command: 'list', track_output: true }],
      [
        'update_jigsaw_block',
        {
          location: block,
          name: 'minecraft:empty',
          target: 'minecraft:empty',
          pool: 'minecraft:empty',
          finalState: 'minecraft:air',
          jointType: 'rollable',
          selection_priority: 0,
          placement_priority: 0,
        },
      ],
      [
        'update_structure_block',
        {
          location: block,
          action: 0,
          mode: 1,
          name: 'hut',
          ...structure,
          metadata: '',
          integrity: 1,
          seed: 0,
          flags: 'ignore_entities',
        },
      ],
      ['set_test_block', { position: block, mode: 0, message: '' }],
      [
        'test_instance_block_action',
        { pos: block, action: 0, data: { size: { x: 1, y: 1, z: 1 }, rotation: 0, ignoreEntities: false, status: 0 } },
      ],
    ],
  }
}
