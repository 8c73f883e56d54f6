// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { EntityId } from './types'
import type { Location } from './types'
import type { WorldId } from './types'
import type { GameMode } from './players'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A player's change of place. */
export interface Movement {
  /** Who moved. */
  player: EntityId
  /** Where they were. */
  origin: Location
  /** Where they are. */
  to: Location
}

/** What a player has begun or ceased to do. */
export type PlayerChange =
  /** Whether they now crouch. */
  | { tag: 'sneaking', val: boolean }
  /** Whether they now sprint. */
  | { tag: 'sprinting', val: boolean }
  /** Whether they now fly. */
  | { tag: 'flying', val: boolean }
  /** The slot of the hotbar that they now hold. */
  | { tag: 'held-slot', val: number }
  /** The game mode that they now have. */
  | { tag: 'game-mode', val: GameMode }

/** A player who went offline. */
export interface Departure {
  /** It is already stale. */
  player: EntityId
  /** As `players.key` gave it. */
  key: string
  /** Their name. */
  name: string
  /** Where they last were. */
  place: Location
}

/** All who moved in this tick, by any means. Turning is no move. The topic is `moves`. */
export const onMoves = exported<[moves: Movement[]], void>('activityEvents.onMoves', [['moves', wire.list(shapes.activityEventsMovement)]], wire.nothing, false)

/** A player was put somewhere else. The topic is `teleports`. */
export const onTeleport = exported<[movement: Movement], void>('activityEvents.onTeleport', [['movement', shapes.activityEventsMovement]], wire.nothing, false)

/** A player stepped onto a pressure plate. The topic is `steps`. */
export const onStep = exported<[player: EntityId, inWorld: WorldId, plate: BlockPos], void>('activityEvents.onStep', [['player', wire.u64], ['inWorld', wire.u32], ['plate', shapes.typesBlockPos]], wire.nothing, false)

/** Something about a player changed, by their own act or another's. The topic is `player-changes`. */
export const onChange = exported<[player: EntityId, change: PlayerChange], void>('activityEvents.onChange', [['player', wire.u64], ['change', shapes.activityEventsPlayerChange]], wire.nothing, false)

/** A player went offline. The topic is `departures`. */
export const onDeparture = exported<[departure: Departure], void>('activityEvents.onDeparture', [['departure', shapes.activityEventsDeparture]], wire.nothing, false)
