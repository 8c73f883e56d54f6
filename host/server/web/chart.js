// Tick time as stacked bars: the plugins from the bottom, then the server's own work.

import { blank, byId, show, tag } from './dom.js'

const COLOURS = ['#56b4e9', '#e69f00', '#cc79a7', '#2fc79b', '#f0e442', '#ff7043', '#9c8cff']
export const SERVER_COLOUR = '#596075'
const TICKS = 200
const TICK_MS = 50
const SCALES_MS = [1, 2, 5, 10, 20, 50, 100, 200]
/** This is half the height of the axis's labels, so that each is level with its line. */
const MARGIN = 8

export const pluginColour = (place) => COLOURS[place % COLOURS.length]

export function drawChart({ ticks_ms: totals, plugins }) {
  // One slow tick must not flatten the rest, so the few slowest may run off the top.
  const typical = totals.toSorted((a, b) => a - b)[Math.floor(totals.length * 0.97)] ?? 0
  const topMs = SCALES_MS.find((scale) => scale >= typical * 1.1) ?? SCALES_MS.at(-1)
  const lines = [topMs, topMs / 2, 0]
  show(byId('axis'), lines.map((ms) => tag('span', {}, `${ms} ms`)))

  const { context, width, height } = blank(byId('chart'))
  const yOf = (ms) => MARGIN + (height - 2 * MARGIN) * (1 - Math.min(ms / topMs, 1.06))
  const xOf = (tick) => Math.round(((TICKS - totals.length + tick) * width * devicePixelRatio) / TICKS) / devicePixelRatio
  for (const ms of lines) {
    context.fillStyle = ms === TICK_MS ? '#ff8a80' : '#2d3240'
    context.fillRect(0, yOf(ms), width, 1)
  }

  totals.forEach((total, tick) => {
    let belowMs = 0
    const stack = (colour, untilMs) => {
      context.fillStyle = colour
      context.fillRect(xOf(tick), yOf(untilMs), xOf(tick + 1) - xOf(tick), yOf(belowMs) - yOf(untilMs))
      belowMs = untilMs
    }
    plugins.forEach((plugin, place) => stack(pluginColour(place), belowMs + plugin.ticks_ms[tick]))
    stack(SERVER_COLOUR, Math.max(total, belowMs))
  })
}
