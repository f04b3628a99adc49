// The main job in Firefox, which Playwright cannot drive unless it is its own build.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import puppeteer from 'puppeteer-core';

import { serve } from '../e2e/server.js';

const skip = !process.env.FIREFOX && !process.env.CI && 'Firefox is not installed';

test('Firefox charts, rolls, saves, reloads and rolls again, offline too', { skip }, async (context) => {
  const site = await serve('dist');
  context.after(site.stop);
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath: process.env.FIREFOX });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const textOf = async (selector) =>
    (await page.waitForSelector(selector)).evaluate((element) => element.textContent);

  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(site.url);
  await (await page.waitForSelector('[aria-label=Dice]')).type('Attack 2d20h + 5');
  await page.waitForSelector('canvas[aria-label$="range 6 to 25, mean 18.83"]');
  await page.keyboard.press('Enter');
  assert.match(await textOf('.card'), /Attack\s+2d20h1\+5/);

  await page.waitForFunction(() => Boolean(navigator.serviceWorker.controller));
  site.stop();
  await page.evaluate(() => {
    document.querySelector('.card').remove();
    location.reload();
  });
  await (await page.waitForSelector('.card-face')).click();
  const total = Number(await textOf('.total'));
  assert.ok(total >= 6 && total <= 25);
  await page.type('[aria-label=Dice]', '1000d100');
  await page.waitForSelector('canvas[aria-label$="mean 50,500"]');
  assert.deepEqual(errors, []);
});
