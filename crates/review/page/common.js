// The review's data, and the making of elements. Text from the game record only ever becomes a
// text node.

/**
 * @typedef {{black_win_rate: number, black_lead: number}} Estimate
 * @typedef {Estimate & {number: number, color: 'B' | 'W', move: string, points_lost: number,
 *   best: string, best_line: string[]}} Judgement
 * @typedef {{name: string | null, worst: {number: number, repeats: number[]}[]}} Player
 * @typedef {{stones: string, owners: string, prisoners: number[], comment: string | null}} Frame
 * @typedef {{width: number, height: number, rules: string, komi: number, result: string | null,
 *   black: Player, white: Player, start: Estimate, moves: Judgement[], frames: Frame[],
 *   particulars: string[], caveat: string, least_mistake: number}} Review
 */

/** @type {Review} */
const review = JSON.parse(byId('data').textContent ?? '')

/** How the game stands after each number of moves. */
const estimates = [review.start, ...review.moves]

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
 * @param {Judgement | undefined} judgement
 * @returns {boolean}
 */
function isMistake(judgement) {
  return judgement !== undefined && judgement.points_lost >= review.least_mistake
}
