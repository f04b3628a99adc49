// Whether the largest imports and pastes hold the page up.

import { readFileSync } from 'node:fs';

import { blockOf } from '../pace.js';
import { each, figure, median, target } from '../report.js';
import { LINE, blocksLittle, enter, page, site, timeInput } from './driver.js';

/** @typedef {import('../pace.js').Pace} Pace */

/**
 * Imports `text` into an empty book. The file is made in the page beforehand, so that only its reading is timed.
 * @param {string} text
 * @returns {Promise<number>} The longest block.
 */
async function importing(text) {
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.click('.menu');
  const chooser = page.locator('input[type=file]');
  await chooser.evaluate((/** @type {HTMLInputElement} */ input, text) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([text], 'rolls.txt'));
    input.files = chosen.files;
  }, text);
  return blockOf(page, async () => {
    await chooser.dispatchEvent('change');
    await page.waitForFunction(() => document.querySelector('dialog .tick'));
    await timeInput('dialog .primary', null);
    await page.waitForFunction(() => document.querySelector('.card'));
  });
}

/** @returns {Promise<number>} The most that the page's WebAssembly has held, with its JavaScript's heap, in MB. */
const memory = () =>
  page.evaluate(async () => {
    const bindings = await import(document.querySelector('script')?.dataset.bindings ?? '');
    const { memory } = await bindings.default();
    return (memory.buffer.byteLength + Reflect.get(performance, 'memory').totalJSHeapSize) / 1e6;
  });

/**
 * @param {Pace} pace
 * @returns {Promise<string[][]>}
 */
export async function imports(pace) {
  const [rows, memories] = [/** @type {string[][]} */ ([]), /** @type {number[]} */ ([])];
  for (const [what, note] of Object.entries({
    '1,999 rolls': '',
    'as many in 1.9 MB': ` # ${'x'.repeat(900)}`,
  })) {
    const list = Array.from({ length: 1999 }, (_, index) => `Roll ${index} = 1d20 + ${index}${note}`);
    rows.push(blocksLittle(`importing ${what}, as a list`, pace(await importing(list.join('\n')))));
    memories.push(await memory());
    const exported = String(await page.evaluate(() => localStorage.getItem('astragal.book')));
    rows.push(
      blocksLittle('the same, as an export', pace(await importing(exported))),
      blocksLittle('a save after that', pace(await blockOf(page, () => enter('Another 1d6')))),
      blocksLittle('Roll all after that', pace(await blockOf(page, () => enter('')))),
    );
    memories.push(await memory());
  }
  const most = Math.max(...memories);
  return [
    ...rows,
    target('The most memory for any of those', `${figure(most)} MB`, 'within 256 MB', most <= 256),
  ];
}

/**
 * Pastes `text` on the command line of five new pages.
 * @param {string} what
 * @param {string} text
 * @param {Pace} pace
 * @returns {Promise<string[]>}
 */
async function pasting(what, text, pace) {
  await page.evaluate(() => localStorage.clear());
  await page.goto(site.url);
  const blocks = await each([1, 2, 3, 4, 5], async () => {
    await page.reload();
    await page.waitForSelector(LINE);
    const block = await blockOf(page, async () => {
      await page.locator(LINE).evaluate((line, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', text);
        line.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      }, text);
      await page.waitForFunction(() => document.querySelector('dialog .tick'));
    });
    return pace(block);
  });
  const longest = Math.max(...blocks);
  return target(
    `Longest block, pasting ${what}`,
    `${figure(median(blocks))} ms, ${figure(longest)} at worst`,
    'at most 50 ms',
    longest <= 50,
  );
}

/**
 * @param {Pace} pace
 * @returns {Promise<string[][]>}
 */
export async function pastes(pace) {
  const monsters = readFileSync('tests/fixtures/monsters.txt', 'utf8').trim().split('\n\n');
  const fifty = Array.from({ length: 50 }, (_, index) => monsters[index % monsters.length]);
  const table = Array.from({ length: 1000 }, (_, index) => `${index + 1}. Thing ${index}`);
  return [
    await pasting('fifty monsters', fifty.join('\n\n'), pace),
    await pasting('a table of 1,000 rows', table.join('\n'), pace),
  ];
}
