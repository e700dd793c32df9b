// Showing boards one after another, so that a person sees their own stone before it is answered.

/** @import {MarkedBoard} from '../protocol.js' */
/** @import {Scene} from '../shared/board.js' */
import {stonesIn} from '../shared/board.js'

const PAUSE_MILLISECONDS = 450

export class Pacing {
  /** @type {{show: () => void, pauses: boolean}[]} */
  #waiting = []
  #timer = 0
  #root

  /** @param {HTMLElement} root It is marked as busy during a pause. */
  constructor(root) {
    this.#root = root
  }

  /** Whether something is yet to be shown. */
  get isBehind() {
    return this.#waiting.length > 0
  }

  /**
   * @param {() => void} show It is called at once, unless a pause is running.
   * @param {boolean} [pauses] Whether a pause follows it.
   */
  add(show, pauses = false) {
    this.#waiting.push({show, pauses})
    if (!this.#timer) this.#go()
  }

  clear() {
    clearTimeout(this.#timer)
    this.#waiting = []
    this.#go()
  }

  #go() {
    this.#timer = 0
    while (!this.#timer) {
      const next = this.#waiting.shift()
      if (!next) break
      if (next.pauses) this.#timer = setTimeout(() => this.#go(), PAUSE_MILLISECONDS)
      next.show()
    }
    this.#root.ariaBusy = `${this.#timer !== 0}`
  }
}

/**
 * @param {MarkedBoard} position
 * @returns {Scene}
 */
export function sceneOfBoard({rows, last_move: last, marks}) {
  return {width: rows[0].length, height: rows.length, stones: stonesIn(rows.join('')), last, marks}
}
