import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { after } from 'node:test'
import { HOST } from './support/server.js'
import { sharedServer } from './support/stage.js'

const UUID = '069a79f4-44e9-4726-a5be-0ca90e38aaf5'

/** A session server that vouches for Alex. */
const accounts = createServer((_, response) => response.end(JSON.stringify({ id: UUID.replaceAll('-', ''), name: 'Alex' })))
await once(accounts.listen(0, HOST), 'listening')
after(() => accounts.close())

const { scene } = sharedServer({
  settings: { auth: 'online', 'session-server': `http://${HOST}:${accounts.address().port}` },
})

scene("a bot takes the server's key, and plays over the encrypted link", async ({ bot }) => {
  const alex = await bot('Alex')
  assert.equal(alex.player.uuid, UUID)
  assert.equal(alex.blockAt(alex.entity.position.offset(0, -1, 0)).name, 'grass_block')
})
