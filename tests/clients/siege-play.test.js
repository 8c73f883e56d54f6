// `siege play` on a new server, by players who are no operators.
import assert from 'node:assert/strict'
import { seesEntity } from './support/actions.js'
import { sharedServer } from './support/stage.js'
import { plain, spans } from './support/text.js'
import { becomes, until } from './support/wait.js'

const { server, scene, replayOfAllScenes } = sharedServer({ isAsNew: true })

const displays = (bot) => bot.connection.strict.displays
const sidebar = (bot) => displays(bot).sidebar?.lines.join('\n') ?? ''
const carried = (bot) => bot.inventory.slots.filter(Boolean).map(({ count, name }) => `${count} ${name}`)
const isWarned = (bot) =>
  bot.connection.received('action_bar').some(({ text }) => /^A wave comes for \w+ from the \w/.test(plain(text)))

/** Clicks the latest link in chat whose text matches, which sends its command as the game does. */
async function clickLink(bot, pattern) {
  const links = () => bot.connection.received('system_chat').flatMap(({ content }) => spans(content))
  const link = await until(() => links().findLast(({ text, click_event }) => click_event && pattern.test(text)))
  bot.connection.send('chat_command', { command: link.click_event.command.replace(/^\//, '') })
}

scene('two friends play a siege, see a wave come, fall, and are back with their things', async ({ bot }) => {
  const [alex, sam] = [await bot('Alex', null), await bot('Sam', null)]
  await server.command('give Alex diamond 3', 'siege config playWarningTicks 20')
  const own = ['1 compass', '3 diamond']
  await becomes(() => carried(alex), own)

  alex.chat('/siege play 1')
  await until(() => /Nights survived: 0/.test(sidebar(alex)) && displays(alex).bossBars.length === 1)
  await becomes(() => carried(alex), [])
  await clickLink(alex, /\[Invite a friend\]/)
  await clickLink(alex, /^Sam$/)
  await clickLink(sam, /\[Join\]/)
  await until(() => /Alex 20 HP\nSam 20 HP/.test(sidebar(sam)) && sam.entity.onGround)

  await clickLink(alex, /\[Ready for the night\]/)
  await clickLink(sam, /\[So am I\]/)
  await alex.connection.hears(/Night 1 falls/)
  await until(() => isWarned(alex) && isWarned(sam))
  await seesEntity(alex, 'zombie')

  await server.command('kill Sam')
  await until(() => sam.health === 0)
  sam.respawn()
  await until(() => sam.health > 0 && sam.game.gameMode === 'spectator' && /Sam fallen/.test(sidebar(alex)))
  await server.command('in siege_1 time set 22999')
  await alex.connection.hears(/Dawn: 1 night survived/)

  await server.command('kill Alex')
  await alex.connection.hears(/You survived 1 night/)
  await sam.connection.hears(/Your best: 0 nights\. The server's best: 1 night, by Alex/)
  await until(() => alex.health === 0)
  alex.respawn()
  await becomes(() => [carried(alex), sidebar(alex), displays(alex).bossBars.length], [own, '', 0])
  await becomes(() => [carried(sam), sam.game.gameMode], [['1 compass'], 'survival'])
  assert.ok(!(await server.command('worlds')).some(({ name }) => name === 'siege_1'))
})

replayOfAllScenes()
