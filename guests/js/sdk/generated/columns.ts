// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { Error } from './types'
import type { WorldId } from './types'
import host from 'mortar:plugin/columns@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** Points or directions, one list for each axis. */
export interface Vectors {
  xs: number[]
  ys: number[]
  zs: number[]
}

/** Spawns one entity at each position. */
export const spawn = imported<[inWorld: WorldId, kind: string, positions: Vectors], EntityId[]>(host['spawn'], 'columns.spawn', [['inWorld', wire.u32], ['kind', wire.string], ['positions', shapes.columnsVectors]], wire.list(wire.u64))

/** Takes entities away without a death. Here, stale ids are passed over. */
export const remove = imported<[ids: EntityId[]], void>(host['remove'], 'columns.remove', [['ids', wire.list(wire.u64)]], wire.nothing)

/** Whether each id is still valid. */
export const exist = imported<[ids: EntityId[]], boolean[]>(host['exist'], 'columns.exist', [['ids', wire.list(wire.u64)]], wire.list(wire.boolean))

/** The middle of each entity's feet. */
export const positions = imported<[ids: EntityId[]], Vectors>(host['positions'], 'columns.positions', [['ids', wire.list(wire.u64)]], shapes.columnsVectors)

/** Moves entities within their worlds, through any block. */
export const setPositions = imported<[ids: EntityId[], positions: Vectors], void>(host['setPositions'], 'columns.setPositions', [['ids', wire.list(wire.u64)], ['positions', shapes.columnsVectors]], wire.nothing)

/** In blocks a tick. */
export const velocities = imported<[ids: EntityId[]], Vectors>(host['velocities'], 'columns.velocities', [['ids', wire.list(wire.u64)]], shapes.columnsVectors)

/** In blocks a tick, at most 10 along each axis. */
export const setVelocities = imported<[ids: EntityId[], velocities: Vectors], void>(host['setVelocities'], 'columns.setVelocities', [['ids', wire.list(wire.u64)], ['velocities', shapes.columnsVectors]], wire.nothing)

/** In degrees: 0 faces +z and 90 faces -x. */
export const setYaws = imported<[ids: EntityId[], yaws: number[]], void>(host['setYaws'], 'columns.setYaws', [['ids', wire.list(wire.u64)], ['yaws', wire.list(wire.float)]], wire.nothing)

/** Whether each stands on a block. */
export const onGround = imported<[ids: EntityId[]], boolean[]>(host['onGround'], 'columns.onGround', [['ids', wire.list(wire.u64)]], wire.list(wire.boolean))

/** Each entity's health. */
export const healths = imported<[ids: EntityId[]], number[]>(host['healths'], 'columns.healths', [['ids', wire.list(wire.u64)]], wire.list(wire.float))

/** As `entities.set-health`. */
export const setHealths = imported<[ids: EntityId[], healths: number[]], void>(host['setHealths'], 'columns.setHealths', [['ids', wire.list(wire.u64)], ['healths', wire.list(wire.float)]], wire.nothing)

/** Reads a durable column of this plugin's own. It holds 0 until set, and a value goes with its entity. */
export const numbers = imported<[column: string, ids: EntityId[]], number[]>(host['numbers'], 'columns.numbers', [['column', wire.string], ['ids', wire.list(wire.u64)]], wire.list(wire.float))

/** Writes a durable column, on any entity. This is the cheap place for each mob's state. A plugin has at most 32. */
export const setNumbers = imported<[column: string, ids: EntityId[], values: number[]], void>(host['setNumbers'], 'columns.setNumbers', [['column', wire.string], ['ids', wire.list(wire.u64)], ['values', wire.list(wire.float)]], wire.nothing)
