// The comment of a node, which is sent as it is typed and is never lost to another's change.

/** @import {Position} from '../../protocol.js' */
import {element} from '../../shared/dom.js'
import {send} from '../shell.js'

const PAUSE_MILLISECONDS = 300

export class Comment {
  root = element('textarea', {id: 'comment', dir: 'auto', placeholder: 'Comment', 'aria-label': 'Comment', spellcheck: false})
  /** @type {Position | undefined} */
  #position
  /** The comment that the typed one replaces. */
  #seen = ''
  /** @type {string | undefined} What has been sent, until it comes back. */
  #sent
  #isUnsent = false
  #timer = 0

  constructor() {
    this.root.addEventListener('input', () => {
      this.#isUnsent = true
      clearTimeout(this.#timer)
      this.#timer = setTimeout(() => this.flush(), PAUSE_MILLISECONDS)
    })
    this.root.addEventListener('blur', () => this.flush())
  }

  /** @returns {boolean} Whether something has been typed that could not be sent. */
  flush() {
    const [position, seen, text] = [this.#position, this.#seen, this.root.value]
    if (this.#isUnsent && position && send({type: 'study', command: {type: 'edit', node: position.node, edit: {type: 'comment', seen, text}}})) {
      ;[this.#isUnsent, this.#seen, this.#sent] = [false, text, text]
    }
    return this.#isUnsent
  }

  /** @param {Position} position */
  show(position) {
    // The address tells a node even after the engine has been started again.
    const isTheSame = position.address === this.#position?.address
    if (!isTheSame) this.flush()
    this.#position = position
    // SGF does not keep every kind of white space, and the caret must not jump over that.
    const bare = (/** @type {string} */ text) => text.replace(/\s/g, '')
    const isOurs = isTheSame && this.#sent !== undefined && bare(this.#sent) === bare(position.comment)
    this.#sent = undefined
    if (isOurs) this.#seen = position.comment
    if (isTheSame && this.#isUnsent) return void this.flush()
    if (isTheSame && position.comment === this.#seen) return
    ;[this.#isUnsent, this.#seen, this.root.value, this.root.scrollTop] = [false, position.comment, position.comment, 0]
  }
}
