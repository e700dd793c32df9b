// Links that hold a game or a position. A browser sends nothing that follows the `#` to any server.

/** @import {Child} from '../shared/dom.js' */
/** @import {Route} from './routes.js' */
/** @import {EventOf} from './shell.js' */
import {element} from '../shared/dom.js'
import {addressOf} from './routes.js'
import {button, send} from './shell.js'
import {host} from './transport.js'

/** @returns {Child} There is nothing where a link would be of no use to anybody else. */
export function shareButtons() {
  const game = button('Link to this game', () => send({type: 'share', what: 'record'}))
  const position = button('Link to this position', () => send({type: 'share', what: 'position'}))
  return host.publicAddress !== undefined && element('div', 'row', game, position)
}

/** @param {EventOf<'link'>} event */
export function showLink({packed, address}) {
  const value = `${host.publicAddress}${addressOf('link', {at: address !== '0' && address, sgf: packed})}`
  const text = element('input', {id: 'link', readonly: '', value, 'aria-label': 'The link'})
  const outcome = element('small', {role: 'status'}, 'The moves are in the link itself, and on no server.')
  async function copy() {
    text.select()
    try {
      await navigator.clipboard.writeText(value)
      outcome.textContent = 'It is copied.'
    } catch {
      outcome.textContent = 'The browser lets only you copy it.'
    }
  }
  const actions = element('div', 'row', button('Copy', copy, {style: 'primary'}), button('Close', () => dialog.close()))
  const dialog = element('dialog', {class: 'card', 'aria-label': 'Share'}, element('div', 'stack', element('h2', '', 'Share'), text, outcome, actions))
  dialog.onclose = () => dialog.remove()
  document.body.append(dialog)
  dialog.showModal()
  text.select()
}

/** @param {Route} route Nothing happens unless it is such a link. */
export function openTheLinkAt({screen, fields}) {
  if (screen === 'link') send({type: 'open_link', packed: fields.get('sgf') ?? '', address: fields.get('at') ?? ''})
}
