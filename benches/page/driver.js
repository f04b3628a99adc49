// The page that is measured, the ways to act on it, and the rows of its targets.

import { chromium } from '@playwright/test';

import { chromiumOptions, serve } from '../../tests/e2e/server.js';
import { figure, median, target } from '../report.js';

export const FRAME = 1000 / 60;
export const LINE = '[aria-label=Dice]';
export const EVERYDAY = [
  '2d20h + 5',
  '4d6h3',
  '8d6',
  '2d6ro<=2 + 4',
  '12d6>=5',
  '{1d8!, 1d6!}kh1',
  '4d6!kh3',
  '20d6 + 20d8',
  '7d10!!k5',
  '100d6',
];

export const site = await serve('dist');
export const browser = await chromium.launch(chromiumOptions);
export const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });

/**
 * Milliseconds from typing `text` into an element, or else clicking it, until the page is laid out.
 * @param {string} selector
 * @param {string | null} text
 * @param {string} [charted] If given, it also waits for a chart whose label has changed.
 * @returns {Promise<number>}
 */
export function timeInput(selector, text, charted) {
  return page.evaluate(
    async ({ selector, text, charted }) => {
      await new Promise((idle) => requestAnimationFrame(() => setTimeout(idle, 20)));
      const element = /** @type {HTMLInputElement} */ (document.querySelector(selector));
      const label = () => document.querySelector(charted ?? 'html')?.ariaLabel;
      const [before, start] = [label(), performance.now()];
      if (text === null) element.click();
      else Object.assign(element, { value: text }).dispatchEvent(new Event('input', { bubbles: true }));
      do {
        await new Promise((next) => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = next;
          port2.postMessage(0);
        });
      } while (charted && (!label() || label() === before));
      document.body.getBoundingClientRect();
      return performance.now() - start;
    },
    { selector, text, charted },
  );
}

/** @type {(text: string) => Promise<unknown>} */
export const enter = (text) => timeInput(LINE, text).then(() => timeInput('.command-line .primary', null));

/** @type {(times: number[]) => string} */
export const inFrames = (times) =>
  `${figure(median(times) / FRAME)} frames, ${figure(Math.max(...times) / FRAME)} at worst`;

/** @type {(what: string, times: number[], most?: number) => string[]} */
export const withinFrames = (what, times, most = 2) =>
  target(what, inFrames(times), `within ${most}`, Math.max(...times) <= most * FRAME);

/** @type {(what: string, block: number, most?: number) => string[]} */
export const blocksLittle = (what, block, most = 50) =>
  target(`Longest block, ${what}`, `${figure(block)} ms`, `at most ${most} ms`, block <= most);
