// The figures, lists and table that `/api/status` fills.

import { pluginColour, SERVER_COLOUR } from './chart.js'
import { byId, show, swatch, tag } from './dom.js'

/** Below this many ticks a second, players notice. */
const LEAST_GOOD_TPS = 18

const count = (number) => number.toLocaleString('en')
const mean = (times) => times.reduce((sum, time) => sum + time, 0) / Math.max(times.length, 1)
const orElse = (items, text) => (items.length ? items : [tag('li', { class: 'quiet' }, text)])
/** The server puts commands between backticks. */
const withCode = (text) => text.split('`').map((piece, place) => (place % 2 ? tag('code', {}, piece) : piece))

export function showSummary(status, isOld) {
  const figure = (value, unit, attributes = {}) => tag('li', attributes, tag('b', {}, value), ` ${unit}`)
  const counted = (number, one, many) => figure(count(number), number === 1 ? one : many)
  const pace = () => {
    if (isOld) return figure('?', 'ticks a second')
    if (status.frozen) return figure('Frozen', '', { class: 'bad' })
    return figure(status.tps.toFixed(1), 'ticks a second', status.tps < LEAST_GOOD_TPS ? { class: 'bad' } : {})
  }
  show(byId('summary'), [
    pace(),
    figure(mean(status.ticks_ms).toFixed(1), 'ms a tick'),
    counted(status.players, 'player', 'players'),
    counted(status.entities, 'entity', 'entities'),
    tag('li', {}, 'tick ', tag('b', {}, count(status.tick))),
  ])
  show(byId('overrun'), status.last_overrun ? [`Last overrun: ${status.last_overrun}`] : [])
}

export function showTroubles({ plugins, refused }) {
  const item = (title, { reason, cure }) =>
    tag('li', { key: title }, tag('p', {}, tag('b', { class: 'bad' }, title), ` ${reason}.`), tag('p', {}, ...withCode(`${cure}.`)))
  show(byId('troubles'), [
    ...plugins.filter(({ trouble }) => trouble).map(({ name, trouble }) => item(`${name} is disabled.`, trouble)),
    ...refused.map(({ file, trouble }) => item(`${file} was refused.`, trouble)),
  ])
}

export function showPlayers({ online, players, worlds }, followed) {
  const names = new Map(worlds.map(({ id, name }) => [id, name]))
  const item = ({ name, world, position, health }) => {
    const where = `${names.get(world)}: ${position.map(Math.floor).join(' ')}`
    const attributes = { value: name, title: `Follow ${name}, at ${where}`, 'aria-pressed': String(name === followed) }
    const who = tag('span', {}, tag('b', {}, name), ' ', tag('span', { class: 'quiet' }, health > 0 ? `♥ ${Math.ceil(health)}` : 'dead'))
    return tag('li', { key: name }, tag('button', attributes, who, tag('span', { class: 'quiet' }, where)))
  }
  const items = online.toSorted((a, b) => a.name.localeCompare(b.name)).map(item)
  if (players > online.length) items.push(tag('li', { class: 'quiet' }, `and ${count(players - online.length)} more`))
  show(byId('players'), orElse(items, 'Nobody is online'))
}

export function showPlugins({ plugins, ticks_ms: totals }) {
  const row = (attributes, name, time, onEntities = '', ...rest) =>
    tag('tr', attributes, tag('td', {}, ...name), tag('td', {}, time), tag('td', { class: 'wide' }, onEntities), ...[0, 1, 2].map((place) => tag('td', {}, rest[place] ?? '')))
  const rows = plugins.map((plugin, place) =>
    row(
      { key: plugin.name, class: plugin.trouble ? 'bad' : '' },
      [swatch(pluginColour(place)), `${plugin.name} `, tag('small', { class: plugin.trouble ? '' : 'quiet' }, plugin.state)],
      mean(plugin.ticks_ms).toFixed(2),
      plugin.entities_ms.toFixed(2),
      count(plugin.entities),
      `${(plugin.memory_bytes / 2 ** 20).toFixed(1)} MB`,
      count(plugin.faults),
    ),
  )
  const own = plugins.reduce((rest, plugin) => rest - mean(plugin.ticks_ms), mean(totals))
  rows.push(row({ key: 'the server', class: 'quiet' }, [swatch(SERVER_COLOUR), 'the server itself'], Math.max(own, 0).toFixed(2)))
  show(byId('plugins'), rows)
}

export function showFaults({ faults }) {
  const item = ({ plugin, text }) => tag('li', { key: `${plugin} ${text}` }, tag('b', { class: 'bad' }, plugin), ` at ${text}`)
  // A fault that repeats in one tick is listed once, so that each has a key of its own.
  const items = new Map(faults.map(item).map((item) => [item.attributes.key, item]))
  show(byId('faults'), orElse([...items.values()], 'None'))
}
