// QuickJS traps on a value of the wrong type and wraps a number that does not fit, so each is checked here first.

/** How the values of one WIT type cross to and from the host. */
export interface Shape {
  /** Checks a value, and converts it for the host. */
  lower: (value: unknown) => unknown
  /** Converts a value from the host. Most need nothing. */
  lift?: (value: unknown) => unknown
}

/** A value that does not fit its shape. The message grows at its start, by each step of the way to that value. */
export class Misfit extends Error {}

type Members = Record<string, unknown>

function misfit(wanted: string, value: unknown): never {
  const shown = typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value)
  throw new Misfit(` must be ${wanted}, not ${shown}`)
}

/** Lowers a part of a value, and names that part in any error. */
export function lowerPart(step: string | number, shape: Shape, value: unknown): unknown {
  try {
    return shape.lower(value)
  } catch (error) {
    if (error instanceof Misfit) error.message = (typeof step === 'number' ? `[${step}]` : `.${step}`) + error.message
    throw error
  }
}

const membersOf = (value: unknown): Members =>
  typeof value === 'object' && value !== null ? (value as Members) : misfit('an object', value)

const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : misfit('an array', value))

function integer(least: number, most: number): Shape {
  const fits = (value: number): boolean => Number.isInteger(value) && value >= least && value <= most
  return { lower: value => (fits(value as number) ? value : misfit(`a whole number from ${least} to ${most}`, value)) }
}

function wideInteger(least: number): Shape {
  const { lower } = integer(least, Number.MAX_SAFE_INTEGER)
  return { lower: value => BigInt(lower(value) as number), lift: value => Number(value) }
}

export const nothing: Shape = { lower: () => undefined }
export const boolean: Shape = { lower: value => (typeof value === 'boolean' ? value : misfit('true or false', value)) }
export const float: Shape = { lower: value => (typeof value === 'number' ? value : misfit('a number', value)) }
export const bigint: Shape = { lower: value => (typeof value === 'bigint' ? value : misfit('a bigint', value)) }
export const bytes: Shape = { lower: value => (value instanceof Uint8Array ? value : misfit('a Uint8Array', value)) }
export const u8 = integer(0, 2 ** 8 - 1)
export const u16 = integer(0, 2 ** 16 - 1)
export const u32 = integer(0, 2 ** 32 - 1)
export const s32 = integer(-(2 ** 31), 2 ** 31 - 1)
export const u64 = wideInteger(0)
export const s64 = wideInteger(Number.MIN_SAFE_INTEGER)

/** `slice` can cut a player's emoji in half, and that must be no fault. */
export const string: Shape = {
  lower: value => (typeof value === 'string' ? value.toWellFormed() : misfit('a string', value)),
}

export function oneOf(names: string[]): Shape {
  return { lower: value => (names.includes(value as string) ? value : misfit(`one of ${names.join(', ')}`, value)) }
}

export function flags(names: string[]): Shape {
  return { lower: value => Object.fromEntries(names.map(name => [name, Boolean(membersOf(value)[name])])) }
}

export function option({ lower, lift }: Shape): Shape {
  return {
    lower: value => (value === null || value === undefined ? null : lower(value)),
    lift: lift && (value => (value === null ? null : lift(value))),
  }
}

export function list(item: Shape): Shape {
  const { lift } = item
  return {
    lower: value => Array.from(itemsOf(value), (each, index) => lowerPart(index, item, each)),
    lift: lift && (value => (value as unknown[]).map(lift)),
  }
}

export function tuple(items: Shape[]): Shape {
  return {
    lower: value => items.map((item, index) => lowerPart(index, item, itemsOf(value)[index])),
    lift: liftInPlace(Object.entries(items)),
  }
}

export function record(fields: Record<string, Shape>): Shape {
  const names = Object.keys(fields)
  const lower = (value: unknown): Members => {
    const given = membersOf(value)
    const lowered: Members = {}
    for (const name of names) lowered[name] = lowerPart(name, fields[name]!, given[name])
    return lowered
  }
  return { lower, lift: liftInPlace(Object.entries(fields)) }
}

export function variant(cases: Record<string, Shape>): Shape {
  const tags = oneOf(Object.keys(cases))
  const lower = (value: unknown): Members => {
    const { tag, val } = membersOf(value)
    return { tag, val: lowerPart('val', cases[lowerPart('tag', tags, tag) as string]!, val) }
  }
  const lift = (value: unknown): unknown => {
    const { tag, val } = value as { tag: string; val: unknown }
    const inner = cases[tag]?.lift
    return inner ? { tag, val: inner(val) } : value
  }
  return { lower, lift: Object.values(cases).some(shape => shape.lift) ? lift : undefined }
}

function liftInPlace(members: [string, Shape][]): Shape['lift'] {
  const lifted = members.flatMap(([name, { lift }]) => (lift ? [{ name, lift }] : []))
  if (lifted.length === 0) return undefined
  return value => {
    for (const { name, lift } of lifted) (value as Members)[name] = lift((value as Members)[name])
    return value
  }
}
