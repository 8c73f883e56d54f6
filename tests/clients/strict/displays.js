import { ok } from 'node:assert/strict'
import { plain } from '../support/text.js'

const BAR = { add: 0, remove: 1 }
const BAR_COLOURS = 7
const BAR_STYLES = 5
const OBJECTIVE = { add: 0, remove: 1 }
const SIDEBAR_SLOT = 1

/** Boss bars and the scoreboard. The game throws on a change to a bar that it lacks, and on a second objective. */
export class Displays {
  #bars = new Map()
  #objectives = new Map()
  #sidebarObjective

  /** `{ title, progress }` for each bar on the screen. */
  get bossBars() {
    return [...this.#bars.values()]
  }

  /** `{ title, lines }`, if one is on the screen. */
  get sidebar() {
    const objective = this.#objectives.get(this.#sidebarObjective)
    if (!objective) return undefined
    const scores = [...objective.scores.values()].sort((first, second) => second.value - first.value)
    return { title: objective.title, lines: scores.map(({ text }) => text) }
  }

  on = {
    boss_bar: ({ entityUUID: id, action, title, health, color, dividers }) => {
      ok(this.#bars.has(id) !== (action === BAR.add), `bar ${id} is ${action === BAR.add ? 'already' : 'not'} shown`)
      if (action === BAR.remove) return this.#bars.delete(id)
      const bar = this.#bars.get(id)
      this.#bars.set(id, { title: title ? plain(title) : bar.title, progress: health ?? bar.progress })
      ok(health === undefined || (health >= 0 && health <= 1), `the progress is ${health}`)
      ok(color === undefined || (color < BAR_COLOURS && dividers < BAR_STYLES), 'the colour or style is unknown')
    },

    scoreboard_objective: ({ name, action, displayText }) => {
      if (action === OBJECTIVE.add) {
        ok(!this.#objectives.has(name), `objective ${name} exists already`)
        this.#objectives.set(name, { scores: new Map() })
      }
      const objective = this.#objective(name)
      if (action !== OBJECTIVE.remove) return (objective.title = plain(displayText))
      this.#objectives.delete(name)
      if (this.#sidebarObjective === name) this.#sidebarObjective = undefined
    },
    scoreboard_display_objective: ({ position, name }) => {
      if (name) this.#objective(name)
      if (position === SIDEBAR_SLOT) this.#sidebarObjective = name
    },
    scoreboard_score: ({ itemName, scoreName, value, display_name: shown }) => {
      this.#objective(scoreName).scores.set(itemName, { value, text: shown ? plain(shown) : itemName })
    },
    reset_score: ({ entity_name: holder, objective_name: name }) => {
      for (const { scores } of name ? [this.#objective(name)] : this.#objectives.values()) scores.delete(holder)
    },
  }

  #objective(name) {
    ok(this.#objectives.has(name), `objective ${name} is unknown`)
    return this.#objectives.get(name)
  }
}
