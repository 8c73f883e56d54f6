// Gives JavaScript's log, clock and dice to the host, so that they work and a recording replays exactly.

import { isLoading } from './boundary'
import { describe } from './faults'
import * as clock from './generated/clock'
import * as log from './generated/log'
import * as random from './generated/random'
import { register } from './plugin'

function show(value: unknown): string {
  if (value instanceof Error) return describe(value)
  // eslint-disable-next-line @typescript-eslint/no-base-to-string -- It is no object.
  if (typeof value !== 'object') return String(value)
  const readable = (_: string, member: unknown): unknown =>
    member instanceof Map || member instanceof Set ? [...member] : typeof member === 'bigint' ? `${member}` : member
  try {
    return JSON.stringify(value, readable)
  } catch {
    return '[an object that holds itself]'
  }
}

function writing(level: log.Level): (...values: unknown[]) => void {
  return (...values) => {
    const text = values.map(show).join(' ')
    if (isLoading()) register(() => log.write(level, text))
    else log.write(level, text)
  }
}

const info = writing('info')
globalThis.console = { debug: writing('debug'), log: info, info, warn: writing('warn'), error: writing('error') }

Date.now = clock.now
globalThis.Date = new Proxy(Date, {
  construct: (original, args, target) =>
    Reflect.construct(original, args.length ? args : [clock.now()], target) as Date,
  apply: () => new Date().toString(),
})

// QuickJS's own would start from the same seed after every reload.
Math.random = () => Number(random.next() >> 11n) / 2 ** 53

// The SDK's own frames count against this, and are left out of the log.
Object.assign(Error, { stackTraceLimit: 40 })
