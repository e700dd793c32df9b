// A game against Tengen, with a mouse, a finger and the keys.

import assert from 'node:assert/strict'
import {appTest, serverTest} from './suite.js'
import {PHONE, eventually} from './tab.js'

const AGAINST_TENGEN = 'GM[1]FF[4]CA[UTF-8]AP[Tengen:0.1.0]SZ[7]RU[Chinese]PB[Human]PW[Tengen level 10]'
/** Only White's stone at B4 is dead, and Black then wins by half a point. */
const ENDGAME = `(;${AGAINST_TENGEN}KM[6.5]AB[da:dg][ab:cb][af:cf][ba][bg]AW[ea:eg][fb:gb][ff:gf][ga][gg][bd];B[];W[])`

appTest('a click on the first board begins a game, with hint, score, undo, resigning and a review', {}, async (tab, server) => {
  await tab.page.mouse.move(...(await tab.placeOf('E5')))
  await tab.counts('#board .ghost', 1)
  await tab.page.mouse.dblclick(...(await tab.placeOf('E5')))
  await tab.hasStones(2)
  assert.equal((await server.records()).length, 1)
  await tab.sees('#announcer', /Black E5\..*White [A-J]\d\./)
  await tab.click('E5')
  await tab.sees('#message', /^E5 is not allowed: the point is occupied/)
  await tab.press('Hint')
  await tab.counts('#board .better', 1)
  await tab.press('Score')
  await tab.sees('#message', /leads? by about/)
  await tab.press('Undo')
  await tab.hasStones(0)
  await tab.click('C3')
  await tab.hasStones(2)
  await tab.press('Resign')
  await tab.press('Yes, resign')
  await tab.sees('#message', /White wins by resignation/)
  assert.match(await server.read((await server.records())[0]), /RE\[W\+R.*;B\[cg\]/s)
  await tab.press('Review this game')
  await tab.sees('#mistakes', /Black's mistakes/)
  await tab.sees('#move', /^Move 2/)
})

appTest('a new game has its terms, and the next starts from them', {}, async (tab, server) => {
  const terms = {size: '13×13', rank: '12k', side: 'W', handicap: '3', rules: 'japanese', komi: '2.5', clock: 'canadian', minutes: '5', count: '25'}
  await tab.begin(terms)
  await tab.hasStones(3)
  const record = await server.read((await server.records())[0])
  for (const part of ['SZ[13]', 'PB[Tengen rank 12k]', 'HA[3]', 'RU[Japanese]', 'KM[2.5]', 'TM[300]']) assert.ok(record.includes(part), part)
  await server.kill('SIGINT')
  await server.start()
  await tab.enter()
  await tab.press('Start another')
  for (const [name, value] of Object.entries(terms)) assert.equal(await tab.page.inputValue(`[name=${name}]`), value)
})

appTest('dead stones are marked, and the count is disputed or agreed', {files: {'end.sgf': ENDGAME}}, async (tab, server) => {
  await tab.go('#/game?name=end.sgf')
  await tab.sees('#message', /^Black wins by 0.5/)
  await tab.counts('#board .dead', 1)
  await tab.click('B4')
  await tab.sees('#message', /^White wins/)
  await tab.press('Play on')
  await tab.sees('#message', /The game goes on/)
  await eventually(async () => {
    if (await tab.control('Pass').isVisible()) await tab.keys('p')
    assert.ok(await tab.control('Agree').isVisible())
  })
  await tab.press('Agree')
  await tab.sees('#actions', /Review this game/)
  assert.match(await server.read('end.sgf'), /RE\[B\+0.5\]/)
})

appTest('teaching offers to take a large loss back', {options: '--playouts 120 --seed 1 --no-resign'}, async tab => {
  await tab.page.check('[name=teach]')
  await tab.click('A1')
  await tab.sees('#message', /^A1 (loses|may lose)/)
  await tab.press('Take it back')
  await tab.hasStones(0)
})

serverTest('a server that is killed loses neither a move nor the clock, and the page mends itself', {}, async (tab, server) => {
  await tab.begin({clock: 'absolute', minutes: '10'})
  await tab.click('E5')
  await tab.hasStones(2)
  const seconds = async () => {
    const [minutes, rest] = (await tab.page.locator('.clock').first().innerText()).split(':').map(Number)
    return 60 * minutes + rest
  }
  await eventually(async () => assert.ok((await seconds()) <= 595))
  const stones = await tab.page.locator('#board circle:is(.black, .white):not(.ghost)').evaluateAll(all => all.map(it => it.outerHTML).sort())
  await server.kill()
  await tab.sees('#connection', /has stopped/)
  const left = await seconds()
  await server.start()
  await tab.sees('#connection', /not let in/)

  const other = await tab.beside()
  await other.hasStones(2)
  await tab.sees('#connection', /^$/)
  assert.deepEqual(await other.page.locator('#board circle:is(.black, .white)').evaluateAll(all => all.map(it => it.outerHTML).sort()), stones)
  assert.ok((await seconds()) <= left + 2 && (await seconds()) > 500)
  await tab.page.bringToFront()
  await tab.click('A1')
  await Promise.all([tab.hasStones(4), other.hasStones(4)])
  await tab.page.reload()
  await tab.hasStones(4)
  assert.equal((await server.records()).length, 1)
})

appTest('the keys alone start a game and play it, and keep the focus', {}, async (tab, server) => {
  await tab.keys('Tab', 'Tab', 'Enter')
  await tab.sees('#message', /Your move/)
  await tab.keys('Tab', 'ArrowUp', 'ArrowLeft')
  await tab.sees('#announcer', /D6$/)
  await tab.keys('Enter')
  await tab.hasStones(2)
  assert.match(await server.read((await server.records())[0]), /;B\[dd\]/)
  const focus = () => tab.page.evaluate(() => document.activeElement?.id || document.activeElement?.textContent)
  assert.equal(await focus(), 'board')
  await tab.keys('Tab', 'Tab', 'Enter')
  await tab.hasStones(0)
  assert.equal(await focus(), 'Undo')
  await tab.keys('Tab', 'Tab', 'Tab', 'Enter')
  assert.equal(await focus(), 'Yes, resign')
})

appTest('a finger confirms a stone on 19x19 but not on 9x9, and never plays by a swipe', {device: PHONE}, async (tab, server) => {
  await tab.tap('E5')
  await tab.hasStones(2)
  await tab.begin({size: '19×19'})
  const board = await tab.page.locator('#board').boundingBox()
  assert.deepEqual([board?.x, board?.width], [0, 375])
  await tab.tap('C3')
  await tab.tap('D4')
  await tab.finger(await tab.placeOf('D4'), [80, 0])
  await tab.finger(await tab.placeOf('D4'), [0, -80])
  await tab.page.waitForTimeout(500)
  await tab.hasStones(0)
  await tab.control('Confirm D4').tap()
  await tab.hasStones(2)
  await tab.sees('#message', /Your move/)
  await tab.page.evaluate(() => scrollTo(0, 0))
  await tab.tap('A19')
  await tab.page.waitForTimeout(400)
  await tab.tap('A19')
  await tab.hasStones(4)
  const records = await Promise.all((await server.records()).map(name => server.read(name)))
  assert.ok(records.some(text => /;B\[dp\].*;B\[aa\]/s.test(text)))
})
