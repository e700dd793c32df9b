// The panel of the live analysis, and of the question whether a group lives.

/** @import {GroupAnswer, Position} from '../../protocol.js' */
/** @import {Child} from '../../shared/dom.js' */
/** @import {Study} from './state.js' */
import {element} from '../../shared/dom.js'
import {colorName, leadWords} from '../../shared/words.js'
import {button} from '../shell.js'
import {lookOf} from './scene.js'

/** @param {Study} study */
export function toggleAnalysis(study) {
  study.tell({type: 'analyse', on: !study.analyses})
  study.change({analyses: !study.analyses, analysis: undefined})
}

/** @param {Study} study */
export function toggleAsking(study) {
  if (study.group) study.tell({type: 'ask_about_group', vertex: null})
  study.change({panel: 'analysis', tool: study.tool === 'ask' ? 'play' : 'ask', line: undefined})
}

/**
 * @param {Study} study
 * @param {Position} position
 * @returns {Child[]}
 */
export function analysisPanel(study, position) {
  const toggles = element(
    'div',
    'row',
    button('Analyse', () => toggleAnalysis(study), {pressed: study.analyses, key: 'A'}),
    button('Territory', () => study.change({showsTerritory: !study.showsTerritory}), {pressed: study.showsTerritory, off: !study.analyses, key: 'T'}),
    button('Does it live?', () => toggleAsking(study), {pressed: study.tool === 'ask', key: 'L'}),
  )
  return [toggles, ...(study.tool === 'ask' ? groupParts(study, position) : [standing(study, position), candidateList(study)])]
}

/**
 * @param {Study} study
 * @param {Position} position
 * @returns {HTMLElement}
 */
export function standing({analysis, analyses}, {flaw}) {
  const visits = analysis && `${analysis.visits.toLocaleString('en')} visits${analysis.is_finished ? '' : ' so far'}`
  return element(
    'div',
    {id: 'standing'},
    element('strong', '', analysis ? leadWords(analysis.outlook) : analyses && !flaw ? 'Analysing…' : 'No analysis'),
    element('small', '', analysis?.komi_misjudged ? 'The komi is too far from the usual for this lead to be trusted.' : visits),
  )
}

/**
 * @param {Study} study
 * @returns {HTMLElement}
 */
function candidateList(study) {
  const rows = (study.analysis?.candidates ?? []).map((candidate, rank) => {
    const [{vertex, line}, {style, text}] = [candidate, lookOf(candidate, rank)]
    const moves = element('small', '', line.slice(1).map(step => step.vertex).join(' '))
    const row = button([element('strong', '', vertex), ' ', element('span', `chip ${style}`, text), ' ', moves], () => study.play(vertex))
    row.onpointerenter = event => event.pointerType !== 'touch' && study.change({pointedAt: vertex})
    row.onfocus = () => row.matches(':focus-visible') && study.change({pointedAt: vertex})
    row.onpointerleave = row.onblur = () => queueMicrotask(() => study.change({pointedAt: null}))
    return row
  })
  return element('div', {id: 'candidates', role: 'group', 'aria-label': 'The best moves, and the points that each loses'}, ...rows)
}

/**
 * @param {GroupAnswer} answer
 * @returns {string}
 */
export function answerWords({first, conclusion, needs_no_move: needsNoMove, ko_favours: favours, line}) {
  const move = needsNoMove ? ', with no move needed' : line[0] ? `, from ${line[0].vertex}` : ''
  return `If ${colorName(first)} plays first: ${conclusion}${move}.${favours ? ` The ko favours ${colorName(favours)}.` : ''}`
}

/**
 * @param {Study} study
 * @param {Position} position
 * @returns {Child[]}
 */
function groupParts(study, {node, stones}) {
  const {group} = study
  if (!group) return [element('p', '', 'Click a stone of the group that you want to ask about.')]
  const answers = group.answers.map(answer => {
    const line = {title: `${colorName(answer.first)} first`, node, stones, moves: answer.line, frame: answer.frame}
    const show = button('Line', () => study.toggleLine(line), {pressed: study.line?.title === line.title, off: answer.line.length === 0})
    return element('p', 'answer', element('span', '', answerWords(answer)), show)
  })
  return [
    element('h2', '', group.name),
    ...answers,
    answers.length < 2 && element('p', 'answer', 'Reading…'),
    study.line && lineParts(study),
    group.answers.some(({frame}) => frame.length > 0) && element('small', '', 'A proof holds within the frame that is shaded while its line is shown.'),
  ]
}

/**
 * @param {Study} study
 * @returns {HTMLElement} The moves of the open line, each of which leads to its step.
 */
export function lineParts(study) {
  const {line} = study
  const steps = (line?.moves ?? []).map(({vertex}, index) =>
    button(`${index + 1}\u00a0${vertex}`, () => line && study.change({line: {...line, steps: index + 1}}), {pressed: index + 1 === line?.steps}),
  )
  return element('div', {class: 'steps', role: 'group', 'aria-label': line?.title}, ...steps)
}
