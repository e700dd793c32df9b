// A review's page and the index in Chromium, and its SGF file in Sabaki's parser.

import assert from 'node:assert/strict'
import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {after, test} from 'node:test'
import {pathToFileURL} from 'node:url'
import sgf from '@sabaki/sgf'
import {placeOf} from './app/tab.js'
import {launchChromium} from './browsers.js'
import {tengen} from './gtp.js'

const NAME = '</script><img src=x onerror=alert(1)>'
const COMMENT = '<!-- <b>Oops</b> &amp; see move 3, 3手先'
// After move 1 Black could capture six stones at D1, but plays A7 and loses seven.
const GAME = `(;SZ[7]KM[0.5]PB[${NAME}]BR[3k]PW[天元]RE[白中盘胜]AB[ca:cc][bc:bg][dc][cg][ed:ff][eg]
  AW[ea:ec][fc][gc:gg][cd:df]PL[W];W[fg];B[aa]C[${COMMENT}]TR[ca]LB[ab:<i>];W[dg];C[Alone];B[da])`

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tengen-review-'))
fs.writeFileSync(path.join(folder, 'game.sgf'), GAME)
// Two handicap stones, and after move 3 a set-up that leaves only two white stones.
fs.writeFileSync(path.join(folder, 'edited.sgf'), '(;SZ[7]HA[2];B[cc];B[ee];W[ce];AE[cc][ee]AW[aa];B[dd];W[];B[])')
execFileSync(tengen, [...'review . --threads 1 --seed 1 --playouts 40 --player'.split(' '), NAME], {cwd: folder})
const url = pathToFileURL(path.join(folder, 'review', 'game.html')).href

const browser = await launchChromium()
after(async () => {
  await browser.close()
  fs.rmSync(folder, {recursive: true})
})

/**
 * Runs `check` on the page, which must raise no error and ask for nothing from elsewhere.
 * @param {import('playwright-core').BrowserContextOptions} options
 * @param {(page: import('playwright-core').Page) => Promise<void>} check
 */
async function withPage(options, check) {
  const page = await browser.newPage({offline: true, ...options})
  /** @type {string[]} */
  const trouble = []
  page.on('pageerror', error => trouble.push(error.message))
  page.on('console', message => trouble.push(message.text()))
  page.on('request', request => !request.url().startsWith(new URL('.', url).href) && trouble.push(request.url()))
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
    assert.deepEqual(await page.locator('#board text.number').allTextContents(), ['1'])
    assert.match((await page.textContent('#judgement')) ?? '', /^Instead of it: 1\sD1/)
    assert.ok((await page.locator('#board circle.white').count()) < 16, 'the line shows its capture')
  }))

test('names and comments stay text', () =>
  withPage({}, async page => {
    await page.keyboard.press('m')
    assert.equal(await page.textContent('#players'), `${NAME} 3k (Black) against 天元 (White)`)
    await page.getByRole('button', {name: '2. A7'}).click()
    assert.equal(await page.textContent('#comment'), COMMENT)
    assert.deepEqual(await page.locator('#comment a').allTextContents(), ['move 3'])
    assert.deepEqual(await page.locator('#board .mark').allTextContents().then(marks => marks.sort()), ['', '<i>'])
    assert.equal(await page.locator('img, b, i').count(), 0)
  }))

test('the graph stays under a drag, and the page and its index link to each other', () =>
  withPage({}, async page => {
    const graph = await page.locator('#graph').boundingBox()
    assert.ok(graph)
    await page.mouse.move(graph.x + 40, graph.y + 20)
    await page.mouse.down()
    await page.mouse.move(graph.x + graph.width / 2, graph.y + 20, {steps: 4})
    assert.deepEqual([await page.textContent('#move'), await page.locator('#graph').boundingBox()], ['Move 2: Black A7', graph])
    await page.mouse.up()
    await page.getByRole('link', {name: 'All reviews'}).click()
    await page.locator('#progress a').first().click()
    await page.waitForURL(url)
  }))

test('a quiz refuses an illegal point with its reason, and names the app for a move that it cannot judge', () =>
  withPage({}, async page => {
    // The search has tried nothing but the two moves, and G7 is a better one too.
    const better = '"better":[{"move":"G7","line":["G7"],"black_lead":1,"black_win_rate":1},'
    const html = fs.readFileSync(new URL(url), 'utf8').replace(/"candidates":\[.*?\]/, '"candidates":[]').replace('"better":[', better)
    fs.writeFileSync(new URL('quiz.html', url), html.replace('"forbidden":{"2":[', '$&["B7","B7 is not allowed: ko."]'))
    await page.goto(new URL('quiz.html#move=2&quiz', url).href)
    const guess = async (/** @type {string} */ vertex) => {
      await page.mouse.click(...(await page.evaluate(placeOf, vertex)))
      return (await page.textContent('#judgement')) ?? ''
    }
    assert.match(await guess('C7'), /^C7 is not allowed: the point is occupied/)
    assert.match(await guess('B7'), /^B7 is not allowed: ko/)
    assert.match(await guess('A1'), /^This page cannot judge A1; tengen app can/)
    await page.goBack()
    assert.match(await guess('G7'), /^G7 is good too/)
  }))

test('a quiz neither praises nor blames a move that wins back most of a large loss', () =>
  withPage({}, async page => {
    const candidates = '"candidates":[{"move":"G7","points_lost":3},{"move":"A1","points_lost":45}]'
    fs.writeFileSync(new URL('close.html', url), fs.readFileSync(new URL(url), 'utf8').replace(/"candidates":\[.*?\]/, candidates))
    for (const [guess, words] of /** @type {const} */ ([['G7', /^G7 is far better .* too close to call/], ['A1', /^A1 loses 45\.0 points/]])) {
      await page.goto(new URL(`close.html#move=2&quiz&guess=${guess}`, url).href)
      assert.match((await page.textContent('#judgement')) ?? '', words)
    }
  }))

test('a phone in the dark fits the page, and steps by touch', () =>
  withPage({viewport: {width: 360, height: 740}, hasTouch: true, isMobile: true, colorScheme: 'dark'}, async page => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360)
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(23, 24, 27)')
    for (const x of [300, 300, 30]) await page.tap('#board', {position: {x, y: 100}})
    assert.equal(await page.textContent('#move'), 'Move 1: White F1')
  }))

test('the address holds the move, for a reload, Back and a link', () =>
  withPage({}, async page => {
    const move = () => page.textContent('#move')
    await page.click('#next')
    await page.getByRole('link', {name: 'move 3'}).click()
    assert.equal(await page.textContent('#comment'), 'Alone')
    for (const key of ['ArrowRight', 'ArrowLeft', 'ArrowRight']) await page.keyboard.press(key)
    await page.reload()
    assert.equal(await move(), 'Move 4: Black D7')
    await page.goBack()
    assert.equal(await move(), 'Move 3: White D1')
    await page.goto(`${url}#move=999&line=x&step=-1&quiz&guess=<b>`)
    assert.equal(await move(), 'Move 4: Black D7')
  }))

test('the header has the result in words, and a click near a dot lands on it', () =>
  withPage({}, async page => {
    assert.match((await page.textContent('#particulars')) ?? '', /^White wins by resignation \(白中盘胜\)/)
    assert.match((await page.textContent('#standing')) ?? '', /taken by Black\s0, by White\s0/)
    const dot = await page.locator('#graph circle').first().boundingBox()
    assert.ok(dot)
    await page.mouse.click(dot.x + 12, dot.y - 4)
    assert.equal(await page.textContent('#move'), 'Move 2: Black A7')
  }))

test('a line is stepped through with its own lead, and keeps the number of a captured stone', () =>
  withPage({}, async page => {
    await page.goto(`${url}#move=2&line=1&step=1`)
    assert.match((await page.textContent('#standing')) ?? '', /^In this line: Black leads/)
    await page.keyboard.press('ArrowRight')
    assert.match((await page.textContent('#judgement .good')) ?? '', /^2\s/)
    await page.getByRole('button', {name: 'Refutation'}).click()
    assert.match((await page.textContent('#standing')) ?? '', /^In this line: White leads/)

    // Black plays A7, is captured there, and White fills the point.
    const line = JSON.stringify(['B7', 'pass', 'A6', 'pass', 'A7'])
    const html = fs.readFileSync(new URL(url), 'utf8').replace(/"refutation":\[.*?\]/, `"refutation":${line}`)
    fs.writeFileSync(new URL('captures.html', url), html)
    await page.goto(new URL('captures.html#move=2&line=refutation&step=4', url).href)
    assert.equal(await page.locator('#board .captured').count(), 1)
    await page.keyboard.press('End')
    assert.deepEqual(await page.locator('#board text.number').allTextContents(), ['1·6', '2', '4'])
  }))

test('the quiz hides the answer, and judges a click', () =>
  withPage({}, async page => {
    await page.getByRole('button', {name: 'Quiz for Black'}).click()
    assert.doesNotMatch(await page.locator('main').innerText(), /D1|Oops/)
    assert.equal(await page.locator('#board .better').count(), 0)
    const grid = await page.locator('#board .grid').boundingBox()
    assert.ok(grid)
    await page.mouse.click(grid.x, grid.y)
    assert.match((await page.textContent('#judgement')) ?? '', /^That is the mistake/)
    await page.goBack()
    await page.mouse.click(grid.x + grid.width / 2, grid.y + grid.height)
    assert.match((await page.textContent('#judgement')) ?? '', /^Right: D1/)
  }))

test('handicap stones and closing passes get neither praise nor a better line', () =>
  withPage({}, async page => {
    for (const [move, words] of [[2, 'A handicap stone.'], [6, 'A pass at the end of the game.']]) {
      await page.goto(new URL(`edited.html#move=${move}&line=1`, url).href)
      assert.deepEqual([await page.textContent('#judgement'), await page.isDisabled('#line')], [words, true])
    }
  }))

test('a line after a set-up is drawn on the new board', () =>
  withPage({}, async page => {
    await page.goto(new URL('edited.html#move=4&line=1&step=1', url).href)
    const stones = ['black', 'white'].map(color => page.locator(`#board circle.${color}`).count())
    assert.deepEqual(await Promise.all(stones), [1, 2])
  }))

test('a large loss that cannot be confirmed is called unclear, and is linked', () =>
  withPage({}, async page => {
    const html = fs.readFileSync(new URL(url), 'utf8').replace('"unclear":false', '"unclear":true')
    fs.writeFileSync(new URL('unclear.html', url), html)
    await page.goto(new URL('unclear.html', url).href)
    await page.locator('#mistakes p', {hasText: 'Too unclear to judge'}).getByRole('link', {name: '1'}).click()
    assert.match((await page.textContent('#judgement')) ?? '', /^Too unclear to judge/)
  }))

for (const [width, height] of [[320, 568], [390, 844], [667, 375], [844, 390], [1366, 650]]) {
  test(`at ${width}x${height} the board, the verdict and the comment are seen together`, () =>
    withPage({viewport: {width, height}}, async page => {
      const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth)
      await page.goto(new URL('index.html', url).href)
      assert.equal(await page.textContent('#player'), NAME)
      assert.deepEqual([await overflow(), await page.locator('img, b').count()], [0, 0])

      await page.getByRole('link', {name: 'Move 2 against'}).click()
      assert.deepEqual([await page.textContent('#move'), await overflow()], ['Move 2: Black A7', 0])
      for (const part of ['#board', '#judgement', '#comment', '#next']) {
        const box = await page.locator(part).boundingBox()
        assert.ok(box && box.y >= 0 && box.y + box.height <= height, part)
      }
    }))
}

test("Sabaki's parser finds the marks, the graph's values and the better line", () => {
  const [root] = sgf.parseFile(path.join(folder, 'review', 'game.sgf'))
  const [blunder, better] = root.children[0].children
  assert.deepEqual([blunder.data.BM, blunder.data.LB, better.data.B], [['2'], ['ab:<i>', 'dg:!'], ['dg']])
  assert.ok(blunder.data.C?.[0].startsWith(COMMENT) && Number(blunder.data.SBKV) < 20)
})
