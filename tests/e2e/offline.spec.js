import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';

import { expect, player, test } from './fixtures.js';
import { serve } from './server.js';

const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test('with the server stopped, a reload still rolls, charts and saves', async ({ app, page, site }) => {
  await app.open();
  await installed(page);
  site.stop();
  await page.reload();
  await Promise.all([page.waitForEvent('worker'), app.enter('Huge 1000d100')]);
  await expect(app.chart).toHaveAccessibleName(/mean 50,500/);
  await page.reload();
  await expect(app.cards).toHaveText([/Huge/]);
});

test('a new build is offered, not forced, and keeps everything', async ({ app, page, site }, info) => {
  const next = info.outputPath('next');
  cpSync('dist', next, { recursive: true });
  writeFileSync(
    join(next, 'index.html'),
    readFileSync('dist/index.html', 'utf8').replace('<body>', '<body data-build="next">'),
  );
  cpSync('assets/service-worker.js', join(next, 'service-worker.js'));
  execFileSync('bash', ['scripts/finish-build'], {
    env: { ...process.env, TRUNK_STAGING_DIR: next },
  });

  await app.open();
  await installed(page);
  await app.enter('Bow 1d8');
  site.folder = next;
  await page.reload();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(page.getByText('A new version is ready')).toBeVisible();
  await expect(page.locator('[data-build]')).toHaveCount(0);
  await app.button('Update').click();
  await expect(page.locator('[data-build]')).toHaveCount(1);
  await expect(app.cards).toHaveText([/Bow/]);
  await expect(app.history).toHaveCount(1);
});

test('the page can be installed, and runs no script but its own', async ({ page, context, site }) => {
  await page.goto(site.url);
  const { errors, data } = await (await context.newCDPSession(page)).send('Page.getAppManifest');
  expect([errors, JSON.parse(data).display]).toEqual([[], 'standalone']);
  await page.evaluate(() =>
    document.body.append(
      Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }),
    ),
  );
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("a browser with 1.1's service worker updates, drops its copy, and works offline", async ({
  app,
  page,
  site,
}, info) => {
  const old = info.outputPath('old');
  cpSync('dist', old, { recursive: true });
  cpSync('tests/release/1.1/service-worker.js', join(old, 'service-worker.js'));
  execFileSync('bash', ['scripts/finish-build'], { env: { ...process.env, TRUNK_STAGING_DIR: old } });
  site.folder = old;
  await app.open();
  await installed(page);
  await app.enter('Bow 1d8');
  await page.evaluate((scope) => void caches.open(`astragal unpacked ${scope}`), site.url);

  site.folder = 'dist';
  await page.reload();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await Promise.all([page.waitForEvent('load'), app.button('Update').click()]);
  site.stop();
  await page.reload();
  await expect(app.cards).toHaveText([/Bow/]);
  expect(await page.evaluate(() => caches.keys())).not.toContainEqual(expect.stringContaining('unpacked'));
});

test('the frame shows while the module loads', async ({ page, site }) => {
  const held = page.waitForRequest(/\.wasm$/);
  await page.route(/\.wasm$/, () => {});
  await page.goto(site.url);
  await held;
  await expect(page.getByRole('heading', { name: 'Astragal' })).toBeVisible();
  await expect(page.getByRole('status')).toHaveText(/^Loading/);
});

test('each compressed copy holds its file', () => {
  const files = readdirSync('dist').filter((file) => !/\.(png|woff2|txt|br|gz)$/.test(file));
  expect(files).toContainEqual(expect.stringMatching(/\.wasm$/));
  for (const file of files.map((name) => join('dist', name))) {
    expect(gunzipSync(readFileSync(`${file}.gz`)).equals(readFileSync(file)), file).toBe(true);
    expect(brotliDecompressSync(readFileSync(`${file}.br`)).equals(readFileSync(file)), file).toBe(true);
  }
});

test('it installs from a host that forbids caching', async ({ page, context }) => {
  const site = await serve('dist', { 'Cache-Control': 'no-store' });
  const app = player(page, site);
  await app.open();
  await installed(page);
  site.stop();
  await context.setOffline(true);
  await page.reload();
  await app.enter('2d1');
  await expect(app.result).toContainText('2');
});
