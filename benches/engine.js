// The WebAssembly engine beside icepool and Eurydice.

import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';

import { closePage, firstInPage } from './in-page.js';
import {
  RATIOS,
  alone,
  cells,
  inIcepool,
  memoryTarget,
  ours,
  race,
  raceExactly,
  ratioTargets,
} from './race.js';
import { each, figure, printTable, target } from './report.js';

const [, eurydice] = process.argv.slice(2);
/** @type {{ roll: string, mean: number, icepool: string, anydice: string }[]} */
const cases = JSON.parse(readFileSync('benches/speed.json', 'utf8'));

console.log(`${cpus()[0].model}, ${cpus().length} cores; Node ${process.version}`);
const results = await each(cases, async (entry) => {
  const result = await race(entry.roll, inIcepool(entry.icepool), [eurydice, entry.anydice]);
  const answers = [result.own, ...result.peers].filter(({ ms }) => ms < Infinity);
  if (answers.length < 2 || answers.some(({ mean }) => !(Math.abs(mean - entry.mean) < 1e-5))) {
    throw new Error(`The means of ${entry.roll} do not agree: ${JSON.stringify(result)}`);
  }
  return result;
});
printTable(
  ['Roll', 'Astragal, ms', 'icepool, ms', 'Eurydice, ms', ...RATIOS],
  results.map((result, index) => [`\`${cases[index].roll}\``, ...cells(result)]),
);
printTable(['What', 'Measured', 'Target'], ratioTargets('Rolls against the faster peer', results, 300, 20));

/** @type {{ roll: string, icepool: string }[]} */
const rules = JSON.parse(readFileSync('benches/pool-speed.json', 'utf8'));
const ruleResults = await each(rules, raceExactly);
printTable(
  ['Rule', 'Astragal, ms', 'icepool, ms', ...RATIOS],
  ruleResults.map((result, index) => [`\`${rules[index].roll}\``, ...cells(result)]),
);
printTable(
  ['What', 'Measured', 'Target'],
  [
    ...ratioTargets('Rules against icepool', ruleResults, 100, 10),
    memoryTarget(rules.map(({ roll }) => roll)),
  ],
);

/** @type {{ roll: string, icepool: string, isCut?: true }[]} */
const corners = JSON.parse(readFileSync('benches/corner-speed.json', 'utf8'));
const cornerRows = await each(corners, async ({ roll, icepool, isCut }) => {
  const { own, peers, ratio, pageRatio } = await race(roll, inIcepool(icepool));
  const [other] = peers;
  const isAnswered = other.ms < Infinity;
  if (isAnswered && !isCut && !(Math.abs(own.mean / other.mean - 1) < 1e-9)) {
    throw new Error(`The means of ${roll} do not agree: ${JSON.stringify([own, other])}`);
  }
  const over = isAnswered ? '' : 'over ';
  const found = `${own.method}, ${figure(own.ms)} ms, ${over}${figure(ratio)}×; in the page, ${over}${figure(pageRatio)}×`;
  const isMet = own.method !== 'simulated' && Math.min(ratio, pageRatio) >= 10;
  return target(`\`${roll}\``, found, 'at least 10×', isMet);
});
printTable(['Roll', 'Against icepool', 'Target'], cornerRows);

const icepoolsTime = results[cases.findIndex(({ roll }) => roll === '100d6')].peers[0].ms;
const quickRows = ['1000d6', '100d100', '100d20h50'].map((roll) => {
  const { ms, method } = ours(roll);
  return target(
    `\`${roll}\`, over icepool's time for \`100d6\``,
    `${method}, ${figure(ms / icepoolsTime)}`,
    'exact, under 0.1',
    method === 'exact' && ms < icepoolsTime / 10,
  );
});
const NEVER_SIMULATED = ['10000d6', '1000d100', '200d6!'];
const LARGE = [
  ...NEVER_SIMULATED,
  '10000d100',
  '1000d20h500',
  '10000d1000000',
  '10000d1000000h5000',
  '2d1000000',
  'd1000000*d1000000',
  '(1d1000)d(1d1000)',
  '200d6!dl1',
  'matches(100d100)',
  'let r = 1000d6; highest(@r, 500) * count(@r = 1)',
  'wins(1000d20, 1000d20)',
];
const largeRows = await each(LARGE, async (roll) => {
  const [{ ms, megabytes, method }, pageMs] = [alone(roll), await firstInPage(roll)];
  const isGuess = method === 'simulated' && NEVER_SIMULATED.includes(roll);
  return target(
    `\`${roll}\``,
    `${method}, ${figure(ms)} ms, ${Math.round(megabytes)} MB; in the page, ${figure(pageMs)} ms`,
    'about 2 s and 256 MB',
    Math.max(ms, pageMs) < 2200 && megabytes < 256 && !isGuess,
  );
});
await closePage();
printTable(['What', 'Measured', 'Target'], [...quickRows, ...largeRows]);
