import { expect, test } from 'vitest';
import type { Expr } from '../../../facts/expr.ts';
import { FactsBuilder } from '../../../facts/facts-builder.ts';
import { extractScript } from '../extractor.ts';

function factsOf(text: string): FactsBuilder {
  const facts = new FactsBuilder(text.split('\n').length);
  extractScript('sample.tsx', text, facts);
  facts.finish();
  return facts;
}

function printed(expr: Expr): string {
  const { op, text, operands } = expr.form ?? expr;
  const parts = operands.map(printed);
  if (op === 'literal') return `'${text}'`;
  if (op === 'joined') return parts.join('+');
  if (op === 'union') return `(${parts.join('|')})`;
  if (op === 'tuple') return `[${parts.join()}]`;
  if (op === 'record') return `{${parts.join()}}`;
  if (op === 'named') return `${text}:${parts[0]}`;
  if (op === 'member') return `${parts[0]}.${text}`;
  if (op === 'call') return `${parts[0]}(${parts.slice(1).join()})`;
  return op === 'name' ? text : '?';
}

const referencesIn = (text: string, kind: string): string[] =>
  factsOf(text).references.flatMap((reference) => (reference.kind === kind ? printed(reference.expr) : []));

test.each([
  ['send(`/a/${id}\\x41`)', "send('/a/'+id+'A')"],
  ["send(base + '/a' + 1)", "send(base+'/a'+'1')"],
  ['send(count + 1)', 'send(?)'],
  ["let url = '/a'; url += id; send(url)", "send('/a'+id)"],
  ["let url: string = '/a'; if (id) url = '/b'; send(url)", "send(('/a'|'/b'))"],
  ['let page = 0; send(page)', 'send(?)'],
  ["send(['a', id].join('/'))", "send('a'+'/'+id)"],
  ["send('/a/{id}/b'.replace(`{${'id'}}`, id))", "send('/a/'+id+'/b')"],
  ["send(new URL('/a', base).toString())", "send('/a')"],
  ["send({ ...rest, method: 'PUT', retry: true } as Init)", "send({...:rest,method:'PUT',retry:'true'})"],
  ["const init = { method: 'PUT' }; if (id) init.method = 'POST'; send(init)", "send({method:('PUT'|'POST')})"],
  ['sql`select ${id}`', "sql('select '+id)"],
  ['<Page path="/a" className="wide"><Part /></Page>', "Page({path:'/a',children:[Part({})]})"],
])('%s keeps how its arguments were written', (code, form) => {
  expect(referencesIn(`function run() { ${code} }`, 'call').at(-1)).toBe(form);
});

test('addresses in markup, directives and the environment are notations', () => {
  const code = `'use server';
    const { PORT } = process.env;
    const page = <form action="/save" method="post"><p>{import.meta.env.NAME}{table['key']}</p></form>;
    location.href = link.dataset.nextUrl;`;
  expect(referencesIn(code, 'notation')).toEqual([
    '<use server>()',
    "process.env.[index]('PORT')",
    "<form>(action:'/save',method:'post')",
    "import.meta.env.[index]('NAME')",
    "table.[index]('key')",
    "link.dataset.[index]('nextUrl')",
    "<a>(href:link.dataset.[index]('nextUrl'))",
  ]);
});

test('decorators are annotations of what they stand before', () => {
  const { references, declarations } = factsOf("@Table('cats') class Cat { @Bare find(@Param('id') id) {} }");
  const annotations = references.filter(({ kind }) => kind === 'annotation');
  expect(annotations.map(({ from, text, expr }) => [declarations[from]!.name, text, printed(expr)])).toEqual([
    ['Cat', '', "Table('cats')"],
    ['find', '', 'Bare()'],
    ['find', 'id', "Param('id')"],
  ]);
});
