// The drawing of a board. Points are numbered row by row from the top left.

/** @import {Mark, Side, Turn, Vertex} from '../protocol.js' */
import {shape, update} from './dom.js'

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {object} Decorations
 * @property {(Side | null)[]} stones
 * @property {Vertex | null} [last] The last move.
 * @property {number[]} [ownership] How surely Black gets each point, from -1 to 1.
 * @property {boolean} [isCounted] Whether a stone on the opponent's point is dead.
 * @property {Map<number, number[]>} [numbers] For each point, the moves of a line that were played there.
 * @property {Mark[]} [marks]
 * @property {Turn[]} [next] The moves that follow in the record.
 * @property {{vertex: Vertex, style: string, text: string}[]} [candidates]
 * @property {{vertex: Vertex | null | undefined, style: keyof typeof RINGS}[]} [rings]
 * @property {Vertex[]} [subjects] The stones in question. Those that have been captured are not marked.
 * @property {Vertex[]} [frame] The points that a proof has left out.
 * @typedef {Size & Decorations} Scene
 */

const COLUMNS = 'ABCDEFGHJKLMNOPQRSTUVWXYZ'
/** The distance between two lines. Browsers would round the sizes of text if it were 1. */
export const SPACING = 100
export const STONE = 48
/** The coordinates are on the left and below. */
const EDGE = {near: 70, far: 115}
const RINGS = {ring: 25, 'ring bad': 25, better: 40}
const SYMBOLS = {triangle: 'm0 -29l25 43h-50z', square: 'm-21 -21h42v42h-42z', circle: 'm-25 0a25 25 0 0 0 50 0a25 25 0 0 0 -50 0', cross: 'm-20 -20l40 40m0 -40l-40 40'}

/**
 * @param {Size} size
 * @param {Vertex | null | undefined} vertex
 * @returns {number | null} The point, or null for a pass.
 */
export function pointOf({width, height}, vertex) {
  return !vertex || vertex === 'pass' ? null : (height - Number(vertex.slice(1))) * width + COLUMNS.indexOf(vertex[0])
}

/**
 * @param {string} signs One for each point, with `X` for Black and `O` for White.
 * @returns {(Side | null)[]}
 */
export function stonesIn(signs) {
  return [...signs].map(sign => (sign === 'X' ? 'B' : sign === 'O' ? 'W' : null))
}

/**
 * @param {Size} size
 * @param {number} point
 * @returns {Vertex}
 */
export function vertexOf({width, height}, point) {
  return COLUMNS[point % width] + (height - Math.floor(point / width))
}

/**
 * @param {Size} size
 * @param {number} point
 * @returns {{x: number, y: number}}
 */
export function placeOf({width}, point) {
  return {x: SPACING * (point % width), y: SPACING * Math.floor(point / width)}
}

/**
 * @param {Element} board
 * @param {MouseEvent} event
 * @returns {{x: number, y: number}} Where the pointer is, counted in lines.
 */
export function linesAt(board, event) {
  const toScreen = /** @type {SVGSVGElement} */ (board).getScreenCTM()
  const {x, y} = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse())
  return {x: x / SPACING, y: y / SPACING}
}

/**
 * @param {Element} board
 * @param {Size} size
 * @param {MouseEvent} event
 * @returns {number | null} The point under the pointer.
 */
export function pointAt(board, {width, height}, event) {
  const place = linesAt(board, event)
  const [x, y] = [place.x, place.y].map(Math.round)
  return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : null
}

/**
 * Draws into the first child of the `svg` element, and leaves any others alone. The wood and the
 * stones that have not changed stay, so that the browser has little to paint again.
 * @param {Element} board
 * @param {Scene} scene
 */
export function drawBoard(board, scene) {
  const [width, height] = [scene.width, scene.height].map(lines => (lines - 1) * SPACING + EDGE.near + EDGE.far)
  const wood = {x: -EDGE.far, y: -EDGE.near, width, height}
  const viewBox = Object.values(wood).join(' ')
  if (board.getAttribute('viewBox') !== viewBox) {
    const tones = [shading('black', ['#6a6d72', '#26272a', '#0c0c0d']), shading('white', ['#ffffff', '#f1efe9', '#c9c6bd'])]
    const layers = ['shadows', 'stones', 'decorations'].map(name => shape('g', name))
    board.setAttribute('viewBox', viewBox)
    board.firstElementChild?.remove()
    board.prepend(shape('g', '', ...tones, ...woodShapes(wood), ...gridShapes(scene), ...layers))
  }
  const [shadows, stones, decorations] = board.querySelectorAll(':scope > :first-child > g')
  const styles = scene.stones.map((side, point) => {
    const isDead = scene.isCounted && scene.ownership?.[point] === (side === 'B' ? -1 : 1)
    return side && `${side === 'B' ? 'black' : 'white'}${isDead ? ' dead' : ''}`
  })
  drawDiscs(stones, scene, styles)
  drawDiscs(shadows, scene, styles.map(style => (style && !style.endsWith('dead') ? 'shadow' : null)))
  update(decorations, ...decorationShapes(scene))
}

/**
 * @param {Element} layer
 * @param {Size} size
 * @param {(string | null)[]} styles That of each point's disc, if it has one.
 */
function drawDiscs(layer, size, styles) {
  const missing = [...styles]
  for (const old of [...layer.children]) {
    const point = (Number(old.getAttribute('cy')) * size.width + Number(old.getAttribute('cx'))) / SPACING
    if (old.getAttribute('class') === styles[point]) missing[point] = null
    else old.remove()
  }
  layer.append(...missing.flatMap((style, point) => (style ? disc(size, point, STONE, style) : [])))
}

/**
 * @param {Scene} scene
 * @returns {Element[]}
 */
function decorationShapes(scene) {
  const last = scene.stones[pointOf(scene, scene.last) ?? -1]
  return [
    ...(scene.frame ?? []).flatMap(vertex => at(scene, vertex, point => square(scene, point, SPACING, 'frame'))),
    ...territoryShapes(scene),
    ...(last ? at(scene, scene.last, point => disc(scene, point, RINGS.ring, `ring on-${last}`)) : []),
    ...(scene.candidates ?? []).flatMap(({vertex, style, text}) =>
      at(scene, vertex, point => [disc(scene, point, STONE - 2, `candidate ${style}`), label(scene, point, text, 'loss')]),
    ),
    ...(scene.next ?? []).flatMap(({side, vertex}) => at(scene, vertex, point => disc(scene, point, STONE - 3, `next of-${side}`))),
    ...(scene.subjects ?? []).flatMap(vertex => at(scene, vertex, point => (scene.stones[point] ? disc(scene, point, STONE - 1, 'subject') : []))),
    ...(scene.rings ?? []).flatMap(({vertex, style}) => at(scene, vertex, point => disc(scene, point, RINGS[style], style))),
    ...(scene.marks ?? []).flatMap(mark => at(scene, mark.vertex, point => markShapes(scene, point, mark))),
    ...numberShapes(scene),
  ]
}

/**
 * @param {Size} size
 * @param {number} point
 * @param {number} r
 * @param {string} style
 * @returns {Element}
 */
export function disc(size, point, r, style) {
  const {x, y} = placeOf(size, point)
  return shape('circle', {cx: x, cy: y, r, class: style})
}

/**
 * @param {Size} size
 * @param {number} point
 * @param {number} side
 * @param {string} style
 * @returns {Element}
 */
export function square(size, point, side, style) {
  const {x, y} = placeOf(size, point)
  return shape('rect', {x: x - side / 2, y: y - side / 2, width: side, height: side, class: style})
}

/**
 * @param {Size} size
 * @param {Vertex | null | undefined} vertex
 * @param {(point: number) => Element | Element[]} make
 * @returns {Element[]} There is nothing for a pass.
 */
function at(size, vertex, make) {
  const point = pointOf(size, vertex)
  return point === null ? [] : [make(point)].flat()
}

/**
 * @param {Size} size
 * @param {number} point
 * @param {string} text
 * @param {string} style
 * @returns {Element}
 */
function label(size, point, text, style) {
  const fitting = Math.min(54, 160 / ([...text].length + 0.4))
  return shape('text', {...placeOf(size, point), class: style, 'font-size': fitting}, text)
}

/**
 * @param {string} color
 * @param {string[]} tones From the highlight to the rim.
 * @returns {Element}
 */
function shading(color, tones) {
  const stops = tones.map((tone, index) => shape('stop', {offset: [0, 0.45, 1][index], 'stop-color': tone}))
  return shape('radialGradient', {id: `${color}-stone`, cx: 0.35, cy: 0.3, r: 0.75}, ...stops)
}

/**
 * The grain is a fixed pattern of slightly bent lines, since a filter would be slow to draw.
 * @param {{x: number, y: number, width: number, height: number}} wood
 * @returns {Element[]}
 */
function woodShapes({x, y, width, height}) {
  const grain = [1, 2, 3].map(weight => {
    const lines = Array.from({length: 26}, (_, line) => {
      const across = width * (0.015 + 0.97 * ((line * 0.618 + weight * 0.27 + Math.sin(line * weight) * 0.02 + 1) % 1))
      const bend = width * 0.012 * Math.sin((7 * across) / width)
      return `M${x + across} ${y}c${bend} ${height / 3} ${-bend} ${height / 2} ${bend / 2} ${height}`
    })
    return shape('path', {class: 'grain', d: lines.join(''), 'stroke-width': (width * weight ** 2) / 1100})
  })
  return [shape('path', {class: 'wood', d: `M${x} ${y}h${width}v${height}h${-width}z`}), ...grain]
}

/**
 * @param {number} side
 * @returns {number[]} The lines that have star points.
 */
function starLines(side) {
  if (side < 7) return []
  const edge = side >= 13 ? 3 : 2
  return side % 2 === 1 && side >= 15 ? [edge, (side - 1) / 2, side - 1 - edge] : [edge, side - 1 - edge]
}

/**
 * @param {Size} size
 * @returns {Element[]}
 */
function gridShapes(size) {
  const {width, height} = size
  const [columns, rows] = [width, height].map(length => Array.from({length}, (_, line) => line * SPACING))
  const [right, bottom] = [(width - 1) * SPACING, (height - 1) * SPACING]
  const lines = [...columns.map(x => `M${x} 0V${bottom}`), ...rows.map(y => `M0 ${y}H${right}`)]
  const stars = starLines(height).flatMap(y => starLines(width).map(x => y * width + x))
  if (width % 2 === 1 && height % 2 === 1) stars.push((width * height - 1) / 2)
  const scale = Math.max(width, height)
  const text = {class: 'coordinate', 'font-size': 10 + 1.6 * scale}
  return [
    shape('path', {d: lines.join(''), class: 'grid', 'stroke-width': 0.4 + 0.17 * scale}),
    ...stars.map(point => disc(size, point, 3 + 0.37 * scale, 'star')),
    ...columns.map((x, column) => shape('text', {...text, x, y: bottom + 80}, COLUMNS[column])),
    ...rows.map((y, row) => shape('text', {...text, x: -80, y}, `${height - row}`)),
  ]
}

/**
 * A square on every point that is expected to change hands or become territory, larger when surer.
 * @param {Scene} scene
 * @returns {Element[]}
 */
function territoryShapes(scene) {
  return (scene.ownership ?? []).flatMap((black, point) => {
    if (Math.abs(black) < 0.3 || scene.stones[point] === (black > 0 ? 'B' : 'W')) return []
    return square(scene, point, 42 * Math.abs(black), black > 0 ? 'black' : 'white')
  })
}

/**
 * @param {Scene} scene
 * @param {number} point
 * @param {Mark} mark
 * @returns {Element[]}
 */
function markShapes(scene, point, {symbol}) {
  const [stone, {x, y}] = [scene.stones[point], placeOf(scene, point)]
  const style = `mark on-${stone ?? 'wood'}`
  if (symbol.type !== 'label') return [shape('path', {class: style, d: `M${x} ${y}${SYMBOLS[symbol.type]}`})]
  return [...(stone ? [] : [disc(scene, point, 38, 'wood')]), label(scene, point, symbol.text, style)]
}

/**
 * A captured stone leaves its number behind, and a point that was played twice shows both.
 * @param {Scene} scene
 * @returns {Element[]}
 */
function numberShapes(scene) {
  return [...(scene.numbers ?? [])].flatMap(([point, played]) => {
    const stone = scene.stones[point]
    const text = label(scene, point, played.join('·'), `number on-${stone ?? 'wood'}`)
    return stone ? [text] : [disc(scene, point, 42, 'captured'), text]
  })
}
