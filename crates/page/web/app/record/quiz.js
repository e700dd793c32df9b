// The panel of the quiz.

/** @import {Attempt, Quiz, Solved} from '../../protocol.js' */
/** @import {Child} from '../../shared/dom.js' */
/** @import {Words} from '../../shared/words.js' */
/** @import {Study} from './state.js' */
import {element} from '../../shared/dom.js'
import {colorName, points, tooCloseToCall, verdictWords} from '../../shared/words.js'
import {button, capitalised} from '../shell.js'
import {lineParts} from './analysis.js'
import {lineButtons, linesOf} from './review.js'

/** @type {Solved[]} An address has the place in this list for each question that is over. */
export const SOLVED = ['no', 'later', 'at_once']

/**
 * @param {Study} study
 * @param {Quiz} quiz
 * @returns {Words} What has just happened in it.
 */
export function quizWords(study, {question, questions, solved}) {
  if (!question) {
    const [atOnce, later] = ['at_once', 'later'].map(how => solved.filter(it => it === how).length)
    return [`You found ${atOnce} of ${questions} at the first try${later > 0 ? `, and ${later} more at a later one` : ''}.`]
  }
  const {attempt, answer} = question
  if (study.refusal) return [element('span', 'bad', study.refusal), ' Try another move.']
  const inTheGame = answer ? [` In the game, ${answer.judgement.move}: `, ...verdictWords(answer.judgement, false)] : []
  const isWrong = attempt?.guess.type === 'played' || attempt?.guess.type === 'worse'
  return [...(attempt ? attemptWords(attempt) : answer ? [] : ['Play the move that you would choose.']), ...(isWrong && !answer ? [' Try again.'] : inTheGame)]
}

/**
 * @param {Attempt} attempt
 * @returns {Words}
 */
function attemptWords({guess, line}) {
  const move = capitalised(line[0]?.vertex ?? 'pass')
  switch (guess.type) {
    case 'being_judged':
      return [`Judging ${move}…`]
    case 'best':
      return [element('span', 'good', `Right: ${move}.`)]
    case 'good':
      return [element('span', 'good', `${move} is good too.`)]
    case 'too_close_to_call':
      return [tooCloseToCall(move)]
    case 'played':
      return [element('span', 'bad', `${move} is the mistake of the game.`), ` It loses ${points(guess.loss)}.`]
    case 'worse':
      return [element('span', 'bad', `${move} loses ${points(guess.loss)}.`), guess.reason ? ` ${guess.reason}` : '']
  }
}

/**
 * @param {Study} study
 * @param {Quiz} quiz
 * @returns {Child[]}
 */
export function quizPanel(study, quiz) {
  const {side, question, questions, solved} = quiz
  const words = element('p', {id: 'judgement'}, ...quizWords(study, quiz))
  const leave = button(question ? 'Leave the quiz' : 'Back to the review', () => study.tell({type: 'leave_quiz'}, 'jump'))
  if (!question) {
    const again = button('Try again', () => study.tell({type: 'start_quiz', side, solved: []}), {style: 'primary'})
    return [element('h2', '', 'The quiz is over'), element('div', 'row', again, leave), words]
  }
  const {number, stones, attempt, answer} = question
  const onward = answer
    ? [button(solved.length < questions ? 'Next question' : 'See your score', () => study.tell({type: 'next_question'}), {style: 'primary'})]
    : [button('Pass', () => study.tell({type: 'guess', vertex: 'pass'})), button('Show the answer', () => study.tell({type: 'show_answer'}))]
  const own = attempt?.guess.type === 'worse' || attempt?.guess.type === 'played' ? [{title: 'What follows', node: 0, stones, moves: attempt.line}] : []
  return [
    element('h2', '', `Question ${solved.length + (answer ? 0 : 1)} of ${questions}: ${colorName(side)} to play move ${number}`),
    element('div', 'row', ...onward, leave),
    words,
    element('div', 'steps', ...lineButtons(study, answer ? linesOf(answer) : own)),
    study.line && lineParts(study),
  ]
}
