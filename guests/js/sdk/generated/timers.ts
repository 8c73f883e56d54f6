// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Error } from './types'
import host from 'mortar:plugin/timers@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'

/** Starts the timer called `name`, in place of any other of that name. It fires after `delay-ticks` (at least 1),
 * and then every `period-ticks` if that is given. */
export const set = imported<[name: string, delayTicks: number, periodTicks?: number | null], void>(host['set'], 'timers.set', [['name', wire.string], ['delayTicks', wire.u64], ['periodTicks', wire.option(wire.u64)]], wire.nothing)

/** Stops a timer, if it runs. */
export const cancel = imported<[name: string], void>(host['cancel'], 'timers.cancel', [['name', wire.string]], wire.nothing)

/** How long until a timer fires. */
export const remainingTicks = imported<[name: string], number | null>(host['remainingTicks'], 'timers.remainingTicks', [['name', wire.string]], wire.option(wire.u64))
