// The web page in Chromium, the routes beside it, and RCON through a client that is not ours.

import assert from 'node:assert/strict'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { get } from 'node:http'
import { connect } from 'node:net'
import { delimiter, join } from 'node:path'
import { after, before, test } from 'node:test'
import { chromium } from 'playwright-core'
import { Rcon } from 'rcon-client'
import { fixturePlugin, HOST, Server } from './support/server.js'
import { until } from './support/wait.js'

const PASSWORD = 'correct horse'
const MARKUP = '<img src=x onerror=document.title=1>'
const server = new Server()
let page, rconPort

const browserPath =
  process.env.CHROMIUM ??
  ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync)
const status = async (path) => (await fetch(page + path)).status
const probe = (...steps) => server.attempt(`probe call ${JSON.stringify(steps)}`)

before(async () => {
  const settings = { 'rcon-password': PASSWORD, 'rcon-listen': `${HOST}:0` }
  await server.create({ settings, files: { 'plugins/probe.wasm': await fixturePlugin('probe') } })
  await server.start()
  page = server.log('the web page is at').match(/http:\S+/)[0]
  rconPort = Number(server.log('RCON is at').match(/:(\d+)/)[1])
})
after(() => server.remove())

test('the page shows the world, plugins and faults, and names stay text', { skip: !browserPath && 'no Chromium' }, async (t) => {
  await server.command('player Alex spawn 0 64 0', 'fill -30 64 -30 -10 64 -10 gold_block')
  const { id } = await server.command('summon zombie 20 64 20 {NoAI:1}')
  await probe(['entities.set-name', id, MARKUP])
  await server.command(`probe on spawn ${JSON.stringify([[MARKUP]])}`, 'summon pig 0 64 9 {NoAI:1}')

  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic']
  const browser = await chromium.launch({ executablePath: browserPath, args })
  t.after(() => browser.close())
  const [tab, errors] = [await browser.newPage(), []]
  tab.on('pageerror', (error) => errors.push(error))
  tab.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  await tab.goto(page)
  await tab.getByText('zombie 1').waitFor()
  assert.match(await tab.locator('#summary').innerText(), /1 player ·/)
  assert.match(await tab.locator('#plugins').innerText(), /eternal-td\s+running[^]*probe\s+running/)
  assert.ok((await tab.locator('#faults').innerText()).includes(MARKUP))
  assert.equal(await tab.locator('img').count(), 0)

  // 128 blocks across 768 pixels, centred on Alex.
  const colourAt = (x, z) =>
    tab.locator('#map').evaluate((map, at) => [...map.getContext('2d').getImageData(...at, 1, 1).data], [384 + x * 6, 384 + z * 6])
  const [gold, grass, zombie] = [await colourAt(-20, -20), await colourAt(20, -20), await colourAt(19.7, 19.7)]
  assert.ok(gold[0] > gold[1] && gold[1] > 2 * gold[2], `gold: ${gold}`)
  assert.ok(grass[1] > grass[0] && grass[1] > grass[2], `grass: ${grass}`)
  assert.ok(zombie[0] > 200 && zombie[1] < 60, `zombie: ${zombie}`)

  await server.command('kill @e[type=zombie]', 'world create arena', 'plugin disable probe')
  await tab.getByText('zombie 1').waitFor({ state: 'detached' })
  await tab.getByText('disabled').waitFor()
  await tab.selectOption('#world', { label: 'arena' })
  await tab.getByText('pig 1').waitFor({ state: 'detached' })
  assert.deepEqual(errors, [])
})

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
