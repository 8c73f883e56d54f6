import { ok } from 'node:assert/strict'
import nbt from 'prismarine-nbt'
import { gameData } from '../support/game-data.js'

const REQUIRED = [
  'dimension_type',
  'worldgen/biome',
  'damage_type',
  'cat_variant',
  'chicken_variant',
  'cow_variant',
  'frog_variant',
  'pig_variant',
  'wolf_variant',
  'wolf_sound_variant',
  'painting_variant',
  'zombie_nautilus_variant',
]
/** The sizes of the registries that the game has built in, and that tags may be sent for. */
const BUILT_IN = {
  block: gameData.blocksArray.length,
  item: gameData.itemsArray.length,
  entity_type: gameData.entitiesArray.length,
  fluid: 5,
}
/** The client's own movement and digging go wrong without these. */
const GAMEPLAY_TAGS = {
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
/** The registry whose tag a field names. A field that is not listed may name one of any registry. */
const REFERS_TO = { timelines: 'timeline', dialogs: 'dialog', supported_items: 'item', exclusive_set: 'enchantment' }

const short = (name) => name.replace(/^#?(minecraft:)?/, '')

/** The registries and tags of configuration, which the game checks all at once as that ends. */
export class Registries {
  #entries = new Map()
  #tags = new Map()

  /** A registry's `{ name, value }` entries, by network id. */
  entries(registry) {
    return this.#entries.get(registry) ?? []
  }

  on = {
    registry_data: ({ id, entries }) => {
      ok(!this.#entries.has(short(id)), `${id} comes twice`)
      ok(id in gameData.loginPacket.dimensionCodec, `${id} is not a registry that servers send`)
      const read = ({ key, value }) => ({ name: short(key), value: value && nbt.simplify(value) })
      this.#entries.set(short(id), entries.map(read))
      ok(new Set(entries.map(({ key }) => key)).size === entries.length, `${id} names an entry twice`)
      ok(
        entries.every(({ value }) => value),
        `${id} has an entry without data`,
      )
    },

    tags: ({ tags: registries }) => {
      for (const { tagType, tags } of registries) {
        const size = BUILT_IN[short(tagType)] ?? this.#entries.get(short(tagType))?.length
        ok(size !== undefined, `there are tags for ${tagType}, which was not sent`)
        this.#tags.set(short(tagType), new Set(tags.map(({ tagName }) => short(tagName))))
        for (const { tagName, entries } of tags) {
          ok(
            entries.every((id) => id >= 0 && id < size),
            `${tagName} has a member that ${tagType} lacks`,
          )
        }
      }
    },

    finish_configuration: () => {
      for (const registry of REQUIRED) ok(this.entries(registry).length > 0, `${registry} is missing or empty`)
      this.#requireEntry('worldgen/biome', 'plains')
      for (const { key } of gameData.loginPacket.dimensionCodec['minecraft:damage_type'].entries) {
        this.#requireEntry('damage_type', short(key))
      }
      for (const [registry, entries] of this.#entries) {
        for (const { name, value } of entries) this.#requireReferences(`${registry} ${name}`, value)
      }
      for (const [registry, tags] of Object.entries(GAMEPLAY_TAGS)) {
        for (const tag of tags) ok(this.#tags.get(registry)?.has(tag), `the ${registry} tag ${tag} is missing`)
      }
    },
  }

  #requireEntry(registry, name) {
    ok(
      this.entries(registry).some((entry) => entry.name === name),
      `${registry} lacks ${name}`,
    )
  }

  #requireReferences(owner, value, field) {
    if (typeof value === 'object') {
      for (const [key, inner] of Object.entries(value))
        this.#requireReferences(owner, inner, Array.isArray(value) ? field : key)
    } else if (typeof value === 'string' && /^#\w+:/.test(value) && field !== 'infiniburn') {
      const candidates = field in REFERS_TO ? [this.#tags.get(REFERS_TO[field])] : [...this.#tags.values()]
      ok(
        candidates.some((tags) => tags?.has(short(value))),
        `${owner} refers to the unbound tag ${value}`,
      )
    } else if (field === 'biomes' && !value.startsWith('#')) {
      this.#requireEntry('worldgen/biome', short(value))
    }
  }
}
