// What there is to practise: the first hour, the drills that are due, and the sets of problems.

/** @import {Agenda, ListedLesson, ListedSet, Practice} from '../protocol.js' */
/** @import {Child} from '../shared/dom.js' */
/** @import {Screen} from './shell.js' */
import {element} from '../shared/dom.js'
import {base64Of} from './open.js'
import {addressOfView} from './routes.js'
import {fileButton, notify, redraw, send, told} from './shell.js'

/** @returns {Screen} */
export function learnScreen() {
  const root = element('div', {id: 'learn', class: 'sheet'})
  const adders = element('div', 'row', ...fileButton('Add files', addProblems, {takes: 'multiple'}), ...fileButton('Add a folder', addProblems, {takes: 'webkitdirectory'}))
  const [cards, ownSets] = [element('div', 'stack'), element('div', '')]
  root.append(element('h1', '', 'Learn'), cards, element('section', {id: 'own', class: 'card stack'}, element('h2', '', 'Your own problems'), ownSets, adders))

  /** @param {Practice} practice */
  function render({lessons, agenda, sets, trouble}) {
    /** @type {(id: string, title: string, ...parts: Child[]) => HTMLElement} */
    const card = (id, title, ...parts) => element('section', {id, class: 'card stack'}, element('h2', '', title), ...parts)
    const own = sets.filter(({set}) => set.type === 'own')
    redraw(
      cards,
      trouble && element('p', {class: 'card', role: 'alert'}, `Your progress cannot be read, and is left as it is: drills.json: ${trouble}.`),
      card('lessons', 'Your first hour', element('small', '', 'Never played? Each lesson takes a few minutes, and you do everything yourself.'), element('ol', 'choices', ...lessons.map(lessonRow))),
      card('drills', 'Your drills', ...agendaParts(agenda)),
      card('built-in', 'Problems', element('small', '', 'Tengen has made these from its own games. Each has one first move, which is proved.'), element('ol', 'choices', ...sets.filter(({set}) => set.type !== 'own').map(setRow))),
    )
    redraw(ownSets, own.length > 0 ? element('ol', 'choices', ...own.map(setRow)) : element('small', '', 'Add problems in SGF, and Tengen plays the replies and comments that they have.'))
  }

  document.title = 'Learn · Tengen'
  return {root, receive: event => event.type === 'practice' && render(event)}
}

/**
 * @param {ListedLesson} lesson
 * @returns {HTMLElement}
 */
function lessonRow({name, title, is_done: isDone}) {
  return element('li', '', element('a', {href: addressOfView({type: 'lesson', name})}, element('span', '', title), isDone && element('span', 'good', 'Done')))
}

/**
 * @param {ListedSet} listed
 * @returns {HTMLElement}
 */
function setRow({set, title, solved, problems}) {
  return element('li', '', element('a', {href: addressOfView({type: 'drill', set})}, element('bdi', '', title), element('small', '', `${solved} of ${problems} solved`)))
}

/**
 * @param {Agenda} agenda
 * @returns {Child[]}
 */
function agendaParts({due, later, next}) {
  const coming = later > 0 ? ` ${later} will come back, the first on ${next}.` : ''
  return [
    element('small', '', `The mistakes in your reviewed games, and the problems that you have failed, come back here until you know them.${coming}`),
    due > 0 && element('div', 'row', element('a', {class: 'button primary', href: addressOfView({type: 'drill', set: {type: 'due'}})}, `Practise: ${due} due`)),
  ]
}

/** @param {File[]} chosen They become one set, in the order of their names. */
async function addProblems(chosen) {
  const pathOf = (/** @type {File} */ file) => file.webkitRelativePath || file.name
  const wanted = chosen.filter(file => !file.webkitRelativePath || /\/[^./][^/]*\.sgf(\.gz)?$/i.test(pathOf(file)))
  wanted.sort((a, b) => pathOf(a).localeCompare(pathOf(b), undefined, {numeric: true}))
  const most = told.welcome.most_file_bytes
  if (wanted.length === 0) return notify('There is no SGF file there.')
  if (wanted.reduce((sum, file) => sum + file.size + file.name.length, 0) > most) return notify(`That is more than ${most >> 20} MB. Add fewer at a time.`)
  const files = []
  for (const file of wanted) files.push({name: file.name, base64: (await base64Of(file)) ?? ''})
  send({type: 'import_problems', name: pathOf(wanted[0]).split('/')[0], files})
}
