// The engine as the page runs it: the page's own module, in its worker, in Chromium.

import { chromium } from '@playwright/test';

import { chromiumOptions, serve } from '../tests/e2e/server.js';
import { median } from './report.js';

/** @typedef {import('./race.js').Subject} Subject */

const site = await serve('dist');
const browser = await chromium.launch(chromiumOptions);
const page = await browser.newPage({ serviceWorkers: 'block' });
await page.addInitScript(`window.jobs = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message instanceof Uint8Array) jobs.push([...message]);
    post.call(this, message);
  }`);
/** @returns {Promise<void>} */
async function openEditor() {
  await page.goto('about:blank');
  await page.goto(`${site.url}#/program/d2;d3`);
  await page.getByRole('group', { name: 'Outputs' }).waitFor();
}
await openEditor();

/**
 * Types `subject` into the editor, which leaves all odds to the worker.
 * @param {Subject} subject
 * @returns {Promise<number[]>} The job that the page sent. Each call names the output anew, so no two are alike.
 */
async function jobOf(subject) {
  const name = `Run ${crypto.randomUUID().slice(0, 8)}`;
  const text =
    typeof subject === 'string' ? `${subject} # ${name}` : `output 0 named "${name}"\n${subject.program}`;
  await page.getByRole('textbox', { name: 'Program', exact: true }).evaluate((editor, value) => {
    Object.assign(editor, { value }).dispatchEvent(new Event('input', { bubbles: true }));
  }, text);
  await page.waitForFunction((name) => document.querySelector('.answers')?.textContent?.includes(name), name);
  if (await page.getByRole('alert').count()) throw new Error(`The page refuses ${text}`);
  return page.evaluate('jobs.at(-1)');
}

/**
 * Two jobs take turns, since the worker keeps its last result. They are timed in batches, since its clock is coarse.
 * @param {Subject} subject
 * @returns {Promise<() => Promise<number>>} Gives the milliseconds from a job to the report that the page would draw.
 */
export async function pageTimer(subject) {
  const jobs = [await jobOf(subject), await jobOf(subject)];
  const [worker] = page.workers();
  return async () => {
    const times = await worker.evaluate((jobs) => {
      const [post, times] = [self.postMessage, /** @type {number[]} */ ([])];
      const messages = jobs.map((job) => new MessageEvent('message', { data: new Uint8Array(job) }));
      let reports = 0;
      self.postMessage = (/** @type {unknown} */ reply) => (reports += Number(reply instanceof Uint8Array));
      for (const end = performance.now() + 500; performance.now() < end;) {
        const start = performance.now();
        reports = 0;
        while (performance.now() < start + 20) messages.forEach((message) => self.dispatchEvent(message));
        times.push((performance.now() - start) / reports);
      }
      self.postMessage = post;
      return times;
    }, jobs);
    return median(times);
  };
}

/**
 * @param {string} roll
 * @returns {Promise<number>} The milliseconds from typing it, on a page that has just loaded, until its odds show.
 */
export async function firstInPage(roll) {
  await openEditor();
  const start = performance.now();
  await jobOf(roll);
  return performance.now() - start;
}

/** @returns {Promise<void>} */
export async function closePage() {
  await browser.close();
  site.stop();
}
