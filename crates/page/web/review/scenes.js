// What the board shows of a position, a line or a question.

/** @import {Side, Vertex} from '../protocol.js' */
/** @import {Decorations} from '../shared/board.js' */
/** @import {Judged} from '../shared/words.js' */
/** @import {View} from './view.js' */
import {pointOf, stonesIn} from '../shared/board.js'
import {stonesInQuestion} from '../shared/words.js'
import {frameBefore, review} from './data.js'
import {isAsking, lineIn} from './view.js'

/**
 * Puts a stone on the board and takes off what it captures.
 * @param {(Side | null)[]} stones
 * @param {number} point
 * @param {Side} stone
 */
function putStone(stones, point, stone) {
  /** @type {(from: number) => number[]} */
  const neighbours = from => {
    const x = from % review.width
    const beside = [x > 0 ? from - 1 : -1, x < review.width - 1 ? from + 1 : -1]
    return [from - review.width, from + review.width, ...beside].filter(next => next in stones)
  }
  stones[point] = stone
  // The stone's own chain comes last, for rules that allow suicide.
  for (const start of [...neighbours(point).filter(next => stones[next] !== stone), point]) {
    const chain = new Set([start])
    for (const member of chain) {
      neighbours(member).filter(next => stones[next] === stones[start]).forEach(next => chain.add(next))
    }
    const breathes = [...chain].flatMap(neighbours).some(next => !stones[next])
    if (!breathes) chain.forEach(member => (stones[member] = null))
  }
}

/**
 * Plays `moves` in the place of a move.
 * @param {Judged} judged
 * @param {Vertex[]} moves
 * @returns {Decorations}
 */
function playOut(judged, moves) {
  const stones = stonesIn(frameBefore(judged.number).stones)
  /** @type {Map<number, number[]>} */
  const numbers = new Map()
  moves.forEach((vertex, index) => {
    const point = pointOf(review, vertex)
    if (point === null) return
    putStone(stones, point, (index % 2 === 0) === (judged.color === 'B') ? 'B' : 'W')
    numbers.set(point, [...(numbers.get(point) ?? []), index + 1])
  })
  return {stones, numbers}
}

/**
 * @param {View} view
 * @returns {Decorations}
 */
export function sceneOf(view) {
  const [line, frame, judged] = [lineIn(view), review.frames[view.move], review.moves[view.move - 1]]
  const ownership = view.territory ? [...(line ?? frame).owners].map(digit => Number(digit) / 4 - 1) : []
  if (line) return {...playOut(judged, line.moves.slice(0, view.step)), ownership, subjects: stonesInQuestion(judged.cause)}
  if (isAsking(view)) return {stones: stonesIn(frameBefore(view.move).stones), last: review.moves[view.move - 2]?.move}
  const better = /** @type {const} */ ({vertex: judged?.best, style: 'better'})
  if (view.quiz) return {stones: playOut(judged, [view.guess]).stones, last: view.guess, rings: [better]}
  const position = {stones: stonesIn(frame.stones), ownership, marks: frame.marks}
  if (!judged?.mistake) return {...position, last: judged?.move}
  return {...position, subjects: stonesInQuestion(judged.cause), rings: [{vertex: judged.move, style: 'ring bad'}, better]}
}
