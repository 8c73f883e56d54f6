import { settled } from './boundary'
import { toJson } from './encoding'
import { refuse } from './errors'
import * as commandHandler from './generated/command-handler'
import * as commands from './generated/commands'
import type { BlockPos, BlockState, EntityId, Vec3, WorldId } from './generated/types'
import { register } from './plugin'

/** What a command accepts in one place, and how its handler gets that as a `T`. */
export interface Arg<T> {
  kind: commands.Kind
  isOptional?: boolean
  isRepeated?: boolean
  isSecret?: boolean
  /** It is handed the values from this place to the end of the line. */
  read: (values: commands.Value[]) => T
}

const accepting = <T>(kind: commands.Kind): Arg<T> => ({ kind, read: ([value]) => value!.val as T })

/** The kinds of arguments. The host checks and completes them. */
export const arg = {
  /** A whole number from `least` to `most`. */
  integer: (least = -(2 ** 31), most = 2 ** 31 - 1): Arg<number> => accepting({ tag: 'integer', val: [least, most] }),
  number: accepting<number>({ tag: 'number' }),
  /** One word, or a phrase in double quotes. */
  word: accepting<string>({ tag: 'word' }),
  /** A word that is completed by `on.suggest(list)` and `commands.setSuggestions(list)`. */
  suggested: (list: string): Arg<string> => accepting({ tag: 'suggested', val: list }),
  /** One of these words, in any letter case. The handler gets it as it is spelt here. */
  oneOf: <const Word extends string>(...words: Word[]): Arg<Word> => accepting({ tag: 'choice', val: words }),
  /** The rest of the line. */
  rest: accepting<string>({ tag: 'rest' }),
  /** One player who is online. */
  player: { kind: { tag: 'player' }, read: ([value]) => (value!.val as EntityId[])[0] } as Arg<EntityId>,
  /** A player's name, an id or a selector. */
  targets: accepting<EntityId[]>({ tag: 'targets' }),
  position: accepting<Vec3>({ tag: 'position' }),
  blockPosition: accepting<BlockPos>({ tag: 'block-position' }),
  block: accepting<BlockState>({ tag: 'block' }),
  world: accepting<WorldId>({ tag: 'world-name' }),
  /** The line may end before this argument. */
  optional: <T>(inner: Arg<T>): Arg<T | undefined> => ({
    ...inner,
    isOptional: true,
    read: values => (values.length > 0 ? inner.read(values) : undefined),
  }),
  /** The last argument may be given again and again. */
  repeated: <T>(inner: Arg<T>): Arg<T[]> => ({
    ...inner,
    isRepeated: true,
    read: values => values.map(value => inner.read([value])),
  }),
  /** This argument and all after it are kept from the log and from other plugins. */
  secret: <T>(inner: Arg<T>): Arg<T> => ({ ...inner, isSecret: true }),
}

/** How a command is typed, and who may. */
export interface CommandOptions<Values> {
  /** One line for `help`. */
  help: string
  /** What follows the path, in order. */
  args?: { [Name in keyof Values]: Arg<Values[Name]> }
  /** Players need this permission. */
  permission?: string
  /** At the console, it runs as the stand-in player `console`. */
  needsPlayer?: boolean
  /** Typed by the console or an operator, it gets the budget of the plugin's start rather than a tick's. */
  readsFiles?: boolean
  /** A refusal undoes all that it did. */
  undoneOnFailure?: boolean
}

/** Who typed a command, and where. */
export interface Call {
  /** It is `null` when the console itself did. */
  sender: EntityId | null
  /** The sender. At the console, reading it refuses the command. */
  readonly player: EntityId
  /** The sender's world, or the one that `in` named. */
  world: WorldId
  /** Whether `readsFiles` got it the larger budget. */
  hasStartBudget: boolean
}

/** Text for the sender, with colour codes. Scripts get `data` from `--json`. */
export type Reply = string | { text: string; data?: unknown }

const runners = new Map<string, (values: commands.Value[], call: Call) => Reply | void>()

/** Adds a command such as `shop buy`. Its handler gets the arguments by name. */
export function command<Values = object>(
  path: string,
  options: CommandOptions<Values>,
  handler: (args: Values, call: Call) => Reply | void,
): void {
  const { help, permission = null, needsPlayer = false, readsFiles = false } = options
  const args = Object.entries<Arg<unknown>>(options.args ?? {})
  if (runners.has(path)) throw new Error(`the command \`${path}\` is declared twice`)
  if (args.slice(0, -1).some(([, it]) => it.isRepeated)) throw new Error('only the last argument can be repeated')
  register(() => {
    const parameters = args.map(([name, { kind, isOptional = false }]) => ({ name, kind, optional: isOptional }))
    const repeatLast = args.at(-1)?.[1].isRepeated ? 1 : 0
    commands.register({ path, help, parameters, repeatLast, permission, needsPlayer, readsFiles })
    const secret = args.find(([, it]) => it.isSecret)
    if (secret) commands.markSecret(path, secret[0])
  })
  runners.set(path, (values, call) => {
    if (options.undoneOnFailure) commands.undoOnError()
    const named = args.map(([name, { read }], index) => [name, read(values.slice(index))])
    return handler(Object.fromEntries(named) as Values, call)
  })
}

/** Makes a line that starts with the words of `words` read as if it started with those of `target`. */
export function alias(words: string, target: string): void {
  register(() => commands.addAlias(words, target))
}

commandHandler.run.handle = ({ path, player: sender, inWorld: world, arguments: values, hasStartBudget }) => {
  const run = runners.get(path) ?? refuse('this command has no handler')
  const call = {
    sender,
    world,
    hasStartBudget,
    get player(): EntityId {
      return sender ?? refuse('only a player can run this command')
    },
  }
  const reply = settled(run(values, call)) ?? ''
  if (typeof reply === 'string') return { text: reply, data: null }
  return { text: reply.text, data: reply.data === undefined ? null : toJson(reply.data) }
}
