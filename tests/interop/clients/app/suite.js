// One Chromium for a file of tests, and a back end and a tab for each of them. The back end is the
// static site if TENGEN_SITE names its folder, and otherwise `tengen app`.

import assert from 'node:assert/strict'
import {after, test} from 'node:test'
import {launchChromium} from '../browsers.js'
import {Server} from './server.js'
import {SITE, Site} from './site.js'
import {Tab} from './tab.js'

/** @typedef {Record<string, string | Buffer>} Files */

export const browser = await launchChromium()
after(() => browser.close())

/** A test of what both back ends do. */
export const appTest = testWith(files => (SITE ? new Site(files) : new Server(files)), true)
export const serverTest = testWith(files => new Server(files), !SITE)
export const siteTest = testWith(files => new Site(files), Boolean(SITE))

/**
 * @template {Server | Site} BackEnd
 * @param {(files?: Files) => BackEnd} make
 * @param {boolean} isWanted
 * @returns {(
 *   name: string,
 *   setting: {files?: Files, options?: string, device?: import('playwright-core').BrowserContextOptions},
 *   check: (tab: Tab, server: BackEnd) => Promise<void>,
 * ) => void}
 */
function testWith(make, isWanted) {
  return (name, {files, options, device}, check) => {
    if (!isWanted) return
    test(name, {timeout: 180_000}, async context => {
      const server = make(files)
      context.after(() => server.end())
      await server.start(options)
      const tab = await Tab.open(browser, server, device)
      context.after(() => tab.page.context().close())
      await check(tab, server)
      assert.deepEqual(tab.trouble, [])
      assert.doesNotMatch(server.errors, /panicked/)
    })
  }
}
