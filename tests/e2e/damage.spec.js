import { PHONE, expect, test } from './fixtures.js';

const figures = (page) => page.locator('.figures.large dd');

async function fill(app, fields) {
  for (const [name, text] of Object.entries(fields)) await app.field(name).fill(text);
}

test('quick commands answer to the digit, and open as a round', async ({ app, page }) => {
  await app.open();
  const attack = '25 16/16/9 5d6+5+15';
  const table = [
    [`max ${attack}`, 'weighted by the chance to hit chances 0.6 / 0.6 / 0.25; 30 + 30 + 12.5 = 72.5'],
    [`mean ${attack}`, '22.5 + 22.5 + 9.38 = 54.38'],
    [`min ${attack}`, '15 + 15 + 6.25 = 36.25'],
    ['average_attack = 12', 'set: 12 (60 %)'],
    [`min ${attack}`, 'chances 0.75 / 0.75 / 0.4; 18.75 + 18.75 + 10 = 47.5'],
    ['average_attack', '12 (60 %)'],
  ];
  for (const [command, answer] of table) {
    await app.enter(command);
    await expect(app.result).toContainText(answer);
  }
  await page.reload();
  await page.getByRole('link', { name: 'Damage' }).click();
  await app.field('Quick command').fill(`min ${attack}`);
  await expect(app.result).toContainText('= 47.5');
  await app.button('Open as a full round').click();
  await expect(app.chart.first()).toHaveAccessibleName(/range 0 to 150, mean 54.38/);
});

test('a full round is built, marked where it is wrong, saved, compared and shared', async ({
  app,
  page,
  stranger,
}) => {
  await app.open();
  await app.enter('dex = 4');
  await page.getByRole('link', { name: 'Damage' }).click();
  await app.button('More options').click();
  await fill(app, {
    AC: '16',
    'Hit points': '25',
    Bonus: '8',
    'How many': '2',
    Damage: '1d4 + @dex',
    'On the first hit, like sneak attack': '3d6',
  });
  await expect(figures(page)).toHaveText(['18.62', '22.49%']);
  for (const [name, bad, good] of [
    ['Bonus', '8khh', '8'],
    ['How many', '101', '2'],
    ['Crit on', 'x', ''],
  ]) {
    await app.field(name).fill(bad);
    await expect(page.locator('[aria-invalid]')).toHaveValue(bad);
    await expect(app.alert).toHaveCount(1);
    await app.field(name).fill(good);
  }
  await app.button('Save').click();
  await page.keyboard.type('Daggers\n');

  await app.button('Blank').click();
  await fill(app, { AC: '16', Bonus: '0', Damage: '40' });
  await app.button('Compare Daggers').click();
  // The flat 40 deals 2 × (21 − AC): 24 at AC 9, and 22 at AC 10, against the daggers' 23.625 at both.
  await expect(page.getByText('This round from AC 6; then Daggers from AC 10')).toBeVisible();
  await app.button('Copy link').click();
  await expect(page.getByText('Copied.')).toBeVisible();
  const other = await stranger(await app.copied());
  await expect(other.page.locator('.legend span')).toHaveText(['This round: 10', 'Daggers: 18.62']);
});

test('saves, parts and defences are in the form, and a heavy round goes to the worker', async ({
  app,
  page,
}) => {
  await app.open('#/damage');
  await app.button('Fireball').click();
  await app.button('More options').click();
  await fill(app, { DC: '25', Damage: '25 fire', Resists: 'fire, cold', Reduces: 'fire 5' });
  await expect(figures(page).first()).toHaveText('10');
  await expect(page.getByText('Nothing in this round deals cold.')).toBeVisible();
  await app
    .button(/Another part/)
    .first()
    .click();
  await app.field('Damage, part 2').fill('3');
  await expect(figures(page).first()).toHaveText('13');
  await app.button('Blank').click();
  await Promise.all([page.waitForEvent('worker'), fill(app, { AC: '1', 'How many': '100', Damage: '8d6' })]);
  await expect(figures(page)).toHaveText(['2800']);
});

test("a full attack's bonuses are never divided", async ({ app, page }) => {
  await app.open('#/damage');
  await app.choose('Rules', 'Simple');
  await fill(app, { AC: '25', Bonus: '+16/+16/+9', Damage: '5d6+20' });
  await expect(app.alert).toContainText('would divide');
  await app.button('Make it 3 attacks').click();
  await expect(figures(page)).toHaveText(['54.38']);
});

test('chips make a chain, which outlives a reload and a link', async ({ app, page, stranger }) => {
  await app.open('#/damage');
  await fill(app, { AC: '15', 'Hit points': '45', Bonus: '7', 'How many': '3', Damage: '1d6+4 piercing' });
  await app.button('Vex').click();
  await expect(figures(page)).toHaveText(['17.86', /%/]);
  await expect(page.locator('.figures', { hasText: 'Rounds to drop' })).toContainText('3.07');
  await expect(page.getByRole('img', { name: /Chance that the target is down/ })).toBeVisible();
  await expect(page).toHaveURL(/advantage/);
  await page.reload();
  await expect(app.button('Vex')).toHaveAttribute('aria-pressed', 'true');
  await app.button('Sneak Attack').click();
  await expect(page.getByText('3d6: piercing')).toBeVisible();
  await app.button('Sneak Attack').click();
  await app.button('Copy link').click();
  await expect(page.getByText('Copied.')).toBeVisible();
  await expect(figures((await stranger(await app.copied())).page).first()).toHaveText('17.86');
});

test("a rapier's three strikes take one weapon and three chips", async ({ app, page }) => {
  await app.open('#/damage');
  await app.choose('Rules', 'Pathfinder 2');
  await fill(app, { AC: '22', Bonus: '16', Damage: '2d6+4 piercing' });
  for (const chip of ['Three strikes', 'Deadly', 'Off-guard']) await app.button(chip).click();
  await expect(figures(page)).toHaveText(['22.71']);
  await app.button('More options').click();
  await app.field('Resistance').fill('piercing');
  await app.button('Use Resistance 5').click();
  await expect(app.field('Resistance')).toHaveValue('piercing 5');
});

test('a card is added as an attack, and saved builds compare with none open', async ({ app, page }) => {
  await app.open();
  await app.enter('Dagger = 1d20+8; 1d4+4');
  await page.getByRole('link', { name: 'Damage' }).click();
  await app.field('AC').fill('16');
  await app.choose('Add a saved attack', 'Dagger');
  await expect(figures(page)).toHaveText(['4.35']);
  await app.button('Save').click();
  await page.keyboard.type('Knife\n');
  await app.button('Blank').click();
  await app.button('Compare Knife').click();
  await expect(page.locator('.legend span')).toHaveText(['Knife: 4.35']);
});

test('an ask in a build is swept', async ({ app, page }) => {
  await app.open('#/damage');
  await app.choose('Rules', 'Simple');
  await fill(app, { AC: '11', 'How many': '?{Level|1 in 1..4}', Damage: '2 * ?{Level}' });
  await app.button('Sweep Level').click();
  await expect(page).toHaveURL(/sweep=/);
  await page.reload();
  await app.button('Table').click();
  await expect(page.getByRole('group', { name: 'Mean', exact: true }).locator('td')).toHaveText([
    '1',
    '4',
    '9',
    '16',
  ]);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a first answer takes three fields', async ({ app, page }) => {
    await app.open('#/damage');
    await fill(app, { AC: '16', Bonus: '8', Damage: '1d4+4' });
    await expect(figures(page)).toHaveText(['4.35']);
    await expect(figures(page)).toBeInViewport();
  });
});

test('a build that always leads is best at every AC, and Compare shows its chart', async ({ app, page }) => {
  await app.open('#/damage');
  await expect(page.getByText(/^An example/)).toBeVisible();
  await fill(app, { AC: '15', Bonus: '5', Damage: '10' });
  await app.button('Save').click();
  await page.keyboard.type('Weak\n');
  await expect(page.locator('.round-answer')).toContainText('Weak');
  await app.button('Blank').click();
  await fill(app, { AC: '15', Bonus: '5', Damage: '20' });
  await app.button('Compare Weak').click();
  await expect(page.getByText('This round at every AC')).toBeInViewport();
});
