import { ok } from 'node:assert/strict'
import { gameData } from '../support/game-data.js'
import { readMetadata } from './metadata.js'

const DRAGON_PARTS = 8
const ABOUT_ANY_ENTITY = [
  'rel_entity_move',
  'entity_move_look',
  'entity_look',
  'entity_head_rotation',
  'sync_entity_position',
  'entity_teleport',
  'entity_velocity',
  'entity_status',
  'hurt_animation',
  'entity_sound_effect',
]
const ABOUT_LIVING_ENTITIES = [
  'animation',
  'entity_equipment',
  'entity_update_attributes',
  'entity_effect',
  'remove_entity_effect',
]

/** The entities and players that the game would know of. */
export class Entities {
  /** `{ kind, uuid, metadata }` by id, the player's own included. */
  known = new Map()
  /** Names by UUID. */
  players = new Map()
  #registries
  #self = {}
  #world

  constructor(registries) {
    this.#registries = registries
  }

  /** The entities of one type, each with its `id`. */
  ofKind(name) {
    return [...this.known].filter(([, { kind }]) => kind.name === name).map(([id, entity]) => ({ id, ...entity }))
  }

  received(state, name, packet) {
    if (ABOUT_ANY_ENTITY.includes(name)) this.#get(packet.entityId)
    if (ABOUT_LIVING_ENTITIES.includes(name)) this.#getLiving(packet.entityId)
  }

  owed() {
    return this.#world && !this.players.has(this.#self.uuid) ? ['no player_info about the player themself'] : []
  }

  on = {
    success: ({ uuid }) => (this.#self.uuid = uuid),
    login: ({ entityId, worldState }) => {
      this.#self.id = entityId
      this.#enter(worldState)
      ok(entityId !== 0, 'the player has the entity id 0')
    },
    respawn: ({ worldState }) => this.#enter(worldState),

    player_info: ({ action, data }) => {
      for (const { uuid, player } of data) {
        // The game keeps the entry that it has, so a second one would be lost.
        ok(this.players.has(uuid) !== action.add_player, `${uuid} is ${action.add_player ? 'already' : 'not'} listed`)
        if (action.add_player) this.players.set(uuid, player.name)
        if (action.add_player) ok(player.name.length <= 16, `the name ${player.name} is too long`)
      }
    },
    player_remove: ({ players }) => players.forEach((uuid) => ok(this.players.delete(uuid), `${uuid} is not listed`)),

    spawn_entity: ({ entityId, objectUUID: uuid, type, x, y, z }) => {
      const kind = gameData.entities[type]
      ok(kind, `there is no entity type ${type}`)
      ok(!this.known.has(entityId), `entity ${entityId} (${kind.name}) is spawned twice`)
      const isPartOf = (id, dragon) => id > dragon && id <= dragon + DRAGON_PARTS
      const isDragon = (other) => other.name === 'ender_dragon'
      const clashes = ([id, other]) =>
        (isDragon(other.kind) && isPartOf(entityId, id)) || (isDragon(kind) && isPartOf(id, entityId))
      ok(![...this.known].some(clashes), `entity ${entityId} clashes with the id of a dragon's part`)
      const isUnique = [...this.known.values()].every((other) => other.uuid !== uuid)
      this.known.set(entityId, { kind, uuid, metadata: {} })
      ok(isUnique, `two entities have the UUID ${uuid}`)
      ok([x, y, z].every(Number.isFinite), `entity ${entityId} is at ${[x, y, z]}`)
      ok(kind.name !== 'player' || this.players.has(uuid), `player ${uuid} is spawned before their player_info`)
    },
    entity_destroy: ({ entityIds }) => {
      ok(!entityIds.includes(this.#self.id), 'removes the player themself')
      for (const id of entityIds) ok(this.known.delete(id), `entity ${id} is unknown`)
    },
    entity_metadata: ({ entityId, metadata }) => {
      const entity = this.#get(entityId)
      Object.assign(entity.metadata, readMetadata(entity.kind, metadata))
    },
    set_passengers: ({ entityId, passengers }) => [entityId, ...passengers].forEach((id) => this.#get(id)),
    collect: ({ collectedEntityId, collectorEntityId }) => {
      this.#get(collectedEntityId)
      // The game puts its own player in the place of a collector that it does not know.
      this.#getLiving(collectorEntityId)
    },
    damage_event: ({ entityId, sourceTypeId }) => {
      this.#get(entityId)
      ok(this.#registries.entries('damage_type')[sourceTypeId], `there is no damage type ${sourceTypeId}`)
    },
    death_combat_event: ({ playerId }) => ok(playerId === this.#self.id, 'is about another player'),
  }

  #enter({ name }) {
    if (name !== this.#world) this.known.clear()
    this.#world = name
    this.known.set(this.#self.id, { kind: gameData.entitiesByName.player, uuid: this.#self.uuid, metadata: {} })
  }

  #get(id) {
    ok(this.known.has(id), `entity ${id} is unknown`)
    return this.known.get(id)
  }

  #getLiving(id) {
    const { kind } = this.#get(id)
    ok(kind.metadataKeys.includes('health'), `a ${kind.name} is not a living entity`)
  }
}
