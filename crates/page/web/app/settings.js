// The person's preferences, and the networks.

/** @import {NetworkEntry, Theme} from '../protocol.js' */
/** @import {Screen} from './shell.js' */
import {element} from '../shared/dom.js'
import {button, capitalised, choice, field, redraw, send, told} from './shell.js'

/** @returns {Screen} */
export function settingsScreen() {
  const name = element('input', {name: 'name', maxlength: 100, placeholder: 'Human', autocomplete: 'nickname'})
  const theme = choice('theme', [['system', 'Automatic'], ['light', 'Light'], ['dark', 'Dark']])
  const sound = element('input', {name: 'sound', type: 'checkbox'})
  const networks = element('section', {id: 'networks', class: 'card stack'})

  /** Until the last of these is answered, what the engine says is older than what the person has chosen. */
  let unanswered = 0

  function save() {
    const isSent = send({type: 'set_preferences', preferences: {name: name.value, theme: /** @type {Theme} */ (theme.value), sound: sound.checked}})
    if (isSent) unanswered += 1
  }

  function fill() {
    unanswered = Math.max(0, unanswered - 1)
    if (unanswered > 0) return
    const {preferences} = told.preferences
    if (document.activeElement !== name) name.value = preferences.name
    ;[theme.value, sound.checked] = [preferences.theme, preferences.sound]
  }

  function drawTheNetworks() {
    const inUse = told.networks.in_use ?? 'playouts'
    redraw(
      networks,
      element('h2', '', 'Networks'),
      element('small', '', `Analysis uses ${inUse}. A larger network is stronger and slower. Installing one downloads it from KataGo's project.`),
      element('ul', '', ...told.networks.networks.map(networkRow)),
    )
  }

  document.title = 'Settings · Tengen'
  fill()
  drawTheNetworks()
  const fields = [field('Your name', name), field('Theme', theme), element('label', 'check', sound, 'The sound of stones')]
  return {
    root: element('div', 'sheet', element('h1', '', 'Settings'), element('section', {class: 'card fields', onchange: save}, ...fields), networks),
    arrive: () => (unanswered = 0),
    receive: ({type}) => (type === 'preferences' ? fill() : drawTheNetworks()),
  }
}

/**
 * @param {NetworkEntry} network
 * @returns {HTMLElement}
 */
function networkRow({name, megabytes, suits, licence, state}) {
  const about = [`${Math.round(megabytes)} MB`, suits && capitalised(suits)].filter(Boolean).join(' · ')
  const remove = () => confirm(`Delete the network ${name}?`) && send({type: 'remove', name})
  const action =
    state.type === 'installed'
      ? button('Remove', remove, {name: `Remove ${name}`})
      : button(state.type === 'installing' ? `${Math.round(100 * state.share)}%` : 'Install', () => send({type: 'install', name}), {
          off: state.type === 'installing',
          name: `Install ${name}`,
        })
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
    action,
  )
}
