// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { WorldId } from './types'
import type { Value } from './commands'
import { exported } from '../boundary'
import * as shapes from './shapes'

/** A command that someone typed. */
export interface Invocation {
  /** As registered. */
  path: string
  /** The sender, unless that is the console itself. */
  player: EntityId | null
  /** The sender's world. */
  inWorld: WorldId
  /** One for each argument given, in order. */
  arguments: Value[]
  /** Whether `reads-files` got it the larger budget. Without that, refuse what a tick could not finish. */
  hasStartBudget: boolean
}

/** A command's answer. */
export interface Reply {
  /** For the sender to read. */
  text: string
  /** JSON for scripts: the `data` of the console's result. */
  data: string | null
}

/** An error is shown to the sender and fails the line. It is not a fault, and undoes nothing unless the plugin has
 * called `commands.undo-on-error`. */
export const run = exported<[invocation: Invocation], Reply>('commandHandler.run', [['invocation', shapes.commandHandlerInvocation]], shapes.commandHandlerReply, true)
