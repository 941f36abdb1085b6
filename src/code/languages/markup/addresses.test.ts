import fc from 'fast-check';
import { expect, test } from 'vitest';
import { name } from '../../facts/expr.ts';
import { FactsBuilder } from '../../facts/facts-builder.ts';
import { noteAddresses } from './addresses.ts';

function spelled({ op, form, text, operands }) {
  if (form) return spelled(form);
  if (op === 'call') return [operands[0].text, ...operands.slice(1).map(spelled)].join(' ');
  if (op === 'named') return `${text}=${spelled(operands[0])}`;
  if (op === 'joined') return operands.map(spelled).join('');
  return op === 'literal' ? text : `{${text}}`;
}

function addressesOf(text: string): string[] {
  const islands = [...text.matchAll(/<%=?(.*?)%>/g)].map(({ 0: whole, 1: code, index }) => ({
    start: index,
    end: index + whole.length,
    value: whole[2] === '=' ? name(code.trim(), 0) : undefined,
  }));
  const facts = new FactsBuilder(text.split('\n').length);
  noteAddresses(facts, text, islands);
  return facts.references.map(({ line, expr }) => `${line} ${spelled(expr)}`);
}

test('an address is made of its text and of what the code within it prints', () => {
  const page = [
    '<A class="x" HREF="/orders/<%= f("a>b") %>?a=1&amp;b=2">',
    '<a href="#top"> <a href=/help> <p data-id="4"> <p data-url="/poll">',
    '<!-- <a href="/old"> --> <script>"<a href=/code>"</script>',
    "<button <% if x %> hx-delete='<%= path %>' <% end %>>",
  ];
  expect(addressesOf(page.join('\n'))).toEqual([
    '1 <a> href=/orders/{f("a>b")}?a=1&b=2',
    '2 <a> href=/help',
    '2 <p> data-url=/poll',
    '4 <button> hx-delete={path}',
  ]);
});

test('a hidden field changes the method of its form, which its buttons share', () => {
  const page = [
    '<form action="/a" method="post"><input type="hidden" name="_method" value="PUT">',
    '<div><button formaction="/b"></div></form>',
    '<form method="post"></form>',
  ];
  expect(addressesOf(page.join('\n'))).toEqual([
    '1 <form> action=/a method=PUT',
    '2 <button> formaction=/b method=PUT',
    '3 <form> method=post',
  ]);
});

test('any text is read', () => {
  const piece = fc.constantFrom(...'<a|<form|</form|<script| href=| formaction=|"|\'|>|/|<%=|%>|<!--|\n|x'.split('|'));
  const texts = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(texts, (text) => addressesOf(text).length <= text.split('<').length),
    { seed: 1, numRuns: 2000 },
  );
});
