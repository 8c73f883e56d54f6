// Joins the controls, the view and the server's answers.

import { drawChart } from './chart.js'
import { byId, show, tag } from './dom.js'
import { get, Poll } from './freshness.js'
import { listenForGestures } from './gestures.js'
import { showFaults, showPlayers, showPlugins, showSummary, showTroubles } from './lists.js'
import { WorldMap } from './map.js'
import { FARTHEST, View } from './view.js'

const STATUS_PERIOD_MS = 500
const MAP_PERIOD_MS = 200
/** Safari refuses more than three changes of the address in a second. */
const ADDRESS_PERIOD_MS = 350

const map = new WorldMap()
const polls = { status: new Poll(), ground: new Poll(), crowd: new Poll() }
let view = View.parse(location.hash)
let status
/** The address that the page last wrote or read. Any other was typed, and is about to be read. */
let knownFragment = location.hash
/** This names a world that the view asked for and the server lacks, until the view is changed. */
let lostWorld

const playerNamed = (name) => status?.online.find((player) => player.name.toLowerCase() === name?.toLowerCase())

/** Brings the view in line with the latest status, and shows it. `jumps` puts what it follows in the very middle. */
function aim({ jumps = false } = {}) {
  if (!status) return
  const player = playerNamed(view.player)
  let world = status.worlds.find(({ id, name }) => (player ? id === player.world : name === view.world))
  if (!world) {
    lostWorld = view.world
    world = status.worlds.reduce((busiest, world) => (world.living > busiest.living ? world : busiest))
  }
  const [x, y, z] = player?.position ?? world.focus
  // Following every small move would make the ground swim.
  const hasStrayed = Math.hypot(x - view.x, z - view.z) > view.span / 8
  const hasTarget = view.follows && (player || !view.player)
  const isWorldNew = view.world !== undefined && view.world !== world.name
  if (isWorldNew || (hasTarget && (jumps || hasStrayed))) view.moveTo(x, z)
  Object.assign(view, { world: world.name, player: player?.name ?? view.player })
  map.look(view, world.id, y)

  show(byId('world'), status.worlds.map(({ name }) => tag('option', { key: name, value: name }, name)))
  // Setting it anew would move the choice in a list that is open.
  if (byId('world').value !== view.world) byId('world').value = view.world
  byId('follow').checked = view.follows
  byId('roofs').checked = view.hasRoofs
  show(byId('followed'), [`Follow ${view.player ?? 'the action'}`])
  showPlayers(status, view.player)
  showNotices()
}

/** Makes a change to the view that the admin asked for. */
function steer(change, options) {
  if (!status) return
  lostWorld = undefined
  change()
  aim(options)
}

function jump(change) {
  steer(change, { jumps: true })
  polls.ground.hurry()
  polls.crowd.hurry()
}

const follow = (player) => jump(() => Object.assign(view, { player, follows: true }))

function pan(right, down) {
  steer(() => {
    view.stopFollowing()
    view.moveTo(view.x - right / map.pixelsPerBlock, view.z - down / map.pixelsPerBlock)
  })
}

function zoom(factor, around = { x: 0, y: 0 }) {
  steer(() => {
    const scale = map.pixelsPerBlock
    const shift = (1 - view.zoom(factor)) / scale
    if (!view.follows) view.moveTo(view.x + around.x * shift, view.z + around.y * shift)
  })
}

/** Goes to `x z`, `x y z` or a player. Returns what is wrong with the text, if anything is. */
function goTo(text) {
  const numbers = text.replaceAll('−', '-').split(/(?:[\s,;:=/]|\b[xyz]+)+/i).filter(Boolean).map(Number)
  const [x, z] = [numbers[0], numbers.at(-1)]
  if (playerNamed(text)) follow(text)
  else if (![2, 3].includes(numbers.length) || numbers.some(Number.isNaN)) return 'Type x and z, as in 120 -45, or the name of a player who is online'
  else if (Math.max(Math.abs(x), Math.abs(z)) > FARTHEST) return `The map ends at ±${FARTHEST.toLocaleString('en')}`
  else {
    jump(() => {
      view.stopFollowing()
      view.moveTo(...[x, z].map((number) => (Number.isInteger(number) ? number + 0.5 : number)))
    })
  }
  return ''
}

function showNotices() {
  const say = (id, text) => {
    byId(id).hidden = !text
    show(byId(id), text ? [text] : [])
  }
  const { isSilent, answeredAt } = polls.status
  const age = answeredAt ? ` What you see is from ${answeredAt.toLocaleTimeString()}.` : ''
  say('silence', isSilent && `The server does not answer.${age}`)
  document.body.classList.toggle('old', isSilent)
  document.title = isSilent ? 'No answer · Mortar' : 'Mortar'
  if (status) showSummary(status, isSilent)

  const isMapOld = polls.ground.isSilent || polls.crowd.isSilent
  byId('watch').classList.toggle('old', isMapOld)
  const notices = [
    isMapOld && (map.isEmpty ? 'The map has not come yet' : 'The map is out of date'),
    lostWorld && `There is no world ${lostWorld}`,
    status && view.player && !playerNamed(view.player) && `${view.player} is not online`,
    map.isEmpty && 'Loading…',
  ]
  say('map-notice', notices.find(Boolean))
}

async function refreshStatus() {
  const isFirst = !status
  status = await get('api/status')
  for (const showPart of [showTroubles, showPlugins, showFaults, drawChart]) showPart(status)
  aim({ jumps: isFirst })
}

function writeAddress() {
  if (!status || location.hash !== knownFragment || view.toFragment() === knownFragment) return
  history.replaceState(null, '', view.toFragment())
  knownFragment = location.hash
}

listenForGestures(byId('map'), { pan, zoom, point: (place) => map.point(place) })
byId('zoom-in').addEventListener('click', () => zoom(0.5))
byId('zoom-out').addEventListener('click', () => zoom(2))
byId('roofs').addEventListener('change', ({ target }) => steer(() => (view.hasRoofs = target.checked)))
byId('follow').addEventListener('change', ({ target }) => (target.checked ? follow(undefined) : steer(() => view.stopFollowing())))
byId('world').addEventListener('change', ({ target }) => jump(() => Object.assign(view, { world: target.value, player: undefined, follows: true })))
byId('players').addEventListener('click', ({ target }) => {
  const name = target.closest('button')?.value
  if (!name) return
  follow(name)
  byId('frame').scrollIntoView({ block: 'nearest' })
})
byId('place').addEventListener('input', ({ target }) => target.setCustomValidity(''))
byId('go').addEventListener('submit', (event) => {
  event.preventDefault()
  byId('place').setCustomValidity(goTo(byId('place').value.trim()))
  if (byId('place').reportValidity()) byId('map').focus()
  // A player who was not online may be by the next try.
  else setTimeout(() => byId('place').setCustomValidity(''), 4000)
})
addEventListener('hashchange', () => {
  knownFragment = location.hash
  view = View.parse(location.hash)
  jump(() => {})
})

polls.status.repeat(refreshStatus, STATUS_PERIOD_MS)
polls.ground.repeat(() => map.refreshGround(), MAP_PERIOD_MS)
polls.crowd.repeat(() => map.refreshCrowd(), MAP_PERIOD_MS)
setInterval(showNotices, MAP_PERIOD_MS)
setInterval(writeAddress, ADDRESS_PERIOD_MS)
