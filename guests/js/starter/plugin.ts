import { arg, command, Durable, plugin } from 'mortar-sdk'

plugin({ name: 'starter', version: '0.1.0' })

// Durable, so it outlives reloads, faults and restarts.
const greetings = new Durable('greetings', 0)

command('starter', { help: 'Says hello', args: { name: arg.optional(arg.word) } }, ({ name = 'world' }) => {
  const count = greetings.update(count => count + 1)
  return { text: `&aHello, ${name}! This is greeting ${count}.`, data: { count } }
})
