// A whole turn at the table, on a phone.

import { PHONE, expect, player, seat, test } from './fixtures.js';

test.use(PHONE);

const PALADIN = [
  { name: 'str', roll: '4' },
  { name: 'hp', roll: '31', max: 44 },
  { name: 'Longsword', roll: 'd20 + @str + 3; d8 + @str + 2 slashing' },
  { name: 'Smite', roll: '2d8 radiant' },
  { name: 'Bless', roll: 'd4', bonus: 'd20' },
  { name: 'Cure', roll: '?{Slot|1 in 1..2}d8 + 3 healing' },
  { name: 'Javelin', roll: 'd20 + 7; d6 + 4' },
  { name: 'Scores', roll: '6#4d6h3' },
  { name: 'Wis save', roll: 'd20 + 5' },
];

// A natural 20 would otherwise add dice of its own.
const CALLED_CRITS = { critsUnasked: false };

const dice = (app, kind) => app.result.getByRole('button', { name: new RegExp(`^${kind}: `) });
const faces = (app, kind) =>
  dice(app, kind).evaluateAll((all) => all.map((die) => parseInt(die.ariaLabel.split(': ')[1])));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const totals = (app) => app.result.locator('.total');

test('six cards are in sight with the result, and nothing that is rolled moves one', async ({ app }) => {
  await seat(app, PALADIN);
  const places = () =>
    app.cards.evaluateAll((all) => all.map((card) => JSON.stringify(card.getBoundingClientRect())));
  const before = await places();
  const steps = ['Longsword', 'Cure', 'Scores', 'Smite'].map((name) => async () => {
    if (await app.button('Show the cards').isVisible()) await app.button('Show the cards').press('Enter');
    await app.card(name).tap();
    if (name === 'Cure') await app.button(/^2 /).press('Enter');
  });
  for (const step of [
    ...steps,
    () => app.button('Crit').tap(),
    () => app.enter('4#Javelin vs 12'),
    () => app.enter('100d6'),
  ]) {
    await step();
    expect(await places()).toEqual(before);
    for (const shown of [app.result, ...(await app.cards.all()).slice(0, 6)])
      await expect(shown).toBeInViewport({ ratio: 0.99 });
  }
  await expect(app.card('Longsword')).toHaveText('Longsword 1d8+6 slashing +7');
});

test('a blessed attack takes a smite and a crit, as one row that Undo and a reload keep right', async ({
  app,
  page,
}) => {
  await seat(app, PALADIN, CALLED_CRITS);
  await app.button('Bless').tap();
  await app.card('Longsword').tap();
  const toHit = String(sum([...(await faces(app, 'd20')), ...(await faces(app, 'd4')), 7]));
  await app.button('Add').tap();
  await app.card('Smite').tap();
  const smitten = await faces(app, 'd8');
  await expect(totals(app)).toHaveText([toHit, String(sum(smitten) + 6)]);
  await app.tapTwice(app.button('Crit'));
  const critical = await faces(app, 'd8');
  expect([critical.length, critical[0], critical[2], critical[3]]).toEqual([6, ...smitten]);
  await expect(page.locator('.luck')).toHaveCount(0);
  await app.button('Undo').tap();
  await expect.poll(() => faces(app, 'd8')).toEqual(smitten);
  await app.button('Redo').tap();
  await page.reload();
  await expect(totals(app)).toHaveText([toHit, String(sum(critical) + 6)]);
  await app.button('½').tap();
  await expect(totals(app)).toHaveText([toHit, String(Math.floor((sum(critical) + 6) / 2))]);
  await expect(app.history).toHaveText([/^Longsword with Bless \+ Smite \(halved\) \(crit\)/]);
  await expect(app.button('Bless')).toHaveAttribute('aria-pressed', 'true');
});

test('picked dice are thrown again by keyboard, and the keep follows', async ({ app }) => {
  await app.open();
  await app.enter('4d6h3');
  const before = await faces(app, 'd6');
  await dice(app, 'd6').nth(1).press('Space');
  await expect(dice(app, 'd6').nth(1)).toHaveAttribute('aria-pressed', 'true');
  await app.button(/^Reroll/).press('Enter');
  await expect(app.result.getByRole('img', { name: /rerolled/ })).toHaveAccessibleName(
    `${before[1]}, rerolled`,
  );
  const after = await faces(app, 'd6');
  expect(after.toSpliced(1, 1)).toEqual(before.toSpliced(1, 1));
  await expect(totals(app)).toHaveText(String(sum(after) - Math.min(...after)));
});

test('a push throws again all that failed', async ({ app }) => {
  await app.open();
  await app.enter('d{6}cs6 + 20d6cs6');
  const before = await faces(app, 'd6');
  for (const name of ['Reroll', 'Failed', /^Reroll/]) await app.button(name).tap();
  const after = await faces(app, 'd6');
  await expect(app.result.getByRole('img', { name: /rerolled/ })).toHaveCount(
    before.filter((face) => face < 6).length,
  );
  await expect(totals(app)).toHaveText(String(1 + after.filter((face) => face === 6).length));
});

test('four goblins are tallied against the AC on its chip', async ({ app }) => {
  await seat(app, [{ name: 'Scimitar', roll: 'd20 + 4; d6 + 2', times: 4 }], CALLED_CRITS);
  await app.field('AC').fill('16');
  await app.card('Scimitar').tap();
  for (const total of await totals(app).all()) await expect(total).toBeInViewport({ ratio: 0.9 });
  await app.button('Reroll').tap();
  const [d20s, d6s] = [await faces(app, 'd20'), await faces(app, 'd6')];
  await app.button('Cancel').tap();
  const dealt = d6s.filter((_, index) => d20s[index] + 4 >= 16).map((face) => face + 2);
  await expect(app.result).toContainText(new RegExp(`${dealt.length} hits?, ${sum(dealt)} damage`));
  await app.button('Lower Count').tap();
  await app.button('Again').tap();
  await expect(totals(app)).toHaveCount(6);
});

test('two tabs count from the same number, and an export brings back how cards are set up', async ({
  app,
  context,
  site,
  stranger,
}) => {
  await seat(app, PALADIN);
  const second = player(await context.newPage(), site);
  await second.open();
  await app.enter('hp -= 7');
  await expect(second.button('hp 24/44')).toBeVisible();
  await second.button('hp 24/44').tap();
  await second.tapTwice(second.button('Lower hp'));
  await second.page.keyboard.press('Escape');
  await app.button('hp 22/44').tap();
  await app.field('Amount').fill('30');
  await app.button('Heal').click();
  await expect(second.button('hp 44/44')).toBeVisible();

  await app.card('Cure').tap();
  await app.button(/^2 /).press('Enter');
  await app.button('Edit cards').tap();
  await app.button('Edit Smite').tap();
  await app.field('Group').fill('Spells');
  await app.field('Group').press('Enter');
  await app.button('Spells').press('Enter');
  await expect(second.card('Smite')).toHaveCount(0);
  await expect(second.card('Cure')).toContainText('2d8+3');
  await app.page.locator('.menu').press('Enter');
  const other = await stranger(site.url);
  await other.chooseFile(await app.download('Export'));
  await other.button('Import').click();
  expect(JSON.parse(await other.stored())).toEqual(JSON.parse(await app.stored()));
});

test('a double tap on ½, on Undo, or on a card after Add, acts once', async ({ app, page }) => {
  await seat(app, [
    { name: 'Club', roll: '40d1' },
    { name: 'Hex', roll: '4d1' },
  ]);
  const total = app.result.locator('.total');
  await app.card('Club').click();
  for (const [before, twice, expected] of [
    [undefined, app.button('½'), '20'],
    [app.button('Add'), app.card('Hex'), '24'],
    [undefined, app.button('Undo'), '20'],
  ]) {
    await page.waitForTimeout(600);
    await before?.click();
    await page.waitForTimeout(600);
    await app.tapTwice(twice);
    await expect(total).toHaveText(expected);
  }
});

test("a value's dialog opens on the value, and a counter's on its amount", async ({ app, page }) => {
  await seat(app, PALADIN);
  await app.button('str 4').click();
  await page.keyboard.type('18\n');
  await expect(app.button('str 18')).toBeVisible();
  await page.waitForTimeout(600);
  await app.button(/^hp 31/).click();
  await page.keyboard.type('9');
  await app.button('Damage').click();
  await expect(app.button(/^hp 22/)).toBeVisible();
});
