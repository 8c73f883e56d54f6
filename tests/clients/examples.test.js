// The four example plugins on one server, played by bots who are not operators. The webhook is a mock on loopback.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { mkdir, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { after, before, test } from 'node:test'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { Vec3 } from 'vec3'
import { UP, clickOnTop, seesBlock } from './support/actions.js'
import { HOST, Server, fixturePlugin, mortar } from './support/server.js'
import { GROUND, Stage, words } from './support/stage.js'
import { plain } from './support/text.js'
import { becomes, until } from './support/wait.js'

const SIGN_SHOP = fileURLToPath(new URL('../../guests/js/examples/sign-shop', import.meta.url))
const CHAT_CONFIG = 'relay: true\nranks:\n  - {permission: chat.rank.member, prefix: "<green>[Member] "}\n'

const server = new Server()
const stage = new Stage(server, new Vec3(168, GROUND, 8))
const { at } = stage
const relayed = []
const webhook = createServer(async (request, response) => {
  relayed.push({ path: request.url, ...(await json(request)) })
  response.writeHead(204).end()
})
const recordings = []

async function startRecording() {
  recordings.push({ file: server.path(`${recordings.length}.rec`) })
  await server.start('--record', recordings.at(-1).file)
}

async function stopRecording() {
  await stage.clear()
  recordings.at(-1).hash = (await server.command('tick freeze', 'hash')).hash
  await server.stop()
}

const balanceOf = async (name) => (await server.command(`balance ${name}`)).balance
const breadOf = (bot) => bot.inventory.count(bot.registry.itemsByName.bread.id)

before(async () => {
  await once(webhook.listen(0, HOST), 'listening')
  const host = `${HOST}:${webhook.address().port}`
  const grants = `{chat: ["http:${host}"]}`
  const secrets = `{chat: {webhook: "http://${host}/hooks/t0ken"}}`
  await server.create({ settings: { 'view-distance': 2, grants, secrets } })
  for (const name of ['economy', 'claims', 'chat']) {
    await writeFile(server.path(`plugins/${name}.wasm`), await fixturePlugin(name))
  }
  await mkdir(server.path('plugins/chat'))
  await writeFile(server.path('plugins/chat/config.yml'), CHAT_CONFIG)
  await mortar('build', SIGN_SHOP, '--into', server.folder)
  await startRecording()
})

after(async () => {
  webhook.close()
  await server.remove()
})

test('one claims land and opens a shop, and another is refused there and buys with a payment', async () => {
  const [alex, sam] = [await stage.bot('Alex'), await stage.bot('Sam', at(2, 0, 2))]
  alex.chat('/claim')
  await alex.connection.hears(/This chunk is yours/)

  const [chest, sign] = [at(2, 0, 0), at(2, 1, 0)]
  await stage.equip(alex, 'chest')
  await alex.placeBlock(alex.blockAt(chest.offset(0, -1, 0)), UP)
  await stage.equip(alex, 'bread', { count: 40 })
  const window = await alex.openContainer(await seesBlock(alex, chest, 'chest'))
  await window.deposit(alex.registry.itemsByName.bread.id, null, 40)
  window.close()
  await stage.equip(alex, 'oak_sign')
  alex.setControlState('sneak', true)
  await stage.settle(alex)
  alex.connection.send('block_place', clickOnTop(chest))
  await until(() => alex.connection.received('open_sign_entity').length === 1)
  alex.updateSign(await seesBlock(alex, sign, 'oak_sign'), '[shop]\n16\nbread\n130')
  await alex.connection.hears(/Your shop sells 16 bread for 130 coins/)
  // mineflayer's getSignText cannot read a line that has a colour.
  await until(() => JSON.stringify(sam.blockAt(sign).entity ?? {}).includes('130 coins'))

  const grass = at(1, -1, 2)
  await sam.dig(sam.blockAt(grass))
  await until(() => sam.connection.received('action_bar').some(({ text }) => /belongs to Alex/.test(plain(text))))
  await seesBlock(sam, grass, 'grass_block')
  await sam.activateBlock(sam.blockAt(chest))
  await stage.settle(sam)
  assert.equal(sam.currentWindow, null)
  assert.match(await server.block(grass), /^grass_block/)

  await sam.activateBlock(sam.blockAt(sign))
  await sam.connection.hears(/That takes 130 coins, and you have 100/)
  alex.chat('/pay Sam 50')
  await sam.connection.hears(/Alex has paid you 50 coins/)
  await sam.activateBlock(sam.blockAt(sign))
  await becomes(() => breadOf(sam), 16)
  assert.deepEqual([await balanceOf('Alex'), await balanceOf('Sam')], [100 - 50 + 130, 100 + 50 - 130])
  assert.equal((await server.command(`block ${words(chest)}`)).items[0].count, 40 - 16)
  await stage.clear()
})

test('chat has prefixes, and what is typed reaches others and the webhook as text', async () => {
  await server.command('permission add Alex chat.rank.member')
  const [alex, sam] = [await stage.bot('Alex', null), await stage.bot('Sam', null)]
  const typed = '&c<red>"}, @everyone <click:run_command:/stop>x'
  alex.chat(typed)
  assert.equal(await sam.connection.hears(/everyone/), `[Member] <Alex> ${typed}`)
  assert.ok(!JSON.stringify(sam.connection.received('system_chat')).includes('click_event'))
  const expected = { path: '/hooks/t0ken', content: `[Member] <Alex> ${typed}`, allowed_mentions: { parse: [] } }
  await becomes(() => relayed, [expected])
  await stage.clear()
})

test('a mute outlasts a restart, and ends at its time of day', async () => {
  await server.command('mute Alex 1h')
  const { until: end } = await server.command('mute Sam 15s')
  await stopRecording()
  await startRecording()
  const [alex, sam] = [await stage.bot('Alex', null), await stage.bot('Sam', null)]
  alex.chat('still here')
  await alex.connection.hears(/You are muted for another (1h|5\dm)/)
  for (let isHeard = false; !isHeard; await sleep(1_000)) {
    const sentAt = Date.now()
    sam.chat('may I?')
    await stage.settle(sam)
    isHeard = sam.connection.chat.includes('<Sam> may I?')
    assert.ok(isHeard ? Date.now() >= end : sentAt < end, `${isHeard} at ${sentAt}, for a mute until ${end}`)
  }
  assert.ok(!sam.connection.chat.some((line) => line.includes('still here')))
  await becomes(() => relayed.slice(1).map(({ content }) => content), ['<Sam> may I?'])
})

test('both recordings replay to the same hashes, and send nothing', async () => {
  await stopRecording()
  const sent = relayed.length
  for (const { file, hash } of recordings) {
    assert.match(await mortar('replay', file), new RegExp(`Every hash matches; the last is ${hash}`))
  }
  assert.equal(relayed.length, sent)
})
