// The lessons, the problems and the drills.

import assert from 'node:assert/strict'
import {BLUNDER} from './server.js'
import {appTest} from './suite.js'
import {PHONE, eventually} from './tab.js'

/** Black kills at B9. */
const THREE = 'SZ[9]AW[ab:db][da]AB[ac:ec][ea:eb]'
const BOOK = `(;${THREE}C[Black to play. <img src=x onerror=alert(1)>](;B[ba];W[aa];B[ca]C[Correct])(;B[aa];W[ba]LB[ca:A]C[White has an eye at A.]))`

/**
 * A beginner's move in capture go: it captures, saves its stones, or else takes a liberty. This runs in the page.
 * @returns {string}
 */
function carefulMove() {
  const stones = Array(49).fill('')
  for (const it of document.querySelectorAll('#board .stones circle')) stones[(7 * Number(it.getAttribute('cy')) + Number(it.getAttribute('cx'))) / 100] = it.getAttribute('class')
  /** @type {(point: number) => number[]} */
  const beside = point => [point - 7, point + 7, point % 7 > 0 ? point - 1 : -1, point % 7 < 6 ? point + 1 : -1].filter(it => it >= 0 && it < 49)
  /** @type {(board: string[], point: number) => number} */
  const liberties = (board, point) => {
    const chain = new Set([point])
    for (const member of chain) beside(member).filter(it => board[it] === board[point]).forEach(it => chain.add(it))
    return new Set([...chain].flatMap(beside).filter(it => !board[it])).size
  }
  /** @type {(point: number) => number} */
  const merit = point => {
    const least = (/** @type {string} */ color) => Math.min(9, ...beside(point).filter(it => stones[it] === color).map(it => liberties(stones, it)))
    const own = liberties(stones.with(point, 'black'), point)
    return 1e4 * Number(least('white') === 1) + 1e3 * Number(least('black') === 1) + 100 * Number(own > 1) - 10 * least('white') + Math.min(own, 3)
  }
  const [best] = [...stones.keys()].filter(it => !stones[it]).sort((a, b) => merit(b) - merit(a))
  return 'ABCDEFG'[best % 7] + (7 - Math.floor(best / 7))
}

appTest('the first hour leads from the first stone to a game with a handicap', {}, async tab => {
  await tab.press('Never played? Learn the rules')
  const course = [
    ['C3', 'C4 B3 D3 C2', 'A4 A2', 'A3 C4 B2 C2'],
    ['C2', 'C1', 'D3', 'C2 B1', 'C3', 'B1'],
    ['E5 C3', 'C3 B3'],
    ['D1', 'E1', 'D1', 'D1 E1'],
    ['C1', 'pass'],
    ['F5', 'A5 B5 A4 B4 A3 B3 A2 B2 A1 B1', 'E5 E4 E3 E2 E1'],
  ]
  for (const steps of course) {
    for (const [index, step] of steps.entries()) {
      await tab.sees('main small', new RegExp(`Step ${index + 1} of`))
      for (const vertex of step.split(' ')) {
        await tab.counts('[aria-busy=true]', 0)
        const shown = async () => (await tab.page.innerHTML('#board > :first-child')) + (await tab.page.innerHTML('#words'))
        const before = await shown()
        await (vertex === 'pass' ? tab.press('Pass') : tab.click(vertex))
        await eventually(async () => assert.notEqual(await shown(), before))
      }
      await tab.press(index + 1 < steps.length ? 'Next' : 'Next lesson')
    }
  }
  await tab.sees('h1', /Capture go/)
  for (let moves = 0; (await tab.control('Play a game on 9×9').count()) === 0; moves += 1) {
    assert.ok(moves < 200)
    if (await tab.page.locator('#verdict').count()) {
      await tab.press('Start again')
      await tab.hasStones(0)
    }
    const before = await tab.page.innerHTML('#board .stones')
    await tab.click(await tab.page.evaluate(carefulMove))
    await eventually(async () => assert.notEqual(await tab.page.innerHTML('#board .stones'), before))
    await tab.counts('[aria-busy=true]', 0)
  }
  await tab.press('Play a game on 9×9')
  await tab.sees('#message', /Your move/)
  await tab.counts('#board .stones .black', 4)
  await tab.press('Learn')
  await tab.counts('#lessons .good', 7)
})

const files = {'set/p10.sgf': `(;${THREE}PL[W])`, 'set/p9.sgf': BOOK}
appTest('a folder of problems follows its book, and is remembered', {files}, async (tab, server) => {
  await tab.press('Learn')
  await tab.press(/^set ?0 of 2 solved/)
  await tab.sees('blockquote', /<img src=x/)
  await tab.click('A9')
  await tab.sees('#words', /Failed. The move was B9.White has an eye at A./)
  await tab.sees('#board text.mark', /^A$/)
  await tab.press('Solution')
  await tab.keys('ArrowRight', 'ArrowRight')
  await tab.sees('#board .number', /3/)
  await tab.press('Try again')
  await tab.hasStones(12)
  await tab.sees('#task', /Black to play/)
  await tab.click('B9')
  await tab.hasStones(14)
  await tab.click('C9')
  await tab.sees('#verdict', /Solved/)
  await tab.press('Next')
  await tab.sees('#task', /White to play and save/)
  await tab.click('B9')
  await tab.sees('#verdict', /Solved.*alive \(proved\)/)
  await tab.keys('n')
  await tab.sees('#words', /You solved 1 of 2/)
  await tab.press('Back to Learn')
  await tab.sees('#own', /1 of 2 solved/)
  await tab.sees('#drills', /1 will come back/)
  assert.equal(JSON.parse(await server.read('../drills.json')).version, 1)
  await tab.press('Games')
  await tab.sees('#games', /2 of them are problems/)
  await tab.counts('#games li', 0)
})

appTest('chosen files become one set, without those that set no problem', {}, async tab => {
  await tab.press('Learn')
  await tab.sees('#own', /Add problems/)
  const chosen = Object.entries({'a.sgf': BOOK, 'b.sgf': `(;${THREE}PL[W])`, 'c.sgf': 'hello'})
  await tab.page.setInputFiles('input[multiple]', chosen.map(([name, text]) => ({name, mimeType: 'text/plain', buffer: Buffer.from(text)})))
  await tab.sees('#notice', /Left out: 1. The first is c.sgf/)
  await tab.sees('#own', /a.sgf0 of 2 solved/)
})

appTest('a built-in problem is solved on a phone, with a hint', {device: PHONE}, async tab => {
  await tab.press('Learn')
  await tab.press(/^First captures/)
  await tab.sees('#task', /Black to play and capture/)
  await tab.press('Hint')
  await tab.sees('#words', /Hint: [A-Z]\d/)
  await tab.tap(/Hint: ([A-Z]\d+)/.exec(await tab.page.innerText('#words'))?.[1] ?? '')
  await tab.sees('#verdict', /Solved/)
  assert.ok(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth))
})

appTest("a review's mistakes come back as drills, and their kinds are added up", {files: {'a.sgf': BLUNDER}}, async tab => {
  await tab.go('#/record?name=a.sgf&panel=review')
  await tab.press('Review this game')
  await tab.page.click('.entry')
  await tab.press('Refutation')
  await eventually(async () => assert.ok((await tab.page.locator('#board .subject').count()) > 1))
  await tab.press('Games')
  await tab.sees('#kinds', /What costs most.*once/)
  await tab.press('Learn')
  await tab.press(/^Practise: \d due/)
  await tab.sees('#task', /Find a better move/)
  await tab.press('Give up')
  await tab.sees('#verdict', /The move was .* In the game/)
  await tab.press('Next')
  await tab.press('Learn')
  await tab.sees('#drills', /1 will come back/)
})
