// One 9x9 game on the stand-in server. GNU Go checks the bot's moves and plays the other side.

import assert from 'node:assert/strict'

import {Controller} from '@sabaki/gtp'

import {ask} from './gtp.js'

export const BOT = {id: 1, username: 'tengen'}
const VISITOR = {id: 2, username: 'visitor'}
const COLUMNS = 'ABCDEFGHJ'
const LETTERS = 'abcdefghi'

/**
 * @typedef {object} Terms
 * @property {number} id
 * @property {'black' | 'white'} botColor
 * @property {object} timeControl as OGS describes it
 * @property {object} time each side's clock, which the stand-in never runs down
 * @property {string[]} [fixedHandicap] as pairs of letters
 * @property {number} [freeHandicap]
 */

/** @param {number[]} point */
const toVertex = ([x, y]) => (x < 0 ? 'pass' : `${COLUMNS[x]}${9 - y}`)
/** @param {string} vertex */
const fromVertex = vertex =>
  /^pass$/i.test(vertex) ? [-1, -1] : [COLUMNS.indexOf(vertex[0]), 9 - Number(vertex.slice(1))]
/** @param {string} letters */
const fromLetters = letters => [...letters].map(letter => LETTERS.indexOf(letter))

export class Game {
  /** @type {number[][]} */
  moves = []
  /** @type {string[]} */
  chat = []
  phase = 'play'
  winner = 0
  outcome = ''
  gnugo = new Controller(
    'gnugo',
    '--mode gtp --seed 1 --level 1 --never-resign --chinese-rules'.split(' ')
  )

  /**
   * @param {Terms} terms
   * @param {(name: string, data: object) => void} push sends a message to the bot
   */
  constructor(terms, push) {
    this.terms = terms
    this.push = (/** @type {string} */ name, /** @type {object} */ data) =>
      push(`game/${terms.id}/${name}`, data)
    this.handicap = terms.freeHandicap ?? terms.fixedHandicap?.length ?? 0
    this.komi = this.handicap > 0 ? 0.5 : 7.5
    this.players =
      terms.botColor === 'black' ? {black: BOT, white: VISITOR} : {black: VISITOR, white: BOT}
  }

  async begin() {
    await ask(this.gnugo, 'boardsize 9')
    await ask(this.gnugo, `komi ${this.komi}`)
    for (const stone of this.terms.fixedHandicap ?? []) {
      await ask(this.gnugo, `play black ${toVertex(fromLetters(stone))}`)
    }
    await this.visitorMoves(() => {})
  }

  /** @returns {'black' | 'white'} */
  get toMove() {
    const {freeHandicap = 1, fixedHandicap} = this.terms
    const turn = Math.max(0, this.moves.length - (freeHandicap - 1)) + (fixedHandicap ? 1 : 0)
    return turn % 2 === 0 ? 'black' : 'white'
  }

  get clock() {
    return {
      current_player: this.players[this.toMove].id,
      black_player_id: this.players.black.id,
      white_player_id: this.players.white.id,
      last_move: Date.now(),
      black_time: this.terms.time,
      white_time: this.terms.time
    }
  }

  describe() {
    const {id, timeControl, fixedHandicap, freeHandicap} = this.terms
    const {phase, komi, handicap, players, moves, clock, winner, outcome} = this
    this.push('gamedata', {
      ...{phase, komi, handicap, players, moves, clock, winner, outcome},
      game_id: id,
      width: 9,
      height: 9,
      time_control: {speed: 'live', ...timeControl},
      free_handicap_placement: freeHandicap !== undefined,
      initial_player: fixedHandicap ? 'white' : 'black',
      initial_state: {black: fixedHandicap?.join('') ?? '', white: ''}
    })
  }

  /** @param {string} letters */
  async botMoves(letters) {
    assert.equal(this.toMove, this.terms.botColor, 'the bot moved out of turn')
    assert.ok(this.moves.length < 250, 'the game does not end')
    assert.match(letters, /^([a-i]{2}|\.\.)$/)
    const point = fromLetters(letters)
    await ask(this.gnugo, `play ${this.toMove} ${toVertex(point)}`)
    await this.record(point, () => this.announce())
    await this.visitorMoves(() => this.announce())
  }

  /** @param {() => void} announce */
  async visitorMoves(announce) {
    while (this.phase === 'play' && this.toMove !== this.terms.botColor) {
      await this.record(fromVertex(await ask(this.gnugo, `genmove ${this.toMove}`)), announce)
    }
  }

  /**
   * @param {number[]} point
   * @param {() => void} announce
   */
  async record(point, announce) {
    const isOver = point[0] < 0 && this.moves.at(-1)?.[0] === -1
    this.moves.push([...point, 0])
    if (!isOver) return announce()
    const score = await ask(this.gnugo, 'final_score')
    this.winner = this.players[score.startsWith('B') ? 'black' : 'white'].id
    this.outcome = `${score.slice(2)} points`
    this.phase = 'finished'
    this.describe()
  }

  announce() {
    this.push('clock', this.clock)
    this.push('move', {move_number: this.moves.length, move: this.moves.at(-1)})
  }
}
