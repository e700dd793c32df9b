import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import {chromium} from 'playwright-core'

/**
 * @param {...string} names
 * @returns {string} The path of one of these programs.
 */
export function onThePath(...names) {
  const places = (process.env.PATH ?? '').split(path.delimiter)
  const found = names.flatMap(name => places.map(place => path.join(place, name))).find(program => fs.existsSync(program))
  assert.ok(found, `${names[0]} is not on the PATH`)
  return found
}

/** @returns {Promise<import('playwright-core').Browser>} */
export function launchChromium() {
  return chromium.launch({executablePath: onThePath('chromium'), args: ['--disable-gpu', '--disable-quic']})
}
