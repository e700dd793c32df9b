// A lesson of the first hour.

/** @import {LessonCommand, LessonState, Terms} from '../protocol.js' */
/** @import {Child} from '../shared/dom.js' */
/** @import {Screen} from './shell.js' */
import {element} from '../shared/dom.js'
import {Goban} from './goban.js'
import {Pacing, sceneOfBoard} from './pacing.js'
import {addressOfView} from './routes.js'
import {announce, button, go, redraw, send} from './shell.js'
import {playStone} from './sound.js'

/** @type {Terms} The game that follows the last lesson. It is counted as the lessons count. */
const FIRST_GAME = {width: 9, height: 9, side: 'B', rank: '25k', handicap: 4, komi: null, rules: 'japanese', clock: null, teach: false}

/** @returns {Screen} */
export function lessonScreen() {
  /** @type {LessonState | undefined} */
  let state
  let isAskedFor = false
  /** @type {(command: LessonCommand) => boolean} */
  const tell = command => !pacing.isBehind && send({type: 'lesson', command})
  // The stone may well be refused, so it is not drawn ahead of the answer.
  const goban = new Goban(vertex => (tell({type: 'choose', vertex}), false))
  const pacing = new Pacing(goban.root)
  const parts = {header: element('div', ''), message: element('div', {id: 'words', class: 'card stack'}), actions: element('div', {id: 'actions', class: 'row'})}

  /**
   * @param {LessonState} lesson
   * @returns {Child[]}
   */
  function buttons({status, step, steps, next}) {
    const again = button(status === 'done' && !next ? 'Play again' : 'Start again', () => tell({type: 'again'}), {style: status === 'lost' ? 'primary' : undefined})
    if (status !== 'done') return [status === 'may_pass' && button('Pass', () => tell({type: 'choose', vertex: 'pass'})), again]
    if (step < steps) return [button('Next', () => tell({type: 'next'}), {style: 'primary'}), again]
    if (next) return [button('Next lesson', () => go(addressOfView({type: 'lesson', name: next})), {style: 'primary'}), again]
    return [button('Play a game on 9×9', () => (isAskedFor ||= send({type: 'new_game', terms: FIRST_GAME})), {style: 'primary'}), again]
  }

  /** @param {LessonState} lesson */
  function render(lesson) {
    const {title, step, steps, text, position, response, status} = lesson
    if (state?.text !== text) announce(text)
    else if (position.last_move && position.last_move !== 'pass' && position.last_move !== state.position.last_move) playStone(false)
    if (response) announce(response)
    state = lesson
    goban.show(sceneOfBoard(position), status === 'playing' || status === 'may_pass' ? 'B' : null)
    redraw(parts.header, element('h1', '', title), element('small', '', steps > 1 && `Step ${step} of ${steps}`))
    redraw(parts.message, element('p', {id: 'task'}, text), response && element('p', {id: 'verdict', class: status === 'done' ? 'works' : 'likely'}, response))
    redraw(parts.actions, ...buttons(lesson))
    document.title = `${title} · Tengen`
  }

  return {
    root: element('div', 'stage', goban.root, element('section', 'panel game', ...Object.values(parts))),
    leave: () => (pacing.clear(), false),
    receive: event => {
      if (event.type === 'refused') isAskedFor = false
      if (event.type !== 'lesson') return
      for (const position of event.on_the_way) pacing.add(() => goban.show(sceneOfBoard(position), null), true)
      pacing.add(() => render(event))
    },
  }
}
