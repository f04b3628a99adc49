// The page with 1,000 saved rolls and a full history, at full speed and on a slow phone.

import { blockOf } from '../pace.js';
import { each, figure, median, target } from '../report.js';
import { EVERYDAY, LINE, blocksLittle, enter, page, site, timeInput, withinFrames } from './driver.js';

/** @typedef {import('../pace.js').Pace} Pace */

/** @type {(card: number) => Promise<number>} */
const tapCard = (card) => timeInput(`.card:nth-child(${card}) button`, null);

/** @returns {Promise<number>} The median time from navigation until the page is drawn. */
async function timeLoad() {
  const times = await each([...Array(11)], async () => {
    await page.reload();
    return (await page.waitForFunction(() => Reflect.get(window, 'drawnAt'))).jsonValue();
  });
  return median(/** @type {number[]} */ (times));
}

/** @returns {Promise<void>} */
async function storeHoard() {
  await page.evaluate(() => {
    const rolls = Array.from({ length: 1000 }, (_, index) => ({
      name: `Roll ${index}`,
      roll: `2d20h + ${index % 12}; ${1 + (index % 8)}d6 + 3`,
    }));
    const record = { name: 'Roll 1', roll: '100d6', totals: '350', detail: '3, 4, '.repeat(66) };
    localStorage.setItem(
      'astragal.book',
      JSON.stringify({ version: 1, settings: {}, characters: [{ id: '1', name: 'Hoarder', rolls }] }),
    );
    localStorage.setItem('astragal.history', JSON.stringify(Array(200).fill(record)));
    localStorage.setItem(
      'astragal.last',
      JSON.stringify(Object.fromEntries(rolls.map(({ name }) => [`1/${name.toLowerCase()}`, '12, 7']))),
    );
  });
}

/**
 * @param {Pace} pace
 * @returns {Promise<string[][]>}
 */
export async function hoard(pace) {
  await page.addInitScript(`new MutationObserver((_, watcher) => {
  if (!document.querySelector('main')) return;
  watcher.disconnect();
  document.body.getBoundingClientRect();
  window.drawnAt = performance.now();
}).observe(document, { childList: true, subtree: true })`);
  await page.goto(`${site.url}#/roll`);
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  const emptyLoad = await timeLoad();
  await storeHoard();
  const ratio = (await timeLoad()) / emptyLoad;
  /** @type {(place: number) => Promise<number>} */
  const change = (place) => timeInput(`.result-actions > :nth-child(${place})`, null);
  return [
    target(
      'Load with 1,000 saved rolls and a full history, over empty',
      `${figure(ratio)}×`,
      'at most 2×',
      ratio <= 2,
    ),
    withinFrames(
      'Tap on one of those cards to its result',
      (await each([1, 2, 3, 4, 5, 6, 7, 8], tapCard)).map(pace),
    ),
    withinFrames(
      'Tap on Crit, ½ or ×2 to the changed result',
      (await each([3, 3, 4, 3, 4], change)).map(pace),
    ),
    blocksLittle(
      'opening that history',
      pace(await blockOf(page, () => timeInput('.history > button', null))),
    ),
    blocksLittle('Roll all on those 1,000', pace(await blockOf(page, () => enter('')))),
    blocksLittle('saving one more', pace(await blockOf(page, () => enter('Another 1d6')))),
  ];
}

/**
 * @param {Pace} pace
 * @returns {Promise<string[][]>}
 */
export async function slowPhone(pace) {
  await storeHoard();
  const processor = await page.context().newCDPSession(page);
  await processor.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  // The page rolls by itself as soon as it can, so that no wait for this script is counted.
  await page.addInitScript(`new MutationObserver((_, watcher) => {
  const line = document.querySelector('${LINE}');
  if (!line || !location.search) return;
  watcher.disconnect();
  setTimeout(() => {
    Object.assign(line, { value: '2d6' }).dispatchEvent(new Event('input', { bubbles: true }));
    document.querySelector('.command-line .primary').click();
    document.body.getBoundingClientRect();
    if (document.querySelector('.record-name').textContent === '2d6') window.rolledAt = performance.now();
  });
}).observe(document, { childList: true, subtree: true })`);
  const visits = await each([1, 2, 3, 4, 5], async (visit) => {
    await page.goto(`${site.url}?${visit}`);
    return Number(await (await page.waitForFunction(() => Reflect.get(window, 'rolledAt'))).jsonValue());
  });
  await page.goto(site.url);
  await page.waitForSelector(LINE);
  const inputs = [
    ...(await each(EVERYDAY, (roll) => timeInput(LINE, roll))),
    ...(await each([1, 2, 3, 4], tapCard)),
  ];
  await processor.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  const firstRoll = pace(median(visits));
  return [
    target(
      'Slowed four times: a later visit, to its first roll',
      `${figure(firstRoll)} ms`,
      'within 1,000 ms',
      firstRoll <= 1000,
    ),
    blocksLittle('slowed four times: a keystroke or a tap', pace(Math.max(...inputs)), 100),
  ];
}
