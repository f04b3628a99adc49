// What the benchmarks share.

/**
 * @param {number[]} numbers
 * @returns {number}
 */
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * Measures one item at a time, so that none competes with another for a core.
 * @template Item, Result
 * @param {Item[]} items
 * @param {(item: Item) => Promise<Result>} measure
 * @returns {Promise<Result[]>}
 */
export async function each(items, measure) {
  const results = [];
  for (const item of items) results.push(await measure(item));
  return results;
}

/**
 * @param {number} number
 * @returns {string} Three significant digits.
 */
export const figure = (number) => String(Number(number.toPrecision(3)));

/**
 * @param {string[]} headings
 * @param {string[][]} rows
 * @returns {void}
 */
export function printTable(headings, rows) {
  console.log(
    `\n${[headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`,
  );
}

/**
 * A row of a table of targets. A miss makes the benchmark fail.
 * @param {string} what
 * @param {string} found
 * @param {string} wanted
 * @param {boolean} isMet
 * @returns {string[]}
 */
export function target(what, found, wanted, isMet) {
  if (!isMet) process.exitCode = 1;
  return [what, found, isMet ? wanted : `${wanted}: MISSED`];
}
