// The files that the engine reads and writes. It cannot wait for the database, so it works on these,
// and `database.js` follows.

/** @import {Stored} from '../messages.js' */

/** A larger file is a blob, which the browser leaves on its disk until it is read. */
const MOST_BYTES_IN_MEMORY = 1 << 15

/** @type {Map<string, Stored>} */
export const files = new Map()
/** @type {Set<string>} The paths that have been written or removed since somebody last took them out. */
export const changed = new Set()
/** @type {Map<string, number>} When something below each folder last changed. */
const folders = new Map()
let latest = 0

/**
 * Adds a file without counting that as a change.
 * @param {string} path
 * @param {Stored} stored
 */
export function mount(path, stored) {
  files.set(path, stored)
  touchTheFolders(path, stored.modified)
}

/**
 * @param {string} path
 * @returns {number | undefined} There is nothing unless it is a file or a folder.
 */
export function modified(path) {
  return files.get(path)?.modified ?? folders.get(path)
}

/**
 * @param {string} path
 * @returns {number | undefined} There is nothing unless it is a file.
 */
export function size(path) {
  const contents = files.get(path)?.contents
  return contents instanceof Blob ? contents.size : contents?.length
}

/** @param {string} folder */
export function filesBelow(folder) {
  return [...files.keys()].filter(path => path.startsWith(`${folder}/`))
}

/**
 * @param {string} path
 * @param {number} start
 * @param {Uint8Array} buffer
 * @returns {number} How many bytes it got.
 */
export function read(path, start, buffer) {
  const [contents, end] = [files.get(path)?.contents, start + buffer.length]
  if (!contents) throw new Error('the file has gone')
  if (start >= (size(path) ?? 0)) return 0
  const bytes = contents instanceof Blob ? new Uint8Array(new FileReaderSync().readAsArrayBuffer(contents.slice(start, end))) : contents.subarray(start, end)
  buffer.set(bytes)
  return bytes.length
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes They lie in the engine's memory, and are copied.
 */
export function write(path, bytes) {
  change(path, bytes.length > MOST_BYTES_IN_MEMORY ? new Blob([bytes]) : bytes.slice())
}

/**
 * @param {string} from
 * @param {string} to
 */
export function rename(from, to) {
  change(to, files.get(from)?.contents)
  remove(from)
}

/** @param {string} path */
export function remove(path) {
  change(path, undefined)
}

/**
 * @param {string} path
 * @param {Stored['contents'] | undefined} contents
 */
function change(path, contents) {
  // The engine tells by these times whether a file has changed, so no two may be the same.
  const modified = Math.max(Date.now(), latest + 1)
  if (contents) files.set(path, {contents, modified})
  else files.delete(path)
  touchTheFolders(path, modified)
  changed.add(path)
}

/**
 * @param {string} path
 * @param {number} time
 */
function touchTheFolders(path, time) {
  latest = Math.max(latest, time)
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
    const folder = path.slice(0, end)
    folders.set(folder, Math.max(folders.get(folder) ?? 0, time))
  }
}
