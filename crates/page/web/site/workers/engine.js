// The worker that has the app: it hands it the commands, steps it, and sends its events on their way.

/** @import {AppEvent} from '../../protocol.js' */
/** @import {FromEngine, Request, ToEngine} from '../messages.js' */
import {Database, Displaced} from './database.js'
import {AssistantPool} from './pool.js'
import load, {Host} from './tengen.js'
import {addNetwork, exportAll, importAll} from './transfers.js'

/** How many files the engine comes in. `cargo site` fills it in. */
const PIECES = /* pieces */ 0
const CRASHED = 'Tengen has met a fault, or run out of memory. Your games are saved; reload the page if it does not go on.'

const database = new Database()
/** @type {Host} */
let host
/** @type {AssistantPool} */
let pool
/** @type {Promise<unknown>} */
let started
/** @type {string[]} The app knows a tab by its place here. */
const tabs = []
/** The last of the saves, each of which follows the one before. */
let saving = Promise.resolve('')
let timer = 0
let hasStopped = false
/** A message comes round at once, where a timer would wait for 4 ms. */
const {port1: stepping, port2: nextStep} = new MessageChannel()
let isStepDue = false

/** @param {{database: string, query: string}} settings */
async function start({database: name, query}) {
  const [module] = await Promise.all([compile(), database.open(name, stop)])
  await load({module_or_path: module})
  host = new Host(query, navigator.hardwareConcurrency)
  pool = new AssistantPool(module, query, (assistant, answer) => guarded(() => host.deliver(assistant, answer)))
}

/** @param {number} number */
async function fetchPiece(number) {
  const response = await fetch(new URL(`tengen-${number}.bin`, import.meta.url))
  if (!response.ok) throw new Error(`the engine has not arrived (${response.status})`)
  return response.arrayBuffer()
}

async function compile() {
  const pieces = await Promise.all(Array.from({length: PIECES}, (_, number) => fetchPiece(number)))
  const unpacked = new Blob(pieces).stream().pipeThrough(new DecompressionStream('gzip'))
  return WebAssembly.compileStreaming(new Response(unpacked, {headers: {'content-type': 'application/wasm'}}))
}

/**
 * @param {string} tab
 * @param {Request} request
 */
async function obey(tab, request) {
  if (!tabs.includes(tab)) tabs.push(tab)
  const number = tabs.indexOf(tab)
  if (request.type === 'command') host.handle(number, request.json)
  else if (request.type === 'disconnect') host.disconnect(number)
  else if (request.type === 'export') tell([{tab, report: exportAll(host)}])
  else if (request.type === 'import') tell([{tab, report: importAll(host, request.file)}])
  else if (request.type === 'network') tell([{tab, report: await addNetwork(host, request.file, save)}])
  else {
    host.connect(number)
    tell([{tab, report: {type: 'storage', trouble: database.trouble}}])
  }
  finishTheTurn()
}

function step() {
  isStepDue = false
  host.step()
  finishTheTurn()
}

function finishTheTurn() {
  /** @type {[number, AppEvent][]} */
  const all = JSON.parse(host.takeEvents())
  const eventsFor = (/** @type {number} */ number) => all.filter(([it]) => it === number).map(([, event]) => event)
  const numbers = [...new Set(all.map(([number]) => number))]
  if (numbers.length > 0 || database.isDue) tell(numbers.map(it => ({tab: tabs[it], report: {type: 'events', events: eventsFor(it)}})))
  pool.carry(JSON.parse(host.takeOrders()))

  const pause = host.pause()
  if (isStepDue || (timer && pause > 0)) return
  clearTimeout(timer)
  timer = pause > 0 ? setTimeout(() => ((timer = 0), guarded(step)), pause) : 0
  isStepDue = pause === 0
  if (isStepDue) nextStep.postMessage(null)
}

/** @param {FromEngine[]} messages Nobody is shown a move before it is saved, or has failed to be. */
function tell(messages) {
  save().then(() => messages.forEach(post), stop)
}

/** @returns {Promise<string>} Why the changes so far are not saved, or nothing. */
function save() {
  return (saving = saving.then(async () => {
    const before = database.trouble
    await database.save()
    if (database.trouble !== before) post({report: {type: 'storage', trouble: database.trouble}})
    return database.trouble
  }))
}

/** @param {FromEngine} message */
function post(message) {
  postMessage(message)
}

/** @param {() => unknown} act */
async function guarded(act) {
  try {
    if (!hasStopped) await act()
  } catch (error) {
    stop(error)
  }
}

/** @param {unknown} error */
async function stop(error) {
  if (hasStopped) return
  hasStopped = true
  const cause = error instanceof Error ? error.message : error
  const isACrash = host !== undefined && !(error instanceof Displaced)
  if (isACrash) console.error(error)
  // What the app had written before a crash is whole, file by file.
  if (isACrash) await save().catch(() => {})
  const words = isACrash ? CRASHED : error instanceof Displaced ? error.message : `Tengen cannot start: ${cause}.`
  post({report: {type: 'stopped', words, isACrash}})
}

stepping.onmessage = () => guarded(step)
onmessage = async (/** @type {MessageEvent<ToEngine>} */ {data}) => {
  if (data.type === 'start') started = guarded(() => start(data))
  else await started.then(() => guarded(() => obey(data.tab, data.request)))
}
