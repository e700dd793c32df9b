// All that the study board's parts show, and how they ask for a change.

/** @import {Analysis, Edit, Graph, GroupQuestion, Line, Position, Quiz, RecordStatus, ReviewSummary, Side, StudyCommand, Vertex} from '../../protocol.js' */
import {send} from '../shell.js'

/**
 * A line that is laid over the board, of which `steps` moves are shown. It begins at a `node` with these `stones`.
 * @typedef {{title: string, node: number, stones: (Side | null)[], moves: Line, steps: number, frame?: Vertex[], subjects?: Vertex[]}} OpenLine
 * @typedef {'play' | 'ask' | Side | 'triangle' | 'square' | 'circle' | 'cross' | 'label'} Tool
 */

export class Study {
  /** @type {Position | undefined} */
  position
  /** @type {RecordStatus | undefined} */
  status
  /** @type {Analysis | undefined} */
  analysis
  /** @type {Graph} */
  graph = {outlooks: [], mistakes: []}
  /** @type {ReviewSummary | null} */
  summary = null
  /** @type {GroupQuestion | null} */
  group = null
  /** @type {Quiz | null} */
  quiz = null

  /** @type {'analysis' | 'review' | 'edit'} */
  panel = 'analysis'
  /** @type {Tool} What a click on the board does. */
  tool = 'play'
  label = ''
  analyses = true
  showsTerritory = false
  /** @type {OpenLine | undefined} */
  line
  /** @type {Vertex | null} The point that the person is pointing at. */
  pointedAt = null
  /** Why the last guess in the quiz was not allowed. */
  refusal = ''
  /** @type {'step' | 'jump'} How the next position enters the browser's history. */
  how = 'step'

  /**
   * @param {() => void} render
   * @param {() => void} beforeACommand
   */
  constructor(render, beforeACommand) {
    this.render = render
    this.beforeACommand = beforeACommand
  }

  /** @param {Partial<Study>} changes */
  change(changes) {
    Object.assign(this, changes)
    this.render()
  }

  /**
   * @param {StudyCommand} command
   * @param {'step' | 'jump'} [how]
   * @returns {boolean} Whether it could be sent.
   */
  tell(command, how = 'step') {
    this.beforeACommand()
    this.how = how
    return send({type: 'study', command})
  }

  /**
   * @param {Edit} edit
   * @returns {boolean}
   */
  edit(edit) {
    return this.position !== undefined && this.tell({type: 'edit', node: this.position.node, edit})
  }

  /**
   * Adds as much of the open line as is shown to the record, and then a move.
   * @param {Vertex | null} vertex
   * @returns {boolean}
   */
  play(vertex) {
    const {line} = this
    this.line = undefined
    this.pointedAt = null
    if (!line) return this.edit({type: 'play', line: [], vertex})
    const moves = line.moves.slice(0, line.steps).map(({side, vertex}) => ({side, vertex}))
    return this.tell({type: 'edit', node: line.node, edit: {type: 'play', line: moves, vertex}})
  }

  /** @param {number} by Through the open line, or else through the record. */
  step(by) {
    const {line} = this
    if (!line) return void (this.quiz || this.tell({type: 'step', nodes: by}))
    const leaves = line.steps === 1 && by < 0
    this.change({line: leaves ? undefined : {...line, steps: Math.max(1, Math.min(line.steps + by, line.moves.length))}})
  }

  /** @param {Omit<OpenLine, 'steps'>} line Opens at its first move, or closes if it is open. */
  toggleLine(line) {
    this.change({line: this.line?.title === line.title ? undefined : {...line, steps: 1}})
  }
}
