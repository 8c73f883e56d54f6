// Builds the plugin in the current folder: `node build.js SDK_FOLDER WIT_FOLDER OUTPUT_FILE`.

import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { SourceMap } from 'node:module'
import path from 'node:path'

import { componentize } from 'componentize-qjs'
import * as esbuild from 'esbuild'

/** @typedef {Record<string, [column: number, place: string][]>} SourceLines As `faults.ts` reads them. */

const [sdk = '', wit = '', output = ''] = process.argv.slice(2)
// The bundle must exist before its lines are known, so they take the place of this afterwards.
const LINES_TO_COME = '<the source lines of this Mortar plugin>'
const ENTRY = `import 'mortar-sdk'; import './plugin.ts'; export * from ${JSON.stringify(`${sdk}/generated/exports.ts`)}`

/** @returns {[path: string, base64: string][]} */
function dataFiles() {
  const all = existsSync('data') ? readdirSync('data', { recursive: true, encoding: 'utf8' }) : []
  const paths = all.map(file => file.replaceAll(path.sep, '/')).filter(file => !`/${file}`.includes('/.'))
  const files = paths.sort().filter(file => statSync(`data/${file}`).isFile())
  return files.map(file => [file, readFileSync(`data/${file}`, 'base64')])
}

/** @returns {Promise<{ code: string, map: string }>} */
async function bundle() {
  const { outputFiles } = await esbuild.build({
    stdin: { contents: ENTRY, resolveDir: '.', sourcefile: '.mortar/entry.js' },
    alias: { 'mortar-sdk': `${sdk}/index.ts` },
    external: ['mortar:plugin/*'],
    define: { MORTAR_SOURCE_LINES: JSON.stringify(LINES_TO_COME), MORTAR_DATA_FILES: JSON.stringify(dataFiles()) },
    bundle: true,
    format: 'esm',
    platform: 'neutral',
    mainFields: ['module', 'main'],
    target: 'es2024',
    sourcemap: 'external',
    sourcesContent: false,
    outfile: 'bundle.js',
    write: false,
  })
  const textOf = (/** @type {string} */ end) => outputFiles.find(file => file.path.endsWith(end))?.text ?? ''
  return { code: textOf('.js'), map: textOf('.map') }
}

/**
 * Finds where each line of the bundle comes from, unless that is the SDK.
 * @param {{ code: string, map: string }} bundled
 * @returns {SourceLines}
 */
function sourceLines({ code, map }) {
  const sourceMap = new SourceMap(JSON.parse(map))
  /** @type {SourceLines} */
  const lines = {}
  for (const [index, line] of code.split('\n').entries()) {
    for (const { index: column } of line.matchAll(/[\w$]+|\S/g)) {
      const entry = sourceMap.findEntry(index, column)
      if (!('originalSource' in entry) || entry.generatedLine !== index || /^(\.mortar|<)/.test(entry.originalSource))
        continue
      const places = (lines[index + 1] ??= [])
      const place = `${entry.originalSource}:${entry.originalLine + 1}`
      if (places.at(-1)?.[1] !== place) places.push([column, place])
    }
  }
  return lines
}

/**
 * Words what the plugin's top level has thrown, with the lines of its source in place of the bundle's.
 * @param {string} message
 * @param {SourceLines} lines
 * @returns {string}
 */
function withSourceLines(message, lines) {
  const thrown = message.replace(/^.*module evaluation: /s, '').trimEnd()
  return thrown.replaceAll(/\n\s*at (.*) \(.*:(\d+):\d+\)/g, (_, name, line) => {
    const place = lines[line]?.[0]?.[1]
    return place ? `\n    at ${name} (${place})` : ''
  })
}

// esbuild has printed its own errors.
const bundled = await bundle().catch(error => ('errors' in error ? process.exit(1) : Promise.reject(error)))
const lines = sourceLines(bundled)
const jsSource = bundled.code.replace(JSON.stringify(LINES_TO_COME), () => JSON.stringify(JSON.stringify(lines)))
try {
  writeFileSync(output, (await componentize({ witPath: wit, world: 'plugin', jsSource, sync: true })).component)
} catch (error) {
  console.error(withSourceLines(error instanceof Error ? error.message : String(error), lines))
  process.exitCode = 1
}
