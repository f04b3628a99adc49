// Times the engine, in the package and in the page, in turns with its peers.

import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';

import { pageTimer } from './in-page.js';
import { figure, median, target } from './report.js';

const PATIENCE = 20_000;
const TIME_FOR_TURNS = 7_000;
const [python] = process.argv.slice(2);
/** @type {typeof import('../package/types.js').Polyhedral} */
const Polyhedral = createRequire(import.meta.url)('../target/npm/index.cjs');

/** @typedef {string | { program: string }} Subject A roll, or an AnyDice program, of which the first output is compared. */

/**
 * @param {Subject} roll
 * @returns {{ ms: number, mean: number, method: string }}
 */
export function ours(roll) {
  const times = [];
  for (const end = performance.now() + 500; ;) {
    const start = performance.now();
    const { mean, method } =
      typeof roll === 'string'
        ? Polyhedral(roll).distribution()
        : Polyhedral.anydice(roll.program).outputs[0].distribution;
    times.push(performance.now() - start);
    if (performance.now() > end) return { ms: median(times), mean, method };
  }
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {{ ms: number, mean: number }} An endless time if it takes over 20 s.
 */
function peer(program, ...args) {
  try {
    const [ms, mean] = execFileSync(program, args, { encoding: 'utf8', timeout: PATIENCE, stdio: 'pipe' })
      .split(' ')
      .map(Number);
    return { ms, mean };
  } catch (error) {
    // A mistake in a case must not pass for a slow peer.
    if (program === python && Reflect.get(Object(error), 'code') !== 'ETIMEDOUT') throw error;
    return { ms: Infinity, mean: NaN };
  }
}

/**
 * @typedef {object} Race
 * @property {ReturnType<typeof ours>} own
 * @property {ReturnType<typeof peer>[]} peers
 * @property {number} ratio How many times as fast as the fastest peer the package is.
 * @property {number} pageRatio The same for the page.
 */

/**
 * Times a roll and then its peers, in up to five turns, and gives the turn whose ratio is the median.
 * A shared machine's speed drifts by the second, which one turn would take for a difference.
 * @param {Subject} roll
 * @param {[string, ...string[]][]} commands
 * @returns {Promise<Race>}
 */
export async function race(roll, ...commands) {
  const [turns, inPage] = [/** @type {Race[]} */ ([]), await pageTimer(roll)];
  for (const end = performance.now() + TIME_FOR_TURNS; turns.length < 5 && performance.now() < end;) {
    const [pageMs, own] = [await inPage(), ours(roll)];
    const peers = commands.map((command) => peer(...command));
    const fastest = Math.min(PATIENCE, ...peers.map(({ ms }) => ms));
    turns.push({ own, peers, ratio: fastest / own.ms, pageRatio: fastest / pageMs });
  }
  const middle = turns.sort((a, b) => a.ratio - b.ratio)[(turns.length - 1) >> 1];
  return { ...middle, pageRatio: median(turns.map(({ pageRatio }) => pageRatio)) };
}

/** The last headings of a table of races. */
export const RATIOS = ['Times faster', 'In the page'];

/** @type {(result: Race) => string[]} */
export const cells = ({ own, peers, ratio, pageRatio }) => [
  ...[own, ...peers].map(({ ms }) => (ms < Infinity ? figure(ms) : 'no answer')),
  ...[ratio, pageRatio].map(figure),
];

/**
 * The rows that hold some races to a geometric mean and a worst case. The package is judged, and the page is shown.
 * @param {string} what
 * @param {Race[]} races
 * @param {number} leastMean
 * @param {number} leastWorst
 * @returns {string[][]}
 */
export function ratioTargets(what, races, leastMean, leastWorst) {
  /** @type {(name: string, sum: (ratios: number[]) => number, least: number) => string[]} */
  const row = (name, sum, least) => {
    const [own, inPage] = [sum(races.map((each) => each.ratio)), sum(races.map((each) => each.pageRatio))];
    return target(
      name,
      `${figure(own)}×; in the page, ${figure(inPage)}×`,
      `at least ${least}×`,
      own >= least,
    );
  };
  return [
    row(`${what}, geometric mean`, geometricMean, leastMean),
    row('The worst of them', (ratios) => Math.min(...ratios), leastWorst),
  ];
}

/** @type {(expression: string) => [string, ...string[]]} */
export const inIcepool = (expression) => [python, 'benches/time_icepool.py', expression];

/**
 * One run in a process of its own, so that its memory can be told apart. WebAssembly never gives any back.
 * @param {Subject} roll
 * @returns {{ ms: number, megabytes: number, method: string }}
 */
export function alone(roll) {
  const script = `const Polyhedral = require('./target/npm/index.cjs');
    const [before, start] = [process.memoryUsage().rss, performance.now()];
    const roll = JSON.parse(process.argv[1]);
    const { method } = roll.program ? Polyhedral.anydice(roll.program).outputs[0].distribution : Polyhedral(roll).distribution();
    JSON.stringify({ method, ms: performance.now() - start, megabytes: (process.memoryUsage().rss - before) / 1e6 })`;
  return JSON.parse(
    execFileSync(process.execPath, ['-p', script, JSON.stringify(roll)], { encoding: 'utf8' }),
  );
}

/** @type {(ratios: number[]) => number} */
const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/**
 * @param {Subject[]} rolls
 * @returns {string[]} The row that holds each, run by itself, to the limit on memory.
 */
export function memoryTarget(rolls) {
  const most = Math.max(...rolls.map((roll) => alone(roll).megabytes));
  return target('The most memory for one', `${Math.round(most)} MB`, 'within 256 MB', most < 256);
}

/**
 * A race against icepool, in which our odds must be exact and have its mean.
 * @param {{ roll: string, icepool: string }} entry
 * @returns {Promise<Race>}
 */
export async function raceExactly({ roll, icepool }) {
  const result = await race(roll, inIcepool(icepool));
  if (result.own.method !== 'exact' || !(Math.abs(result.own.mean - result.peers[0].mean) < 1e-9)) {
    throw new Error(`The means of ${roll} do not agree: ${JSON.stringify(result)}`);
  }
  return result;
}
