// The real gtp2ogs between Tengen and a stand-in for the OGS server on the loopback interface.

import assert from 'node:assert/strict'
import {spawn} from 'node:child_process'
import {once} from 'node:events'
import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {test} from 'node:test'

import {WebSocketServer} from 'ws'

import {tengen} from './gtp.js'
import {BOT, Game} from './ogs-game.js'

/** @type {import('./ogs-game.js').Terms[]} */
const TERMS = [
  {
    id: 1,
    botColor: 'black',
    timeControl: {system: 'byoyomi', main_time: 60, period_time: 10, periods: 3},
    time: {thinking_time: 60, period_time: 10, periods: 3}
  },
  {
    id: 2,
    botColor: 'white',
    fixedHandicap: ['cg', 'gc'],
    timeControl: {system: 'fischer', initial_time: 60, time_increment: 5, max_time: 120},
    time: {thinking_time: 60}
  },
  {
    id: 3,
    botColor: 'black',
    freeHandicap: 3,
    timeControl: {system: 'simple', per_move: 10},
    time: {}
  }
]

/**
 * Hosts the games, and resolves when they are over. With `dropAt`, it cuts the connection once,
 * on a move of the bot's after that many, which is then lost.
 * @param {WebSocketServer} server
 * @param {Game[]} games
 * @param {number} dropAt
 * @returns {Promise<number>} how often the bot logged in
 */
function host(server, games, dropAt = Infinity) {
  let logins = 0
  return new Promise((resolve, reject) => {
    server.on('connection', socket => {
      const connected = Date.now()
      const send = (/** @type {unknown[]} */ ...frame) => socket.send(JSON.stringify(frame))
      /** @param {[string, {game_id?: number, move: string}, number?]} frame */
      async function receive([name, data, request]) {
        const game = games.find(game => game.terms.id === data?.game_id)
        assert.notEqual(name, 'game/resign')
        if (name === 'authenticate') {
          logins += 1
          send(request, BOT)
          games.forEach(({terms, phase}) => send('active_game', {id: terms.id, phase}))
        } else if (name === 'game/chat') {
          game?.chat.push(JSON.stringify(data))
        } else if (name === 'game/connect') {
          game?.describe()
        } else if (name === 'game/move' && game && logins === 1 && game.moves.length >= dropAt) {
          // gtp2ogs gives up on a connection that lasts less than a second.
          setTimeout(() => socket.terminate(), Math.max(0, connected + 1500 - Date.now()))
        } else if (name === 'game/move') {
          await game?.botMoves(data.move)
          if (games.every(game => game.phase === 'finished')) resolve(logins)
        }
      }
      socket.on('message', frame => receive(JSON.parse(String(frame))).catch(reject))
    })
  })
}

/**
 * @param {import('node:test').TestContext} context
 * @param {import('./ogs-game.js').Terms[]} terms
 * @param {number} [dropAt]
 */
async function play(context, terms, dropAt) {
  const folder = mkdtempSync(join(tmpdir(), 'tengen-ogs-'))
  const [log, config] = [join(folder, 'gtp.log'), join(folder, 'config.json5')]
  const server = new WebSocketServer({host: '127.0.0.1', port: 0})
  await once(server, 'listening')
  const {port} = /** @type {import('node:net').AddressInfo} */ (server.address())
  const push = (/** @type {unknown[]} */ ...frame) =>
    server.clients.forEach(bot => bot.send(JSON.stringify(frame)))
  const games = terms.map(terms => new Game(terms, push))
  context.after(async () => {
    server.close()
    await Promise.all(games.map(game => game.gnugo.stop()))
  })
  await Promise.all(games.map(game => game.begin()))

  const options = '--client ogs --threads 1 --seed 1 --playouts 500 --no-resign --chat --log'.split(' ')
  const bot = {command: [tengen, ...options, log]}
  // Without `server`, gtp2ogs would dial the real OGS.
  writeFileSync(
    config,
    JSON.stringify({server: `http://127.0.0.1:${port}`, apikey: 'none', min_move_time: 0, bot})
  )
  const bridge = spawn('gtp2ogs', ['-c', config])
  let output = ''
  bridge.stdout.on('data', text => (output += text))
  bridge.stderr.on('data', text => (output += text))
  const closed = once(bridge, 'close')
  context.after(async () => {
    bridge.kill()
    await closed
    rmSync(folder, {recursive: true})
  })

  const died = closed.then(() => assert.fail(`gtp2ogs exited:\n${output}`))
  const logins = await Promise.race([host(server, games, dropAt), died])
  const exchange = readFileSync(log, 'utf8')
  assert.doesNotMatch(exchange, / \? /)
  for (const {terms, moves, chat, winner, outcome} of games) {
    context.diagnostic(`game ${terms.id}: ${winner === BOT.id ? 'won' : 'lost'} by ${outcome}`)
    assert.ok(moves.length > 20)
    assert.match(chat.join(), /malkovich/)
  }
  return {logins, exchange}
}

test('three games at once, timed and with handicaps', {timeout: 300_000}, async context => {
  const {exchange} = await play(context, TERMS)
  assert.match(exchange, /kgs-time_settings byoyomi 60 10 3/)
  assert.match(exchange, /kata-time_settings fischer-capped 60 5 120/)
  assert.match(exchange, /place_free_handicap 3/)
})

test('a game goes on after the connection drops', {timeout: 300_000}, async context => {
  const {logins} = await play(context, TERMS.slice(0, 1), 10)
  assert.equal(logins, 2)
})
