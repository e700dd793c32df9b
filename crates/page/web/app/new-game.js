// The terms of a new game, beside an empty board on which a click begins it.

/** @import {ClockTerms, Terms} from '../protocol.js' */
/** @import {Screen} from './shell.js' */
import {element} from '../shared/dom.js'
import {colorName} from '../shared/words.js'
import {Goban} from './goban.js'
import {addressOf} from './routes.js'
import {button, capitalised, choice, field, handover, redraw, send, told} from './shell.js'

const USUAL_SIDES = [9, 13, 19]
const SIDES = [...USUAL_SIDES, ...Array.from({length: 21}, (_, index) => index + 5).filter(side => !USUAL_SIDES.includes(side))]
/** These are spelt otherwise than by a capital letter. */
const RULES = /** @type {Record<string, string | undefined>} */ ({aga: 'AGA', bga: 'BGA', 'new-zealand': 'New Zealand', 'tromp-taylor': 'Tromp-Taylor'})

/**
 * @param {string} name
 * @returns {string}
 */
export function rulesWords(name) {
  return RULES[name] ?? capitalised(name).replace(/-(kgs|ogs|cgos)$/, (_, server) => ` (${server.toUpperCase()})`)
}

/**
 * @param {Terms} terms
 * @returns {string}
 */
export function termsWords({width, height, rank, side, handicap}) {
  const stones = handicap > 1 ? `, ${handicap} stones` : handicap === 1 ? ', no komi' : ''
  return `${width}×${height} against ${rank ?? 'full strength'}${side ? ` as ${colorName(side)}` : ''}${stones}`
}

/** @returns {Screen} */
export function newGameScreen() {
  const {last, suggested} = told.preferences
  const sizes = [...SIDES.map(side => `${side}×${side}`), ...[last, suggested ?? last].map(it => `${it.width}×${it.height}`)]
  /** @type {(name: string, min: number, max: number, step?: string) => HTMLInputElement} */
  const number = (name, min, max, step = '1') => element('input', {name, type: 'number', min, max, step, required: ''})
  const controls = {
    size: choice('size', [...new Set(sizes)].map(size => [size, size])),
    rank: choice('rank', [...told.welcome.ranks.map(rank => /** @type {[string, string]} */ ([rank, rank])), ['', 'Full strength']]),
    side: choice('side', [['B', 'Black'], ['W', 'White'], ['', 'By lot']]),
    handicap: choice('handicap', Array.from({length: 10}, (_, stones) => [stones, ['None', 'No komi'][stones] ?? `${stones} stones`])),
    rules: choice('rules', told.welcome.rules.map(name => [name, rulesWords(name)])),
    komi: element('input', {name: 'komi', type: 'number', step: 0.5, placeholder: 'As the rules say'}),
    clock: choice('clock', [['', 'None'], ['absolute', 'Sudden death'], ['byo_yomi', 'Byo-yomi'], ['canadian', 'Canadian'], ['fischer', 'Fischer']]),
    minutes: number('minutes', 0, 1440, 'any'),
    count: number('count', 1, 100),
    seconds: number('seconds', 0, 86400),
  }
  const teach = element('input', {name: 'teach', type: 'checkbox'})
  const [countField, secondsField] = [field('', controls.count), field('', controls.seconds)]
  let isAskedFor = false
  const offers = element('div', 'offers')

  /** @param {Terms} terms */
  function fill({width, height, rank, side, handicap, rules, komi, clock, teach: teaches}) {
    const overtime = {periods: 3, stones: undefined, period: 30, increment: undefined, ...clock?.overtime}
    const values = {
      size: `${width}×${height}`, rank, side, handicap, rules, komi,
      clock: clock && (clock.overtime?.type ?? 'absolute'),
      minutes: (clock?.main ?? 600) / 60,
      count: overtime.stones ?? overtime.periods,
      seconds: overtime.increment ?? overtime.period,
    }
    for (const [name, control] of Object.entries(controls)) control.value = `${values[/** @type {keyof controls} */ (name)] ?? ''}`
    teach.checked = teaches
    render()
  }

  /** @returns {ClockTerms | null} */
  function chosenClock() {
    const [type, count, period] = [controls.clock.value, controls.count.valueAsNumber, controls.seconds.valueAsNumber]
    const main = Math.round(60 * controls.minutes.valueAsNumber)
    if (type === 'byo_yomi') return {main, overtime: {type, periods: count, period}}
    if (type === 'canadian') return {main, overtime: {type, stones: count, period}}
    if (type === 'fischer') return {main, overtime: {type, increment: period}}
    return type ? {main, overtime: null} : null
  }

  /** @returns {Terms} */
  function chosenTerms() {
    const {size, rank, side, handicap, rules, komi} = controls
    const [width, height] = size.value.split('×').map(Number)
    return {
      width, height,
      side: side.value === 'B' || side.value === 'W' ? side.value : null,
      rank: rank.value || null,
      handicap: Number(handicap.value),
      komi: komi.value === '' ? null : komi.valueAsNumber,
      rules: rules.value,
      clock: chosenClock(),
      teach: teach.checked,
    }
  }

  /** @returns {boolean} Whether the person has the first move, on an empty board. */
  function movesFirst() {
    return chosenTerms().side === 'B' && chosenTerms().handicap < 2
  }

  /**
   * @param {string} [firstMove]
   * @returns {boolean} Whether the game has been asked for.
   */
  function begin(firstMove) {
    // A double click must not begin two games.
    if (isAskedFor || !form.reportValidity()) return false
    isAskedFor = send({type: 'new_game', terms: chosenTerms()})
    handover.firstMove = isAskedFor ? firstMove : undefined
    return isAskedFor
  }

  function startOver() {
    ;[isAskedFor, handover.firstMove] = [false, undefined]
    render()
  }

  function render() {
    const [{width, height}, type] = [chosenTerms(), controls.clock.value]
    goban.show({width, height, stones: Array(width * height).fill(null)}, movesFirst() ? 'B' : null)
    controls.minutes.disabled = !type
    controls.count.disabled = type !== 'byo_yomi' && type !== 'canadian'
    controls.seconds.disabled = !type || type === 'absolute'
    countField.children[0].textContent = type === 'canadian' ? 'Stones a period' : 'Periods'
    secondsField.children[0].textContent = type === 'fischer' ? 'Seconds added a move' : 'Seconds a period'
    const {suggested: next, adjourned} = told.preferences
    redraw(
      offers,
      !next && element('a', {class: 'button', href: addressOf('lesson', {name: 'liberties'})}, 'Never played? Learn the rules'),
      next && button(`Suggested: ${termsWords(next)}`, () => fill(next)),
      adjourned && element('a', {class: 'button', href: addressOf('game', {name: adjourned})}, 'Go on with your unfinished game'),
    )
  }

  const goban = new Goban(vertex => begin(movesFirst() ? vertex : undefined))
  const form = element(
    'form',
    {class: 'panel', onchange: render, onsubmit: event => (event.preventDefault(), begin())},
    element('header', '', element('h1', '', 'A game against Tengen'), element('button', 'primary', 'Start')),
    element(
      'div',
      'card fields',
      field('Board', controls.size), field("Tengen's rank", controls.rank),
      field('You play', controls.side), field('Handicap', controls.handicap),
      field('Rules', controls.rules), field('Komi', controls.komi),
      field('Clock', controls.clock), field('Minutes each', controls.minutes),
      countField, secondsField,
      element('label', 'check', teach, 'Teach me: offer to take a large loss back'),
    ),
    offers,
  )
  document.title = 'New game · Tengen'
  fill(last)
  return {root: element('div', 'stage', goban.root, form), arrive: startOver, receive: ({type}) => (type === 'refused' ? startOver() : render())}
}
