import { cpus, loadavg } from 'node:os';

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * Times each of `calls` (by title) once a round, and resolves to their sorted times in milliseconds. The calls take turns,
 * so that other load on the machine affects all alike.
 */
export async function timeInTurns(calls, rounds) {
  const runs = Object.entries(calls).map(([title, call]) => ({ title, call, times: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const { call, times } of round % 2 === 0 ? runs : runs.toReversed()) {
      const started = performance.now();
      await call(round);
      times.push(performance.now() - started);
    }
  }
  return runs.map(({ title, times }) => ({ title, times: times.toSorted((a, b) => a - b) }));
}

export function printTimes(heading, runs) {
  console.log(`| ${heading} | Fastest, ms | Median | 95th percentile |\n|---|---|---|---|`);
  for (const { title, times } of runs) {
    const figures = [0, 0.5, 0.95].map((share) => times[Math.floor(share * (times.length - 1))].toFixed(1));
    console.log(`| ${title} | ${figures.join(' | ')} |`);
  }
  console.log(`\nNode ${process.version}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
}
