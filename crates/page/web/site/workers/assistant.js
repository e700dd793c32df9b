// A worker that searches a part of a review.

/** @import {ToAssistant} from '../messages.js' */
import load, {Assistant} from './tengen.js'
import {mount} from './volume.js'

/** @type {Promise<Assistant>} */
let assistant

onmessage = async (/** @type {MessageEvent<ToAssistant>} */ {data}) => {
  try {
    if (typeof data === 'string') return postMessage((await assistant).obey(data))
    for (const [path, stored] of data.networks) mount(path, stored)
    assistant = load({module_or_path: data.module}).then(() => new Assistant(data.query))
  } catch (error) {
    console.warn('The review goes on without one of its workers.', error)
    close()
  }
}
