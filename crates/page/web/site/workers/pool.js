// The workers that assist a review. They live only as long as it does, since that gives their memory back.
//
// The page starts and ends them on request, and they then speak to the engine directly. In Firefox
// (153), `new Worker` now and then never returns if another worker calls it.

/** @import {AboutAssistants} from '../messages.js' */
import {NETWORKS} from './database.js'
import {files} from './volume.js'

export class AssistantPool {
  /** @type {Map<number, MessagePort>} */
  #ports = new Map()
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
    for (const [assistant, order] of orders ?? []) (this.#ports.get(assistant) ?? this.#start(assistant)).postMessage(order)
    if (orders || this.#ports.size === 0) return
    this.#ports.forEach(port => port.close())
    this.#ports.clear()
    askThePage({type: 'end assistants'})
  }

  /**
   * The review itself does the work of one that cannot start, or fails.
   * @param {number} assistant
   * @returns {MessagePort}
   */
  #start(assistant) {
    const {port1: ours, port2: port} = new MessageChannel()
    ours.onmessage = ({data}) => this.#deliver(assistant, data)
    const networks = [...files].filter(([path]) => path.startsWith(NETWORKS))
    askThePage({type: 'start assistant', start: {port, module: this.#module, query: this.#query, networks}}, [port])
    this.#ports.set(assistant, ours)
    return ours
  }
}

/**
 * @param {AboutAssistants} message
 * @param {Transferable[]} [transferred]
 */
function askThePage(message, transferred = []) {
  postMessage(message, transferred)
}
