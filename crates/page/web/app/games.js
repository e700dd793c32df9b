// The list of games, with the player's trend and results.

/** @import {GradedGame, ListedGame, Place, Trend} from '../protocol.js' */
/** @import {Child} from '../shared/dom.js' */
/** @import {EventOf, Screen} from './shell.js' */
import {element, shape} from '../shared/dom.js'
import {correctAddress} from '../shared/history.js'
import {termsWords} from './new-game.js'
import {addressOf, addressOfView} from './routes.js'
import {button, redraw, send, told} from './shell.js'

/** So many games are drawn at first, and so many more at each click. */
const PAGE = 100
const LATEST_RESULTS = 12
const LATEST_IN_THE_TREND = 100

/** @returns {Screen} */
export function gamesScreen() {
  /** @type {EventOf<'list'> | undefined} */
  let list
  let shown = PAGE
  const search = element('input', {type: 'search', placeholder: 'Search by player, date or file', 'aria-label': 'Search'})
  const [games, summary] = [element('div', {id: 'games', class: 'stack'}), element('div', {id: 'summary', class: 'stack'})]

  function render() {
    if (!list) return
    const {listing, results} = list
    const wanted = folded(search.value).split(/\s+/)
    const found = listing.games.filter(game => {
      const text = folded(`${game.black} ${game.white} ${factsOf(game)} ${game.result} ${stateOf(game)}`)
      // Problems have their place under Learn, and would bury the games.
      return (game.problems.length === 0 || search.value.trim() !== '') && wanted.every(word => text.includes(word))
    })
    const problems = listing.games.filter(game => game.problems.length > 0).length
    const more = () => ((shown += PAGE), render())
    redraw(
      games,
      found.length > 0
        ? element('ol', 'card', ...found.slice(0, shown).map(game => row(game, listing.games)))
        : element('p', 'card', listing.games.length > 0 ? 'No game matches.' : 'The games that you play or open will be here.'),
      found.length > shown && button('Show more', more),
      element('small', '', `${found.length} of ${listing.games.length}${listing.is_cut_short ? ' (there are more)' : ''} in ${listing.whereabouts}`),
      problems > 0 && element('small', '', `${problems} of them are problems, which are under Learn. A search finds them here too.`),
    )
    redraw(summary, element('section', 'card stack', ...trendParts(listing.trend)), kindsCard(listing.trend), element('section', 'card stack', ...resultParts(results)))
  }

  search.oninput = () => {
    shown = PAGE
    correctAddress(addressOf('games', {search: search.value}))
    render()
  }
  document.title = 'Games · Tengen'
  return {
    root: element('div', 'sheet wide', element('header', '', element('h1', '', 'Games'), search), games, summary),
    arrive: ({fields}) => (search.value = fields.get('search') ?? ''),
    receive: event => {
      if (event.type === 'list') list = event
      render()
    },
  }
}

/**
 * @param {string} text
 * @returns {string} The same for all ways to type it.
 */
function folded(text) {
  return text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '').replaceAll('×', 'x').toLowerCase()
}

/**
 * @param {ListedGame} game
 * @returns {string}
 */
function factsOf({place, date, width, height, moves, flaw}) {
  const file = `${place.name.replace(/^\//, '')}${place.game > 1 ? `, game ${place.game}` : ''}`
  return (flaw ? [file, flaw] : [date, `${width}×${height}`, `${moves} move${moves === 1 ? '' : 's'}`, file]).filter(Boolean).join(' · ')
}

/**
 * @param {ListedGame} game
 * @returns {string}
 */
function stateOf(game) {
  return game.problems.length > 0 ? 'Problem' : game.is_adjourned ? 'Unfinished' : game.is_reviewed ? 'Reviewed' : ''
}

/**
 * @param {Place} place
 * @param {boolean} isReviewed
 * @returns {string}
 */
function addressOfRecord(place, isReviewed) {
  return addressOfView({type: 'record', place, address: ''}, {panel: isReviewed && 'review'})
}

/**
 * @param {string} name
 * @param {ListedGame[]} all
 */
function askToDelete(name, all) {
  const count = all.filter(({place}) => place.name === name).length
  const what = count > 1 ? `all ${count} games in it and their reviews` : 'its reviews'
  if (confirm(`Delete ${name}, with ${what}? That cannot be undone.`)) send({type: 'delete', name})
}

/**
 * @param {ListedGame} game
 * @param {ListedGame[]} all
 * @returns {HTMLElement}
 */
function row(game, all) {
  const href = game.is_adjourned ? addressOf('game', {name: game.place.name}) : addressOfRecord(game.place, game.is_reviewed)
  const players = game.flaw ? ['Cannot be read'] : [element('bdi', '', game.black || 'Black'), ' against ', element('bdi', '', game.white || 'White')]
  const cells = [element('strong', '', ...players), element('span', '', game.result), element('small', '', factsOf(game)), element('small', '', stateOf(game))]
  const {name} = game.place
  // The file that the app was started on may lie outside the folder of games, where nothing is deleted.
  const deletion = !name.startsWith('/') && button('Delete', () => askToDelete(name, all), {name: `Delete ${name}`})
  return element('li', '', element('a', {href}, ...cells), deletion)
}

/**
 * @param {Trend} trend
 * @returns {Child[]}
 */
function trendParts({player, games: all}) {
  const games = all.slice(-LATEST_IN_THE_TREND)
  if (games.length === 0) return [element('h2', '', 'Your trend'), element('small', '', 'Review your games, and this shows how many points you lose a move.')]
  const top = Math.ceil(Math.max(1, ...games.map(game => game.points_lost)))
  /** @type {(index: number) => number} */
  const x = index => 36 + 256 * (games.length > 1 ? index / (games.length - 1) : 0.5)
  /** @type {(loss: number) => number} */
  const y = loss => 120 - (110 * loss) / top
  const dots = games.map(({place, date, opponent, points_lost: loss}, index) =>
    shape('a', {href: addressOfRecord(place, true)}, shape('title', '', `${date} against ${opponent}: ${loss.toFixed(1)}`), shape('circle', {cx: x(index), cy: y(loss), r: 3})),
  )
  const chart = shape(
    'svg',
    {id: 'trend', viewBox: '0 0 300 144', role: 'group', 'aria-label': 'Points lost a move, from game to game'},
    ...[0, top / 2, top].flatMap(loss => [shape('path', {class: 'rule', d: `M30 ${y(loss)}H300`}), shape('text', {x: 24, y: y(loss)}, `${loss}`)]),
    shape('text', {class: 'first', x: 30, y: 136}, games[0].date.slice(0, 16)),
    shape('text', {x: 300, y: 136}, games.at(-1)?.date.slice(0, 16)),
    shape('path', {d: `M${games.map((game, index) => `${x(index)} ${y(game.points_lost)}`).join('L')}`}),
    ...dots,
  )
  return [element('h2', '', element('bdi', '', player), ': points lost a move'), chart, element('small', '', 'Lower is better. Each dot opens its game.')]
}

/**
 * @param {Trend} trend
 * @returns {Child}
 */
function kindsCard({kinds}) {
  const rows = kinds.map(({title, mistakes, points_lost: lost}) =>
    element('li', '', element('span', '', `${title} `, element('small', '', mistakes === 1 ? 'once' : `${mistakes} times`)), element('span', 'bad', `−${lost.toFixed(0)}`)),
  )
  return rows.length > 0 && element('section', {id: 'kinds', class: 'card stack'}, element('h2', '', 'What costs most'), element('ol', '', ...rows))
}

/**
 * @param {GradedGame[]} results
 * @returns {Child[]}
 */
function resultParts(results) {
  const {suggested} = told.preferences
  const chips = results.slice(-LATEST_RESULTS).map(({won, rank}) => element('span', `chip ${won ? 'fine' : 'poor'}`, `${won ? 'Won' : 'Lost'} ${rank}`))
  const won = results.filter(game => game.won).length
  return [
    element('h2', '', 'Results against Tengen'),
    results.length > 0 ? element('p', '', `You have won ${won} of ${results.length}.`) : element('small', '', 'A game counts if it is played out without a hint or an undo.'),
    chips.length > 0 && element('p', 'steps', ...chips),
    suggested && element('small', '', `A close game next: ${termsWords(suggested)}.`),
  ]
}
