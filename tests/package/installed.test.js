// The packed file, installed into an empty folder outside the checkout.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { test } from 'node:test';

import { chromium } from '@playwright/test';

import { chromiumOptions, serve } from '../e2e/server.js';
import { folder, run, write } from './installation.js';

const cases = (name) => JSON.parse(readFileSync(`tests/cases/${name}.json`, 'utf8'));
const near = (found, expected, tolerance) =>
  assert.ok(Math.abs(found - expected) <= tolerance, `${found} is not ${expected}`);

const Polyhedral = createRequire(join(folder, 'index.js'))('astragal');
const { damage, quickDamage, traits } = Polyhedral;
const CHAIN = "Polyhedral('2 d20h').plus('2d6').minus('1').stringify()";
const CANONICAL = '2d20h1 + 2d6 - 1';

test('require, import and tsc --strict all take it', () => {
  const typed = `const text: string = ${CHAIN};
    const total: number = new Polyhedral(3).roll() + damage({}).total.mean + traits().pairs()[0].score;
    Polyhedral.damage({ attacks: [{ critOn: '19-20', damage: 1 }] });
    const mean: number = Polyhedral.anydice('output d6').outputs[0].distribution.mean;
    const round: number | undefined = Polyhedral('d6').result().dice[0].round;
    // @ts-expect-error
    Polyhedral().sample('many');
    const roll: Roll = Polyhedral(text).plus(total);`;
  write('esm.mts', `import Polyhedral, { damage, traits, type Roll } from 'astragal'; ${typed}`);
  write(
    'cjs.cts',
    `import Polyhedral = require('astragal'); const { damage, traits } = Polyhedral; type Roll = Polyhedral.Roll; ${typed}`,
  );
  assert.equal(
    run(
      resolve('node_modules/.bin/tsc'),
      '--strict',
      '--noEmit',
      '--module',
      'nodenext',
      'esm.mts',
      'cjs.cts',
    ),
    '',
  );
  assert.equal(run('node', '-p', `const Polyhedral = require('astragal'); ${CHAIN}`), CANONICAL);
  assert.equal(
    run(
      'node',
      '--input-type=module',
      '-e',
      `import Polyhedral, { damage } from 'astragal'; console.log(${CHAIN}, typeof damage)`,
    ),
    `${CANONICAL} function`,
  );
});

test('games() lists every starter, and each core roll stands alone', () => {
  const files = readdirSync('games').map((file) => JSON.parse(readFileSync(`games/${file}`, 'utf8')));
  const games = Polyhedral.games();
  assert.equal(games.length, files.length);
  for (const { name, rolls } of files) {
    const [core] = games.find((game) => game.name === name).rolls;
    assert.equal(core.name, rolls[0].name);
    assert.ok(Number.isInteger(Polyhedral(core.roll).roll()));
  }
});

test('a starter comes filled in, as for a blank sheet', () => {
  const { rolls } = Polyhedral.games().find(({ name }) => name.startsWith('D&D'));
  const text = (name) => rolls.find((each) => each.name === name).roll;
  assert.deepEqual(['Stealth', 'Dex', 'Dex score'].map(text), ['d20 + @Dex', '@{Dex score}/2 - 5', '10']);
});

test('statBlock() reads each monster, and refuses what is none', () => {
  const { name, ac, hp, attacks, saves, more } = Polyhedral.statBlock(
    readFileSync('tests/fixtures/monsters.txt', 'utf8'),
  );
  assert.deepEqual([name, ac, hp, more.length], ['Peat Drake', 16, 68, 4]);
  assert.deepEqual(attacks[0], { name: 'Bite', bonus: 6, damage: '2d6+4 piercing + 1d6 acid' });
  assert.deepEqual(saves, [{ name: 'Bog Breath', ability: 'Con', dc: 13, damage: '6d6 poison', half: true }]);
  assert.throws(() => Polyhedral.statBlock('Eggs, flour'), { kind: 'syntax' });
  assert.throws(() => Polyhedral.statBlock('a'.repeat(200_001)), { kind: 'limit' });
});

test('anydice() gives each output, notes a depth, and points at a fault', () => {
  const { outputs, notes } = Polyhedral.anydice('output [explode d2] output d{} named "None"');
  assert.deepEqual(
    outputs.map(({ name, distribution }) => [
      name,
      [...distribution.values],
      [...distribution.probabilities],
    ]),
    [
      ['output 1', [1, 3, 5, 6], [1 / 2, 1 / 4, 1 / 8, 1 / 8]],
      ['None', [], []],
    ],
  );
  assert.match(notes[0].message, /explode depth/);
  assert.throws(() => Polyhedral.anydice('\\ 🎲 \\ output BONUS'), { kind: 'name', span: [14, 19] });
});

test('a program written against 1.0 compiles, and prints what it printed then', () => {
  write('program.mts', readFileSync('tests/release/program.mts'));
  run(resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'program.mts');
  assert.equal(run('node', 'program.mjs'), readFileSync('tests/release/1.0/program.mts.txt', 'utf8').trim());
});

test('the browser entry loads in Chromium', async (context) => {
  write(
    'index.html',
    `<script type="module">import Polyhedral from './node_modules/astragal/browser.js'; document.title = ${CHAIN} + '=' + Polyhedral('3d1').roll() + typeof Polyhedral.damage;</script>`,
  );
  const [site, browser] = [await serve(folder), await chromium.launch(chromiumOptions)];
  context.after(() => browser.close().then(site.stop));
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), `${CANONICAL}=3function`);
});

test('running out of memory is an error with a kind, and the package goes on', () => {
  const script = `const Polyhedral = require('astragal');
    const seeded = Polyhedral('d1000', { seed: 1 });
    const tried = [1, 2, 3].map(() => {
      try { Polyhedral('10000d6').distribution(); } catch (error) { return [error.kind, seeded.roll()]; }
    });
    JSON.stringify([tried, Polyhedral('100d6').distribution().mean])`;
  const [tried, mean] = JSON.parse(run('node', '--wasm-max-mem-pages=300', '-p', script));
  const seeded = Polyhedral('d1000', { seed: 1 });
  assert.deepEqual(
    tried,
    [1, 2, 3].map(() => ['limit', seeded.roll()]),
  );
  near(mean, 350, 1e-9);
});

test('chains of attacks come out right', () => {
  for (const { round, expect } of cases('chains')) {
    const { total, roundsToDrop } = damage(round);
    near(total.mean, expect.mean, 1e-9);
    near(roundsToDrop ?? 0, expect.roundsToDrop ?? 0, 1e-9);
  }
});

test('a million chained rolls do not grow memory', () => {
  const script = `const Polyhedral = require('astragal');
    const loop = (times) => {
      for (let i = 0; i < times; i++) Polyhedral('d6').plus('1').roll();
      gc();
      return process.memoryUsage().heapUsed + process.memoryUsage().external;
    };
    const warm = loop(1e4);
    loop(1e6) - warm`;
  assert.ok(Number(run('node', '--expose-gc', '-p', script)) < 2e6);
});

test('the sample rolls, errors and rounds come out right', () => {
  for (const { roll, min, max, mean, chances } of Object.values(cases('rolls')).flat()) {
    const odds = Polyhedral(roll).distribution();
    assert.deepEqual([Polyhedral(roll).min(), Polyhedral(roll).max()], [min, max ?? Infinity]);
    near(odds.mean, mean, 1e-6);
    for (const [value, chance] of Object.entries(chances))
      near(odds.probabilities[odds.values.indexOf(Number(value))], chance, 1e-9);
  }
  for (const { roll } of cases('errors'))
    assert.throws(
      () => Polyhedral(roll),
      (error) => error instanceof Error && error.span[1] > error.span[0] && Boolean(error.kind),
    );
  for (const { round, expect } of cases('damage')) near(damage(round).total.mean, expect.mean, 1e-8);
});

test('the sample rules come out right, and so does their canonical text', () => {
  for (const { roll, answers, mean, outcomes = {} } of cases('rules')) {
    const rule = Polyhedral(roll, { answers });
    for (const each of [rule, Polyhedral(rule.stringify())]) {
      near(each.distribution().mean, mean, 1e-9);
      assert.equal(each.outcomes().length, Object.keys(outcomes).length);
      for (const { name, chance } of each.outcomes()) near(chance, outcomes[name], 1e-9);
    }
  }
});

test('the sample processes come out right, and a die tells its round', () => {
  for (const { roll, method, mean } of cases('processes')) {
    const odds = Polyhedral(Polyhedral(roll).stringify()).distribution();
    assert.equal(odds.method, method);
    near(odds.mean, mean, 1e-9);
  }
  const { dice } = Polyhedral('let n = d4; repeat 2 { n += 2d6 }; @n').result();
  assert.deepEqual(
    dice.map(({ round }) => round),
    [undefined, 1, 1, 2, 2],
  );
  assert.throws(() => Polyhedral('let n = 0; until @n = 10 { n += d6 }; @n'), { kind: 'endless' });
});

test('asks, results and lines are plain data', () => {
  const text = '?{Dice|2 in 1..8}d1 + ?{Aim|Low,0|High,10} + ?{Bonus}';
  assert.deepEqual(Polyhedral(text).asks(), [
    { name: 'Dice', default: 2, min: 1, max: 8 },
    { name: 'Aim', default: 'Low', choices: ['Low', 'High'] },
    { name: 'Bonus', default: 0 },
  ]);
  assert.equal(
    Polyhedral(text, { answers: { dice: 3, Aim: 'High' } })
      .plus(1)
      .roll(),
    14,
  );
  for (const answers of [{ Dice: 9 }, { Dice: 1.5 }, { Aim: 'Far' }, { Other: 1 }, [1]])
    assert.throws(
      () => Polyhedral(text, { answers }),
      (error) => ['value', 'name'].includes(error.kind),
    );

  const line = Polyhedral.line('let a = d1000; @a + @Str; 2#@a -> 1+: [[@gem]]', {
    names: { str: 3, Gem: 'd1 -> Ruby' },
    seed: 5,
  });
  const [first, second, third] = line.roll();
  assert.deepEqual([first.total - 3, third.total, second.outcome], [second.total, second.total, 'Ruby']);
  assert.deepEqual(first.dice, [
    {
      value: second.total,
      sides: 1000,
      name: 'a',
      kept: true,
      rerolled: false,
      exploded: false,
      counted: false,
    },
  ]);
  assert.equal('outcome' in first, false);
  assert.deepEqual(
    line.parts.map((part) => part.max()),
    [1003, 1000, 1000],
  );
  assert.deepEqual(
    line.parts[1].outcomes().map(({ name }) => name),
    ['[[@gem]]'],
  );
  assert.throws(() => Polyhedral('let a = d6; @a; @a'), { kind: 'syntax' });
});

test('rolls are immutable, and a seed is one stream', () => {
  const ten = Polyhedral('10');
  assert.deepEqual(
    [ten.minus('d4 - 1').stringify(), ten.stringify(), Polyhedral().plus('d6').stringify()],
    ['10 - 1d4 + 1', '10', '1d6'],
  );
  assert.deepEqual(
    [Polyhedral(), Polyhedral(null), Polyhedral(''), new Polyhedral(-3)].map((roll) => roll.roll()),
    [0, 0, 0, -3],
  );
  assert.deepEqual(Polyhedral('2d1h').plus('2d1').minus(1).rollEach(), [1, 2, -1]);
  assert.equal(ten.sample().length, 50);
  // The native tests pin the same ten rolls.
  const pinned = JSON.parse(
    readFileSync('tests/engine/snapshots/engine__fairness__a_seed_keeps_its_rolls.snap', 'utf8').match(
      /^\[.*\]$/m,
    )[0],
  );
  const d20 = Polyhedral('d20', { seed: 42 });
  assert.deepEqual([d20.roll(), d20.plus(1).roll() - 1, ...d20.sample(8)], pinned);
});

test('errors count UTF-16 units, and leave the package working', () => {
  assert.throws(() => Polyhedral('d6[🎲] + 4d6khh3'), {
    kind: 'modifier',
    span: [12, 15],
    fix: 'd6[🎲] + 4d6kh3',
  });
  for (const bad of [
    () => Polyhedral('d6; d6'),
    () => Polyhedral(1.5),
    () => Polyhedral('d6').sample(1e6 + 1),
    () => Polyhedral('10000d6').plus('d6'),
    () => damage({ target: { ac: NaN } }),
    () => damage({ atacks: [] }),
  ]) {
    assert.throws(bad, (error) => typeof error.kind === 'string');
  }
  const { weights, denominator } = Polyhedral('60d2').distribution({ weights: true });
  assert.deepEqual([weights[30], denominator], [118264581564861424n, 2n ** 60n]);
});

test('quick damage and traits follow their rules', () => {
  assert.deepEqual(quickDamage('min 25 16/16/9 5d6+5+15', { averageAttack: 12 }), {
    chances: [0.75, 0.75, 0.4],
    damages: [18.75, 18.75, 10],
    total: 47.5,
  });
  assert.deepEqual(
    ['max', 'mean', 'min'].map((command) => quickDamage(`${command} 25 16/16/9 5d6+5+15`).total),
    [72.5, 54.375, 36.25],
  );
  const sheet = traits();
  assert.deepEqual(
    sheet
      .incTra('SELFISH', 2)
      .pairs()
      .map((pair) => [pair.rolled, pair.score]),
    sheet.pairs().map((pair, index) => [pair.rolled, pair.score - (index === 3 ? 2 : 0)]),
  );
  assert.throws(() => sheet.incTra('valourous', 2), { fix: 'Valorous' });
});

test("the README's examples give what they say", () => {
  const example = readFileSync(join(folder, 'node_modules/astragal/README.md'), 'utf8')
    .split('```')[1]
    .slice(2);
  const checked = example.replace(/^(.+); \/\/ ('.*'|-?[\d.]+n?)$/gm, 'same($1, $2);');
  let count = 0;
  new Function('require', 'same', checked)(
    () => Polyhedral,
    (found, expected) => {
      count += 1;
      return typeof expected === 'number' ? near(found, expected, 1e-12) : assert.equal(found, expected);
    },
  );
  assert.equal(count, 17);
});
