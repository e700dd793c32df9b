// What is shown is in the address, so that a reload, Back and a link work. Back undoes a jump, or a
// whole run of steps.

/** Browsers let the address change so many times at once, and then only every so many milliseconds. */
const ADDRESS = {burst: 70, every: 350}

/** The address of the latest step, which the next step may replace. */
let stepAddress = ''
/** When the next change of the address would be due, had all so far been evenly spaced. */
let addressDue = -Infinity
let addressTimer = 0

/**
 * @param {string} address
 * @param {'step' | 'jump'} how
 */
export function noteAddress(address, how) {
  if (address === (stepAddress || location.hash)) return
  clearTimeout(addressTimer)
  const [left, replaces] = [stepAddress, how === 'step' && stepAddress !== '']
  stepAddress = how === 'step' ? address : ''
  if (replaces) return keepAddress()
  if (left) history.replaceState(null, '', left)
  history.pushState(null, '', address)
}

/** @param {string} address Takes the place of the present one. */
export function correctAddress(address) {
  clearTimeout(addressTimer)
  stepAddress = ''
  history.replaceState(null, '', address)
}

/** @returns {string} The address of what is shown, which the browser's own may lag behind. */
export function presentAddress() {
  return stepAddress || location.hash
}

/** @param {() => void} follow Is called when the browser has gone to another address. */
export function listenToTheAddress(follow) {
  addEventListener('popstate', () => {
    clearTimeout(addressTimer)
    stepAddress = ''
    follow()
  })
}

function keepAddress() {
  const now = performance.now()
  const wait = addressDue - now
  if (wait > 0) {
    addressTimer = setTimeout(keepAddress, wait)
  } else {
    addressDue = Math.max(addressDue, now - ADDRESS.burst * ADDRESS.every) + ADDRESS.every
    history.replaceState(null, '', stepAddress)
  }
}
