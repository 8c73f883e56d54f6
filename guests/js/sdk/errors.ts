import type { Error as HostCause } from './generated/types'

/** Thrown to say no. The sender of a command or a request reads its message. From any other handler it is a fault. */
export class Refusal extends Error {
  override name = 'Refusal'
}

/** Why a function of the host did nothing. From a command, it goes to the sender. From elsewhere it is a fault. */
export class HostError extends Error {
  override name = 'HostError'
  readonly kind: HostCause['tag']

  constructor(cause: HostCause) {
    super(cause.val)
    this.kind = cause.tag
  }
}

/** Throws a {@link Refusal}. It fits in an expression: `players.find(name) ?? refuse('they are offline')`. */
export function refuse(message: string): never {
  throw new Refusal(message)
}
