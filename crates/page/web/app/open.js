// The ways to the study board: a file, pasted text, or an empty board.

/** @import {Screen} from './shell.js' */
import {element} from '../shared/dom.js'
import {addressOf} from './routes.js'
import {button, fileButton, notify, send, told} from './shell.js'

/** A file may be dropped and a record pasted on any screen. */
export function listenToDropsAndPastes() {
  addEventListener('dragover', event => event.dataTransfer?.types.includes('Files') && event.preventDefault())
  addEventListener('drop', event => {
    if (!event.dataTransfer?.files.length) return
    event.preventDefault()
    openFiles(event.dataTransfer.files)
  })
  addEventListener('paste', ({target, clipboardData: data}) => {
    if (!data || target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return
    if (data.files.length > 0) openFiles(data.files)
    else if (data.getData('text').trim()) send({type: 'paste', text: data.getData('text')})
  })
}

/** @param {Iterable<File>} files All of them join the games, and the last is shown. */
async function openFiles(files) {
  for (const file of [...files]) {
    const most = told.welcome.most_file_bytes
    if (file.size > most) {
      notify(`${file.name} cannot be opened: it is larger than ${most >> 20} MB.`)
      continue
    }
    const base64 = await base64Of(file)
    if (base64 !== undefined) send({type: 'import', name: file.name, base64})
    else notify(`${file.name} cannot be read.`)
  }
}

/**
 * @param {File} file
 * @returns {Promise<string | undefined>} There is nothing if it cannot be read.
 */
export async function base64Of(file) {
  const reader = new FileReader()
  reader.readAsDataURL(file.slice())
  await new Promise(resolve => (reader.onloadend = resolve))
  return typeof reader.result === 'string' ? (reader.result.split(',')[1] ?? '') : undefined
}

/** @returns {Screen} */
export function openScreen() {
  const text = element('textarea', {rows: 4, placeholder: '(;GM[1]SZ[19];B[pd];W[dp]…)', 'aria-label': 'The text of a record', spellcheck: false})
  const boards = [9, 13, 19].map(side => button(`${side}×${side}`, () => send({type: 'new_board', width: side, height: side})))
  /** @type {(title: string, words: string, ...rest: Node[]) => HTMLElement} */
  const card = (title, words, ...rest) => element('section', 'card stack', element('h2', '', title), element('small', '', words), ...rest)
  document.title = 'Study · Tengen'
  return {
    root: element(
      'div',
      'sheet',
      element('h1', '', 'Study a game or a position'),
      card(
        'Open a record',
        'SGF, GIB, NGF or UGF. You can also drop a file anywhere on this page. A copy joins your games.',
        element('div', 'row', ...fileButton('Choose a file', openFiles, {takes: 'multiple', style: 'primary'}), element('a', {class: 'button', href: addressOf('games')}, 'One of your games')),
      ),
      card(
        'Start with an empty board',
        'Play both sides, or set stones up under Edit.',
        element('div', 'row', ...boards, element('a', {class: 'button', href: addressOf('record')}, 'Your unsaved board')),
      ),
      card('Paste a record', '', text, element('div', 'row', button('Open the text', () => send({type: 'paste', text: text.value})))),
    ),
  }
}
