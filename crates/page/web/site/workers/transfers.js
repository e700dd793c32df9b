// What a tab can ask that has to do with whole files: a network, an import and an export.

/** @import {Report} from '../messages.js' */
/** @import {Host} from './tengen.js' */
import {files, mount} from './volume.js'

/** @typedef {Extract<Report, {type: 'done'}>} Done */
/** @typedef {() => Promise<string>} Save It gives the reason if it has failed. */

/** The chosen file is here while the engine reads it. It is outside the data folder, and so is not kept. */
const CHOSEN = '/chosen'

/**
 * @param {Host} host
 * @returns {Done}
 */
export function exportAll(host) {
  try {
    return {type: 'done', words: 'It is among your downloads.', archive: new Blob([host.exportAll()])}
  } catch (error) {
    return refusal('Nothing is exported', error)
  }
}

/**
 * @param {Host} host
 * @param {File} file
 * @returns {Done}
 */
export function importAll(host, file) {
  try {
    return {type: 'done', words: withFile(file, () => host.importAll(CHOSEN))}
  } catch (error) {
    return refusal(`${file.name} cannot be imported`, error)
  }
}

/**
 * A network that does not fit is dropped, since all later changes would otherwise wait for it.
 * @param {Host} host
 * @param {File} file
 * @param {Save} save
 * @returns {Promise<Done>}
 */
export async function addNetwork(host, file, save) {
  try {
    const [troubleBefore, count] = [await save(), files.size]
    const name = withFile(file, () => host.addNetwork(CHOSEN, file.name))
    if (files.size === count) return {type: 'done', words: `That is ${name}, which you have already.`}
    if (!(await save())) return {type: 'done', words: `It is kept as ${name}.`}
    host.removeNetwork(name)
    await save()
    return {type: 'done', words: `${file.name} is not kept: ${troubleBefore ? 'the browser keeps nothing at present' : 'the browser has no room for it'}.`}
  } catch (error) {
    return refusal('That network cannot be opened', error)
  }
}

/**
 * @param {File} file
 * @param {() => string} read
 */
function withFile(file, read) {
  mount(CHOSEN, {contents: file, modified: Date.now()})
  try {
    return read()
  } finally {
    files.delete(CHOSEN)
  }
}

/**
 * The engine refuses with a plain `Error`. Any other is a crash, and goes on its way.
 * @param {string} what
 * @param {unknown} error
 * @returns {Done}
 */
function refusal(what, error) {
  if (!(error instanceof Error) || error.constructor !== Error) throw error
  return {type: 'done', words: `${what}: ${error.message}.`}
}
