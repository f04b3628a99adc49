// The main job, offline use, export and import in WebKit, the engine of every browser on an iPhone.

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import { By, Key, until } from 'selenium-webdriver';

import { serve } from '../e2e/server.js';
import { startWebKit } from './browser.js';

const skip = !process.env.WEBKIT_DRIVER && !process.env.CI && 'WebKitWebDriver and Xvfb are not installed';
const PATIENCE = 30_000;

async function open(context, headers) {
  const site = await serve('dist', headers);
  context.after(site.stop);
  const { driver, folder } = await startWebKit(context);
  const find = (locator) => driver.wait(until.elementLocated(locator), PATIENCE);
  const app = {
    site,
    driver,
    folder,
    find: (selector) => find(By.css(selector)),
    text: async (selector) => (await app.find(selector)).getAttribute('textContent'),
    waitFor: (script) => driver.wait(() => driver.executeScript(`return ${script}`), PATIENCE, script),
    type: async (selector, ...keys) => (await app.find(selector)).sendKeys(...keys),
    press: async (name) =>
      (await find(By.xpath(`//button[starts-with(., "${name}")][not(@disabled)]`))).sendKeys(Key.ENTER),
  };
  await driver.get(site.url);
  return app;
}

test('WebKit charts, rolls, saves, reloads and rolls again, offline too', { skip }, async (context) => {
  const app = await open(context, { 'Cache-Control': 'no-store' });
  await app.type('[aria-label=Dice]', 'Attack 2d20h + 5');
  await app.find('canvas[aria-label$="range 6 to 25, mean 18.83"]');
  await app.type('[aria-label=Dice]', Key.ENTER);
  assert.match(await app.text('.card'), /Attack\s+2d20h1\+5/);

  await app.waitFor('navigator.serviceWorker.controller !== null');
  const modules = app.site.sent.filter((body) => body.subarray(0, 4).toString() === '\0asm');
  assert.equal(modules.length, 1, 'the WebAssembly is downloaded once');
  app.site.stop();
  await app.driver.navigate().refresh();
  await (await app.find('.card-face')).click();
  const total = Number(await app.text('.total'));
  assert.ok(total >= 6 && total <= 25);
  await app.driver.executeScript('document.querySelector("[aria-label=Dice]").select()');
  await app.type('[aria-label=Dice]', '1000d100');
  await app.find('canvas[aria-label$="mean 50,500"]');
});

test('WebKit exports, and imports the export and a table', { skip }, async (context) => {
  const app = await open(context);
  await app.type('[aria-label=Dice]', 'Bow 1d8+3', Key.ENTER);
  await app.press('Menu');
  // The test browser asks where to save each download, so the file is taken as it is handed over.
  await app.driver.executeScript(`
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => (blob.text().then((text) => (window.exported = text)), create(blob));
    HTMLAnchorElement.prototype.click = function () { window.exportedAs = this.download; };`);
  await app.press('Export');
  const exported = await app.waitFor('window.exported');
  assert.equal(await app.waitFor('window.exportedAs'), 'astragal.json');
  assert.deepEqual(JSON.parse(exported).characters[0].rolls, [{ name: 'Bow', roll: '1d8+3' }]);

  await app.driver.executeScript('localStorage.clear()');
  await app.driver.navigate().refresh();
  const table = Buffer.from('\ufeffName\tDice\tModifier\r\nÉpée\t1d6\t2\r\n', 'utf16le');
  for (const [name, content] of Object.entries({ 'astragal.json': exported, 'table.txt': table })) {
    await writeFile(join(app.folder, name), content);
    await app.press('Menu');
    await app.type('input[type=file]', join(app.folder, name));
    await app.press('Import');
    await app.waitFor('document.querySelector("dialog") === null');
  }
  await app.driver.navigate().refresh();
  assert.match(await app.text('.cards'), /^Bow\s+1d8\+3.*Épée\s+1d6\+2/);
});
