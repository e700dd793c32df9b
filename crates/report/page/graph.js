// The graph of win rate and lead, drawn in pixels so that its text keeps its size.

const MARGIN = {side: 38, top: 9, bottom: 22}

/** A click within this many pixels of a dot lands on it. */
const NEAR = 14

/** The lead at the top of the graph: a round number that holds the whole game. */
const LEAD_RANGE = 10 * Math.ceil(Math.max(1, ...standings.map(it => Math.abs(it.black_lead))) / 10)

/** @param {number} current How many moves have been played. */
function drawGraph(current) {
  const {width, height} = byId('graph').getBoundingClientRect()
  const [left, right] = [MARGIN.side, width - MARGIN.side]
  /** @type {(number: number) => number} */
  const x = number => left + (number / review.moves.length) * (right - left)
  /** @type {(share: number) => number} From -1 at the bottom to 1 at the top. */
  const y = share => MARGIN.top + ((1 - share) / 2) * (height - MARGIN.top - MARGIN.bottom)
  /** @type {(style: string, share: (standing: Standing) => number) => Element} */
  const curve = (style, share) =>
    shape('path', {class: style, d: `M${standings.map((it, number) => `${x(number)} ${y(share(it))}`).join('L')}`})

  const scales = [1, 0, -1].flatMap(share => [
    shape('path', {class: 'rule', d: `M${left} ${y(share)}H${right}`}),
    shape('text', {class: 'win-rate', x: left - 5, y: y(share)}, `${50 + 50 * share}%`),
    shape('text', {class: 'lead', x: right + 5, y: y(share)}, `${share > 0 ? '+' : ''}${share * LEAD_RANGE}`),
  ])
  const step = [10, 50, 100, 1000].find(moves => review.moves.length / moves <= 7) ?? 1000
  const numbers = [...standings.keys()].filter(number => number % step === 0)
  const mistakes = [...review.black.worst, ...review.white.worst].map(({number}) =>
    shape('circle', {cx: x(number), cy: y(standings[number].black_lead / LEAD_RANGE), r: 4, 'data-move': number}),
  )
  byId('graph').replaceChildren(
    ...scales,
    ...numbers.map(number => shape('text', {class: 'number', x: x(number), y: height - 8}, number)),
    curve('win-rate', it => 2 * it.black_win_rate - 1),
    curve('lead', it => it.black_lead / LEAD_RANGE),
    ...mistakes,
    shape('path', {class: 'cursor', d: `M${x(current)} ${y(1)}V${y(-1)}`}),
  )
}

/**
 * @param {MouseEvent} event
 * @returns {number} The move under the pointer.
 */
function moveOnGraph(event) {
  const {left, width} = byId('graph').getBoundingClientRect()
  const share = (event.clientX - left - MARGIN.side) / (width - 2 * MARGIN.side)
  return Math.max(0, Math.round(share * review.moves.length))
}

/**
 * @param {MouseEvent} event
 * @returns {number | undefined} The move of the nearest dot, if one is near.
 */
function dotOnGraph(event) {
  const dots = [...byId('graph').querySelectorAll('circle')].map(dot => {
    const {x, y, width} = dot.getBoundingClientRect()
    const [across, down] = [x + width / 2 - event.clientX, y + width / 2 - event.clientY]
    return {move: Number(dot.dataset.move), across: Math.abs(across), distance: Math.hypot(across, down)}
  })
  // A click well above or below a dot means it too, if it is better aimed.
  const near = dots.filter(dot => dot.distance <= NEAR || dot.across <= NEAR / 3)
  return near.sort((a, b) => a.distance - b.distance)[0]?.move
}
