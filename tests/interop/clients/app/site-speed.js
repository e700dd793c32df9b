// Measures the static site in Chromium on Linux, for docs/results.md:
//
//     TENGEN=target/release/tengen TENGEN_SITE=target/site node tests/interop/clients/app/site-speed.js GAMES.sgf [PART...]
//
// The file holds games on 19x19, one on each line, of which five have 250 moves or more. The parts are
// `start`, `visits` and `reviews`; without one, all are measured. If WEB_KATRAIN names the `dist` folder
// of a built web-katrain, its visits are measured too.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import {launchChromium} from '../browsers.js'
import {Server} from './server.js'
import {Site} from './site.js'
import {LAPTOP, Tab} from './tab.js'

/** @import {Browser} from 'playwright-core' */

const [file, ...wanted] = process.argv.slice(2)
const SECONDS = 10
const RUNS = 5
const games = fs.readFileSync(file, 'utf8').split('\n').map(game => game.match(/;[BW]\[[a-s]{2}\]/g) ?? []).filter(moves => moves.length >= 250).slice(0, RUNS)
assert.equal(games.length, RUNS, 'too few games have 250 moves')
/** The stones of each game's opening. A record without moves has no graph, which would take a share of the time. */
const openings = games.map(moves => moves.slice(0, 12).map(move => ({color: move[1], point: move.slice(3, 5)})))
const files = Object.fromEntries([
  ...games.map((moves, index) => [`game-${index}.sgf`, `(;SZ[19]KM[6.5]${moves.slice(0, 250).join('')})`]),
  ...openings.map((stones, index) => [`position-${index}.sgf`, `(;SZ[19]KM[6.5]PL[B]${stones.map(it => `A${it.color}[${it.point}]`).join('')})`]),
])

/** @param {number[]} values */
function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1]
}

/**
 * @param {string} what
 * @param {number[]} values
 */
function report(what, values) {
  console.log(`${what}: median ${median(values).toFixed(0)}, of ${values.map(it => it.toFixed(0)).join(' ')}`)
}

/**
 * Each part has a browser of its own, so that none finds the engine compiled by another.
 * @template Result
 * @param {(browser: Browser, site: Site) => Promise<Result>} measure
 */
async function withSite(measure) {
  const [browser, site] = [await launchChromium(), await new Site(files).start('')]
  return measure(browser, site).finally(() => Promise.all([browser.close(), site.end()]))
}

async function start() {
  const [bytes, times] = [[0], /** @type {number[]} */ ([])]
  for (let run = 0; run < RUNS; run++) {
    await withSite(async (browser, site) => {
      const page = await browser.newPage(LAPTOP)
      await site.prepare(page)
      await page.goto(`${site.address}#/record?name=game-${run}.sgf&at=30`)
      const sinceLoad = () => document.querySelector('#candidates button') && performance.now() - /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType('navigation')[0]).loadEventEnd
      times.push(Number(await (await page.waitForFunction(sinceLoad)).jsonValue()))
      await page.evaluate(() => navigator.serviceWorker.ready)
      bytes[run] = site.requests.reduce((sum, it) => sum + it.bytes, 0)
    })
  }
  console.log(`Download until it works offline, from a host that compresses nothing: ${(Math.max(...bytes) / 1e6).toFixed(2)} MB`)
  report('Milliseconds from the loaded page to the first analysis, at a first visit', times)
}

/**
 * @param {Tab} tab
 * @param {number} index
 * @returns {Promise<number>} The visits a second, between two reports of the analysis.
 */
async function visitsOf(tab, index) {
  await tab.go(`#/record?name=position-${index}.sgf`)
  await tab.sees('h1', new RegExp(`position-${index}`))
  await tab.page.waitForTimeout(1000)
  const rate = await tab.page.evaluate(async seconds => {
    const visits = () => Number(/([\d,]+) visits/.exec(document.querySelector('#standing > small')?.textContent ?? '')?.[1].replaceAll(',', ''))
    const nextReport = async () => {
      for (const before = visits(); Object.is(visits(), before); ) await new Promise(resolve => setTimeout(resolve, 5))
      return [visits(), performance.now()]
    }
    const first = await nextReport()
    await new Promise(resolve => setTimeout(resolve, 1000 * seconds))
    const last = await nextReport()
    return (1000 * (last[0] - first[0])) / (last[1] - first[1])
  }, SECONDS)
  await tab.go('#/settings')
  return rate
}

/**
 * Its worker is asked as its page asks it, but without a GPU and without the headers that allow threads.
 * @param {Browser} browser
 * @param {string} folder
 * @returns {Promise<(index: number, batchSize: number) => Promise<number>>}
 */
async function webKatrain(browser, folder) {
  const page = await browser.newPage()
  const script = fs.readdirSync(path.join(folder, 'assets')).find(name => /^worker-.*\.js$/.test(name))
  await page.context().route('**', route => {
    const {pathname} = new URL(route.request().url())
    return route.fulfill(pathname === '/' ? {body: ''} : {path: path.join(folder, pathname)})
  })
  await page.goto('http://localhost/')
  const worker = await page.evaluateHandle(name => new Worker(`/assets/${name}`, {type: 'module'}), script)
  let id = 0
  /** @type {(index: number, batchSize: number, seconds?: number) => Promise<number>} */
  const rate = (index, batchSize, seconds = SECONDS) => {
    const board = Array.from({length: 19}, () => Array(19).fill(null))
    for (const {color, point} of openings[index]) board[point.charCodeAt(1) - 97][point.charCodeAt(0) - 97] = color === 'B' ? 'black' : 'white'
    const limits = {visits: 50_000, maxTimeMs: 1000 * seconds, batchSize, reuseTree: false, ownershipMode: 'root'}
    const query = {type: 'katago:analyze', id: ++id, modelUrl: '/models/katago-small.bin.gz', backend: 'wasm', board, currentPlayer: 'black', moveHistory: [], komi: 6.5, ...limits}
    return worker.evaluate(async (it, message) => {
      const began = performance.now()
      it.postMessage(message)
      const answer = await new Promise(resolve => (it.onmessage = ({data}) => data.type === 'katago:analyze_result' && resolve(data)))
      if (answer.backend !== 'wasm' || !answer.modelName.includes('b6c96')) throw new Error(`${answer.backend}, ${answer.modelName}: ${answer.error}`)
      return (1000 * answer.analysis.rootVisits) / (performance.now() - began)
    }, query)
  }
  await rate(0, 1, 2)
  return rate
}

/** The contestants take turns, so that a change in the machine's speed meets them all. */
async function visits() {
  const native = await new Server(files).start('--threads 1 --model builtin')
  await withSite(async (browser, site) => {
    const [own, app] = [await Tab.open(browser, site), await Tab.open(browser, native)]
    const peer = process.env.WEB_KATRAIN ? await webKatrain(browser, process.env.WEB_KATRAIN) : undefined
    /** @type {[string, (index: number) => Promise<number>, number[]][]} */
    const all = [['the site', index => visitsOf(own, index), []], ['tengen app on one thread', index => visitsOf(app, index), []]]
    if (peer) for (const batch of [16, 1]) all.push([`web-katrain in batches of ${batch}`, index => peer(index, batch), []])
    for (let index = 0; index < RUNS; index++) for (const [, measure, rates] of all) rates.push(await measure(index))
    for (const [name, , rates] of all) report(`Visits a second of ${name}`, rates)
    for (const [name, , rates] of all.slice(1)) console.log(`The site against ${name}: ${(median(all[0][2]) / median(rates)).toFixed(2)}`)
  }).finally(() => native.end())
}

/**
 * @param {Browser} browser
 * @returns {Promise<number>} The resident megabytes of the tab's process, which has its workers too.
 */
async function memory(browser) {
  const {processInfo} = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo')
  const states = processInfo.filter(it => it.type === 'renderer').map(it => fs.readFileSync(`/proc/${it.id}/status`, 'utf8'))
  return Math.max(...states.map(it => (1024 * Number(/VmRSS:\s*(\d+)/.exec(it)?.[1])) / 1e6))
}

async function reviews() {
  await withSite(async (browser, site) => {
    const tab = await Tab.open(browser, site)
    const longestTask = await tab.page.evaluateHandle(() => {
      const longest = {milliseconds: 0}
      new PerformanceObserver(list => (longest.milliseconds = Math.max(longest.milliseconds, ...list.getEntries().map(it => it.duration)))).observe({type: 'longtask'})
      return longest
    })
    console.log(`Cores: ${await tab.page.evaluate(() => navigator.hardwareConcurrency)}`)
    for (let index = 0; index < RUNS; index++) {
      await tab.go(`#/record?name=game-${index}.sgf&panel=review`)
      await tab.press('Review this game')
      const [began, seconds] = [performance.now(), /** @type {string[]} */ ([])]
      for (const selector of ['#suspects button, #mistakes', '#checked li, #mistakes', '#mistakes']) {
        await tab.page.waitForFunction(it => document.querySelector(it), selector, {polling: 250, timeout: 900_000})
        seconds.push(((performance.now() - began) / 1000).toFixed(0))
      }
      await tab.page.waitForTimeout(3000)
      const megabytes = Math.round(await memory(browser))
      console.log(`Review ${index + 1}: the first suspects after ${seconds[0]} s, the first checked mistake after ${seconds[1]} s, done after ${seconds[2]} s; then ${megabytes} MB`)
    }
    console.log(`The page's longest task, if one was over 50 ms: ${await longestTask.evaluate(it => it.milliseconds)} ms`)
  })
}

for (const part of [start, visits, reviews]) if (wanted.length === 0 || wanted.includes(part.name)) await part()
