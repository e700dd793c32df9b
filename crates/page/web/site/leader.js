// The engine's worker and its assistants, in the tab that has them.

/** @import {AboutAssistants, BetweenTabs, FromEngine, Request, ToAssistant, ToEngine} from './messages.js' */
import {BUILD, NAME} from './place.js'

/** After so many crashes within so long, starting again seems to be of no use. */
const CRASHES = {most: 3, milliseconds: 60_000}
const NO_WORKER = 'Tengen cannot start: its files did not arrive, or this browser is too old. Try a reload.'

export class Leader {
  run = ''
  /** @type {Worker | undefined} */
  #worker
  /** @type {Worker[]} */
  #assistants = []
  /** @type {Set<string>} */
  #tabs = new Set()
  /** @type {number[]} */
  #crashes = []
  /** @type {FromEngine | undefined} A tab that comes after the end is told of it too. */
  #lastWords
  #say
  #untilGone
  #newId

  /**
   * @param {(message: BetweenTabs) => void} say
   * @param {(tab: string) => Promise<unknown> | undefined} untilGone
   * @param {() => string} newId
   */
  constructor(say, untilGone, newId) {
    this.#say = say
    this.#untilGone = untilGone
    this.#newId = newId
  }

  start() {
    this.run = this.#newId()
    this.#tabs.clear()
    this.#lastWords = undefined
    this.#worker = new Worker(new URL('workers/engine.js', import.meta.url), {type: 'module', name: 'engine'})
    this.#worker.onmessage = ({data}) => this.#hear(data)
    this.#worker.onerror = () => this.#pass({report: {type: 'stopped', words: NO_WORKER, isACrash: false}})
    this.#post({type: 'start', database: NAME, query: location.search})
    this.announce()
  }

  announce() {
    this.#say({type: 'leading', run: this.run, build: BUILD})
  }

  /** @param {{run: string, tab: string, request: Request}} message */
  take({run, tab, request}) {
    if (run !== this.run) return
    if (this.#lastWords) return this.#say({type: 'report', run, ...this.#lastWords, tab})
    if (!this.#tabs.has(tab)) {
      this.#tabs.add(tab)
      this.#untilGone(tab)?.then(() => this.take({run, tab, request: {type: 'disconnect'}}))
    }
    this.#post({type: 'request', tab, request})
  }

  resign() {
    this.#worker?.terminate()
    this.#worker = undefined
    this.#endAssistants()
  }

  /** @param {ToEngine} message */
  #post(message) {
    this.#worker?.postMessage(message)
  }

  /** @param {FromEngine | AboutAssistants} message */
  #hear(message) {
    if ('report' in message) this.#pass(message)
    else if (message.type === 'end assistants') this.#endAssistants()
    else if (this.#worker) this.#startAssistant(message.start)
  }

  /** @param {ToAssistant} start */
  #startAssistant(start) {
    const worker = new Worker(new URL('workers/assistant.js', import.meta.url), {type: 'module', name: 'assistant'})
    worker.onerror = event => (event.preventDefault(), worker.terminate())
    worker.postMessage(start, [start.port])
    this.#assistants.push(worker)
  }

  #endAssistants() {
    this.#assistants.splice(0).forEach(worker => worker.terminate())
  }

  /** @param {FromEngine} message */
  #pass(message) {
    if (!this.#worker) return
    this.#say({type: 'report', run: this.run, ...message})
    if (message.report.type !== 'stopped') return
    this.resign()
    this.#lastWords = message
    this.#crashes = [...this.#crashes.filter(time => Date.now() - time < CRASHES.milliseconds), Date.now()]
    if (message.report.isACrash && this.#crashes.length < CRASHES.most) this.start()
  }
}
