// What both the app and a review's page say of results, leads and moves.

/** @import {Cause, MistakeDetails, Outlook, ReviewedMove, Side, Vertex} from '../protocol.js' */
import {element} from './dom.js'

/**
 * @typedef {(Node | string)[]} Words
 * @typedef {ReviewedMove & Partial<MistakeDetails>} Judged
 */

/** A smaller loss is not worth a word. */
const SMALL_LOSS = 1

/**
 * @param {Side} color
 * @returns {string}
 */
export function colorName(color) {
  return color === 'B' ? 'Black' : 'White'
}

/**
 * @param {number} amount
 * @returns {string}
 */
export function points(amount) {
  return amount === 1 ? '1 point' : `${amount.toFixed(1)} points`
}

/**
 * @param {Outlook} outlook
 * @returns {string}
 */
export function leadWords({black_lead: lead, black_win_rate: rate}) {
  const leader = lead === 0 ? 'Even' : `${lead > 0 ? 'Black' : 'White'} leads by ${Math.abs(lead).toFixed(1)}`
  return `${leader} · Black wins ${Math.round(100 * rate)}%`
}

/**
 * @param {string} result As SGF spells it.
 * @returns {string} It is empty unless the game was won or drawn.
 */
export function resultWords(result) {
  const [, winner, how] = /^([BW])\+(.*)$/.exec(result) ?? []
  if (!winner) return result === '0' ? 'Draw' : ''
  /** @type {Record<string, string | undefined>} */
  const ways = {R: ' by resignation', T: ' on time', F: ' by forfeit', '': ''}
  return `${winner === 'B' ? 'Black' : 'White'} wins${ways[how] ?? ` by ${how}`}`
}

/**
 * @param {Judged} judged
 * @param {boolean} isStronger Whether its player seems too strong for the network.
 * @returns {Words}
 */
export function verdictWords(judged, isStronger) {
  const {color, move, best, points_lost: lost, mistake, unclear, good, examined, unjudged, cause} = judged
  const better = element('span', 'good', best)
  if (unjudged === 'closing_pass') return ['A pass at the end of the game.']
  if (unjudged) return [move === 'pass' ? 'White waits for the handicap stones.' : 'A handicap stone.']
  if (good) return [element('span', 'good', 'A good move, and hard to find.')]
  if (mistake) return [element('span', 'bad', `Loses ${points(lost)}.`), ' ', better, ` is better. ${cause?.text ?? ''}`]
  if (unclear) return ['Too unclear to judge. ', better, ` may be ${points(lost)} better, but Tengen cannot read this position out.`]
  if (best === move) return [element('span', 'good', "Tengen's choice too.")]
  if (lost < SMALL_LOSS) return ['Fine. Tengen would play ', better, '.']
  const error = `which is within Tengen's own error${isStronger ? ` for a player as strong as ${colorName(color)}` : ''}`
  const doubt = examined ? error : 'by a quick look only'
  return ['Tengen would play ', better, `. The difference is ${points(lost)}, ${doubt}.`]
}

/**
 * @param {Cause | null | undefined} cause
 * @returns {Vertex[]} Release 2 gave only one stone of a group.
 */
export function stonesInQuestion(cause) {
  if (cause?.stones.length) return cause.stones
  return cause?.kind === 'group' && cause.point ? [cause.point] : []
}

/**
 * @param {string} move A guess in the quiz.
 * @returns {string}
 */
export function tooCloseToCall(move) {
  return `${move} is far better than the game's move. Whether it is as good as Tengen's is too close to call.`
}
