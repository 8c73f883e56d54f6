// The plugin's data folder. What the project has under `data/` is unpacked there.

import { utf8 } from './encoding'
import { HostError } from './errors'
import { read } from './generated/files'
import { report } from './generated/log'

export * from './generated/files'

/** Reads a whole file as text. */
export const readText = (path: string): string => utf8.decode(read(path))

/** Reads a JSON file. If it cannot, it tells the admin the file, the line and the cause, and returns `undefined`. */
export function readJson(path: string): unknown {
  try {
    return JSON.parse(readText(path))
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof HostError)) throw error
    const line =
      error instanceof SyntaxError
        ? (/line (\d+)/.exec(`${error.message}`) ?? /<input>:(\d+)/.exec(error.stack ?? ''))
        : null
    report({ file: path, line: line && Number(line[1]), message: error.message, isError: true })
    return undefined
  }
}
