// The main path in Firefox: a game, its review, a variation, and a reload.

import assert from 'node:assert/strict'
import {test} from 'node:test'
import puppeteer from 'puppeteer-core'
import {onThePath} from '../browsers.js'
import {Server} from './server.js'
import {SITE, Site} from './site.js'
import {LAPTOP, eventually, placeOf} from './tab.js'

test('a game is played, reviewed and studied in Firefox', {timeout: 180_000}, async context => {
  const server = await (SITE ? new Site() : new Server()).start()
  context.after(() => server.end())
  const browser = await puppeteer.launch({browser: 'firefox', executablePath: onThePath('firefox-esr', 'firefox'), defaultViewport: LAPTOP.viewport})
  context.after(() => browser.close())
  const page = await browser.newPage()
  /** @type {unknown[]} */
  const trouble = []
  page.on('pageerror', error => trouble.push(error))
  /** @type {(selector: string, words: RegExp) => Promise<unknown>} */
  const sees = (selector, words) => eventually(async () => assert.match(await page.$eval(selector, it => it.textContent ?? ''), words))
  /** @type {(vertex: string) => Promise<void>} */
  const click = async vertex => page.mouse.click(...(await page.evaluate(placeOf, vertex)))
  /** @type {(name: string) => Promise<void>} */
  const press = name => page.locator(`button::-p-text(${name})`).click()

  if (server instanceof Site) await server.prepare(page)
  await page.goto(server.address)
  await sees('h1', /against Tengen/)
  await click('A1')
  await sees('footer', /Move 2/)
  await press('Resign')
  await press('Yes')
  await press('Review this game')
  await sees('#mistakes', /Black's mistakes/)
  await page.keyboard.press('Home')
  await sees('#move', /Black to play/)
  await press('Analysis')
  await sees('#standing', /Black wins \d+%/)
  await click('E5')
  await sees('#move', /Move 1: Black E5/)
  await page.reload()
  await sees('#move', /Move 1: Black E5/)
  await press('Save')
  await eventually(async () => assert.match(await server.read((await server.records())[0]), /;B\[ai\].*;B\[ee\]/s))
  assert.deepEqual(trouble, [])
})
