// The service worker, as the page sees it.

import {notify} from '../app/shell.js'
import {FOLDER} from './place.js'

const UPDATE = 'A new version of Tengen is ready. It starts once all of Tengen’s tabs have been closed.'

/** There is none without HTTPS, nor in some private windows. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker)

export async function stayAvailableOffline() {
  // Without one the site still works, and the settings say that it needs the network.
  const registration = await workers?.register(`${FOLDER}service-worker.js`).catch(() => undefined)
  if (!registration) return
  const tellOfAnUpdate = () => registration.waiting && registration.active && notify(UPDATE)
  const watch = () => registration.installing?.addEventListener('statechange', tellOfAnUpdate)
  registration.onupdatefound = watch
  watch()
  tellOfAnUpdate()
}

/** @returns {Promise<string>} */
export async function offlineWords() {
  const registration = await workers?.getRegistration(FOLDER).catch(() => undefined)
  if (registration?.scope !== FOLDER || !registration.active) return 'Tengen does not work offline here yet.'
  return registration.waiting ? UPDATE : 'Tengen works offline here.'
}
