// A world from above. The server gives 128 x 128 samples, a whole number of blocks apart.

const SAMPLES = 128
const WIDTHS_IN_BLOCKS = { least: 32, most: 512 }
const TERRAIN_PERIOD_MS = 1000
const SKY_Y = 319
const KIND_COLOURS = { player: '#ffffff', zombie: '#e5202e', villager: '#29e0ff' }

export function kindColour(kind) {
  const hue = [...kind].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 240, 0)
  // Greens would be lost in the grass.
  return KIND_COLOURS[kind] ?? `hsl(${(180 + hue) % 360} 95% 58%)`
}

export class WorldMap {
  #canvas
  #centre = { x: 0, z: 0 }
  #blocks = 128
  #worldId
  #terrain
  #crowd

  constructor(canvas, onDrag) {
    this.#canvas = canvas
    canvas.addEventListener('pointerdown', (event) => canvas.setPointerCapture(event.pointerId))
    canvas.addEventListener('pointermove', (event) => {
      if (!event.buttons) return
      const blocksPerPixel = this.#blocks / canvas.clientWidth
      this.#centre.x -= event.movementX * blocksPerPixel
      this.#centre.z -= event.movementY * blocksPerPixel
      onDrag()
      this.#draw()
    })
  }

  zoom(factor) {
    this.#blocks = Math.min(Math.max(this.#blocks * factor, WIDTHS_IN_BLOCKS.least), WIDTHS_IN_BLOCKS.most)
    this.#draw()
  }

  extent() {
    const span = (middle) => `${Math.round(middle - this.#blocks / 2)} to ${Math.round(middle + this.#blocks / 2)}`
    return `x ${span(this.#centre.x)} across, z ${span(this.#centre.z)} down`
  }

  /** Fetches and draws, and returns the living things in the fetched square by kind. */
  async refresh(get, world, { follows, hasRoofs }) {
    const [x, y, z] = world.focus
    // Following every small move would make the ground swim.
    const hasStrayed = Math.hypot(x - this.#centre.x, z - this.#centre.z) > this.#blocks / 8
    if (world.id !== this.#worldId || (follows && hasStrayed)) this.#centre = { x: Math.round(x), z: Math.round(z) }
    this.#worldId = world.id

    const step = Math.max(this.#blocks / SAMPLES, 1)
    const corner = (middle) => (Math.round(middle / step) - SAMPLES / 2) * step
    const top = hasRoofs ? SKY_Y : Math.min(Math.max(Math.floor(y) + 1, -64), SKY_Y)
    const square = { world: world.id, west: corner(this.#centre.x), north: corner(this.#centre.z), step, top }
    const query = String(new URLSearchParams(square))
    if (query !== this.#terrain?.query || Date.now() > this.#terrain.staleAt) {
      const picture = pictureOf(await samplesOf(get, query))
      this.#terrain = { ...square, query, picture, staleAt: Date.now() + TERRAIN_PERIOD_MS }
    }
    this.#crowd = { ...square, ...(await get(`api/entities?${query}`)) }
    this.#draw()
    return this.#crowd.kinds
  }

  #draw() {
    const [context, side] = [this.#canvas.getContext('2d'), this.#canvas.width]
    const scale = side / this.#blocks
    const cornerOf = ({ west, north }) => [(west - this.#centre.x) * scale + side / 2, (north - this.#centre.z) * scale + side / 2]
    context.clearRect(0, 0, side, side)
    if (!this.#crowd) return
    const terrainSide = SAMPLES * this.#terrain.step * scale
    context.imageSmoothingEnabled = false
    context.drawImage(this.#terrain.picture, ...cornerOf(this.#terrain), terrainSide, terrainSide)

    const [left, top] = cornerOf(this.#crowd)
    // The most numerous first, so that the few stay in sight.
    for (const [kind, { count, points }] of Object.entries(this.#crowd.kinds).sort((a, b) => b[1].count - a[1].count)) {
      const size = Math.max(scale * 0.6, count < 20 ? 8 : 2)
      Object.assign(context, { fillStyle: kindColour(kind), strokeStyle: '#000', lineWidth: 1.5 })
      for (let place = 0; place < points.length; place += 2) {
        const box = [left + points[place] * scale - size / 2, top + points[place + 1] * scale - size / 2, size, size]
        context.fillRect(...box)
        if (count < 20) context.strokeRect(...box)
      }
    }
    Object.assign(context, { font: '14px system-ui, sans-serif', textAlign: 'center', fillStyle: '#fff', lineWidth: 3 })
    for (const { text, x, z } of this.#crowd.labels) {
      const label = [text.slice(0, 32), left + x * scale, top + z * scale - Math.max(scale * 0.5, 9)]
      context.strokeText(...label)
      context.fillText(...label)
    }
  }
}

/** The server gives as many rows as it has time for between two ticks. */
async function samplesOf(get, query) {
  let [colours, heights] = [[], []]
  while (colours.length < SAMPLES ** 2) {
    const rows = await get(`api/terrain?${query}&row=${colours.length / SAMPLES}`)
    colours = colours.concat(rows.colours)
    heights = heights.concat(rows.heights)
  }
  return { colours, heights }
}

/** As on the game's maps, a slope is lighter or darker by its height against the sample to the north. */
function pictureOf({ colours, heights }) {
  const pixels = new ImageData(SAMPLES, SAMPLES)
  colours.forEach((colour, place) => {
    const light = [0.62, 0.8, 1][Math.sign(heights[place] - (heights[place - SAMPLES] ?? heights[place])) + 1]
    const channels = [16, 8, 0].map((shift) => ((colour >> shift) & 255) * light)
    if (colour >= 0) pixels.data.set([...channels, 255], place * 4)
  })
  const picture = new OffscreenCanvas(SAMPLES, SAMPLES)
  picture.getContext('2d').putImageData(pixels, 0, 0)
  return picture
}
