// The review's data, and the making of elements. Text from the game record only ever becomes a
// text node.

/**
 * @typedef {'B' | 'W'} Color
 * @typedef {{black_win_rate: number, black_lead: number}} Standing
 * @typedef {Standing & {move: string, line: string[]}} Better
 * @typedef {Standing & {number: number, color: Color, move: string, points_lost: number, best: string,
 *   best_line: string[], mistake: boolean, unclear: boolean, good: boolean, examined: boolean,
 *   unjudged?: 'handicap' | 'closing_pass', before?: Standing, refutation?: string[],
 *   better?: Better[], candidates?: {move: string, points_lost: number}[],
 *   cause?: {kind: string, point: string | null, text: string} | null}} Judgement
 * @typedef {{name: string | null, rank: string | null, margin: number,
 *   worst: {number: number, repeats: number[]}[]}} Player
 * @typedef {{stones: string, owners: string, prisoners: number[], comment: string}} Frame
 * @typedef {{width: number, height: number, rules: string, komi: number, handicap: number,
 *   result: string | null, stated_result: string | null, counted: boolean, date: string | null,
 *   event: string | null, black: Player, white: Player, start: Standing, moves: Judgement[],
 *   frames: Frame[], frames_before: Record<number, Frame | undefined>,
 *   better_owners: Record<number, string[]>, caveat: string | null, credit: string}} Review
 */

/** @type {Review} */
const review = JSON.parse(byId('data').textContent ?? '')

/** How the game stands after each number of moves. */
const standings = [review.start, ...review.moves]

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id))
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), {className})
  made.append(...children)
  return made
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} [text]
 * @returns {Element}
 */
function shape(tag, attributes, text = '') {
  const made = document.createElementNS(byId('board').namespaceURI, tag)
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`)
  made.textContent = `${text}`
  return made
}

/**
 * @param {string} address
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function button(address, ...children) {
  const made = element('button', '', ...children)
  made.dataset.address = address
  return made
}

/**
 * @param {Color} color
 * @returns {Player}
 */
function playerOf(color) {
  return color === 'B' ? review.black : review.white
}

/**
 * @param {number} number
 * @returns {Frame} The position in which that move was played, with any stones set up for it.
 */
function frameBefore(number) {
  return review.frames_before[number] ?? review.frames[number - 1]
}
