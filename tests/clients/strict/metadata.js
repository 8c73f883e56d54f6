import { ok } from 'node:assert/strict'

/** minecraft-data gives each entity type's fields in order, but not their serializers. These are the game's. */
const FIELDS_BY_SERIALIZER = {
  byte: [
    'shared_flags',
    'living_entity_flags',
    'mob_flags',
    'player_mode_customisation',
    'client_flags',
    'pierce_level',
    'billboard_render_constraints',
    'text_opacity',
    'style_flags',
    'item_display',
  ],
  int: [
    'air_supply',
    'ticks_frozen',
    'fuse',
    'arrow_count',
    'stinger_count',
    'score',
    'size',
    'attack_target',
    'swell_dir',
    'line_width',
    'background_color',
    'transformation_interpolation_start_delta_ticks',
    'transformation_interpolation_duration',
    'pos_rot_interpolation_duration',
    'brightness_override',
    'glow_color_override',
  ],
  float: ['health', 'player_absorption', 'view_range', 'shadow_radius', 'shadow_strength', 'width', 'height'],
  boolean: ['custom_name_visible', 'silent', 'no_gravity', 'effect_ambience', 'baby', 'in_ground'],
  component: ['text'],
  optional_component: ['custom_name', 'description'],
  item_stack: ['item', 'item_stack'],
  block_state: ['block_state'],
  optional_block_pos: ['sleeping_pos'],
  particles: ['effect_particles'],
  pose: ['pose'],
  vector3: ['translation', 'scale'],
  quaternion: ['left_rotation', 'right_rotation'],
  resolvable_profile: ['profile'],
  humanoid_arm: ['player_main_hand'],
}
const SERIALIZERS = new Map(
  Object.entries(FIELDS_BY_SERIALIZER).flatMap(([serializer, fields]) => fields.map((field) => [field, serializer])),
)

/** Checks an entity_metadata list against an entity type of minecraft-data, and returns its values by field name. */
export function readMetadata(kind, metadata) {
  return Object.fromEntries(
    metadata.map(({ key, type, value }) => {
      const field = kind.metadataKeys[key]
      ok(field, `a ${kind.name} has no field ${key}`)
      ok(SERIALIZERS.has(field), `the serializer of ${field} is not known: add it to strict/metadata.js`)
      ok(type === SERIALIZERS.get(field), `a ${kind.name}'s ${field} is ${SERIALIZERS.get(field)}, not ${type}`)
      return [field, value]
    }),
  )
}
