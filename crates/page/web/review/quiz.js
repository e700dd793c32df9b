// The quiz: a player's listed mistakes in the order of the game, with the answers hidden.

/** @import {Side} from '../protocol.js' */
/** @import {Judged, Words} from '../shared/words.js' */
/** @import {View} from './view.js' */
import {element} from '../shared/dom.js'
import {colorName, points, tooCloseToCall} from '../shared/words.js'
import {playerOf, review} from './data.js'
import {addressOf, isAsking} from './view.js'
import {button, lineButtons} from './words.js'

/**
 * @param {Side} color
 * @returns {number[]}
 */
export function questions(color) {
  return playerOf(color).worst.map(({number}) => number).sort((a, b) => a - b)
}

/**
 * @param {Judged} judgement
 * @param {string} guess
 * @returns {Words}
 */
function answerWords({number, move, best, points_lost: lost, candidates, better: listed, cause}, guess) {
  const searched = candidates?.find(candidate => candidate.move === guess)
  const better = element('span', 'good', best)
  const game = `In the game ${move} lost ${points(lost)}. ${cause?.text ?? ''}`
  if (guess === best) return [element('span', 'good', `Right: ${best}.`), ` ${game}`]
  if (guess === move) return [element('span', 'bad', 'That is the mistake.'), ` ${game} `, better, ' is better.']
  const isListed = listed?.some(it => it.move === guess)
  const advice = [' Tengen would play ', better, `. ${game}`]
  if (!searched && !isListed) return [`This page cannot judge ${guess}; `, element('code', '', 'tengen app'), ' can.', ...advice]
  const loss = searched?.points_lost ?? 0
  const {good, close} = review.tolerances[number - 1]
  if (loss <= good) return [element('span', 'good', `${guess} is good too.`), ...advice]
  if (loss <= close) return [tooCloseToCall(guess), ...advice]
  return [element('span', 'bad', `${guess} loses ${points(loss)}.`), ...advice]
}

/**
 * @param {View} view
 * @returns {{title: string, words: Words, choices: HTMLElement[]}}
 */
export function quizPanel(view) {
  const judgement = review.moves[view.move - 1]
  const all = questions(judgement.color)
  const next = all.find(number => number > view.move)
  const asked = all.filter(number => number <= view.move).length
  const title = `Quiz, ${asked} of ${all.length}: ${colorName(judgement.color)} to play move ${view.move}`
  const leave = button(addressOf({move: view.move}), next ? 'Leave the quiz' : 'Back to the game')
  if (isAsking(view)) {
    const pass = button(addressOf({...view, guess: 'pass'}), 'Pass')
    return {title, words: ['Click the move that you would play.'], choices: [pass, leave]}
  }
  const onward = next ? [button(addressOf({move: next, quiz: true}), 'Next question')] : []
  return {title, words: answerWords(judgement, view.guess), choices: [...lineButtons(view), ...onward, leave]}
}
