// The panel that changes the record.

/** @import {Position, Vertex} from '../../protocol.js' */
/** @import {Child} from '../../shared/dom.js' */
/** @import {Study, Tool} from './state.js' */
import {element} from '../../shared/dom.js'
import {colorName} from '../../shared/words.js'
import {shareButtons} from '../share.js'
import {button, send} from '../shell.js'

/** @type {[Tool, string, string?][]} Each tool with its face, and its name if the face is a picture. */
const TOOLS = [
  ['play', 'Moves'], ['B', 'Add Black'], ['W', 'Add White'],
  ['triangle', '△', 'Triangle'], ['square', '□', 'Square'], ['circle', '○', 'Circle'], ['cross', '✕', 'Cross'], ['label', 'Label'],
]

/**
 * Uses the present tool on a point.
 * @param {Study} study
 * @param {Vertex} vertex
 * @returns {boolean} Whether a stone is on its way there.
 */
export function useTheTool(study, vertex) {
  const {tool} = study
  if (tool === 'play' || study.line) return study.play(vertex)
  if (tool === 'B' || tool === 'W') return study.edit({type: 'set_up', vertex, side: tool})
  if (tool === 'ask') study.tell({type: 'ask_about_group', vertex})
  else study.edit({type: 'mark', vertex, symbol: tool === 'label' ? {type: tool, text: study.label} : {type: tool}})
  return false
}

/**
 * @param {Study} study
 * @param {Position} position
 * @returns {Child[]}
 */
export function editPanel(study, position) {
  const tools = TOOLS.map(([tool, face, name]) => button(face, () => study.change({tool}), {pressed: study.tool === tool, name}))
  const label = element('input', {id: 'label', maxlength: 8, value: study.label, placeholder: 'A, B, C…', 'aria-label': 'The text of a label'})
  label.oninput = () => study.change({label: label.value, tool: 'label'})
  return [
    element('div', {class: 'row', role: 'group', 'aria-label': 'What a click on the board does'}, ...tools, label),
    element(
      'div',
      'row',
      button('Pass', () => study.play('pass'), {key: 'P'}),
      button(`Give ${colorName(position.to_move === 'B' ? 'W' : 'B')} the move`, () => study.edit({type: 'switch_turn'})),
      button('Make main line', () => study.edit({type: 'promote'}), {off: !position.is_in_a_variation}),
    ),
    element(
      'div',
      'row',
      button('Undo edit', () => study.tell({type: 'undo'}), {off: !position.can_undo, key: 'U'}),
      button('Delete from here', () => study.edit({type: 'delete'}), {off: position.is_first}),
      button('Discard changes', () => confirm('Drop all changes since the record was saved?') && send({type: 'discard'}), {off: study.status?.is_saved}),
      button('Download', () => send({type: 'download'})),
    ),
    shareButtons(),
    ...position.info.warnings.slice(0, 5).map(warning => element('small', '', `Warning: ${warning}.`)),
  ]
}
