// QuickJS has no TextEncoder, and a loop over bytes costs a hundred times the fuel of these built-in functions.

const builtIn = globalThis as unknown as {
  atob(base64: string): string
  btoa(binary: string): string
  Uint8Array: { fromBase64(base64: string): Uint8Array }
}

export const fromBase64 = (base64: string): Uint8Array => builtIn.Uint8Array.fromBase64(base64)

/** Converts between text and the bytes that files, HTTP and `state` take. */
export const utf8 = {
  encode: (text: string): Uint8Array => fromBase64(builtIn.btoa(unescape(encodeURIComponent(text.toWellFormed())))),

  /** Drops a byte order mark. Bytes that are not UTF-8 are read as Latin-1. */
  decode(bytes: Uint8Array): string {
    const latin1 = builtIn.atob((bytes as Uint8Array & { toBase64(): string }).toBase64())
    try {
      return decodeURIComponent(escape(latin1)).replace(/^\uFEFF/, '')
    } catch {
      return latin1
    }
  },
}

/** Does as `JSON.stringify`, but refuses what would not be read back as it was. */
export function toJson(value: unknown): string {
  return JSON.stringify(value ?? null, function (this: Record<string, unknown>, key, converted: unknown) {
    const member = this[key]
    const isObject = typeof member === 'object' && member !== null && !Array.isArray(member)
    const isLost = isObject
      ? ![Object.prototype, null].includes(Object.getPrototypeOf(member) as object | null)
      : typeof member === 'function' || (typeof member === 'number' && !Number.isFinite(member))
    if (!isLost) return converted
    const what = typeof member === 'number' ? member : `a ${(member as object).constructor.name}`
    throw new TypeError(`JSON cannot hold ${what}${key && ` (in "${key}")`}; use plain objects, arrays and numbers`)
  })
}
