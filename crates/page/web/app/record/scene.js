// What the study board shows.

/** @import {Candidate, Line, Position, Side} from '../../protocol.js' */
/** @import {Decorations, Size} from '../../shared/board.js' */
/** @import {Judged} from '../../shared/words.js' */
/** @import {Study} from './state.js' */
import {pointOf} from '../../shared/board.js'
import {stonesInQuestion} from '../../shared/words.js'

/**
 * @param {Candidate} candidate
 * @param {number} rank
 * @returns {{style: string, text: string}}
 */
export function lookOf({points_lost: lost}, rank) {
  const style = rank === 0 ? 'best' : lost < 1 ? 'fine' : lost < 3 ? 'slack' : 'poor'
  return {style, text: lost < 0.05 ? '0' : `−${lost.toFixed(lost < 9.95 ? 1 : 0)}`}
}

/**
 * @param {Study} study
 * @param {Position} position
 * @returns {Decorations}
 */
export function sceneOf(study, position) {
  const {line, analysis, group, quiz} = study
  if (line) return {...played(position, line.stones, line.moves.slice(0, line.steps)), frame: line.frame, subjects: line.subjects}
  if (quiz?.question) {
    const {stones, last_move: last, attempt, answer} = quiz.question
    const rings = [/** @type {const} */ ({vertex: answer?.judgement.best, style: 'better'})]
    const guess = attempt?.line.slice(0, 1) ?? []
    const isAccepted = attempt?.guess.type !== 'played' && attempt?.guess.type !== 'worse'
    // A wrong guess leaves the board as it was, for the next try.
    if (!isAccepted) return {stones, last, rings, marks: guess.map(({vertex}) => ({vertex, symbol: {type: 'cross'}}))}
    const isBest = guess[0]?.vertex === answer?.judgement.best
    return {stones: played(position, stones, guess).stones, last: guess[0]?.vertex ?? last, rings: isBest ? [] : rings}
  }
  const {stones, marks, next_moves: next} = position
  const plain = {stones, marks, last: position.last_move?.vertex, ownership: study.showsTerritory ? analysis?.black_ownership : undefined}
  if (quiz || study.panel === 'edit') return plain
  if (group) return {...plain, subjects: group.stones}
  /** @type {Judged | undefined} */
  const judged = study.panel === 'review' ? position.judged?.judgement : undefined
  if (judged?.mistake) {
    return {...plain, subjects: stonesInQuestion(judged.cause), rings: [{vertex: judged.move, style: 'ring bad'}, {vertex: judged.best, style: 'better'}]}
  }
  const candidates = judged || study.tool !== 'play' ? [] : (analysis?.candidates ?? [])
  const pointed = candidates.find(({vertex}) => vertex === study.pointedAt)
  if (pointed) return played(position, stones, pointed.line)
  return {...plain, next, candidates: candidates.map((it, rank) => ({vertex: it.vertex, ...lookOf(it, rank)}))}
}

/**
 * @param {Study} study
 * @param {Position} position
 * @returns {Side | null} The colour of the stone that a click would put down.
 */
export function sideToPlace({line, quiz, tool}, position) {
  if (quiz) return quiz.question && !line ? quiz.side : null
  if (line) return line.moves[line.steps - 1]?.side === 'B' ? 'W' : 'B'
  return tool === 'play' ? position.to_move : tool === 'B' || tool === 'W' ? tool : null
}

/**
 * @param {Size} size
 * @param {(Side | null)[]} before
 * @param {Line} line
 * @returns {Decorations}
 */
export function played(size, before, line) {
  const stones = [...before]
  /** @type {Map<number, number[]>} */
  const numbers = new Map()
  line.forEach(({side, vertex, captured}, index) => {
    const point = pointOf(size, vertex)
    if (point === null) return
    stones[point] = side
    for (const gone of captured) stones[pointOf(size, gone) ?? point] = null
    numbers.set(point, [...(numbers.get(point) ?? []), index + 1])
  })
  return {stones, numbers}
}
