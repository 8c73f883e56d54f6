import { connect } from 'node:net'
import { PROTOCOL, packetNames } from '../support/game-data.js'
import { HOST } from '../support/server.js'

const idsOf = (state, direction) => Object.fromEntries(packetNames(state, direction).map((name, id) => [name, id]))
const [LOGIN, CONFIGURATION, PLAY] = ['login', 'configuration', 'play'].map((state) => ({
  hears: idsOf(state, 'toClient'),
  says: idsOf(state, 'toServer'),
}))
const MOVES = new Set(['rel_entity_move', 'entity_move_look', 'sync_entity_position'].map((name) => PLAY.hears[name]))
export const WALK_BLOCKS_PER_TICK = 0.2158
/** Each read is used up before the next, so all bots can share it. */
const READ_BUFFER = Buffer.alloc(1 << 18)

/**
 * A client that walks and chats, and reads only the ids of most packets. Parsing them all would cost the bots far more
 * than it costs the server to send them, on the same cores.
 */
export class LightBot {
  counts = { bytes: 0, moves: 0, chat: 0, teleports: 0 }
  hasEnded = false
  position
  #state = LOGIN
  #isCompressed = false
  #unread = Buffer.alloc(0)
  #socket

  constructor(port, name) {
    const callback = (length) => this.#read(READ_BUFFER.subarray(0, length))
    this.#socket = connect({ host: HOST, port, noDelay: true, onread: { buffer: READ_BUFFER, callback } })
    this.#socket.on('error', (error) => console.error(`${name}: ${error.message}`))
    this.#socket.on('close', () => (this.hasEnded = true))
    const [handshake, toLogIn] = [0, 2]
    this.#socket.write(
      this.#frame(handshake, [varInt(PROTOCOL), string(HOST), Buffer.of(port >> 8, port & 0xff, toLogIn)]),
    )
    this.#send('login_start', string(name), Buffer.alloc(16))
  }

  /** One tick's walk. `heading` is in radians, as a yaw. */
  step(heading) {
    this.position.x -= Math.sin(heading) * WALK_BLOCKS_PER_TICK
    this.position.z += Math.cos(heading) * WALK_BLOCKS_PER_TICK
    const move = Buffer.alloc(33)
    Object.values(this.position).forEach((coordinate, axis) => move.writeDoubleBE(coordinate, 8 * axis))
    move.writeFloatBE((heading * 180) / Math.PI, 24)
    move[32] = 1 // On the ground.
    this.#socket.write(
      Buffer.concat([this.#frame(PLAY.says.position_look, [move]), this.#frame(PLAY.says.tick_end, [])]),
    )
  }

  chat(text) {
    // No time, salt, signature or seen messages.
    this.#send('chat_message', string(text), Buffer.alloc(22))
  }

  end() {
    this.#socket.destroy()
  }

  #send(name, ...fields) {
    this.#socket.write(this.#frame(this.#state.says[name], fields))
  }

  #frame(id, fields) {
    const body = Buffer.concat([this.#isCompressed ? Buffer.of(0, id) : Buffer.of(id), ...fields])
    return Buffer.concat([varInt(body.length), body])
  }

  #read(fresh) {
    this.counts.bytes += fresh.length
    const bytes = this.#unread.length > 0 ? Buffer.concat([this.#unread, fresh]) : fresh
    let next = 0
    while (next < bytes.length) {
      let [start, length, shift] = [next, 0, 0]
      do length |= (bytes[start] & 0x7f) << (7 * shift++)
      while (bytes[start++] >= 0x80)
      if (start + length > bytes.length) break
      next = start + length
      // Nothing that needs an answer is large enough to be deflated.
      if (!this.#isCompressed || bytes[start++] === 0) this.#hear(bytes[start], bytes, start + 1, next)
    }
    this.#unread = Buffer.from(bytes.subarray(next))
  }

  #hear(id, bytes, start, end) {
    const { hears } = this.#state
    if (this.#state === PLAY && MOVES.has(id)) this.counts.moves++
    else if (id === hears.system_chat) this.counts.chat++
    else if (id === hears.keep_alive) this.#send('keep_alive', bytes.subarray(start, end))
    else if (id === hears.chunk_batch_finished) this.#send('chunk_batch_received', float(25))
    else if (id === hears.position) this.#teleport(bytes.subarray(start, end))
    else if (id === hears.compress) this.#isCompressed = true
    else if (id === hears.select_known_packs) this.#send('select_known_packs', bytes.subarray(start, end))
    else if (id === hears.success) this.#advance('login_acknowledged', CONFIGURATION)
    else if (id === hears.finish_configuration) this.#advance('finish_configuration', PLAY)
  }

  #advance(answer, state) {
    this.#send(answer)
    this.#state = state
  }

  #teleport(body) {
    const idLength = body.findIndex((byte) => byte < 0x80) + 1
    const [x, y, z] = [0, 8, 16].map((offset) => body.readDoubleBE(idLength + offset))
    this.#send('teleport_confirm', body.subarray(0, idLength))
    if (!this.position) this.#send('player_loaded')
    this.position = { x, y, z }
    this.counts.teleports++
  }
}

function varInt(value) {
  return value < 0x80 ? Buffer.of(value) : Buffer.concat([Buffer.of((value & 0x7f) | 0x80), varInt(value >>> 7)])
}

function string(text) {
  return Buffer.concat([varInt(Buffer.byteLength(text)), Buffer.from(text)])
}

function float(value) {
  const bytes = Buffer.alloc(4)
  bytes.writeFloatBE(value)
  return bytes
}
