// What all screens share: what every tab is told, and the ways to speak to the engine and the person.

/** @import {AppCommand, AppEvent} from '../protocol.js' */
/** @import {Child} from '../shared/dom.js' */
/** @import {Route} from './routes.js' */
import {byId, element, update} from '../shared/dom.js'
import {noteAddress} from '../shared/history.js'
import {host} from './transport.js'

/**
 * @template {AppEvent['type']} Type
 * @typedef {Extract<AppEvent, {type: Type}>} EventOf
 */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} root
 * @property {(event: AppEvent) => void} [receive]
 * @property {(route: Route) => void} [arrive] The view of this route has been opened, anew or again.
 * @property {() => boolean} [leave] The view is about to be closed. It says whether that would lose something.
 * @property {Record<string, (() => void) | undefined>} [keys]
 */

/** A notice stays for so long, and for so much longer with each letter. */
const NOTICE = {milliseconds: 3000, each: 50}
/** So many announcements are kept, since a screen reader may still be reading the earlier ones. */
const ANNOUNCEMENTS = 4
/** A download has begun long before this. */
const DOWNLOAD_MILLISECONDS = 60_000

/** The latest of the events that every tab gets. No screen is made before all three have come. */
export const told = /** @type {{[Type in 'welcome' | 'preferences' | 'networks']: EventOf<Type>}} */ ({})

/**
 * What one screen leaves for the next to do.
 * @type {{firstMove?: string, review?: boolean}}
 */
export const handover = {}

let noticeTimer = 0

/**
 * @param {AppCommand} command
 * @returns {boolean} Whether it could be sent.
 */
export function send(command) {
  // The engine would close the connection over a message that is much too long.
  const isTooLong = !command.type.startsWith('import') && new Blob([JSON.stringify(command)]).size > told.welcome.most_file_bytes
  if (isTooLong) notify(`That is more than ${told.welcome.most_file_bytes >> 20} MB of text.`)
  return !isTooLong && host.transmit(command)
}

/** @param {string} address */
export function go(address) {
  noteAddress(address, 'jump')
  dispatchEvent(new PopStateEvent('popstate'))
}

/** @param {string} text Is only read out. */
export function announce(text) {
  const announcer = byId('announcer')
  announcer.append(element('p', '', text))
  if (announcer.childElementCount > ANNOUNCEMENTS) announcer.firstElementChild?.remove()
}

/** @param {string} text Is shown for a while, above whatever is there. */
export function notify(text) {
  byId('notice').textContent = text
  clearTimeout(noticeTimer)
  noticeTimer = setTimeout(() => byId('notice').replaceChildren(), NOTICE.milliseconds + NOTICE.each * Math.min(text.length, 200))
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {string | Blob} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], {type: 'application/octet-stream'}))
  element('a', {href, download: name}).click()
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS)
}

/**
 * A button that is off can still hold the focus, which a disabled one would drop.
 * @param {Child | Child[]} label
 * @param {() => void} action
 * @param {{off?: boolean, pressed?: boolean, style?: string, key?: string, name?: string}} [options]
 * @returns {HTMLButtonElement}
 */
export function button(label, action, {off, pressed, style, key, name} = {}) {
  const title = key ? [name, key].filter(Boolean).join(': ') : name
  const attributes = {type: 'button', class: style, title, 'aria-label': name, 'aria-pressed': pressed, 'aria-disabled': off || undefined}
  return element('button', {...attributes, onclick: () => off || action()}, ...[label].flat())
}

/**
 * A button that has the person choose files, and the hidden field that goes with it.
 * @param {string} label
 * @param {(files: File[]) => unknown} take It is given at least one.
 * @param {{takes?: 'multiple' | 'webkitdirectory', style?: string}} [options] Without `takes` it takes one file.
 * @returns {HTMLElement[]}
 */
export function fileButton(label, take, {takes, style} = {}) {
  const picker = element('input', {type: 'file', hidden: '', ...(takes && {[takes]: ''})})
  picker.onchange = () => {
    if (picker.files?.length) take([...picker.files])
    picker.value = ''
  }
  return [button(label, () => picker.click(), {style}), picker]
}

/**
 * Does as `update` does. If the element with the focus has to go, a button nearby gets it.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function redraw(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement)
  update(parent, ...children)
  if (!hadFocus || parent.contains(document.activeElement)) return
  const next = parent.querySelector('button:not([aria-disabled]), a') ?? byId('screen')
  if (next instanceof HTMLElement) next.focus({preventScroll: true})
}

/**
 * @param {string} title
 * @param {HTMLElement} control
 * @returns {HTMLElement}
 */
export function field(title, control) {
  return element('label', 'field', element('span', '', title), control)
}

/**
 * @param {string} name
 * @param {[string | number, string][]} choices Each value with its words.
 * @returns {HTMLSelectElement}
 */
export function choice(name, choices) {
  return element('select', {name}, ...choices.map(([value, words]) => element('option', {value}, words)))
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1)
}
