// What is shown, and how keys, clicks and touches change it.

/** A finger that moves this many pixels swipes, and does not tap. */
const SWIPE = 30

let current = 0
const overlays = {line: false, territory: false}

/**
 * @param {'B' | 'W'} color
 * @returns {string}
 */
function colorName(color) {
  return color === 'B' ? 'Black' : 'White'
}

/**
 * @param {Judgement} judgement
 * @returns {(Node | string)[]}
 */
function verdict(judgement) {
  const best = element('span', 'good', judgement.best)
  if (overlays.line) return ['Instead of it: ', best, ` ${judgement.best_line.slice(1).join(' ')}`]
  if (judgement.best === judgement.move) return [element('span', 'good', "Tengen's choice too.")]
  if (!isMistake(judgement)) return ['Fine. Tengen would play ', best, '.']
  return [element('span', 'bad', `Loses ${judgement.points_lost.toFixed(1)} points.`), ' ', best, ' is better.']
}

/** @returns {string} */
function standing() {
  const {black_lead: lead, black_win_rate: rate} = estimates[current]
  const [black, white] = review.frames[current].prisoners
  const leader = lead >= 0 ? 'Black' : 'White'
  const chances = `Black wins ${Math.round(100 * rate)}%`
  return `${leader} leads by ${Math.abs(lead).toFixed(1)} · ${chances} · Prisoners\u00a0${black}:${white}`
}

function render() {
  const judgement = current > 0 ? review.moves[current - 1] : null
  byId('move').textContent = judgement ? `Move ${current}: ${colorName(judgement.color)} ${judgement.move}` : 'Start'
  byId('judgement').replaceChildren(...(judgement ? verdict(judgement) : ['Step through the game, or pick a mistake.']))
  byId('standing').textContent = standing()
  byId('comment').textContent = review.frames[current].comment ?? ''
  for (const [name, shown] of Object.entries(overlays)) byId(name).ariaPressed = `${shown}`
  for (const name of ['first', 'back', 'line']) byId(name).toggleAttribute('disabled', current === 0)
  for (const name of ['forward', 'last']) byId(name).toggleAttribute('disabled', current === review.moves.length)
  for (const button of byId('mistakes').querySelectorAll('button')) button.ariaCurrent = `${button.value === `${current}`}`
  drawBoard(current, overlays)
  drawGraph(current)
}

/** @param {number} number */
function goTo(number) {
  current = Math.max(0, Math.min(number, review.moves.length))
  overlays.line = false
  render()
}

/** @param {keyof overlays} name */
function toggle(name) {
  overlays[name] = !overlays[name] && (name !== 'line' || current > 0)
  render()
}

/**
 * @param {Player['worst'][number]} mistake
 * @returns {HTMLElement}
 */
function mistakeEntry({number, repeats}) {
  const {move, best, points_lost: lost} = review.moves[number - 1]
  const moves = element('span', '', `${number}. ${move} → `, element('span', 'good', best))
  const button = element('button', '', moves, element('span', 'bad', `−${lost.toFixed(1)}`))
  if (repeats.length > 0) button.append(element('small', '', `also missed at ${repeats.join(', ')}`))
  button.setAttribute('value', `${number}`)
  button.addEventListener('click', () => {
    goTo(number)
    byId('board').scrollIntoView({block: 'nearest', behavior: 'smooth'})
  })
  return element('li', '', button)
}

function describeGame() {
  const players = /** @type {const} */ ([['Black', review.black], ['White', review.white]])
  const names = players.map(([color, {name}]) => (name === null ? color : `${name} (${color})`))
  document.title = byId('players').textContent = names.join(' against ')
  const rules = review.rules.startsWith('{') ? 'custom' : review.rules
  const facts = [review.result, `${review.width}×${review.height}`, `${rules} rules`, `komi ${review.komi}`]
  byId('particulars').textContent = [...facts, ...review.particulars].filter(Boolean).join(' · ')
  byId('caveat').textContent = review.caveat
  for (const [color, {worst}] of players) {
    const list = worst.length > 0 ? element('ol', '', ...worst.map(mistakeEntry)) : element('p', '', 'None found.')
    byId('mistakes').append(element('section', 'card', element('h2', '', `${color}'s worst mistakes`), list))
  }
}

function listen() {
  /** @type {Record<string, () => void>} */
  const buttons = {
    first: () => goTo(0),
    back: () => goTo(current - 1),
    forward: () => goTo(current + 1),
    last: () => goTo(Infinity),
    line: () => toggle('line'),
    territory: () => toggle('territory'),
  }
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener('click', action)

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    home: buttons.first,
    arrowleft: buttons.back,
    arrowright: buttons.forward,
    end: buttons.last,
    arrowup: () => goTo(current - 10),
    arrowdown: () => goTo(current + 10),
    m: () => goTo((review.moves.slice(current).find(isMistake) ?? review.moves.find(isMistake))?.number ?? current),
    b: buttons.line,
    t: buttons.territory,
  }
  addEventListener('keydown', event => {
    const action = keys[event.key.toLowerCase()]
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    action()
  })

  let pressedAt = 0
  byId('board').addEventListener('pointerdown', event => (pressedAt = event.clientX))
  byId('board').addEventListener('pointerup', event => {
    if (event.button !== 0) return
    const {left, width} = byId('board').getBoundingClientRect()
    const swipe = event.clientX - pressedAt
    const goesOn = Math.abs(swipe) > SWIPE ? swipe < 0 : event.clientX >= left + width / 2
    goTo(current + (goesOn ? 1 : -1))
  })
  byId('graph').addEventListener('click', event => goTo(moveOnGraph(event)))
  byId('graph').addEventListener('pointermove', event => event.buttons === 1 && goTo(moveOnGraph(event)))
  addEventListener('resize', () => drawGraph(current))
}

describeGame()
listen()
render()
