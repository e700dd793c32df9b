// The static site on a plain host of its own for each test: below a path, and with no special header.

import assert from 'node:assert/strict'
import {once} from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'

/** The folder that `cargo site` has built. */
export const SITE = process.env.TENGEN_SITE ?? ''
const BELOW = '/some/path/'
export const DATABASE = `tengen ${BELOW}`
/** @type {Record<string, string | undefined>} */
const MEDIA_TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml', '.png': 'image/png', '.json': 'application/json'}

/**
 * A page of Playwright or of Puppeteer.
 * @typedef {{goto(address: string): Promise<unknown>, evaluate(script: string): Promise<unknown>}} AnyPage
 */

export class Site {
  address = ''
  errors = ''
  /** The folder that is served. */
  root = SITE
  /** @type {{path: string, bytes: number}[]} What has been asked for. */
  requests = []
  /** @type {(name: string, contents: Buffer) => Buffer | undefined} It may change a file, or leave it out. */
  alter = (_, contents) => contents
  #host = http.createServer((request, response) => this.#serve(request, response))
  /** @type {AnyPage | undefined} */
  #page
  #files

  /** @param {Record<string, string | Buffer>} [files] What the folder of games has at first. */
  constructor(files = {}) {
    this.#files = files
  }

  /** @param {string} [options] As the command line has them. */
  async start(options = '--playouts 30 --seed 1') {
    if (!this.#host.listening) await once(this.#host.listen(Number(this.address && new URL(this.address).port), '127.0.0.1'), 'listening')
    const {port} = /** @type {import('node:net').AddressInfo} */ (this.#host.address())
    const query = options.split('--').flatMap(option => option.trim().replace(' ', '=') || []).join('&')
    this.address = `http://127.0.0.1:${port}${BELOW}${query && `?${query}`}`
    return this
  }

  /**
   * Fills the database as version 1 has it, which every later one must open.
   * @param {AnyPage} page It is also the one through which the database is read later.
   */
  async prepare(page) {
    this.#page = page
    const files = Object.entries(this.#files).map(([name, contents]) => [`games/${name}`, Buffer.from(contents).toString('base64')])
    if (files.length === 0) return
    await page.goto(new URL('/blank', this.address).href)
    await page.evaluate(`(${fill})(...${JSON.stringify([DATABASE, files])})`)
  }

  /** The engine is in the tab, and ends when that goes elsewhere. */
  async kill() {
    await this.#page?.goto(new URL('/blank', this.address).href)
  }

  async end() {
    this.#host.closeAllConnections()
    await new Promise(resolve => this.#host.close(resolve))
  }

  /** @returns {Promise<Record<string, string>>} The start of each file of the data folder. */
  async all() {
    return /** @type {Record<string, string>} */ (await this.#page?.evaluate(`(${readAll})(${JSON.stringify(DATABASE)})`))
  }

  /** @param {string} name Below the folder of games. */
  async read(name) {
    const text = (await this.all())[path.posix.join('games', name)]
    assert.ok(text !== undefined, `there is no ${name}`)
    return text
  }

  /** @returns {Promise<string[]>} Those of the files and folders among the games. */
  async names() {
    return [...new Set(Object.keys(await this.all()).flatMap(name => /^games\/([^/]+)/.exec(name)?.[1] ?? []))].sort()
  }

  async records() {
    return (await this.names()).filter(name => name.endsWith('.sgf'))
  }

  /**
   * @param {http.IncomingMessage} request
   * @param {http.ServerResponse} response
   */
  #serve(request, response) {
    const {pathname} = new URL(request.url ?? '', this.address)
    if (pathname === '/blank') return response.writeHead(200, {'content-type': 'text/html'}).end('<link rel="icon" href="data:,">')
    const name = pathname.slice(BELOW.length) || 'index.html'
    const file = path.join(this.root, name)
    const contents = pathname.startsWith(BELOW) && fs.existsSync(file) ? this.alter(name, fs.readFileSync(file)) : undefined
    // Every static host lets a browser ask whether a file has changed.
    const etag = `"${contents?.length}-${/build-\w+/.exec(`${name}${contents?.subarray(0, 2000)}`)}"`
    const isKnown = request.headers['if-none-match'] === etag
    this.requests.push({path: request.url ?? '', bytes: isKnown ? 0 : (contents?.length ?? 0)})
    if (!contents || isKnown) return response.writeHead(contents ? 304 : 404).end()
    response.writeHead(200, {'content-type': MEDIA_TYPES[path.extname(name)] ?? 'application/octet-stream', etag}).end(contents)
  }
}

/**
 * This runs in the page.
 * @param {string} name
 * @param {[string, string][]} files
 */
function fill(name, files) {
  const request = indexedDB.open(name, 1)
  request.onupgradeneeded = () => {
    const [store] = ['files', 'notes'].map(it => request.result.createObjectStore(it))
    for (const [key, base64] of files) store.put({contents: Uint8Array.from(atob(base64), it => it.charCodeAt(0)), modified: Date.now()}, key)
  }
  return new Promise(resolve => (request.onsuccess = () => resolve(request.result.close())))
}

/**
 * This runs in the page.
 * @param {string} name
 */
async function readAll(name) {
  /** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
  const outcome = request => new Promise(resolve => (request.onsuccess = () => resolve(request.result)))
  const database = await outcome(indexedDB.open(name))
  const store = database.transaction('files').objectStore('files')
  const [keys, values] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())])
  database.close()
  return Object.fromEntries(await Promise.all(values.map(async ({contents}, index) => [keys[index], await new Blob([contents]).slice(0, 1e5).text()])))
}
