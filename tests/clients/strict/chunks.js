import { ok } from 'node:assert/strict'
import { BLOCK_STATES, checkSections } from './sections.js'

const LIGHT_ARRAY_BYTES = 2048

/** Which chunks the game would hold, and whether each is well formed. */
export class Chunks {
  loaded = new Set()
  #registries
  #world
  #dimension
  #centre
  #viewDistance
  /** The chunks of the open batch so far. */
  #batchSize

  constructor(registries) {
    this.#registries = registries
  }

  has({ x, z }) {
    return this.loaded.has(`${Math.floor(x / 16)},${Math.floor(z / 16)}`)
  }

  on = {
    login: ({ worldState, viewDistance }) => {
      this.#viewDistance = viewDistance
      this.#enter(worldState)
    },
    respawn: ({ worldState }) => this.#enter(worldState),
    update_view_distance: ({ viewDistance }) => (this.#viewDistance = viewDistance),

    update_view_position: ({ chunkX, chunkZ }) => {
      this.#centre = [chunkX, chunkZ]
      for (const key of this.loaded) if (!this.#isInRange(...key.split(','))) this.loaded.delete(key)
    },

    chunk_batch_start: () => {
      ok(this.#batchSize === undefined, 'a batch is open already')
      this.#batchSize = 0
    },
    chunk_batch_finished: ({ batchSize }) => {
      const actual = this.#batchSize
      this.#batchSize = undefined
      ok(batchSize === actual, `claims ${batchSize} chunks, and ${actual} came`)
    },

    map_chunk: (chunk) => {
      if (this.#batchSize !== undefined) this.#batchSize++
      ok(this.#centre, 'comes before the chunk centre')
      ok(this.#isInRange(chunk.x, chunk.z), `${chunk.x},${chunk.z} is too far from the centre ${this.#centre}`)
      this.loaded.add(`${chunk.x},${chunk.z}`)
      const { height, min_y: bottom } = this.#dimension
      checkSections(chunk.chunkData, height / 16, this.#registries.entries('worldgen/biome').length)
      const heightmapLongs = Math.ceil(256 / Math.floor(64 / Math.ceil(Math.log2(height + 1))))
      for (const { type, data } of chunk.heightmaps)
        ok(data.length === heightmapLongs, `${type} has ${data.length} longs`)
      for (const { y } of chunk.blockEntities) ok(y >= bottom && y < bottom + height, `a block entity is at y ${y}`)
      this.#checkLight(chunk)
      ok(!this.#dimension.has_skylight || chunk.skyLight.length > 0, 'has no sky light')
    },
    update_light: (light) => this.#checkLight(light),
    unload_chunk: ({ chunkX, chunkZ }) => this.loaded.delete(`${chunkX},${chunkZ}`),

    block_change: ({ type }) => checkState(type),
    multi_block_change: ({ records }) => records.forEach((record) => checkState(record >>> 12)),
  }

  #enter({ name, dimension }) {
    this.#dimension = this.#registries.entries('dimension_type')[dimension]?.value
    ok(this.#dimension, `dimension type ${dimension} was not sent`)
    if (name === this.#world) return
    this.#world = name
    this.#centre = undefined
    this.loaded.clear()
  }

  /** The game has room for three rings beyond the view distance, and drops any other chunk. */
  #isInRange(x, z) {
    return Math.max(Math.abs(x - this.#centre[0]), Math.abs(z - this.#centre[1])) <= Math.max(2, this.#viewDistance) + 3
  }

  #checkLight(light) {
    const sections = BigInt(this.#dimension.height / 16 + 2)
    for (const [kind, arrays, filled, empty] of [
      ['sky', light.skyLight, bitSet(light.skyLightMask), bitSet(light.emptySkyLightMask)],
      ['block', light.blockLight, bitSet(light.blockLightMask), bitSet(light.emptyBlockLightMask)],
    ]) {
      const promised = filled.toString(2).replaceAll('0', '').length
      ok(arrays.length === promised, `${arrays.length} ${kind} light arrays come for ${promised} bits`)
      ok(
        arrays.every((array) => array.length === LIGHT_ARRAY_BYTES),
        `a ${kind} light array has the wrong length`,
      )
      ok((filled & empty) === 0n, `a section's ${kind} light is both sent and empty`)
      ok((filled | empty) >> sections === 0n, `there is ${kind} light beyond the world`)
    }
  }
}

function checkState(state) {
  ok(state >= 0 && state < BLOCK_STATES, `there is no block state ${state}`)
}

/** minecraft-protocol reads a long as its high and low halves. */
function bitSet(longs) {
  return longs.reduceRight((bits, [high, low]) => (bits << 64n) | (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0), 0n)
}
