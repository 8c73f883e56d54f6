// Made from wit/ by `cargo run -p mortar-ts-bindings`.
import type { Damage } from './types'
import { exported } from '../boundary'
import * as shapes from './shapes'

/** A damage hook's answer. */
export type DamageVerdict =
  /** No objection. */
  | { tag: 'allow' }
  /** No hit, and later plugins are not asked. */
  | { tag: 'deny' }
  /** Go on with this amount instead. One that is negative or not finite is a fault. */
  | { tag: 'change', val: number }

/** A hit is about to land, before armour. Not asked for the `kill` command, the void, or an invulnerable target. */
export const allowDamage = exported<[hit: Damage], DamageVerdict>('damageHooks.allowDamage', [['hit', shapes.typesDamage]], shapes.damageHooksDamageVerdict, false)
