// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { EntityId } from './types'
import type { Vec3 } from './types'
import type { WorldId } from './types'
import { exported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** What a projectile met. */
export type Obstacle =
  | { tag: 'entity', val: EntityId }
  | { tag: 'block', val: BlockPos }

/** A projectile's end. */
export interface Impact {
  /** Already stale. */
  projectile: EntityId
  /** Who launched it. */
  shooter: EntityId | null
  /** The world it flew in. */
  inWorld: WorldId
  /** The point of impact. */
  position: Vec3
  /** What it met. */
  obstacle: Obstacle
}

/** A projectile hit something. Its damage is settled separately. */
export const onHit = exported<[impact: Impact], void>('projectileEvents.onHit', [['impact', shapes.projectileEventsImpact]], wire.nothing, false)
