import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClewError } from '../../src/base/errors.ts';
import { parseExport } from '../../src/memory/notes/exported-notes.ts';
import { noteFileText, parseNoteFile, searchedTextOf } from '../../src/memory/notes/note-file.ts';
import { clew, initialised } from '../support/clew-command.ts';
import { notedProject } from '../support/noted-project.ts';
import { commitAll, git, scratchTree, writeTree } from '../support/scratch-tree.ts';
import { SHOP } from '../support/shop.ts';

test('a note of the repository is one file, which a clone reads, judges and follows with no memory', async () => {
  const { root, remember } = await notedProject(scratchTree(SHOP));
  const { note } = await remember('Auditors parse this.', { about: 'toReceipt', scope: 'repository' });
  const file = `.clew-notes/${note.id}.md`;
  const content = readFileSync(join(root, file), 'utf8');
  expect(content).toMatch(/^---\nformat: 1\nabout: src\/stripe.ts#toReceipt\n[^]*\n---\n\nAuditors parse this.\n$/);
  await remember('Auditors parse this.', { about: 'toReceipt' });
  expect(readFileSync(join(root, file), 'utf8')).toBe(content);

  const clone = scratchTree();
  git(clone, 'clone', commitAll(root), '.');
  const { notes, explored, dataDir } = await notedProject(clone);
  expect(await notes()).toEqual([note]);
  writeTree(clone, {
    [file]: `\uFEFF${content.replace('Auditors', 'Banks').replaceAll('\n', '\r\n')}`,
    'src/stripe.ts': SHOP['src/stripe.ts'].replaceAll('toReceipt', 'slipFor'),
  });
  expect(await explored('slipFor')).toContain('Note (stale, untrusted): Banks parse this.\n9\t');
  expect(await explored('/Banks/')).not.toContain('.clew-notes');
  expect(readdirSync(dataDir)).not.toContain('graphs');
});

test("repeating a project's note with another scope moves it", async () => {
  const { root, remember, notes } = await notedProject(scratchTree(SHOP));
  const { note } = await remember('It is British.', { about: 'TAX' });
  await remember('It is British.', { about: 'TAX', scope: 'repository' });
  expect(await notes()).toEqual([{ ...note, scope: 'repository' }]);
  await remember('It is British.', { about: 'TAX', scope: 'project' });
  expect([await notes(), readdirSync(join(root, '.clew-notes'))]).toEqual([[note], []]);
});

test('notes may be written by hand, and a file that is no note is named and costs only itself', () => {
  const root = initialised(
    scratchTree({
      ...SHOP,
      '.clew-notes/plain.md': 'Deploy on Mondays.\n',
      '.clew-notes/tax.md': '---\nabout: TAX\n---\nIt is British.\n',
      '.clew-notes/folder.md': '---\nabout: src\n---\nNo tests here.\n',
      '.clew-notes/README.md': 'What this folder is.\n',
      '.clew-notes/merged.md': '---\n<<<<<<< HEAD\nabout: TAX\n=======\nabout: pay\n>>>>>>> work\n---\nLost.\n',
      '.clew-notes/newer.md': '---\nformat: 2\n---\nTAX.\n',
    }),
  );
  const env = { CLEW_DATA_DIR: scratchTree() };
  const { stdout, stderr } = clew(root, ['recall', '--json'], { env });
  expect(JSON.parse(stdout).notes.map(({ id, status, file }) => [id, status, file])).toEqual([
    ['tax', 'fresh', 'src/cart.ts'],
    ['plain', 'fresh', null],
    ['folder', 'fresh', 'src'],
  ]);
  expect(stderr).toMatch(/newer.md is left out.*Upgrade Clew[^]*merged.md is left out. It has a merge conflict/);
  expect(clew(root, ['explore', 'TAX'], { env }).stdout).toMatch(/No tests here[^]*It is British.\n3\t/);
});

test('a link in a repository is neither read nor written through', async () => {
  const outside = scratchTree({ 'secret.md': 'Not for agents.' });
  const { root, remember, notes } = await notedProject(scratchTree(SHOP));
  symlinkSync(outside, join(root, '.clew-notes'));
  expect(await notes()).toEqual([]);
  await expect(remember('A', { scope: 'repository' })).rejects.toMatchObject({ code: 'STORAGE' });
  expect(readdirSync(outside)).toEqual(['secret.md']);
});

test("a note's file gives back any text and key, and any file gives a note or a reason", () => {
  const piece = fc.constantFrom(
    '---',
    '\n',
    'about',
    'was',
    ': ',
    '- ',
    '#',
    '[',
    '{',
    '"',
    '*a',
    '&a',
    'x',
    '1',
    '  ',
    'versions',
  );
  const scrap = fc.array(piece, { maxLength: 16 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(scrap, scrap, (first, second) => {
      const note = {
        id: 'a',
        scope: 'repository' as const,
        ts: new Date(1).toISOString(),
        text: `${first}.`.trim(),
        keys: [`a.ts#${second}.`],
        files: ['a.ts'],
      };
      expect(parseNoteFile(noteFileText(note), 'a', 'repository')).toMatchObject(note);
      try {
        parseNoteFile(`---\n${first}\n---\n${second}`, 'a', 'repository');
      } catch (error) {
        expect(error).toBeInstanceOf(ClewError);
      }
    }),
    { seed: 14, numRuns: 500 },
  );
});

test('an export imports whole into another memory, and adds nothing a second time', async () => {
  const { root, dataDir, remember, notes } = await notedProject(scratchTree(SHOP));
  await remember('Two\nlines \u0085 and a "quote".');
  await remember('Auditors parse this.', { about: 'toReceipt' });
  await remember('I like tabs.', { scope: 'user' });
  await remember('It is British.', { about: 'TAX', scope: 'repository' });
  const edited = { ...SHOP, 'src/stripe.ts': SHOP['src/stripe.ts'].replace('paid', 'settled') };
  writeTree(root, edited);
  const exported = clew(root, ['notes', 'export', '--data-dir', dataDir]).stdout;
  const file = join(scratchTree({ 'notes.jsonl': exported }), 'notes.jsonl');

  const other = await notedProject(scratchTree(edited));
  expect(await other.importNotes(file)).toMatchObject({ added: 4, anchored: 2 });
  expect(await other.notes()).toEqual(await notes());
  expect(await other.importNotes(file)).toMatchObject({ added: 0, known: 4 });

  // In one memory, two projects can't share an id.
  const neighbour = await notedProject(scratchTree(edited), dataDir);
  await neighbour.importNotes(file);
  expect(await neighbour.importNotes(file)).toMatchObject({ added: 0 });
  expect([(await neighbour.notes()).length, (await notes()).length]).toEqual([4, 4]);

  writeTree(root, { 'bad.jsonl': '{"text":"Fine."}\n{"txt":"Not."}\n' });
  await expect(other.importNotes(join(root, 'bad.jsonl'))).rejects.toThrow('because of line 2');
  expect(await other.notes()).toHaveLength(4);
});

const AGENTS = `# Shop

[![CI](https://example.invalid/badge.svg)](https://example.invalid)

Run the tests
like this:

\`\`\`sh
npm test
\`\`\`

## Never

- Change the wording in \`toReceipt()\`.
- Call \`pay\` or \`checkout()\` with \`TAX\` added.
  - Not even in tests.

Do not import these:
* \`src/gateway.ts\`
`;

test("a Markdown file's paragraphs and items become notes, with what leads into them, on the one symbol that they name", async () => {
  const { root, importNotes, notes } = await notedProject(scratchTree({ ...SHOP, 'AGENTS.md': AGENTS }));
  await importNotes(join(root, 'AGENTS.md'));
  expect((await notes()).map(({ topic, text, file, symbol }) => [topic, text, symbol ?? file])).toEqual([
    [undefined, 'Run the tests like this:\nnpm test', null],
    ['Never', 'Change the wording in `toReceipt()`.', 'toReceipt'],
    ['Never', 'Call `pay` or `checkout()` with `TAX` added.\nNot even in tests.', null],
    ['Never', 'Do not import these: `src/gateway.ts`', 'src/gateway.ts'],
  ]);
  expect(await importNotes(join(root, 'AGENTS.md'))).toMatchObject({ added: 0, known: 4 });
});

test('a paragraph keeps all the headings above it, and text in tags is not lost', async () => {
  const document =
    '# Never\n## Git\n- Force a push.\n# Always\n不要导入：\n- lodash\n\n<!-- Hidden. -->\n<b>\nTest.\n</b>\n';
  const { root, importNotes, notes } = await notedProject(scratchTree({ ...SHOP, 'AGENTS.md': document }));
  await importNotes(join(root, 'AGENTS.md'));
  expect((await notes()).map(({ topic, text }) => [topic, text])).toEqual([
    ['Never > Git', 'Force a push.'],
    ['Always', '不要导入： lodash'],
    ['Always', 'Test.'],
  ]);
});

test.each([
  ['their id', '{"id":"1","text":"A."}', '{"id":"1","text":"B."}'],
  ['their text, under two topics', '{"topic":"Never","text":"A."}', '{"topic":"Always","text":"A."}'],
  ["their text, if one is the user's", '{"scope":"user","text":"A."}', '{"text":"A."}'],
])('two imported notes that share only %s are both kept, once', async (_, first, second) => {
  const { root, importNotes, notes } = await notedProject(
    scratchTree({ ...SHOP, 'a.jsonl': first, 'b.jsonl': second }),
  );
  for (const file of ['a.jsonl', 'b.jsonl', 'a.jsonl', 'b.jsonl']) await importNotes(join(root, file));
  expect(await notes()).toHaveLength(2);
});

test('what recall printed imports with its code and its time', async () => {
  const { remember, recall, notes } = await notedProject(scratchTree(SHOP));
  await remember('Auditors parse this.', { about: 'toReceipt' });
  await remember('Deploy on Mondays.');
  const other = await notedProject(scratchTree({ ...SHOP, 'saved.json': JSON.stringify(await recall()) }));
  await other.importNotes(join(other.root, 'saved.json'));
  expect(await other.notes()).toEqual(await notes());
});

test('a note is confirmed by repeating it as it was shown, on one line and after its topic', async () => {
  const { root, importNotes, remember, notes } = await notedProject(scratchTree({ ...SHOP, 'AGENTS.md': AGENTS }));
  await importNotes(join(root, 'AGENTS.md'));
  const before = await notes();
  await remember('Never: Change the wording in `toReceipt()`.', { about: 'toReceipt' });
  await remember('Run the tests like this: npm test');
  expect(await notes()).toEqual(before);
});

test("a note on new code that has taken a renamed function's name leaves that function its own", async () => {
  const { root, remember, notes } = await notedProject(scratchTree(SHOP));
  await remember('Audited.', { about: 'toReceipt' });
  writeTree(root, { 'src/stripe.ts': SHOP['src/stripe.ts'].replaceAll('toReceipt', 'slipFor') });
  await remember('Audited.', { about: 'slipFor' });
  writeTree(root, { 'src/stripe.ts': `${readFileSync(join(root, 'src/stripe.ts'), 'utf8')}function toReceipt() {}\n` });
  await remember('Audited.', { about: 'toReceipt' });
  expect((await notes()).map(({ symbol }) => symbol)).toEqual(['toReceipt', 'slipFor']);
});

test('a note that two branches confirmed is fresh on the code of each, once both sides of the conflict are kept', async () => {
  const { root, remember, notes } = await notedProject(scratchTree(SHOP));
  const confirm = () => remember('Auditors parse this.', { about: 'toReceipt', scope: 'repository' });
  const edit = (word: string) => writeTree(root, { 'src/stripe.ts': SHOP['src/stripe.ts'].replace('paid', word) });
  const file = `.clew-notes/${(await confirm()).note.id}.md`;
  const [first, sides] = [readFileSync(join(root, file), 'utf8'), [] as string[]];
  for (const word of ['settled', 'charged']) {
    writeTree(root, { [file]: first });
    edit(word);
    await confirm();
    sides.push(readFileSync(join(root, file), 'utf8').split('---\n')[1]!);
  }
  writeTree(root, { [file]: `---\n${sides.join('')}---\nAuditors parse this.\n` });
  for (const word of ['settled', 'charged']) {
    edit(word);
    expect(await notes()).toMatchObject([{ status: 'fresh', symbol: 'toReceipt' }]);
  }
});

test('a note by hand may be about ".", is told if it names several symbols, and has not moved when it is confirmed', () => {
  const root = initialised(
    scratchTree({
      ...SHOP,
      '.clew-notes/all.md': '---\nabout: .\n---\nDeploy on Mondays.\n',
      '.clew-notes/pay.md': '---\nabout: pay\n---\nSlow.\n',
      '.clew-notes/tax.md': '---\nAbout: TAX\n---\nIt is British.\n',
    }),
  );
  const run = (...args: string[]) => clew(root, args, { env: { CLEW_DATA_DIR: scratchTree() } });
  run('remember', 'It is British.', '--about', 'TAX');
  const { stdout, stderr } = run('recall', '--about', '.');
  expect(stdout).toMatch(
    /^tax {2}fresh {2}2\S+ {2}src\/cart.ts#TAX {2}in [^]*^all {2}fresh {2}undated {2}the project/m,
  );
  expect(stderr).toMatch(/The note pay is on no code. "pay" may be .*Stripe.pay/);
});

test("the names of a file's fields are not among its words, and a path may have a #", () => {
  const content = '---\nformat: 1\nabout: docs/c#.md\n---\nsketch: first\n';
  expect(searchedTextOf(content).split(/\s+/).filter(Boolean)).toEqual(['docs/c#.md', 'sketch:', 'first']);
  expect(parseNoteFile(content, 'a', 'repository')).toMatchObject({ files: ['docs/c#.md'], symbol: undefined });
});

test('a topic has a limit, as a text has', () => {
  expect(() => parseNoteFile(`---\ntopic: ${'a'.repeat(201)}\n---\nA.`, 'a', 'repository')).toThrow('topic is over');
});

test("a project's note keeps the hash that the first release reads, wherever it has been kept", async () => {
  const { remember, exportNotes } = await notedProject(scratchTree(SHOP));
  await remember('It is British.', { about: 'TAX', scope: 'repository' });
  await remember('It is British.', { about: 'TAX', scope: 'project' });
  const [record] = (await exportNotes()).notes;
  const unsent = noteFileText(parseExport(JSON.stringify(record))[0]!);
  expect(parseNoteFile(unsent, 'a', 'project')).toMatchObject({ hash: expect.stringMatching(/^\w{64}$/), lines: 1 });
});
