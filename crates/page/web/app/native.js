// The page as `tengen app` serves it, with the engine behind a socket.

/** @import {AppCommand} from '../protocol.js' */
/** @import {Listener} from './transport.js' */
import {start} from './main.js'

const RETRY_MILLISECONDS = 500
const LOST = 'Tengen has stopped or cannot be reached. Run “tengen app” again, and this page goes on by itself.'
const REFUSED = 'This page is not let in. Open the address that “tengen app” has printed.'

/** @type {WebSocket | undefined} */
let socket
let ownToken = ''

start({connect, transmit})

/** @param {Listener} listener */
function connect(listener) {
  takeTheToken()
  // Opening the new address in the same tab loads nothing.
  addEventListener('popstate', takeTheToken)
  open(listener)
}

/**
 * @param {AppCommand} command
 * @returns {boolean} Whether it could be sent.
 */
function transmit(command) {
  if (socket?.readyState !== WebSocket.OPEN) return false
  socket.send(JSON.stringify(command))
  return true
}

/** The token leaves the address, so that a link or a picture of the window does not give it away. */
function takeTheToken() {
  const [, token] = /^#token=(\w+)$/.exec(location.hash) ?? []
  if (!token) return
  ownToken = token
  history.replaceState(null, '', '#')
  storage()?.setItem('token', token)
}

/** @returns {Storage | undefined} Through it all tabs get the token of the latest run. */
function storage() {
  try {
    return localStorage
  } catch {
    return undefined
  }
}

/** @param {Listener} listener */
function open(listener) {
  let wasOpen = false
  socket = new WebSocket(`ws://${location.host}/socket?token=${ownToken || (storage()?.getItem('token') ?? '')}`)
  socket.onopen = () => (wasOpen = true)
  socket.onmessage = message => listener.receive(JSON.parse(message.data))
  socket.onclose = async () => {
    if (wasOpen) listener.lose(LOST)
    else listener.lose((await isServed()) ? REFUSED : LOST)
    if (storage()) ownToken = ''
    // A browser slows down sockets that keep failing, so only a server that answers is tried.
    do await new Promise(resolve => setTimeout(resolve, RETRY_MILLISECONDS))
    while (!(await isServed()))
    open(listener)
  }
}

/** @returns {Promise<boolean>} */
function isServed() {
  return fetch('.', {method: 'HEAD'}).then(response => response.ok, () => false)
}
