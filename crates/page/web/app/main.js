// The app: it shows the screen that the address names, and hands it the events and the keys.

/** @import {AppEvent, View} from '../protocol.js' */
/** @import {Screen} from './shell.js' */
/** @import {Host} from './transport.js' */
import {byId, element} from '../shared/dom.js'
import {correctAddress, listenToTheAddress, presentAddress} from '../shared/history.js'
import {drillScreen} from './drill.js'
import {gameScreen} from './game.js'
import {gamesScreen} from './games.js'
import {learnScreen} from './learn.js'
import {lessonScreen} from './lesson.js'
import {newGameScreen} from './new-game.js'
import {listenToDropsAndPastes, openScreen} from './open.js'
import {recordScreen} from './record/screen.js'
import {LAST_NODE, addressOf, addressOfView, routeAt, viewOf} from './routes.js'
import {settingsScreen} from './settings.js'
import {openTheLinkAt, showLink} from './share.js'
import {download, go, handover, notify, send, told} from './shell.js'
import {host} from './transport.js'

/** @type {Map<string, {make: () => Screen, link: string}>} */
const SCREENS = new Map([
  ['new', {make: newGameScreen, link: 'to-play'}],
  ['game', {make: gameScreen, link: 'to-play'}],
  ['open', {make: openScreen, link: 'to-study'}],
  ['record', {make: recordScreen, link: 'to-study'}],
  ['learn', {make: learnScreen, link: 'to-learn'}],
  ['lesson', {make: lessonScreen, link: 'to-learn'}],
  ['drill', {make: drillScreen, link: 'to-learn'}],
  ['games', {make: gamesScreen, link: 'to-games'}],
  ['settings', {make: settingsScreen, link: 'to-settings'}],
])

/** @type {Screen | undefined} */
let screen
/** What it shows, apart from the place in a record. */
let subject = ''
/** How many `open` commands are yet to be answered. Until then, events are about a view that has been left. */
let unanswered = 0
let isConnected = false

function followTheAddress() {
  if (!isConnected) return
  openTheLinkAt(routeAt(presentAddress()))
  if (!SCREENS.has(routeAt(presentAddress()).screen)) correctAddress(addressOfView(told.welcome.start))
  // After a lost connection, nothing is open yet.
  if (byId('connection').textContent === '') screen?.leave?.()
  if (send({type: 'open', view: viewOf(routeAt(presentAddress()))})) unanswered += 1
}

/** @param {View} view */
function show(view) {
  // A game that is over opens as a record.
  if (view.type === 'record' && routeAt(presentAddress()).screen === 'game') correctAddress(addressOfView({...view, address: LAST_NODE}))
  const route = routeAt(presentAddress())
  const {make, link} = SCREENS.get(route.screen) ?? {make: newGameScreen, link: ''}
  const next = JSON.stringify([route.screen, {...view, address: ''}])
  if (next !== subject) replaceTheScreen(make(), link)
  subject = next
  screen?.arrive?.(route)
}

/**
 * @param {Screen} next
 * @param {string} link
 */
function replaceTheScreen(next, link) {
  const main = byId('screen')
  main.replaceChildren((screen = next).root)
  for (const place of byId('places').querySelectorAll('a')) place.ariaCurrent = place.id === link ? 'page' : null
  main.focus({preventScroll: true})
  scrollTo({top: 0})
}

/** @param {string} reason */
function showFailure(reason) {
  const back = element('a', {href: addressOf('games')}, 'See your games')
  Object.assign(handover, {firstMove: undefined, review: false})
  subject = ''
  document.title = 'Tengen'
  replaceTheScreen({root: element('div', 'sheet', element('h1', '', 'That cannot be shown'), element('p', {class: 'card', role: 'alert'}, reason), back)}, '')
}

/** @param {AppEvent} event */
function receive(event) {
  switch (event.type) {
    case 'welcome':
      ;[told.welcome, isConnected, unanswered] = [event, true, 0]
      followTheAddress()
      return byId('connection').replaceChildren()
    case 'preferences':
      told.preferences = event
      document.documentElement.dataset.theme = event.preferences.theme
      byId('to-play').setAttribute('href', event.adjourned ? addressOf('game', {name: event.adjourned}) : addressOf('new'))
      break
    case 'networks':
      told.networks = event
      break
    case 'opened':
    case 'not_opened':
      unanswered -= 1
      if (unanswered > 0) return
      return event.type === 'opened' ? show(event.view) : showFailure(event.reason)
    case 'created':
      return go(addressOfView(event.view))
    case 'download':
      return download(event.name, event.text)
    case 'link':
      return showLink(event)
    case 'notice':
      return notify(event.text)
    case 'refused':
      notify(event.reason)
      break
  }
  if (unanswered === 0 && isConnected) screen?.receive?.(event)
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const withControl = event.ctrlKey || event.metaKey
  const isTyping = event.target instanceof Element && event.target.matches('input, textarea, select, dialog, dialog *')
  const action = screen?.keys?.[`${withControl ? 'ctrl+' : ''}${event.key?.toLowerCase()}`]
  if (!action || event.altKey || (isTyping && !withControl)) return
  event.preventDefault()
  action()
}

/** @param {string} words */
function lose(words) {
  isConnected = false
  if (byId('connection').textContent !== words) byId('connection').textContent = words
}

/**
 * Unlike the browser's own way, this keeps the latest step of a run in the history.
 * @param {MouseEvent} event
 */
function followALink(event) {
  const address = event.target instanceof Element && event.target.closest('a[href^="#/"]')?.getAttribute('href')
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return
  event.preventDefault()
  go(address)
}

/** @param {Host} own */
export function start(own) {
  Object.assign(host, own).connect({receive, lose})
  listenToTheAddress(followTheAddress)
  listenToDropsAndPastes()
  addEventListener('keydown', pressKey)
  addEventListener('beforeunload', event => screen?.leave?.() && event.preventDefault())
  addEventListener('click', followALink)
}
