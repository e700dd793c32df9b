// A review in the app, and its quiz.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import {BLUNDER} from './server.js'
import {appTest} from './suite.js'

/** @import {Tab} from './tab.js' */

const files = {'a.sgf': BLUNDER}

/** @param {Tab} tab */
async function review(tab) {
  await tab.go('#/record?name=a.sgf&panel=review')
  await tab.press('Review this game')
  await tab.sees('#mistakes', /2\. A7 → D1/)
}

appTest('a review shows its mistakes with their lines, takes "what if", and is exported', {files}, async tab => {
  await review(tab)
  await tab.keys('m')
  await tab.sees('#judgement', /^Loses \d+\.\d points\. D1 is better\. This leaves Black's stones at E4 in atari/)
  await tab.press('Refutation')
  await tab.sees('#board .number', /^1$/)
  await tab.keys('ArrowRight')
  await tab.hasStones(32 + 3 - 7)
  await tab.press('Line of D1')
  await tab.hasStones(32 + 2 - 6)
  await tab.click('A1')
  await tab.sees('#move', /Move 3: White A1/)
  await tab.sees('#standing', /^Black leads/)
  await tab.press('Back to the game')
  await tab.sees('#move', /Move 1:/)

  for (const [name, start] of [['Export page', /^<!doctype html>/], ['Export SGF', /^\(;.*BM\[/s]]) {
    const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.press(name)])
    const text = fs.readFileSync(await download.path(), 'utf8')
    assert.match(text, /** @type {RegExp} */ (start))
    assert.doesNotMatch(text, /All reviews/)
  }
})

appTest('a review shows its first results, leaves the board usable, and can be cancelled', {files, options: '--move-time 1'}, async (tab, server) => {
  await tab.go('#/record?name=a.sgf&panel=review')
  await tab.press('Review this game')
  await tab.press('Move 2')
  await tab.sees('#move', /Move 2: Black A7/)
  await tab.click('G7')
  await tab.sees('#move', /Move 3: White G7/)
  await tab.press('Cancel')
  await tab.sees('#body', /Review this game/)
  assert.deepEqual(await server.names(), ['a.sgf'])
})

const MISSES = BLUNDER.replace(';W[dg]', ';W[ga];B[ba];W[fa];B[ab];W[dg]')

appTest('a review shows each mistake as soon as it is checked', {files: {'a.sgf': MISSES}, options: '--move-time 0.2'}, async tab => {
  await tab.go('#/record?name=a.sgf&panel=review')
  await tab.press('Review this game')
  await tab.sees('#checked', /\d\. \w\d → D1−\d+\.\d/)
  await tab.page.locator('#checked button').first().click()
  await tab.sees('#move', /Move \d: /)
})

appTest('the quiz judges any legal move, says why another is not, and ends with a score', {files}, async tab => {
  await review(tab)
  await tab.press('Quiz for Black')
  await tab.sees('#judgement', /would choose/)
  assert.doesNotMatch(await tab.page.locator('.panel').innerText(), /D1|Oops/)
  await tab.counts('#board :is(.better, .candidate)', 0)
  await tab.click('C7')
  await tab.sees('#judgement', /^C7 is not allowed: the point is occupied/)
  await tab.page.reload()
  await tab.sees('#judgement', /would choose/)
  await tab.click('A2')
  await tab.sees('#judgement', /^A2 loses \d\d\.\d points.*Try again/)
  await tab.click('A7')
  await tab.sees('#judgement', /^A7 is the mistake of the game/)
  await tab.click('D1')
  await tab.sees('#judgement', /^Right: D1/)
  await tab.press('See your score')
  await tab.sees('#judgement', /^You found 0 of 1 at the first try, and 1 more/)
  await tab.press('Back to the review')
  await tab.sees('#mistakes', /A7/)
})
