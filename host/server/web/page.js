// Everything from the server goes in as text, never as HTML.

import { drawChart, pluginColour, SERVER_COLOUR } from './chart.js'
import { kindColour, WorldMap } from './map.js'

const STATUS_PERIOD_MS = 500
const MAP_PERIOD_MS = 200

const byId = (id) => document.getElementById(id)
const count = (number) => number.toLocaleString('en')
const counted = (number, one, many) => `${count(number)} ${number === 1 ? one : many}`
const mean = (times) => times.reduce((sum, time) => sum + time, 0) / Math.max(times.length, 1)
const map = new WorldMap(byId('map'), () => (byId('follow').checked = false))
let worlds = []

async function get(path) {
  const response = await fetch(path)
  if (!response.ok) throw new Error(await response.text())
  return response.json()
}

function element(tag, children, className = '') {
  const made = Object.assign(document.createElement(tag), { className })
  made.append(...children)
  return made
}

function swatch(colour) {
  const made = element('span', [], 'swatch')
  made.style.background = colour
  return made
}

async function refreshStatus() {
  const status = await get('api/status')
  const pace = status.frozen ? 'frozen' : `${status.tps.toFixed(1)} ticks a second`
  byId('summary').textContent = [
    `tick ${count(status.tick)}`,
    pace,
    `${mean(status.ticks_ms).toFixed(1)} ms a tick`,
    counted(status.players, 'player', 'players'),
    counted(status.entities, 'entity', 'entities'),
  ].join(' · ')
  byId('overrun').textContent = status.last_overrun ? `Last overrun: ${status.last_overrun}` : ''
  showWorlds(status.worlds)
  showPlugins(status)
  drawChart(byId('chart'), status)
  const faults = status.faults.map(({ plugin, text }) => element('li', [element('b', [plugin], 'bad'), ' at ', text]))
  byId('faults').replaceChildren(...(faults.length ? faults : [element('li', ['None'], 'quiet')]))
}

function showWorlds(latest) {
  const [select, names] = [byId('world'), (list) => list.map((world) => world.id).join()]
  // Rebuilding the list would close it under the pointer.
  if (names(latest) !== names(worlds)) {
    const busiest = latest.reduce((best, world) => (world.living > best.living ? world : best))
    const chosen = latest.find((world) => String(world.id) === select.value) ?? busiest
    select.replaceChildren(...latest.map((world) => new Option(world.name, world.id, false, world === chosen)))
  }
  worlds = latest
}

function showPlugins({ plugins, ticks_ms: totals }) {
  const row = (cells, className) => element('tr', cells.map((cell) => element('td', [cell].flat())), className)
  const rows = plugins.map((plugin, place) =>
    row(
      [
        [swatch(pluginColour(place)), plugin.name],
        plugin.state,
        mean(plugin.ticks_ms).toFixed(2),
        `${(plugin.memory_bytes / 2 ** 20).toFixed(1)} MB`,
        count(plugin.entities),
        count(plugin.faults),
      ],
      plugin.state === 'running' ? '' : 'bad',
    ),
  )
  const own = plugins.reduce((rest, plugin) => rest - mean(plugin.ticks_ms), mean(totals))
  rows.push(row([[swatch(SERVER_COLOUR), 'the server itself'], '', Math.max(own, 0).toFixed(2), '', '', ''], 'quiet'))
  byId('plugins').replaceChildren(...rows)
}

async function refreshMap() {
  const world = worlds.find(({ id }) => String(id) === byId('world').value)
  if (!world) return
  const kinds = await map.refresh(get, world, { follows: byId('follow').checked, hasRoofs: byId('roofs').checked })
  const entry = ([kind, dots]) => element('li', [swatch(kindColour(kind)), `${kind.replaceAll('_', ' ')} ${count(dots.count)}`])
  byId('legend').replaceChildren(...Object.entries(kinds).map(entry))
  byId('extent').textContent = map.extent()
}

async function repeat(refresh, periodMs, onOutcome) {
  for (;;) {
    if (!document.hidden) await refresh().then(() => onOutcome(true), () => onOutcome(false))
    await new Promise((resolve) => setTimeout(resolve, periodMs))
  }
}

byId('zoom-in').addEventListener('click', () => map.zoom(0.5))
byId('zoom-out').addEventListener('click', () => map.zoom(2))
repeat(refreshStatus, STATUS_PERIOD_MS, (isWell) => (byId('trouble').textContent = isWell ? '' : 'The server does not answer'))
// A world may go between two looks, and the next status drops it.
repeat(refreshMap, MAP_PERIOD_MS, () => {})
