// The one way between the page and the engine. Nothing else knows whether that is a socket or a worker.

/** @import {AppCommand, AppEvent} from '../protocol.js' */

/**
 * @typedef {object} Listener
 * @property {(event: AppEvent) => void} receive Each connection begins anew, with its own `welcome`.
 * @property {(words: string) => void} lose
 */

/**
 * @typedef {object} Host
 * @property {(listener: Listener) => void} connect
 * @property {(command: AppCommand) => boolean} transmit It says whether the command could be sent.
 * @property {string} [publicAddress] That of the page, if other people can open it.
 * @property {() => HTMLElement[]} [settings] What it adds to the screen of settings.
 */

/** It is filled in when the app starts. */
export const host = /** @type {Host} */ ({})
