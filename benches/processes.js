// Loops, decks and best play in the WebAssembly engine, beside icepool.

import { readFileSync } from 'node:fs';

import { closePage } from './in-page.js';
import { RATIOS, alone, cells, memoryTarget, raceExactly, ratioTargets } from './race.js';
import { each, figure, printTable, target } from './report.js';

/** @type {{ about: string, roll: string, icepool: string }[]} */
const cases = JSON.parse(readFileSync('benches/process-speed.json', 'utf8'));

const results = await each(cases, raceExactly);
await closePage();
printTable(
  ['Process', 'Astragal, ms', 'icepool, ms', ...RATIOS],
  results.map((result, index) => [cases[index].about, ...cells(result)]),
);

const [risk, duel] = cases;
const LARGE = [
  ['Risk, 100 armies a side', risk.roll.replaceAll('= 30;', '= 100;')],
  ['A duel of 100 hit points', duel.roll.replaceAll('= 20;', '= 100;')],
  ['A Yahtzee in three throws', 'let r = 5d6; reroll(@r, 5, 2) for matches(@r) = 5; matches(@r) = 5'],
];
printTable(
  ['What', 'Measured', 'Target'],
  [
    ...ratioTargets('Processes against icepool', results, 50, 10),
    memoryTarget(cases.map(({ roll }) => roll)),
    ...LARGE.map(([about, roll]) => {
      const { ms, megabytes, method } = alone(roll);
      const found = `${method}, ${figure(ms)} ms, ${Math.round(megabytes)} MB`;
      return target(about, found, 'not estimated, within 256 MB', method !== 'simulated' && megabytes < 256);
    }),
  ],
);
