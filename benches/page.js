// The page's targets, in Chromium. Arguments name the only parts to run.

import { yardstick } from './pace.js';
import { grid, heavyLines, rounds, typing } from './page/charts.js';
import { browser, page, site } from './page/driver.js';
import { hoard, slowPhone } from './page/hoard.js';
import { imports, pastes } from './page/imports.js';
import { each, printTable } from './report.js';

const wanted = process.argv.slice(2);
const parts = [typing, heavyLines, rounds, grid, hoard, slowPhone, imports, pastes].filter(
  ({ name }) => !wanted.length || wanted.includes(name),
);

await page.goto(site.url);
await page.waitForFunction(() => navigator.serviceWorker.controller);
await page.reload();
await page.waitForSelector('main');
// A shared machine's speed drifts, so each part has its own measure of it.
const rows = await each(parts, async (part) => part(await yardstick(page)));

console.log(`\nChromium ${browser.version()}`);
printTable(['What', 'Measured', 'Target'], rows.flat());
await browser.close();
site.stop();
