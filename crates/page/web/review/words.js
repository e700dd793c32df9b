// What is said of a game, a move and a line.

/** @import {Outlook} from '../protocol.js' */
/** @import {Words} from '../shared/words.js' */
/** @import {Line, View} from './view.js' */
import {element} from '../shared/dom.js'
import {leadWords, resultWords} from '../shared/words.js'
import {review, standings} from './data.js'
import {addressOf, lineIn, linesOf} from './view.js'

/** Without 第, 目 or 째, "3手" and "3수" count moves, as in "3手先", and do not name one. */
const MOVE_NAME = /(\bmove \d+\b|第\d+手目?|\d+手目|제\s?\d+수|\d+수째)/i

/**
 * @param {string} address
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function button(address, ...children) {
  return element('button', {'data-address': address}, ...children)
}

/**
 * @param {number} number
 * @param {string} [text]
 * @returns {HTMLElement}
 */
export function moveLink(number, text = `${number}`) {
  return element('a', {href: addressOf({move: number})}, text)
}

/**
 * @param {string} comment
 * @returns {Words} The comment, in which words such as "move 57" have become links.
 */
export function withLinks(comment) {
  return comment.split(MOVE_NAME).map((text, place) => {
    const number = Number(text.replace(/\D/g, ''))
    return place % 2 === 1 && number <= review.moves.length ? moveLink(number, text) : text
  })
}

/**
 * @param {Outlook} outlook
 * @returns {string}
 */
function shortLead({black_lead: lead}) {
  return lead === 0 ? 'even' : `${lead > 0 ? 'B' : 'W'}+${Math.abs(lead).toFixed(1)}`
}

/** @returns {string} */
function countWords() {
  const lead = standings[review.moves.length].black_lead
  return lead === 0 ? 'The count is even' : `By the count ${lead > 0 ? 'Black' : 'White'} wins by ${Math.abs(lead)}`
}

/**
 * @param {View} view
 * @returns {string}
 */
export function standingWords(view) {
  const line = lineIn(view)
  if (line) return `In this line: ${leadWords(line)}`
  if (view.quiz) return ''
  const [black, white] = review.frames[view.move].prisoners
  const lead = review.counted && view.move === review.moves.length ? countWords() : leadWords(standings[view.move])
  return `${lead} · Prisoners taken by Black\u00a0${black}, by White\u00a0${white}`
}

/**
 * @param {View} view
 * @returns {HTMLElement[]} A button for each line of a mistake.
 */
export function lineButtons(view) {
  return linesOf(view.move).map(line => {
    const title = line.name === 'refutation' ? 'Refutation' : `${line.moves[0]}: ${shortLead(line)}`
    const made = button(addressOf({...view, line: line.name === view.line ? '' : line.name, step: 0}), title)
    return Object.assign(made, {ariaPressed: `${line.name === view.line}`})
  })
}

/**
 * @param {View} view
 * @param {Line} line
 * @returns {Words} Its moves, each a link to that step.
 */
export function lineWords(view, line) {
  const steps = line.moves.flatMap((vertex, index) => {
    const text = `${index + 1}\u00a0${vertex}`
    const link = element('a', {href: addressOf({...view, step: index + 1})}, text)
    return [' ', index + 1 === view.step ? element('span', 'good', text) : link]
  })
  return [line.name === 'refutation' ? 'How it is punished:' : 'Instead of it:', ...steps]
}

/** @returns {string} */
export function outcomeWords() {
  const [words, stated] = [resultWords(review.result ?? ''), review.stated_result]
  if (!words) return stated ?? ''
  return review.result === '0' ? words : `${words} (${stated ?? review.result})`
}
