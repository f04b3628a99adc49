// Pasted stat blocks.

import { readFileSync } from 'node:fs';

import { expect, test } from './fixtures.js';

const [DRAKE, THIEF] = readFileSync('tests/fixtures/monsters.txt', 'utf8').split('\n\n');

async function paste(app, text) {
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await app.line.press('ControlOrMeta+v');
}

test('a paste is previewed, saved only when accepted, rolled and undone', async ({ app, page }) => {
  await app.open();
  const before = await app.stored();
  await paste(app, `${DRAKE}\n\n${THIEF}`);
  await expect(page.getByRole('list', { name: 'Not read, or not in full' })).toContainText('DC 11 Wisdom');
  await expect(page.getByRole('list', { name: 'Take note' })).toContainText('the dice average 8');
  expect(await app.stored()).toBe(before);
  await app.tapTwice(app.button('Import'));
  await expect(app.line).toHaveValue('');
  await app.button(/^Undo/).click();
  await expect(app.cards).toHaveCount(0);
  await app.button(/^Redo/).click();
  await page.reload();
  await app.field('AC').fill('15');
  await app.card('Multiattack').click();
  await expect(app.result).toContainText(/\d hits?, \d+ damage/);
  await expect(app.result.locator('.attack-name')).toHaveText(['Wick Knife', 'Wick Knife']);
  await app.card('Bog Breath').click();
  await expect(app.result).toContainText('DC 13 Con, half');
  await app.button(/^Peat Drake hp/).click();
  await app.button('Lower Peat Drake hp').click();
  await page.keyboard.press('Escape');
  await expect(app.button(/^Peat Drake hp/)).toContainText('67/68');
});

test('one monster can be a character, a round and a target', async ({ app, page }) => {
  await app.open();
  await paste(app, THIEF);
  await expect(page.getByRole('list', { name: 'Will be added' })).toContainText('AC 14');
  await app.button('Make Lantern Thief a character').click();
  await app.button('Import').click();
  await expect(page.locator('.menu')).toContainText('Lantern Thief');
  await page.getByRole('link', { name: 'Damage' }).click();
  await app.button(/^Lantern Thief Multiattack/).click();
  await app.choose('Use as the target', 'Lantern Thief');
  await expect(app.field('AC')).toHaveValue('14');
  // Twice: 11 faces hit for 5.5, and one crits for 8.
  await expect(app.chart.first()).toHaveAccessibleName(/mean 6.85/);
});

test('a typed action is previewed, a roll stays a roll, and too much is refused', async ({ app, page }) => {
  await app.open();
  await paste(app, 'Hit: 7 (1d8 + 3) slashing damage.');
  await expect(app.line).toHaveValue('Hit: 7 (1d8 + 3) slashing damage.');
  await app.enter(
    'Hook. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage.',
  );
  await app.button('Import').click();
  await expect(app.cards).toHaveText([/^Hook 1d6\+2 slashing \+4/]);
  await paste(app, `${DRAKE}\n\n`.repeat(150));
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('200 KB at most');
});

test('fifty monsters all arrive, each in a group of its own', async ({ app }) => {
  await app.open();
  await paste(app, `${THIEF}\n\n`.repeat(50));
  await app.button('Import').click();
  const { rolls } = JSON.parse(await app.stored()).characters[0];
  const knives = rolls.filter(({ name }) => name.endsWith('Wick Knife'));
  expect(new Set(knives.map(({ group }) => group)).size).toBe(50);
});
