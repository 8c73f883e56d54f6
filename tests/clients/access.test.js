import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { sharedServer } from './support/stage.js'
import { until } from './support/wait.js'

/** The version 3 UUID that servers give a name in offline mode. */
function offlineUuid(name) {
  const bytes = createHash('md5').update(`OfflinePlayer:${name}`).digest()
  bytes[6] = (bytes[6] & 0x0f) | 0x30
  bytes[8] = (bytes[8] & 0x3f) | 0x80
  return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

const entry = (name, fields) => ({ uuid: offlineUuid(name), name, ...fields })
const ban = (name, expires) =>
  entry(name, { created: '2020-01-01 12:00:00 +0000', source: 'Server', expires, reason: 'Lava casts' })

const { server, scene } = sharedServer({
  settings: { 'max-players': 3 },
  files: {
    'ops.json': JSON.stringify([entry('OldOp', { level: 4, bypassesPlayerLimit: false })]),
    'whitelist.json': JSON.stringify([entry('OldFriend')]),
    'banned-players.json': JSON.stringify([ban('OldFoe', 'forever'), ban('Reformed', '2020-02-01 12:00:00 +0000')]),
  },
})

/** Whether the server lets a player run a command. It tells by the commands that it completes for them. */
async function mayRun(client, command) {
  return (await client.complete(`/${command}`)).matches.length > 0
}

scene("a vanilla server's operators and bans are read", async ({ client, refusalOf }) => {
  assert.match(await refusalOf('OldFoe'), /banned.*Lava casts/is)
  const [operator, reformed] = await Promise.all([client('OldOp', null), client('Reformed', null)])
  assert.equal(operator.uuid, offlineUuid('OldOp'))
  operator.send('chat_command', { command: 'say I am in charge' })
  await reformed.hears(/I am in charge/)
  reformed.send('chat_command', { command: 'op Reformed' })
  await reformed.hears(/permission/i)
  assert.equal(await mayRun(reformed, 'stop'), false)
})

scene('a kick and a ban end the connection with their reason', async ({ client, kickOf, refusalOf }) => {
  const kicked = await client('Rowdy', null)
  await server.command('kick Rowdy Calm down')
  assert.match(await kickOf(kicked), /Calm down/)
  const banned = await client('Rowdy', null)
  await server.command('ban Rowdy Still at it')
  assert.match(await kickOf(banned), /Still at it/)
  assert.match(await refusalOf('rowdy'), /Still at it/)
  await server.command('pardon Rowdy')
  await client('Rowdy', null)
})

scene('in offline mode, taking a name does not throw its owner out', async ({ client, refusalOf }) => {
  const first = await client('Twin', null)
  assert.match(await refusalOf('twin'), /already online/)
  await first.roundTrip()
})

scene('a full server turns the next player away', async ({ client, refusalOf }) => {
  await Promise.all(['One', 'Two', 'Three'].map((name) => client(name, null)))
  assert.match(await refusalOf('Four'), /full/i)
})

scene(
  'operators, permissions, the whitelist and bans outlast a restart',
  async ({ client, kickOf, leave, refusalOf }) => {
    const witness = await client('Witness', null)
    await server.command(
      'op NewOp',
      'deop OldOp',
      'permission add Helper eternaltd.admin',
      'ban NewFoe Griefing',
      'pardon OldFoe',
      ...['NewOp', 'OldOp', 'Helper', 'NewFoe', 'OldFoe', 'Witness'].map((name) => `whitelist add ${name}`),
      'whitelist on',
    )
    await server.stop()
    assert.match(await kickOf(witness), /clos|stop/i)
    await server.start()

    assert.match(await refusalOf('Stranger'), /white-?list/i)
    assert.match(await refusalOf('NewFoe'), /Griefing/)
    for (const [name, expected] of Object.entries({
      NewOp: [true, true],
      Helper: [false, true],
      OldOp: [false, false],
      OldFriend: [false, false],
      OldFoe: [false, false],
    })) {
      const player = await client(name, null)
      assert.deepEqual([await mayRun(player, 'stop'), await mayRun(player, 'etd cheat')], expected, name)
      await leave(player)
    }

    const helper = await client('Helper', null)
    await server.command('permission remove Helper eternaltd.admin', 'whitelist off')
    await until(async () => !(await mayRun(helper, 'etd cheat')))
    await client('Stranger', null)
  },
)
