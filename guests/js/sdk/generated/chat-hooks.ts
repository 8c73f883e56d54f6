// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { ChatMessage } from './types'
import { exported } from '../boundary'
import * as shapes from './shapes'

/** A chat hook's answer. */
export type ChatVerdict =
  /** No objection. */
  | { tag: 'allow' }
  /** Nobody reads it, and later plugins are not asked. */
  | { tag: 'deny' }
  /** Go on with this instead, of at most 8 KiB in all. Its `player` plays no part. */
  | { tag: 'change', val: ChatMessage }

/** A player is about to speak. */
export const allowChat = exported<[message: ChatMessage], ChatVerdict>('chatHooks.allowChat', [['message', shapes.typesChatMessage]], shapes.chatHooksChatVerdict, false)
