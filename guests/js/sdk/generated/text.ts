// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Error } from './types'
import host from 'mortar:plugin/text@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'

/** Turns MiniMessage's tags into the text that the other interfaces take: colours, decorations, `gradient`, `rainbow`,
 * `newline`, `reset`, `click` and `hover:show_text`. Any other tag stays as it is. Each value takes the place of the
 * tag `<name>`, also inside a click or a hover, and is shown as it is: pass what players typed that way. Clicks and
 * hovers work in chat. The result has at most 16 KiB. */
export const rich = imported<[tags: string, values: [string, string][]], string>(host['rich'], 'text.rich', [['tags', wire.string], ['values', wire.list(wire.tuple([wire.string, wire.string]))]], wire.string)

/** Makes text that is shown as it is, whatever codes it holds. */
export const verbatim = imported<[text: string], string>(host['verbatim'], 'text.verbatim', [['text', wire.string]], wire.string)

/** Returns text as it reads, without its codes. */
export const plain = imported<[text: string], string>(host['plain'], 'text.plain', [['text', wire.string]], wire.string)
