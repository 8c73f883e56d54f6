import { randomUUID } from 'node:crypto'
import { connect } from 'node:net'
import minecraftProtocol from 'minecraft-protocol'
import { DIG, digPacket } from './actions.js'
import { Connection } from './connection.js'
import { PROTOCOL, VERSION } from './game-data.js'
import { HOST } from './server.js'
import { until } from './wait.js'

const INTENT = { status: 1, login: 2 }
const INTERACT = { plain: 0, at: 2 }
const EYE_HEIGHT = 1.62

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
  chunksPerTick = 25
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

  lookAt({ x, y, z }) {
    const [east, up, south] = [x - this.position.x, y - this.position.y - EYE_HEIGHT, z - this.position.z]
    const degrees = (a, b) => (Math.atan2(a, b) * 180) / Math.PI
    this.send('look', { yaw: degrees(-east, south), pitch: degrees(-up, Math.hypot(east, south)), flags: ON_GROUND })
  }

  /** The game clicks at a point first. An armour stand takes that click, and any other entity gets a plain one too. */
  rightClick(target) {
    const click = (mouse, hand) =>
      this.send('use_entity', { target, mouse, hand, x: 0, y: 1, z: 0, sneaking: false })
    if (this.strict.entities.known.get(target)?.kind.name === 'armor_stand') return click(INTERACT.at, 0)
    for (const hand of [0, 1]) for (const mouse of [INTERACT.at, INTERACT.plain]) click(mouse, hand)
  }

  /** With a spear, the game names no target. */
  stab() {
    this.send('block_dig', { ...digPacket(DIG.stab), sequence: 0 })
    this.send('arm_animation', { hand: 0 })
  }

  startGliding() {
    this.send('entity_action', { entityId: this.entityId, actionId: 'start_fall_flying', jumpBoost: 0 })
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
    client.on('chunk_batch_finished', () => this.send('chunk_batch_received', { chunksPerTick: this.chunksPerTick }))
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
