// What the benchmarks in a browser share: a measure of the machine, and of how long the page is held up.

import { figure, median } from './report.js';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {(milliseconds: number) => number} Pace Gives a time as the reference machine would have it. */

/** What the fixed workload takes on the machine that times are stated for: two shared cores of an AMD EPYC. */
const REFERENCE_MS = 80;

/**
 * Times a fixed workload of arithmetic, text and layout, which uses nothing of Astragal.
 * @param {Page} page
 * @returns {Promise<Pace>}
 */
export async function yardstick(page) {
  const blank = await page.context().browser()?.newPage();
  const times = [];
  for (let run = 0; blank && run < 15; run++) {
    const time = await blank.evaluate(() => {
      const start = performance.now();
      const numbers = Array.from({ length: 20_000 }, (_, index) => (index * 7919) % 10_007).sort(
        (a, b) => a - b,
      );
      const rows = JSON.parse(JSON.stringify(numbers.map((number) => ({ name: `Row ${number}` }))));
      const items = rows
        .slice(0, 1000)
        .map((/** @type {{ name: string }} */ { name }) => `<li><b>${name}</b></li>`);
      document.body.innerHTML = items.join('');
      document.body.getBoundingClientRect();
      return performance.now() - start;
    });
    times.push(time);
  }
  await blank?.close();
  const slowness = median(times) / REFERENCE_MS;
  console.log(
    `The fixed workload took ${figure(median(times))} ms, so times are divided by ${figure(slowness)}.`,
  );
  return (milliseconds) => milliseconds / slowness;
}

/**
 * The longest block of the main thread during `act`, and just after.
 * A timer that should fire at once is late by just as long as the main thread is busy.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 * @returns {Promise<number>}
 */
export async function blockOf(page, act) {
  await page.evaluate(`window.longest = 0; { let last = performance.now();
    window.beat = setInterval(() => { longest = Math.max(longest, performance.now() - last); last = performance.now(); }) }`);
  await act();
  const block = await page.evaluate('new Promise((done) => setTimeout(() => done(longest), 300))');
  await page.evaluate('clearInterval(window.beat)');
  return Number(block);
}
