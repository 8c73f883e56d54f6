// Nothing here is kept in memory, so nothing can differ from the host's store, and starting costs nothing.

import { toJson, utf8 } from './encoding'
import * as state from './generated/state'

function load<T>(key: string): T | undefined {
  const bytes = state.get(key)
  try {
    return bytes ? (JSON.parse(utf8.decode(bytes)) as T) : undefined
  } catch (cause) {
    throw new TypeError(`the stored state "${key}" is not JSON`, { cause })
  }
}

const store = (key: string, value: unknown): void => state.set(key, utf8.encode(toJson(value)))

/** One value that outlives reloads, faults and restarts. It is stored as JSON. */
export class Durable<T> {
  readonly #key: string
  readonly #initial: string

  /** `initial` is the value until one is stored. */
  constructor(key: string, initial: T) {
    this.#key = key
    this.#initial = toJson(initial)
  }

  /** Reads a copy of the value. A change to that lasts only once it is {@link set}. */
  get(): T {
    const stored = load<T>(this.#key)
    return stored === undefined ? (JSON.parse(this.#initial) as T) : stored
  }

  set(value: T): void {
    store(this.#key, value)
  }

  /** Stores what `change` makes of the value, and returns that. */
  update(change: (value: T) => T): T {
    const value = change(this.get())
    this.set(value)
    return value
  }
}

/** A durable map, ordered by key. It reads only the entries that are asked for, so its size costs no fuel. */
export class DurableMap<V> {
  readonly #prefix: string

  /** Its entries are stored under the keys that start with `name/`. */
  constructor(name: string) {
    this.#prefix = `${name}/`
  }

  /** Reads a copy of an entry's value. A change to that lasts only once it is {@link set}. */
  get(key: string): V | undefined {
    return load(this.#prefix + key)
  }

  has(key: string): boolean {
    return state.get(this.#prefix + key) !== null
  }

  set(key: string, value: V): void {
    store(this.#prefix + key, value)
  }

  delete(key: string): void {
    state.delete(this.#prefix + key)
  }

  /** Reads up to `most` entries, from the first or from the one that follows `after`. `most` is at most 10,000. */
  page(most: number, after?: string): [key: string, value: V][] {
    const keys = state.keysAfter(this.#prefix, after === undefined ? null : this.#prefix + after, most)
    return keys.map(key => [key.slice(this.#prefix.length), load<V>(key) as V])
  }
}
