// Turns drags, pinches, the wheel and keys into moves of a map. Places are in pixels from the element's middle.

const PIXELS_PER_KEY = 64
/** A click or a tap may slip this far, and is still no drag. */
const SLACK_PIXELS = 4
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], a: [-1, 0], d: [1, 0], w: [0, -1], s: [0, 1] }
const ZOOMS = { '+': 0.5, '=': 0.5, '-': 2, _: 2 }
const MIDDLE = { x: 0, y: 0 }

/** `pan` gets how far the ground is dragged, `zoom` a factor for the span with the place that stays, and `point` a place. */
export function listenForGestures(element, { pan, zoom, point }) {
  const pressed = new Map()
  let isDragging = false
  const placeOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = element.getBoundingClientRect()
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 }
  }
  const grip = () => {
    const [one, other = one] = pressed.values()
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, gap: Math.hypot(one.x - other.x, one.y - other.y) }
  }

  element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return
    element.setPointerCapture(event.pointerId)
    pressed.set(event.pointerId, placeOf(event))
    isDragging = pressed.size > 1
    point(placeOf(event))
  })
  element.addEventListener('pointermove', (event) => {
    const [place, last] = [placeOf(event), pressed.get(event.pointerId)]
    point(place)
    if (!last) return
    isDragging ||= Math.hypot(place.x - last.x, place.y - last.y) > SLACK_PIXELS
    if (!isDragging) return
    const before = grip()
    pressed.set(event.pointerId, place)
    const after = grip()
    pan(after.x - before.x, after.y - before.y)
    if (before.gap && after.gap) zoom(before.gap / after.gap, after)
  })
  for (const type of ['pointerup', 'pointercancel']) element.addEventListener(type, (event) => pressed.delete(event.pointerId))
  // A finger leaves as it lifts, and what it pointed at is still to be read.
  element.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && point(undefined))
  element.addEventListener('dblclick', (event) => zoom(0.5, placeOf(event)))

  const onWheel = (event) => {
    event.preventDefault()
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32)
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
    const doublings = pixels / (event.ctrlKey ? 70 : 240)
    zoom(2 ** Math.min(Math.max(doublings, -1), 1), placeOf(event))
  }
  element.addEventListener('wheel', onWheel, { passive: false })

  element.addEventListener('keydown', (event) => {
    const [direction, factor] = [DIRECTIONS[event.key], ZOOMS[event.key]]
    if (event.ctrlKey || event.metaKey || event.altKey || !(direction || factor)) return
    event.preventDefault()
    if (direction) pan(...direction.map((sign) => -sign * PIXELS_PER_KEY))
    else zoom(factor, MIDDLE)
  })
}
