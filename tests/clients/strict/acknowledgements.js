import { ok } from 'node:assert/strict'

/** The game shows its own guess at a dig or a placement until the server acknowledges that action's sequence. */
export class Acknowledgements {
  #sent = 0
  #acknowledged = 0

  sent(state, name, packet) {
    this.#sent = Math.max(this.#sent, packet.sequence ?? 0)
  }

  on = {
    acknowledge_player_digging: ({ sequenceId }) => {
      ok(sequenceId <= this.#sent, `sequence ${sequenceId} was never sent`)
      this.#acknowledged = Math.max(this.#acknowledged, sequenceId)
    },
  }

  owed() {
    return this.#acknowledged < this.#sent ? [`sequence ${this.#sent} is not acknowledged`] : []
  }
}
