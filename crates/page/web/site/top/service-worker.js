// Keeps one whole build of Tengen for use offline. `cargo site` fills in the two constants.
//
// A new build is taken only if all of it has arrived, and starts only when no tab has the old one. The
// person's database is never touched here.

const BUILD = /* build */ ''
/** @type {Record<string, string>} The checksum of each file of the build. */
const FILES = /* files */ {}

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self))
const folder = worker.registration.scope
const OURS = `tengen ${new URL(folder).pathname} `
const CACHE = OURS + BUILD

async function install() {
  const page = await fetch(folder, {cache: 'no-cache'})
  // Some hosts add to a page, so it has no checksum. While a host is being updated it may be another build's.
  if (!page.ok || !(await page.clone().text()).includes(BUILD)) throw new Error('the page is of another build')
  const cache = await caches.open(CACHE)
  const files = Object.entries(FILES).map(([path, integrity]) => new Request(folder + path, {integrity}))
  await cache.addAll([...files, new Request(`${folder}manifest.json`, {cache: 'no-cache'})])
  // A navigation refuses a response that has been redirected, but takes a copy.
  await cache.put(folder, new Response(page.body, page))
}

async function activate() {
  // A later build may be on its way in, and a cache is listed after those that were made before it.
  const names = await caches.keys()
  const earlier = names.slice(0, Math.max(0, names.indexOf(CACHE))).filter(name => name.startsWith(OURS))
  await Promise.all(earlier.map(name => caches.delete(name)))
  await worker.clients.claim()
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, '')
  const kept = await caches.match(address === `${folder}index.html` ? folder : address, {cacheName: CACHE, ignoreVary: true}).catch(() => undefined)
  return kept ?? fetch(request)
}

worker.addEventListener('install', event => event.waitUntil(install()))
worker.addEventListener('activate', event => event.waitUntil(activate()))
worker.addEventListener('fetch', event => event.request.method === 'GET' && event.respondWith(answer(event.request)))
