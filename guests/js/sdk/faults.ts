import log from 'mortar:plugin/log@1.1.0'

/** For lines of the bundle that are the modder's: each column where a place starts, and that place as `file:line`. */
type SourceLines = Record<string, [column: number, place: string][] | undefined>

const MOST_FRAMES = 12

/** Has the host log what was thrown and undo the call. */
export function fault(thrown: unknown): never {
  log['reportPanic']?.(describe(thrown).toWellFormed())
  // JavaScript has no instruction that traps, but QuickJS does so on an argument of the wrong type.
  log['reportPanic']?.(null)
  throw thrown
}

/** Words an error with its type, its message and the lines of the modder's source that led to it. */
export function describe(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `it threw ${String(thrown)}, which is no Error`
  const lines = JSON.parse(MORTAR_SOURCE_LINES) as SourceLines
  const frames = [...(thrown.stack ?? '').matchAll(/at (.*) \(.*:(\d+):(\d+)\)/g)].flatMap(([, name, line, column]) => {
    const places = lines[line!]
    const place = places?.findLast(([start]) => start < Number(column)) ?? places?.[0]
    return place ? [`\n    at ${name} (${place[1]})`] : []
  })
  const type = thrown.name === 'Error' ? thrown.constructor.name : thrown.name
  return `${type}: ${thrown.message.slice(0, 1000)}${frames.slice(0, MOST_FRAMES).join('')}`
}
