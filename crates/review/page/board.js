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
 * @param {Frame} frame
 * @returns {Element[]}
 */
function territoryShapes(frame) {
  return [...frame.owners].flatMap((digit, point) => {
    const black = Number(digit) / 4 - 1
    if (Math.abs(black) < 0.3 || frame.stones[point] === (black > 0 ? 'X' : 'O')) return []
    const {x, y} = placeOf(point)
    const side = 0.5 * Math.abs(black)
    const square = {x: x - side / 2, y: y - side / 2, width: side, height: side}
    return shape('rect', {...square, class: black > 0 ? 'black' : 'white'})
  })
}

/**
 * The position before a move, with the better line numbered on it.
 * @param {Judgement} judgement
 * @returns {Element[]}
 */
function lineShapes(judgement) {
  const stones = [...review.frames[judgement.number - 1].stones]
  /** @type {Map<number, number>} */
  const numbers = new Map()
  judgement.best_line.forEach((vertex, index) => {
    const point = pointOf(vertex)
    if (point === null) return
    place(stones, point, (index % 2 === 0) === (judgement.color === 'B') ? 'X' : 'O')
    numbers.set(point, index + 1)
  })
  const labels = [...numbers].filter(([point]) => stones[point] !== '.')
  return [
    ...stoneShapes(stones),
    ...labels.map(([point, number]) =>
      shape('text', {...placeOf(point), class: stones[point] === 'X' ? 'white' : 'black'}, number),
    ),
  ]
}

/**
 * @param {number} number How many moves have been played.
 * @param {boolean} showsTerritory
 * @returns {Element[]}
 */
function positionShapes(number, showsTerritory) {
  const frame = review.frames[number]
  const shapes = [...stoneShapes([...frame.stones]), ...(showsTerritory ? territoryShapes(frame) : [])]
  if (number === 0) return shapes
  const judgement = review.moves[number - 1]
  const [played, better] = [judgement.move, judgement.best].map(pointOf)
  if (played !== null) shapes.push(disc(played, 0.25, isMistake(judgement) ? 'ring bad' : 'ring'))
  if (better !== null && isMistake(judgement)) shapes.push(disc(better, 0.4, 'better'))
  return shapes
}

/**
 * @param {number} number How many moves have been played.
 * @param {{line: boolean, territory: boolean}} overlays
 */
function drawBoard(number, overlays) {
  const shapes = overlays.line ? lineShapes(review.moves[number - 1]) : positionShapes(number, overlays.territory)
  byId('board').setAttribute('viewBox', `-1.2 -0.8 ${review.width + 1} ${review.height + 1}`)
  byId('board').replaceChildren(...emptyBoard(), ...shapes)
}
