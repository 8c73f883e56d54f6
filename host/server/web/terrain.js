// Squares of ground. The server gives 128 x 128 samples, a whole number of blocks apart.

import { get } from './freshness.js'

export const SAMPLES = 128
/** A square's corner moves by this many samples, so that a small move of the map needs no new one. */
const SAMPLES_PER_MOVE = 8

/** Returns the square that covers a view. */
export function squareAround({ x, z, span }, world, top) {
  const step = Math.ceil(span / (SAMPLES - SAMPLES_PER_MOVE))
  const corner = (middle) => (Math.round(middle / step / SAMPLES_PER_MOVE) * SAMPLES_PER_MOVE - SAMPLES / 2) * step
  const square = { world, west: corner(x), north: corner(z), step, top }
  return { ...square, query: String(new URLSearchParams(square)) }
}

/** The server gives as many rows as it has time for between two ticks. Resolves to nothing once `isWanted` fails. */
export async function fetchGround(square, isWanted) {
  let [colours, heights] = [[], []]
  while (colours.length < SAMPLES ** 2) {
    const rows = await get(`api/terrain?${square.query}&row=${colours.length / SAMPLES}`)
    // The server has yet to generate that land.
    if (rows.colours.length === 0) await new Promise((resolve) => setTimeout(resolve, 50))
    if (!isWanted()) return undefined
    colours = colours.concat(rows.colours)
    heights = heights.concat(rows.heights)
  }
  return { ...square, colours, heights, picture: pictureOf(colours, heights), fetchedAt: performance.now() }
}

/** Returns the height of the top block at a column, if that very column was sampled and has one. */
export function heightAt({ west, north, step, colours, heights }, x, z) {
  const [column, row] = [(x - west) / step, (z - north) / step]
  const isSampled = [column, row].every((place) => Number.isInteger(place) && place >= 0 && place < SAMPLES)
  return isSampled && colours[row * SAMPLES + column] >= 0 ? heights[row * SAMPLES + column] : undefined
}

/** As on the game's maps, a slope is lighter or darker by its height against the sample to the north. */
function pictureOf(colours, heights) {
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
