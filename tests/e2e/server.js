// A plain static server that puts a folder under a sub-path, as any host might.

import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};
const BASE = '/games/dice/';

/**
 * @param {string} folder
 * @param {Record<string, string>} headers Sent with every file.
 * @returns {Promise<{ url: string, folder: string, sent: Buffer[], stop: () => void }>} Changing `folder` changes what is served.
 */
export async function serve(folder, headers = {}) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? '', 'http://localhost').pathname;
    const file = normalize(path).slice(BASE.length) || 'index.html';
    const body = path.startsWith(BASE) ? await readFile(join(site.folder, file)).catch(() => null) : null;
    const type = TYPES[/** @type {keyof TYPES} */ (extname(file))] ?? 'application/octet-stream';
    if (body) site.sent.push(body);
    response.writeHead(body ? 200 : 404, { 'Content-Type': type, ...headers }).end(body);
  });
  await new Promise((ready) => server.listen(0, '127.0.0.1', () => ready(undefined)));
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const site = {
    url: `http://127.0.0.1:${port}${BASE}`,
    folder,
    sent: /** @type {Buffer[]} */ ([]),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}

export const chromiumOptions = {
  executablePath: process.env.CHROME || undefined,
  args: ['--disable-background-networking'],
};
