// The web page, in Chromium.

import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { rename, rm, writeFile } from 'node:fs/promises'
import { delimiter, join } from 'node:path'
import { after, before, test } from 'node:test'
import { chromium } from 'playwright-core'
import { fixturePlugin, Server } from './support/server.js'
import { becomes, until } from './support/wait.js'

const MARKUP = '<img src=x onerror=document.title=1>'
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }
/** Only fuel ends a call, so that a slow machine changes nothing. */
const LIMITS = '{default: {milliseconds-per-tick: 100000, start-milliseconds: 100000}}'
const browserPath =
  process.env.CHROMIUM ??
  ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync)
let browser

before(async () => {
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic']
  browser = browserPath && (await chromium.launch({ executablePath: browserPath, args }))
})
after(() => browser?.close())

/** Runs a test with a server of its own that has the probe, and a tab on which no script may fail. */
function scene(name, play, screen = { viewport: { width: 1400, height: 900 } }) {
  test(name, { skip: !browserPath && 'no Chromium' }, async (t) => {
    const server = new Server()
    await server.create({ settings: { limits: LIMITS }, files: { 'plugins/probe.wasm': await fixturePlugin('probe') } })
    await server.start()
    const [tab, errors] = [await browser.newPage(screen), []]
    t.after(() => tab.close().then(() => server.remove()))
    tab.setDefaultTimeout(60_000)
    tab.on('pageerror', (error) => errors.push(error))
    tab.on('console', (message) => message.type() === 'error' && !/^Failed to load/.test(message.text()) && errors.push(message.text()))
    const open = async (fragment = '') => {
      await tab.goto(server.log('the web page is at').match(/http:\S+/)[0] + fragment)
      await tab.locator('#pointer', { hasText: 'x ' }).waitFor()
    }
    const probe = (...steps) => server.attempt(`probe call ${JSON.stringify(steps)}`)
    /** Makes the probe fault, with `cause` in its words. */
    const fault = (cause) => server.command(`probe on spawn ${JSON.stringify([[cause]])}`, 'summon pig 0 64 9 {NoAI:1}')
    await play({ server, tab, open, probe, fault })
    assert.deepEqual(errors, [])
  })
}

const shows = (tab, selector, hasText) => tab.locator(selector, { hasText }).first().waitFor()
const boxesOf = (locator) => locator.evaluateAll((all) => all.map((it) => ({ text: it.textContent, ...it.getBoundingClientRect().toJSON() })))

function viewOf(tab) {
  const fields = Object.fromEntries(new URLSearchParams(new URL(tab.url()).hash.slice(1)))
  return { ...fields, x: Number(fields.x), z: Number(fields.z), span: Number(fields.span) }
}

/** The place of a point of the world on the map, in pixels from its corner. The address's span is along the longer side. */
async function pixelOf(tab, x, z) {
  const [view, box] = [await until(() => viewOf(tab).span && viewOf(tab)), await tab.locator('#map').boundingBox()]
  const scale = Math.max(box.width, box.height) / view.span
  return { x: box.width / 2 + (x - view.x) * scale, y: box.height / 2 + (z - view.z) * scale }
}

async function colourAt(tab, x, z) {
  const read = (map, { x, y }) => [...map.getContext('2d').getImageData(x, y, 1, 1).data]
  return tab.locator('#map').evaluate(read, await pixelOf(tab, x, z))
}

const isGold = ([red, green, blue]) => red > green && green > 2 * blue
const isGrass = ([red, green, blue]) => green > red && green > blue

scene('the page shows the world, plugins and faults, and names stay text', async ({ server, tab, open, probe, fault }) => {
  await server.command('player Alex spawn 0 64 0', 'fill -30 64 -30 -10 64 -10 gold_block')
  const { id } = await server.command('summon zombie 20 64 20 {NoAI:1}')
  await probe(['entities.set-name', id, MARKUP])
  await fault(MARKUP)
  await open()
  await shows(tab, '#legend', 'zombie 1')
  await shows(tab, '#labels', '<img src=x')
  assert.match(await tab.locator('#summary').innerText(), /1 player\b/)
  assert.match(await tab.locator('#plugins').innerText(), /eternal-td\s+running[^]*probe\s+running/)
  assert.ok((await tab.locator('#faults').innerText()).includes(MARKUP))
  assert.equal(await tab.locator('img').count(), 0)

  await until(async () => isGold(await colourAt(tab, -20, -20)))
  assert.ok(isGrass(await colourAt(tab, 20, -20)))
  const zombie = await colourAt(tab, 20.5, 20.5)
  assert.ok(zombie[0] > 200 && zombie[1] < 60, `zombie: ${zombie}`)

  await server.command('kill @e[type=zombie]', 'world create arena')
  await tab.getByText('zombie 1').waitFor({ state: 'detached' })
  await tab.selectOption('#world', { label: 'arena' })
  await tab.getByText('pig 1').waitFor({ state: 'detached' })
})

scene('a disabled plugin and a refused file have a reason and a cure, also after a restart', async ({ server, tab, open, fault }) => {
  for (let count = 0; count < 5; count++) await fault('fail')
  await server.command('plugin disable siege')
  await writeFile(server.path('plugins/Essentials.jar'), 'PK\x03\x04')
  await rename(server.path('plugins/dungeons.wasm'), server.path('dungeons.wasm'))
  const expectAll = async () => {
    await open()
    await shows(tab, '#troubles li', /probe is disabled.*5 faults within a minute.*told to fail.*plugin enable probe/)
    await shows(tab, '#troubles li', /siege is disabled.*An admin.*plugin enable siege/)
    await shows(tab, '#troubles li', /dungeons is disabled.*plugins\/dungeons\.wasm is missing.*Put the file back/)
    await shows(tab, '#troubles li', /Essentials\.jar was refused.*Java plugin.*remove it/)
    await shows(tab, '#faults', /probe at tick \d+.*told to fail/)
    await shows(tab, '#plugins tr', /probe disabled.*MB5$/)
  }
  await expectAll()
  await server.stop()
  await server.start()
  await expectAll()
  assert.match((await server.command('plugin info probe')).trouble.reason, /5 faults/)

  await server.command('plugin enable probe', 'plugin enable siege')
  await rm(server.path('plugins/Essentials.jar'))
  await rename(server.path('dungeons.wasm'), server.path('plugins/dungeons.wasm'))
  await becomes(() => tab.locator('#troubles li').count(), 0)
})

scene('the figures of a hung server look old, until it goes on', async ({ server, tab, open }) => {
  const looksOf = (id) => tab.locator(id).evaluate((element) => globalThis.getComputedStyle(element).filter)
  await open()
  await shows(tab, '#summary', /\d ticks a second/)
  process.kill(server.pid, 'SIGSTOP')
  try {
    await shows(tab, '#silence', /does not answer.*is from \d/)
    assert.doesNotMatch(await tab.locator('#summary').innerText(), /\d ticks a second/)
    for (const id of ['#summary', '#side', '#map']) assert.equal(await looksOf(id), 'grayscale(1)')
  } finally {
    process.kill(server.pid, 'SIGCONT')
  }
  await tab.locator('#silence').waitFor({ state: 'hidden' })
  await shows(tab, '#summary', /\d ticks a second/)
  await becomes(() => looksOf('#map'), 'none')
})

scene("a failed fetch marks the map as old, and never leaves it under another world's name", async ({ server, tab, open }) => {
  await server.command('fill -9 64 -9 9 64 9 gold_block', 'summon pig 0 65 0 {NoAI:1}', 'world create arena')
  await open()
  await until(async () => isGold(await colourAt(tab, 5, 5)))
  await tab.route(/api\/(terrain|entities)/, (route) => route.abort())
  await shows(tab, '#map-notice', 'out of date')
  await tab.selectOption('#world', { label: 'arena' })
  await shows(tab, '#map-notice', 'has not come')
  await becomes(() => colourAt(tab, 5, 5), [0, 0, 0, 0])
  assert.equal(await tab.locator('#legend').innerText(), '')
  await tab.unrouteAll()
  await until(async () => isGrass(await colourAt(tab, 5, 5)))
})

scene("moving a plugin's mobs is charged to the plugin", async ({ server, tab, open }) => {
  await server.command('player Alex spawn 0 64 0', 'gamemode creative Alex', 'siege spawn 500 40 64 40', 'tick step 200')
  const { stages, plugins } = await server.command('profile')
  assert.ok(plugins.find(({ name }) => name === 'siege').entities_ms > 0.5 * stages.find(({ name }) => name === 'simulation').mean_ms)
  await open()
  const cellsOf = async (hasText) => (await tab.locator('#plugins tr', { hasText }).locator('td').allInnerTexts()).slice(1, 4)
  const [[all, moving, count], [, idle]] = [await cellsOf('siege'), await cellsOf('tourments')]
  assert.ok(Number(all) >= Number(moving) && Number(moving) > 0, `${all} and ${moving}`)
  assert.deepEqual([count, idle], ['500', '0.00'])
  const metrics = await (await tab.request.get(new URL('metrics', tab.url()).href)).text()
  assert.ok(Number(metrics.match(/plugin_entity_seconds_total\{plugin="siege"\} (.*)/)[1]) > 0)
})

scene('a click in the list follows a far player, through a reload and into another world', async ({ server, tab, open }) => {
  const isAt = (world, x, z) => until(() => viewOf(tab).world === world && Math.hypot(viewOf(tab).x - x, viewOf(tab).z - z) < 1)
  await server.command('player Alex spawn 0 64 0', 'player Zoe spawn 9000 64 -7000', 'world create arena')
  await open()
  await shows(tab, '#players li', /Zoe.*world: 9000 64 -7000/)
  await tab.getByRole('button', { name: 'Zoe' }).click()
  await isAt('world', 9000.5, -6999.5)
  await shows(tab, '#labels .followed', 'Zoe')
  await tab.reload()
  await server.command('in arena tp Zoe 300 64 200')
  await isAt('arena', 300.5, 200.5)
  assert.equal(await tab.locator('#world').inputValue(), 'arena')
  await server.command('player Zoe leave')
  await shows(tab, '#map-notice', 'Zoe is not online')
})

scene("players' names come first, no names overlap, and health bars are left out", async ({ server, tab, open, probe }) => {
  const names = ['Alex', 'Bo', 'Cleo', 'Dara']
  await server.command(...names.map((name) => `player ${name} spawn 0 64 0`))
  const summon = async (kind, x, z, name) => probe(['entities.set-name', (await server.command(`summon ${kind} ${x} 64 ${z} {NoAI:1}`)).id, name])
  await summon('pig', 30, 0, '&a■■■■■■&8□□□□')
  await summon('pig', -30, 0, 'Fire &a■■■&8□□')
  for (let number = 0; number < 225; number++) await summon('pig', (number % 15) - 7, Math.floor(number / 15) - 7, `Piglet ${number}`)
  await summon('iron_golem', 7, 8, 'The Boss')
  await open()
  await shows(tab, '#labels .mob', 'The Boss')
  const labels = await boxesOf(tab.locator('#labels span'))
  assert.deepEqual((await tab.locator('#labels .player').allInnerTexts()).sort(), names)
  assert.ok(labels.length < 40 && labels.some(({ text }) => text.startsWith('Piglet')), `${labels.length} labels`)
  assert.ok(labels.some(({ text }) => text === 'Fire') && labels.every(({ text }) => !/[■□]/.test(text)))
  for (const [place, a] of labels.entries()) {
    for (const b of labels.slice(0, place)) {
      assert.ok(a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top, `${a.text} covers ${b.text}`)
    }
  }
  // A pig stands on the same spot.
  assert.deepEqual(await colourAt(tab, 0.5, 0.5), [255, 255, 255, 255])
})

scene('the map has go-to, coordinates, the wheel, a drag and keys, and a reload keeps the view', async ({ server, tab, open }) => {
  await server.command('fill 1195 64 -305 1205 66 -295 gold_block')
  await open()
  const [place, map] = [tab.locator('#place'), tab.locator('#map')]
  for (const [typed, x, z] of [['12, -7', 12.5, -6.5], ['x=-40 y=70 z=8', -39.5, 8.5], ['3.2 / 64.0 / 9.7', 3.2, 9.7], ['1200 -300', 1200.5, -299.5]]) {
    await place.fill(typed)
    await place.press('Enter')
    await becomes(() => [viewOf(tab).x, viewOf(tab).z], [x, z])
  }
  for (const typed of ['Nobody', '5', '99999999 0']) {
    await place.fill(typed)
    await place.press('Enter')
    assert.match(await place.evaluate((input) => input.validationMessage), /Type x and z|map ends/)
  }

  await map.hover({ position: await pixelOf(tab, 1203.5, -296.5) })
  await shows(tab, '#pointer', 'x 1203, y 66, z -297')
  await map.hover({ position: await pixelOf(tab, 1230.5, -280.5) })
  const { span } = viewOf(tab)
  await tab.mouse.wheel(0, -240)
  await until(() => viewOf(tab).span < span)
  // The block under the pointer stays there.
  await shows(tab, '#pointer', 'x 1230, y 63, z -281')

  const start = viewOf(tab)
  await map.dragTo(map, { sourcePosition: await pixelOf(tab, start.x, start.z), targetPosition: await pixelOf(tab, start.x + 10, start.z) })
  await until(() => Math.abs(viewOf(tab).x - (start.x - 10)) < 0.5)
  for (const key of ['ArrowLeft', 'ArrowDown', '-']) await map.press(key)
  await until(() => viewOf(tab).x < start.x - 11 && viewOf(tab).z > start.z + 1 && viewOf(tab).span > 1.9 * start.span)
  await tab.uncheck('#roofs')
  await until(() => viewOf(tab).roofs === 'off')

  const address = tab.url()
  await tab.reload()
  await until(async () => isGold(await colourAt(tab, 1200, -300)))
  assert.deepEqual([tab.url(), await tab.isChecked('#roofs'), await tab.isChecked('#follow')], [address, false, false])

  await open('#world=gone&x=1e99&z=5&span=banana')
  await shows(tab, '#map-notice', 'There is no world gone')
  await becomes(() => viewOf(tab).world, 'world')
})

scene(
  'at 390 px all is readable and inside the screen, and a pinch zooms',
  async ({ server, tab, open, fault }) => {
    await server.command('player A_very_long_name spawn 0 64 0', `world create ${'long-name-'.repeat(4)}`, 'siege spawn 1200 90 64 90')
    for (let count = 0; count < 5; count++) await fault('x'.repeat(150))
    await open()
    await shows(tab, '#labels', 'A_very_long_name')
    await shows(tab, '#troubles', 'probe')
    const misfits = await tab.evaluate(() => {
      const page = globalThis.document
      const texts = [...page.querySelectorAll('body *')].filter((it) => it.checkVisibility() && it.textContent.trim())
      const isMisfit = (it) => it.getBoundingClientRect().right > 390 || parseFloat(globalThis.getComputedStyle(it).fontSize) < 12
      return [page.documentElement.scrollWidth, ...texts.filter(isMisfit).map((it) => it.outerHTML)]
    })
    assert.deepEqual(misfits, [390])
    for (const { height, text } of await boxesOf(tab.locator('#labels span, #axis span'))) assert.ok(height >= 12, text)

    await tab.locator('#map').scrollIntoViewIfNeeded()
    const [box, touch] = [await tab.locator('#map').boundingBox(), await tab.context().newCDPSession(tab)]
    const { span } = await until(() => viewOf(tab).span && viewOf(tab))
    const fingers = (gap) => [-1, 1].map((side, id) => ({ id, x: box.x + box.width / 2 + side * gap, y: box.y + box.height / 2 }))
    for (const [type, touchPoints] of [['touchStart', fingers(40)], ['touchMove', fingers(60)], ['touchMove', fingers(80)], ['touchEnd', []]]) {
      await touch.send('Input.dispatchTouchEvent', { type, touchPoints })
    }
    await becomes(() => viewOf(tab).span, span / 2)
  },
  PHONE,
)

scene("a fault's text stays selected while the page goes on and new faults come", async ({ server, tab, open, fault }) => {
  await fault('first-mistake')
  await open()
  await tab.locator('#faults li', { hasText: 'first-mistake' }).click({ clickCount: 3 })
  const selected = () => tab.evaluate(() => String(globalThis.getSelection()).trim())
  const text = await selected()
  assert.match(text, /^probe at tick.*first-mistake/)
  await fault('second-mistake')
  await shows(tab, '#faults', 'second-mistake')
  await server.command('player Alex spawn')
  await shows(tab, '#players', 'Alex')
  assert.equal(await selected(), text)
})
