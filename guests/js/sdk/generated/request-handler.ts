// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import { exported } from '../boundary'
import * as wire from '../wire'

/** `sender` is the name of the plugin that asks. Answer with `requests.reply`. */
export const onRequest = exported<[id: number, sender: string, name: string, json: string], void>('requestHandler.onRequest', [['id', wire.u64], ['sender', wire.string], ['name', wire.string], ['json', wire.string]], wire.nothing, false)
