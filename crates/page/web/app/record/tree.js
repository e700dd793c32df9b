// The tree of variations, which keeps the present node in its middle.

/** @import {Position} from '../../protocol.js' */
import {shape, update} from '../../shared/dom.js'

const CELL = 26

/**
 * @param {SVGElement} tree
 * @param {Position} position
 * @param {(node: number) => void} goTo
 */
export function drawTree(tree, position, goTo) {
  const {width, height} = tree.getBoundingClientRect()
  const here = position.tree.find(({node}) => node === position.node)
  if (!here || width === 0) return
  /** @type {(index: number, length: number) => number} Where the view begins. */
  const start = (index, length) => Math.max(-0.7 * CELL, index * CELL - length / 2)
  tree.setAttribute('viewBox', `${start(here.column, width)} ${start(here.row, height)} ${width} ${height}`)
  const branches = position.tree.map(({column, row, parent_row: from}) =>
    from === null ? '' : `M${(column - 1) * CELL} ${from * CELL}V${Math.max(from, row - 1) * CELL}L${column * CELL} ${row * CELL}`,
  )
  const nodes = position.tree.map(({node, column, row, side, moves, has_comment: hasComment}) =>
    shape(
      'g',
      {class: `${side ?? 'setup'}${node === position.node ? ' here' : ''}`, transform: `translate(${column * CELL} ${row * CELL})`, onclick: () => goTo(node)},
      shape('circle', {r: 10.5}),
      shape('text', '', side ? `${moves % 1000}` : ''),
      hasComment && shape('circle', {class: 'remark', cx: 8, cy: -8, r: 3}),
    ),
  )
  update(tree, shape('path', {d: branches.join('')}), ...nodes)
}
