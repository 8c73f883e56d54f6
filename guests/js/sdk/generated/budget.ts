// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import host from 'mortar:plugin/budget@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'

/** The fuel that the running call has left. Stop well before it is gone, and go on in a later tick. */
export const fuelLeft = imported<[], number>(host['fuelLeft'], 'budget.fuelLeft', [], wire.u64)
