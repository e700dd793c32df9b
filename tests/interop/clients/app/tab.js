// The app in a tab of Chromium, which must raise no error and ask for nothing from elsewhere.

import assert from 'node:assert/strict'
import {setTimeout as sleep} from 'node:timers/promises'

/** @import {Browser, BrowserContextOptions, Page} from 'playwright-core' */
/** @import {Server} from './server.js' */
/** @import {Site} from './site.js' */

export const PHONE = {viewport: {width: 375, height: 553}, hasTouch: true, isMobile: true}
export const LAPTOP = {viewport: {width: 1366, height: 650}}
const PATIENCE_MILLISECONDS = 30_000

/**
 * Waits until `check` no longer throws.
 * @param {() => unknown} check
 */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(20)) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > end) throw error
    }
  }
}

export class Tab {
  /** @type {string[]} */
  trouble = []

  /**
   * @param {Page} page
   * @param {Server | Site} server
   */
  constructor(page, server) {
    this.page = page
    this.server = server
    const {origin} = new URL(server.address)
    page.on('pageerror', error => this.trouble.push(error.stack ?? ''))
    page.on('console', message => /WebSocket|ERR_CONNECTION|ERR_EMPTY/.test(message.text()) || this.trouble.push(message.text()))
    page.on('request', request => new URL(request.url()).origin === origin || this.trouble.push(request.url()))
    page.on('dialog', dialog => dialog.accept())
  }

  /**
   * @param {Browser} browser
   * @param {Server | Site} server
   * @param {BrowserContextOptions} [device]
   */
  static async open(browser, server, device = LAPTOP) {
    const page = await (await browser.newContext(device)).newPage()
    if ('prepare' in server) await server.prepare(page)
    return new Tab(page, server).enter()
  }

  /** Another tab of the same browser. */
  async beside() {
    return new Tab(await this.page.context().newPage(), this.server).enter()
  }

  async enter() {
    await this.page.goto(this.server.address)
    await this.page.waitForSelector('main h1', {state: 'attached'})
    return this
  }

  /** @param {string} address */
  async go(address) {
    await this.page.goto(new URL(address, this.server.address).href)
  }

  /** @param {string | RegExp} name */
  control(name) {
    return this.page.getByRole('button', {name, exact: true}).or(this.page.getByRole('link', {name, exact: true}))
  }

  /** @param {string | RegExp} name */
  press(name) {
    return this.control(name).click()
  }

  /**
   * @param {string} selector
   * @param {RegExp} words
   */
  sees(selector, words) {
    return eventually(async () => assert.match((await this.page.locator(selector).allTextContents()).join('\n'), words))
  }

  /**
   * @param {string} selector
   * @param {number} count
   */
  counts(selector, count) {
    return eventually(async () => assert.equal(await this.page.locator(selector).count(), count, selector))
  }

  /** @param {number} count */
  hasStones(count) {
    return this.counts('#board > :first-child circle:is(.black, .white)', count)
  }

  /**
   * @param {string} vertex
   * @returns {Promise<[number, number]>} Where it is in the window.
   */
  placeOf(vertex) {
    return this.page.evaluate(placeOf, vertex)
  }

  /** @param {string} vertex */
  async click(vertex) {
    await this.page.mouse.click(...(await this.placeOf(vertex)))
  }

  /** @param {string} vertex */
  async tap(vertex) {
    await this.page.touchscreen.tap(...(await this.placeOf(vertex)))
  }

  /**
   * Puts a finger down, moves it, and lifts it after a while.
   * @param {[number, number]} from
   * @param {[number, number]} by
   * @param {number} [milliseconds]
   */
  async finger([x, y], [across, down], milliseconds = 0) {
    const session = await this.page.context().newCDPSession(this.page)
    await session.send('Input.dispatchTouchEvent', {type: 'touchStart', touchPoints: [{x, y}]})
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await session.send('Input.dispatchTouchEvent', {type: 'touchMove', touchPoints: [{x: x + share * across, y: y + share * down}]})
    }
    await sleep(milliseconds)
    await session.send('Input.dispatchTouchEvent', {type: 'touchEnd', touchPoints: []})
  }

  /** @param {...string} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key)
  }

  /** @param {Record<string, string>} terms The values of the form's lists, and of its other fields. */
  async begin(terms) {
    await this.go('#/new')
    for (const [name, value] of Object.entries(terms)) {
      const control = this.page.locator(`[name=${name}]`)
      await ((await control.evaluate(it => it.tagName)) === 'SELECT' ? control.selectOption(value) : control.fill(value))
    }
    await this.press('Start')
    await this.sees('#message', /Your move/)
  }
}

/**
 * This runs in the page.
 * @param {string} vertex
 * @returns {[number, number]}
 */
export function placeOf(vertex) {
  const grid = /** @type {SVGGraphicsElement} */ (document.querySelector('#board .grid'))
  const [column, row] = ['ABCDEFGHJKLMNOPQRSTUVWXYZ'.indexOf(vertex[0]), Number(vertex.slice(1)) - 1]
  const {x, y} = new DOMPoint(100 * column, grid.getBBox().height - 100 * row).matrixTransform(grid.getScreenCTM() ?? undefined)
  return [x, y]
}
