// Drives Tengen with the library that Sabaki itself uses, in the way that Sabaki does.

import assert from 'node:assert/strict'
import {test} from 'node:test'

import {Controller, ControllerStateTracker} from '@sabaki/gtp'

import {ask, command, tengen} from './gtp.js'

const timeout = 120_000

/**
 * @param {import('node:test').TestContext} context
 * @param {string[]} options
 */
async function attach(context, ...options) {
  const engine = new Controller(tengen, [
    '--threads',
    '1',
    '--seed',
    '1',
    '--playouts',
    '300',
    ...options
  ])
  context.after(() => engine.stop())
  const tracker = new ControllerStateTracker(engine)
  const greeting = ['name', 'version', 'protocol_version', 'list_commands']
  const [name] = await Promise.all(greeting.map(line => ask(engine, line)))
  assert.equal(name, 'Tengen')
  /** @param {number[]} boardsize @param {number} komi @param {string[]} history */
  const show = (boardsize, komi, history) =>
    tracker.sync({boardsize, komi, history: history.map(command)})
  /** @param {string} color */
  const stones = async color =>
    (await ask(engine, `list_stones ${color}`)).split(/\s+/).filter(Boolean).sort()
  return {engine, tracker, show, stones}
}

/**
 * Two walls down a 9x9 board: Black has the five columns on the left, White the other four.
 */
function walls() {
  const moves = [1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap(row => [`play W F${row}`, `play B E${row}`])
  return [...moves, 'play W pass', 'play B pass']
}

/**
 * Sabaki loses a candidate that is not key-value pairs followed by a variation.
 * @param {string} line
 */
function assertCandidates(line) {
  const candidates = line.split(/\s*info\s+/).slice(1)
  assert.ok(candidates.length > 0)
  for (const candidate of candidates) {
    assert.match(candidate, /^move \w+( \w+ \S+)+ pv( ([A-T]\d+|pass))+$/)
    assert.match(candidate, / visits \d+ /)
    assert.match(candidate, / winrate [01]\.\d+ /)
    assert.match(candidate, / scoreLead -?\d+\.\d+ /)
  }
}

test('plays a whole game against itself', {timeout}, async context => {
  const {engine, tracker, show} = await attach(context, '--no-resign')
  assert.equal(await tracker.knowsCommand('genmove_analyze'), false)
  assert.equal(await tracker.knowsCommand('kata-genmove_analyze'), true)
  await show([7, 7], 9, [])
  /** @type {string[]} */
  const moves = []
  while (moves.slice(-2).join() !== 'pass,pass') {
    assert.ok(moves.length < 200, 'the game does not end')
    const lines = (await ask(engine, `kata-genmove_analyze ${'BW'[moves.length % 2]} 50`)).split(
      '\n'
    )
    assert.match(lines.at(-1) ?? '', /^play ([A-G][1-7]|pass)$/)
    lines.slice(0, -1).forEach(assertCandidates)
    moves.push(lines[lines.length - 1].slice('play '.length))
  }
  assert.ok(moves.length > 10)
  assert.equal(tracker.state.history.length, moves.length)
})

test('analyses until it is interrupted', {timeout}, async context => {
  const {engine, tracker, show} = await attach(context)
  assert.equal(await tracker.knowsCommand('analyze'), false)
  await show([9, 9], 7.5, ['play B E5'])
  /** @type {Promise<string> | undefined} */
  let interruption
  const {error, content} = await engine.sendCommand(command('kata-analyze W 10'), ({line}) => {
    if (line.startsWith('info ')) interruption ??= ask(engine, 'protocol_version')
  })
  assert.ok(!error)
  content.trim().split('\n').forEach(assertCandidates)
  assert.equal(await interruption, '2')
})

test('steps back over a capture and into a variation', {timeout}, async context => {
  const {show, stones} = await attach(context)
  const game = ['play B E5', 'play W C3', 'play B A2', 'play W A1', 'play B B1']
  await show([9, 9], 7.5, game)
  assert.deepEqual(await stones('white'), ['C3'])
  await show([9, 9], 7.5, [...game.slice(0, -1), 'play B G7'])
  assert.deepEqual(await stones('white'), ['A1', 'C3'])
})

test('plays on a rectangular board', {timeout}, async context => {
  const {engine, show} = await attach(context)
  await show([13, 5], 7.5, ['play B L3'])
  assert.match(await ask(engine, 'genmove W'), /^[A-HJ-N][1-5]$/)
})

test('counts a Fox game, whose komi is written as 375', {timeout}, async context => {
  const {engine, show} = await attach(context)
  await show([9, 9], 375, walls())
  // 45 points against 36 and 7.5.
  assert.equal(await ask(engine, 'final_score'), 'B+1.5')
})

test('counts a Japanese handicap game', {timeout}, async context => {
  const {engine, show} = await attach(context, '--rules', 'japanese')
  await show([9, 9], 0.5, ['set_free_handicap C3 C7', ...walls()])
  // 34 points of territory against 27 and 0.5, with nothing for the handicap.
  assert.equal(await ask(engine, 'final_score'), 'B+6.5')
})

test('takes the black stones of a problem for no handicap', {timeout}, async context => {
  const {engine, show} = await attach(context, '--rules', 'chinese')
  const column = (/** @type {string} */ letter) =>
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map(row => letter + row)
  const white = column('F').map(vertex => `play W ${vertex}`)
  await show([9, 9], 0, [`set_free_handicap ${column('E').join(' ')}`, ...white])
  assert.equal(await ask(engine, 'final_score'), 'B+9')
})
