// The data folder in IndexedDB. `docs/site.md` describes the format.

/** @import {Stored} from '../messages.js' */
import {changed, files, mount} from './volume.js'

const VERSION = 1
const DATA = '/data/'
export const NETWORKS = `${DATA}networks/`
/** After a failure, the same changes are tried again this often. */
const RETRY_MILLISECONDS = 3000
const UNTIL = 'What you do now lasts only while this tab is open; Settings can export it.'
const FULL = `The browser’s storage is full. ${UNTIL}`
const REFUSED = `The browser does not let Tengen keep anything. ${UNTIL}`

/** The database must not be written again. Its message is for the person. */
export class Displaced extends Error {}

export class Database {
  /** Why the latest changes are not saved, or nothing. */
  trouble = ''
  /** @type {IDBDatabase | undefined} */
  #connection
  /** Only the engine that has started last may write, since each has its own copy of the files. */
  #id = Math.random()
  /** @type {unknown} Whose it was before, if there has been no room to claim it. */
  #formerOwner = this.#id
  /** @type {Set<string>} */
  #unsaved = new Set()
  #retryAt = 0

  /**
   * Mounts the files. If the browser keeps none, that is its `trouble`.
   * @param {string} name
   * @param {(error: Displaced) => void} stop
   */
  async open(name, stop) {
    try {
      const request = indexedDB.open(name, VERSION)
      request.onupgradeneeded = () => ['files', 'notes'].forEach(store => request.result.createObjectStore(store))
      this.#connection = await outcome(request)
    } catch (error) {
      if (nameOf(error) === 'VersionError') throw new Displaced('A later version of Tengen has kept your games. Close all its tabs, and open it again.')
      this.trouble = nameOf(error) === 'QuotaExceededError' ? FULL : REFUSED
      return
    }
    const connection = this.#connection
    connection.onversionchange = () => (connection.close(), stop(new Displaced('Another tab has changed or cleared the database. Reload this one.')))
    this.#formerOwner = await outcome(connection.transaction('notes').objectStore('notes').get('owner'))
    await this.#commit([]).catch(() => {})
    const store = connection.transaction('files').objectStore('files')
    const [names, all] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())])
    names.forEach((name, index) => mount(DATA + name, all[index]))
  }

  get isDue() {
    return changed.size > 0 || (this.#unsaved.size > 0 && Date.now() >= this.#retryAt)
  }

  /** Saves all changes, or none of them. They are then kept for the next try. */
  async save() {
    if (!this.isDue) return
    for (const path of changed) if (path.startsWith(DATA)) this.#unsaved.add(path)
    changed.clear()
    this.#retryAt = Date.now() + RETRY_MILLISECONDS
    if (!this.#connection) return this.#unsaved.clear()
    const paths = [...this.#unsaved]
    try {
      // Removing a network makes room, and so must not fail for want of room for the rest.
      const removed = paths.filter(path => path.startsWith(NETWORKS) && !files.has(path))
      if (removed.length > 0) await this.#commit(removed)
      await this.#commit(paths)
      this.#unsaved.clear()
      this.trouble = ''
    } catch (error) {
      if (error instanceof Displaced) throw error
      this.trouble = nameOf(error) === 'QuotaExceededError' ? FULL : `The browser has failed to save (${nameOf(error)}). ${UNTIL}`
    }
  }

  /** @param {string[]} paths */
  async #commit(paths) {
    // The files are taken at one moment, so that the database never has half of a change.
    const changes = paths.map(path => ({path, key: path.slice(DATA.length), stored: files.get(path)}))
    const transaction = /** @type {IDBDatabase} */ (this.#connection).transaction(['files', 'notes'], 'readwrite')
    const [store, notes] = [transaction.objectStore('files'), transaction.objectStore('notes')]
    const end = new Promise(resolve => (transaction.oncomplete = transaction.onabort = resolve))
    const owner = await outcome(notes.get('owner'))
    if (owner !== this.#id && owner !== this.#formerOwner) throw new Displaced('Tengen has gone on in another tab. Reload this one to have it here.')
    if (owner !== this.#id) notes.put(this.#id, 'owner')
    try {
      for (const {key, stored} of changes) void (stored ? store.put(stored, key) : store.delete(key))
    } catch (error) {
      transaction.abort()
      throw error
    }
    if ((await end).type === 'abort') throw transaction.error
    this.#formerOwner = this.#id

    // The database's own blob needs neither memory nor the file that the person has chosen.
    for (const {path, key, stored} of changes.filter(it => it.stored?.contents instanceof Blob)) {
      /** @type {Stored | undefined} */
      const kept = await outcome(transaction.db.transaction('files').objectStore('files').get(key))
      if (kept && files.get(path) === stored) mount(path, kept)
    }
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result)
    request.onerror = () => reject(request.error)
  })
}

/** @param {unknown} error */
function nameOf(error) {
  return error instanceof Error ? error.name : 'no reason given'
}
