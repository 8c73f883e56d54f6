// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'

/** Another plugin started or stopped. A swap or a reload is neither. The topic is `plugins`. */
export const onPlugin = exported<[name: string, running: boolean], void>('serverEvents.onPlugin', [['name', wire.string], ['running', wire.boolean]], wire.nothing, false)

/** A world was made or removed. The topic is `worlds`. */
export const onWorld = exported<[id: WorldId, name: string, exists: boolean], void>('serverEvents.onWorld', [['id', wire.u32], ['name', wire.string], ['exists', wire.boolean]], wire.nothing, false)
