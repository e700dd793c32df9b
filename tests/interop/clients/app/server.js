// A `tengen app` of its own for each test, in a folder of its own.

import {spawn} from 'node:child_process'
import {once} from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import readline from 'node:readline'
import WebSocket from 'ws'
import {tengen} from '../gtp.js'

/**
 * After move 1 Black could capture six stones at D1, but plays A7 and loses seven.
 *
 *     7 . . X . O . .
 *     6 . . X . O . .
 *     5 . X X X O O O
 *     4 . X O O X X O
 *     3 . X O O X X O
 *     2 . X O O X X O
 *     1 . X X . X . O
 *       A B C D E F G
 */
export const BLUNDER = `(;SZ[7]KM[0.5]PB[Ann]PW[Bo]DT[2024-03-01]RE[W+R]AB[ca:cc][bc:bg][dc][cg][ed:ff][eg]
  AW[ea:ec][fc][gc:gg][cd:df]PL[W];W[fg];B[aa]C[Oops]TR[ca]LB[ab:x]XY[kept];W[dg];B[da])`

export class Server {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tengen-app-'))
  games = path.join(this.folder, 'data', 'games')
  address = ''
  /** @type {import('node:child_process').ChildProcess | undefined} */
  process
  errors = ''

  /** @param {Record<string, string | Buffer>} [files] What the folder of games has at first. */
  constructor(files = {}) {
    fs.mkdirSync(this.games, {recursive: true})
    for (const [name, contents] of Object.entries(files)) this.write(name, contents)
  }

  /**
   * A second start takes the port of the first.
   * @param {string} [options]
   * @param {NodeJS.ProcessEnv} [variables]
   */
  async start(options = '--playouts 30 --seed 1', variables = {}) {
    const port = this.address ? new URL(this.address).port : '0'
    const env = {...process.env, TENGEN_DATA: path.join(this.folder, 'data'), ...variables}
    const child = spawn(tengen, ['app', '--no-open', '--port', port, ...options.split(' ').filter(Boolean)], {env, cwd: this.folder})
    child.stderr.on('data', text => (this.errors += text))
    this.process = child
    for await (this.address of readline.createInterface(child.stdout)) return this
    throw new Error(`tengen app did not start: ${this.errors}`)
  }

  /** @param {NodeJS.Signals} [signal] */
  async kill(signal = 'SIGKILL') {
    const child = this.process
    this.process = undefined
    if (child?.kill(signal)) await once(child, 'exit')
  }

  async end() {
    await this.kill()
    fs.rmSync(this.folder, {recursive: true})
  }

  /** @param {string} name */
  read(name) {
    return fs.readFileSync(path.join(this.games, name), 'utf8')
  }

  /**
   * @param {string} name
   * @param {string | Buffer} contents
   */
  write(name, contents) {
    fs.mkdirSync(path.dirname(path.join(this.games, name)), {recursive: true})
    fs.writeFileSync(path.join(this.games, name), contents)
  }

  names() {
    return fs.readdirSync(this.games).sort()
  }

  records() {
    return this.names().filter(name => name.endsWith('.sgf'))
  }

  /**
   * A socket as the page opens it.
   * @param {import('ws').ClientOptions} [options]
   * @param {string} [query]
   */
  socket(options = {}, query = new URL(this.address).hash.slice(1)) {
    const {host, origin} = new URL(this.address)
    return new WebSocket(`ws://${host}/socket?${query}`, {origin, ...options})
  }
}
