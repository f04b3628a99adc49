// Starts the page, and offers each new version once the service worker has it.

const script = /** @type {HTMLScriptElement} */ (document.querySelector('script[data-bindings]'));

const { bindings: bindingsUrl = '', wasm: moduleUrl = '' } = script.dataset;

/**
 * The browser compiles the module as it arrives.
 * @returns {Promise<Response | undefined>} On a first visit, a copy of the download.
 */
async function start() {
  const [bindings, download] = await Promise.all([import(bindingsUrl), fetch(moduleUrl)]);
  const copy = navigator.serviceWorker?.controller === null ? download.clone() : undefined;
  await bindings.default({ module_or_path: download });
  return copy;
}

/**
 * Leaves the module for the service worker, since WebKit would otherwise download it a second time.
 * @param {Response | undefined} download
 * @returns {Promise<void>}
 */
async function handOver(download) {
  if (download) await (await caches.open('astragal first visit')).put(moduleUrl, download);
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
  (download) =>
    handOver(download)
      .finally(watchForUpdates)
      .catch(() => {}),
  (error) => {
    const notice = Object.assign(document.createElement('p'), { className: 'banner', role: 'alert' });
    notice.textContent = `Astragal could not start (${error}). What you saved is untouched. Try reloading.`;
    (document.querySelector('.loading') ?? document.body).replaceChildren(notice);
  },
);
