// The board. Points are numbered row by row from the top left, and are one unit apart.

const COLUMNS = 'ABCDEFGHJKLMNOPQRSTUVWXYZ'

/**
 * @param {string} vertex
 * @returns {number | null} The point, or null for a pass.
 */
function pointOf(vertex) {
  if (vertex === 'pass') return null
  return (review.height - Number(vertex.slice(1))) * review.width + COLUMNS.indexOf(vertex[0])
}

/**
 * @param {MouseEvent} event
 * @returns {string | null} The vertex under the pointer.
 */
function vertexOnBoard(event) {
  const board = /** @type {SVGSVGElement} */ (document.querySelector('svg#board'))
  const place = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse())
  const [x, y] = [place.x, place.y].map(Math.round)
  return x >= 0 && x < review.width && y >= 0 && y < review.height ? COLUMNS[x] + (review.height - y) : null
}

/**
 * @param {number} point
 * @returns {{x: number, y: number}}
 */
function placeOf(point) {
  return {x: point % review.width, y: Math.floor(point / review.width)}
}

/**
 * @param {number} point
 * @param {number} r
 * @param {string} style
 * @returns {Element}
 */
function disc(point, r, style) {
  const {x, y} = placeOf(point)
  return shape('circle', {cx: x, cy: y, r, class: style})
}

/**
 * @param {number} side
 * @returns {number[]} The lines that have star points.
 */
function starLines(side) {
  if (side < 7) return []
  const edge = side >= 13 ? 3 : 2
  return side % 2 === 1 && side >= 15 ? [edge, (side - 1) / 2, side - 1 - edge] : [edge, side - 1 - edge]
}

/** @returns {Element[]} */
function emptyBoard() {
  const {width, height} = review
  const columns = Array.from({length: width}, (_, x) => x)
  const rows = Array.from({length: height}, (_, y) => y)
  const lines = [...columns.map(x => `M${x} 0V${height - 1}`), ...rows.map(y => `M0 ${y}H${width - 1}`)]
  const stars = starLines(height).flatMap(y => starLines(width).map(x => y * width + x))
  if (width % 2 === 1 && height % 2 === 1) stars.push((width * height - 1) / 2)
  return [
    shape('path', {d: lines.join(''), class: 'grid'}),
    ...stars.map(point => disc(point, 0.1, 'star')),
    ...columns.map(x => shape('text', {x, y: height - 0.2, class: 'coordinate'}, COLUMNS[x])),
    ...rows.map(y => shape('text', {x: -0.8, y, class: 'coordinate'}, height - y)),
  ]
}

/**
 * Puts a stone on the board and takes off what it captures.
 * @param {string[]} stones
 * @param {number} point
 * @param {string} stone
 */
function place(stones, point, stone) {
  /** @type {(from: number) => number[]} */
  const neighbours = from => {
    const {x} = placeOf(from)
    const beside = [x > 0 ? from - 1 : -1, x < review.width - 1 ? from + 1 : -1]
    return [from - review.width, from + review.width, ...beside].filter(next => next in stones)
  }
  stones[point] = stone
  // The stone's own chain comes last, for rules that allow suicide.
  for (const start of [...neighbours(point).filter(next => stones[next] !== stone), point]) {
    const chain = new Set([start])
    for (const member of chain) {
      neighbours(member).filter(next => stones[next] === stones[start]).forEach(next => chain.add(next))
    }
    const breathes = [...chain].flatMap(neighbours).some(next => stones[next] === '.')
    if (!breathes) chain.forEach(member => (stones[member] = '.'))
  }
}

/**
 * @param {string[]} stones
 * @returns {Element[]}
 */
function stoneShapes(stones) {
  return stones.flatMap((stone, point) => (stone === '.' ? [] : disc(point, 0.475, stone === 'X' ? 'black' : 'white')))
}

/**
 * A square on every point that is expected to change hands or become territory, larger when surer.
 * @param {string} owners
 * @param {string[]} stones
 * @returns {Element[]}
 */
function territoryShapes(owners, stones) {
  return [...owners].flatMap((digit, point) => {
    const black = Number(digit) / 4 - 1
    if (Math.abs(black) < 0.3 || stones[point] === (black > 0 ? 'X' : 'O')) return []
    const {x, y} = placeOf(point)
    const side = 0.5 * Math.abs(black)
    const square = {x: x - side / 2, y: y - side / 2, width: side, height: side}
    return shape('rect', {...square, class: black > 0 ? 'black' : 'white'})
  })
}

/**
 * @param {Judgement} judgement
 * @returns {string[]}
 */
function stonesBefore(judgement) {
  return [...frameBefore(judgement.number).stones]
}

/**
 * Plays `moves` in the place of a move.
 * @param {Judgement} judgement
 * @param {string[]} moves
 * @returns {{stones: string[], numbers: Map<number, number[]>}} For each point, the moves played there.
 */
function playOut(judgement, moves) {
  const stones = stonesBefore(judgement)
  /** @type {Map<number, number[]>} */
  const numbers = new Map()
  moves.forEach((vertex, index) => {
    const point = pointOf(vertex)
    if (point === null) return
    place(stones, point, (index % 2 === 0) === (judgement.color === 'B') ? 'X' : 'O')
    numbers.set(point, [...(numbers.get(point) ?? []), index + 1])
  })
  return {stones, numbers}
}

/**
 * A captured stone leaves its number behind, and a point that was played twice shows both.
 * @param {View} view
 * @param {Line} line
 * @returns {Element[]}
 */
function lineShapes(view, line) {
  const {stones, numbers} = playOut(review.moves[view.move - 1], line.moves.slice(0, view.step))
  const labels = [...numbers].flatMap(([point, played]) => {
    const ink = {X: 'white', O: 'black'}[stones[point]] ?? 'plain'
    const style = played.length > 1 ? {style: `font-size: ${1.3 / (played.join('·').length + 0.5)}px`} : undefined
    const label = shape('text', {...placeOf(point), class: `${ink} number`, ...style}, played.join('·'))
    return stones[point] === '.' ? [disc(point, 0.42, 'captured'), label] : [label]
  })
  const territory = view.territory ? territoryShapes(line.owners, stones) : []
  return [...stoneShapes(stones), ...territory, ...labels]
}

/**
 * @param {string | null | undefined} vertex
 * @param {number} r
 * @param {string} style
 * @returns {Element[]}
 */
function mark(vertex, r, style) {
  const point = pointOf(vertex ?? 'pass')
  return point === null ? [] : [disc(point, r, style)]
}

/**
 * @param {View} view
 * @returns {Element[]}
 */
function quizShapes(view) {
  const judgement = review.moves[view.move - 1]
  if (isAsking(view)) {
    // A set-up may have taken the last stone away.
    const [stones, last] = [stonesBefore(judgement), review.moves[view.move - 2]?.move ?? 'pass']
    return [...stoneShapes(stones), ...(stones[pointOf(last) ?? -1] === '.' ? [] : mark(last, 0.25, 'ring'))]
  }
  const {stones} = playOut(judgement, [view.guess])
  return [...stoneShapes(stones), ...mark(judgement.best, 0.4, 'better'), ...mark(view.guess, 0.25, 'ring')]
}

/**
 * @param {View} view
 * @returns {Element[]}
 */
function positionShapes({move, territory}) {
  const [frame, judgement] = [review.frames[move], review.moves[move - 1]]
  const stones = [...frame.stones]
  const shapes = [...stoneShapes(stones), ...(territory ? territoryShapes(frame.owners, stones) : [])]
  if (!judgement?.mistake) return [...shapes, ...mark(judgement?.move, 0.25, 'ring')]
  const group = judgement.cause?.kind === 'group' ? mark(judgement.cause.point, 0.55, 'subject') : []
  return [...shapes, ...mark(judgement.move, 0.25, 'ring bad'), ...mark(judgement.best, 0.4, 'better'), ...group]
}

/** @param {View} view */
function drawBoard(view) {
  const line = lineIn(view)
  const shapes = line ? lineShapes(view, line) : view.quiz ? quizShapes(view) : positionShapes(view)
  byId('board').setAttribute('viewBox', `-1.2 -0.8 ${review.width + 1} ${review.height + 1}`)
  byId('board').replaceChildren(...emptyBoard(), ...shapes)
}
