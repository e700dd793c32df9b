// Measures the app's delays and memory on Linux, for docs/results.md:
//
//     TENGEN=target/release/tengen node tests/interop/clients/app/speed.js GAMES.sgf
//
// The file holds a thousand games on 19x19, one on each line.

import fs from 'node:fs'
import {launchChromium} from '../browsers.js'
import {Server} from './server.js'
import {LAPTOP, Tab, eventually} from './tab.js'

const games = fs.readFileSync(process.argv[2], 'utf8').split('\n').slice(0, 1000)
const CORNERS = ['A1', 'T1', 'A19', 'T19']
const EDGE = [...'BDFHKMOQS'].flatMap(column => [`${column}1`, `${column}19`]).concat(CORNERS)

/**
 * @param {string} what
 * @param {number[]} times
 */
function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round)
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms of ${sorted.length}`)
}

/**
 * The milliseconds from an input event until each selector has a new match, and that frame has been drawn.
 * @param {Tab} tab
 * @param {string[]} selectors
 * @param {() => Promise<unknown>} act
 * @returns {Promise<number[]>}
 */
async function delays(tab, selectors, act) {
  const watch = await tab.page.evaluateHandle(all => {
    let start = 0
    for (const type of ['pointerup', 'keydown']) addEventListener(type, event => (start ||= event.timeStamp), {once: true, capture: true})
    const time = (/** @type {string} */ selector) =>
      new Promise(resolve => {
        let old = document.querySelector(selector)?.outerHTML
        const isList = selector.startsWith('#candidates')
        const observer = new MutationObserver(() => {
          const now = document.querySelector(selector)?.outerHTML
          // The last position's candidates may change until they have gone.
          if (!start || !now || (isList && old)) old = now
          if (now === old) return
          observer.disconnect()
          requestAnimationFrame(() => resolve(performance.now() - start))
        })
        observer.observe(document.body, {subtree: true, childList: true, attributes: true, characterData: true})
      })
    return {times: Promise.all(all.map(time))}
  }, selectors)
  await act()
  return watch.evaluate(it => it.times)
}

/**
 * @param {Tab} tab
 * @param {string} when
 */
async function clicks(tab, when) {
  const all = []
  for (const vertex of EDGE) {
    await tab.go('#/record?name=0.sgf&at=30')
    await tab.sees('#move', /Move 30/)
    await tab.page.waitForTimeout(700)
    all.push(await delays(tab, ['#board .placed', '#move', '#candidates button'], () => tab.click(vertex)))
  }
  for (const [index, what] of ['the stone', 'the new position', 'the first candidates'].entries()) {
    report(`From a click to ${what}${when}`, all.map(times => times[index]))
  }
}

const browser = await launchChromium()
// Each variation is the first hundred moves of a game.
const variations = games.slice(0, 50).map(game => `(${(game.match(/;[BW]\[..\]/g) ?? []).slice(0, 100).join('')})`)
const server = new Server(Object.fromEntries(games.map((game, index) => [`${index}.sgf`, game])))
server.write('tree.sgf', `(;SZ[19]${variations.join('')})`)

const starts = []
for (let run = 0; run < 5; run++) {
  const page = await browser.newPage(LAPTOP)
  const start = performance.now()
  await page.goto((await server.start('')).address)
  await page.waitForSelector('#board .grid')
  starts.push(performance.now() - start)
  await Promise.all([page.close(), server.kill()])
}
report('From the command to the board', starts)

let tab = await Tab.open(browser, await server.start(''))
report('The first list of the games', await delays(tab, ['#games li'], () => tab.press('Games')))
await tab.page.fill('[type=search]', 'tree')
report('Opening 5,000 nodes', await delays(tab, ['#tree g'], () => tab.page.click('#games a')))
const steps = []
for (let step = 0; step < 60; step++) steps.push(...(await delays(tab, ['#move'], () => tab.keys(step < 50 ? 'ArrowRight' : 'ArrowDown'))))
report('A step among them', steps)
await clicks(tab, '')
await tab.go('#/record?name=1.sgf&panel=review')
await tab.press('Review this game')
await clicks(tab, ' during a review')
await tab.go('#/record?name=1.sgf&panel=review')
await tab.sees('.progress', /Cancel/)

await Promise.all([tab.page.close(), server.kill()])
tab = await Tab.open(browser, await server.start('--memory 128 --move-time 0.02 --no-resign'))
const megabytes = []
for (let game = 0; game < 20; game++) {
  await tab.begin({size: '19×19', rank: ''})
  for (const vertex of EDGE.slice(0, 12)) {
    await tab.click(vertex)
    await tab.page.waitForTimeout(350)
    await tab.sees('#message', /Your move|not allowed|passes/)
  }
  for (const name of ['Resign', 'Yes, resign', 'Review this game']) await tab.press(name)
  await eventually(() => tab.sees('#mistakes', /mistakes/))
  megabytes.push(Math.round(Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${server.process?.pid}/status`, 'utf8'))?.[1]) / 1024))
}
console.log(`Megabytes after each game and its review, with --memory 128: ${megabytes.join(' ')}`)
await Promise.all([browser.close(), server.end()])
