// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import host from 'mortar:plugin/clock@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'

/** Milliseconds since 1970, in UTC. It stays the same through a tick or a command, and a recording keeps it. In a
 * simulation it starts at 2026-01-01 and follows the ticks. */
export const now = imported<[], number>(host['now'], 'clock.now', [], wire.u64)
