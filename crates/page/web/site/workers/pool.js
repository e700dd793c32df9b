// The workers that assist a review. They live only as long as it does, since that gives their memory back.

/** @import {ToAssistant} from '../messages.js' */
import {NETWORKS} from './database.js'
import {files} from './volume.js'

export class AssistantPool {
  /** @type {Map<number, Worker>} */
  #workers = new Map()
  #module
  #query
  #deliver

  /**
   * @param {WebAssembly.Module} module
   * @param {string} query
   * @param {(assistant: number, answer: string) => void} deliver
   */
  constructor(module, query, deliver) {
    this.#module = module
    this.#query = query
    this.#deliver = deliver
  }

  /** @param {[number, string][] | null} orders It is `null` when there is no review. */
  carry(orders) {
    for (const [assistant, order] of orders ?? []) (this.#workers.get(assistant) ?? this.#start(assistant))?.postMessage(order)
    if (orders) return
    this.#workers.forEach(worker => worker.terminate())
    this.#workers.clear()
  }

  /**
   * The review itself does the work of one that cannot start, or fails.
   * @param {number} assistant
   * @returns {Worker | undefined}
   */
  #start(assistant) {
    if (typeof Worker === 'undefined') return undefined
    const worker = new Worker(new URL('assistant.js', import.meta.url), {type: 'module', name: 'assistant'})
    worker.onmessage = ({data}) => this.#deliver(assistant, data)
    worker.onerror = event => (event.preventDefault(), worker.terminate())
    /** @type {ToAssistant} */
    const start = {module: this.#module, query: this.#query, networks: [...files].filter(([path]) => path.startsWith(NETWORKS))}
    worker.postMessage(start)
    this.#workers.set(assistant, worker)
    return worker
  }
}
