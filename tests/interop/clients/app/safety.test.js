// Who is let in, what a record's text can do, and what a kill leaves behind.

import assert from 'node:assert/strict'
import {on, once} from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import {setTimeout as sleep} from 'node:timers/promises'
import sgf from '@sabaki/sgf'
import {BLUNDER} from './server.js'
import {appTest, serverTest} from './suite.js'
import {eventually} from './tab.js'

/** @import WebSocket from 'ws' */

/**
 * @param {WebSocket} socket
 * @param {object | string} command
 * @param {string} wanted
 * @returns {Promise<string>} The next event that has this text.
 */
async function ask(socket, command, wanted) {
  const events = on(socket, 'message', {signal: AbortSignal.timeout(30_000)})
  socket.send(typeof command === 'string' ? command : JSON.stringify(command))
  for await (const [event] of events) if (`${event}`.includes(wanted)) return `${event}`
  throw new Error('the socket has closed')
}

/** @param {string} name */
function open(name) {
  return {type: 'open', view: {type: 'record', place: {name, game: 1}, address: ''}}
}

serverTest('only the page with its token is let in, and only to its own files', {}, async (tab, server) => {
  const {port} = new URL(server.address)
  const others = [server.socket({}, ''), server.socket({}, `token=${'0'.repeat(32)}`), server.socket({origin: 'http://a.test'})]
  others.push(server.socket({origin: `http://a.test:${port}`, headers: {host: `a.test:${port}`}}))
  for (const [error] of await Promise.all(others.map(socket => once(socket, 'error')))) assert.match(error.message, /403/)
  const [response] = await once(http.get(server.address, {headers: {host: 'a.test'}}), 'response')
  assert.equal(response.statusCode, 403)
  assert.match((await fetch(server.address)).headers.get('content-security-policy') ?? '', /^default-src 'none'; script-src 'self';/)
  assert.doesNotMatch(tab.page.url(), /token/)

  const [socket, secret] = [server.socket(), path.join(server.folder, 'secret.sgf')]
  fs.writeFileSync(secret, BLUNDER)
  await once(socket, 'open')
  for (const name of ['../../secret.sgf', secret]) assert.match(await ask(socket, open(name), 'opened'), /no such record/)
  assert.match(await ask(socket, '{"type":', 'refused'), /cannot understand/)
  assert.match(await ask(socket, {type: 'paste', text: BLUNDER.padEnd(9 << 20)}, 'refused'), /larger than 8 MB/)
  socket.on('error', () => {})
  socket.send(' '.repeat(13 << 20))
  await new Promise(resolve => socket.on('close', resolve))
  await tab.click('E5')
  await tab.hasStones(2)
})

const HTML = '<img src=x onerror=alert(1)><b>'
appTest('text from a record stays text', {files: {'<b>.sgf': `(;SZ[9]PB[${HTML}]DT[${HTML}]C[${HTML}]LB[aa:<b>];B[ee])`}}, async tab => {
  await tab.press('Games')
  await tab.sees('#games a', /<img src=x/)
  await tab.counts('main :is(img, b)', 0)
  await tab.page.click('#games a')
  await tab.sees('#board .mark', /<b>/)
  assert.equal(await tab.page.inputValue('#comment'), HTML)
  await tab.counts('main :is(img, b)', 0)
  await tab.go(`#/record?name=${encodeURIComponent(HTML)}&game=-1&at=x&quiz=B`)
  await tab.sees('main', /<img src=x.* cannot be opened/)
})

serverTest('a closed tab stops its search', {files: {'a.sgf': '(;SZ[19];B[pd])'}, options: '--threads 1'}, async (tab, server) => {
  await tab.go('#/record?name=a.sgf')
  await tab.sees('#standing', /visits/)
  const ticks = () => Number(fs.readFileSync(`/proc/${server.process?.pid}/stat`, 'utf8').split(' ')[13])
  const works = async () => -ticks() + (await sleep(500), ticks()) > 2
  assert.ok(await works())
  const closedAt = Date.now()
  await tab.page.close()
  await eventually(async () => assert.ok(!(await works())))
  assert.ok(Date.now() - closedAt < 20_000, 'the analysis has run to its own limit')
})

const PADDING = 'x'.repeat(2 << 20)
serverTest('a kill in the middle of a save leaves a whole file, with every save that was reported', {files: {'a.sgf': `(;SZ[9]GC[${PADDING}];B[ee])`}}, async (_, server) => {
  let [sent, reported] = [0, 0]
  for (const delay of [0, 3, 6, 10, 15, 20, 30, 45]) {
    const socket = server.socket().on('error', () => {})
    await once(socket, 'open')
    const seen = JSON.parse(await ask(socket, open('a.sgf'), '"position"')).event.comment
    assert.ok(Number(seen) >= reported)
    await ask(socket, {type: 'study', command: {type: 'edit', node: 0, edit: {type: 'comment', seen, text: `${++sent}`}}}, '"position"')
    socket.on('message', event => `${event}`.includes('"is_saved":true') && (reported = sent))
    // The temporary file shows that the save has begun.
    const watcher = fs.watch(server.games)
    socket.send('{"type":"save"}')
    await once(watcher, 'change')
    watcher.close()
    await sleep(delay)
    await server.kill()
    const [{data, children}] = sgf.parse(server.read('a.sgf'))
    assert.ok(data.GC?.[0] === PADDING && children.length === 1 && Number(data.C ?? 0) >= reported)
    await server.start()
  }
  assert.deepEqual(server.records(), ['a.sgf'])
})
