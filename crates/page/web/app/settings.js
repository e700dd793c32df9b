// The person's preferences, and the networks.

/** @import {NetworkEntry, NetworkState, Preferences, Theme} from '../protocol.js' */
/** @import {Screen} from './shell.js' */
import {element} from '../shared/dom.js'
import {button, capitalised, choice, field, redraw, send, told} from './shell.js'
import {host} from './transport.js'

/** @returns {Screen} */
export function settingsScreen() {
  const name = element('input', {name: 'name', maxlength: 100, placeholder: 'Human', autocomplete: 'nickname'})
  const theme = choice('theme', [['system', 'Automatic'], ['light', 'Light'], ['dark', 'Dark']])
  const sound = element('input', {name: 'sound', type: 'checkbox'})
  const networks = element('section', {id: 'networks', class: 'card stack'})

  /** @type {Partial<Preferences>} What the engine said last. */
  let known = {}

  function save() {
    send({type: 'set_preferences', preferences: {name: name.value, theme: /** @type {Theme} */ (theme.value), sound: sound.checked}})
  }

  /** Only what has changed is taken, so that the answer to one choice cannot undo a later one. */
  function fill() {
    const {preferences} = told.preferences
    if (preferences.name !== known.name && document.activeElement !== name) name.value = preferences.name
    if (preferences.theme !== known.theme) theme.value = preferences.theme
    if (preferences.sound !== known.sound) sound.checked = preferences.sound
    known = preferences
  }

  function drawTheNetworks() {
    const inUse = told.networks.in_use ?? 'playouts'
    redraw(
      networks,
      element('h2', '', 'Networks'),
      element('small', '', `Analysis uses ${inUse}. A larger network is stronger and slower. These are downloaded from KataGo's project.`),
      element('ul', '', ...told.networks.networks.map(networkRow)),
    )
  }

  document.title = 'Settings · Tengen'
  fill()
  drawTheNetworks()
  const fields = [field('Your name', name), field('Theme', theme), element('label', 'check', sound, 'The sound of stones')]
  return {
    root: element('div', 'sheet', element('h1', '', 'Settings'), element('section', {class: 'card fields', onchange: save}, ...fields), networks, ...(host.settings?.() ?? [])),
    receive: ({type}) => (type === 'preferences' ? fill() : drawTheNetworks()),
  }
}

/**
 * @param {NetworkEntry} network
 * @returns {HTMLElement}
 */
function networkRow({name, megabytes, suits, licence, state}) {
  const about = [`${Math.round(megabytes)} MB`, suits && capitalised(suits)].filter(Boolean).join(' · ')
  return element(
    'li',
    '',
    element(
      'div',
      '',
      element('strong', '', name),
      ' ',
      state.type === 'installed' && element('span', 'good', 'Installed'),
      state.type === 'installing' && element('progress', {value: state.share, 'aria-label': `Installing ${name}`}),
      element('small', '', about, licence && ' · ', licence && element('a', {href: licence, target: '_blank', rel: 'noreferrer'}, 'Licence')),
      state.type === 'failed' && element('span', {class: 'bad', role: 'alert'}, capitalised(state.reason)),
    ),
    networkAction(name, state),
  )
}

/**
 * @param {string} name
 * @param {NetworkState} state
 * @returns {HTMLElement}
 */
function networkAction(name, state) {
  if (state.type === 'installed') return button('Remove', () => confirm(`Delete the network ${name}?`) && send({type: 'remove', name}), {name: `Remove ${name}`})
  if (state.type === 'elsewhere') return element('a', {class: 'button', href: state.address, target: '_blank', rel: 'noreferrer', 'aria-label': `Download ${name}`}, 'Download')
  const face = state.type === 'installing' ? `${Math.round(100 * state.share)}%` : 'Install'
  return button(face, () => send({type: 'install', name}), {off: state.type === 'installing', name: `Install ${name}`})
}
