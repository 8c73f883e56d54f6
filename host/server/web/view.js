// What the map looks at, and its form in the page's address.

/** The map's longer side shows this many blocks. */
const SPANS = { least: 16, usual: 112, most: 480 }
/** The whole map must be inside the world. */
export const FARTHEST = 29_999_000

const clamp = (number, least, most) => Math.min(Math.max(number, least), most)

export class View {
  /** This is the world's name, which outlasts its id. */
  world
  x = 0
  z = 0
  span = SPANS.usual
  hasRoofs = true
  /** The map keeps this player in the middle. Without one, it follows the action if `follows` is set. */
  player
  follows = true

  /** Reads an address's fragment. What is missing or wrong takes its default. */
  static parse(fragment) {
    const [fields, view] = [new URLSearchParams(fragment.slice(1)), new View()]
    const [x, z, span] = ['x', 'z', 'span'].map((key) => parseFloat(fields.get(key)))
    if (Number.isFinite(x + z)) view.moveTo(x, z)
    if (span > 0) view.zoom(span / view.span)
    view.world = fields.get('world') || undefined
    view.player = fields.get('player') || undefined
    view.follows = Boolean(view.player) || fields.has('follow') || !Number.isFinite(x + z)
    view.hasRoofs = fields.get('roofs') !== 'off'
    return view
  }

  toFragment() {
    const short = (number) => Math.round(number * 10) / 10
    const fields = new URLSearchParams({ world: this.world, x: short(this.x), z: short(this.z), span: short(this.span) })
    if (this.player) fields.set('player', this.player)
    else if (this.follows) fields.set('follow', 'action')
    if (!this.hasRoofs) fields.set('roofs', 'off')
    return `#${fields}`
  }

  moveTo(x, z) {
    ;[this.x, this.z] = [x, z].map((number) => clamp(number, -FARTHEST, FARTHEST))
  }

  /** Multiplies the span, as far as it may be. Returns the factor that was applied. */
  zoom(factor) {
    const before = this.span
    this.span = clamp(before * factor, SPANS.least, SPANS.most)
    return this.span / before
  }

  stopFollowing() {
    ;[this.follows, this.player] = [false, undefined]
  }
}
