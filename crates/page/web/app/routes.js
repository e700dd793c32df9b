// The address of each screen, such as `#/record?name=club.sgf&at=57`.

/** @import {View} from '../protocol.js' */

/** @typedef {{screen: string, fields: URLSearchParams}} Route */

/** A place beyond the end of any record. */
export const LAST_NODE = '1000000'

/**
 * @param {string} address
 * @returns {Route}
 */
export function routeAt(address) {
  const [, screen = '', fields = ''] = /^#\/(\w+)(?:\?(.*))?$/.exec(address) ?? []
  return {screen, fields: new URLSearchParams(fields)}
}

/**
 * @param {string} screen
 * @param {Record<string, string | number | false | undefined>} [fields] Those without a value are left out.
 * @returns {string}
 */
export function addressOf(screen, fields = {}) {
  const query = new URLSearchParams(Object.entries(fields).flatMap(([name, value]) => (value ? [[name, `${value}`]] : [])))
  return `#/${screen}${query.size > 0 ? `?${query}` : ''}`
}

/**
 * @param {View} view
 * @param {Record<string, string | number | false | undefined>} [more]
 * @returns {string}
 */
export function addressOfView(view, more) {
  if (view.type === 'game') return addressOf('game', {name: view.name})
  if (view.type !== 'record') return addressOf(view.type === 'list' ? 'games' : 'new')
  const {name, game} = view.place
  return addressOf('record', {name, game: game > 1 && game, at: view.address !== '0' && view.address, ...more})
}

/**
 * @param {Route} route
 * @returns {View}
 */
export function viewOf({screen, fields}) {
  const name = fields.get('name') ?? ''
  if (screen === 'game') return {type: 'game', name}
  if (screen !== 'record') return {type: screen === 'games' ? 'list' : 'nothing'}
  const game = Number(/^[1-9]\d{0,8}$/.exec(fields.get('game') ?? '') ?? 1)
  return {type: 'record', place: {name, game}, address: fields.get('at') ?? ''}
}
