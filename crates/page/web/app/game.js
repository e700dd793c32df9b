// A game against Tengen.

/** @import {ClockReading, GameCommand, GameEvent, GamePlayer, GameState, GameStatus, Judgement, Refusal} from '../protocol.js' */
/** @import {Decorations} from '../shared/board.js' */
/** @import {Screen} from './shell.js' */
import {element} from '../shared/dom.js'
import {correctAddress} from '../shared/history.js'
import {colorName, points, resultWords, stonesInQuestion} from '../shared/words.js'
import {Goban} from './goban.js'
import {rulesWords} from './new-game.js'
import {LAST_NODE, addressOf} from './routes.js'
import {announce, button, capitalised, go, handover, notify, redraw, send, told} from './shell.js'
import {playStone} from './sound.js'

/** A clock with so few seconds left turns red. */
const HURRY = 10

/** @returns {Screen} */
export function gameScreen() {
  /** @type {GameState | undefined} */
  let state
  /** @type {GameStatus} */
  let status = {name: '', trouble: null}
  /** @type {{words?: string, shown?: Partial<Decorations>, asksToResign?: boolean}} It holds until the next move. */
  let remark = {}
  let [hasStoneToSound, said] = [false, '']

  /** @type {(command: GameCommand) => boolean} */
  const tell = command => send({type: 'game', command})
  const isMyMove = () => state?.phase.type === 'human_to_move' && !state.question
  const canUndo = () => (state?.moves ?? 0) > 0
  const goban = new Goban(vertex => {
    if (state?.question?.type !== 'count') return isMyMove() && tell({type: 'play', vertex})
    tell({type: 'mark', vertex, dead: null})
    return false
  })
  const parts = {
    players: element('div', 'players'),
    message: element('p', {id: 'message', class: 'card'}),
    actions: element('div', {id: 'actions', class: 'row'}),
    about: element('footer', ''),
  }
  const actions = {
    pass: () => isMyMove() && tell({type: 'play', vertex: 'pass'}),
    undo: () => canUndo() && tell({type: 'undo', moves: 1}),
    hint: () => isMyMove() && tell({type: 'hint'}),
    score: () => (remark.shown?.ownership ? say({}) : isMyMove() && tell({type: 'score'})),
  }

  /** @param {typeof remark} next */
  function say(next) {
    remark = next
    render()
  }

  /**
   * @param {GameState} game
   * @returns {HTMLElement[]}
   */
  function buttons({question, phase}) {
    /** @type {(yes: string, no: string) => HTMLElement[]} */
    const answers = (yes, no) => [
      button(yes, () => tell({type: 'answer', yes: true}), {style: 'primary'}),
      button(no, () => tell({type: 'answer', yes: false})),
    ]
    if (question?.type === 'take_back') return answers('Take it back', 'Keep it')
    if (question?.type === 'count') return answers('Agree', 'Play on')
    if (phase.type === 'over') {
      const review = () => {
        handover.review = true
        go(addressOf('record', {name: status.name, at: LAST_NODE, panel: 'review'}))
      }
      const playOn = question ? [button('Play on', () => tell({type: 'answer', yes: true}))] : []
      return [button('Review this game', review, {style: 'primary'}), button('New game', () => go(addressOf('new'))), ...playOn]
    }
    if (remark.asksToResign) return [button('Yes, resign', () => tell({type: 'resign'}), {style: 'primary'}), button('Keep playing', () => say({}))]
    const off = !isMyMove()
    return [
      button('Pass', actions.pass, {off, key: 'P'}),
      button('Undo', actions.undo, {off: !canUndo(), key: 'U'}),
      button('Hint', actions.hint, {off, key: 'H'}),
      button('Score', actions.score, {off, key: 'S', pressed: remark.shown?.ownership !== undefined}),
      button('Resign', () => say({words: 'Do you want to resign this game?', asksToResign: true})),
    ]
  }

  function render() {
    if (!state) return
    const {width, height, stones, last_move: last, human, engine, phase} = state
    goban.show({width, height, stones, last, ...remark.shown, ...questionShown(state)}, isMyMove() ? human.side : null)
    redraw(
      parts.players,
      playerCard(human, told.preferences.preferences.name || 'You', phase.type === 'human_to_move'),
      playerCard(engine, `Tengen ${state.strength.replace('rank ', '').replace('level 10', '')}`, phase.type === 'engine_to_move'),
    )
    const words = questionWords(state) ?? (state.work?.type === 'advice' ? undefined : remark.words) ?? phaseWords(state)
    redraw(parts.message, status.trouble && element('span', 'bad', `The game is not saved: ${status.trouble}. `), words)
    if (words !== said && !state.work) announce((said = words))
    redraw(parts.actions, ...buttons(state))
    const facts = [`Move ${state.moves}`, state.rules && `${rulesWords(state.rules)} rules`, `komi ${state.komi}`, state.is_practice && 'a practice game']
    redraw(
      parts.about,
      element('p', '', facts.filter(Boolean).join(' · ')),
      element('p', '', status.trouble ? '' : `Saved as ${status.name} · `, element('a', {href: addressOf('new')}, 'Start another')),
    )
  }

  /** @param {GameEvent} event */
  function follow(event) {
    if (event.type === 'state') {
      const count = (/** @type {GameState | undefined} */ game) => (game?.human.prisoners ?? 0) + (game?.engine.prisoners ?? 0)
      if (hasStoneToSound) playStone(count(event) > count(state))
      ;[state, hasStoneToSound] = [event, false]
      const {firstMove} = handover
      handover.firstMove = undefined
      if (firstMove && event.stones.every(stone => !stone)) tell({type: 'play', vertex: firstMove})
      else render()
    } else if (event.type === 'played') {
      const isPass = event.vertex === 'pass'
      announce(`${colorName(event.side)} ${isPass ? 'passes' : event.vertex}.`)
      remark = isPass && event.side === state?.engine.side ? {words: 'Tengen passes. If you pass too, the game is counted.'} : {}
      hasStoneToSound = !isPass
    } else if (event.type === 'notice') notify(event.text)
    // The count stays on the board of a game that it has ended.
    else if (event.type !== 'ended' || !remark.shown?.isCounted) remark = remarkOn(event)
  }

  document.title = 'Your game · Tengen'
  return {
    root: element('div', 'stage', goban.root, element('section', 'panel game', element('h1', 'unseen', 'Your game'), ...Object.values(parts))),
    keys: {p: actions.pass, u: actions.undo, h: actions.hint, s: actions.score, escape: () => say({})},
    arrive: () => (remark = {}),
    receive: event => {
      if (event.type === 'game') follow(event.event)
      if (event.type === 'game_status') correctAddress(addressOf('game', {name: (status = event).name}))
    },
  }
}

/**
 * @param {GameEvent} event
 * @returns {{words?: string, shown?: Partial<Decorations>}}
 */
function remarkOn(event) {
  const lead = (/** @type {number} */ by) => `${by >= 0 ? 'You lead' : 'Tengen leads'} by about ${points(Math.abs(by))}`
  switch (event.type) {
    case 'hint': {
      const words = `At full strength Tengen would ${event.line[0] === 'pass' ? 'pass' : `play ${event.line[0]}`}. ${lead(event.lead)} then.`
      return {words, shown: {rings: [{vertex: event.line[0], style: 'better'}]}}
    }
    case 'score':
      return {words: `${lead(event.lead)}. With best play you win ${Math.round(100 * event.win_rate)}% of the time.`, shown: {ownership: ownership(event.owners)}}
    case 'refused':
      return {words: refusalWords(event.refusal)}
    case 'search_failed':
      return {words: `The search has failed: ${event.cause}.`}
    case 'undone':
      return {words: 'Your move is taken back.'}
    case 'disputed':
      return {words: 'The game goes on. Capture what you think is dead, and pass again.'}
    case 'agreed':
      return {shown: {ownership: ownership(event.owners), isCounted: true}}
    default:
      return {}
  }
}

/**
 * @param {Refusal} refusal
 * @returns {string}
 */
function refusalWords(refusal) {
  if (refusal.type === 'illegal') return `${refusal.vertex} is not allowed: ${refusal.cause}.`
  if (refusal.type === 'setting') return `${capitalised(refusal.cause)}.`
  return {
    no_such_point: 'There is no such point on this board.',
    not_your_turn: 'It is not your turn.',
    question_open: 'Answer the question first.',
    no_question: 'That question has been answered.',
    not_counting: 'Stones are marked only at the count.',
    no_stone_to_mark: 'Click a stone to mark it as dead or alive.',
    nothing_to_undo: 'There is no move of yours to take back.',
    nothing_to_redo: 'There is no move to play again.',
    game_over: 'The game is over.',
  }[refusal.type]
}

/**
 * @param {GameState} state
 * @returns {string}
 */
function phaseWords({phase, work}) {
  if (phase.type === 'over') return `${resultWords(phase.result) || 'The game has no result'}.`
  if (!work) return 'Your move.'
  return {move: 'Tengen is thinking…', verdict: 'Counting…', advice: 'Looking at the position…', check: 'Checking your move…'}[work.type]
}

/**
 * @param {GameState} state
 * @returns {string | undefined}
 */
function questionWords({question}) {
  if (question?.type === 'play_on') return 'Tengen resigns, and you win. You may play on to the end.'
  if (question?.type === 'take_back') return lossWords(question)
  if (!question) return undefined
  const {black_points: black, white_points: white, white_bonus: bonus, result} = question
  const count = `Black has ${black}, and White ${white} ${bonus < 0 ? '−' : '+'} ${Math.abs(bonus)}.`
  return `${resultWords(result)}: ${count} Click any stones that are wrongly marked as dead or alive.`
}

/**
 * @param {Judgement} judgement
 * @returns {string}
 */
function lossWords({vertex, grade}) {
  if (grade.type === 'good' || grade.type === 'playable') return `Take ${vertex} back?`
  if (grade.type === 'doubtful') return `${capitalised(vertex)} may lose ${points(grade.loss)}.`
  return `${capitalised(vertex)} loses ${points(grade.loss)}. ${grade.reason?.text ?? ''}`
}

/**
 * @param {GameState} state
 * @returns {Partial<Decorations>}
 */
function questionShown({question}) {
  if (question?.type === 'count') return {ownership: ownership(question.owners), isCounted: true, last: null}
  if (question?.type !== 'take_back') return {}
  return {subjects: question.grade.type === 'mistake' ? stonesInQuestion(question.grade.reason) : [], rings: [{vertex: question.vertex, style: 'ring bad'}]}
}

/**
 * @param {GameState['stones']} owners
 * @returns {number[]}
 */
function ownership(owners) {
  return owners.map(owner => (owner === 'B' ? 1 : owner === 'W' ? -1 : 0))
}

/**
 * @param {GamePlayer} player
 * @param {string} name
 * @param {boolean} isToMove
 * @returns {HTMLElement}
 */
function playerCard({side, prisoners, clock}, name, isToMove) {
  return element(
    'div',
    `card player${isToMove ? ' to-move' : ''}`,
    element('span', {class: `stone ${side}`, role: 'img', 'aria-label': colorName(side)}),
    element('bdi', 'name', name),
    element('small', '', `${prisoners} captured`),
    clock && element('span', {role: 'timer', class: `clock${clock.seconds <= HURRY ? ' bad' : ''}`}, ...clockWords(clock)),
  )
}

/**
 * @param {ClockReading} clock
 * @returns {(Node | string)[]}
 */
function clockWords(clock) {
  const seconds = Math.ceil(clock.seconds)
  const time = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`
  if (clock.type === 'main_time') return [time]
  if (clock.type === 'before_byo_yomi') return [time, element('small', '', ` +${clock.periods}×${clock.period}`)]
  return [time, element('small', '', clock.type === 'canadian' ? ` /${clock.stones}` : ` ×${clock.periods}`)]
}
