// The graph of win rate and lead, drawn in pixels so that its text keeps its size.

const MARGIN = {side: 38, top: 9, bottom: 22}

/** The lead at the top of the graph: a round number that holds the whole game. */
const LEAD_RANGE = 10 * Math.ceil(Math.max(1, ...estimates.map(it => Math.abs(it.black_lead))) / 10)

/** @param {number} current How many moves have been played. */
function drawGraph(current) {
  const {width, height} = byId('graph').getBoundingClientRect()
  const [left, right] = [MARGIN.side, width - MARGIN.side]
  /** @type {(number: number) => number} */
  const x = number => left + (number / review.moves.length) * (right - left)
  /** @type {(share: number) => number} From -1 at the bottom to 1 at the top. */
  const y = share => MARGIN.top + ((1 - share) / 2) * (height - MARGIN.top - MARGIN.bottom)
  /** @type {(style: string, share: (estimate: Estimate) => number) => Element} */
  const curve = (style, share) =>
    shape('path', {class: style, d: `M${estimates.map((it, number) => `${x(number)} ${y(share(it))}`).join('L')}`})

  const scales = [1, 0, -1].flatMap(share => [
    shape('path', {class: 'rule', d: `M${left} ${y(share)}H${right}`}),
    shape('text', {class: 'win-rate', x: left - 5, y: y(share)}, `${50 + 50 * share}%`),
    shape('text', {class: 'lead', x: right + 5, y: y(share)}, `${share > 0 ? '+' : ''}${share * LEAD_RANGE}`),
  ])
  const step = [10, 50, 100, 1000].find(moves => review.moves.length / moves <= 7) ?? 1000
  const numbers = [...estimates.keys()].filter(number => number % step === 0)
  const mistakes = [...review.black.worst, ...review.white.worst].map(({number}) =>
    shape('circle', {cx: x(number), cy: y(estimates[number].black_lead / LEAD_RANGE), r: 3.5}),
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
  return Math.round(share * review.moves.length)
}
