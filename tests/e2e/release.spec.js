// Each release's commands, addresses and storage. The expected values were recorded from its own page.

import { readFileSync } from 'node:fs';

import { BOOK, expect, test } from './fixtures.js';

const pinned = (name, release = '1.0') =>
  JSON.parse(readFileSync(`tests/release/${release}/${name}.json`, 'utf8'));
const currentView = (page) => page.locator('[aria-current=page]').textContent();

async function reloadWith(app, storage) {
  await app.page.evaluate((storage) => {
    history.replaceState(null, '', '#/roll');
    localStorage.clear();
    sessionStorage.clear();
    Object.assign(localStorage, storage);
  }, storage);
  await app.page.reload();
  await expect(app.page.locator('main')).toBeVisible();
}

/** What entering `line` did: the changes to the book, the rolls made, and where it led. */
async function effectOf(app, book, line) {
  await reloadWith(app, { [BOOK]: JSON.stringify(book) });
  await app.enter(line);
  await app.page.evaluate(() => new Promise((drawn) => setTimeout(drawn, 30)));
  const { characters, settings } = JSON.parse(await app.stored());
  const missing = (rolls, from) =>
    rolls.filter(({ name, roll }) => !from.some((other) => other.name === name && other.roll === roll));
  const history = JSON.parse((await app.stored('astragal.history')) ?? '[]');
  return {
    saved: missing(characters[0].rolls, book.characters[0].rolls),
    removed: missing(book.characters[0].rolls, characters[0].rolls).map(({ name }) => name),
    rolled: history.map(({ name, roll }) => [name, roll]),
    settings,
    view: await currentView(app.page),
    refused: (await app.alert.count()) > 0,
  };
}

const { book, commands } = pinned('commands');
for (const [kind, cases] of Object.entries(commands)) {
  test(`1.0's commands: ${kind}`, async ({ app }) => {
    await app.open();
    for (const { line, effect, says } of cases) {
      expect.soft(await effectOf(app, book, line), line).toEqual(effect);
      if (says) await expect(app.result, line).toContainText(says);
    }
  });
}

/** What an address opened: the view, its fields, its charts and its sheet. */
async function sceneOf({ page, chart, alert, stored }, release) {
  const filled = (fields) => fields.map((field) => field.value.trim()).filter(Boolean);
  const charts = await chart.evaluateAll((charts) =>
    charts.filter((each) => !each.closest('.first')).map((each) => each.ariaLabel),
  );
  // A view that is given nothing shows an example, which is no part of what the address opened.
  const texts = (selector) => page.locator(`${selector}:not(.worked-example *)`).allTextContents();
  // Of a target's two tables, 1.1 had the other first.
  const targets = ['.table + .table td strong', '.table:not(.table + .table) td strong'];
  const figures = await Promise.all(
    [
      '.round-answer dd',
      '.legend > span',
      ...targets,
      '.figures.large dd:not(.round-answer *)',
      '.side b',
    ].map(texts),
  );
  return {
    view: await currentView(page),
    fields: [
      ...(await page.locator('.quick input').evaluateAll(filled)),
      ...(await page.locator('main :is(input, textarea):not(.quick *)').evaluateAll(filled)),
    ],
    // 1.0 had no chart of the rounds to drop a target.
    charts: charts.filter((name) => release !== '1.0' || !name.endsWith('the target is down, by Round')),
    figures: figures.flat(),
    refused: (await alert.count()) > 0,
    stored: await stored(),
  };
}

for (const release of ['1.0', '1.1']) {
  test(`${release}'s addresses open the same things`, async ({ app, page }) => {
    for (const { hash, scene } of pinned('addresses', release)) {
      await page.goto('about:blank');
      await app.open(hash);
      await expect.poll(() => sceneOf(app, release), { message: hash }).toEqual(scene);
    }
  });
}

test('every key that 1.1 stored opens whole, and survives a write', async ({ app, page }) => {
  const [storage, shown] = ['storage', 'shown'].map((name) => pinned(name, '1.1'));
  await app.open();
  await page.evaluate(({ address, local, session }) => {
    history.replaceState(null, '', address);
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  }, storage);
  await page.reload();
  await expect(app.result.locator('.total')).toHaveText(shown.totals);
  await expect(app.history).toHaveText(shown.history);
  // 1.1 had the last two on its second page.
  await expect(app.cards.locator('.card-name')).toHaveText([...shown.cards, 'Épée', 'Axe']);

  await app.enter('Fresh 1d1');
  const expected = JSON.parse(storage.local[BOOK]);
  expected.characters.at(-1).rolls.push({ name: 'Fresh', roll: '1d1' });
  expect(JSON.parse(await app.stored())).toEqual(expected);

  for (const [name, figures] of Object.entries(shown.builds)) {
    await page.goto('about:blank');
    await app.open('#/damage');
    await app.button(name).click();
    await expect(page.locator('.figures.large dd')).toHaveText(figures);
  }
  await page.getByRole('link', { name: 'Traits' }).click();
  await app.button('Thrain').click();
  await expect(page.locator('.side b')).toHaveText(shown.sheet);
});

test('every key that 1.0 stored opens whole, and survives a write', async ({ app, page }) => {
  const storage = JSON.parse(readFileSync('tests/fixtures/storage-v1.json', 'utf8'));
  const shown = pinned('shown');
  await app.open();
  await reloadWith(app, storage);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(app.cards).toHaveCount(Object.keys(shown.cards).length);
  for (const [name, last] of Object.entries(shown.cards)) {
    await app.button(`Edit ${name}`).press('Enter');
    await expect(page.locator('.last')).toHaveText(last);
    await page.keyboard.press('Escape');
  }
  await expect(app.history).toHaveText(shown.history);
  await expect(app.history.locator('s')).toHaveText(shown.struck);
  await app.button('Copy').click();
  await expect.poll(app.copied).toBe(shown.copied);

  await app.enter('Fresh 1d1');
  await page.reload();
  await expect(app.history).toHaveText([/^Fresh/, ...shown.history]);
  const expected = JSON.parse(storage[BOOK]);
  expected.characters.at(-1).rolls.push({ name: 'Fresh', roll: '1d1' });
  expect(JSON.parse(await app.stored())).toEqual(expected);
  expect(JSON.parse(await app.stored('astragal.last'))).toMatchObject(JSON.parse(storage['astragal.last']));

  await page.getByRole('link', { name: 'Damage' }).click();
  await app.button('Axe build').click();
  await expect(page.locator('.figures.large dd')).toHaveText(shown.build);
  await page.getByRole('link', { name: 'Traits' }).click();
  await app.button('Thrain').click();
  await expect(page.locator('.side b')).toHaveText(shown.sheet);
  await expect(app.button('Bandit')).toHaveAttribute('aria-pressed', 'true');
  await app.button(/Thorin/).click();
  expect((await app.download('Download damaged data')).toString()).toBe(storage['astragal.damaged.1']);
});
