import { expect, test } from 'vitest';
import { emptyAnswer } from './answer.ts';
import { renderAnswer } from './render.ts';

test('a flow gives a long path by its name only where one heading has that name', () => {
  const folder = 'src/main/java/org/example/library';
  const paths = ['Desk.java', 'loans/Store.java', 'fines/Store.java', 'Unshown.java'].map(
    (name) => `${folder}/${name}`,
  );
  const flows = [paths.map((file, i) => ({ name: `step${i}`, file, line: 1 }))];
  const files = paths.slice(0, 3).map((path) => ({ path, lines: [] }));
  expect(renderAnswer({ ...emptyAnswer(), flows, files }).split('\n')[1]).toBe(
    `  step0 Desk.java:1 → step1 ${paths[1]}:1 → step2 ${paths[2]}:1 → step3 ${paths[3]}:1`,
  );
});
