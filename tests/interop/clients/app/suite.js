// One Chromium for a file of tests, and a server and a tab for each of them.

import assert from 'node:assert/strict'
import {after, test} from 'node:test'
import {launchChromium} from '../browsers.js'
import {Server} from './server.js'
import {Tab} from './tab.js'

const browser = await launchChromium()
after(() => browser.close())

/**
 * @param {string} name
 * @param {{files?: Record<string, string | Buffer>, options?: string, device?: import('playwright-core').BrowserContextOptions}} setting
 * @param {(tab: Tab, server: Server) => Promise<void>} check
 */
export function appTest(name, {files, options, device}, check) {
  test(name, {timeout: 180_000}, async context => {
    const server = new Server(files)
    context.after(() => server.end())
    const tab = await Tab.open(browser, await server.start(options), device)
    context.after(() => tab.page.context().close())
    await check(tab, server)
    assert.deepEqual(tab.trouble, [])
    assert.doesNotMatch(server.errors, /panicked/)
  })
}
