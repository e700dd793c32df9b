// What is said of a game, a move and a line.

/** @typedef {(Node | string)[]} Words */

/** A smaller loss is not worth a word. */
const SMALL_LOSS = 1

/**
 * @param {Color} color
 * @returns {string}
 */
function colorName(color) {
  return color === 'B' ? 'Black' : 'White'
}

/**
 * @param {number} amount
 * @returns {string}
 */
function points(amount) {
  return amount === 1 ? '1 point' : `${amount.toFixed(1)} points`
}

/**
 * @param {number} number
 * @param {string} [text]
 * @returns {HTMLElement}
 */
function moveLink(number, text = `${number}`) {
  return Object.assign(element('a', '', text), {href: addressOf({move: number})})
}

/**
 * @param {string} comment
 * @returns {Words} The comment, in which words such as "move 57" have become links.
 */
function withLinks(comment) {
  return comment.split(/(\bmove \d+\b|第?\d+手目?|\d+수)/i).map((text, place) => {
    const number = Number(text.replace(/\D/g, ''))
    return place % 2 === 1 && number <= review.moves.length ? moveLink(number, text) : text
  })
}

/**
 * @param {Standing} standing
 * @returns {string}
 */
function shortLead({black_lead: lead}) {
  return lead === 0 ? 'even' : `${lead > 0 ? 'B' : 'W'}+${Math.abs(lead).toFixed(1)}`
}

/**
 * @param {Standing} standing
 * @param {boolean} isCount
 * @returns {string}
 */
function leadWords({black_lead: lead, black_win_rate: rate}, isCount) {
  const leader = lead > 0 ? 'Black' : 'White'
  if (isCount) return lead === 0 ? 'The count is even' : `By the count ${leader} wins by ${Math.abs(lead)}`
  return `${lead === 0 ? 'Even' : `${leader} leads by ${Math.abs(lead).toFixed(1)}`} · Black wins ${Math.round(100 * rate)}%`
}

/**
 * @param {View} view
 * @returns {string}
 */
function standingWords(view) {
  const line = lineIn(view)
  if (line) return `In this line: ${leadWords(line, false)}`
  if (view.quiz) return ''
  const [black, white] = review.frames[view.move].prisoners
  const lead = leadWords(standings[view.move], review.counted && view.move === review.moves.length)
  return `${lead} · Prisoners taken by Black\u00a0${black}, by White\u00a0${white}`
}

/**
 * @param {Judgement} judgement
 * @returns {Words}
 */
function verdictWords({color, move, best, points_lost: lost, mistake, unclear, good, examined, unjudged, cause}) {
  const better = element('span', 'good', best)
  if (unjudged === 'closing_pass') return ['A pass at the end of the game.']
  if (unjudged) return [move === 'pass' ? 'White waits for the handicap stones.' : 'A handicap stone.']
  if (good) return [element('span', 'good', 'A good move, and hard to find.')]
  if (mistake) return [element('span', 'bad', `Loses ${points(lost)}.`), ' ', better, ` is better. ${cause?.text ?? ''}`]
  if (unclear) return ['Too unclear to judge. ', better, ` may be ${points(lost)} better, but Tengen cannot read this position out.`]
  if (best === move) return [element('span', 'good', "Tengen's choice too.")]
  if (lost < SMALL_LOSS) return ['Fine. Tengen would play ', better, '.']
  const isStronger = playerOf(color).margin > Math.min(review.black.margin, review.white.margin)
  const error = `which is within Tengen's own error${isStronger ? ` for a player as strong as ${colorName(color)}` : ''}`
  const doubt = examined ? error : 'by a quick look only'
  return ['Tengen would play ', better, `. The difference is ${points(lost)}, ${doubt}.`]
}

/**
 * @param {View} view
 * @returns {HTMLElement[]} A button for each line of a mistake.
 */
function lineButtons(view) {
  return linesOf(view.move).map(line => {
    const title = line.name === 'refutation' ? 'Refutation' : `${line.moves[0]}: ${shortLead(line)}`
    const made = button(addressOf({...view, line: line.name === view.line ? '' : line.name, step: 0}), title)
    return Object.assign(made, {ariaPressed: `${line.name === view.line}`})
  })
}

/**
 * @param {View} view
 * @param {Line} line
 * @returns {Words} Its moves, each a link to that step.
 */
function lineWords(view, line) {
  const steps = line.moves.flatMap((vertex, index) => {
    const text = `${index + 1}\u00a0${vertex}`
    const link = Object.assign(element('a', '', text), {href: addressOf({...view, step: index + 1})})
    return [' ', index + 1 === view.step ? element('span', 'good', text) : link]
  })
  return [line.name === 'refutation' ? 'How it is punished:' : 'Instead of it:', ...steps]
}

/** @returns {string} */
function resultWords() {
  const [, winner, how] = /^([BW])\+(.*)$/.exec(review.result ?? '') ?? []
  const stated = review.stated_result
  if (!winner) return review.result === '0' ? 'Draw' : (stated ?? '')
  const ways = {R: ' by resignation', T: ' on time', F: ' by forfeit', '': ''}
  const words = `${winner === 'B' ? 'Black' : 'White'} wins${/** @type {Record<string, string>} */ (ways)[how] ?? ` by ${how}`}`
  return `${words} (${stated ?? review.result})`
}
