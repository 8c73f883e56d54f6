// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { ChatMessage } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A player spoke. The message is as the hooks left it. */
export const onChat = exported<[message: ChatMessage], void>('chatEvents.onChat', [['message', shapes.typesChatMessage]], wire.nothing, false)
