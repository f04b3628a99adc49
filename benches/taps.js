// What motion costs a tap, on a phone that is slowed four times.
// With ASTRAGAL_BEFORE naming the dist/ of another build, it also compares a tap there, in the same run.

import { chromium } from '@playwright/test';

import { chromiumOptions, serve } from '../tests/e2e/server.js';
import { figure, median, printTable, target } from './report.js';

const ROUNDS = 12;
const AT_REST = 600;
const IN_MID_TUMBLE = 80;
const ROLLS = ['d20 + 7; d8 + 4 slashing', '8d6 fire', '2d20h + 5', '2d6 -> 6-: Miss | 7+: Hit'];

const browser = await chromium.launch(chromiumOptions);

/**
 * @param {string} folder
 * @param {'reduce' | 'no-preference'} reducedMotion
 * @returns {Promise<{ page: import('@playwright/test').Page, stop: () => void }>}
 */
async function open(folder, reducedMotion) {
  const site = await serve(folder);
  const viewport = { width: 390, height: 660 };
  const page = await browser.newPage({ viewport, reducedMotion, serviceWorkers: 'block' });
  await page.addInitScript((texts) => {
    const rolls = texts.map((roll, index) => ({ name: `Roll ${index}`, roll }));
    const characters = [{ id: '1', name: 'Player', rolls }];
    localStorage.setItem('astragal.book', JSON.stringify({ version: 1, settings: {}, characters }));
  }, ROLLS);
  await page.goto(site.url);
  await page.waitForSelector('.card-face');
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });
  return { page, stop: site.stop };
}

/**
 * Taps each card in turn, `pause` ms apart. Each time runs from when the tap was due until its result
 * is stored and laid out, so a wait for the main thread counts.
 * @param {import('@playwright/test').Page} page
 * @param {number} pause
 * @returns {Promise<number>} The mean time of a tap, in ms.
 */
function tapAll(page, pause) {
  return page.evaluate(async (pause) => {
    const cards = /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll('.card-face')));
    let sum = 0;
    cards[cards.length - 1].click();
    for (const card of cards) {
      const [due, before] = [performance.now() + pause, localStorage.getItem('astragal.history')];
      await new Promise((wake) => setTimeout(wake, pause));
      card.click();
      document.body.getBoundingClientRect();
      const time = performance.now() - due;
      if (localStorage.getItem('astragal.history') === before)
        throw new Error('A tap was not rolled at once.');
      sum += time;
    }
    await new Promise((rest) => setTimeout(rest, 500));
    return sum / cards.length;
  }, pause);
}

const before = process.env.ASTRAGAL_BEFORE;
const [moving, still] = [await open('dist', 'no-preference'), await open('dist', 'reduce')];
const earlier = before ? await open(before, 'no-preference') : undefined;
const trials = [
  { page: moving.page, pause: IN_MID_TUMBLE },
  { page: still.page, pause: IN_MID_TUMBLE },
  ...(earlier ? [moving, earlier].map(({ page }) => ({ page, pause: AT_REST })) : []),
].map((trial) => ({ ...trial, times: /** @type {number[]} */ ([]) }));
for (let round = 0; round < ROUNDS; round++) {
  for (const { page, pause, times } of trials) times.push(await tapAll(page, pause));
}
const [tumbling, reduced, now, then] = trials.map(({ times }) => median(times));

/** @type {(what: string, own: number, other: number, most: number) => string[]} */
const ratio = (what, own, other, most) =>
  target(what, `${figure(own / other)}× (${figure(own)} ms)`, `at most ${most}×`, own <= most * other);

printTable(
  ['What', 'Measured', 'Target'],
  [
    ratio('A tap while dice tumble, over the same tap with no motion', tumbling, reduced, 1.1),
    ...(earlier ? [ratio('A tap to its result, over the earlier build', now, then, 1)] : []),
  ],
);
await browser.close();
for (const opened of [moving, still, earlier]) opened?.stop();
