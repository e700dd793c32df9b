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
  if (view.type === 'practice') return addressOf('learn')
  if (view.type === 'lesson') return addressOf('lesson', {name: view.name})
  if (view.type === 'drill') return addressOf('drill', {grade: view.set.type === 'built_in' && view.set.grade, name: view.set.type === 'own' && view.set.name})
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
  if (screen === 'learn') return {type: 'practice'}
  if (screen === 'lesson') return {type: 'lesson', name}
  if (screen === 'drill') return {type: 'drill', set: name ? {type: 'own', name} : fields.has('grade') ? {type: 'built_in', grade: numberIn(fields, 'grade')} : {type: 'due'}}
  if (screen !== 'record') return {type: screen === 'games' ? 'list' : 'nothing'}
  return {type: 'record', place: {name, game: numberIn(fields, 'game')}, address: fields.get('at') ?? ''}
}

/**
 * @param {URLSearchParams} fields
 * @param {string} name
 * @returns {number} It is 1 unless the field has a larger one.
 */
function numberIn(fields, name) {
  return Number(/^[1-9]\d{0,8}$/.exec(fields.get(name) ?? '') ?? 1)
}
