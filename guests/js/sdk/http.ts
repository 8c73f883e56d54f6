// Requests to web servers. `on.httpResponse` receives what comes of them.

import { toJson, utf8 } from './encoding'
import * as host from './generated/http'

/** Text, a secret, or several of these to join. */
export type Pieces = string | host.Part | (string | host.Part)[]

/** What to send. Its host needs the grant `http:HOST`. */
export interface Request {
  /** Pass what players typed through `encodeURIComponent`. */
  url: Pieces
  /** It is `POST` by default if there is a body, and otherwise `GET`. */
  method?: 'GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  headers?: Record<string, Pieces>
  body?: string | Uint8Array
  /** A value to send as the body, in JSON. */
  json?: unknown
  /** It comes back with the response, and is not sent. */
  context?: string
}

/** Stands for the plugin's secret of this name in `server.yml`, which the plugin never sees. */
export const secret = (name: string): host.Part => ({ tag: 'secret', val: name })

const partsOf = (pieces: Pieces): host.Part[] =>
  [pieces].flat().map(piece => (typeof piece === 'string' ? { tag: 'text', val: piece } : piece))

/** Sends a request once this call has ended well, and returns its id. */
export function send({ url, method, headers = {}, json, body, context = '' }: Request): number {
  const named = Object.entries(headers)
  if (json !== undefined) {
    body = toJson(json)
    if (!named.some(([name]) => name.toLowerCase() === 'content-type')) named.push(['content-type', 'application/json'])
  }
  return host.send({
    method: method ?? (body === undefined ? 'GET' : 'POST'),
    url: partsOf(url),
    headers: named.map(([name, value]) => [name, partsOf(value)]),
    body: body instanceof Uint8Array ? body : utf8.encode(body ?? ''),
    context,
  })
}

/** What came of a request. */
export class Response {
  /** Why no response came, if none did. The status is then 0. */
  readonly error: string | null
  readonly status: number
  /** Their names are in lower case. */
  readonly headers: [name: string, value: string][]
  readonly body: Uint8Array

  constructor({ tag, val }: { tag: 'ok'; val: host.Response } | { tag: 'err'; val: string }) {
    const response = tag === 'ok' ? val : { status: 0, headers: [], body: new Uint8Array() }
    this.error = tag === 'ok' ? null : val
    this.status = response.status
    this.headers = response.headers
    this.body = response.body
  }

  /** Whether the status is from 200 to 299. */
  get ok(): boolean {
    return this.status >= 200 && this.status < 300
  }

  text(): string {
    return utf8.decode(this.body)
  }

  /** Reads the body as JSON. It is `undefined` if it is not, since a web server's mistake should not be your fault. */
  json(): unknown {
    try {
      return JSON.parse(this.text())
    } catch {
      return undefined
    }
  }
}
