// The board as something to play on, with a mouse, a finger or the keys.

/** @import {Side, Vertex} from '../protocol.js' */
/** @import {Scene} from '../shared/board.js' */
import {STONE, SPACING, disc, drawBoard, linesAt, placeOf, pointAt, square, vertexOf} from '../shared/board.js'
import {element, shape} from '../shared/dom.js'
import {colorName} from '../shared/words.js'
import {announce} from './shell.js'

/** A finger that moves so many pixels swipes, and one that rests so many milliseconds asks for a line. */
const TOUCH = {swipe: 10, longPress: 450}
/** A tap has to be confirmed on a board of so many lines, or if they are fewer pixels apart than this. */
const CROWDED = {lines: 19, pixels: 28}
/** A second tap within so many lines of the first confirms it. */
const SAME_TAP = 0.65
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}
const HELP = 'The board. The arrow keys move a cursor, Enter plays there, and Escape puts the cursor away.'

export class Goban {
  #overlay = shape('g', '')
  #board = shape('svg', {id: 'board', tabindex: 0, role: 'application', 'aria-label': HELP}, shape('g', ''), this.#overlay)
  #confirm = element('button', {id: 'confirm', class: 'primary', hidden: '', onclick: () => this.#choose(this.#aim)})
  root = element('div', 'goban', this.#board, this.#confirm)

  /** @type {Scene} */
  #scene = {width: 0, height: 0, stones: []}
  #drawn = ''
  /** @type {Side | null} */
  #side = null
  /** @type {number | null} The point that is being aimed at, and with what. */
  #aim = null
  /** @type {'mouse' | 'finger' | 'keys'} */
  #means = 'mouse'
  /** @type {number | null} */
  #lastCursor = null
  #press = {x: 0, y: 0, point: /** @type {number | null} */ (null), isTouch: false, isSpent: true, timer: 0}
  /** @type {(vertex: Vertex) => boolean} */
  #onChoice
  /** @type {(vertex: Vertex | null) => void} */
  #onPointing

  /**
   * @param {(vertex: Vertex) => boolean} onChoice Says whether a stone is on its way there.
   * @param {(vertex: Vertex | null) => void} [onPointing] For a hover, a long press or the cursor.
   */
  constructor(onChoice, onPointing = () => {}) {
    this.#onChoice = onChoice
    this.#onPointing = onPointing
    this.#listenToThePointer()
    this.#listenToTheKeys()
  }

  /**
   * @param {Scene} scene
   * @param {Side | null} side The colour of the stone that a click would put down.
   */
  show(scene, side) {
    const isResized = scene.width !== this.#scene.width || scene.height !== this.#scene.height
    if (isResized) this.#aim = this.#lastCursor = null
    if (this.#means === 'finger' && (`${scene.stones}` !== `${this.#scene.stones}` || side !== this.#side)) this.#aim = null
    ;[this.#scene, this.#side] = [scene, side]
    const drawn = JSON.stringify([scene, [...(scene.numbers ?? [])]])
    if (drawn !== this.#drawn) drawBoard(this.#board, scene)
    this.#drawn = drawn
    this.root.style.setProperty('--ratio', `${(scene.width + 0.85) / (scene.height + 0.85)}`)
    this.#drawTheAim()
  }

  focus() {
    this.#board.focus({preventScroll: true})
  }

  #listenToThePointer() {
    const [board, press] = [this.#board, this.#press]
    const pointOf = (/** @type {MouseEvent} */ event) => pointAt(board, this.#scene, event)
    board.addEventListener('pointerdown', event => {
      clearTimeout(press.timer)
      const [point, isTouch] = [pointOf(event), event.pointerType === 'touch']
      Object.assign(press, {x: event.clientX, y: event.clientY, point, isTouch, isSpent: !event.isPrimary})
      if (!isTouch) return
      this.#onPointing(null)
      press.timer = setTimeout(() => {
        if (!press.isSpent && point !== null) this.#onPointing(vertexOf(this.#scene, point))
        press.isSpent = true
      }, TOUCH.longPress)
    })
    board.addEventListener('pointermove', event => {
      if (event.pointerType !== 'touch') this.#aimAt(pointOf(event), 'mouse')
      else press.isSpent ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > TOUCH.swipe
    })
    board.addEventListener('pointerup', () => clearTimeout(press.timer))
    board.addEventListener('pointercancel', () => (press.isSpent = true))
    board.addEventListener('pointerleave', () => this.#means === 'mouse' && this.#aim !== null && this.#aimAt(null, 'mouse'))
    board.addEventListener('contextmenu', event => press.isTouch && event.preventDefault())
    board.addEventListener('click', event => {
      if (press.isSpent) return
      press.isSpent = true
      if (press.isTouch) this.#tap(event)
      else if (pointOf(event) === press.point) this.#choose(press.point)
    })
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const {width, height} = this.#scene
    const isCrowded = Math.max(width, height) >= CROWDED.lines || this.#board.clientWidth / (width + 1) < CROWDED.pixels
    if (!this.#side || !isCrowded) return this.#choose(this.#press.point)
    const [tap, aimed] = [linesAt(this.#board, event), placeOf(this.#scene, this.#aim ?? 0)]
    const isTheSame = Math.hypot(tap.x - aimed.x / SPACING, tap.y - aimed.y / SPACING) < SAME_TAP || this.#press.point === this.#aim
    if (this.#means === 'finger' && this.#aim !== null && isTheSame) this.#choose(this.#aim)
    else this.#aimAt(this.#press.point, 'finger')
  }

  #listenToTheKeys() {
    const board = this.#board
    const putAway = () => this.#means === 'keys' && this.#aimAt(null, 'mouse')
    // After a click the arrow keys step through the game, so only the Tab key brings the cursor.
    board.addEventListener('keyup', event => event.key === 'Tab' && this.#moveTheCursor([0, 0]))
    board.addEventListener('blur', putAway)
    board.addEventListener('keydown', event => {
      const [hasCursor, arrow] = [this.#means === 'keys', ARROWS[event.key]]
      if (event.ctrlKey || event.metaKey || event.altKey) return
      if (event.key === 'Enter' || event.key === ' ') {
        if (!hasCursor) this.#moveTheCursor([0, 0])
        else if (!event.repeat) this.#choose(this.#aim)
      } else if (arrow && hasCursor) this.#moveTheCursor(arrow)
      else if (event.key === 'Escape' && hasCursor) putAway()
      else return
      event.preventDefault()
      event.stopPropagation()
    })
  }

  /** @param {[number, number]} by */
  #moveTheCursor([across, down]) {
    const {width, height, stones} = this.#scene
    if (width === 0) return
    const from = this.#lastCursor ?? (height >> 1) * width + (width >> 1)
    const x = Math.max(0, Math.min(width - 1, (from % width) + across))
    const y = Math.max(0, Math.min(height - 1, Math.floor(from / width) + down))
    const point = (this.#lastCursor = y * width + x)
    const stone = this.#scene.numbers ? null : stones[point]
    announce(`${vertexOf(this.#scene, point)}${stone ? `, ${colorName(stone)}` : ''}`)
    this.#aimAt(point, 'keys')
  }

  /**
   * @param {number | null} point
   * @param {'mouse' | 'finger' | 'keys'} means
   */
  #aimAt(point, means) {
    if (point === this.#aim && means === this.#means) return
    ;[this.#aim, this.#means] = [point, means]
    this.#drawTheAim()
    if (means !== 'finger') this.#onPointing(point === null ? null : vertexOf(this.#scene, point))
  }

  /** @param {number | null} point */
  #choose(point) {
    if (point === null) return
    if (this.#means === 'finger') this.#aimAt(null, 'finger')
    const isEmpty = !this.#scene.stones[point]
    // The engine's answer follows within moments, and takes the place of this stone.
    if (this.#onChoice(vertexOf(this.#scene, point)) && isEmpty && this.#side) this.#overlay.append(this.#stone(point, 'placed'))
  }

  /**
   * @param {number} point
   * @param {string} style
   * @returns {Element}
   */
  #stone(point, style) {
    return disc(this.#scene, point, STONE, `${this.#side === 'B' ? 'black' : 'white'} ${style}`)
  }

  #drawTheAim() {
    const [point, scene] = [this.#aim, this.#scene]
    this.#overlay.replaceChildren()
    this.#confirm.hidden = point === null || this.#means !== 'finger'
    if (point === null) return
    if (this.#means === 'finger') {
      // A finger hides its own point, so lines lead there.
      const [{x, y}, far] = [placeOf(scene, point), placeOf(scene, scene.stones.length - 1)]
      this.#overlay.append(shape('path', {class: 'aim', d: `M${x} 0V${far.y}M0 ${y}H${far.x}`}))
      this.#confirm.textContent = `Confirm ${vertexOf(scene, point)}`
    }
    if (this.#side && !scene.stones[point] && !scene.numbers?.has(point)) this.#overlay.append(this.#stone(point, 'ghost'))
    if (this.#means === 'keys') this.#overlay.append(square(scene, point, SPACING, 'aim'))
  }
}
