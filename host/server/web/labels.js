// Finds places for names on the map, so that none covers another, or a player.

import { tag } from './dom.js'

const HEIGHT = 18
const GAP = 2
const MOST_LETTERS = 28
/** The map has room for one mob's name in this many square pixels. */
const PIXELS_PER_MOB = 20_000
/** Mobs of one name are named this often. */
const MOST_REPEATS = 2
export const MARKER_RADIUS = 6
/** These match page.css. */
const STYLES = {
  player: { font: 'bold 13px system-ui, sans-serif', padding: 7 },
  mob: { font: '12px system-ui, sans-serif', padding: 4 },
}
/** Plugins draw health bars in names with these: boxes, blocks, shapes, hearts and strokes. */
const BAR_PIECES = /[\u2500-\u25ff\u2661\u2665\u2764|]|\ufe0f/gu

const ruler = new OffscreenCanvas(1, 1).getContext('2d')

const overlap = (a, b) =>
  a.left < b.left + b.width + GAP && b.left < a.left + a.width + GAP && a.top < b.top + b.height + GAP && b.top < a.top + a.height + GAP

/**
 * Returns the labels that fit. `players` and `mobs` have a `text` and a place in pixels, and the more important come first.
 * `reserved` are boxes to keep clear.
 */
export function layOutLabels({ players, mobs, followed, reserved, width, height }) {
  const isInside = (box) => box.left >= 0 && box.top >= 0 && box.left + box.width <= width && box.top + box.height <= height
  const isInSight = ({ x, y }) => x >= 0 && y >= 0 && x <= width && y <= height
  const markerOf = ({ x, y }) => ({ left: x - MARKER_RADIUS, top: y - MARKER_RADIUS, width: 2 * MARKER_RADIUS, height: 2 * MARKER_RADIUS })
  const [taken, labels] = [[...reserved, ...players.filter(isInSight).map(markerOf)], []]

  const place = (text, kind, className, cornersFor) => {
    ruler.font = STYLES[kind].font
    const size = { width: Math.ceil(ruler.measureText(text).width) + 2 * STYLES[kind].padding, height: HEIGHT }
    const boxes = cornersFor(size.width).map(([left, top]) => ({ left: Math.round(left), top: Math.round(top), ...size }))
    const box = boxes.find((box) => isInside(box) && !taken.some((other) => overlap(box, other)))
    if (!box) return false
    taken.push(box)
    labels.push(tag('span', { class: className, style: `left: ${box.left}px; top: ${box.top}px; width: ${box.width}px` }, text))
    return true
  }

  const reach = MARKER_RADIUS + 2 * GAP
  for (const { text, x, y } of players.filter(isInSight).toSorted((a, b) => (b.text === followed) - (a.text === followed))) {
    // Those who stand together get a stack of names.
    const around = (labelWidth, row) => [
      [x - labelWidth / 2, y - reach - HEIGHT - row * (HEIGHT + GAP)],
      [x - labelWidth / 2, y + reach + row * (HEIGHT + GAP)],
      ...(row ? [] : [[x + reach, y - HEIGHT / 2], [x - reach - labelWidth, y - HEIGHT / 2]]),
    ]
    place(text, 'player', text === followed ? 'player followed' : 'player', (labelWidth) => [0, 1, 2].flatMap((row) => around(labelWidth, row)))
  }

  const [most, repeats] = [labels.length + (width * height) / PIXELS_PER_MOB, new Map()]
  for (const { text: name, x, y } of mobs.filter(isInSight)) {
    const letters = [...name.replace(BAR_PIECES, '').replace(/\s+/g, ' ').trim()]
    const text = letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join('')}…` : letters.join('')
    const count = repeats.get(text) ?? 0
    if (labels.length >= most || count >= MOST_REPEATS || !/\p{L}/u.test(text)) continue
    const aboveOrBelow = (labelWidth) => [y - MARKER_RADIUS - HEIGHT, y + MARKER_RADIUS].map((top) => [x - labelWidth / 2, top])
    if (place(text, 'mob', 'mob', aboveOrBelow)) repeats.set(text, count + 1)
  }
  return labels
}
