// The quiz: a player's listed mistakes in the order of the game, with the answers hidden.

/** A guess is good if it loses no more than this many points, or this share of what the game's move did. */
const CLOSE = {points: 1, share: 0.25}

/**
 * @param {Color} color
 * @returns {number[]}
 */
function questions(color) {
  return playerOf(color).worst.map(({number}) => number).sort((a, b) => a - b)
}

/**
 * @param {Judgement} judgement
 * @param {string} guess
 * @returns {Words}
 */
function answerWords({move, best, points_lost: lost, candidates, cause}, guess) {
  const searched = candidates?.find(candidate => candidate.move === guess)
  const better = element('span', 'good', best)
  const game = `In the game ${move} lost ${points(lost)}. ${cause?.text ?? ''}`
  if (guess === best) return [element('span', 'good', `Right: ${best}.`), ` ${game}`]
  if (guess === move) return [element('span', 'bad', 'That is the mistake.'), ` ${game} `, better, ' is better.']
  if (!searched) return [`${guess} is not among the moves that Tengen searched. It would play `, better, `. ${game}`]
  const isGood = searched.points_lost <= Math.max(CLOSE.points, CLOSE.share * lost)
  const mark = isGood ? element('span', 'good', `${guess} is good too.`) : element('span', 'bad', `${guess} loses ${points(searched.points_lost)}.`)
  return [mark, ' Tengen would play ', better, `. ${game}`]
}

/**
 * @param {View} view
 * @returns {{title: string, words: Words, choices: HTMLElement[]}}
 */
function quizPanel(view) {
  const judgement = review.moves[view.move - 1]
  const all = questions(judgement.color)
  const next = all.find(number => number > view.move)
  const asked = all.filter(number => number <= view.move).length
  const title = `Quiz, ${asked} of ${all.length}: ${colorName(judgement.color)} to play move ${view.move}`
  const leave = button(addressOf({move: view.move}), next ? 'Leave the quiz' : 'Back to the game')
  if (isAsking(view)) {
    const pass = button(addressOf({...view, guess: 'pass'}), 'Pass')
    return {title, words: ['Click the move that you would play.'], choices: [pass, leave]}
  }
  const onward = next ? [button(addressOf({move: next, quiz: true}), 'Next question')] : []
  return {title, words: answerWords(judgement, view.guess), choices: [...lineButtons(view), ...onward, leave]}
}
