// Nothing that a player has saved or typed is lost to a slip, a reload or a second tab.

import { PHONE, expect, player, test } from './fixtures.js';

const THORIN = JSON.stringify({
  version: 1,
  characters: [{ id: '9', name: 'Thorin', rolls: [{ name: 'Bow', roll: '1d6' }] }],
});
const savedRolls = async (app) =>
  JSON.parse(await app.stored()).characters.flatMap(({ name, rolls }) =>
    rolls.map((roll) => `${name}: ${roll.name} ${roll.roll}`),
  );
const toDamage = (round) => `#/damage/${encodeURIComponent(JSON.stringify(round))}`;

async function saveAs(app, name) {
  await app.button('Save').click();
  await app.field('Name').fill(name);
  await app.field('Name').press('Enter');
}

test('Undo takes back its own edit alone, and Redo takes back an Undo', async ({ app }) => {
  await app.open();
  await app.enter('lobo 1d20+1', 'delete lobo');
  await expect(app.button('Undo')).toBeEnabled();
  await app.enter('lobo 1d20+9');
  await expect(app.button('Undo')).toBeHidden();

  await app.chooseFile(THORIN);
  await app.button('Import').click();
  await app.enter('Axe 1d8');
  await app.button('Undo').click();
  expect(await savedRolls(app)).toEqual(['My character: lobo 1d20+9', 'Thorin: Axe 1d8']);
  await app.button('Redo').click();
  expect(await savedRolls(app)).toContain('Thorin: Bow 1d6');
});

for (const [size, options] of Object.entries({ phone: PHONE, desk: {} })) {
  test.describe(size, () => {
    test.use(options);

    test('a double tap destroys nothing', async ({ app, page }) => {
      await app.open();
      await app.enter('str = 3', 'Axe 1d8');
      const before = await app.stored();
      await app.tapTwice(app.button('str 3'));
      await expect(app.field('Value')).toBeVisible();
      // The second tap may have opened a list, which the first Escape then closes.
      await expect(async () => {
        await page.keyboard.press('Escape');
        await expect(page.getByRole('dialog')).toHaveCount(0, { timeout: 500 });
      }).toPass();
      await app.button(/Menu/).click();
      await app.tapTwice(app.button(/^Rename or delete/));
      await expect(app.field('Name')).toHaveValue('My character');
      expect(await app.stored()).toBe(before);
    });

    test('a double tap on ✕ deletes one build', async ({ app, page }) => {
      await app.open(toDamage({ target: { ac: 15 }, attacks: [{ bonus: 5, damage: '1d8' }] }));
      for (const name of ['A', 'B', 'C']) await saveAs(app, name);
      await app.tapTwice(app.button('Delete A'));
      await expect(page.getByRole('list', { name: 'Builds' }).getByRole('listitem')).toHaveText([/^B/, /^C/]);
    });

    test('what is tapped stays where it is', async ({ app, page }) => {
      const staysPut = async (control) => {
        await control.scrollIntoViewIfNeeded();
        const before = await control.boundingBox();
        await control.click();
        expect(await control.boundingBox()).toEqual(before);
      };
      await app.open();
      await app.enter('Axe 1d20+5; 1d8; 2d6', 'Heal 1d4');
      await page.reload();
      for (const control of [
        app.card('Axe'),
        app.card('Heal'),
        app.button('Roll all'),
        app.button('Keypad'),
        app.button('d20'),
        app.button('+'),
        app.button('Roll'),
      ])
        await staysPut(control);
      await app.open('#/traits');
      await app.button('Roll a character').click();
      for (const name of ['More Honest', 'More Honest', 'More Proud', /^Just/, /^Merciful/])
        await staysPut(app.button(name));
      await app.open('#/damage');
      await app.button('More options').click();
      await expect(app.button('Fewer options')).toBeInViewport();
    });
  });
}

test('a reload and Back keep @ names, and only a shared link has them written out', async ({
  app,
  page,
  stranger,
}) => {
  await app.open();
  await app.enter('dex = 3');
  await page.getByRole('link', { name: 'Damage' }).click();
  await app.field('Bonus').fill('@dex');
  await app.field('Quick command').fill('mean 15 7 1d8+@dex');
  await expect(page).toHaveURL(/quick=/);
  await page.reload();
  await expect(app.field('Bonus')).toHaveValue('@dex');
  await app.button('Rogue').click();
  await page.goBack();
  await expect(app.field('Bonus')).toHaveValue('@dex');
  await expect(app.field('Quick command')).toHaveValue('mean 15 7 1d8+@dex');
  const other = await stranger(page.url());
  await expect(other.field('Bonus')).toHaveValue('3');
  await expect(other.field('Quick command')).toHaveValue('mean 15 7 1d8 + 3');
});

test('a group and a chosen pair are in their links', async ({ app, page, stranger }) => {
  await app.open('#/odds/d4;d6;d8');
  await app.choose('This one', 'd8');
  await expect(
    (await stranger(page.url())).page.getByRole('region', { name: 'Who beats whom' }),
  ).toContainText('d8 wins56.25%');
  await app.open('#/traits');
  await app.field('How many').fill('7');
  await app.button('Roll a group').click();
  await app.button(/^No. 4/).click();
  const group = page.getByRole('list', { name: 'The group' });
  const before = await group.textContent();
  await page.reload();
  await expect(group).toHaveText(before);
  await expect(app.button(/^No. 4/)).toHaveAttribute('aria-pressed', 'true');
});

test('a tapped card is in the address and the title', async ({ app, page }) => {
  await app.open();
  await app.enter('Axe 1d8+3', '2d6');
  await app.card('Axe').click();
  await expect(page).toHaveTitle('Axe: 1d8+3 · Astragal');
  await expect(page).toHaveURL(/#\/roll\/1d8\+3\?name=Axe$/);
});

test('each tab keeps its character, and a form acts on no other', async ({ app, page, context, site }) => {
  await app.open();
  await app.enter('Bow 1d4');
  const second = player(await context.newPage(), site);
  await second.open();
  await second.addCharacter('Thorin');
  await page.reload();
  await expect(app.card('Bow')).toBeVisible();

  await second.enter('Bow 1d12');
  await second.button('Edit Bow').click();
  await page.locator('.menu').click();
  await app.button('Thorin').press('Enter');
  await page.locator('.menu').press('Enter');
  await app.button('Rename or delete Thorin').press('Enter');
  await app.button('Delete').press('Enter');
  await expect(second.page.locator('.menu')).not.toContainText('Thorin');
  await second.button('Delete').click();
  await expect(second.page.getByRole('dialog')).toContainText('deleted in another tab');
  expect(await savedRolls(app)).toEqual(['My character: Bow 1d4']);
});

test('saves from two tabs at the same instant are all kept', async ({ app, context, site }) => {
  await app.open();
  const second = player(await context.newPage(), site);
  await second.open();
  const start = Date.now() + 500;
  const saveMany = ({ line }, prefix) =>
    line.evaluate(
      async (line, [prefix, start]) => {
        for (let index = 0; index < 15; index++) {
          await new Promise((wake) => setTimeout(wake, start + 60 * index - Date.now()));
          line.value = `${prefix}${index} = d6`;
          line.dispatchEvent(new Event('input', { bubbles: true }));
          line.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
        }
      },
      [prefix, start],
    );
  await Promise.all([saveMany(app, 'a'), saveMany(second, 'b')]);
  for (const tab of [app, second]) await expect.poll(async () => (await savedRolls(tab)).length).toBe(30);
});

test('no key is lost at full speed on a slow phone', async ({ app, page, context }) => {
  await app.open();
  await app.enter('str = 3');
  await (await context.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });
  // Sent all at once, so that the keys queue up while the page is busy.
  const hammer = (keys) => Promise.all(keys.map((key) => page.keyboard.press(key)));
  for (let round = 0; round < 3; round++) {
    await app.line.fill('');
    await hammer([...'d8+@st', 'Tab', ...'+100d6']);
    await expect(app.line).toHaveValue('d8+@str+100d6');
  }
  await page.getByRole('link', { name: 'Odds' }).click();
  await app.field('Roll 1').focus();
  await hammer([...'2d6;1d12;3d4']);
  await expect(page).toHaveURL(/#\/odds\/2d6;1d12;3d4$/);
  await expect(page.getByRole('textbox', { name: /^Roll \d/ })).toHaveCount(3);
});
