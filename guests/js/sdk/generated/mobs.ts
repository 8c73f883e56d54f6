// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { EntityId } from './types'
import type { Error } from './types'
import host from 'mortar:plugin/mobs@1.1.0'
import { imported } from '../boundary'
import * as wire from '../wire'
import * as shapes from './shapes'

/** The parts of a behaviour. Each can be switched off alone. */
export interface Habits {
  /** Without a target, it takes the nearest player in range, or whoever hurts it, if `target-hooks` allow. It
   * passes over creative and spectator players and those who cannot see it, and does not hunt on Peaceful. */
  hunts?: boolean
  /** It walks or flies to its target, around obstacles. One that rides steers its mount. */
  moves?: boolean
  /** It attacks its target as its kind does: blows, shots, or a creeper's blast, which kills the creeper. */
  attacks?: boolean
  /** Slimes and magma cubes split when they die, evokers call vexes, and zombies drown into drowned. The offspring
   * have their parent's owner and viewers, and their `on-spawn` comes before the parent's `on-death` or
   * `on-remove`. */
  multiplies?: boolean
  /** Its blasts break blocks. */
  breaksBlocks?: boolean
}

/** What a mob does by itself. */
export interface Behaviour {
  /** What it does at all. */
  habits: Habits
  /** The game's `movement_speed` attribute, from 0 to 2: a zombie's is 0.23. Speed and Slowness change it. */
  speed: number
  /** Of a blow or a shot, before armour. Strength and Weakness change a blow's. */
  damage: number
  /** How far it looks for a target, up to 128 blocks. It gives up one that gets half as far again. */
  range: number
}

/** What a mob with a behaviour does where its kind does so in the game. Each can be switched off alone. */
export interface Instincts {
  /** With the habit `moves`, it strolls about when it has nothing to do. */
  wanders?: boolean
  /** It notices only a target that it sees, and forgets one after 15 seconds out of sight. With this, a zombie also
   * hunts villagers, and endermen, zombified piglins and spiders by day wait to be provoked. */
  needsSight?: boolean
  /** A neutral kind, such as a wolf, turns on whoever hurts it. */
  hitsBack?: boolean
  /** Its hits give its kind's effect, such as a cave spider's poison. */
  afflicts?: boolean
  /** With the habit `moves`, a villager runs from zombies, and an animal runs when it is hurt. */
  flees?: boolean
  /** A golem goes for hostile mobs. */
  defends?: boolean
  /** A hostile kind vanishes on Peaceful. */
  leavesOnPeaceful?: boolean
}

/** A kind's behaviour in the game, without `breaks-blocks`. Only hostile kinds hunt. A kind that is no mob, such as
 * `arrow` or `player`, is an error. */
export const usualBehaviour = imported<[kind: string], Behaviour>(host['usualBehaviour'], 'mobs.usualBehaviour', [['kind', wire.string]], shapes.mobsBehaviour)

/** A mob's behaviour, if it has one. */
export const behaviourOf = imported<[id: EntityId], Behaviour | null>(host['behaviourOf'], 'mobs.behaviourOf', [['id', wire.u64]], wire.option(shapes.mobsBehaviour))

/** Gives, changes or takes away a mob's behaviour. Changing it keeps the target. */
export const setBehaviour = imported<[id: EntityId, behaviour?: Behaviour | null], void>(host['setBehaviour'], 'mobs.setBehaviour', [['id', wire.u64], ['behaviour', wire.option(shapes.mobsBehaviour)]], wire.nothing)

/** Whom a mob is after. */
export const target = imported<[id: EntityId], EntityId | null>(host['target'], 'mobs.target', [['id', wire.u64]], wire.option(wire.u64))

/** Sets or clears the target of a mob that has a behaviour, without hooks. Any living entity will do. */
export const setTarget = imported<[id: EntityId, target?: EntityId | null], void>(host['setTarget'], 'mobs.setTarget', [['id', wire.u64], ['target', wire.option(wire.u64)]], wire.nothing)

/** The instincts of a mob that has a behaviour. One from `summon` has all. One that a plugin gave its behaviour has
 * all but `wanders` and `needs-sight`. */
export const instinctsOf = imported<[id: EntityId], Instincts>(host['instinctsOf'], 'mobs.instinctsOf', [['id', wire.u64]], shapes.mobsInstincts)

/** Replaces the instincts of a mob that has a behaviour. */
export const setInstincts = imported<[id: EntityId, instincts: Instincts], void>(host['setInstincts'], 'mobs.setInstincts', [['id', wire.u64], ['instincts', shapes.mobsInstincts]], wire.nothing)
