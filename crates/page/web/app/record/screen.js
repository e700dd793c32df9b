// The study board: it lays out the parts, and hands them the events and the keys.

/** @import {AppEvent, Position, RecordStatus, StudyEvent} from '../../protocol.js' */
/** @import {Child} from '../../shared/dom.js' */
/** @import {Route} from '../routes.js' */
/** @import {Screen} from '../shell.js' */
import {element, shape} from '../../shared/dom.js'
import {drawGraph, listenToTheGraph} from '../../shared/graph.js'
import {correctAddress, noteAddress} from '../../shared/history.js'
import {colorName, resultWords} from '../../shared/words.js'
import {Goban} from '../goban.js'
import {rulesWords} from '../new-game.js'
import {addressOf, addressOfView} from '../routes.js'
import {announce, button, capitalised, handover, notify, redraw, send} from '../shell.js'
import {playStone} from '../sound.js'
import {analysisPanel, answerWords, toggleAnalysis, toggleAsking} from './analysis.js'
import {Comment} from './comment.js'
import {editPanel, useTheTool} from './edit.js'
import {SOLVED, quizPanel, quizWords} from './quiz.js'
import {goToNextMistake, linesOf, reviewActions, reviewPanel} from './review.js'
import {sceneOf, sideToPlace} from './scene.js'
import {Study} from './state.js'
import {drawTree} from './tree.js'

const PANELS = /** @type {const} */ (['analysis', 'review', 'edit'])
/** More steps than any line has. */
const ALL_THE_WAY = 1e6

/** @returns {Screen} */
export function recordScreen() {
  const comment = new Comment()
  let isDue = false
  // The events of one command come one by one, and are drawn together.
  const study = new Study(() => {
    if (!isDue) requestAnimationFrame(draw)
    isDue = true
    keepTheAddress()
  }, () => comment.flush())
  const goban = new Goban(
    vertex => {
      if (!study.quiz) return useTheTool(study, vertex)
      const guesses = study.quiz.question !== null && !study.line
      study.change({line: undefined, refusal: ''})
      return guesses && study.tell({type: 'guess', vertex})
    },
    pointedAt => pointedAt !== study.pointedAt && study.change({pointedAt}),
  )
  const graph = /** @type {HTMLElement & SVGElement} */ (shape('svg', {id: 'graph', role: 'img', 'aria-label': "Black's win rate and lead"}))
  const tree = shape('svg', {id: 'tree', class: 'card', role: 'img', 'aria-label': 'The variations. The up and down arrows change between them.'})
  const legend = element('p', {id: 'legend'}, element('span', 'win-rate', "Black's win rate"), element('span', 'lead', "Black's lead"))
  const parts = {
    header: element('header', 'about'),
    steps: element('div', {id: 'steps'}),
    course: element('div', 'card course', legend, graph),
    notes: element('div', 'halves notes', tree, comment.root),
    tabs: element('div', {id: 'tabs'}),
    body: element('div', {id: 'body', class: 'card'}),
  }
  const panel = element('section', 'panel record', ...Object.values(parts))
  listenToTheGraph(graph, (number, how) => study.tell({type: 'go_to_move', number}, how))
  new ResizeObserver(study.render).observe(panel)
  /** Until the first position of a view has come, the address is the one that was asked for. */
  let hasArrived = false

  function draw() {
    isDue = false
    const {position, status, quiz} = study
    if (!position || !status || !panel.isConnected) return
    goban.show({width: position.width, height: position.height, ...sceneOf(study, position)}, sideToPlace(study, position))
    parts.course.hidden = parts.notes.hidden = parts.tabs.hidden = parts.steps.hidden = quiz !== null
    redraw(parts.header, ...headerParts(position, status, save))
    redraw(parts.steps, ...stepParts(study, position))
    const tabs = PANELS.map(name => button(capitalised(name), () => showPanel(name), {pressed: study.panel === name}))
    redraw(parts.tabs, element('div', 'segments', ...tabs), element('div', 'extras', ...(study.panel === 'review' ? reviewActions(study) : [])))
    const body = {analysis: analysisPanel, review: reviewPanel, edit: editPanel}[study.panel]
    redraw(parts.body, position.flaw && element('span', 'bad', `${capitalised(position.flaw)}.`), ...(quiz ? quizPanel(study, quiz) : body(study, position)))
    drawGraph(graph, study.graph, position.moves)
    drawTree(tree, position, node => study.tell({type: 'go_to_node', node}))
    document.title = `${titleOf(position, status)} · Tengen`
  }

  /** @returns {string | undefined} */
  function address() {
    const {position, status, quiz} = study
    if (!position || !status) return undefined
    return addressOfView(
      {type: 'record', place: status.place, address: position.address},
      {
        panel: study.panel !== 'analysis' && study.panel,
        analysis: !study.analyses && 'off',
        territory: study.showsTerritory && 'on',
        quiz: quiz?.side,
        solved: quiz?.solved.map(how => SOLVED.indexOf(how)).join(''),
      },
    )
  }

  function keepTheAddress() {
    const now = hasArrived && panel.isConnected && address()
    if (now) noteAddress(now, study.how)
  }

  /** @param {Study['panel']} name */
  function showPanel(name) {
    if (study.group) study.tell({type: 'ask_about_group', vertex: null})
    study.change({panel: name, tool: 'play', line: undefined})
  }

  function save() {
    comment.flush()
    send({type: 'save'})
  }

  /** @param {Position} position */
  function arriveAt(position) {
    const before = study.position
    const isAnother = position.address !== before?.address || `${position.stones}${position.to_move}` !== `${before.stones}${before.to_move}`
    if (isAnother) {
      Object.assign(study, {analysis: undefined, line: undefined, pointedAt: null})
      announce(moveWords(position))
      const isNext = before !== undefined && position.moves === before.moves + 1 && position.last_move?.vertex !== 'pass'
      if (isNext) playStone(`${position.prisoners}` !== `${before.prisoners}`)
    }
    study.position = position
    comment.show(position)
    if (!hasArrived) correctAddress(address() ?? '')
    hasArrived = true
    if (handover.review && !study.summary) send({type: 'review'})
    handover.review = false
  }

  /** @param {StudyEvent} event */
  function follow(event) {
    if (event.type === 'position') arriveAt(event)
    else if (event.type === 'graph') study.graph = event
    else if (event.type === 'review') study.summary = event.summary
    else if (event.type === 'analysis') {
      if (event.node === study.position?.node && study.analyses) study.analysis = event
    } else if (event.type === 'group') {
      const latest = (study.group = event.question)?.answers.at(-1)
      if (latest) announce(answerWords(latest))
    } else if (event.type === 'quiz') {
      const wasShown = study.quiz !== null
      Object.assign(study, {quiz: event.quiz, line: undefined, refusal: '', tool: 'play'})
      if (event.quiz) announce(element('p', '', ...quizWords(study, event.quiz)).textContent ?? '')
      if (event.quiz && !wasShown) goban.focus()
    } else if (study.quiz) announce((study.refusal = event.reason))
    else notify(capitalised(event.reason))
  }

  /** @param {AppEvent} event */
  function receive(event) {
    if (event.type === 'record_status') {
      if (study.status?.review && !event.review) announce('The review has ended.')
      const isRenamed = study.status !== undefined && study.status.place.name !== event.place.name
      study.status = event
      if (isRenamed && hasArrived) correctAddress(address() ?? '')
    } else if (event.type === 'study') follow(event.event)
    study.render()
  }

  /** @param {Route} route */
  function arrive({fields}) {
    hasArrived = false
    const [analyses, side] = [fields.get('analysis') !== 'off', fields.get('quiz')]
    const name = PANELS.find(it => it === fields.get('panel')) ?? 'analysis'
    if (name !== study.panel) study.tool = 'play'
    Object.assign(study, {panel: name, analyses, showsTerritory: fields.has('territory'), group: null, quiz: null, line: undefined, analysis: undefined})
    if (!analyses) send({type: 'study', command: {type: 'analyse', on: false}})
    const solved = [...(fields.get('solved') ?? '')].map(digit => SOLVED[Number(digit)] ?? 'no')
    if (side === 'B' || side === 'W') send({type: 'study', command: {type: 'start_quiz', side, solved}})
  }

  /** @param {number} index Counts from the end if it is negative. */
  function toggleLine(index) {
    const judged = study.quiz ? study.quiz.question?.answer : study.position?.judged
    const line = judged && (index >= 0 || judged.refutation) && linesOf(judged).at(index)
    if (line) study.change({panel: 'review'})
    if (line) study.toggleLine(line)
  }

  /** @type {(action: () => void) => () => void} */
  const outsideTheQuiz = action => () => study.quiz || action()
  return {
    root: element('div', 'stage', goban.root, panel),
    receive,
    arrive,
    leave: () => comment.flush(),
    keys: {
      arrowleft: () => study.step(-1),
      arrowright: () => study.step(1),
      ',': () => study.step(-1),
      '.': () => study.step(1),
      pageup: () => study.step(-10),
      pagedown: () => study.step(10),
      home: () => study.step(-ALL_THE_WAY),
      end: () => study.step(ALL_THE_WAY),
      arrowup: outsideTheQuiz(() => study.tell({type: 'switch', variations: -1})),
      arrowdown: outsideTheQuiz(() => study.tell({type: 'switch', variations: 1})),
      escape: () => (study.line ? study.change({line: undefined}) : study.quiz || study.tell({type: 'go_to_main_line'})),
      a: outsideTheQuiz(() => toggleAnalysis(study)),
      l: outsideTheQuiz(() => toggleAsking(study)),
      t: () => study.change({showsTerritory: !study.showsTerritory}),
      p: outsideTheQuiz(() => study.play('pass')),
      u: outsideTheQuiz(() => study.tell({type: 'undo'})),
      m: () => goToNextMistake(study),
      b: () => toggleLine(0),
      r: () => toggleLine(-1),
      'ctrl+s': save,
    },
  }
}

/**
 * @param {Position} position
 * @param {RecordStatus} status
 * @returns {string}
 */
function titleOf({info: {black, white}}, {place}) {
  // These marks keep a name that is written from the right from turning the rest around.
  const isolated = (/** @type {string} */ name) => `\u2068${name}\u2069`
  return black || white ? `${isolated(black || 'Black')} against ${isolated(white || 'White')}` : place.name.replace(/^\//, '') || 'A new board'
}

/**
 * @param {Position} position
 * @returns {string}
 */
function moveWords({last_move: last, moves, to_move: side}) {
  return last ? `Move ${moves}: ${colorName(last.side)} ${last.vertex}` : `${colorName(side)} to play`
}

/**
 * @param {Position} position
 * @param {RecordStatus} status
 * @param {() => void} save
 * @returns {Child[]}
 */
function headerParts(position, status, save) {
  const [{result, date, rules, komi, warnings}, {place, games}] = [position.info, status]
  const facts = [warnings.length > 0 && 'Warnings under Edit', result && resultWords(result), date, rules && `${rulesWords(rules)} rules`, `komi ${komi}`]
  /** @type {(game: number, face: string, name: string) => HTMLElement} */
  const other = (game, face, name) => {
    const href = addressOfView({type: 'record', place: {...place, game: ((game + games - 1) % games) + 1}, address: ''})
    return element('a', {class: 'button', href, 'aria-label': name, title: name}, face)
  }
  return [
    element(
      'div',
      '',
      element('h1', {title: place.name}, titleOf(position, status)),
      element('small', '', [games > 1 && `Game ${place.game} of ${games}`, ...facts].filter(Boolean).join(' · ')),
    ),
    ...(games > 1 ? [other(place.game - 1, '‹', 'Previous game'), other(place.game + 1, '›', 'Next game')] : []),
    status.is_adjourned && element('a', {class: 'button', href: addressOf('game', {name: place.name})}, 'Play on'),
    button(status.is_saved && place.name ? 'Saved' : 'Save', save, {off: status.is_saved, style: status.is_saved ? 'save' : 'save primary', key: 'Ctrl+S'}),
  ]
}

/**
 * @param {Study} study
 * @param {Position} position
 * @returns {Child[]}
 */
function stepParts(study, position) {
  const {line} = study
  const [isFirst, isLast] = line ? [false, line.steps === line.moves.length] : [position.is_first, position.is_last]
  /** @type {(name: string, key: string, by: number, d: string) => HTMLElement} */
  const step = (name, key, by, d) =>
    button(shape('svg', {viewBox: '0 0 16 16', 'aria-hidden': true}, shape('path', {d})), () => study.step(by), {name, key, off: by < 0 ? isFirst : isLast})
  const [black, white] = position.prisoners
  return [
    step('First move', 'Home', -ALL_THE_WAY, 'M4 3v10M12 3 7 8l5 5'),
    step('Previous move', '←', -1, 'M10.5 3l-5 5 5 5'),
    element(
      'p',
      '',
      element('strong', {id: 'move'}, line ? `${line.title}, move ${line.steps}` : moveWords(position)),
      element('small', '', `Captures: B ${black}, W ${white}`),
    ),
    step('Next move', '→', 1, 'M5.5 3l5 5-5 5'),
    step('Last move', 'End', ALL_THE_WAY, 'M12 3v10M4 3l5 5-5 5'),
  ]
}
