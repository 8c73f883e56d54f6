// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { Error } from './types'
import type { Vec3 } from './types'
import type { WorldId } from './types'
import type { BlockPos } from './types'
import host from 'mortar:plugin/worlds@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** What a new world starts as. */
export type Template =
  /** Nothing but air. */
  | { tag: 'empty' }
  /** An endless plain with its top block at y = 63. */
  | { tag: 'flat' }
  /** An Anvil folder, `.schem` or structure `.nbt` in the data folder. The extension may be left out. Schematics
   * and structures have their lowest corner at 0 0 0. */
  | { tag: 'file', val: string }
  /** The blocks of another world, as they are now. */
  | { tag: 'copy-of', val: WorldId }

/** A world's particulars. */
export interface WorldInfo {
  /** What admins call it. */
  name: string
  /** The plugin that made it. */
  owner: string | null
  /** Where players arrive. */
  spawn: Vec3
  /** Ticks since its first dawn. A day has 24,000, and night runs from 13,000 to 23,000. */
  dayTime: number
  /** `peaceful`, `easy`, `normal` or `hard`. */
  difficulty: string
}

/** What falls from the sky. It changes only when it is set. */
export type Weather =
  | 'clear'
  | 'rain'
  | 'thunder'

/** What `info` does not tell of a world. */
export interface WorldSettings {
  /** As `set-dimension` takes it. */
  dimension: string
  /** Whether its clock runs. */
  dayRuns: boolean
  /** Its weather. */
  weather: Weather
}

/** How bright a place is, from 0 to 15. */
export interface Light {
  /** From the sky, whatever the time of day. */
  sky: number
  /** From torches, lava and the like. */
  block: number
}

/** How a generated world is made. */
export interface Generation {
  /** The running plugin that exports `generator`, such as `terrain`. */
  generator: string
  /** The same seed gives the same land. */
  seed: number
  /** The world belongs to the server, as one from `world create` does. It outlives this plugin, which cannot
   * remove it, and players who leave in it come back to it. */
  permanent: boolean
}

/** Ticks since the game began, at 20 a second. It carries on across restarts. */
export const currentTick = imported<[], number>(host['currentTick'], 'worlds.currentTick', [], wire.u64)

/** Where players start, and where they go when their world does. */
export const mainWorld = imported<[], WorldId>(host['mainWorld'], 'worlds.mainWorld', [], wire.u32)

/** The world of that name. */
export const find = imported<[name: string], WorldId | null>(host['find'], 'worlds.find', [['name', wire.string]], wire.option(wire.u32))

/** Describes a world. */
export const info = imported<[id: WorldId], WorldInfo>(host['info'], 'worlds.info', [['id', wire.u32]], shapes.worldsWorldInfo)

/** Makes a world that this plugin owns. It shares its template's blocks until they change, so it is cheap. The name
 * must be free, and made of letters, digits, `_`, `-` and `.`. */
export const create = imported<[name: string, source: Template], WorldId>(host['create'], 'worlds.create', [['name', wire.string], ['source', shapes.worldsTemplate]], wire.u32)

/** Removes a world of this plugin, with its entities. Its players go to the main world. */
export const remove = imported<[id: WorldId], void>(host['remove'], 'worlds.remove', [['id', wire.u32]], wire.nothing)

/** Sets a world's clock, and whether it runs. */
export const setDayTime = imported<[id: WorldId, dayTime: number, running: boolean], void>(host['setDayTime'], 'worlds.setDayTime', [['id', wire.u32], ['dayTime', wire.u64], ['running', wire.boolean]], wire.nothing)

/** Sets how a world's sky looks: `overworld`, `the_nether` or `the_end`. */
export const setDimension = imported<[id: WorldId, dimension: string], void>(host['setDimension'], 'worlds.setDimension', [['id', wire.u32], ['dimension', wire.string]], wire.nothing)

/** The entities of a world, players included. */
export const entitiesIn = imported<[id: WorldId], EntityId[]>(host['entitiesIn'], 'worlds.entitiesIn', [['id', wire.u32]], wire.list(wire.u64))

/** Every world, oldest first. */
export const all = imported<[], WorldId[]>(host['all'], 'worlds.all', [], wire.list(wire.u32))

/** A world's sky, clock and weather. */
export const settings = imported<[id: WorldId], WorldSettings>(host['settings'], 'worlds.settings', [['id', wire.u32]], shapes.worldsWorldSettings)

/** Sets where players arrive. */
export const setSpawn = imported<[id: WorldId, spawn: Vec3], void>(host['setSpawn'], 'worlds.setSpawn', [['id', wire.u32], ['spawn', shapes.typesVec3]], wire.nothing)

/** Sets the weather. */
export const setWeather = imported<[id: WorldId, weather: Weather], void>(host['setWeather'], 'worlds.setWeather', [['id', wire.u32], ['weather', shapes.worldsWeather]], wire.nothing)

/** Sets the difficulty: `peaceful`, `easy`, `normal` or `hard`. */
export const setDifficulty = imported<[id: WorldId, difficulty: string], void>(host['setDifficulty'], 'worlds.setDifficulty', [['id', wire.u32], ['difficulty', wire.string]], wire.nothing)

/** The biome of a block, as `minecraft:plains`. */
export const biomeAt = imported<[id: WorldId, position: BlockPos], string>(host['biomeAt'], 'worlds.biomeAt', [['id', wire.u32], ['position', shapes.typesBlockPos]], wire.string)

/** The light in a block. The first answer for a chunk in a call, or after a change of blocks, costs 4 million fuel. */
export const lightAt = imported<[id: WorldId, position: BlockPos], Light>(host['lightAt'], 'worlds.lightAt', [['id', wire.u32], ['position', shapes.typesBlockPos]], shapes.worldsLight)

/** The nearest place where a player stands unharmed, within eight chunks. */
export const safeFooting = imported<[id: WorldId, near: Vec3], Vec3 | null>(host['safeFooting'], 'worlds.safeFooting', [['id', wire.u32], ['near', shapes.typesVec3]], wire.option(shapes.typesVec3))

/** Makes an endless world whose land comes from a generator. The save keeps that generator as it is now, so a later
 * version never changes the world. */
export const generate = imported<[name: string, generation: Generation], WorldId>(host['generate'], 'worlds.generate', [['name', wire.string], ['generation', shapes.worldsGeneration]], wire.u32)

/** A game rule's value in a world, by the name that `gamerule` takes. A switch is 1 or 0. */
export const rule = imported<[id: WorldId, name: string], number>(host['rule'], 'worlds.rule', [['id', wire.u32], ['name', wire.string]], wire.u32)

/** Replaces the values that this plugin gives a world's rules. They count where neither `gamerule` nor `server.yml`
 * says otherwise. They last until the plugin or the server stops, so set them again in `lifecycle.start`. */
export const setUsualRules = imported<[id: WorldId, rules: [string, number][]], void>(host['setUsualRules'], 'worlds.setUsualRules', [['id', wire.u32], ['rules', wire.list(wire.tuple([wire.string, wire.u32]))]], wire.nothing)
