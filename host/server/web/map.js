// A world from above: what has been fetched of it, and its picture.

import { blank, byId, show, swatch, tag } from './dom.js'
import { get } from './freshness.js'
import { layOutLabels, MARKER_RADIUS } from './labels.js'
import { fetchGround, heightAt, SAMPLES, squareAround } from './terrain.js'

const GROUND_PERIOD_MS = 1000
/** Earlier squares fill the edges while the map is moved. */
const SQUARES_KEPT = 4
const CHUNK_BLOCKS = 16
const SKY_Y = 319
const VOID_Y = -64
const KIND_COLOURS = { zombie: '#e5202e', villager: '#29e0ff' }
/** Of a kind with fewer than this, each gets a large dot. */
const CROWD = 20
const RULER_BLOCKS = [2, 4, 8, 16, 32, 64, 128, 256]
const LEAST_RULER_PIXELS = 84

function kindColour(kind) {
  const hue = [...kind].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 240, 0)
  // Greens would be lost in the grass.
  return KIND_COLOURS[kind] ?? `hsl(${(180 + hue) % 360} 95% 58%)`
}

export class WorldMap {
  #canvas = byId('map')
  #view
  #worldId
  #top
  /** The newest comes last. */
  #grounds = []
  #crowd
  #pointer
  #isDrawDue = false

  constructor() {
    new ResizeObserver(() => this.#draw()).observe(this.#canvas)
  }

  /** Shows a view of a world, with the roofs above `eyeY` taken off if it has none. */
  look(view, worldId, eyeY) {
    // Nothing of one world may be seen under another's name.
    if (worldId !== this.#worldId) [this.#grounds, this.#crowd] = [[], undefined]
    ;[this.#view, this.#worldId] = [view, worldId]
    this.#top = view.hasRoofs ? SKY_Y : Math.min(Math.max(Math.floor(eyeY) + 1, VOID_Y), SKY_Y)
    this.#draw()
  }

  /** Tells the coordinates at a place in pixels from the middle, or else those of the middle. */
  point(place) {
    this.#pointer = place
    this.#showCoordinates()
  }

  get pixelsPerBlock() {
    return Math.max(this.#canvas.clientWidth, this.#canvas.clientHeight) / this.#view.span
  }

  get isEmpty() {
    return this.#grounds.length === 0
  }

  async refreshGround() {
    if (!this.#view) return
    const [square, newest] = [this.#square(), this.#grounds.at(-1)]
    if (square.query === newest?.query && performance.now() - newest.fetchedAt < GROUND_PERIOD_MS) return
    const ground = await fetchGround(square, () => square.world === this.#worldId)
    if (!ground) return
    this.#grounds = [...this.#grounds.filter(({ query }) => query !== ground.query), ground].slice(-SQUARES_KEPT)
    this.#draw()
  }

  async refreshCrowd() {
    if (!this.#view) return
    const square = this.#square()
    const crowd = await get(`api/entities?${square.query}`)
    if (square.world === this.#worldId) this.#crowd = { ...square, ...crowd }
    this.#draw()
  }

  #square() {
    return squareAround(this.#view, this.#worldId, this.#top)
  }

  #draw() {
    if (this.#isDrawDue || !this.#view) return
    this.#isDrawDue = true
    requestAnimationFrame(() => {
      this.#isDrawDue = false
      this.#drawNow()
    })
  }

  #drawNow() {
    const [{ context, width, height }, scale, view] = [blank(this.#canvas), this.pixelsPerBlock, this.#view]
    const cornerOf = ({ west, north }) => [(west - view.x) * scale + width / 2, (north - view.z) * scale + height / 2]
    context.imageSmoothingEnabled = false
    for (const ground of this.#grounds) {
      const box = [...cornerOf(ground), SAMPLES * ground.step * scale, SAMPLES * ground.step * scale].map(Math.round)
      context.clearRect(...box)
      context.drawImage(ground.picture, ...box)
    }
    if (!this.isEmpty) drawChunkBorders(context, cornerOf({ west: 0, north: 0 }), { width, height, scale })

    const crowd = this.#crowd ?? { west: 0, north: 0, kinds: {}, players: [], labels: [] }
    const [left, top] = cornerOf(crowd)
    const inPixels = (named) => named.map((it) => ({ ...it, x: left + it.x * scale, y: top + it.z * scale }))
    // The most numerous first, so that the few stay in sight.
    const kinds = Object.entries(crowd.kinds).sort((a, b) => b[1].count - a[1].count)
    for (const [kind, dots] of kinds) drawMobs(context, kind, dots, { left, top, scale })
    const players = inPixels(crowd.players)
    for (const player of players) drawPlayer(context, player, player.text === view.player)

    const entry = ([kind, { count }]) => tag('li', { key: kind }, swatch(kindColour(kind)), `${kind.replaceAll('_', ' ')} ${count.toLocaleString('en')}`)
    show(byId('legend'), kinds.map(entry))
    const blocks = RULER_BLOCKS.find((blocks) => blocks * scale >= LEAST_RULER_PIXELS) ?? RULER_BLOCKS.at(-1)
    show(byId('ruler'), [`${blocks} blocks`])
    byId('ruler').style.width = `${blocks * scale}px`
    this.#showCoordinates()
    const boxOf = ({ offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height }) => ({ left, top, width, height })
    const reserved = ['zoom', 'pointer', 'ruler'].map(byId).map(boxOf)
    show(byId('labels'), layOutLabels({ players, mobs: inPixels(crowd.labels), followed: view.player, reserved, width, height }))
  }

  #showCoordinates() {
    if (!this.#view) return
    const place = this.#pointer ?? { x: 0, y: 0 }
    const [x, z] = [this.#view.x + place.x / this.pixelsPerBlock, this.#view.z + place.y / this.pixelsPerBlock].map(Math.floor)
    const y = this.isEmpty ? undefined : heightAt(this.#grounds.at(-1), x, z)
    show(byId('pointer'), [y === undefined ? `x ${x}, z ${z}` : `x ${x}, y ${y}, z ${z}`])
  }
}

/** Without these, flat land would give no sense of scale or of moving. */
function drawChunkBorders(context, [originX, originY], { width, height, scale }) {
  const gap = CHUNK_BLOCKS * scale
  context.fillStyle = '#00000014'
  for (let x = originX % gap; x < width; x += gap) context.fillRect(Math.round(x), 0, 1, height)
  for (let y = originY % gap; y < height; y += gap) context.fillRect(0, Math.round(y), width, 1)
}

function drawMobs(context, kind, { count, points }, { left, top, scale }) {
  const size = Math.max(scale * 0.45, count < CROWD ? 7 : 2)
  Object.assign(context, { fillStyle: kindColour(kind), strokeStyle: '#000', lineWidth: 1 })
  for (let place = 0; place < points.length; place += 2) {
    const box = [left + points[place] * scale - size / 2, top + points[place + 1] * scale - size / 2, size, size]
    context.fillRect(...box)
    if (count < CROWD) context.strokeRect(...box)
  }
}

/** Only players are round, and only they are white. The point shows where they look. */
function drawPlayer(context, { x, y, yaw }, isFollowed) {
  // A yaw of 0 is south, which is down.
  const heading = ((yaw + 90) * Math.PI) / 180
  Object.assign(context, { fillStyle: isFollowed ? '#ffd54a' : '#fff', strokeStyle: '#000', lineWidth: 1.5 })
  context.beginPath()
  context.arc(x, y, MARKER_RADIUS, heading + 0.9, heading - 0.9)
  context.lineTo(x + Math.cos(heading) * MARKER_RADIUS * 1.6, y + Math.sin(heading) * MARKER_RADIUS * 1.6)
  context.closePath()
  context.fill()
  context.stroke()
}
