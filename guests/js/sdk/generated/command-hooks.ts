// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import { exported } from '../boundary'
import * as shapes from './shapes'

/** A line that a player typed. */
export interface TypedCommand {
  /** Who typed it. */
  player: EntityId
  /** The first word of the command that it means: in lower case, after aliases, and without `mortar:`. */
  name: string
  /** The line without its slash. Another plugin's secret arguments read `***`. */
  line: string
}

/** A command hook's answer. */
export type CommandVerdict =
  /** No objection. */
  | { tag: 'allow' }
  /** It does not run, and the player reads this instead, unless it is empty. */
  | { tag: 'deny', val: string }
  /** Go on with this line instead. Without the `run-commands` grant, that is a fault. */
  | { tag: 'rewrite', val: string }

/** A line is about to run. It may be no command at all. */
export const allowCommand = exported<[command: TypedCommand], CommandVerdict>('commandHooks.allowCommand', [['command', shapes.commandHooksTypedCommand]], shapes.commandHooksCommandVerdict, false)
