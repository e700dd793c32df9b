// A review's page in Chromium, and its SGF file in Sabaki's parser.

import assert from 'node:assert/strict'
import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {after, test} from 'node:test'
import {pathToFileURL} from 'node:url'
import sgf from '@sabaki/sgf'
import {chromium} from 'playwright-core'
import {tengen} from './gtp.js'

const NAME = '</script><img src=x onerror=alert(1)>'
const COMMENT = '<!-- <b>Oops</b> &amp;'
// After move 1 Black could capture six stones at D1, but plays A7 and loses seven.
const GAME = `(;SZ[7]KM[0.5]PB[${NAME}]PW[天元]AB[ca:cc][bc:bg][dc][cg][ed:ff][eg]
  AW[ea:ec][fc][gc:gg][cd:df]PL[W];W[fg];B[aa]C[${COMMENT}];W[dg];B[da])`

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tengen-review-'))
fs.writeFileSync(path.join(folder, 'game.sgf'), GAME)
execFileSync(tengen, 'review game.sgf --threads 1 --seed 1 --playouts 300'.split(' '), {cwd: folder})
const url = pathToFileURL(path.join(folder, 'review', 'game.html')).href

const programs = (process.env.PATH ?? '').split(path.delimiter).map(place => path.join(place, 'chromium'))
const executablePath = programs.find(program => fs.existsSync(program))
assert.ok(executablePath, 'chromium is not on the PATH')
const browser = await chromium.launch({executablePath, args: ['--disable-gpu', '--disable-quic']})
after(async () => {
  await browser.close()
  fs.rmSync(folder, {recursive: true})
})

/**
 * Runs `check` on the page, which must raise no error and ask for nothing but itself.
 * @param {import('playwright-core').BrowserContextOptions} options
 * @param {(page: import('playwright-core').Page) => Promise<void>} check
 */
async function withPage(options, check) {
  const page = await browser.newPage({offline: true, ...options})
  /** @type {string[]} */
  const trouble = []
  page.on('pageerror', error => trouble.push(error.message))
  page.on('console', message => trouble.push(message.text()))
  page.on('request', request => request.url() !== url && trouble.push(request.url()))
  await page.goto(url)
  await check(page)
  assert.deepEqual(trouble, [])
}

test('keys, the graph and the list of mistakes move through the game', () =>
  withPage({}, async page => {
    const stones = () => page.locator('#board circle.black, #board circle.white').count()
    assert.equal(await stones(), 32)
    await page.keyboard.press('ArrowRight')
    assert.equal(await page.textContent('#move'), 'Move 1: White F1')
    await page.keyboard.press('End')
    assert.deepEqual([await page.textContent('#move'), await stones()], ['Move 4: Black D7', 32 + 4 - 7])

    const graph = await page.locator('#graph').boundingBox()
    assert.ok(graph)
    await page.mouse.click(graph.x + 0.7 * graph.width, graph.y + 20)
    assert.equal(await page.textContent('#move'), 'Move 3: White D1')

    await page.getByRole('button', {name: '2. A7'}).click()
    assert.match((await page.textContent('#judgement')) ?? '', /^Loses \d+\.\d points\. D1 is better/)
    await page.click('#territory')
    assert.ok((await page.locator('#board rect').count()) > 7)
    await page.click('#line')
    assert.match((await page.textContent('#judgement')) ?? '', /^Instead of it: D1/)
    assert.ok((await page.locator('#board circle.white').count()) < 16, 'the line shows its capture')
  }))

test('names and comments stay text', () =>
  withPage({}, async page => {
    await page.keyboard.press('m')
    assert.equal(await page.textContent('#players'), `${NAME} (Black) against 天元 (White)`)
    await page.getByRole('button', {name: '2. A7'}).click()
    assert.equal(await page.textContent('#comment'), COMMENT)
    assert.equal(await page.locator('img, b').count(), 0)
  }))

test('a phone in the dark fits the page, and steps by touch', () =>
  withPage({viewport: {width: 360, height: 740}, hasTouch: true, isMobile: true, colorScheme: 'dark'}, async page => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360)
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(23, 24, 27)')
    for (const x of [300, 300, 30]) await page.tap('#board', {position: {x, y: 100}})
    assert.equal(await page.textContent('#move'), 'Move 1: White F1')
  }))

test("Sabaki's parser finds the marks, the graph's values and the better line", () => {
  const [root] = sgf.parseFile(path.join(folder, 'review', 'game.sgf'))
  const [blunder, better] = root.children[0].children
  assert.deepEqual([blunder.data.BM, blunder.data.LB, better.data.B], [['2'], ['dg:!'], ['dg']])
  assert.ok(blunder.data.C?.[0].startsWith(COMMENT) && Number(blunder.data.SBKV) < 20)
})
