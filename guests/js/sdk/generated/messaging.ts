// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Error } from './types'
import host from 'mortar:plugin/messaging@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'

/** Sends an event such as `boss:phase-switch` to its subscribers, after this call returns. At most 64 KiB. */
export const publish = imported<[name: string, json: string], void>(host['publish'], 'messaging.publish', [['name', wire.string], ['json', wire.string]], wire.nothing)

/** Sets or removes a fact for other plugins to read. Durable. */
export const setFact = imported<[key: string, json?: string | null], void>(host['setFact'], 'messaging.setFact', [['key', wire.string], ['json', wire.option(wire.string)]], wire.nothing)

/** A fact of a running plugin. */
export const fact = imported<[plugin: string, key: string], string | null>(host['fact'], 'messaging.fact', [['plugin', wire.string], ['key', wire.string]], wire.option(wire.string))

/** Whether a plugin of that name is running. */
export const isRunning = imported<[plugin: string], boolean>(host['isRunning'], 'messaging.isRunning', [['plugin', wire.string]], wire.boolean)
