// What the person is told of the browser's storage, and the request that it last.

import {notify} from '../app/shell.js'
import {byId, element} from '../shared/dom.js'
import {NAME} from './place.js'

const MAY_BE_CLEARED = 'This browser may clear your games if it runs short of room, or after long disuse.'

const banner = element('p', {id: 'storage', role: 'alert'})
/** There is none without HTTPS. */
const storage = /** @type {StorageManager | undefined} */ (navigator.storage)
let hasAsked = false

document.body.append(banner)
addEventListener('beforeunload', event => banner.textContent && event.preventDefault())

/** @param {string} trouble It stays until there is none. */
export function showTrouble(trouble) {
  banner.textContent = trouble
}

/** Some browsers ask the person, so this waits until there is something to keep. A refusal is told only once. */
export async function askToLast() {
  if (hasAsked) return
  hasAsked = true
  try {
    const key = `${NAME} may be cleared`
    if ((await storage?.persist()) || localStorage.getItem(key) || byId('notice').textContent) return
    localStorage.setItem(key, '1')
    notify(`${MAY_BE_CLEARED} Settings can export them.`)
  } catch {
    // Where nothing can be kept, the banner says so.
  }
}

/** @returns {Promise<string>} */
export async function storageWords() {
  const [isLasting, estimate] = await Promise.all([storage?.persisted(), storage?.estimate()]).catch(() => [])
  const used = estimate?.usage === undefined ? '' : `Tengen takes ${Math.ceil(estimate.usage / 1e6)} MB here. `
  return used + (isLasting ? 'The browser keeps it until you clear it.' : `${MAY_BE_CLEARED} Installing Tengen as an app often prevents that.`)
}
