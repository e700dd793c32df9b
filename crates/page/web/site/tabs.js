// One engine for all the tabs of the site, as `tengen app` is one for all of its own.
//
// The tab that holds the lock leads: it has the engine, and the others reach that through it. When it
// closes, the next gets the lock and starts another from the database.

/** @import {BetweenTabs, Report, Request} from './messages.js' */
import {Leader} from './leader.js'
import {BUILD, NAME} from './place.js'

/** A phone puts a hidden tab to sleep. A leader that is silent for so long loses its place. */
const PATIENCE_MILLISECONDS = 3000
const MOVING = 'Tengen is starting again, since another tab has left.'
const ANOTHER_BUILD = 'Another tab has another version of Tengen. Close that, and this one goes on.'

const ownId = newId()
/** Without HTTPS there are no locks. Each tab then leads itself, and the latest has the database. */
const locks = /** @type {LockManager | undefined} */ (navigator.locks)
const channel = locks && new BroadcastChannel(NAME)
/** @type {(report: Report) => void} */
let receive = () => {}
/** @type {Leader | undefined} */
let leader
/** The run of the engine that this tab has connected to. */
let run = ''
let waiting = new AbortController()
let silenceTimer = 0

/** @param {(report: Report) => void} listener */
export async function joinTheTabs(listener) {
  receive = listener
  // A page that the browser has kept for Back has lost its place among the tabs.
  addEventListener('pageshow', ({persisted}) => persisted && location.reload())
  if (!locks || !channel) return lead()
  try {
    // The leader waits for this lock, and so learns when the tab has gone.
    await new Promise((resolve, reject) => locks.request(`${NAME} ${ownId}`, () => new Promise(() => resolve(undefined))).catch(reject))
  } catch {
    // A browser that lets a site keep nothing gives it no locks either.
    return lead()
  }
  channel.onmessage = ({data}) => hear(data)
  addEventListener('visibilitychange', checkOnTheLeader)
  seekTheLead()
  checkOnTheLeader()
}

/**
 * @param {Request} request
 * @returns {boolean} Whether it could be sent.
 */
export function ask(request) {
  if (!run) return false
  say({type: 'request', run, tab: ownId, request})
  checkOnTheLeader()
  return true
}

/** @param {BetweenTabs} message It goes to whichever tabs it concerns, this one among them. */
function say(message) {
  const isForThisOne = message.type === 'request' ? leader !== undefined : message.type === 'report' && message.tab === ownId
  if (!isForThisOne) channel?.postMessage(message)
  hear(message)
}

/** @param {BetweenTabs} message */
function hear(message) {
  if (message.type === 'who') leader?.announce()
  else if (message.type === 'leading') follow(message)
  else if (message.type === 'request') leader?.take(message)
  else if (message.run === run && (message.tab ?? ownId) === ownId) receive(message.report)
}

/** @param {{run: string, build: string}} news */
function follow(news) {
  clearTimeout(silenceTimer)
  silenceTimer = 0
  // A leader that has slept may speak once more before it learns that it no longer is one.
  if (news.run === run || (leader && news.run !== leader.run)) return
  const isAlike = news.build === BUILD
  if (run || !isAlike) receive({type: 'stopped', words: isAlike ? MOVING : ANOTHER_BUILD, isACrash: false})
  run = isAlike ? news.run : ''
  if (run) say({type: 'request', run, tab: ownId, request: {type: 'connect'}})
}

function checkOnTheLeader() {
  if (leader || silenceTimer || document.hidden) return
  silenceTimer = setTimeout(() => {
    silenceTimer = 0
    if (!leader && !document.hidden) seekTheLead({steal: true})
  }, PATIENCE_MILLISECONDS)
  say({type: 'who'})
}

/** @param {LockOptions} [options] */
function seekTheLead(options) {
  waiting.abort()
  waiting = new AbortController()
  let hasLed = false
  const leadForEver = () => new Promise(() => ((hasLed = true), lead()))
  locks?.request(NAME, options ?? {signal: waiting.signal}, leadForEver).catch(() => {
    if (!hasLed) return
    leader?.resign()
    leader = undefined
    seekTheLead()
    checkOnTheLeader()
  })
}

function lead() {
  const untilGone = (/** @type {string} */ tab) => (tab === ownId ? undefined : locks?.request(`${NAME} ${tab}`, () => {}))
  leader = new Leader(say, untilGone, newId)
  leader.start()
}

function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join('-')
}
