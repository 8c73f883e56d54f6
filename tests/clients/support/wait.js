import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'

/** Long enough for a busy machine. No test measures speed with it. */
const PATIENCE_MS = Number(process.env.MORTAR_PATIENCE_MS ?? 60_000)
const POLL_MS = 15

async function poll(read, isDone, patienceMs) {
  const deadline = performance.now() + patienceMs
  for (;;) {
    const value = await read()
    if (isDone(value) || performance.now() > deadline) return value
    await sleep(POLL_MS)
  }
}

/** Resolves to the first truthy value of `condition`. */
export async function until(condition, patienceMs = PATIENCE_MS) {
  const value = await poll(condition, Boolean, patienceMs)
  assert.ok(value, `never came true: ${condition}`)
  return value
}

/** Resolves once `read` gives `expected`, and otherwise fails with the last difference. */
export async function becomes(read, expected) {
  assert.deepEqual(await poll(read, (value) => isDeepStrictEqual(value, expected), PATIENCE_MS), expected)
}
