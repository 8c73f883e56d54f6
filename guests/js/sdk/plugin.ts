import { isLoading, settled } from './boundary'
import { Durable } from './durable'
import { fromBase64 } from './encoding'
import { refuse } from './errors'
import * as lifecycle from './generated/lifecycle'

/** What a plugin says of itself. */
export interface PluginOptions {
  /** The host keeps the plugin's state under this name, which has lower-case letters, digits and dashes. */
  name: string
  /** It is shown to admins. */
  version: string
  /** The plugin's files are in this folder under `plugins/`. It is the plugin's name by default. */
  dataFolder?: string
  /** The plugin asks for these powers, and can use those that the admin grants. */
  grants?: ('write-files' | 'run-commands' | `http:${string}`)[]
  /** For protection: while a hook faults, or faults have disabled the plugin, its answer is `deny`. */
  deniesOnFailure?: boolean
  /**
   * Each brings stored state from one version to the next, so only ever add to the end. Those that the state has not
   * been through run once, in order. If one throws, the previous version of the plugin keeps running.
   */
  migrations?: (() => void)[]
}

let declared: PluginOptions | undefined
const registrations: (() => void)[] = []
const stateVersion = new Durable<number | null>('sdk:state-version', null)

/** Names the plugin. Call it once, at the top level of `plugin.ts`. */
export function plugin(options: PluginOptions): void {
  if (declared) throw new Error('`plugin` is called twice')
  declared = options
}

/** Has the host told of a command or a handler when the plugin is installed. */
export function register(registration: () => void = () => {}): void {
  if (!isLoading()) throw new Error('declare commands and handlers at the top level, since a reload forgets any others')
  registrations.push(registration)
}

function migrate(migrations: (() => void)[]): void {
  const latest = migrations.length + 1
  const stored = stateVersion.get() ?? latest
  if (stored > latest) refuse(`the stored state is at version ${stored}, and it reads up to version ${latest}`)
  migrations.slice(stored - 1).forEach(migration => settled(migration()))
  stateVersion.set(latest)
}

lifecycle.describe.handle = () => {
  if (!declared) throw new Error('plugin.ts must call `plugin({ name, version })`')
  const { name, version, dataFolder = name, grants = [], deniesOnFailure = false } = declared
  return { name, version, dataFolder, wantedGrants: grants, deniesOnFailure }
}

lifecycle.defaultFiles.handle = () => MORTAR_DATA_FILES.map(([path, base64]) => ({ path, content: fromBase64(base64) }))

lifecycle.install.handle = () => {
  migrate(declared?.migrations ?? [])
  registrations.forEach(registration => registration())
}

// A new instance starts from the memory that the build left, with its handlers in place.
lifecycle.resume.handle = () => {}
