// What the page says of a roll is true of that roll.

import { expect, test } from './fixtures.js';

test('the chart follows Advantage', async ({ app, page }) => {
  await app.open('#/roll/1d20+5>=15');
  await expect(page.locator('.figures')).toContainText('Success55%');
  await app.button('Advantage').click();
  await expect(page.locator('.figures')).toContainText('Success79.75%');
});

test('many checks show their totals', async ({ app }) => {
  await app.open();
  await app.enter('13#1d1+5>=15');
  await expect(app.result.getByRole('button')).toHaveText(Array(13).fill(/6 ✗/));
});

test('luck runs the way that the check does', async ({ app, page }) => {
  await app.open();
  await app.enter('d% <= 55');
  const total = await page.locator('.total').textContent();
  await expect(page.locator('.luck')).toHaveText(new RegExp(`^${total}%.*${total} or less$`));
});

test('the history strikes dropped dice, and not a label with a tilde', async ({ app, page }) => {
  await app.open();
  await app.enter('1d6[~5 ft] + 4d1h3');
  await page.reload();
  await expect(app.history.locator('s')).toHaveText(['1']);
  await expect(app.history).toContainText('~5 ft');
});

test('Odds gives a check its chance, and says beside the chart what is estimated', async ({ app, page }) => {
  await app.open('#/odds/3d6>=18;d1000000*d1000000');
  await expect(page.locator('.legend')).toContainText('succeeds 0.46%');
  await expect(page.locator('.legend').getByText(/^Estimated from/)).toBeInViewport({ timeout: 60_000 });
});

test('each example in Odds does what its text would if typed', async ({ app, page }) => {
  await app.open('#/odds');
  await app.button('Two ways to roll a score').click();
  await expect(app.field('Roll 2')).toHaveValue('3d6');
  await page.goto('about:blank');
  await app.open('#/odds');
  await app.field('Roll 1').fill('4d6h3; 3d6');
  await expect(app.chart).toHaveAccessibleName(/^Chart of 4d6h3: .*mean 12.24; 3d6: .*mean 10.5$/);
});

test('a question in Help finds a recipe, which opens live, and Back returns to it', async ({ app, page }) => {
  await app.open('#/help');
  await page.getByRole('searchbox').click();
  await page.keyboard.type('how do I compare two rolls?');
  await expect(page.getByRole('searchbox')).toHaveValue('how do I compare two rolls?');
  await app.button('Open: Compare two rolls').click();
  await expect(app.chart).toHaveAccessibleName(/^Chart of 4d6h3: .*mean 12.24; 3d6: .*mean 10.5$/);
  await page.goBack();
  await expect(app.button('Open: Compare two rolls')).toBeVisible();
});

test('the tutorial keeps its place, and a passage opens to its chapter', async ({ app, page }) => {
  await app.open('#/help');
  await app.button('Start the tutorial').click();
  await expect(app.button('2d6')).toBeInViewport();
  await app.button(/^let hits = 0/).press('Enter');
  await expect(app.chart).toHaveAccessibleName(/mean 5.14/);
  await expect(app.button('Several lines for roll 1')).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByRole('cell', { name: 'Exact to 9 places' })).toBeInViewport({ ratio: 0.99 });
  await page.goBack();
  await expect(app.button(/^let hits = 0/)).toBeInViewport();

  await page.getByRole('searchbox').fill('penetrate');
  await expect(app.button('7d10!!k5')).toHaveCount(0);
  await app.button('Read the whole chapter').first().click();
  await expect(app.button('7d10!!k5')).toBeVisible();
});

test('Help finds what players call things, and its examples work', async ({ app, page }) => {
  await app.open('#/help');
  await page.getByRole('searchbox').fill('exploding');
  await expect(app.button('3d6!')).toBeVisible();
  await page.getByRole('searchbox').fill('');
  await app.button('Notation').press('Enter');
  await page.getByText('Commands', { exact: true }).press('Enter');
  await app.button('Bow + d4').click();
  await expect(app.result.getByRole('img')).toHaveCount(2);
  await app.button('Dismiss the result').click();
  await expect(app.result).toBeEmpty();
  expect(await app.stored()).toBeNull();
});
