// Asks the server over and over, and knows when its answers have stopped.

/** A server that has not answered for this long counts as silent. */
const PATIENCE_MS = 2500
/** A request may have been lost with its connection, so it is given up and made again. */
const TIMEOUT_MS = 10_000

export async function get(path) {
  const response = await fetch(path, { signal: AbortSignal.timeout(TIMEOUT_MS) })
  if (!response.ok) throw new Error(await response.text())
  return response.json()
}

export class Poll {
  /** This is the time of the last answer. */
  answeredAt
  #waitingSince
  #wake = () => {}

  /** Calls `refresh` for as long as the page is open and in sight. It rejects if it got no answer. */
  async repeat(refresh, periodMs) {
    for (;;) {
      if (!document.hidden) {
        this.#waitingSince ??= performance.now()
        if (await refresh().then(() => true, () => false)) [this.answeredAt, this.#waitingSince] = [new Date(), undefined]
      }
      await new Promise((resolve) => {
        this.#wake = resolve
        setTimeout(resolve, periodMs)
      })
    }
  }

  /** Cuts the pause between two calls short. */
  hurry() {
    this.#wake()
  }

  get isSilent() {
    return performance.now() - this.#waitingSince > PATIENCE_MS
  }
}
