// A worker that searches a part of a review.

/** @import {ToAssistant} from '../messages.js' */
import load, {Assistant} from './tengen.js'
import {mount} from './volume.js'

/** @param {ToAssistant} start */
async function assist({port, module, query, networks}) {
  for (const [path, stored] of networks) mount(path, stored)
  await load({module_or_path: module})
  const assistant = new Assistant(query)
  // The port has kept the orders that came before this.
  port.onmessage = ({data}) => guarded(() => port.postMessage(assistant.obey(data)))
}

/** @param {() => unknown} act */
async function guarded(act) {
  try {
    await act()
  } catch (error) {
    console.warn('The review goes on without one of its workers.', error)
    close()
  }
}

onmessage = ({data}) => guarded(() => assist(data))
