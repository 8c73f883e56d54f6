import { ok } from 'node:assert/strict'
import { gameData } from '../support/game-data.js'

export const BLOCK_STATES = gameData.blocksArray.at(-1).maxStateId + 1
const AIRS = new Set(['air', 'cave_air', 'void_air'].map((name) => gameData.blocksByName[name].defaultState))

/** Reads a chunk's section bytes as the game does, and checks each section's count of blocks that are not air. */
export function checkSections(bytes, sectionCount, biomeCount) {
  const reader = new Reader(bytes)
  for (let section = 0; section < sectionCount; section++) {
    const claimed = reader.take(2).readInt16BE()
    const blocks = tally(reader, { entries: 4096, minBits: 4, maxPaletteBits: 8, registrySize: BLOCK_STATES })
    tally(reader, { entries: 64, minBits: 1, maxPaletteBits: 3, registrySize: biomeCount })
    const actual = [...blocks].reduce((sum, [state, count]) => sum + (AIRS.has(state) ? 0 : count), 0)
    ok(claimed === actual, `section ${section} claims ${claimed} non-air blocks and has ${actual}`)
  }
  ok(reader.left === 0, `${reader.left} surplus bytes follow the sections`)
}

/** How often each id occurs in one paletted container. */
function tally(reader, { entries, minBits, maxPaletteBits, registrySize }) {
  const readId = () => checked(reader.varInt(), registrySize)
  const [declaredBits] = reader.take(1)
  if (declaredBits === 0) return new Map([[readId(), entries]])

  const palette = declaredBits <= maxPaletteBits ? Array.from({ length: reader.varInt() }, readId) : undefined
  const bits = palette ? Math.max(declaredBits, minBits) : Math.ceil(Math.log2(registrySize))
  const perLong = Math.floor(64 / bits)
  // Reversing each big-endian long makes the array one little-endian run of bits.
  const longs = Buffer.concat([Buffer.from(reader.take(8 * Math.ceil(entries / perLong))).swap64(), Buffer.alloc(4)])
  const counts = new Map()
  for (let entry = 0; entry < entries; entry++) {
    const bit = 64 * Math.floor(entry / perLong) + bits * (entry % perLong)
    const value = (longs.readUInt32LE(bit >> 3) >>> (bit & 7)) & ((1 << bits) - 1)
    const id = palette ? palette[checked(value, palette.length)] : checked(value, registrySize)
    counts.set(id, (counts.get(id) ?? 0) + 1)
  }
  return counts
}

function checked(id, size) {
  if (id < 0 || id >= size) throw new Error(`a section holds ${id}, where there are ${size} to choose from`)
  return id
}

class Reader {
  #bytes

  constructor(bytes) {
    this.#bytes = bytes
  }

  get left() {
    return this.#bytes.length
  }

  take(count) {
    ok(count <= this.left, 'bytes are missing from the sections')
    const taken = this.#bytes.subarray(0, count)
    this.#bytes = this.#bytes.subarray(count)
    return taken
  }

  varInt() {
    for (let value = 0, shift = 0; ; shift += 7) {
      const [byte] = this.take(1)
      value |= (byte & 0x7f) << shift
      if (byte < 0x80) return value
    }
  }
}
