import { randomUUID } from 'node:crypto'
import { connect } from 'node:net'
import minecraftProtocol from 'minecraft-protocol'
import { Connection } from './connection.js'
import { PROTOCOL, VERSION } from './game-data.js'
import { HOST } from './server.js'
import { until } from './wait.js'

const INTENT = { status: 1, login: 2 }

export const SETTINGS = {
  locale: 'en_us',
  viewDistance: 12,
  chatFlags: 0,
  chatColors: true,
  skinParts: 127,
  mainHand: 1,
  enableTextFiltering: false,
  enableServerListing: true,
  particleStatus: 'all',
}
export const BRAND = { channel: 'minecraft:brand', data: Buffer.from('\x07vanilla') }
export const ON_GROUND = { onGround: true, hasHorizontalCollision: false }
export const IN_AIR = { onGround: false, hasHorizontalCollision: false }

/** A client without physics that joins and answers as the real game does, and otherwise sends only what it is told. */
export class GameClient extends Connection {
  /** The names of the packets sent in play. */
  sentInPlay = new Set()
  #isLoading = true

  constructor(server, { intent = 'login', protocol = PROTOCOL } = {}) {
    const client = new minecraftProtocol.Client(false, VERSION)
    super(client)
    this.client = client
    client.setSocket(connect(server.port, HOST))
    this.send('set_protocol', {
      protocolVersion: protocol,
      serverHost: HOST,
      serverPort: server.port,
      nextState: INTENT[intent],
    })
    client.state = intent
  }

  send(name, packet) {
    if (this.client.state === 'play') this.sentInPlay.add(name)
    super.send(name, packet)
  }

  /** Resolves once the loading screen would be gone, or the server has closed the connection. */
  async logIn(username) {
    this.username = username
    this.#answerJoining()
    this.#answerPlay()
    this.send('login_start', { username, playerUUID: randomUUID() })
    await until(() => !this.#isLoading || this.hasEnded)
  }

  /** One tick's movement. */
  moveTo({ x, y, z }, flags = ON_GROUND) {
    this.position = { x, y, z }
    this.send('position', { x, y, z, flags })
    this.send('tick_end')
  }

  #answerJoining() {
    const { client } = this
    client.on('compress', ({ threshold }) => (client.compressionThreshold = threshold))
    client.on('success', ({ uuid }) => {
      this.uuid = uuid
      this.send('login_acknowledged')
      client.state = 'configuration'
      this.send('custom_payload', BRAND)
      this.send('settings', SETTINGS)
    })
    client.on('select_known_packs', ({ packs }) => this.send('select_known_packs', { packs }))
    client.on('finish_configuration', () => {
      this.send('finish_configuration')
      client.state = 'play'
    })
  }

  #answerPlay() {
    const { client } = this
    client.on('login', ({ entityId }) => (this.entityId = entityId))
    client.on('respawn', () => (this.#isLoading = true))
    client.on('keep_alive', (packet) => this.send('keep_alive', packet))
    client.on('chunk_batch_finished', () => this.send('chunk_batch_received', { chunksPerTick: 25 }))
    client.on('position', ({ teleportId, x, y, z, yaw, pitch }) => {
      this.position = { x, y, z }
      this.send('teleport_confirm', { teleportId })
      this.send('position_look', { x, y, z, yaw, pitch, flags: IN_AIR })
    })
    client.on('packet', () => {
      if (this.#isLoading && this.strict.hasLoaded(this.position)) {
        this.#isLoading = false
        this.send('player_loaded')
      }
    })
  }
}
