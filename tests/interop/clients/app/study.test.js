// The study board.

import assert from 'node:assert/strict'
import {gzipSync} from 'node:zlib'
import sgf from '@sabaki/sgf'
import {BLUNDER} from './server.js'
import {appTest, serverTest} from './suite.js'
import {PHONE, eventually} from './tab.js'

/** @import {Tab} from './tab.js' */

const files = {'a.sgf': BLUNDER}

appTest('analysis shows candidates, their lines, territory and the graph, and a click starts a variation', {files}, async (tab, server) => {
  await tab.go('#/record?name=a.sgf&at=1')
  await tab.sees('#candidates button', /^D1 0/)
  await tab.page.mouse.move(...(await tab.placeOf('D1')))
  await tab.sees('#board .number', /^1/)
  await tab.page.mouse.move(0, 0)
  await tab.counts('#board .number', 0)
  await tab.press('Territory')
  await eventually(async () => assert.ok((await tab.page.locator('#board rect').count()) > 7))
  await eventually(async () => assert.match((await tab.page.getAttribute('#graph path.lead', 'd')) ?? '', /^M[^ML]*(L[^ML]*){4}$/))
  await tab.click('G7')
  await tab.sees('#move', /Move 2: Black G7/)
  await tab.counts('#tree g', 6)
  await tab.keys('ArrowUp')
  await tab.sees('#move', /Move 2: Black A7/)
  await tab.counts('#board .mark', 2)
  await tab.page.locator('#tree g').last().click()
  await tab.sees('#move', /G7/)
  await tab.page.reload()
  await tab.sees('#move', /G7/)
  assert.equal(await server.read('a.sgf'), BLUNDER)
  await tab.press('Games')
  await tab.page.waitForSelector('#games a')
  await tab.page.goBack()
  await tab.sees('#move', /G7/)
})

appTest('comments and marks are edited, and saving keeps all that the file held', {files: {'a.sgf': `${BLUNDER}\n(;SZ[9]C[second])`}}, async (tab, server) => {
  await tab.go('#/record?name=a.sgf&at=2&panel=edit')
  await eventually(async () => assert.equal(await tab.page.inputValue('#comment'), 'Oops'))
  await tab.page.fill('#comment', 'Oops: 天元 [a]\\')
  await tab.press('Square')
  await tab.click('G7')
  await tab.page.fill('#label', 'ko')
  await tab.click('F7')
  await tab.counts('#board .mark', 4)
  await tab.keys('Control+s')
  await tab.sees('.save', /Saved/)
  const [first, second] = sgf.parse(await server.read('a.sgf'))
  const {C, TR, SQ, LB, XY} = first.children[0].children[0].data
  assert.deepEqual([C, TR, SQ, LB, XY, second.data.C], [['Oops: 天元 [a]\\'], ['ca'], ['ga'], ['ab:x', 'fa:ko'], ['kept'], ['second']])
  await tab.press('Delete from here')
  await tab.counts('#tree g', 2)
  await tab.press('Undo edit')
  await tab.counts('#tree g', 5)
  await tab.press('Next game')
  await eventually(async () => assert.equal(await tab.page.inputValue('#comment'), 'second'))
})

/**
 * Two tabs each add a variation to one record, and the first sees both.
 * @param {Tab} tab
 * @returns {Promise<Tab>} The second.
 */
async function editInTwoTabs(tab) {
  const other = await tab.beside()
  for (const [it, vertex] of /** @type {const} */ ([[tab, 'G7'], [other, 'A1']])) {
    await it.page.bringToFront()
    await it.go('#/record?name=a.sgf&at=1')
    await it.sees('#move', /Move 1/)
    await it.click(vertex)
    await it.sees('#move', new RegExp(vertex))
  }
  await tab.page.bringToFront()
  await tab.counts('#tree g', 7)
  return other
}

appTest('two tabs share their edits, and either saves them', {files}, async (tab, server) => {
  const other = await editInTwoTabs(tab)
  await other.press('Save')
  await tab.sees('.save', /Saved/)
  assert.match(await server.read('a.sgf'), /B\[ga\].*B\[ag\]/s)
})

serverTest('a change made elsewhere is never overwritten', {files}, async (tab, server) => {
  const other = await editInTwoTabs(tab)
  const changed = BLUNDER.replace('Oops', 'Mine')
  server.write('a.sgf', changed)
  await tab.press('Save')
  await tab.sees('#notice', /Saved as a-2.sgf. a.sgf stays as it is/)
  assert.equal(await server.read('a.sgf'), changed)
  assert.match(await server.read('a-2.sgf'), /B\[ga\].*B\[ag\]/s)
  await eventually(() => assert.match(other.page.url(), /name=a-2.sgf/))
})

appTest('stones are set up by hand, a group is proved dead, and the board survives a kill', {options: '--seed 1'}, async (tab, server) => {
  await tab.press('Study')
  await tab.press('9×9')
  await tab.press('Edit')
  // White has three points in a row in the corner.
  for (const [tool, stones] of [['Add White', 'A2 B2 C2 D2 D1'], ['Add Black', 'A3 B3 C3 D3 E3 E2 E1']]) {
    await tab.press(tool)
    for (const vertex of stones.split(' ')) await tab.click(vertex)
  }
  await tab.hasStones(12)
  await tab.press('Analysis')
  await tab.press('Does it live?')
  await tab.click('B2')
  await tab.sees('.answer', /If Black plays first: dead \(proved\), from B1.*\n.*If White plays first: alive \(proved\), from B1/)
  await tab.control('Line').first().click()
  await tab.sees('#board .number', /^1$/)
  await tab.page.waitForTimeout(1500)
  await server.kill()
  await server.start()
  await tab.enter()
  await tab.press('Study')
  await tab.press('Your unsaved board')
  await tab.hasStones(12)
  await tab.press('Save')
  await tab.sees('#notice', /Saved as tengen-/)
})

appTest('a record is chosen, dropped or pasted, whatever its encoding, and a bad one is named', {}, async (tab, server) => {
  await tab.press('Study')
  const shiftJis = Buffer.concat([Buffer.from('(;CA[Shift_JIS]SZ[9]PB['), Buffer.from('93568cb3', 'hex'), Buffer.from('];B[ee])')])
  const choose = (/** @type {string} */ name, /** @type {Buffer} */ buffer) => tab.page.setInputFiles('[type=file]', {name, mimeType: 'text/plain', buffer})
  await choose('notes.txt', Buffer.from('hello'))
  await tab.sees('#notice', /^notes.txt cannot be opened: no SGF game/)
  await choose('huge.sgf', Buffer.alloc(9 << 20))
  await tab.sees('#notice', /larger than 8 MB/)
  await choose('old.sgf.gz', gzipSync(shiftJis))
  await tab.sees('h1', /天元/)
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer()
    dataTransfer.items.add(new File(['(;SZ[5]PB[Dropped];B[cc])'], 'dropped.sgf'))
    dispatchEvent(new DragEvent('drop', {dataTransfer}))
  })
  await tab.sees('h1', /Dropped/)
  await tab.page.evaluate(() => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text', '(;CA[GB2312]SZ[5]PB[é];B[cc])')
    dispatchEvent(new ClipboardEvent('paste', {clipboardData}))
  })
  await tab.sees('h1', /é/)
  assert.equal((await server.names()).length, 3)
})

appTest('a long press shows a line, and a scroll from the graph changes no move', {files, device: PHONE}, async tab => {
  await tab.go('#/record?name=a.sgf&at=1')
  await tab.sees('#candidates button', /^D1/)
  await tab.finger(await tab.placeOf('D1'), [0, 0], 900)
  await tab.sees('#board .number', /^1/)
  await tab.page.locator('#graph').scrollIntoViewIfNeeded()
  const graph = await tab.page.locator('#graph').boundingBox()
  assert.ok(graph)
  await tab.finger([graph.x + 300, graph.y + 30], [-15, 90])
  await tab.page.waitForTimeout(800)
  await tab.sees('#move', /Move 1:/)
  await tab.page.tap('#graph', {position: {x: graph.width - 40, y: 30}})
  await tab.sees('#move', /Move 4:/)
})
