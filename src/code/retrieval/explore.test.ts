import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BOOKSHOP } from '../../../test/support/bookshop.ts';
import { scratchProject } from '../../../test/support/scratch-project.ts';
import { readGlossary, translate } from './question/chinese.ts';
import { explore } from './explore.ts';
import { renderAnswer } from './render.ts';

function ask(query, files = BOOKSHOP, characters = 12_000) {
  return scratchProject(files).read((graph) => renderAnswer(explore(graph, query, { characters, files: 12 })));
}
const headingsOf = (reply) => [...reply.matchAll(/^## (.+)$/gm)].map(([, path]) => path);

describe('names', () => {
  test('give the definition, then its callers, in a short reply', async () => {
    const reply = await ask('roundCents');
    expect(reply).toMatch(/^## src\/money\.ts\n1\texport function roundCents.*\n2\t.*\n3\t}\n/);
    expect(reply).toContain('Depends on roundCents: 2 callers in 2 files: checkout src/orders/checkout.ts:5,');
    expect(reply.length).toBeLessThan(800);
  });

  test.each(['CardGateway.pay', 'CardGateway::pay', 'card.pay', 'card.ts:7', 'pay in src/payment/card.ts'])(
    'may be qualified, as %s is',
    async (query) => expect(await ask(query)).toMatch(/^## src\/payment\/card\.ts\n6\t {2}async pay/),
  );

  test('give every overload', async () => {
    const reply = await ask('make', {
      'Label.java': 'class Label {\n  void make(int a) {}\n\n  int gap;\n\n  void make(String a) {}\n}\n',
    });
    expect(reply).toContain('2\t  void make(int a) {}\n⋯\n6\t  void make(String a) {}');
  });

  test('are corrected, and the reply says so', async () => {
    expect(await ask('submitChrage')).toMatch(
      /^No "submitChrage" here; corrected to submitCharge\.\n\n## src\/payment\/card\.ts\n/,
    );
  });

  test('that are no symbols give the lines on which they are written', async () => {
    const reply = await ask('what breaks if I change dailyCeiling');
    expect(reply).toContain('No symbol is named dailyCeiling; it is written on 2 lines.');
    expect(headingsOf(reply)).toEqual(['src/limits.ts', 'src/payment/card.ts']);
  });
});

describe('flows', () => {
  test('label dynamic hops and show each call', async () => {
    const reply = await ask('how does checkout reach submitCharge?');
    expect(reply).toContain(
      'Flow\n  checkout src/orders/checkout.ts:6 → Gateway.pay src/payment/gateway.ts:2 ⇢ CardGateway.pay src/payment/card.ts:9 (implements) → submitCharge src/payment/card.ts:13\n',
    );
    expect(reply).toContain('6\t  return gateway.pay(total);');
  });

  test('may be asked for in plain words', async () => {
    expect(await ask('how do the prices of an order end up submitting a charge')).toMatch(/^Flow\n.* → submitCharge /);
  });

  test('to something that has no name show the line that calls it', async () => {
    expect(await ask('how does an incoming request reach my handler?')).toMatch(/\n9\t.*this\.handlers\[i\]\(path\)/);
  });

  test('take a word after "a" as a kind of thing, even where a function has that name', async () => {
    expect(await ask('how does roundCents reach a login')).not.toContain('No call path from roundCents to login.');
  });

  test('say when there is none', async () => {
    expect(await ask('how does roundCents reach login')).toMatch(/^No call path from roundCents to login\.\n/);
    expect(await ask('how does roundCents reach checkout')).toContain('There is one the other way.');
  });
});

describe('words', () => {
  test('find a few lines deep in a long function, under its signature, before tests and docs', async () => {
    const reply = await ask('where are damaged copies sent to the publisher', BOOKSHOP, 1600);
    expect(reply).toMatch(/^## src\/stock\/warehouse\.ts\n2\t {2}nightlyRun/);
    expect(reply).not.toContain('step 70');
    expect(reply).toContain("154\t    audit.push('damaged copies returned');");
  });

  test('put tests first when tests are asked for', async () => {
    expect(headingsOf(await ask('tests for damaged copies'))[0]).toBe('test/checkout.test.ts');
  });

  test('are kept to a folder by in:', async () => {
    expect(headingsOf(await ask('in:docs damaged copies'))).toEqual(['docs/returns.md']);
    expect(await ask('in:nowhere damaged copies')).toBe('No results.\nThe project has no folder nowhere.');
  });

  test('that occur nowhere give no results, and the nearest names', async () => {
    expect(await ask('zzyzx qwxyq')).toBe('No results.');
    expect(await ask('lohgyn')).toBe('No results.\nNearest names: login');
  });
});

describe('errors', () => {
  test('a message leads to the line that raises it, whatever was filled in', async () => {
    const reply = await ask('Error: card -3: the bank declined this charge');
    expect(headingsOf(reply)[0]).toBe('src/payment/card.ts');
    expect(reply).toContain('8\t    if (amount < 0) throw');
  });

  test('a message in a constant leads to where that is used', async () => {
    expect(await ask('where does "Spending limit was exceeded today" come from?')).toContain(
      '7\t    if (amount > LIMITS',
    );
  });

  test.each([
    [
      'PermissionError: ann\n  File "/srv/app/src/accounts/session.py", line 7, in login',
      '7\t        raise PermissionError',
    ],
    [
      'TypeError: boom\n    at roundCents (C:\\app\\src\\money.ts:2:15)\n    at x (node:internal/main:1:1)',
      '2\t  return Math',
    ],
  ])('a stack trace shows its frames', async (trace, line) => expect(await ask(trace)).toContain(line));
});

test('impact shows each call site, what depends on those, and the tests', async () => {
  const reply = await ask('what breaks if I change roundCents?');
  expect(reply).toContain('5\t  const total = roundCents(');
  expect(reply).toContain('9\t    return submitCharge(roundCents(amount));');
  expect(reply).toMatch(/Through them, \d symbols?: main src\/main\.ts:4.*\. Tests: test\/checkout\.test\.ts$/);
});

test('a question about tests lists those that reach the symbol', async () => {
  expect(await ask('which tests cover submitCharge')).toContain(
    '1 test file for submitCharge, nearest first: testDamagedCopies test/checkout.test.ts:5',
  );
});

test('an overview is a map', async () => {
  const reply = await ask('give me an overview of the architecture');
  expect(reply).toMatch(/^Map of the project: 9 source files.*\nEntry points: main src\/main\.ts:4\n/);
  expect(reply).toMatch(/\nsrc\/payment\/ 2 files, 18 lines → src\/\n {2}.*Gateway gateway\.ts:1/);
});

test('a range gives just those lines, and says what is left out', async () => {
  expect(await ask('src/money.ts:2-3')).toBe('## src/money.ts\n2\t  return Math.round(amount * 100) / 100;\n3\t}');
  expect(await ask('warehouse.ts:1-300', BOOKSHOP, 800)).toMatch(/^Left out: src\/stock\/warehouse\.ts:\d+-300\n/);
  expect(await ask('money.ts:50-60')).toBe('src/money.ts has 3 lines.');
});

test('a very long line is cut and marked', async () => {
  const files = { 'a.py': `${'# padding\n'.repeat(50)}GREETING = "${'ab '.repeat(400)}"\n` };
  expect(await ask('a.py:51-51', files)).toMatch(/\n51\t.{500}… \[713 more characters]$/);
});

describe('Chinese', () => {
  test('has over a thousand terms, each with its English', () => {
    const glossary = [...readGlossary()];
    expect(glossary.length).toBeGreaterThan(1000);
    expect(
      glossary.filter(([word, english]) => !/^\p{Script=Han}+$/u.test(word) || !/^[a-z\d ]+$/.test(english.join(' '))),
    ).toEqual([]);
  });

  test.each([
    ['登录时密码是怎么校验的？', 'def verify_password'],
    ['checkout 是如何调用到 submitCharge 的', '⇢ CardGateway.pay'],
    ['修改 roundCents 会影响什么', 'Depends on roundCents: 2 callers'],
    ['介绍一下项目的整体架构', 'Map of the project'],
  ])('%s is answered like its English', async (query, expected) =>
    expect(await ask(translate(query))).toContain(expected),
  );
});

test('no reply exceeds its budget, and every source line is verbatim and printed once', async () => {
  const words = fc.constantFrom(
    ...new Set(
      Object.entries(BOOKSHOP)
        .flat()
        .join(' ')
        .match(/[\w./]+/g),
    ),
    'roundCnets',
    'in:src',
  );
  const phrase = fc
    .array(fc.oneof({ arbitrary: words, weight: 5 }, fc.string({ unit: 'grapheme', maxLength: 6 })), {
      minLength: 1,
      maxLength: 4,
    })
    .map((parts) => parts.join(' '));
  const forms = [
    'A',
    'A B',
    'how does A reach B',
    'what breaks if I change A',
    'overview',
    'how does A work',
    'Error: "A": B',
    'which tests cover A',
    'warehouse.ts:3-290 card.ts:7 A',
    'checkout Warehouse roundCents pay',
  ];
  const query = fc
    .tuple(fc.constantFrom(...forms), phrase, phrase)
    .map(([form, a, b]) => form.replace(/\b[AB]\b/g, (slot) => (slot === 'A' ? a : b)));
  const characters = fc.oneof(fc.integer({ min: 799, max: 1500 }), fc.integer({ min: 799, max: 36_000 }));

  await scratchProject(BOOKSHOP).read((graph) => {
    const holds = (text, budget) => {
      const answer = explore(graph, /\p{Script=Han}/u.test(text) ? translate(text) : text, budget);
      expect(renderAnswer(answer).length).toBeLessThanOrEqual(budget.characters);
      expect(renderAnswer(answer)).not.toBe('');
      expect(answer.files.length).toBeLessThanOrEqual(budget.files);
      for (const { path, lines } of answer.files) {
        expect(lines).toEqual(
          [...new Set(lines.map(({ number }) => number))].map((number) => ({
            number,
            text: BOOKSHOP[path].split('\n')[number - 1],
          })),
        );
      }
    };
    fc.assert(fc.property(query, fc.record({ characters, files: fc.integer({ min: 1, max: 12 }) }), holds), {
      seed: 11,
      numRuns: 500,
    });
  });
});

test.each(['a'.repeat(20_000), 'a.b '.repeat(5000), '"\'`'.repeat(6000), 'x/'.repeat(10_000), '登录'.repeat(10_000)])(
  'the longest queries are answered (%#)',
  async (query) => expect((await ask(query.includes('登') ? translate(query) : query)).length).toBeGreaterThan(0),
);
