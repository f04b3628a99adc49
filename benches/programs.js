// AnyDice programs of the heavy kinds in the WebAssembly engine, beside native Eurydice.

import { readFileSync, readdirSync } from 'node:fs';

import { closePage } from './in-page.js';
import { RATIOS, cells, memoryTarget, race, ratioTargets } from './race.js';
import { each, printTable } from './report.js';

const [eurydice] = process.argv.slice(2);

const results = await each(readdirSync('benches/programs'), async (file) => {
  const program = readFileSync(`benches/programs/${file}`, 'utf8');
  const result = await race({ program }, [eurydice, program]);
  if (!(Math.abs(result.own.mean - result.peers[0].mean) < 1e-9)) {
    throw new Error(`The means of ${file} do not agree: ${JSON.stringify(result)}`);
  }
  return { about: file.replace('.txt', '').replaceAll('-', ' '), program, ...result };
});
await closePage();

printTable(
  ['Program', 'Astragal, ms', 'Eurydice, ms', ...RATIOS],
  results.map((result) => [result.about, ...cells(result)]),
);
printTable(
  ['What', 'Measured', 'Target'],
  [
    ...ratioTargets('Programs against Eurydice', results, 20, 1),
    memoryTarget(results.map(({ program }) => ({ program }))),
  ],
);
