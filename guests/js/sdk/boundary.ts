// The calls between the plugin and the host. The generated bindings are made of these two functions.

import { HostError, Refusal } from './errors'
import { fault } from './faults'
import type { Error as HostCause } from './generated/types'
import { lowerPart, Misfit, type Shape } from './wire'

type NamedShapes = [name: string, shape: Shape][]

/** An export of the component. The SDK says what it does by setting `handle`. */
export interface Exported<Args extends unknown[], Result> {
  (...values: unknown[]): unknown
  handle: (...args: Args) => Result
}

let hasBeenCalled = false

/** Says whether the top level of the plugin's files is still running. That happens once, during the build. */
export const isLoading = (): boolean => !hasBeenCalled

/** Wraps a function of the host. */
export function imported<Args extends unknown[], Result>(
  call: ((...values: unknown[]) => unknown) | undefined,
  name: string,
  parameters: NamedShapes,
  { lift }: Shape,
): (...args: Args) => Result {
  return (...args) => {
    if (!hasBeenCalled) throw new Error(`${name} needs a server, so call it in a handler and not at the top level`)
    try {
      const result = call!(...parameters.map((parameter, index) => lowerPart(parameter[0], parameter[1], args[index])))
      return (lift ? lift(result) : result) as Result
    } catch (error) {
      if (error instanceof Misfit) throw new TypeError(`${name}: ${error.message.slice(1)}`, { cause: error })
      throw error instanceof Error && 'payload' in error ? new HostError(error.payload as HostCause) : error
    }
  }
}

/** Makes an export. One that `mayFail` answers the host with the message of a refusal, or of the host's own error. */
export function exported<Args extends unknown[], Result>(
  name: string,
  parameters: NamedShapes,
  result: Shape,
  mayFail: boolean,
): Exported<Args, Result> {
  const entry = (...values: unknown[]): unknown => {
    hasBeenCalled = true
    try {
      const args = parameters.map((parameter, index) => parameter[1].lift?.(values[index]) ?? values[index])
      return result.lower(entry.handle(...(args as Args)))
    } catch (error) {
      // eslint-disable-next-line @typescript-eslint/only-throw-error -- QuickJS makes the `err` of what is thrown.
      if (mayFail && (error instanceof Refusal || error instanceof HostError)) throw error.message.toWellFormed()
      return fault(error instanceof Misfit ? new TypeError(`${name}: its answer${error.message}`) : error)
    }
  }
  entry.handle = (() => {
    throw new Error(`the SDK does not handle ${name}`)
  }) as (...args: Args) => Result
  return entry
}

/** Passes on what a handler has returned, unless it is a promise, whose errors nobody would see. */
export function settled<T>(answer: T): T {
  if (answer instanceof Promise) throw new TypeError('a handler cannot be async; answers come to handlers of their own')
  return answer
}
