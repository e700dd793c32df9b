// The panel of the review: its progress, what it says of the present move, and its lists.

/** @import {CheckedMistake, JudgedMove, MistakeEntry, Position, ReviewProgress, ReviewSummary, Side} from '../../protocol.js' */
/** @import {Child} from '../../shared/dom.js' */
/** @import {Judged} from '../../shared/words.js' */
/** @import {OpenLine, Study} from './state.js' */
import {element} from '../../shared/dom.js'
import {colorName, stonesInQuestion, verdictWords} from '../../shared/words.js'
import {button, send} from '../shell.js'
import {lineParts, standing} from './analysis.js'

/**
 * @param {Study} study
 * @param {Position} position
 * @returns {Child[]}
 */
export function reviewPanel(study, position) {
  const {summary, status} = study
  if (status?.review) return progressParts(study, status.review)
  if (summary) return [element('div', 'halves', element('div', {id: 'verdict'}, ...verdictParts(study, position, summary)), lists(study, summary))]
  return [
    element('p', '', 'A review finds the moves that lost most, says why, and shows what was better. You can go on using the board while it runs.'),
    element('div', 'row', button('Review this game', () => send({type: 'review'}), {style: 'primary'})),
  ]
}

/**
 * @param {JudgedMove} judged
 * @returns {Omit<OpenLine, 'steps'>[]} The better lines, and then the refutation.
 */
export function linesOf({judgement, before: node, stones_before: stones, better, refutation}) {
  const common = {node, stones, subjects: stonesInQuestion(/** @type {Judged} */ (judgement).cause)}
  const lines = better.filter(moves => moves.length > 0).map(moves => ({...common, title: `Line of ${moves[0].vertex}`, moves}))
  return refutation ? [...lines, {...common, title: 'Refutation', moves: refutation}] : lines
}

/**
 * @param {Study} study
 * @param {Omit<OpenLine, 'steps'>[]} lines
 * @returns {HTMLElement[]}
 */
export function lineButtons(study, lines) {
  return lines.map(line => button(line.title, () => study.toggleLine(line), {pressed: study.line?.title === line.title}))
}

/** @param {Study} study */
export function goToNextMistake(study) {
  const all = [...(study.summary?.black ?? []), ...(study.summary?.white ?? [])].sort((a, b) => a.number - b.number)
  const next = all.find(({number}) => number > (study.position?.moves ?? 0)) ?? all[0]
  if (!next || study.quiz) return
  study.change({panel: 'review', tool: 'play'})
  study.tell({type: 'go_to_node', node: next.node}, 'jump')
}

/**
 * @param {Study} study
 * @param {number} number
 * @param {string} [title]
 * @returns {HTMLElement} It leads to that move of the game, from any variation.
 */
function moveButton(study, number, title = `Move ${number}`) {
  return button(title, () => goToMove(study, number))
}

/**
 * @param {Study} study
 * @param {number} number
 */
function goToMove(study, number) {
  if (study.tell({type: 'go_to_main_line'})) study.tell({type: 'go_to_move', number}, 'jump')
}

/**
 * @param {CheckedMistake} mistake
 * @param {() => void} action
 * @returns {HTMLElement}
 */
function mistakeButton({number, vertex, best, points_lost: lost}, action) {
  const moves = element('span', '', `${number}. ${vertex} → `, element('span', 'good', best))
  return button([moves, element('span', 'bad', `−${lost.toFixed(1)}`)], action, {style: 'entry'})
}

/**
 * @param {Study} study
 * @param {ReviewProgress} progress
 * @returns {Child[]}
 */
function progressParts(study, {percent, suspects, mistakes}) {
  const checked = mistakes.map(it => element('li', '', mistakeButton(it, () => goToMove(study, it.number)), element('small', '', it.reason)))
  return [
    element(
      'div',
      'progress',
      element('progress', {max: 100, value: percent, 'aria-label': 'The review'}),
      element('span', '', `${percent}%`),
      button('Cancel', () => send({type: 'cancel_review'})),
    ),
    element('small', '', suspects.length > 0 ? 'At first sight, these moves lost most:' : 'Looking at every move…'),
    element('div', {id: 'suspects', class: 'steps'}, ...suspects.map(number => moveButton(study, number))),
    checked.length > 0 && element('div', {id: 'checked'}, element('h2', '', 'Mistakes so far'), element('ol', '', ...checked)),
  ]
}

/**
 * @param {Study} study
 * @param {Position} position
 * @param {ReviewSummary} summary
 * @returns {Child[]}
 */
function verdictParts(study, position, summary) {
  const {judged} = position
  const next = button('Next mistake', () => goToNextMistake(study), {off: summary.black.length + summary.white.length === 0, key: 'M'})
  if (!judged && position.moves === 0) return [element('p', '', 'Step through the game, or pick a mistake.'), element('div', 'steps', next)]
  if (!judged) {
    const back = button('Back to the game', () => study.tell({type: 'go_to_main_line'}, 'jump'), {off: !position.is_in_a_variation})
    return [standing(study, position), element('div', 'steps', back, next)]
  }
  const whatIf = () => (study.line ? study.play(null) : study.tell({type: 'go_to_node', node: judged.before}, 'jump') && study.change({panel: 'analysis'}))
  return [
    element('p', {id: 'judgement'}, ...verdictWords(judged.judgement, summary.stronger.includes(judged.judgement.color))),
    element('div', 'steps', ...lineButtons(study, linesOf(judged)), button('What if?', whatIf, {key: 'Or click any point'}), next),
    study.line && lineParts(study),
  ]
}

/**
 * @param {Study} study
 * @param {ReviewSummary} summary
 * @returns {HTMLElement}
 */
function lists(study, summary) {
  /** @type {(entry: MistakeEntry) => HTMLElement} */
  const item = mistake => {
    const {node, reason, repeats} = mistake
    const entry = mistakeButton(mistake, () => study.tell({type: 'go_to_node', node}, 'jump'))
    entry.ariaCurrent = `${node === study.position?.node}`
    return element('li', '', entry, element('small', '', reason, repeats.length > 0 && ' Also at ', ...repeats.map(it => moveButton(study, it, `${it}`))))
  }
  /** @type {(side: Side, entries: MistakeEntry[]) => HTMLElement} */
  const section = (side, entries) => {
    const quiz = () => study.tell({type: 'start_quiz', side, solved: []}, 'jump')
    return element(
      'section',
      '',
      element('header', '', element('h2', '', `${colorName(side)}'s mistakes`), button('Quiz', quiz, {off: entries.length === 0, name: `Quiz for ${colorName(side)}`})),
      entries.length > 0 ? element('ol', '', ...entries.map(item)) : element('small', '', 'None found.'),
      summary.stronger.includes(side) && element('small', '', `${colorName(side)} may be too strong for this network. Settings has stronger ones.`),
    )
  }
  return element(
    'div',
    {id: 'mistakes'},
    section('B', summary.black),
    section('W', summary.white),
    summary.unclear.length > 0 && element('small', '', 'Too unclear to judge: ', ...summary.unclear.map(({number}) => moveButton(study, number, `${number}`))),
  )
}

/**
 * @param {Study} study
 * @returns {HTMLElement[]} What can be done with a finished review.
 */
export function reviewActions({summary, status}) {
  if (!summary || status?.review) return []
  return [
    button('Export page', () => send({type: 'export', format: 'page'})),
    button('Export SGF', () => send({type: 'export', format: 'sgf'})),
    button('Review again', () => send({type: 'review'}), {key: `This one is by ${summary.network ?? 'playouts'}`}),
  ]
}
