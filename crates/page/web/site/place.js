// Where the site is. Several may share one host, and each keeps to itself.

export const FOLDER = new URL('.', location.href).href
/** That of its database, of its lock and of the channel between its tabs. */
export const NAME = `tengen ${new URL(FOLDER).pathname}`
/** It differs from one build to the next. */
export const BUILD = import.meta.url
