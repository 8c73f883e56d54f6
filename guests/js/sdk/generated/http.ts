// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Error } from './types'
import host from 'mortar:plugin/http@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A piece of a URL or of a header's value. */
export type Part =
  /** This text. */
  | { tag: 'text', val: string }
  /** The plugin's secret of this name in `server.yml`. The plugin never sees it, and a response that holds it has
   * `***` in its place. */
  | { tag: 'secret', val: string }

/** What to send. */
export interface Request {
  /** `GET`, `HEAD`, `POST`, `PUT`, `PATCH` or `DELETE`. */
  method: string
  /** Its pieces, joined. It starts with `https://` or `http://`. */
  url: Part[]
  /** At most 32. With the URL, they come to at most 16 KiB. */
  headers: [string, Part[]][]
  /** At most 256 KiB. */
  body: Uint8Array
  /** It comes back with the response, and is not sent. At most 4 KiB. */
  context: string
}

/** What a server answered. */
export interface Response {
  /** Such as 200 or 404. */
  status: number
  /** Their names are in lower case. */
  headers: [string, string][]
  /** At most 1 MiB. */
  body: Uint8Array
}

/** Sends a request once this call has ended well, and gives its id. A plugin can send 60 at once and earns 5 more
 * each second, and at most 64 can be under way. Up to 3 redirects are followed, each only to a granted host. */
export const send = imported<[request: Request], number>(host['send'], 'http.send', [['request', shapes.httpRequest]], wire.u64)
