// The graph of win rate and lead, drawn in pixels so that its text keeps its size.

/** @import {Graph, Outlook} from '../protocol.js' */
import {shape, update} from './dom.js'

const MARGIN = {side: 38, top: 9, bottom: 22}
/** A click within this many pixels of a dot lands on it. */
const NEAR = 14
/** A mouse that has moved this many pixels drags, and does not click. */
const DRAG = 4

/**
 * @param {HTMLElement} graph
 * @param {Graph} course
 * @param {number} current How many moves have been played.
 */
export function drawGraph(graph, {outlooks, mistakes}, current) {
  const {width, height} = graph.getBoundingClientRect()
  if (width === 0) return
  const [left, right, moves] = [MARGIN.side, width - MARGIN.side, Math.max(1, outlooks.length - 1)]
  // The lead at the top of the graph is a round number that holds the whole game.
  const range = 10 * Math.ceil(Math.max(1, ...outlooks.map(it => Math.abs(it?.black_lead ?? 0))) / 10)
  /** @type {(number: number) => number} */
  const x = number => left + (number / moves) * (right - left)
  /** @type {(share: number) => number} From -1 at the bottom to 1 at the top. */
  const y = share => MARGIN.top + ((1 - share) / 2) * (height - MARGIN.top - MARGIN.bottom)
  /** @type {(style: string, share: (outlook: Outlook) => number) => Element} It has a gap where nothing is known. */
  const curve = (style, share) => {
    const steps = outlooks.map((it, number) => (it ? `${outlooks[number - 1] ? 'L' : 'M'}${x(number)} ${y(share(it))}h0` : ''))
    return shape('path', {class: style, d: steps.join('')})
  }

  const scales = [1, 0, -1].flatMap(share => [
    shape('path', {class: 'rule', d: `M${left} ${y(share)}H${right}`}),
    shape('text', {class: 'win-rate', x: left - 5, y: y(share)}, `${50 + 50 * share}%`),
    shape('text', {class: 'lead', x: right + 5, y: y(share)}, `${share > 0 ? '+' : ''}${share * range}`),
  ])
  const step = [1, 10, 50, 100, 1000].find(length => moves / length <= 7) ?? 2000
  const numbers = [...outlooks.keys()].filter(number => number % step === 0)
  graph.dataset.moves = `${moves}`
  update(
    graph,
    ...scales,
    curve('win-rate', it => 2 * it.black_win_rate - 1),
    curve('lead', it => it.black_lead / range),
    shape('path', {class: 'cursor', d: `M${x(current)} ${y(1)}V${y(-1)}`}),
    ...numbers.map(number => shape('text', {class: 'number', x: x(number), y: height - 8}, `${number}`)),
    ...mistakes.map(number => shape('circle', {cx: x(number), cy: y((outlooks[number]?.black_lead ?? 0) / range), r: 4, 'data-move': number})),
  )
}

/**
 * A click or a tap jumps to a move. Only a mouse drags, since a finger that moves means to scroll.
 * @param {HTMLElement} graph
 * @param {(move: number, how: 'step' | 'jump') => void} goTo
 */
export function listenToTheGraph(graph, goTo) {
  let [pressedAt, hasDragged] = [0, false]
  graph.addEventListener('pointerdown', event => {
    ;[pressedAt, hasDragged] = [event.clientX, false]
    if (event.pointerType === 'mouse') graph.setPointerCapture(event.pointerId)
  })
  graph.addEventListener('pointermove', event => {
    if (event.pointerType !== 'mouse' || !graph.hasPointerCapture(event.pointerId)) return
    hasDragged ||= Math.abs(event.clientX - pressedAt) > DRAG
    if (hasDragged) goTo(moveOnGraph(graph, event), 'step')
  })
  graph.addEventListener('click', event => {
    if (!hasDragged) goTo(dotOnGraph(graph, event) ?? moveOnGraph(graph, event), 'jump')
  })
}

/**
 * @param {HTMLElement} graph
 * @param {MouseEvent} event
 * @returns {number} The move under the pointer.
 */
function moveOnGraph(graph, event) {
  const {left, width} = graph.getBoundingClientRect()
  const share = (event.clientX - left - MARGIN.side) / (width - 2 * MARGIN.side)
  return Math.max(0, Math.round(share * Number(graph.dataset.moves ?? 0)))
}

/**
 * @param {HTMLElement} graph
 * @param {MouseEvent} event
 * @returns {number | undefined} The move of the nearest dot, if one is near.
 */
function dotOnGraph(graph, event) {
  const dots = [...graph.querySelectorAll('circle')].map(dot => {
    const {x, y, width} = dot.getBoundingClientRect()
    const [across, down] = [x + width / 2 - event.clientX, y + width / 2 - event.clientY]
    return {move: Number(dot.dataset.move), across: Math.abs(across), distance: Math.hypot(across, down)}
  })
  // A click well above or below a dot means it too, if it is better aimed.
  const near = dots.filter(dot => dot.distance <= NEAR || dot.across <= NEAR / 3)
  return near.sort((a, b) => a.distance - b.distance)[0]?.move
}
