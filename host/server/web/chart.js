// Tick time as stacked bars: the plugins from the bottom, then the server's own work.

const COLOURS = ['#56b4e9', '#e69f00', '#cc79a7', '#2fc79b', '#f0e442', '#ff7043', '#9c8cff']
export const SERVER_COLOUR = '#596075'
const TICKS = 200
const TICK_MS = 50
const SCALES_MS = [1, 2, 5, 10, 20, 50, 100, 200]
const MARGIN = { left: 100, top: 22, bottom: 18 }

export const pluginColour = (place) => COLOURS[place % COLOURS.length]

export function drawChart(canvas, { ticks_ms: totals, plugins }) {
  const context = canvas.getContext('2d')
  // One slow tick must not flatten the rest, so the few slowest may run off the top.
  const typical = totals.toSorted((a, b) => a - b)[Math.floor(totals.length * 0.97)] ?? 0
  const topMs = SCALES_MS.find((scale) => scale >= typical * 1.1) ?? SCALES_MS.at(-1)
  const height = canvas.height - MARGIN.top - MARGIN.bottom
  const yOf = (ms) => MARGIN.top + height * (1 - Math.min(ms, topMs * 1.04) / topMs)
  const barWidth = (canvas.width - MARGIN.left) / TICKS
  context.clearRect(0, 0, canvas.width, canvas.height)

  Object.assign(context, { font: '22px system-ui, sans-serif', textAlign: 'right', textBaseline: 'middle' })
  for (const ms of [0, topMs / 2, topMs]) {
    context.fillStyle = ms === TICK_MS ? '#ff8a80' : '#2a2e39'
    context.fillRect(MARGIN.left, yOf(ms), canvas.width, 2)
    context.fillStyle = '#9aa1b1'
    context.fillText(`${ms} ms`, MARGIN.left - 12, yOf(ms))
  }

  totals.forEach((total, tick) => {
    const left = MARGIN.left + (TICKS - totals.length + tick) * barWidth
    let belowMs = 0
    const stack = (colour, untilMs) => {
      context.fillStyle = colour
      context.fillRect(left, yOf(untilMs), barWidth, yOf(belowMs) - yOf(untilMs))
      belowMs = untilMs
    }
    plugins.forEach((plugin, place) => stack(pluginColour(place), belowMs + plugin.ticks_ms[tick]))
    stack(SERVER_COLOUR, Math.max(total, belowMs))
  })
}
