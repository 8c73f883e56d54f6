// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { Location } from './types'
import { exported } from '../boundary'
import * as shapes from './shapes'

/** A player on their way. */
export interface Travel {
  /** Who goes. */
  player: EntityId
  /** `join`, `respawn`, `command` for `tp`, `ender_pearl`, or `plugin` for `players.request-teleport`. */
  cause: string
  /** Where to. One who joins or respawns is already there, but has not seen it yet. */
  to: Location
}

/** A travel hook's answer. */
export type TravelVerdict =
  /** No objection. */
  | { tag: 'allow' }
  /** They stay where they are, and later plugins are not asked. */
  | { tag: 'deny' }
  /** Go on with this place instead. One that is in no open world is a fault. */
  | { tag: 'redirect', val: Location }

/** A player is about to arrive somewhere. */
export const allowTravel = exported<[travel: Travel], TravelVerdict>('travelHooks.allowTravel', [['travel', shapes.travelHooksTravel]], shapes.travelHooksTravelVerdict, false)
