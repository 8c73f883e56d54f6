import assert from 'node:assert/strict'
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { until } from './wait.js'

export const HOST = '127.0.0.1'
const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL('../../../target', import.meta.url))
const PROGRAM = process.env.MORTAR ?? join(TARGET, 'debug/mortar-under-test')
/** A debug build compiles the plugins slowly when its cache is cold. */
const START_PATIENCE_MS = 300_000
const MAPS_AND_LOBBY = ['worlds/hamlet.schem', 'worlds/skyhaven.schem', 'plugins/lobby.wasm', 'plugins/Lobby']

/** Runs the program to its end, and rejects unless its status is 0. */
export async function mortar(...args) {
  return (await promisify(execFile)(PROGRAM, args)).stdout
}

/** A plugin of guests/fixtures, which `cargo test` builds. */
export function fixturePlugin(name) {
  return readFile(join(TARGET, 'guests/wasm32-unknown-unknown/release', `${name}.wasm`))
}

/** `mortar run` on a free loopback port, in a temporary folder of its own. */
export class Server {
  /** Every JSON line of the current run but the results. */
  said = []
  #process
  #awaitingResults = []
  #killOnExit = () => this.#process?.kill('SIGKILL')

  /**
   * `settings` are keys of server.yml, and `files` go in the server folder. Unless it `isAsNew`, the folder has neither
   * maps nor a lobby, so that clients arrive in the one flat world.
   */
  async create({ settings = {}, files = {}, isAsNew = false } = {}) {
    this.folder = await mkdtemp(join(tmpdir(), 'mortar-clients-'))
    await mortar('init', this.folder)
    for (const name of isAsNew ? [] : MAPS_AND_LOBBY) await rm(this.path(name), { recursive: true })
    const entries = (await readFile(this.path('server.yml'), 'utf8')).split(/\n(?! )/)
    const kept = entries.filter((entry) => !(entry.split(':')[0] in settings))
    const added = Object.entries(settings).map(([key, value]) => `${key}: ${value}\n`)
    await writeFile(this.path('server.yml'), `${kept.join('\n')}\n${added.join('')}`)
    for (const [name, content] of Object.entries(files)) await writeFile(this.path(name), content)
  }

  async start(...args) {
    this.said = []
    this.#process = spawn(PROGRAM, ['run', this.folder, '--listen', `${HOST}:0`, '--web', `${HOST}:0`, '--json', ...args], {
      stdio: ['pipe', 'pipe', 'inherit'],
    })
    process.once('exit', this.#killOnExit)
    createInterface(this.#process.stdout).on('line', (text) => {
      const line = JSON.parse(text)
      if (line.type === 'result') this.#awaitingResults.shift().resolve(line)
      else this.said.push(line)
    })
    this.#process.on('close', (status) => {
      for (const { reject } of this.#awaitingResults.splice(0)) reject(new Error(`the server ended with ${status}`))
    })
    await until(() => this.log('is ready') || !this.isRunning, START_PATIENCE_MS)
    assert.ok(this.isRunning, `the server did not start: ${JSON.stringify(this.said)}`)
    this.port = Number(this.log('listening on').match(/listening on 127\.0\.0\.1:(\d+)/)[1])
  }

  get pid() {
    return this.#process.pid
  }

  get isRunning() {
    return this.#process?.exitCode === null && this.#process.signalCode === null
  }

  path(name) {
    return join(this.folder, name)
  }

  /** The first log line that contains `part`. */
  log(part) {
    return this.said.find((line) => line.type === 'log' && line.text.includes(part))?.text
  }

  attempt(line) {
    assert.ok(this.isRunning, `the server has ended, before \`${line}\``)
    this.#process.stdin.write(`${line}\n`)
    return new Promise((resolve, reject) => this.#awaitingResults.push({ resolve, reject }))
  }

  /** Types console lines that must succeed, and returns the `data` of the last. */
  async command(...lines) {
    const results = await Promise.all(lines.map((line) => this.attempt(line)))
    for (const { ok, command, text } of results) assert.ok(ok, `\`${command}\` failed: ${text}`)
    return results.at(-1).data
  }

  async block({ x, y, z }) {
    return (await this.command(`block ${x} ${y} ${z}`)).block.replace('minecraft:', '')
  }

  /** A player by name, or an entity by the console's id. */
  async entity(target) {
    return (await this.attempt(`entities ${target}`)).data?.[0]
  }

  async tick() {
    return (await this.command('tick query')).tick
  }

  /** Lets the game's own clock run on, however slowly it goes. */
  async passTicks(count) {
    const end = (await this.tick()) + count
    await until(async () => (await this.tick()) >= end)
  }

  async stop() {
    const [[status]] = await Promise.all([once(this.#process, 'close'), this.command('stop')])
    process.off('exit', this.#killOnExit)
    assert.equal(status, 0)
  }

  async remove() {
    if (this.isRunning) await this.stop()
    await rm(this.folder, { recursive: true })
  }
}
