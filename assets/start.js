// Starts the page, and offers each new version once the service worker has it.

const script = /** @type {HTMLScriptElement} */ (document.querySelector('script[data-bindings]'));

const { bindings: bindingsUrl = '', wasm: moduleUrl = '' } = script.dataset;
// Copies of Astragal under other paths of one host keep their own.
const UNPACKED = `astragal unpacked ${new URL('./', location.href)}`;

/** @typedef {{ module: Response, packed?: Response }} Loaded `packed` is there if it had to be unpacked. */

/**
 * The WebAssembly comes packed, which makes a first visit a fifth smaller. Later ones find it unpacked.
 * @returns {Promise<Loaded>}
 */
async function load() {
  const kept = await globalThis.caches?.match(moduleUrl, { cacheName: UNPACKED }).catch(() => undefined);
  if (kept) return { module: kept };
  const downloading = fetch(`${moduleUrl}.lzma`);
  const unpacker = await import(bindingsUrl.replace('./app', './unpack'));
  const [packed] = await Promise.all([downloading, unpacker.default()]);
  const bytes = unpacker.unpack(new Uint8Array(await packed.clone().arrayBuffer()));
  if (!bytes) throw new Error('The download is damaged');
  return { module: new Response(bytes, { headers: { 'Content-Type': 'application/wasm' } }), packed };
}

/** @returns {Promise<Loaded>} */
async function start() {
  const [bindings, { module, packed }] = await Promise.all([import(bindingsUrl), load()]);
  await bindings.default({ module_or_path: packed ? module.clone() : module });
  return { module, packed };
}

/**
 * @param {Loaded} loaded
 * @returns {Promise<void>}
 */
async function keep({ module, packed }) {
  if (!packed) return;
  // Hands the download to the service worker, so that a first visit does not make it twice.
  if (!navigator.serviceWorker.controller)
    await (await caches.open('astragal first visit')).put(packed.url, packed);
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
