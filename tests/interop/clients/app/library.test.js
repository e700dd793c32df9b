// The list of games, the settings, and how every screen fits its window.

import assert from 'node:assert/strict'
import {execFileSync} from 'node:child_process'
import {once} from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import path from 'node:path'
import {tengen} from '../gtp.js'
import {BLUNDER} from './server.js'
import {appTest, serverTest} from './suite.js'
import {LAPTOP, PHONE, eventually} from './tab.js'

const files = {'a.sgf': BLUNDER, 'b.sgf': '(;SZ[9]PB[José]PW[Ann]DT[2024-05-01];B[ee];W[cc])', 'bad.sgf': 'hello'}

serverTest('the list is searched, and shares its files with tengen review and tengen play', {files}, async (tab, server) => {
  const env = {...process.env, TENGEN_DATA: path.dirname(server.games)}
  execFileSync(tengen, 'review a.sgf b.sgf --playouts 20'.split(' '), {cwd: server.games, env})
  execFileSync(tengen, 'play --save c.sgf --playouts 5'.split(' '), {cwd: server.games, env, input: 'E5\nquit\n'})
  const results = {version: 1, games: [{date: '2024-01-01', width: 9, height: 9, rank: '10k', stones: 0, won: true}]}
  fs.writeFileSync(path.join(env.TENGEN_DATA, 'results.json'), JSON.stringify(results))
  await tab.page.reload()
  await tab.press(/^Suggested: 9×9 against 8k/)
  assert.equal(await tab.page.inputValue('[name=rank]'), '8k')

  await tab.press('Games')
  await tab.counts('#games li', 4)
  await tab.sees('main', /Ann: points lost a move.*You have won 1 of 1/s)
  await tab.counts('#trend a', 2)
  await tab.sees('#games', /bad.sgf · no SGF game/)
  await tab.page.fill('[type=search]', 'JOSE 2024')
  await tab.counts('#games li', 1)
  await tab.page.click('#games a')
  await tab.sees('#mistakes', /Black's mistakes/)
  await tab.page.goBack()
  await tab.counts('#games li', 1)
  await tab.page.fill('[type=search]', 'unfinished')
  await tab.page.click('#games a')
  await tab.hasStones(2)
  await tab.sees('#message', /Your move/)
})

appTest('a game is deleted with its review and its draft, unless a tab shows it or the person says no', {files: {...files, 'copy.sgf': BLUNDER}}, async (tab, server) => {
  await tab.go('#/record?name=a.sgf&panel=review')
  await tab.press('Review this game')
  await tab.sees('#mistakes', /A7/)
  await tab.click('A1')
  await tab.sees('#move', /A1/)
  const other = await tab.beside()
  await other.press('Games')
  await other.press('Delete a.sgf')
  await other.sees('#notice', /^Not deleted: a.sgf is open in a tab/)
  await tab.press('Games')
  await tab.counts('#games li', 4)

  await other.page.evaluate(() => (window.confirm = () => false))
  await other.press('Delete b.sgf')
  await tab.press('Delete a.sgf')
  await tab.counts('#games li', 3)
  await tab.sees('#games', /copy.sgfReviewed/)
  await tab.press('Delete copy.sgf')
  await tab.counts('#games li', 2)
  await assert.rejects(async () => server.read('review/a.json'))

  await other.page.close()
  await tab.page.reload()
  await tab.counts('#games li', 2)
  assert.deepEqual((await server.records()).sort(), ['b.sgf', 'bad.sgf'])
  await tab.go('#/record?name=a.sgf')
  await tab.sees('main', /a.sgf cannot be opened/)
})

appTest('a deleted game is no longer offered to be resumed', {}, async tab => {
  await tab.begin({})
  await tab.press('Games')
  await tab.press(/^Delete /)
  await tab.sees('#games', /will be here/)
  await tab.press('Play')
  await tab.counts('[name=rank]', 1)
})

appTest('the preferences are kept', {}, async (tab, server) => {
  await tab.press('Settings')
  await tab.page.fill('[name=name]', 'Ann')
  await tab.page.selectOption('[name=theme]', 'dark')
  await tab.page.uncheck('[name=sound]')
  await eventually(async () => assert.match(await server.read('../app.json'), /"sound": false/))
  await server.kill()
  await server.start()
  await tab.enter()
  assert.equal(await tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(23, 24, 27)')
  await tab.begin({})
  assert.match(await server.read((await server.records())[0]), /PB\[Ann\]/)
})

serverTest('a network is installed with its progress, and a failure is shown', {}, async (tab, server) => {
  // The app's proxy is this mock, which answers for the catalogue's host itself.
  const [key, cert] = ['key.pem', 'cert.pem'].map(name => path.join(server.folder, name))
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=mock -addext subjectAltName=DNS:raw.githubusercontent.com -addext basicConstraints=CA:FALSE'
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], {stdio: 'ignore'})
  const models = `${process.env.KATAGO_PREFIX}/etc/conda/test-files/katago/0/cpp/tests/models`
  const network = fs.readFileSync(`${models}/g170-b6c96-s175395328-d26788732.bin.gz`)
  let finish = () => {}
  const host = https.createServer({key: fs.readFileSync(key), cert: fs.readFileSync(cert)}, ({url}, response) => {
    if (!url?.includes('b6c96')) return response.writeHead(404).end()
    response.writeHead(200, {'content-length': network.length}).write(network.subarray(0, 2_000_000))
    finish = () => response.end(network.subarray(2_000_000))
  })
  const proxy = http.createServer().listen(0, '127.0.0.1').unref()
  proxy.on('connect', (_, socket) => socket.write('HTTP/1.1 200 OK\r\n\r\n', () => host.emit('connection', socket)))
  await once(proxy, 'listening')
  const {port} = /** @type {import('node:net').AddressInfo} */ (proxy.address())
  await server.kill()
  await server.start('', {ALL_PROXY: `http://127.0.0.1:${port}`, NO_PROXY: '', no_proxy: '', SSL_CERT_FILE: cert})
  await tab.enter()

  await tab.press('Settings')
  await tab.press('Install b10c128')
  await tab.sees('#networks .bad', /404.*tengen networks install b10c128 --from/)
  await tab.press('Install b6c96')
  await tab.sees('#networks', /5\d%/)
  finish()
  await tab.sees('#networks', /b6c96 Installed/)
  const file = path.join(server.games, '../networks/b6c96.bin.gz')
  assert.ok(fs.readFileSync(file).equals(network))
  await tab.press('Remove b6c96')
  await eventually(() => assert.ok(!fs.existsSync(file)))
})

for (const device of [LAPTOP, PHONE]) {
  const {width, height} = device.viewport
  const long = {'a.sgf': BLUNDER.replace('Ann', 'Ann'.repeat(90)).replace('Oops', 'Oops '.repeat(900))}
  appTest(`at ${width}x${height} every screen fits, and nothing moves as the text changes`, {files: long, device}, async tab => {
    /** @type {(needed: string) => Promise<string[]>} */
    const fits = async needed => {
      await tab.page.waitForSelector(needed)
      const overflow = await tab.page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight])
      assert.ok(overflow[0] === width && (device === PHONE || overflow[1] === height), `${needed}: ${overflow}`)
      const boxes = await tab.page.locator(needed).evaluateAll(all => all.map(it => it.getBoundingClientRect().toJSON()))
      assert.ok(boxes.every(box => box.bottom <= height), needed)
      return boxes.map(box => JSON.stringify(box))
    }
    await fits('#board, .primary:visible')
    await tab.begin({size: '19×19', clock: 'byo_yomi'})
    const game = await fits('#board, #actions, .player')
    await tab.press('Hint')
    await tab.sees('#message', /would play/)
    assert.deepEqual(await fits('#board, #actions, .player'), game)

    await tab.go('#/record?name=a.sgf&panel=review')
    await tab.press('Review this game')
    await tab.sees('#mistakes', /A7/)
    await tab.page.evaluate(() => scrollTo(0, 0))
    const parts = device === PHONE ? '#board, #steps, .segments' : '#board, #steps, #graph, #tree, #comment, #body'
    const record = await fits(parts)
    await tab.keys('m')
    await tab.sees('#judgement', /Loses/)
    assert.deepEqual(await fits(parts), record)
    for (const [place, needed] of [['Games', '#games a'], ['Settings', '[name=sound]'], ['Study', '.sheet .primary']]) {
      await tab.press(place)
      await fits(needed)
    }
  })
}
