// Starts the page, and offers each new version once the service worker has it.

const script = /** @type {HTMLScriptElement} */ (document.querySelector('script[data-bindings]'));

const { bindings: bindingsUrl = '', wasm: moduleUrl = '' } = script.dataset;
// Copies of Astragal under other paths of one host keep their own.
const UNPACKED = `astragal unpacked ${new URL('./', location.href)}`;

/** @typedef {{ module: Response, downloads: Response[] }} Loaded It has downloads if it had to be unpacked. */

/**
 * The WebAssembly comes packed, which makes a first visit a fifth smaller. Later ones find it unpacked.
 * @returns {Promise<Loaded>}
 */
async function load() {
  const kept = await globalThis.caches?.match(moduleUrl, { cacheName: UNPACKED }).catch(() => undefined);
  if (kept) return { module: kept, downloads: [] };
  /** @type {(url: string) => string} */
  const ofUnpacker = (url) => url.replace('./app', './unpack');
  const [unpacker, unpackerModule, packed] = await Promise.all([
    import(ofUnpacker(bindingsUrl)),
    fetch(ofUnpacker(moduleUrl)),
    fetch(`${moduleUrl}.lzma`),
  ]);
  await unpacker.default({ module_or_path: unpackerModule.clone() });
  const bytes = unpacker.unpack(new Uint8Array(await packed.clone().arrayBuffer()));
  if (!bytes) throw new Error('The download is damaged');
  const module = new Response(bytes, { headers: { 'Content-Type': 'application/wasm' } });
  return { module, downloads: [unpackerModule, packed] };
}

/** @returns {Promise<Loaded>} */
async function start() {
  const [bindings, { module, downloads }] = await Promise.all([import(bindingsUrl), load()]);
  await bindings.default({ module_or_path: downloads.length > 0 ? module.clone() : module });
  return { module, downloads };
}

/**
 * @param {Loaded} loaded
 * @returns {Promise<void>}
 */
async function keep({ module, downloads }) {
  if (downloads.length === 0) return;
  // Hands the downloads to the service worker, so that a first visit does not make them twice.
  if (!navigator.serviceWorker.controller) {
    const handed = await caches.open('astragal first visit');
    await Promise.all(downloads.map((download) => handed.put(download.url, download)));
  }
  await caches.delete(UNPACKED);
  await (await caches.open(UNPACKED)).put(moduleUrl, module);
}

/** @returns {Promise<void>} */
async function watchForUpdates() {
  const registration = await navigator.serviceWorker.register('service-worker.js');
  /** @returns {void} */
  const offer = () => {
    if (registration.waiting && registration.active) {
      dispatchEvent(new Event('astragal-update-ready'));
    }
  };
  /** @returns {void} */
  const follow = () =>
    // The pause lets a worker that takes over by itself, as under ./scripts/serve, do so unannounced.
    registration.installing?.addEventListener('statechange', () => setTimeout(offer, 1000));
  offer();
  follow();
  registration.addEventListener('updatefound', follow);
  addEventListener('astragal-apply-update', () => {
    // Another tab may have let the new version in already.
    if (!registration.waiting) return location.reload();
    registration.waiting.addEventListener('statechange', (event) => {
      if (/** @type {ServiceWorker} */ (event.target).state === 'activated') location.reload();
    });
    registration.waiting.postMessage('take over');
  });
}

start().then(
  // Without a service worker, as on a page that is not secure, all works but offline use.
  (loaded) =>
    keep(loaded)
      .finally(watchForUpdates)
      .catch(() => {}),
  (error) => {
    const notice = Object.assign(document.createElement('p'), { className: 'banner', role: 'alert' });
    notice.textContent = `Astragal could not start (${error}). What you saved is untouched. Try reloading.`;
    document.body.append(notice);
  },
);
