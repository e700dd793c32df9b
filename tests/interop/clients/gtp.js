import assert from 'node:assert/strict'

/** The binary under test. */
export const tengen = process.env.TENGEN ?? 'tengen'

/**
 * @param {string} line
 * @returns {import('@sabaki/gtp').Command}
 */
export function command(line) {
  const [name, ...args] = line.split(' ')
  return {name, args}
}

/**
 * Sends a command that must succeed.
 * @param {import('@sabaki/gtp').Controller} engine
 * @param {string} line
 */
export async function ask(engine, line) {
  const {error, content} = await engine.sendCommand(command(line))
  assert.ok(!error, `${line}: ${content}`)
  return content.trim()
}
