// Rules: named dice, outcomes, symbols and asks.

import { PHONE, expect, test } from './fixtures.js';

const MOVE = '2d6 + ?{Stat|1 in -1..3} -> 6-: Miss | 7-9: Weak hit | 10+: Strong hit';
const outcomes = (page) => page.getByRole('list', { name: 'Outcomes' }).getByRole('listitem');

test('the odds of each outcome follow an answer, which a reload and a link keep', async ({
  app,
  page,
  stranger,
}) => {
  await app.open();
  await app.line.fill(MOVE);
  await expect(outcomes(page)).toHaveText(['Miss 27.78%', 'Weak hit 44.44%', 'Strong hit 27.78%']);
  await app.tapTwice(app.button('Raise Stat'));
  const atThree = ['Miss 8.33%', 'Weak hit 33.33%', 'Strong hit 58.33%'];
  await expect(outcomes(page)).toHaveText(atThree);
  await expect(app.button('Raise Stat')).toBeDisabled();
  await expect(page).toHaveURL(/answers=/);
  await page.reload();
  await expect(app.field('Stat')).toHaveValue('3');
  await expect(outcomes((await stranger(page.url())).page)).toHaveText(atThree);

  await app.field('Stat').fill('9');
  await app.button('Roll').click();
  await expect(app.alert).toContainText('Stat takes a whole number from -1 to 3, and not 9.');
  await expect(app.history).toHaveCount(0);

  await app.open(`#/odds/${encodeURIComponent(MOVE)}`);
  await app.field('Stat').fill('-1');
  await expect(outcomes(page)).toHaveText(['Miss 58.33%', 'Weak hit 33.33%', 'Strong hit 8.33%']);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the result names its outcome and its dice, and a card keeps its own answer', async ({ app }) => {
    await app.open();
    await app.enter(
      'let hope = d{9}; let fear = 2d{1 dread}; @hope + count(@fear, dread) -> 11: <b>[[d{4}]] gems</b> | else: No',
    );
    await expect(app.result.locator('.words')).toHaveText('<b>4 gems</b>');
    await expect(app.result.getByRole('group', { name: 'hope' }).getByRole('img')).toHaveCount(1);
    await expect(app.result.getByRole('img', { name: '1 dread, counted' })).toHaveCount(2);
    await expect(app.result).toContainText('2 dread');

    await app.enter('Bow d1 + ?{Range|Short,10|Long,20}', 'Sling d1 + ?{Range|Short,10|Long,20}');
    await app.card('Bow').click();
    await app.button('Long 21 on average').press('Enter');
    await expect(app.cards).toHaveText([/^Bow\s+1d1\+20/, /^Sling\s+1d1\+10/]);
    await expect(app.result.locator('.total')).toHaveText('21');
    await app.card('Sling').press('Enter');
    await app.button('Short 11 on average').press('Enter');
    await expect(app.result.locator('.total')).toHaveText('11');
  });
});
