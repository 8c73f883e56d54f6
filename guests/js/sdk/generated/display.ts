// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { BlockPos } from './types'
import type { EntityId } from './types'
import type { Error } from './types'
import type { Vec3 } from './types'
import type { WorldId } from './types'
import type { BlockState } from './types'
import type { Vectors } from './columns'
import host from 'mortar:plugin/display@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** A boss bar's colour. */
export type BarColour =
  | 'pink'
  | 'blue'
  | 'red'
  | 'green'
  | 'yellow'
  | 'purple'
  | 'white'

/** A bar at the top of the screen. */
export interface BossBar {
  /** The text above it. */
  title: string
  /** From 0 to 1. */
  progress: number
  /** Its colour. */
  colour: BarColour
  /** The players who see it. Those who have left are passed over. */
  viewers: EntityId[]
}

/** The panel at the right of the screen. */
export interface Sidebar {
  /** Its heading. */
  title: string
  /** At most 15. */
  lines: string[]
}

/** Large text in the middle of the screen. */
export interface Title {
  /** The large line. */
  text: string
  /** The smaller line under it. */
  subtitle: string
  /** How long it stays between fading in and out. */
  stayTicks: number
}

/** A puff of particles. */
export interface Particles {
  /** Such as `flame`. */
  kind: string
  /** The middle of the puff. */
  position: Vec3
  /** How far they scatter along each axis. */
  spread: Vec3
  /** How fast they fly apart. */
  speed: number
  /** At most 1,000. */
  count: number
}

/** How a player's name looks to everyone. */
export interface NameTag {
  /** It comes before the name, above their head and in the tab list. */
  prefix: string
  /** It comes after the name. */
  suffix: string
  /** One of the 16 colours by name, such as `gold`. It is also that of their glow. */
  colour: string | null
  /** Nothing shows above their head. */
  hidden: boolean
  /** It takes the place of prefix, name and suffix in the tab list. */
  listName: string | null
  /** The tab list has players with no tag first, and then the lowest order. */
  order: number
}

/** The text around the list that a player sees on holding Tab. */
export interface TabList {
  /** It is above the names, and may have line breaks. */
  header: string
  /** It is below them. */
  footer: string
}

/** One particle at each of many points. */
export interface ParticlePoints {
  /** Such as `dust`. */
  kind: string
  /** At most 4,096. */
  points: Vectors
  /** As 0xrrggbb, for the kinds that have a colour. */
  colour: number | null
  /** For dust, from 0.01 to 4. 1 is usual. */
  size: number
  /** The one player who sees them, or `none` for those near. */
  viewer: EntityId | null
}

/** Sends a chat line to one player. */
export const tell = imported<[player: EntityId, text: string], void>(host['tell'], 'display.tell', [['player', wire.u64], ['text', wire.string]], wire.nothing)

/** Sends a chat line to everyone, and to the console. */
export const broadcast = imported<[text: string], void>(host['broadcast'], 'display.broadcast', [['text', wire.string]], wire.nothing)

/** Shows a line above a player's hotbar for a moment. */
export const actionBar = imported<[player: EntityId, text: string], void>(host['actionBar'], 'display.actionBar', [['player', wire.u64], ['text', wire.string]], wire.nothing)

/** Shows a title to a player. */
export const showTitle = imported<[player: EntityId, title: Title], void>(host['showTitle'], 'display.showTitle', [['player', wire.u64], ['title', shapes.displayTitle]], wire.nothing)

/** Shows, changes or removes the bar that this plugin calls `key`. Bars are durable. */
export const setBossBar = imported<[key: string, bar?: BossBar | null], void>(host['setBossBar'], 'display.setBossBar', [['key', wire.string], ['bar', wire.option(shapes.displayBossBar)]], wire.nothing)

/** Shows, changes or removes this plugin's sidebar for a player. Sidebars are durable, until that player leaves. */
export const setSidebar = imported<[player: EntityId, sidebar?: Sidebar | null], void>(host['setSidebar'], 'display.setSidebar', [['player', wire.u64], ['sidebar', wire.option(shapes.displaySidebar)]], wire.nothing)

/** Plays a sound such as `entity.arrow.shoot` to those near a point. 1 is the usual volume and pitch. */
export const playSound = imported<[inWorld: WorldId, position: Vec3, sound: string, volume: number, pitch: number], void>(host['playSound'], 'display.playSound', [['inWorld', wire.u32], ['position', shapes.typesVec3], ['sound', wire.string], ['volume', wire.float], ['pitch', wire.float]], wire.nothing)

/** Plays a sound to one player, wherever they are. */
export const playSoundTo = imported<[player: EntityId, sound: string, volume: number, pitch: number], void>(host['playSoundTo'], 'display.playSoundTo', [['player', wire.u64], ['sound', wire.string], ['volume', wire.float], ['pitch', wire.float]], wire.nothing)

/** Stops a sound that a player hears, such as a song. */
export const stopSound = imported<[player: EntityId, sound: string], void>(host['stopSound'], 'display.stopSound', [['player', wire.u64], ['sound', wire.string]], wire.nothing)

/** Shows an entity swinging its main hand. */
export const showSwing = imported<[id: EntityId], void>(host['showSwing'], 'display.showSwing', [['id', wire.u64]], wire.nothing)

/** Shows particles to those near them. */
export const showParticles = imported<[inWorld: WorldId, particles: Particles], void>(host['showParticles'], 'display.showParticles', [['inWorld', wire.u32], ['particles', shapes.displayParticles]], wire.nothing)

/** Shows cracks on a block, from stage 0 to 9, or takes them away. A client drops them after 20 seconds. */
export const showCrack = imported<[inWorld: WorldId, position: BlockPos, stage?: number | null], void>(host['showCrack'], 'display.showCrack', [['inWorld', wire.u32], ['position', shapes.typesBlockPos], ['stage', wire.option(wire.u8)]], wire.nothing)

/** Sets or removes this plugin's tag for a player. It is durable until they leave. The first plugin by name decides. */
export const setNameTag = imported<[player: EntityId, tag?: NameTag | null], void>(host['setNameTag'], 'display.setNameTag', [['player', wire.u64], ['tag', wire.option(shapes.displayNameTag)]], wire.nothing)

/** Sets or removes the text of a player's tab list, as `set-name-tag` does a tag. */
export const setTabList = imported<[player: EntityId, text?: TabList | null], void>(host['setTabList'], 'display.setTabList', [['player', wire.u64], ['text', wire.option(shapes.displayTabList)]], wire.nothing)

/** Draws a shape in particles. */
export const showParticlePoints = imported<[inWorld: WorldId, particles: ParticlePoints], void>(host['showParticlePoints'], 'display.showParticlePoints', [['inWorld', wire.u32], ['particles', shapes.displayParticlePoints]], wire.nothing)

/** Shows one player blocks that are not there, or with `none` the true ones again: at most 4,096 in a call. Each
 * lasts until the player is sent that block anew. The server goes by the true blocks. */
export const showBlocks = imported<[player: EntityId, blocks: ([BlockPos, BlockState | null])[]], void>(host['showBlocks'], 'display.showBlocks', [['player', wire.u64], ['blocks', wire.list(wire.tuple([shapes.typesBlockPos, wire.option(wire.u16)]))]], wire.nothing)

/** Shows `particles` at each of up to 4,096 offsets from their position. `colours` are 0xrrggbb: the first is for the
 * kinds that have a colour, and the second is what `dust_color_transition` fades to. */
export const showParticlesAt = imported<[inWorld: WorldId, particles: Particles, offsets: Vectors, colours: number[]], void>(host['showParticlesAt'], 'display.showParticlesAt', [['inWorld', wire.u32], ['particles', shapes.displayParticles], ['offsets', shapes.columnsVectors], ['colours', wire.list(wire.u32)]], wire.nothing)

/** Sets how long the title that a player has just been shown fades in, stays and fades out. */
export const timeTitle = imported<[player: EntityId, fadeInTicks: number, stayTicks: number, fadeOutTicks: number], void>(host['timeTitle'], 'display.timeTitle', [['player', wire.u64], ['fadeInTicks', wire.u32], ['stayTicks', wire.u32], ['fadeOutTicks', wire.u32]], wire.nothing)

/** Frosts a player's screen as this many ticks in powder snow would: fully at 140. It does no harm, and stays until it
 * is set to 0 or the player rejoins. */
export const showFrost = imported<[player: EntityId, ticks: number], void>(host['showFrost'], 'display.showFrost', [['player', wire.u64], ['ticks', wire.u32]], wire.nothing)

/** Sets the flame and the arrow of the furnace that a player has open, each from 0 to 1. */
export const showFurnace = imported<[player: EntityId, fuelLeft: number, progress: number], void>(host['showFurnace'], 'display.showFurnace', [['player', wire.u64], ['fuelLeft', wire.float], ['progress', wire.float]], wire.nothing)
