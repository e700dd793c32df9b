// What the site adds to the settings: a network from a file, the export and import of everything, and the licences.

/** @import {Report, Request} from './messages.js' */
import {button, download, fileButton, notify} from '../app/shell.js'
import {element} from '../shared/dom.js'
import {offlineWords} from './offline.js'
import {askToLast, storageWords} from './storage.js'
import {ask} from './tabs.js'

/** Each card has a line for how its transfer stands. They outlast the screen, as a transfer may. */
const lines = {network: element('p', {role: 'status'}), data: element('p', {role: 'status'})}
/** @type {HTMLElement | undefined} The line of the transfer that is under way. */
let awaited

/** @returns {HTMLElement[]} */
export function siteCards() {
  const facts = element('small', '')
  Promise.all([storageWords(), offlineWords()]).then(words => (facts.textContent = words.join(' ')))
  return [
    element(
      'section',
      {id: 'own-network', class: 'card stack'},
      element('h2', '', 'Open a network'),
      element('small', '', 'Download one from the list, or take any of KataGo’s that you have. Its file is kept in this browser, and is used if it is the strongest.'),
      element('div', 'row', ...fileButton('Open a network’s file', ([file]) => begin(lines.network, `Reading ${file.name}…`, {type: 'network', file}))),
      lines.network,
    ),
    element(
      'section',
      {id: 'data', class: 'card stack'},
      element('h2', '', 'Your games, reviews and drills'),
      element('small', '', 'They are in this browser, and nowhere else. An export is a ZIP file of them. An import adds to them, and replaces nothing.'),
      facts,
      element(
        'div',
        'row',
        button('Export everything', () => begin(lines.data, 'Packing…', {type: 'export'})),
        ...fileButton('Import', ([file]) => begin(lines.data, `Reading ${file.name}…`, {type: 'import', file})),
      ),
      lines.data,
    ),
    element('small', {id: 'notices'}, 'Licences: ', notice('tengen.txt', 'Tengen'), ' · ', notice('crates.txt', 'its libraries'), ' · ', notice('rust.html', 'Rust’s library')),
  ]
}

/**
 * @param {string} name
 * @param {string} title
 * @returns {HTMLElement} A link to one of the notices that `cargo site` gathers.
 */
function notice(name, title) {
  return element('a', {href: new URL(`../notices/${name}`, import.meta.url).href, target: '_blank'}, title)
}

/** @param {Extract<Report, {type: 'done'}>} [report] There is none if the engine has stopped. */
export function finishTheTransfer(report) {
  if (!awaited) return
  awaited.textContent = report?.words ?? 'That was interrupted. Try it again.'
  if (!awaited.isConnected) notify(awaited.textContent)
  if (report?.archive) download(`tengen-${new Date().toISOString().slice(0, 10)}.zip`, report.archive)
  awaited = undefined
}

/**
 * @param {HTMLElement} line
 * @param {string} words
 * @param {Request} request
 */
function begin(line, words, request) {
  if (awaited) return notify('Tengen is still busy with the last file.')
  ;[line.textContent, awaited] = [words, line]
  if (!ask(request)) finishTheTransfer()
  askToLast()
}
