import { expect, test } from './fixtures.js';

const cells = (page, table, row) =>
  page.getByRole('group', { name: table }).locator('tbody tr').nth(row).locator('th, td');

for (const way of ['pointer', 'keyboard']) {
  test(`rolls are compared by ${way}`, async ({ app, page }) => {
    const use = (name) => (way === 'pointer' ? app.button(name).click() : app.button(name).press('Enter'));
    await app.open('#/odds/2d6');
    await use('+ Add a roll');
    await page.keyboard.type('1d12');
    await expect(cells(page, 'Statistics', 0)).toHaveText([
      '2d6',
      '7',
      '2.42',
      '7',
      '7',
      '2–12',
      '3–11',
      'Exact',
    ]);
    await expect(page.getByRole('region', { name: 'Who beats whom' }).locator('dd')).toHaveText([
      '50%',
      '8.33%',
      '41.67%',
    ]);

    await app.field('Target').fill('10');
    for (const [measure, question, answer] of [
      ['At most', '10 or less', ['91.67%', '1 in 1.09', '11/12']],
      ['Exactly', '10', ['8.33%', '1 in 12', '1/12']],
      ['At least', '10 or more', ['16.67%', '1 in 6', '1/6']],
    ]) {
      await use(measure);
      await expect(cells(page, new RegExp(`^Chance of ${question}$`), 0)).toHaveText(['2d6', ...answer]);
    }
    await expect(page).toHaveURL(/#\/odds\/2d6;1d12\?show=least&target=10$/);

    if (way === 'pointer')
      await app.chart.hover({ position: { x: (await app.chart.boundingBox()).width - 12, y: 100 } });
    else for (const key of ['End', 'ArrowLeft', 'ArrowRight']) await app.chart.press(key);
    await expect(page.locator('.chart-caption')).toHaveText('12 or more: 2d6 2.78% · 1d12 8.33%');

    await use('Table');
    await expect(cells(page, 'The numbers', 2)).toHaveText(['3 or more', '97.22%', '83.33%']);
    await use('Roll it 1,000 times');
    await expect(page.getByRole('columnheader', { name: 'Sample average' })).toBeVisible();
    // Eight standard errors.
    expect(Math.abs((await cells(page, 'Statistics', 0).nth(2).textContent()) - 7)).toBeLessThan(0.62);
    for (const kind of ['PNG', 'CSV']) {
      const [download] = await Promise.all([page.waitForEvent('download'), use(kind)]);
      expect(download.suggestedFilename()).toBe(`astragal-odds.${kind.toLowerCase()}`);
    }
    await use('Remove roll 1');
    await expect(app.chart).toHaveAccessibleName('Chart of 1d12: range 1 to 12, mean 6.5');
  });
}

test('a chance that is not 0 or 1 never prints as either', async ({ app, page }) => {
  await app.open('#/odds/1000d6;1d6!;d6?show=least&target=6000');
  await expect(page.getByRole('group', { name: /^Chance/ }).locator('strong')).toHaveText([
    '<0.0001%',
    '<0.0001%',
    '0%',
  ]);
  await app.field('Target').fill('1001');
  await expect(cells(page, 'Chance of', 0).nth(1)).toHaveText('>99.9999%');
  await expect(page.locator('.chart-caption')).toContainText('totals to a bar. Tails');
});

test('one bad roll among eight marks only itself', async ({ app, page }) => {
  await app.open('#/odds/d4;d6;d8;4d6khh3;d10;d12;d20;d%');
  await expect(app.alert).toHaveCount(1);
  await expect(page.locator('[aria-invalid]')).toHaveValue('4d6khh3');
  await expect(page.getByRole('group', { name: 'Statistics' }).locator('tbody tr')).toHaveCount(7);
  await expect(app.button('+ Add a roll')).toBeDisabled();
  await app.choose('Against', 'd8');
  await expect(page.getByRole('region', { name: 'Who beats whom' }).locator('dd')).toHaveText([
    '18.75%',
    '12.5%',
    '68.75%',
  ]);
});

test('a slow roll shows that it is being worked out, and the next keystroke cancels it', async ({
  app,
  page,
}) => {
  // This worker takes its job and never finishes, so the test does not depend on the machine's speed.
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      postMessage(message) {
        if (message instanceof Uint8Array) window.jobSent = true;
        else super.postMessage(message);
      }
    };
  });
  await app.open('#/odds');
  const [worker] = await Promise.all([page.waitForEvent('worker'), app.field('Roll 1').fill('1000d20h500')]);
  await page.waitForFunction(() => window.jobSent);
  await expect(page.getByText('Working out the odds')).toBeVisible();
  await Promise.all([worker.waitForEvent('close'), app.field('Roll 1').fill('2d6')]);
  await expect(app.chart).toHaveAccessibleName(/mean 7$/);
});

test('saved rolls can be picked, and stay text in the CSV', async ({ app, page }) => {
  await app.open();
  await app.enter('-1d4');
  await app.button('Save').click();
  await page.keyboard.type('=1+1\n');
  await page.getByRole('link', { name: 'Odds' }).click();
  await app.choose('Add a saved roll', '=1+1');
  const rows = (await app.download('CSV')).toString().trim().split('\r\n');
  expect(rows.slice(0, 3)).toEqual([
    'name,roll,method,total,exactly,at least,at most',
    `"'=1+1","'- 1d4",exact,-4,0.25,1.0,0.25`,
    `"'=1+1","'- 1d4",exact,-3,0.25,0.75,0.5`,
  ]);
  expect((await app.download('PNG')).subarray(1, 4).toString()).toBe('PNG');
});
