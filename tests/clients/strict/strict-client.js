import { Acknowledgements } from './acknowledgements.js'
import { Chunks } from './chunks.js'
import { Commands } from './commands.js'
import { Displays } from './displays.js'
import { Entities } from './entities.js'
import { Order } from './order.js'
import { Registries } from './registries.js'
import { Teams } from './teams.js'
import { Values } from './values.js'
import { Windows } from './windows.js'

const MAX_PROBLEMS = 20

/**
 * Holds a connection to what the real game demands and mineflayer lets pass.
 *
 * Each rule has any of: `on`, handlers by packet name; `received` and `sent`, for every packet; and `owed`, what the
 * server has yet to send. A rule objects by throwing.
 */
export class StrictClient {
  problems = []
  order = new Order()
  registries = new Registries()
  chunks = new Chunks(this.registries)
  entities = new Entities(this.registries)
  displays = new Displays()
  teams = new Teams()
  windows = new Windows()
  #rules = [
    this.order,
    this.registries,
    this.chunks,
    this.entities,
    this.displays,
    this.teams,
    this.windows,
    new Acknowledgements(),
    new Commands(),
    new Values(),
  ]

  /** Sits inside a minecraft-protocol client's parser, which by itself only logs a packet of the wrong length. */
  attach(client) {
    const tapParser = () => {
      const { deserializer, state } = client
      const parse = deserializer.parsePacketBuffer.bind(deserializer)
      deserializer.parsePacketBuffer = (bytes) => this.read(state, bytes, parse)
    }
    tapParser()
    client.on('state', tapParser)
    const write = client.write.bind(client)
    client.write = (name, packet) => {
      this.sent(client.state, name, packet)
      write(name, packet)
    }
  }

  read(state, bytes, parse) {
    let parsed
    try {
      parsed = parse(bytes)
    } catch (error) {
      const fault = error.partialReadError ? 'bytes are missing' : error.message
      this.#object(`${state} packet ${bytes.subarray(0, 24).toString('hex')}: ${fault}`)
      throw error
    }
    const { name, params } = parsed.data
    if (typeof name !== 'string') this.#object(`${state} packet ${name}: unknown id`)
    else if (parsed.metadata.size !== bytes.length)
      this.#object(`${name}: ${bytes.length - parsed.metadata.size} surplus bytes`)
    this.received(state, name, params)
    return parsed
  }

  received(state, name, packet) {
    for (const rule of this.#rules) {
      try {
        rule.received?.(state, name, packet)
        rule.on?.[name]?.(packet)
      } catch (error) {
        this.#object(`${name}: ${error.message}`)
      }
    }
  }

  sent(state, name, packet) {
    for (const rule of this.#rules) rule.sent?.(state, name, packet)
  }

  owed() {
    return this.#rules.flatMap((rule) => rule.owed?.() ?? [])
  }

  /** Whether the game would take its loading screen away, for a player at `position`. */
  hasLoaded(position) {
    return this.order.hasPlacedPlayer && this.chunks.has(position)
  }

  #object(problem) {
    if (this.problems.length < MAX_PROBLEMS) this.problems.push(problem)
  }
}
