/** The host's functions, as QuickJS offers them. The generated bindings give them their types. */
declare module 'mortar:plugin/*' {
  const functions: Record<string, ((...values: unknown[]) => unknown) | undefined>
  export default functions
}

/** Writes to the plugin's log. */
// eslint-disable-next-line no-var -- Only a `var` is a property of `globalThis`.
declare var console: Record<'debug' | 'log' | 'info' | 'warn' | 'error', (...values: unknown[]) => void>

/** The build puts JSON here, which `faults.ts` reads. */
declare const MORTAR_SOURCE_LINES: string

/** The build puts the path and the Base64 of each file under `data/` here. */
declare const MORTAR_DATA_FILES: [path: string, content: string][]
