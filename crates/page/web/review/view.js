// What is shown. All of it is in the address, so that a reload, Back and a shared link work.

/** @import {Outlook} from '../protocol.js' */
import {pointOf, vertexOf} from '../shared/board.js'
import {frameBefore, review, standings} from './data.js'

/**
 * `move` is how many have been played. `line` names a line that stands in for the last of them, of
 * which `step` moves are shown. In a `quiz` that move is still to be guessed.
 * @typedef {{move: number, line: string, step: number, territory: boolean, quiz: boolean, guess: string}} View
 * @typedef {Outlook & {name: string, moves: string[], owners: string}} Line
 */

/**
 * The lines of a move: the better ones, named 1 to 3, and for a mistake its refutation.
 * @param {number} number
 * @returns {Line[]}
 */
export function linesOf(number) {
  const judgement = review.moves[number - 1]
  if (!judgement || judgement.unjudged) return []
  if (!judgement.better) {
    const standing = judgement.before ?? standings[number - 1]
    return [{...standing, name: '1', moves: judgement.best_line, owners: frameBefore(number).owners}]
  }
  const moves = [judgement.move, ...(judgement.refutation ?? [])]
  return [
    ...judgement.better.map((it, rank) => ({...it, name: `${rank + 1}`, moves: it.line, owners: review.better_owners[number][rank]})),
    {...judgement, name: 'refutation', moves, owners: review.frames[number].owners},
  ]
}

/**
 * @param {View} view
 * @returns {Line | undefined}
 */
export function lineIn(view) {
  return linesOf(view.move).find(line => line.name === view.line)
}

/**
 * @param {number} number
 * @param {string} guess
 * @returns {string | undefined} Why it could not have been played in the place of that move.
 */
export function refusal(number, guess) {
  if (guess === 'pass') return undefined
  const point = pointOf(review, guess) ?? -1
  const stone = frameBefore(number).stones[point]
  if (!stone || vertexOf(review, point) !== guess) return 'There is no such point on this board.'
  if (stone !== '.') return `${guess} is not allowed: the point is occupied.`
  return review.forbidden[number]?.find(([vertex]) => vertex === guess)?.[1]
}

/**
 * Any address gives a view that can be shown.
 * @param {string} address
 * @returns {View}
 */
export function viewAt(address) {
  const fields = new URLSearchParams(address.replace(/^#/, '').replace(/^\d/, 'move=$&'))
  /** @type {(name: string, least: number, most: number, usual: number) => number} */
  const whole = (name, least, most, usual) => {
    const value = parseInt(fields.get(name) ?? '')
    return Number.isNaN(value) ? usual : Math.max(least, Math.min(value, most))
  }
  const move = whole('move', 0, review.moves.length, 0)
  const line = linesOf(move).find(({name}) => name === fields.get('line'))
  const quiz = fields.has('quiz') && review.moves[move - 1]?.mistake === true
  const guess = fields.get('guess') ?? ''
  return {
    move,
    line: line?.name ?? '',
    step: line ? whole('step', 1, line.moves.length, 1) : 0,
    territory: fields.has('territory'),
    quiz,
    guess: quiz && !refusal(move, guess) ? guess : '',
  }
}

/**
 * @param {Partial<View>} view
 * @returns {string}
 */
export function addressOf({move = 0, ...rest}) {
  const fields = Object.entries(rest).filter(([, value]) => value)
  return `#move=${move}${fields.map(([name, value]) => (value === true ? `&${name}` : `&${name}=${value}`)).join('')}`
}

/**
 * @param {View} view
 * @returns {boolean} Whether a quiz is waiting for its answer.
 */
export function isAsking(view) {
  return view.quiz && !view.guess && !view.line
}
