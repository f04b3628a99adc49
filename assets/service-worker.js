// Keeps one whole build for offline use. A new build waits until the player lets it in.
// The build puts its id and its list of files in front of this.

/* global BUILD, FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Copies of Astragal under other paths of one host keep their own caches.
const PREFIX = `astragal ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD;

/**
 * A file with a hash in its name never changes, so any copy that is at hand will do.
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function obtain(file) {
  if (!/-[0-9a-f]{8,}/.test(file)) return fetch(file, { cache: 'no-cache' });
  return (await caches.match(file, { ignoreVary: true })) ?? fetch(file, { cache: 'force-cache' });
}

/**
 * An unread response holds its connection, and HTTP/1.1 has only six.
 * @param {string} file
 * @returns {Promise<Response>}
 */
async function download(file) {
  const response = await obtain(file);
  return new Response(await response.arrayBuffer(), response);
}

/** @returns {Promise<void>} */
async function install() {
  const responses = await Promise.all(['./', ...FILES].map(download));
  const page = await responses[0].clone().text();
  const isWhole = FILES.filter((file) => /-[0-9a-f]{8,}\.(js|css)$/.test(file)).every((file) =>
    page.includes(file),
  );
  if (!isWhole || responses.some((response) => !response.ok)) {
    throw new Error('The server is between two builds.');
  }
  const cache = await caches.open(CACHE);
  await Promise.all(['./', ...FILES].map((file, index) => cache.put(file, responses[index])));
  if (responses[0].headers.has('Astragal-Live')) await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function activate() {
  // The build before this one stays, for tabs that are still running it.
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await caches.delete('astragal first visit');
  // Release 1.1 left an unpacked copy of its module, of some megabytes.
  await caches.delete(`astragal unpacked ${worker.registration.scope}`);
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const path = request.url.split(/[?#]/)[0].slice(worker.registration.scope.length);
  const file = path === '' || path === 'index.html' ? './' : request.url;
  const options = { ignoreSearch: true, ignoreVary: true };
  const kept =
    (await caches.match(file, { ...options, cacheName: CACHE })) ?? (await caches.match(file, options));
  if (kept?.headers.has('Astragal-Live')) return fetch(request).catch(() => kept);
  return kept ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('message', () => worker.skipWaiting());
worker.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET' && event.request.url.startsWith(worker.registration.scope)) {
    event.respondWith(answer(event.request));
  }
});
