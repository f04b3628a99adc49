import { readFileSync } from 'node:fs';

import { BOOK, expect, player, test } from './fixtures.js';

const FIXTURE = readFileSync('tests/fixtures/book-v1.json', 'utf8');
const TAG = '<img src=x onerror=alert(1)>';

async function openWith(app, text) {
  await app.open();
  await app.page.evaluate(([key, text]) => localStorage.setItem(key, text), [BOOK, text]);
  await app.page.reload();
}

test('two tabs saving in turn lose nothing', async ({ app, context, site }) => {
  const other = player(await context.newPage(), site);
  await app.open();
  await other.open();
  for (const [index, tab] of [app, other, app, other].entries()) {
    await tab.enter(`Attack ${index} = d6`);
    for (const each of [app, other]) await expect(each.cards).toHaveCount(index + 1);
  }
});

test('damaged data is set aside and offered, and the rest is kept', async ({ app }) => {
  const cut = FIXTURE.slice(0, FIXTURE.indexOf('Sneak attack'));
  await openWith(app, cut);
  await expect(app.alert).toContainText('damaged');
  await expect(app.cards).toHaveText([/Rapier/]);
  expect((await app.download('Download the stored data')).toString()).toBe(cut);
  expect(await app.stored('astragal.damaged.1')).toBe(cut);
});

test('data from a newer version is left untouched', async ({ app }) => {
  await openWith(app, '{"version":2}');
  await app.enter('Bow 1d8');
  await expect(app.alert).toContainText('newer version');
  await expect(app.cards).toHaveCount(1);
  expect(await app.stored()).toBe('{"version":2}');
});

const breakages = {
  'blocks storage': () =>
    Object.defineProperty(window, 'localStorage', {
      get: () => {
        throw new DOMException('', 'SecurityError');
      },
    }),
  'storage is full': () => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
};
for (const [why, breakage] of Object.entries(breakages)) {
  test(`where the browser ${why}, work goes on in memory with the export on offer`, async ({ app, page }) => {
    await page.addInitScript(breakage);
    await app.open();
    await app.enter('Bow 1d8');
    await expect(app.alert).toHaveText(new RegExp(`${why}.*not being saved`));
    expect(JSON.parse(await app.download('Export')).characters[0].rolls).toEqual([
      { name: 'Bow', roll: '1d8' },
    ]);
  });
}

test('export, clear and import gives back everything but history', async ({ app, page }) => {
  await openWith(app, FIXTURE);
  await app.card('Rapier').click();
  await app.button(/Rogue/).click();
  const file = await app.download('Export');
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await app.chooseFile(file);
  await expect(page.getByRole('list', { name: 'Will be added' })).toContainText(/Sneak attack\s+3d6/);
  expect(await app.stored()).toBeNull();
  await app.button('Import').click();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  expect(JSON.parse(await app.stored())).toEqual(JSON.parse(FIXTURE));
  await expect(app.history).toHaveCount(0);
});

test('a roll that no longer reads is kept and marked', async ({ app }) => {
  await openWith(app, FIXTURE.replace('"3d6"', '"3d6 +"'));
  await app.enter('Bow 1d8');
  await expect(app.card('Sneak attack')).toContainText('cannot be rolled');
  expect(await app.stored()).toContain('"3d6 +"');
});

test('markup stays text, from typing, a link or an import', async ({ app, page }) => {
  await app.open(`#/roll/${encodeURIComponent(`d6[${TAG}]`)}?name=${encodeURIComponent(TAG)}`);
  await app.line.press('Enter');
  await expect(app.result.getByText(TAG)).toHaveCount(2);
  await app.enter(`${TAG} = d6`);
  await app.chooseFile(`${TAG} 2\td8\r\nnot a roll`);
  await expect(page.getByRole('list', { name: 'Take note' })).toContainText('Line 2');
  await expect(page.getByText('See the notes at the end.')).toBeInViewport();
  await app.button('Import').click();
  await expect(app.cards.getByText(TAG)).toHaveCount(2);
  await expect(page.locator('img')).toHaveCount(0);
});

test('a broken, overlong or commanding link says so and changes nothing', async ({ app }) => {
  await app.open();
  await app.enter('Bow 1d8');
  const before = await app.stored();
  for (const [hash, message] of [
    ['#/roll/%E0%A4%A', 'broken'],
    [`#/roll/${'1'.repeat(20_001)}`, 'too long'],
    ['#/roll/delete%20Bow', 'does not hold a roll'],
    ['#/traits/x', 'broken'],
  ]) {
    await app.open(hash);
    await expect(app.alert).toContainText(message);
    await expect(app.line).toHaveValue('Bow 1d8');
  }
  expect(await app.stored()).toBe(before);
});
