// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { BlockState } from './types'
import type { EntityId } from './types'
import type { Error } from './types'
import type { Vec3 } from './types'
import type { WorldId } from './types'
import host from 'mortar:plugin/commands@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** What a parameter accepts, and the `value` that it yields. */
export type Kind =
  /** A whole number from the first bound to the second: `integer`. */
  | { tag: 'integer', val: [number, number] }
  /** Any finite number: `number`. */
  | { tag: 'number' }
  /** One word, or a phrase in double quotes: `text`. */
  | { tag: 'word' }
  /** As `word`, completed from the list that `set-suggestions` keeps under this name: `text`. */
  | { tag: 'suggested', val: string }
  /** One of these words, in any letter case: `text`, spelled as here. */
  | { tag: 'choice', val: string[] }
  /** The rest of the line: `text`. */
  | { tag: 'rest' }
  /** A player's name, an id or a selector that picks one player: `entities`. */
  | { tag: 'player' }
  /** A player's name, an id or a selector: `entities`. */
  | { tag: 'targets' }
  /** Three coordinates, where `~` is the sender's: `position`. */
  | { tag: 'position' }
  /** Three whole coordinates, where `~` is the sender's: `block-position`. */
  | { tag: 'block-position' }
  /** A block with its properties: `block`. */
  | { tag: 'block' }
  /** A world's name: `in-world`. */
  | { tag: 'world-name' }

/** A checked argument. `kind` says which case each parameter yields. */
export type Value =
  | { tag: 'integer', val: number }
  | { tag: 'number', val: number }
  | { tag: 'text', val: string }
  | { tag: 'entities', val: EntityId[] }
  | { tag: 'position', val: Vec3 }
  | { tag: 'block-position', val: BlockPos }
  | { tag: 'block', val: BlockState }
  | { tag: 'in-world', val: WorldId }

/** One thing to type after a command's path. */
export interface Parameter {
  /** Shown in usage lines and errors. */
  name: string
  /** What it accepts. */
  kind: Kind
  /** The line may end before it. */
  optional: boolean
}

/** A command to register. */
export interface Command {
  /** Its fixed words, as `shop buy`. The first belongs to one plugin. A command of the host's gives way to it and
   * stays as `mortar:NAME`, but those that control the server and access cannot be taken. */
  path: string
  /** One line for `help`. */
  help: string
  /** What follows the path. */
  parameters: Parameter[]
  /** This many parameters at the end may be given again and again. */
  repeatLast: number
  /** What a player needs in order to run it. */
  permission: string | null
  /** At the console, it runs as the stand-in player `console`. */
  needsPlayer: boolean
  /** It reads data files, as a reload command does. Typed by the console or an operator, it runs on the budget of
   * `lifecycle.start` and may report as many problems. Other players and plugins get a tick's budget for it. */
  readsFiles: boolean
}

/** Adds a command, in place of one with the same path. Durable. */
export const register = imported<[command: Command], void>(host['register'], 'commands.register', [['command', shapes.commandsCommand]], wire.nothing)

/** Makes a line that starts with the words of `alias` read as if it started with those of `target`. Durable. */
export const addAlias = imported<[alias: string, target: string], void>(host['addAlias'], 'commands.addAlias', [['alias', wire.string], ['target', wire.string]], wire.nothing)

/** Sets the completions of every `suggested` parameter that names this list. Durable. */
export const setSuggestions = imported<[name: string, words: string[]], void>(host['setSuggestions'], 'commands.setSuggestions', [['name', wire.string], ['words', wire.list(wire.string)]], wire.nothing)

/** Runs a line as the console, after this call returns. It needs the `run-commands` grant. */
export const runAsConsole = imported<[line: string], void>(host['runAsConsole'], 'commands.runAsConsole', [['line', wire.string]], wire.nothing)

/** Runs a line as if a player had typed it, with their permissions, after this call returns. It needs the
 * `run-commands` grant. */
export const runAs = imported<[player: EntityId, line: string], void>(host['runAs'], 'commands.runAs', [['player', wire.u64], ['line', wire.string]], wire.nothing)

/** Keeps a parameter of a registered command, and all that is typed after it, from the log and from other plugins'
 * hooks. Durable. */
export const markSecret = imported<[path: string, parameter: string], void>(host['markSecret'], 'commands.markSecret', [['path', wire.string], ['parameter', wire.string]], wire.nothing)

/** Has the host read a line without running it, once all plugins have started. If it would not run as the console,
 * the admin is warned with this place in the data folder. Players and worlds that it names need not exist.
 * Up to 5,000 lines are checked after each start, and after an operator's command that reads files. */
export const checkLine = imported<[line: string, file: string, lineNumber?: number | null], void>(host['checkLine'], 'commands.checkLine', [['line', wire.string], ['file', wire.string], ['lineNumber', wire.option(wire.u32)]], wire.nothing)

/** During `command-handler.run`: if the command returns an error, all that it did is undone and the plugin's memory
 * is built anew. That is no fault. */
export const undoOnError = imported<[], void>(host['undoOnError'], 'commands.undoOnError', [], wire.nothing)
