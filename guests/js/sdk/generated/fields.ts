// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { Error } from './types'
import type { Vectors } from './columns'
import host from 'mortar:plugin/fields@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** What it costs to step out of each cell in each direction, in the order of `blocks.get-blocks`. 0 closes that way,
 * and an empty list closes it for every cell. A step out of the field is always closed. */
export interface StepCosts {
  /** Towards -x. */
  west: number[]
  /** Towards +x. */
  east: number[]
  /** Towards -y. */
  down: number[]
  /** Towards +y. */
  up: number[]
  /** Towards -z. */
  north: number[]
  /** Towards +z. */
  south: number[]
}

/** What a field says at some points, in their order. */
export interface Samples {
  /** The cost to the nearest goal. 4,294,967,295 where there is no way for less, and outside the field. */
  distances: number[]
  /** The steps that begin a cheapest way, as bits: 1 west, 2 east, 4 down, 8 up, 16 north, 32 south. */
  steps: Uint8Array
}

/** Gives a field its box, with both corners included. A new field has every way closed. One that exists keeps its
 * costs where the boxes overlap, and its solution until the next is ready. */
export const setBox = imported<[key: string, corner: BlockPos, opposite: BlockPos], void>(host['setBox'], 'fields.setBox', [['key', wire.string], ['corner', shapes.typesBlockPos], ['opposite', shapes.typesBlockPos]], wire.nothing)

/** Sets the costs in a part of the box. They count from the next `solve`. */
export const setCosts = imported<[key: string, corner: BlockPos, opposite: BlockPos, costs: StepCosts], void>(host['setCosts'], 'fields.setCosts', [['key', wire.string], ['corner', shapes.typesBlockPos], ['opposite', shapes.typesBlockPos], ['costs', shapes.fieldsStepCosts]], wire.nothing)

/** Asks for a solution with the costs as they are now, and returns the tick from which `sample` gives it. That is
 * 2 ticks on, and 1 more for each whole 128 in the square root of the box's counted cells: 10 for 128 x 48 x 128.
 * Goals outside the box are passed over. Refused while another is on its way. */
export const solve = imported<[key: string, goals: BlockPos[]], number>(host['solve'], 'fields.solve', [['key', wire.string], ['goals', wire.list(shapes.typesBlockPos)]], wire.u64)

/** Reads the latest solution in the cells that hold these points. Before the first, there is no way anywhere. */
export const sample = imported<[key: string, points: Vectors], Samples>(host['sample'], 'fields.sample', [['key', wire.string], ['points', shapes.columnsVectors]], shapes.fieldsSamples)

/** Drops a field. An unknown key is passed over. */
export const remove = imported<[key: string], void>(host['remove'], 'fields.remove', [['key', wire.string]], wire.nothing)
