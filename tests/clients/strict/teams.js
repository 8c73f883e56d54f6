import { ok } from 'node:assert/strict'
import { plain } from '../support/text.js'

const FORMATTINGS = 22

/** Teams, which carry name tags. The game throws when a player leaves a team that they are not on. */
export class Teams {
  #teams = new Map()
  #teamOf = new Map()

  /** A player's name as it shows above their head. */
  shown(player) {
    const { prefix = '', suffix = '' } = this.#teams.get(this.#teamOf.get(player)) ?? {}
    return `${prefix}${player}${suffix}`
  }

  on = {
    teams: ({ team, mode, prefix, suffix, formatting, players = [] }) => {
      ok(this.#teams.has(team) !== (mode === 'add'), `team ${team} is ${mode === 'add' ? 'already' : 'not'} known`)
      if (mode === 'add' || mode === 'change') {
        ok(formatting < FORMATTINGS, `the colour ${formatting} is unknown`)
        this.#teams.set(team, { prefix: plain(prefix), suffix: plain(suffix) })
      }
      if (mode === 'remove') {
        this.#teams.delete(team)
        this.#teamOf = new Map([...this.#teamOf].filter(([, theirs]) => theirs !== team))
      }
      for (const player of players) {
        if (mode !== 'leave') this.#teamOf.set(player, team)
        else ok(this.#teamOf.get(player) === team && this.#teamOf.delete(player), `${player} is not on ${team}`)
      }
    },
  }
}
