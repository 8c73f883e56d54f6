// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockChange } from './types'
import type { BlockPos } from './types'
import type { BlockState } from './types'
import type { EntityId } from './types'
import type { Error } from './types'
import type { ItemStack } from './types'
import type { Vec3 } from './types'
import type { WorldId } from './types'
import host from 'mortar:plugin/blocks@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** What the game knows of a block state. */
export interface BlockInfo {
  /** In full, as `minecraft:oak_log[axis=y]`. */
  name: string
  /** Stone has 1.5. Negative for what cannot be broken. */
  hardness: number
  /** Whether entities collide with any part of it. */
  solid: boolean
  /** Water or lava. */
  fluid: boolean
}

/** One side of a sign. */
export interface SignText {
  /** From the top: at most four, of 384 bytes each. They take colour codes. */
  lines: string[]
  /** A dye, such as `black`. */
  colour: string
  /** Whether the text shines. */
  glowing: boolean
}

/** What a sign says. */
export interface Sign {
  /** The side that faces away from what it is fixed to. */
  front: SignText
  /** The other side. */
  back: SignText
  /** Players cannot edit it. */
  waxed: boolean
}

/** Resolves `stone` or `minecraft:oak_log[axis=x]`. Properties left out take their defaults. */
export const stateOf = imported<[name: string], BlockState>(host['stateOf'], 'blocks.stateOf', [['name', wire.string]], wire.u16)

/** Describes a block state. */
export const info = imported<[block: BlockState], BlockInfo>(host['info'], 'blocks.info', [['block', wire.u16]], shapes.blocksBlockInfo)

/** The boxes that entities collide with, each as its lowest and highest corner, from the block's own lowest corner.
 * Some stick out: a fence is 1.5 high. */
export const collisionBoxes = imported<[block: BlockState], [Vec3, Vec3][]>(host['collisionBoxes'], 'blocks.collisionBoxes', [['block', wire.u16]], wire.list(wire.tuple([shapes.typesVec3, shapes.typesVec3])))

/** How well a block stands up to blasts: stone has 6, and obsidian 1,200. */
export const blastResistance = imported<[block: BlockState], number>(host['blastResistance'], 'blocks.blastResistance', [['block', wire.u16]], wire.float)

/** How many times faster than a bare hand an item digs a block: 4 for a stone pickaxe on stone, and at least 1.
 * The item's efficiency counts. */
export const diggingSpeed = imported<[item: string, block: BlockState], number>(host['diggingSpeed'], 'blocks.diggingSpeed', [['item', wire.string], ['block', wire.u16]], wire.float)

/** One block. Above and below the world is air. */
export const getBlock = imported<[inWorld: WorldId, position: BlockPos], BlockState>(host['getBlock'], 'blocks.getBlock', [['inWorld', wire.u32], ['position', shapes.typesBlockPos]], wire.u16)

/** Every block between two corners, both included: x fastest, then z, then y. At most 4,194,304. */
export const getBlocks = imported<[inWorld: WorldId, corner: BlockPos, opposite: BlockPos], BlockState[]>(host['getBlocks'], 'blocks.getBlocks', [['inWorld', wire.u32], ['corner', shapes.typesBlockPos], ['opposite', shapes.typesBlockPos]], wire.list(wire.u16))

/** The y of a column's highest block that is not air. */
export const highestBlock = imported<[inWorld: WorldId, x: number, z: number], number | null>(host['highestBlock'], 'blocks.highestBlock', [['inWorld', wire.u32], ['x', wire.s32], ['z', wire.s32]], wire.option(wire.s32))

/** Sets one block at once, without hooks. */
export const setBlock = imported<[inWorld: WorldId, position: BlockPos, block: BlockState], void>(host['setBlock'], 'blocks.setBlock', [['inWorld', wire.u32], ['position', shapes.typesBlockPos], ['block', wire.u16]], wire.nothing)

/** Sets a box at once, without hooks, from blocks in the order of `get-blocks`. */
export const setBlocks = imported<[inWorld: WorldId, corner: BlockPos, opposite: BlockPos, blocks: BlockState[]], void>(host['setBlocks'], 'blocks.setBlocks', [['inWorld', wire.u32], ['corner', shapes.typesBlockPos], ['opposite', shapes.typesBlockPos], ['blocks', wire.list(wire.u16)]], wire.nothing)

/** Fills a box at once, without hooks. At most 4,194,304 blocks. */
export const fill = imported<[inWorld: WorldId, corner: BlockPos, opposite: BlockPos, block: BlockState], void>(host['fill'], 'blocks.fill', [['inWorld', wire.u32], ['corner', shapes.typesBlockPos], ['opposite', shapes.typesBlockPos], ['block', wire.u16]], wire.nothing)

/** Asks for a block to be broken. After this call returns, the hooks decide, and `block-events.on-break` tells the
 * outcome. Air, fluids and unbreakable blocks are always refused. */
export const requestBreak = imported<[inWorld: WorldId, position: BlockPos, actor?: EntityId | null], void>(host['requestBreak'], 'blocks.requestBreak', [['inWorld', wire.u32], ['position', shapes.typesBlockPos], ['actor', wire.option(wire.u64)]], wire.nothing)

/** Asks for a block to be placed, in air or a fluid. The outcome comes to `block-events.on-place`. */
export const requestPlace = imported<[change: BlockChange], void>(host['requestPlace'], 'blocks.requestPlace', [['change', shapes.typesBlockChange]], wire.nothing)

/** The 27 slots of a chest, a barrel or a shulker box. */
export const chestItems = imported<[inWorld: WorldId, position: BlockPos], (ItemStack | null)[]>(host['chestItems'], 'blocks.chestItems', [['inWorld', wire.u32], ['position', shapes.typesBlockPos]], wire.list(wire.option(shapes.typesItemStack)))

/** Replaces what a chest, a barrel or a shulker box holds. Slots past the end of the list are emptied. */
export const setChestItems = imported<[inWorld: WorldId, position: BlockPos, slots: (ItemStack | null)[]], void>(host['setChestItems'], 'blocks.setChestItems', [['inWorld', wire.u32], ['position', shapes.typesBlockPos], ['slots', wire.list(wire.option(shapes.typesItemStack))]], wire.nothing)

/** What a block says, if it is a sign. Each side has four lines. */
export const getSign = imported<[inWorld: WorldId, position: BlockPos], Sign | null>(host['getSign'], 'blocks.getSign', [['inWorld', wire.u32], ['position', shapes.typesBlockPos]], wire.option(shapes.blocksSign))

/** Writes on a sign at once, without hooks. */
export const setSign = imported<[inWorld: WorldId, position: BlockPos, sign: Sign], void>(host['setSign'], 'blocks.setSign', [['inWorld', wire.u32], ['position', shapes.typesBlockPos], ['sign', shapes.blocksSign]], wire.nothing)

/** The slots of any container. A furnace has three: what is smelted, the fuel, and the result. Other blocks have none. */
export const containerItems = imported<[inWorld: WorldId, position: BlockPos], (ItemStack | null)[]>(host['containerItems'], 'blocks.containerItems', [['inWorld', wire.u32], ['position', shapes.typesBlockPos]], wire.list(wire.option(shapes.typesItemStack)))

/** Replaces what any container holds. Slots past the end of the list are emptied. */
export const setContainerItems = imported<[inWorld: WorldId, position: BlockPos, slots: (ItemStack | null)[]], void>(host['setContainerItems'], 'blocks.setContainerItems', [['inWorld', wire.u32], ['position', shapes.typesBlockPos], ['slots', wire.list(wire.option(shapes.typesItemStack))]], wire.nothing)

/** Has the blocks of a box, and those beside it, act on a change: fluids flow, sand falls, what lacks support breaks,
 * and fences join up. `set-block`, `set-blocks` and `fill` start none of that. At most 32,768 blocks. */
export const updateBlocks = imported<[inWorld: WorldId, corner: BlockPos, opposite: BlockPos], void>(host['updateBlocks'], 'blocks.updateBlocks', [['inWorld', wire.u32], ['corner', shapes.typesBlockPos], ['opposite', shapes.typesBlockPos]], wire.nothing)

/** As `request-place`, but in place of `replaced`, as when a hoe makes farmland. It is refused if that is gone by then. */
export const requestReplace = imported<[change: BlockChange, replaced: BlockState], void>(host['requestReplace'], 'blocks.requestReplace', [['change', shapes.typesBlockChange], ['replaced', wire.u16]], wire.nothing)

/** The blocks of these kinds that chance picks in this tick, within four chunks of a player. Call it in each tick,
 * and each block is picked once in 1,365 ticks on average, as in the game. The kinds' properties play no part. */
export const randomTicks = imported<[inWorld: WorldId, kinds: BlockState[]], [BlockPos, BlockState][]>(host['randomTicks'], 'blocks.randomTicks', [['inWorld', wire.u32], ['kinds', wire.list(wire.u16)]], wire.list(wire.tuple([shapes.typesBlockPos, wire.u16])))

/** Whether an item is good enough for a block to yield anything. With `air` it tells of a bare hand. */
export const harvests = imported<[item: string, block: BlockState], boolean>(host['harvests'], 'blocks.harvests', [['item', wire.string], ['block', wire.u16]], wire.boolean)
