import assert from 'node:assert/strict'
import { readFile } from 'node:fs/promises'
import { sharedServer } from './support/stage.js'
import { plain, spans } from './support/text.js'
import { until } from './support/wait.js'

const { server, scene } = sharedServer()
const UNSIGNED = { timestamp: 0n, salt: 0n, offset: 0, acknowledged: Buffer.alloc(3), checksum: 1 }

const say = (client, message) => client.send('chat_message', { message, ...UNSIGNED })
const run = (client, command) => client.send('chat_command', { command })
const consoleShows = (text) => server.said.some((line) => line.text?.includes(text))

function commandsOf(client) {
  const { nodes, rootIndex } = client.received('declare_commands').at(-1) ?? {}
  return nodes?.[rootIndex].children.map((child) => nodes[child].extraNodeData.name) ?? []
}

scene('chat reaches everyone and the console', async ({ bot }) => {
  const [speaker, listener] = await Promise.all([bot('Alex', null), bot('Steve', null)])
  const rawLines = []
  listener._client.on('raw.system_chat', (bytes) => rawLines.push(bytes.toString('hex')))
  speaker.chat('héllo 🧱')
  for (const { connection } of [speaker, listener]) await connection.hears(/^<Alex> héllo /)
  // The game reads NBT as Java's modified UTF-8, where U+1F9F1 is two surrogates. prismarine-nbt cannot.
  assert.ok(rawLines.some((hex) => hex.includes('eda0beedb7b1')))
  await until(() => consoleShows('<Alex> héllo 🧱'))
  await server.command('say Closing soon')
  await listener.connection.hears(/Closing soon/)
})

scene("everyone hears of a death, and the log file has a player's whole visit", async ({ client, leave }) => {
  const [visitor, witness] = await Promise.all([client('Visitor', null), client('Witness', null)])
  say(visitor, 'good evening')
  run(visitor, 'help')
  await until(() => consoleShows('Visitor typed'))
  await server.command('kill Visitor')
  await witness.hears(/^Visitor was killed$/)
  await leave(visitor)
  const entries = ['[info] Visitor joined from', '[chat] <Visitor> good evening', '[info] Visitor typed /help', '[chat] Visitor was killed', '[chat] Visitor left the game']
  await until(async () => {
    const log = await readFile(server.path('logs/latest.log'), 'utf8')
    return entries.every((entry) => log.includes(`Z ${entry}`))
  })
})

scene('hostile chat stays text, even from an operator', async ({ client }) => {
  const [speaker, listener] = await Promise.all([client('Mallory', null), client('Listener', null)])
  await server.command('op Mallory')
  const lines = [
    '&cred &#ff0000hex &&l &kmagic&',
    '/op Listener',
    'x /stop',
    '@a @e[type=player] @s',
    '"; stop # \\n stop',
    '{"text":"x","click_event":{"action":"run_command","command":"/stop"}}',
    '%s %1$s ${jndi:x} {}',
  ]
  for (const line of lines) {
    say(speaker, line)
    const shown = await until(() =>
      listener.received('system_chat').find(({ content }) => plain(content) === `<Mallory> ${line}`),
    )
    for (const { text, ...style } of spans(shown.content)) assert.deepEqual(style, {}, `${text} has a style`)
    await until(() => consoleShows(`<Mallory> ${line}`))
  }
  assert.ok(!commandsOf(listener).includes('op'))
})

scene('what a command echoes stays text', async ({ client }) => {
  const player = await client('Parrot', null)
  run(player, '&cnope&kx')
  await player.hears(/&cnope&kx/)
  assert.ok(consoleShows('/&cnope&kx'))
})

scene('a line break, an escape or a section sign in chat ends the connection, unheard', async ({ client, kickOf }) => {
  for (const [index, line] of ['forged\nstop', 'forged\x1b[2J', 'forged§c'].entries()) {
    const speaker = await client(`Forger${index}`, null)
    say(speaker, line)
    await kickOf(speaker)
  }
  assert.ok(!consoleShows('forged'))
})

scene('a flood of chat is kicked', async ({ client, kickOf }) => {
  const speaker = await client('Spammer', null)
  // The game's own server allows ten lines at once.
  for (let line = 1; line <= 60; line++) say(speaker, `flood ${line}`)
  assert.match(await kickOf(speaker), /spam/i)
  assert.ok(consoleShows('flood 10') && !consoleShows('flood 60'))
})

scene('a player is offered and completed only the commands that they may run', async ({ client }) => {
  const player = await client('Learner', null)
  const completions = async (line) => {
    const { start, length, matches } = await player.complete(line)
    return matches.map(({ match }) => line.slice(0, start) + match + line.slice(start + length))
  }
  await until(() => commandsOf(player).includes('etd'))
  assert.ok(!commandsOf(player).includes('gamemode'))
  assert.deepEqual(await completions('/etd join tu'), ['/etd join tutorial'])
  assert.deepEqual(await completions('/etd che'), [])
  assert.deepEqual(await completions('/gamemode cr'), [])

  await server.command('op Learner')
  await until(() => commandsOf(player).includes('gamemode'))
  assert.deepEqual(await completions('/etd che'), ['/etd cheat'])
  assert.deepEqual(await completions('/gamemode creative Lea'), ['/gamemode creative Learner'])
})

scene('the game mode switcher works only for an operator', async ({ bot, settle }) => {
  const player = await bot('Switcher', null)
  player.connection.send('change_gamemode', { mode: 'creative' })
  await settle(player)
  assert.equal(player.game.gameMode, 'survival')
  await server.command('op Switcher')
  player.connection.send('change_gamemode', { mode: 'creative' })
  await until(() => player.game.gameMode === 'creative')
})
