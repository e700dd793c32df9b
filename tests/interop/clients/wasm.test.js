// Drives the sessions as WebAssembly, through their JSON alone. `.ci/wasm` builds the module from
// tests/wasm, and names its folder in TENGEN_WASM.

import assert from 'node:assert/strict'
import {readFileSync} from 'node:fs'
import {createRequire} from 'node:module'
import test from 'node:test'

const MODULE = `${process.env.TENGEN_WASM}/tengen_wasm_tests`
const {AnySession, evaluate, kernel} = createRequire(import.meta.url)(`${MODULE}.js`)

/** @typedef {{handle(command: string): string, step(): string, isBusy(): boolean}} Session */
/** @typedef {Record<string, any>} Message */
/** @typedef {'B' | 'W' | null} Stone */

const NETWORK = {name: 'the network', hasNetwork: true, visits: 4}
const PLAYOUTS = {name: 'playouts', hasNetwork: false, visits: 500}
const SIDE = 9

/**
 * Sends a command, and steps the session until it waits for the next one.
 * @param {Session} session
 * @param {Message} [command]
 * @returns {Message[]} The events.
 */
function run(session, command) {
  const events = command ? JSON.parse(session.handle(JSON.stringify(command))) : []
  while (session.isBusy()) events.push(...JSON.parse(session.step()))
  return events
}

/**
 * @param {Message[]} events
 * @param {string} type
 */
function last(events, type) {
  const event = events.findLast((event) => event.type === type)
  assert.ok(event, `no ${type} in ${JSON.stringify(events)}`)
  return event
}

/**
 * The area of one colour: its stones, and the empty points that reach no stone of the other.
 * @param {Stone[]} stones
 * @param {Stone} color
 */
function area(stones, color) {
  const theirs = new Set([...stones.keys()].filter((at) => stones[at] && stones[at] !== color))
  // A set's iterator also visits what is added on the way, which makes this a flood fill.
  for (const at of theirs) {
    const beside = [at - SIDE, at + SIDE]
    if (at % SIDE > 0) beside.push(at - 1)
    if (at % SIDE < SIDE - 1) beside.push(at + 1)
    for (const next of beside) if (stones[next] === null) theirs.add(next)
  }
  return stones.length - theirs.size
}

/**
 * Has the network play Black against playouts, each as the person in the other's session.
 * @param {number} mostMoves
 */
function playGame(mostMoves) {
  const terms = JSON.stringify({width: SIDE, height: SIDE, komi: 7.5})
  const sessions = [NETWORK, PLAYOUTS].map(({hasNetwork, visits}) => {
    const options = {human: hasNetwork ? 'W' : 'B', strength: 'level 10'}
    return AnySession.game(hasNetwork, visits, terms, JSON.stringify(options))
  })
  /** @type {string[]} */
  const moves = [last(run(sessions[0]), 'played').vertex]
  while (moves.length < mostMoves) {
    const events = run(sessions[moves.length % 2], {type: 'play', vertex: moves.at(-1)})
    if (moves.at(-1) === 'pass' && moves.at(-2) === 'pass') break
    moves.push(last(events, 'played').vertex)
  }
  return {sessions, moves}
}

test('a seeded game on 9x9 is played to its count', () => {
  const {sessions, moves} = playGame(200)
  assert.ok(moves.length > 30 && moves.length < 200, moves.join(' '))
  assert.deepEqual(playGame(6).moves, moves.slice(0, 6))

  const results = sessions.map((session) => {
    const {stones, question} = last(run(session, {type: 'state'}), 'state')
    assert.equal(question.type, 'count')
    /** @type {Stone[]} */
    const living = stones.map((/** @type {Stone} */ stone, /** @type {number} */ at) =>
      stone === question.owners[at] ? stone : null,
    )
    const lead = area(living, 'B') - area(living, 'W') - 7.5
    const {result} = last(run(session, {type: 'answer', yes: true}), 'ended')
    assert.equal(result, lead > 0 ? `B+${lead}` : `W+${-lead}`)
    return result
  })
  assert.equal(results[0], results[1], 'the network and playouts agree on the dead stones')
  assert.match(results[0], /^B/, 'the network beats so few playouts')
})

for (const {name, hasNetwork, visits} of [NETWORK, PLAYOUTS]) {
  // 9 . . . O X
  // 8 O O O O X
  // 7 X X X X X
  //   A B C D E
  test(`a problem is solved beside ${name}`, () => {
    const problem = '(;SZ[9]AW[ab:db][da]AB[ac:ec][ea:eb]C[Black to kill])'
    const drill = AnySession.drill(hasNetwork, visits, problem.repeat(2))
    assert.match(last(run(drill), 'question').task, /kill/)
    assert.equal(last(run(drill, {type: 'hint'}), 'hint').vertex, 'B9')

    assert.match(last(run(drill, {type: 'play', vertex: 'B9'}), 'ended').text, /^Solved.*dead \(proved\)/)
    run(drill, {type: 'next'})
    assert.match(last(run(drill, {type: 'play', vertex: 'A9'}), 'ended').text, /^Failed.*The move was B9/)
    assert.deepEqual(last(run(drill, {type: 'next'}), 'score'), {type: 'score', solved: 1, failed: 1, unjudged: 0})
  })

  // Move 1 gives atari, and Black, who could capture at D1, plays A7 instead.
  //
  // 7 2 . X . O . .
  // 6 . . X . O . .
  // 5 . X X X O O O
  // 4 . X O O X X O
  // 3 . X O O X X O
  // 2 . X O O X X O
  // 1 . X X 3 X 1 O
  //   A B C D E F G
  test(`a review with ${name} finds the blunder`, () => {
    const sgf = `(;SZ[7]KM[0.5]AB[ca:cc][bc:bg][dc][cg][ed:ff][eg]AW[ea:ec][fc][gc:gg][cd:df]PL[W]
      ;W[fg];B[aa];W[dg])`
    const events = run(AnySession.review(hasNetwork, visits), {type: 'start', sgf})
    assert.equal(last(events, 'progress').share, 1)
    const {black, moves} = last(events, 'finished').review.findings
    assert.deepEqual([black.worst[0].number, moves[1].best], [2, 'D1'])
    assert.ok(moves[1].points_lost > 10, JSON.stringify(moves[1]))
  })
}

test('the vector kernel is used, and agrees with plain floats', () => {
  assert.equal(kernel(), 'wasm')
  /** @type {Float32Array[]} */
  const [fast, plain] = [evaluate(false), evaluate(true)]
  const errors = fast.map((value, index) => Math.abs(value - plain[index]))
  assert.ok(Math.max(...errors) < 0.03 && Math.max(...plain) > 0.3, `${Math.max(...errors)}`)
})

test("the module carries the network's weights, and not the prior's", () => {
  const module = readFileSync(`${MODULE}_bg.wasm`)
  /** @param {string} path */
  const carries = (path) => {
    const file = readFileSync(new URL(`../../../crates/${path}`, import.meta.url))
    return module.includes(file.subarray(1_000_000, 1_000_256))
  }
  assert.deepEqual([carries('puct/builtin.bin'), carries('playout/prior.bin')], [true, false])
})
