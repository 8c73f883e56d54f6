import { ok } from 'node:assert/strict'
import { gameData } from '../support/game-data.js'
import { spans } from '../support/text.js'

const COLOUR = /^(#[0-9a-f]{6}|black|gold|white|yellow|(dark_)?(blue|green|aqua|red|gray)|(dark|light)_purple)$/i
const TEXT_FIELDS = {
  system_chat: 'content',
  action_bar: 'text',
  set_title_text: 'text',
  set_title_subtitle: 'text',
  boss_bar: 'title',
  scoreboard_objective: 'displayText',
  scoreboard_score: 'display_name',
  open_window: 'windowTitle',
  death_combat_event: 'message',
  kick_disconnect: 'reason',
}

/** Text, items, sounds and particles that parse as bytes, and that the game would still fail to decode. */
export class Values {
  received(state, name, packet) {
    if (name in TEXT_FIELDS && packet[TEXT_FIELDS[name]]) checkText(packet[TEXT_FIELDS[name]])
  }

  on = {
    window_items: ({ items, carriedItem }) => [...items, carriedItem].forEach(checkStack),
    set_slot: ({ item }) => checkStack(item),
    set_cursor_item: ({ contents }) => checkStack(contents),
    entity_equipment: ({ equipments }) => equipments.forEach(({ item }) => checkStack(item)),
    entity_metadata: ({ metadata }) => {
      for (const { type, value } of metadata) {
        if (type === 'item_stack') checkStack(value)
        if (type.endsWith('component') && value) checkText(value)
      }
    },
    sound_effect: checkSound,
    entity_sound_effect: checkSound,
    world_particles: ({ particle }) => ok(typeof particle.type === 'string', `there is no particle ${particle.type}`),
  }
}

function checkText(tag) {
  for (const { text, translate, color } of spans(tag)) {
    ok(typeof (text ?? translate) === 'string', 'a text component has no content')
    ok(color === undefined || COLOUR.test(color), `there is no colour ${color}`)
  }
}

function checkStack({ itemCount, itemId, components }) {
  if (itemCount === 0) return
  ok(itemCount > 0 && gameData.items[itemId], `there is no stack of ${itemCount} of item ${itemId}`)
  for (const { type, data } of components) {
    if (type === 'custom_name' || type === 'item_name') checkText(data)
    if (type === 'lore') data.forEach(checkText)
  }
}

function checkSound({ sound }) {
  ok(sound.data || sound.soundId < gameData.soundsArray.length, `there is no sound ${sound.soundId}`)
}
