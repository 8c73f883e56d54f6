import assert from 'node:assert/strict'
import { after, before, test } from 'node:test'
import mineflayer from 'mineflayer'
import { Vec3 } from 'vec3'
import { Connection } from './connection.js'
import { GameClient } from './game-client.js'
import { VERSION } from './game-data.js'
import { HOST, Server, mortar } from './server.js'
import { until } from './wait.js'

/** Where feet are, on the default world. */
export const GROUND = 64
const PLOT_SPACING = 160
const RECORDING = 'session.rec'

/**
 * Starts one server for a file's tests. Each `scene` is a test with a plot of land to itself, whose clients are all
 * held to the strict checks.
 */
export function sharedServer({ settings, files, isAsNew } = {}) {
  const server = new Server()
  let plots = 0
  before(async () => {
    await server.create({ settings: { 'view-distance': 2, 'regeneration-ticks': 0, ...settings }, files, isAsNew })
    await server.start('--record', server.path(RECORDING))
  })
  after(() => server.remove())

  function scene(name, play) {
    const stage = new Stage(server, new Vec3(++plots * PLOT_SPACING + 8, GROUND, 8))
    test(name, async () => {
      const failures = []
      await play(stage).catch((error) => failures.push(error))
      await stage.clear().catch((error) => failures.push(error))
      if (failures.length > 1) throw new Error(failures.map((error) => error.stack).join('\n\n'))
      if (failures.length > 0) throw failures[0]
    })
  }

  /** Stops the server, so it is the file's last test. */
  function replayOfAllScenes() {
    test('the recording of these scenes replays to the same hashes', async () => {
      const { hash } = await server.command('tick freeze', 'hash')
      await server.stop()
      assert.match(
        await mortar('replay', server.path(RECORDING)),
        new RegExp(`Every hash matches; the last is ${hash}`),
      )
    })
  }
  return { server, scene, replayOfAllScenes }
}

/** A position as console arguments. */
export function words({ x, y, z }) {
  return `${x} ${y} ${z}`
}

/** A plot of land, and the clients who play on it. */
export class Stage {
  #server
  #origin
  #connections = new Map()

  constructor(server, origin) {
    this.#server = server
    this.#origin = origin
  }

  /** A block of this plot. `at(0, -1, 0)` is the grass under its middle. */
  at = (x, y, z) => this.#origin.offset(x, y, z)

  /** A mineflayer bot standing at `place`, or with `null` where it joined. Its `connection` is a `Connection`. */
  bot = async (username, place = this.#origin) => {
    const options = { host: HOST, port: this.#server.port, auth: 'offline', version: VERSION, respawn: false }
    const bot = mineflayer.createBot({ ...options, username })
    bot.connection = this.#enlist(new Connection(bot._client), username)
    await until(() => bot.connection.hasEnded || (bot.health > 0 && bot.entity.onGround))
    assert.ok(!bot.connection.hasEnded, `${username} could not join: ${bot.connection.kickedFor}`)
    if (place) await this.teleport(bot, place)
    return bot
  }

  /** A `GameClient` standing at `place`, or with `null` where it joined. */
  client = async (username, place = this.#origin) => {
    const client = this.#enlist(new GameClient(this.#server), username)
    await client.logIn(username)
    assert.ok(!client.hasEnded, `${username} could not join: ${client.kickedFor}`)
    if (place) {
      await this.#server.command(`tp ${username} ${words(place)}`)
      await until(() => isAbove(client.position, place) && client.strict.hasLoaded(client.position))
      client.moveTo(client.position)
      await client.roundTrip()
    }
    return client
  }

  /** A `GameClient` that has sent only its handshake, and that the server may turn away. */
  visitor = (options) => this.#enlist(new GameClient(this.#server, options), undefined)

  /** Why the server turns this name away. */
  refusalOf = async (username, options) => {
    const visitor = this.visitor(options)
    await visitor.logIn(username)
    assert.ok(visitor.hasEnded, `${username} was let in`)
    return visitor.kickedFor
  }

  teleport = async (bot, place) => {
    const teleports = bot.connection.received('position').length
    await this.#server.command(`tp ${bot.username} ${words(place)}`)
    await until(() => bot.connection.received('position').length > teleports)
    await until(() => isAbove(bot.entity.position, place) && bot.entity.onGround)
    await bot.connection.roundTrip()
  }

  /** Gives a bot an item, and has it take that in its hand or wear it. */
  equip = async (bot, item, { count = 1, slot = 'hand' } = {}) => {
    await this.#server.command(`give ${bot.username} ${item} ${count}`)
    await bot.equip(await until(() => bot.inventory.items().find(({ name }) => name === item)), slot)
    await this.settle(bot)
  }

  /** Resolves once all that `player` has sent has had its effect, and they have been told of it. */
  settle = async (player) => {
    const connection = player.connection ?? player
    await connection.roundTrip()
    await this.#server.passTicks(2)
    await connection.roundTrip()
  }

  /** Why the server ends this player's connection. */
  kickOf = async (player) => {
    const connection = player.connection ?? player
    this.#connections.set(connection, undefined)
    await until(() => connection.hasEnded)
    return connection.kickedFor
  }

  leave = async (player) => {
    const connection = player.connection ?? player
    const username = this.#connections.get(connection)
    this.#connections.delete(connection)
    await connection.close({ mayBeKicked: !username })
    if (username) await until(async () => !(await this.#server.entity(username)))
  }

  async clear() {
    const results = await Promise.allSettled([...this.#connections.keys()].map(this.leave))
    for (const { status, reason } of results) if (status === 'rejected') throw reason
  }

  /** A connection with a `username` must last until it leaves. */
  #enlist(connection, username) {
    this.#connections.set(connection, username)
    return connection
  }
}

function isAbove(position, block) {
  return Math.floor(position.x) === block.x && Math.floor(position.z) === block.z
}
