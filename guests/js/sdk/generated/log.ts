// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import host from 'mortar:plugin/log@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** How much a line matters. */
export type Level =
  | 'debug'
  | 'info'
  | 'warn'
  | 'error'

/** Something wrong in a data file. */
export interface Problem {
  /** Inside the data folder. */
  file: string
  /** Counted from 1. */
  line: number | null
  /** The cause, and what to try. */
  message: string
  /** The file cannot be used. Otherwise this is a warning. */
  isError: boolean
}

/** Logs a line under the plugin's name. */
export const write = imported<[level: Level, text: string], void>(host['write'], 'log.write', [['level', shapes.logLevel], ['text', wire.string]], wire.nothing)

/** Logs a problem. Those reported during `lifecycle.start` are what `mortar check` prints. */
export const report = imported<[problem: Problem], void>(host['report'], 'log.report', [['problem', shapes.logProblem]], wire.nothing)

/** Says why the plugin is about to trap, since a trap carries no message. */
export const reportPanic = imported<[message: string], void>(host['reportPanic'], 'log.reportPanic', [['message', wire.string]], wire.nothing)
