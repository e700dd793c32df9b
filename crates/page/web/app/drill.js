// Problems and drills, one after another.

/** @import {DrillCommand, DrillEvent, Ending, MarkedBoard, Side, TitledLine, Vertex} from '../protocol.js' */
/** @import {Child} from '../shared/dom.js' */
/** @import {Screen} from './shell.js' */
import {element} from '../shared/dom.js'
import {Goban} from './goban.js'
import {Pacing, sceneOfBoard} from './pacing.js'
import {played} from './record/scene.js'
import {addressOf} from './routes.js'
import {announce, button, notify, redraw, send} from './shell.js'
import {playStone} from './sound.js'

/**
 * All that is known of the open problem. The `first` position is where its lines begin.
 * @typedef {object} Shown
 * @property {MarkedBoard} [first]
 * @property {MarkedBoard} [position]
 * @property {Side} [player] It is set while the person is to move.
 * @property {string} task
 * @property {{text: string, isQuoted?: boolean}[]} words
 * @property {Vertex | null} [hint]
 * @property {Ending} [ending]
 * @property {TitledLine & {steps: number}} [line]
 * @property {number} moves
 */

/** @returns {Screen} */
export function drillScreen() {
  /** @type {Shown} */
  let shown = {task: '', words: [], moves: 0}
  let [heading, source, isDue] = ['', '', false]
  /** @type {Extract<DrillEvent, {type: 'score'}> | undefined} */
  let score

  /** @type {(command: DrillCommand) => boolean} */
  const tell = command => send({type: 'drill', command})
  const isMyMove = () => shown.player !== undefined && !pacing.isBehind
  /** @type {(vertex: Vertex) => boolean} */
  const play = vertex => isMyMove() && tell({type: 'play', vertex})
  const actions = {
    undo: () => isMyMove() && shown.moves > 0 && tell({type: 'undo', count: 1}) && change({moves: shown.moves - 1, words: []}),
    hint: () => isMyMove() && tell({type: 'hint'}),
    retry: () => shown.ending && tell({type: 'retry'}) && startOver(),
    next: () => shown.ending && tell({type: 'next'}),
  }
  const goban = new Goban(play)
  const pacing = new Pacing(goban.root)
  const parts = {header: element('div', ''), message: element('div', {id: 'words', class: 'card stack'}), actions: element('div', {id: 'actions', class: 'row'}), more: element('div', 'steps')}

  /** @param {Partial<Shown>} next */
  function change(next) {
    Object.assign(shown, next)
    render()
  }

  function startOver() {
    shown = {task: '', words: [], moves: 0, position: shown.position}
  }

  /** @param {number} by */
  function step(by) {
    if (shown.line) change({line: {...shown.line, steps: Math.max(1, Math.min(shown.line.steps + by, shown.line.line.length))}})
  }

  /** @returns {Child[][]} The main buttons, and the lesser ones. */
  function buttons() {
    const {ending, line, moves} = shown
    const back = element('a', {class: 'button primary', href: addressOf('learn')}, 'Back to Learn')
    if (score) return [[back], []]
    const drop = isDue && button('Never ask this again', () => tell({type: 'drop'}))
    if (!ending) {
      const off = !isMyMove()
      const main = [button('Pass', () => play('pass'), {off}), button('Undo', actions.undo, {off: off || moves === 0, key: 'U'}), button('Hint', actions.hint, {off, key: 'H'})]
      return [[...main, button('Give up', () => tell({type: 'give_up'}), {off})], [drop]]
    }
    const lines = ending.lines.map(it => button(it.title, () => change({line: line?.title === it.title ? undefined : {...it, steps: 1}}), {pressed: line?.title === it.title}))
    const steps = line ? [button('←', () => step(-1), {name: 'Back one move', off: line.steps === 1}), button('→', () => step(1), {name: 'On one move', off: line.steps === line.line.length})] : []
    return [[button('Next', actions.next, {style: 'primary', key: 'N'}), button('Try again', actions.retry, {key: 'R'})], [...lines, ...steps, drop]]
  }

  function render() {
    const {first, position, player, task, words, hint, ending, line} = shown
    goban.root.hidden = !position
    if (line && first) {
      const start = sceneOfBoard(first)
      goban.show({width: start.width, height: start.height, ...played(start, start.stones, line.line.slice(0, line.steps))}, null)
    } else if (position) goban.show({...sceneOfBoard(position), rings: [{vertex: hint, style: 'better'}]}, player ?? null)
    redraw(parts.header, element('h1', '', heading), element('small', '', element('bdi', '', source)))
    const verdict = ending && element('p', {id: 'verdict', class: ending.grade}, ending.text)
    const said = words.map(({text, isQuoted}) => element(isQuoted ? 'blockquote' : 'p', '', text))
    const isWaiting = !score && !player && !ending
    redraw(parts.message, score ? element('p', '', scoreWords(score)) : verdict || element('p', {id: 'task'}, isWaiting ? 'Tengen is reading…' : task), ...said)
    const [main, lesser] = buttons()
    redraw(parts.actions, ...main)
    redraw(parts.more, ...lesser)
  }

  /** @param {DrillEvent} event */
  function follow(event) {
    switch (event.type) {
      case 'problem':
        startOver()
        ;[heading, source] = [`${isDue ? 'Drill' : 'Problem'} ${event.number} of ${event.of}`, event.title]
        return change({words: event.warnings.map(text => ({text: `Note: ${text}.`}))})
      case 'skipped':
        return notify(`Problem ${event.number} is skipped: ${event.reason}.`)
      case 'question':
        if (!shown.first) announce(event.task)
        return change({first: shown.first ?? event.position, position: event.position, player: event.player, task: event.task})
      case 'played':
        playStone(false)
        return change({position: event.position, player: undefined, words: [], hint: null, moves: shown.moves + 1})
      case 'reply':
        playStone(false)
        return announce(`Tengen plays ${event.vertex}.`)
      case 'comment':
      case 'remark':
      case 'hint':
        announce(event.text)
        if (event.type === 'hint') shown.hint = event.vertex
        return change({words: [...shown.words.filter(({text}) => text !== event.text), {text: event.text, isQuoted: event.type === 'comment'}]})
      case 'ended':
        announce(event.text)
        return change({ending: event, position: event.position, player: undefined, hint: null})
      case 'refused':
        return notify(event.reason)
      case 'score':
        startOver()
        ;[score, heading, source] = [event, 'That is all', '']
        announce(scoreWords(event))
        return render()
    }
  }

  document.title = 'Problems · Tengen'
  return {
    root: element('div', 'stage', goban.root, element('section', 'panel game', ...Object.values(parts))),
    keys: {u: actions.undo, h: actions.hint, r: actions.retry, n: actions.next, arrowleft: () => step(-1), arrowright: () => step(1), escape: () => change({line: undefined})},
    arrive: ({fields}) => {
      pacing.clear()
      ;[score, isDue] = [undefined, fields.size === 0]
    },
    leave: () => (pacing.clear(), false),
    receive: event => event.type === 'drill' && pacing.add(() => follow(event.event), event.event.type === 'played'),
  }
}

/**
 * @param {{solved: number, failed: number, unjudged: number}} score
 * @returns {string}
 */
function scoreWords({solved, failed, unjudged}) {
  if (solved + failed + unjudged === 0) return 'There is nothing more to ask for now.'
  const more = unjudged > 0 ? ` Tengen could not judge ${unjudged} more for certain.` : ''
  return `You solved ${solved} of ${solved + failed}.${more}${failed > 0 ? ' What you missed will come back as a drill.' : ''}`
}
