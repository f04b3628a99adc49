// How soon a chart follows a keystroke, and whether heavy odds hold the page up.

import { readFileSync } from 'node:fs';

import { blockOf } from '../pace.js';
import { each, figure, median, target } from '../report.js';
import {
  EVERYDAY,
  FRAME,
  LINE,
  blocksLittle,
  browser,
  enter,
  inFrames,
  page,
  site,
  timeInput,
  withinFrames,
} from './driver.js';

/** @typedef {import('../pace.js').Pace} Pace */

/** @type {(difficulty: number) => string} */
const vampire = (difficulty) =>
  `let r = 10d10; let h = 5d10; let all = pool(@r, @h); let tens = count(@all = 10); let hits = count(@all >= 6) + @tens/2*2; @hits - ${difficulty} -> @hits >= ${difficulty} and @tens >= 2 and count(@h = 10) > 0: Messy critical | @hits >= ${difficulty} and @tens >= 2: Critical | 0+: Win | count(@h = 1) > 0: Bestial failure | else: Failure`;
/** @type {(bonus: number) => string} */
const genesys = (bonus) =>
  `let r = pool(3d{-, s, s, s s, a, a, s a, a a}, 3d{-, s, s, s s, s s, a, s a, s a, s a, a a, a a, s triumph}, 4d{-, f, f f, t, t, t, t t, f t}); let net = count(@r, s) - count(@r, f) + ${bonus}; let edge = count(@r, a) - count(@r, t); @net -> count(@r, triumph) > 0: Triumph | @net > 0 and @edge > 0: Yes, and | 1+: Yes | @edge > 0: No, but | else: No`;

const HEAVY = [
  '1000d6',
  '100d20h50',
  '10000d6',
  '10000d1000000',
  '1000d20h500',
  '2d1000000',
  '1000#10d6',
  '10000d10!>1',
  `d6${'+d6'.repeat(3000)}`,
  `1${'+1'.repeat(4999)}`,
  `d6${';d6'.repeat(999)}`,
];

const PLAIN_ROUND = {
  target: { ac: 15, hp: 90, resist: ['fire'] },
  attacks: [11, 6, 1, 9].map((bonus) => ({
    bonus,
    count: 2,
    damage: '1d8+4 slashing + 1d6 fire + 1d4 cold',
  })),
};
const vex = { on: 'hit', gives: 'advantage' };
const topple = { ...vex, lasts: 'round', unlessSave: 15 };
const sunder = { on: 'crit', gives: 'ac', by: -2, lasts: 'round' };
const CHAINED_ROUND = {
  target: { ac: 15, save: 3, hp: 90, resist: ['fire'] },
  attacks: [
    { bonus: 9, count: 3, lucky: true, damage: '1d8+5 slashing + 1d6 fire', after: [vex] },
    { bonus: 9, count: 3, damage: '2d6+5 bludgeoning', after: [topple, sunder] },
    { bonus: 9, damage: '2d6+5 bludgeoning', onlyAfter: 'crit' },
    { bonus: 9, damage: '1d6 piercing', onlyAfter: 'miss' },
  ],
  firstHit: '3d6',
  firstCrit: '2d8 radiant',
  savage: true,
};

/**
 * @param {Pace} pace
 * @returns {Promise<string[][]>}
 */
export async function typing(pace) {
  /** @type {(roll: string) => Promise<number>} */
  const chart = (roll) => timeInput(LINE, roll, 'canvas').then(pace);
  await chart('d4');
  const everyday = await each(EVERYDAY, chart);
  const rules = await each(
    [1, 2, 3, 4, 5, 6].flatMap((number) => [vampire(number), genesys(number)]),
    chart,
  );
  return [
    withinFrames('Keystroke to redrawn chart, everyday rolls', everyday),
    target(
      'The same, for Vampire 5 on 15 dice and Genesys on 10',
      inFrames(rules),
      'within 3, in the median',
      median(rules) <= 3 * FRAME,
    ),
  ];
}

/** @type {(roll: string) => Promise<unknown>} */
const rollAndWait = (roll) => enter(roll).then(() => page.waitForSelector('.luck'));

/**
 * The most processor time that one task of the main thread takes, which leaves out waits for a core.
 * @param {string} roll
 * @returns {Promise<number>}
 */
async function longestTask(roll) {
  await browser.startTracing(page, { categories: ['toplevel'] });
  await rollAndWait(roll);
  /** @type {{ name: string, pid: number, tid: number, tdur?: number, args: { name?: string } }[]} */
  const events = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const mains = events.filter(({ args }) => args?.name === 'CrRendererMain');
  const own = events.filter(({ pid, tid }) => mains.some((main) => main.pid === pid && main.tid === tid));
  return Math.max(...own.map(({ tdur = 0 }) => tdur / 1000));
}

/**
 * @param {Pace} pace
 * @returns {Promise<string[][]>}
 */
export async function heavyLines(pace) {
  const blocks = await each(HEAVY, (roll) => blockOf(page, () => rollAndWait(roll)).then(pace));
  const [longest, task] = [Math.max(...blocks), pace(Math.max(...(await each(HEAVY, longestTask))))];
  return [
    target(
      `Longest block, typing and rolling ${HEAVY.length} heavy lines`,
      `${figure(longest)} ms (\`${HEAVY[blocks.indexOf(longest)].slice(0, 14)}\`)`,
      'at most 50 ms',
      longest <= 50,
    ),
    target('The same, in processor time', `${figure(task)} ms`, 'at most 50 ms', task <= 50),
  ];
}

/**
 * @param {Pace} pace
 * @returns {Promise<string[][]>}
 */
export async function rounds(pace) {
  /** @type {(round: object, acs: number[]) => Promise<number[]>} */
  const across = async (round, acs) => {
    await page.goto(`${site.url}#/damage/${encodeURIComponent(JSON.stringify(round))}`);
    await page.waitForSelector('canvas');
    return each(acs, (ac) => timeInput('.fields input', String(ac), 'canvas').then(pace));
  };
  return [
    withinFrames(
      'Eight attacks of three types, across 21 ACs',
      await across(PLAIN_ROUND, [10, 11, 12, 13, 14, 16, 17, 18]),
    ),
    withinFrames(
      'Eight dependent attacks, across 21 ACs',
      await across(CHAINED_ROUND, [12, 13, 14, 16, 17, 18, 19, 20]),
    ),
  ];
}

/**
 * @param {Pace} pace
 * @returns {Promise<string[][]>}
 */
export async function grid(pace) {
  /** @type {{ rolls: { roll: string }[], pieces: { Read: string } }} */
  const starter = JSON.parse(readFileSync('games/vampire.json', 'utf8'));
  const pool = starter.rolls[0].roll.replace('<<Read>>', starter.pieces.Read);
  const times = /** @type {number[]} */ ([]);
  // Each run has another Hunger and a new page, so that nothing is remembered.
  const blocks = await each([1, 2, 3, 4, 5], async (hunger) => {
    await page.goto(`${site.url}#/odds/${encodeURIComponent(pool.replace('Hunger|1', `Hunger|${hunger}`))}`);
    await page.reload();
    await page.click('[aria-label="Sweep Difficulty"]');
    await page.waitForSelector('section[aria-label=Sweep]:not([aria-busy])');
    return blockOf(page, async () => {
      const start = await page.evaluate(() => performance.now());
      await timeInput('[aria-label="Sweep Dice"]', null);
      const end = await page.waitForFunction(
        () => !document.querySelector('section[aria-label=Sweep][aria-busy]') && performance.now(),
      );
      times.push(pace(Number(await end.jsonValue()) - start));
    });
  });
  return [
    withinFrames("A 20 × 10 grid of Vampire 5's rule, filled in", times, 60),
    blocksLittle('meanwhile', pace(Math.max(...blocks))),
  ];
}
