// The routes beside the web page, and RCON through a client that is not ours.

import assert from 'node:assert/strict'
import { once } from 'node:events'
import { get } from 'node:http'
import { connect } from 'node:net'
import { after, before, test } from 'node:test'
import { Rcon } from 'rcon-client'
import { HOST, Server } from './support/server.js'
import { until } from './support/wait.js'

const PASSWORD = 'correct horse'
const server = new Server()
let page, rconPort

const status = async (path) => (await fetch(page + path)).status

before(async () => {
  const settings = { 'rcon-password': PASSWORD, 'rcon-listen': `${HOST}:0` }
  await server.create({ settings })
  await server.start()
  page = server.log('the web page is at').match(/http:\S+/)[0]
  rconPort = Number(server.log('RCON is at').match(/:(\d+)/)[1])
})
after(() => server.remove())

test('/metrics is in the Prometheus text format', async () => {
  const lines = (await (await fetch(`${page}metrics`)).text()).trimEnd().split('\n')
  for (const line of lines) assert.match(line, /^(# (HELP|TYPE) \w+ .+|mortar_\w+(\{\w+="[^"]+"\})? [\d.]+)$/)
  assert.ok(lines.includes('mortar_plugin_running{plugin="eternal-td"} 1'))
})

test('/healthz fails while ticks are stopped', async () => {
  await until(async () => (await status('healthz')) === 200)
  await server.command('tick freeze')
  await until(async () => (await status('healthz')) === 503)
  await server.command('tick unfreeze')
  await until(async () => (await status('healthz')) === 200)
})

test('the page only reads, only for local names, and refuses a bad query', async () => {
  assert.equal((await fetch(`${page}api/status`, { method: 'POST' })).status, 405)
  assert.equal(await status('api/terrain?world=1&west=0&north=0&step=99&top=0'), 400)
  assert.equal(await status('api/entities?world=999&west=0&north=0&step=1&top=0'), 404)
  const [response] = await once(get(page, { headers: { host: 'elsewhere.example' } }), 'response')
  assert.equal(response.resume().statusCode, 403)
})

test('RCON runs console lines for the right password only', async () => {
  await assert.rejects(Rcon.connect({ host: HOST, port: rconPort, password: 'correct', timeout: 60_000 }))
  const rcon = await Rcon.connect({ host: HOST, port: rconPort, password: PASSWORD, timeout: 60_000 })
  await rcon.send('/setblock 3 70 3 stone')
  assert.equal(await rcon.send('block 3 70 3'), 'minecraft:stone')
  assert.match(await rcon.send('blok'), /^error: /)
  await rcon.end()
  await until(() => server.log('RCON ran `block 3 70 3`') && server.log('wrong password'))
})

test("a long RCON answer's packets arrive together", async () => {
  const packet = (kind, body) => {
    const head = Buffer.alloc(12)
    ;[body.length + 10, 1, kind].forEach((number, place) => head.writeInt32LE(number, 4 * place))
    return Buffer.concat([head, Buffer.from(`${body}\0\0`)])
  }
  await server.command(...Array.from({ length: 100 }, (_, number) => `world create world-with-a-long-name-${number}`))
  const socket = connect(rconPort, HOST)
  socket.write(packet(3, PASSWORD))
  await once(socket, 'data')
  socket.write(packet(2, 'worlds'))
  const [answer] = await once(socket, 'data')
  socket.destroy()
  assert.ok(answer.length > 4_096 && answer.includes('long-name-99'), `${answer.length} bytes came first`)
})

test('RCON drops a client that sends a huge length', async () => {
  const socket = connect(rconPort, HOST).on('error', () => {})
  socket.write(Buffer.from([255, 255, 255, 127]))
  await new Promise((resolve) => socket.resume().on('close', resolve))
  assert.equal(await status('api/status'), 200)
})

test('RCON is off without a password', async (t) => {
  const plain = new Server()
  await plain.create({ settings: { 'rcon-listen': `${HOST}:0`, 'rcon-password': '""' } })
  await plain.start()
  t.after(() => plain.remove())
  assert.equal(plain.log('RCON'), undefined)
})
