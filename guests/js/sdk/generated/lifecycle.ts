// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** What a plugin says of itself. */
export interface Manifest {
  /** Lower-case letters, digits and dashes. Its state is kept under this name. */
  name: string
  /** Shown to admins. */
  version: string
  /** Its folder's name under `plugins/`. */
  dataFolder: string
  /** The grants that it can use: `write-files`, `run-commands`, `http:HOST`. */
  wantedGrants: string[]
  /** For protection plugins: when a hook of this plugin faults, or faults have disabled it, the answer is `deny`. */
  deniesOnFailure: boolean
}

/** A file that the plugin carries. */
export interface DefaultFile {
  /** Inside the data folder, with `/` between names. */
  path: string
  /** Its bytes. */
  content: Uint8Array
}

/** Called away from the simulation, so it can use no import. */
export const describe = exported<[], Manifest>('lifecycle.describe', [], shapes.lifecycleManifest, false)

/** What to unpack when the plugin has no data folder yet. */
export const defaultFiles = exported<[], DefaultFile[]>('lifecycle.defaultFiles', [], wire.list(shapes.lifecycleDefaultFile), false)

/** Once for each version of the file. Commands and subscriptions start empty: register them here, and bring old
 * state up to date. An error undoes it all and leaves the previous version running. */
export const install = exported<[], void>('lifecycle.install', [], wire.nothing, true)

/** On every new instance: rebuild memory from `state`. Changing anything here traps. An error after `install`
 * undoes that too. */
export const resume = exported<[], void>('lifecycle.resume', [], wire.nothing, true)

/** When the server starts, and when the plugin is added or enabled: the time to read data files. Not called after a
 * reload or a fault. After a swap it is called only if the new file has brought data files, or is the first to
 * subscribe to `start`. */
export const start = exported<[], void>('lifecycle.start', [], wire.nothing, false)
