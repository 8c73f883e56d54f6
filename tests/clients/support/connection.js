import assert from 'node:assert/strict'
import { StrictClient } from '../strict/strict-client.js'
import { plain } from './text.js'
import { until } from './wait.js'

const UNRECORDED = new Set(['map_chunk', 'update_light', 'registry_data'])
const START_DIGGING = 0
const FINISH_DIGGING = 2

/** What every client in the tests has: the strict checks, and a record of the packets that came. */
export class Connection {
  strict = new StrictClient()
  /** The reason that the server gave, as plain text. */
  kickedFor
  hasEnded = false
  #client
  #received = new Map()
  #sequence = 0
  #transactions = 0

  /** `client` is a minecraft-protocol client that has yet to read anything. */
  constructor(client) {
    this.#client = client
    this.strict.attach(client)
    this.#numberBlockActions()
    client.on('packet', (packet, { name }) => UNRECORDED.has(name) || this.received(name).push(packet))
    client.on('kick_disconnect', ({ reason }) => (this.kickedFor = plain(reason)))
    client.on('disconnect', ({ reason }) => (this.kickedFor = typeof reason === 'string' ? reason : plain(reason)))
    client.on('end', () => (this.hasEnded = true))
    // A server that closes first may reset the socket. Tests see that as `hasEnded`.
    client.on('error', (error) => error.syscall || this.strict.problems.push(error.message))
  }

  /** As the game does. mineflayer sends 0 each time, which any one acknowledgement would answer. */
  #numberBlockActions() {
    const write = this.#client.write.bind(this.#client)
    this.#client.write = (name, packet) => {
      const isDigging = name === 'block_dig' && [START_DIGGING, FINISH_DIGGING].includes(packet.status)
      const isPredicted = isDigging || name === 'block_place' || name === 'use_item'
      write(name, isPredicted ? { ...packet, sequence: ++this.#sequence } : packet)
    }
  }

  send(name, packet = {}) {
    this.#client.write(name, packet)
  }

  received(name) {
    if (!this.#received.has(name)) this.#received.set(name, [])
    return this.#received.get(name)
  }

  get chat() {
    return this.received('system_chat')
      .filter((line) => !line.isActionBar)
      .map((line) => plain(line.content))
  }

  hears(pattern) {
    return until(() => this.chat.find((line) => pattern.test(line)))
  }

  /** The server's completions of a chat line. */
  async complete(text) {
    const transactionId = ++this.#transactions
    const answer = () => this.received('tab_complete').find((packet) => packet.transactionId === transactionId)
    this.send('tab_complete', { transactionId, text })
    await until(() => answer() || this.hasEnded)
    assert.ok(!this.hasEnded, `disconnected: ${this.kickedFor}`)
    return answer()
  }

  /** Resolves once the game has taken in all that was sent before. A ping would not do: the network answers it. */
  async roundTrip() {
    await this.complete('/help')
  }

  /** Resolves once every dig, placement and use so far has been acknowledged. */
  acknowledged() {
    return until(() => this.received('acknowledge_player_digging').at(-1)?.sequenceId === this.#sequence)
  }

  /** Leaves, and fails on anything that the strict checks found or that the server still owes. */
  async close({ mayBeKicked = false } = {}) {
    try {
      if (!mayBeKicked) assert.ok(!this.hasEnded, `disconnected: ${this.kickedFor}`)
      await until(() => this.hasEnded || this.strict.owed().length === 0).catch(() =>
        assert.fail(`${this.strict.owed()}`),
      )
    } finally {
      if (!this.hasEnded) this.#client.socket.destroy()
      await until(() => this.hasEnded)
      assert.deepEqual(this.strict.problems, [])
    }
  }
}
