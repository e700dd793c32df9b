// Drawing a view, and how keys, clicks and touches lead to the next.

/** @import {ListedMistake, Side} from '../protocol.js' */
/** @import {Words} from '../shared/words.js' */
/** @import {View} from './view.js' */
import {drawBoard, pointAt, vertexOf} from '../shared/board.js'
import {byId, element, update} from '../shared/dom.js'
import {drawGraph, listenToTheGraph} from '../shared/graph.js'
import {listenToTheAddress, noteAddress} from '../shared/history.js'
import {colorName, verdictWords} from '../shared/words.js'
import {playerOf, review, standings} from './data.js'
import {questions, quizPanel} from './quiz.js'
import {sceneOf} from './scenes.js'
import {addressOf, isAsking, lineIn, linesOf, refusal, viewAt} from './view.js'
import {button, lineButtons, lineWords, moveLink, outcomeWords, standingWords, withLinks} from './words.js'

/** A finger that moves this many pixels swipes, and does not tap. */
const SWIPE = 30
const COURSE = {outlooks: standings, mistakes: [...review.black.worst, ...review.white.worst].map(({number}) => number)}

let view = viewAt(location.hash)

/** @returns {{title: string, words: Words, choices: HTMLElement[]}} */
function panel() {
  const judgement = review.moves[view.move - 1]
  if (!judgement) return {title: 'Start', words: ['Step through the game, or pick a mistake.'], choices: []}
  if (view.quiz) return quizPanel(view)
  const title = `Move ${view.move}: ${colorName(judgement.color)} ${judgement.move}`
  const isStronger = playerOf(judgement.color).margin > Math.min(review.black.margin, review.white.margin)
  return {title, words: verdictWords(judgement, isStronger), choices: judgement.mistake ? lineButtons(view) : []}
}

function render() {
  const [{title, words, choices}, line] = [panel(), lineIn(view)]
  byId('move').textContent = title
  update(byId('judgement'), ...(line ? lineWords(view, line) : words))
  update(byId('choices'), ...choices)
  byId('standing').textContent = standingWords(view)
  // A comment may give the answer away.
  byId('comment').replaceChildren(...(isAsking(view) ? [] : withLinks(review.frames[view.move].comment).filter(Boolean)))
  byId('comment').scrollTop = byId('verdict').scrollTop = 0
  byId('mistakes').hidden = byId('course').hidden = view.quiz

  byId('line').ariaPressed = `${line !== undefined && line.name !== 'refutation'}`
  byId('territory').ariaPressed = `${view.territory}`
  const isFirst = !line && (view.quiz || view.move === 0)
  const isLast = line ? view.step === line.moves.length : view.quiz || view.move === review.moves.length
  const disabled = {
    first: isFirst,
    back: isFirst,
    forward: isLast,
    last: isLast,
    next: !review.moves.some(judgement => judgement.mistake) || view.quiz,
    line: linesOf(view.move).length === 0 || isAsking(view),
    territory: view.quiz && !line,
  }
  for (const [id, isDisabled] of Object.entries(disabled)) byId(id).toggleAttribute('disabled', isDisabled)
  for (const entry of byId('mistakes').querySelectorAll('li button')) {
    entry.ariaCurrent = `${entry.getAttribute('data-address') === addressOf({move: view.move})}`
  }
  drawBoard(byId('board'), {width: review.width, height: review.height, ...sceneOf(view)})
  drawGraph(byId('graph'), COURSE, view.move)
}

/**
 * @param {Partial<View>} next
 * @param {'step' | 'jump'} how
 */
function show(next, how) {
  const left = addressOf(view)
  view = viewAt(addressOf(next))
  if (addressOf(view) === left) return
  noteAddress(addressOf(view), how)
  render()
}

/**
 * @param {number} move
 * @param {'step' | 'jump'} how
 */
function goTo(move, how) {
  show({move: Math.max(0, Math.min(move, review.moves.length)), territory: view.territory}, how)
}

/** @param {number} moves Through the line that is shown, or else through the game. */
function step(moves) {
  if (view.line) {
    const next = Math.min(view.step + moves, Number.MAX_SAFE_INTEGER)
    const leaves = view.step === 1 && moves < 0
    show(leaves ? {...view, line: '', step: 0} : {...view, step: Math.max(1, next)}, 'step')
  } else if (!view.quiz) {
    goTo(view.move + moves, Number.isFinite(moves) ? 'step' : 'jump')
  }
}

/** @param {string} line */
function toggleLine(line) {
  const isShown = view.line !== '' && (view.line === 'refutation') === (line === 'refutation')
  if (!isAsking(view)) show({...view, line: isShown ? '' : line, step: 0}, 'step')
}

function goToNextMistake() {
  const mistakes = review.moves.filter(judgement => judgement.mistake)
  const next = mistakes.find(({number}) => number > view.move) ?? mistakes[0]
  if (next && !view.quiz) goTo(next.number, 'jump')
}

/**
 * @param {ListedMistake} mistake
 * @returns {HTMLElement}
 */
function mistakeEntry({number, repeats}) {
  const {move, best, points_lost: lost, cause} = review.moves[number - 1]
  const moves = element('span', '', `${number}. ${move} → `, element('span', 'good', best))
  const entry = button(addressOf({move: number}), moves, element('span', 'bad', `−${lost.toFixed(1)}`))
  const links = repeats.flatMap((repeat, place) => [place > 0 ? ', ' : ' Also at ', moveLink(repeat)])
  return element('li', '', entry, element('small', '', cause?.text ?? '', ...links))
}

/**
 * @param {Side} color
 * @returns {HTMLElement[]} Links to the moves that may be as bad as the listed ones, if there are any.
 */
function unclearNote(color) {
  const unclear = review.moves.filter(judgement => judgement.unclear && judgement.color === color)
  const links = unclear.flatMap(({number}, place) => [place > 0 ? ', ' : 'Too unclear to judge: ', moveLink(number)])
  return links.length > 0 ? [element('p', '', element('small', '', ...links))] : []
}

function describeGame() {
  const colors = /** @type {const} */ (['B', 'W'])
  const names = colors.map(color => {
    const {name, rank} = playerOf(color)
    const who = [name ?? colorName(color), rank].filter(Boolean).join(' ')
    return name === null ? who : `${who} (${colorName(color)})`
  })
  document.title = names.join(' against ')
  byId('players').replaceChildren(element('bdi', '', names[0]), ' against ', element('bdi', '', names[1]))
  const rules = review.rules.startsWith('{') ? 'custom' : review.rules
  const handicap = review.handicap >= 2 && `handicap ${review.handicap}`
  const facts = [outcomeWords(), `${review.width}×${review.height}`, handicap, `${rules} rules`, `komi ${review.komi}`]
  byId('particulars').textContent = [...facts, review.event, review.date].filter(Boolean).join(' · ')
  byId('verdict').classList.toggle('with-comments', review.frames.some(frame => frame.comment))
  byId('caveat').textContent = review.caveat
  byId('credit').textContent = review.credit
  for (const color of colors) {
    const {worst} = playerOf(color)
    const quiz = button(addressOf({move: questions(color)[0], quiz: true}), `Quiz for ${colorName(color)}`)
    const list = worst.length > 0 ? [element('ol', '', ...worst.map(mistakeEntry)), quiz] : [element('p', '', 'None found.')]
    const title = element('h2', '', `${colorName(color)}'s worst mistakes`)
    byId('mistakes').append(element('section', 'card', title, ...list, ...unclearNote(color)))
  }
}

function listenToKeysAndButtons() {
  /** @type {Record<string, () => void>} */
  const buttons = {
    first: () => step(-Infinity),
    back: () => step(-1),
    forward: () => step(1),
    last: () => step(Infinity),
    next: goToNextMistake,
    line: () => toggleLine('1'),
    territory: () => show({...view, territory: !view.territory}, 'step'),
  }
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener('click', action)
  addEventListener('click', event => {
    const target = event.target instanceof Element ? event.target.closest('[data-address], a[href^="#"]') : null
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    const isInList = byId('mistakes').contains(target)
    show(viewAt(target.getAttribute('data-address') ?? target.getAttribute('href') ?? ''), 'jump')
    if (isInList) scrollTo({top: 0})
  })

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    home: buttons.first,
    arrowleft: buttons.back,
    arrowright: buttons.forward,
    end: buttons.last,
    arrowup: () => step(-10),
    arrowdown: () => step(10),
    escape: () => goTo(view.move, 'step'),
    m: buttons.next,
    b: buttons.line,
    r: () => toggleLine('refutation'),
    t: buttons.territory,
  }
  addEventListener('keydown', event => {
    const action = keys[event.key.toLowerCase()]
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    action()
  })
}

/** @param {string} guess An illegal one leaves the question open. */
function guessAt(guess) {
  const reason = refusal(view.move, guess)
  if (reason) update(byId('judgement'), element('span', 'bad', reason), ' Try another move.')
  else show({...view, guess}, 'jump')
}

function listenToThePointer() {
  let pressedAt = 0
  byId('board').addEventListener('pointerdown', event => (pressedAt = event.clientX))
  byId('board').addEventListener('pointerup', event => {
    if (event.button !== 0) return
    const {left, width} = byId('board').getBoundingClientRect()
    const swipe = event.clientX - pressedAt
    if (isAsking(view)) {
      const point = pointAt(byId('board'), review, event)
      if (point !== null && Math.abs(swipe) <= SWIPE) guessAt(vertexOf(review, point))
      return
    }
    const goesOn = Math.abs(swipe) > SWIPE ? swipe < 0 : event.clientX >= left + width / 2
    step(goesOn ? 1 : -1)
  })
  listenToTheGraph(byId('graph'), goTo)
}

describeGame()
listenToKeysAndButtons()
listenToThePointer()
addEventListener('resize', () => drawGraph(byId('graph'), COURSE, view.move))
listenToTheAddress(() => {
  view = viewAt(location.hash)
  render()
})
render()
