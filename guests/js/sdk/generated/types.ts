// Made from wit/ by `cargo run -p mortar-ts-bindings`.

/** An entity, players included. Never 0, below 2^53, and never valid again once its entity is gone. */
export type EntityId = number

/** A world. Never reused. */
export type WorldId = number

/** A block with its properties, from `blocks.state-of`. Air is 0. The other numbers belong to one version of the
 * game, so store names. */
export type BlockState = number

/** A point or a direction, in blocks. The host refuses NaN and infinity, here and in every other float. */
export interface Vec3 {
  x: number
  y: number
  z: number
}

/** A block's place. y runs from -64 to 319. */
export interface BlockPos {
  x: number
  y: number
  z: number
}

/** Some of one item. */
export interface ItemStack {
  /** Such as `iron_sword`, or with components, `iron_sword[damage=10,enchantments={sharpness:5}]`. */
  item: string
  /** From 1 to the item's stack size. */
  count: number
  /** Shown in place of the item's own name. It replaces a `custom_name` in `item` that says something else. */
  name: string | null
  /** Lines shown under the name. They replace a `lore` in `item` that says something else. */
  lore: string[]
}

/** Why an import did nothing. The text says which value was at fault. */
export type Error =
  /** A stale id, an unknown name or a missing file. */
  | { tag: 'not-found', val: string }
  /** A value that can never be right. */
  | { tag: 'invalid', val: string }
  /** It needs a grant, or belongs to another plugin. */
  | { tag: 'denied', val: string }
  /** It would pass one of the plugin's limits. */
  | { tag: 'over-limit', val: string }

/** A hook's answer. */
export type Verdict =
  /** No objection: ask the next plugin. */
  | 'allow'
  /** It does not happen, and later plugins are not asked. */
  | 'deny'

/** A hit, asked for or dealt. */
export interface Damage {
  /** Who is hit. */
  target: EntityId
  /** In health points; a heart is two. */
  amount: number
  /** A Minecraft damage type such as `mob_attack`, `arrow`, `fall` or `magic`, or a word of your own. Armour
   * softens the types that it softens in the game, and any word of your own. */
  cause: string
  /** Who is to blame: the archer, not the arrow. It may be gone by now. */
  attacker: EntityId | null
}

/** A block that is broken or placed. */
export interface BlockChange {
  /** The world it is in. */
  inWorld: WorldId
  /** Where it is. */
  position: BlockPos
  /** The block that goes, or the block that comes. */
  block: BlockState
  /** The player or mob that does it. */
  actor: EntityId | null
}

/** A place in a world, and the way that someone there looks. */
export interface Location {
  /** The world. */
  inWorld: WorldId
  /** The middle of the feet. */
  position: Vec3
  /** In degrees: 0 faces +z and 90 faces -x. */
  yaw: number
  /** In degrees: -90 looks up. */
  pitch: number
}

/** A side of a block. North is towards -z, and west towards -x. */
export type Face =
  | 'down'
  | 'up'
  | 'north'
  | 'south'
  | 'west'
  | 'east'

/** A line of chat. Its readers see `before`, `text` and `after`, in that order. */
export interface ChatMessage {
  /** Who speaks. */
  player: EntityId
  /** It takes colour codes, and starts as `<Name> `. */
  before: string
  /** What they typed. It is shown as it is, so colour codes in it do nothing. */
  text: string
  /** It takes colour codes, and starts empty. */
  after: string
  /** The players who read it, or `none` for everyone. The console always does. */
  recipients: EntityId[] | null
}

/** How a player or a mannequin looks, as the `textures` property of a profile has it. */
export interface Skin {
  /** In Base64, of at most 2,048 bytes. */
  value: string
  /** In Base64, of at most 1,024 bytes. */
  signature: string | null
}
