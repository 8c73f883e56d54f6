// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import { exported } from '../boundary'
import * as wire from '../wire'

/** Called just before the plugin's `on-tick`, earliest first and then by name. */
export const onTimer = exported<[name: string], void>('timerEvents.onTimer', [['name', wire.string]], wire.nothing, false)
