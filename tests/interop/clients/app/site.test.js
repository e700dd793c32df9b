// What only the static site has: its tabs and workers, its database, its files, its links and its updates.

import assert from 'node:assert/strict'
import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import {tengen} from '../gtp.js'
import {BLUNDER, Server} from './server.js'
import {DATABASE, Site} from './site.js'
import {browser, siteTest} from './suite.js'
import {Tab, eventually} from './tab.js'

const files = {'a.sgf': BLUNDER}
/** Run in the engine's worker, this acts as a panic would. */
const CRASH = `JSON.parse = () => { throw new WebAssembly.RuntimeError('unreachable') }`
const MODELS = `${process.env.KATAGO_PREFIX}/etc/conda/test-files/katago/0/cpp/tests/models`

/**
 * @param {Tab} tab
 * @param {string} card
 * @param {string | {name: string, buffer: Buffer}} file
 */
function choose(tab, card, file) {
  return tab.page.setInputFiles(`${card} [type=file]`, typeof file === 'string' ? file : {mimeType: 'text/plain', ...file})
}

/**
 * Puts some code before that of a worker.
 * @param {Site} site
 * @param {string} script
 * @param {string} code
 */
function patch(site, script, code) {
  site.alter = (name, contents) => (name.endsWith(script) ? Buffer.from(`${code};\n${contents}`) : contents)
}

/** A patched file must not be hidden by the service worker's copy. */
const WITHOUT_THE_CACHE = {serviceWorkers: /** @type {const} */ ('block')}

/** @param {Tab} tab It no longer counts these messages as trouble. */
function expect(tab, /** @type {RegExp} */ messages) {
  tab.trouble = tab.trouble.filter(text => !messages.test(text))
}

siteTest('the settings lead to the licences of Tengen and of all that is in it', {}, async tab => {
  await tab.press('Settings')
  for (const [name, words] of /** @type {const} */ ([['Tengen', /Apache License/], ['its libraries', /^zip \S+: MIT$.*Permission is hereby granted/ms], ['Rust’s library', /Rust Standard Library/]])) {
    const address = await tab.page.locator('#notices').getByRole('link', {name, exact: true}).getAttribute('href')
    assert.match(await (await fetch(address ?? '')).text(), words)
  }
})

siteTest('a game and its clock go on in the next tab when the first closes, or falls asleep', {}, async (tab, site) => {
  await tab.begin({clock: 'absolute', minutes: '10'})
  await tab.click('E5')
  await tab.hasStones(2)
  const second = await tab.beside()
  await second.hasStones(2)
  assert.equal(second.page.workers().length, 0)
  await second.click('A1')
  await Promise.all([tab.hasStones(4), second.hasStones(4)])
  await second.sees('.clock', /9:5\d/)

  await site.kill()
  await eventually(() => assert.equal(second.page.workers().length, 1))
  await second.sees('#connection', /^$/)
  await second.click('J9')
  await second.hasStones(6)
  await second.sees('.clock', /9:\d\d/)

  const sleeper = await second.page.context().newCDPSession(second.page)
  await sleeper.send('Debugger.enable')
  await sleeper.send('Debugger.pause')
  await tab.enter()
  await tab.click('A9')
  await tab.hasStones(8)
  await sleeper.send('Debugger.disable')
  await second.hasStones(8)
  assert.deepEqual([second.page.workers().length, (await site.records()).length, second.trouble], [0, 1, []])
})

siteTest('without locks the latest tab has the database, and an earlier one writes no more', {}, async (tab, site) => {
  await tab.page.context().addInitScript('delete Navigator.prototype.locks')
  await tab.page.reload()
  await tab.begin({})
  const later = await tab.beside()
  await later.sees('#message', /Your move/)
  await later.click('E5')
  await later.hasStones(2)
  await tab.click('A1')
  await tab.sees('#connection', /gone on in another tab/)
  assert.match(await site.read((await site.records())[0]), /;B\[ee\]/)
})

siteTest('a review is shared with further workers, which end with it', {files, options: '--playouts 60 --threads 3', device: WITHOUT_THE_CACHE}, async (tab, site) => {
  patch(site, 'assistant.js', `const post = MessagePort.prototype.postMessage
    MessagePort.prototype.postMessage = function (answer) { new BroadcastChannel('answers').postMessage(0), post.call(this, answer) }`)
  // Firefox may hang a worker that starts another, so the engine must do without.
  await tab.page.workers()[0].evaluate('delete globalThis.Worker')
  await tab.page.evaluate(() => (new BroadcastChannel('answers').onmessage = () => (document.body.dataset.answered = '')))
  await tab.go('#/record?name=a.sgf&panel=review&analysis=off')
  await tab.press('Review this game')
  await eventually(() => assert.equal(tab.page.workers().length, 3))
  await tab.sees('#mistakes', /2\. A7 → D1/)
  await tab.counts('[data-answered]', 1)
  await eventually(() => assert.equal(tab.page.workers().length, 1))
  expect(tab, /Service Worker registration blocked/)
})

siteTest('the workers of a review end with an engine that crashes', {files, options: '--playouts 5000 --threads 3'}, async tab => {
  await tab.go('#/record?name=a.sgf&panel=review&analysis=off')
  const [engine] = tab.page.workers()
  await tab.press('Review this game')
  await eventually(() => assert.equal(tab.page.workers().length, 3))
  await engine.evaluate(CRASH)
  await tab.sees('#notice', /has met a fault/)
  await eventually(() => assert.equal(tab.page.workers().length, 1))
  expect(tab, /unreachable/)
})

siteTest('an export is read by tengen app, and what that keeps is imported', {files}, async tab => {
  await tab.go('#/record?name=a.sgf&panel=review')
  await tab.press('Review this game')
  await tab.sees('#mistakes', /2\. A7 → D1/)
  await tab.click('G7')
  await tab.sees('#move', /G7/)
  await tab.press('Settings')
  const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.press('Export everything')])

  const [native, fresh] = [new Server(), await new Site().start()]
  try {
    const [data, archive] = [path.dirname(native.games), path.join(native.folder, 'data.zip')]
    execFileSync('python3', ['-m', 'zipfile', '--extract', await download.path(), data])
    native.write('b.sgf', '(;SZ[9]PB[José]PW[Ann]DT[2024-05-01];B[ee];W[cc])')
    execFileSync(tengen, 'review b.sgf --playouts 20'.split(' '), {cwd: native.games, env: {...process.env, TENGEN_DATA: data}, stdio: 'ignore'})
    execFileSync('python3', ['-m', 'zipfile', '--create', archive, data])

    const [app, site] = [await Tab.open(browser, await native.start()), await Tab.open(browser, fresh)]
    await site.press('Settings')
    await choose(site, '#data', {name: 'notes.zip', buffer: Buffer.from('hello')})
    await site.sees('#data', /notes.zip cannot be imported: it is no ZIP file/)
    await choose(site, '#data', archive)
    await site.sees('#data', /New records: 3. New reviews: 2./)
    await site.page.reload()
    for (const other of [app, site]) {
      await other.press('Learn')
      await other.sees('#drills', /Practise: \d due/)
      await other.press('Games')
      await other.counts('#games li', 3)
      await other.sees('#games', /José.*b.sgf.*unsaved\//s)
      await other.go('#/record?name=a.sgf&panel=review')
      await other.sees('#mistakes', /2\. A7 → D1/)
      assert.deepEqual(other.trouble, [])
      await other.page.context().close()
    }
  } finally {
    await Promise.all([native.end(), fresh.end()])
  }
})

siteTest('a network is opened from a file, is kept, analyses and reviews', {files, options: '--playouts 4 --threads 2'}, async (tab, site) => {
  const network = fs.readFileSync(`${MODELS}/g170e-b10c128-s1141046784-d204142634.bin.gz`)
  await tab.press('Settings')
  await choose(tab, '#own-network', {name: 'cut.bin.gz', buffer: network.subarray(0, 1e5)})
  await tab.sees('#own-network', /cannot be opened: .*cut.bin.gz/)
  await choose(tab, '#own-network', {name: 'any.bin.gz', buffer: network})
  await tab.sees('#own-network', /kept as b10c128/)
  await tab.page.reload()
  await tab.sees('#networks', /Analysis uses g170-b10c128.*b10c128 Installed/)
  await tab.go('#/record?name=a.sgf&panel=review')
  await tab.press('Review this game')
  await tab.sees('#mistakes', /A7/)
  assert.match(await site.read('review/a.json'), /"network": ?"g170-b10c128/)
  await tab.press('Settings')
  await tab.press('Remove b10c128')
  await tab.counts('[aria-label="Download b10c128"]', 1)
  assert.ok(!Object.keys(await site.all()).some(name => name.startsWith('networks/')))
})

siteTest('full storage is told of and loses nothing, and a network that does not fit is dropped', {device: WITHOUT_THE_CACHE}, async first => {
  // Chromium remembers how much room a site had, so the limit is for one that it has not seen.
  const site = await new Site().start()
  try {
    const tab = new Tab(first.page, site)
    const session = await tab.page.context().newCDPSession(tab.page)
    const limit = (/** @type {number | undefined} */ quotaSize) => session.send('Storage.overrideQuotaForOrigin', {origin: new URL(site.address).origin, quotaSize})
    await Promise.all([limit(300_000), site.prepare(tab.page)])
    await tab.enter()
    await tab.press('Settings')
    await choose(tab, '#own-network', `${MODELS}/g170-b6c96-s175395328-d26788732.bin.gz`)
    await tab.sees('#own-network', /is not kept: the browser has no room/)
    await tab.sees('#storage', /^$/)

    await tab.press('Study')
    await choose(tab, 'main', {name: 'large.sgf', buffer: Buffer.from(`(;SZ[5]GC[${'x'.repeat(1e6)}];B[cc])`)})
    await tab.sees('#storage', /storage is full/)
    await tab.sees('h1', /large.sgf/)
    assert.deepEqual(await site.all(), {})
    await limit(undefined)
    await tab.sees('#storage', /^$/)
    assert.deepEqual(Object.keys(await site.all()), ['games/large.sgf'])
  } finally {
    await site.end()
  }
  first.trouble = first.trouble.filter(text => !text.startsWith(new URL(site.address).origin))
  expect(first, /Service Worker registration blocked/)
})

siteTest('refused storage, a later database, a wrong option and a crash are each told of', {device: WITHOUT_THE_CACHE}, async (tab, site) => {
  await tab.click('E5')
  await tab.hasStones(2)
  await tab.sees('#notice', /may clear your games/)
  await tab.page.workers()[0].evaluate(CRASH)
  await tab.sees('#notice', /has met a fault/)
  await tab.sees('#connection', /^$/)
  await tab.click('A1')
  await tab.hasStones(4)

  await tab.go('?memory=lots')
  await tab.sees('#connection', /wrong option: memory cannot be "lots"/)

  await tab.page.evaluate(name => new Promise(resolve => (indexedDB.open(name, 2).onsuccess = resolve)), DATABASE)
  await tab.go('?')
  await tab.sees('#connection', /later version of Tengen/)
  assert.equal((await site.records()).length, 1)

  patch(site, 'database.js', `indexedDB.open = () => { throw new DOMException('', 'SecurityError') }`)
  await tab.enter()
  await tab.sees('#storage', /does not let Tengen keep anything/)
  await tab.click('E5')
  await tab.hasStones(2)
  expect(tab, /Service Worker registration blocked|unreachable/)
})

siteTest('a link holds a game or a position, and reaches no server', {files}, async (tab, site) => {
  await tab.go('#/record?name=a.sgf&at=2&panel=edit')
  const other = await Tab.open(browser, await new Site().start())
  try {
    for (const [what, nodes, title] of /** @type {const} */ ([['game', 5, /Ann/], ['position', 3, /shared-2.sgf/]])) {
      await tab.press(`Link to this ${what}`)
      const link = new URL(await tab.page.inputValue('#link'))
      await tab.press('Close')
      assert.equal(link.origin + link.pathname + link.search, site.address.replace(/\?.*/, ''))
      await other.page.goto('about:blank')
      await other.go(link.hash.slice(0, -3))
      await other.sees('#notice', /link cannot be opened: it is damaged/)
      await other.go(link.hash)
      await other.sees('#move', /Move 2: Black A7/)
      await other.sees('h1', title)
      await other.counts('#tree g', nodes)
    }
    assert.ok('requests' in other.server && !other.server.requests.some(it => it.path.includes('sgf')))
    assert.deepEqual(other.trouble, [])
  } finally {
    await Promise.all([other.page.context().close(), other.server.end()])
  }
})

siteTest('it works offline after one visit, and takes an update only whole and between visits', {files}, async (tab, site) => {
  const build = () => tab.page.evaluate(() => /build-\w+/.exec(document.querySelector('script')?.src ?? '')?.[0] ?? '')
  const first = await build()
  await tab.page.evaluate(() => navigator.serviceWorker.ready)
  const pieces = site.requests.filter(it => it.path.endsWith('.bin') && it.bytes > 0).map(it => it.path)
  assert.ok(pieces.length > 0 && new Set(pieces).size === pieces.length, `the engine comes once: ${pieces}`)
  const session = await tab.page.context().newCDPSession(tab.page)
  const {installabilityErrors} = await session.send('Page.getInstallabilityErrors')
  assert.deepEqual(installabilityErrors.filter(it => it.errorId !== 'in-incognito'), [])
  await session.send('Network.clearBrowserCache')

  await site.kill()
  await site.end()
  await tab.enter()
  await tab.go('#/record?name=a.sgf&panel=review')
  await tab.press('Review this game')
  await tab.sees('#mistakes', /2\. A7 → D1/)

  // The next build has the same files under another name, and the first is no longer on the host.
  const next = new Server()
  try {
    site.root = path.join(next.folder, 'site')
    fs.cpSync(process.env.TENGEN_SITE ?? '', site.root, {recursive: true})
    fs.renameSync(path.join(site.root, first), path.join(site.root, 'build-next'))
    /** @type {(isWhole: boolean) => Promise<unknown>} */
    const update = isWhole => {
      site.alter = (name, contents) => (name.includes('/') ? contents.subarray(Number(!isWhole && name.endsWith('.bin'))) : Buffer.from(`${contents}`.replaceAll(first, 'build-next')))
      return tab.page.evaluate(async () => {
        const {installing, waiting} = /** @type {ServiceWorkerRegistration} */ (/** @type {unknown} */ (await (await navigator.serviceWorker.ready).update()))
        if (installing) await new Promise(resolve => (installing.onstatechange = resolve))
        return (installing ?? waiting)?.state
      })
    }
    await site.start()
    assert.equal(await update(false), 'redundant')
    assert.equal(await update(true), 'installed')
    await tab.sees('#notice', /new version of Tengen is ready/)
    await tab.page.reload()
    await tab.sees('#mistakes', /2\. A7 → D1/)
    assert.equal(await build(), first)

    await site.kill()
    await eventually(async () => assert.deepEqual(await tab.page.evaluate(() => caches.keys()), [`${DATABASE} build-next`]))
    await tab.go('#/record?name=a.sgf&panel=review')
    await tab.sees('#mistakes', /2\. A7 → D1/)
    assert.equal(await build(), 'build-next')
  } finally {
    await next.end()
  }
})
