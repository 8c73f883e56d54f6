// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Error } from './types'
import host from 'mortar:plugin/files@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** Something in a folder. */
export interface Entry {
  /** Without the folder's path. */
  name: string
  /** Whether it holds more entries. */
  isFolder: boolean
}

/** A whole file, of at most 8 MiB. */
export const read = imported<[path: string], Uint8Array>(host['read'], 'files.read', [['path', wire.string]], wire.bytes)

/** What a folder holds, by name. The empty path is the data folder. */
export const entries = imported<[folder: string], Entry[]>(host['entries'], 'files.entries', [['folder', wire.string]], wire.list(shapes.filesEntry))

/** Replaces or makes a file, whole or not at all, once the plugin's call has ended well. It needs the `write-files`
 * grant. If the disk refuses, the error comes here. */
export const write = imported<[path: string, content: Uint8Array], void>(host['write'], 'files.write', [['path', wire.string], ['content', wire.bytes]], wire.nothing)
