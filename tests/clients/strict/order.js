import { ok } from 'node:assert/strict'

/** Packets of a later step may not come before those of an earlier one. */
const STEPS = {
  login: ['encryption_begin', 'compress', 'success'],
  configuration: ['select_known_packs', 'registry_data', 'tags', 'finish_configuration'],
}
const AFTER_EACH_SPAWN = ['position', 'level_chunks_load_start', 'update_health']

/** The order of joining, and what must follow each spawn. */
export class Order {
  #step = { login: -1, configuration: -1 }
  #hasAnsweredPacks = false
  #isPlaying = false
  #due = new Set()

  get hasPlacedPlayer() {
    return this.#isPlaying && !this.#due.has('position') && !this.#due.has('level_chunks_load_start')
  }

  sent(state, name) {
    if (name === 'select_known_packs') this.#hasAnsweredPacks = true
  }

  received(state, name, packet) {
    if (state === 'play') return this.#receivedInPlay(name, packet)
    const step = STEPS[state]?.indexOf(name) ?? -1
    if (step < 0) return
    const previous = this.#step[state]
    this.#step[state] = step
    ok(step > previous || (step === previous && name === 'registry_data'), `comes after ${STEPS[state][previous]}`)
    if (name === 'registry_data') ok(this.#hasAnsweredPacks, 'comes before the client has named its known packs')
  }

  #receivedInPlay(name, packet) {
    if (name === 'login') {
      ok(!this.#isPlaying, 'comes twice')
      this.#isPlaying = true
    }
    ok(this.#isPlaying || name === 'kick_disconnect', 'comes before login')
    if (name === 'login' || name === 'respawn') this.#due = new Set(AFTER_EACH_SPAWN)
    this.#due.delete(name === 'game_state_change' ? packet.reason : name)
  }

  owed() {
    return [...this.#due].map((name) => `no ${name} since the last spawn`)
  }
}
