// The review's data.

/** @import {Diagram, Findings, Player, Side, Vertex} from '../protocol.js' */
/** @import {Judged} from '../shared/words.js' */
import {byId} from '../shared/dom.js'

/**
 * @typedef {Omit<Findings, 'moves'> & {moves: Judged[], stated_result: string | null, event: string | null,
 *   frames: Diagram[], frames_before: Record<number, Diagram | undefined>, better_owners: Record<number, string[]>,
 *   forbidden: Record<number, [Vertex, string][] | undefined>, tolerances: {good: number, close: number}[], caveat: string | null, credit: string}} Review
 */

/** @type {Review} */
export const review = JSON.parse(byId('data').textContent ?? '')

/** How the game stands after each number of moves. */
export const standings = [review.start, ...review.moves]

/**
 * @param {Side} color
 * @returns {Player}
 */
export function playerOf(color) {
  return color === 'B' ? review.black : review.white
}

/**
 * @param {number} number
 * @returns {Diagram} The position in which that move was played, with any stones set up for it.
 */
export function frameBefore(number) {
  return review.frames_before[number] ?? review.frames[number - 1]
}
