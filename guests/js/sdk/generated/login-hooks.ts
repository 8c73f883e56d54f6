// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** Someone who wants to join, and whom bans, the whitelist and the number of players allow. */
export interface Login {
  /** Their name. */
  name: string
  /** What `players.key` will give. */
  key: string
  /** Their IP address. A stand-in has none. */
  address: string | null
}

/** A reason turns them away, and is shown to them. */
export const refuseLogin = exported<[login: Login], string | null>('loginHooks.refuseLogin', [['login', shapes.loginHooksLogin]], wire.option(wire.string), false)
