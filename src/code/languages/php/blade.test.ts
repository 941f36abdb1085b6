import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';
import { FactsBuilder } from '../../facts/facts-builder.ts';
import { blade, php } from './language.ts';

const CODE = `<?php namespace App;
class Cat { /** @return Cat[] */ static function all() {} function name() {} function age() {} }
class Dog { function name() {} function age() {} }`;

async function callsIn(template) {
  const files = { 'code.php': CODE, 'price.php': '<?php function price() {}', 'a.blade.php': template };
  const calls = (await indexed(files)).edges.filter(({ from, kind }) => from.key === 'a.blade.php' && kind === 'calls');
  return calls.map(({ to, line }) => `${line} ${to.qualifiedName}`).toSorted();
}

test('echoes, directives, blocks and bound attributes are code on their own lines', async () => {
  const calls = await callsIn(`@use('App\\Cat') @inject('dog', 'App\\Dog')
    @forelse (Cat::all() as $cat)
      <b @if($cat->age() > 1 && ')') hidden @endif>{{ $cat->name() }}</b>
    @empty @can('feed') {!! $dog->name() !!} @else @endcan @endforelse
    @php
      $other = $dog; // a note @endphp <x-tag :age="$other->age()" />
    @icon(price())`);
  expect(calls).toEqual(['2 Cat.all', '3 Cat.age', '3 Cat.name', '4 Dog.name', '6 Dog.age', '7 price']);
});

test('comments, escapes, styles and the attributes of scripts are no code', async () => {
  const calls = await callsIn(`{{-- {{ price() }}
    --}} @{{ price() }} @@if(price()) @verbatim {{ price() }} @endverbatim me@price(price())
    <style>@media (max-width: 1px) {}</style> <a @click="price()" :title="price()">
    {{ price() }}`);
  expect(calls).toEqual(['4 price']);
});

test.each([
  [
    'a template',
    blade,
    ['{{', '}}', '{{--', '@if', '@php', '@endphp', '(', ')', 'f()', '\n', "'", '<x-a :b="', '">', '<?php'],
  ],
  [
    'a doc comment',
    php,
    ['<?php /** ', '\n * @A(', '@B', '"', '{', '}', '=', ',', ')', 'C::class', '\n', ' */ class D {}'],
  ],
])('any mixture of the parts of %s gives references within the file', async (_, language, parts) => {
  const extract = await language.loadExtractor();
  const property = fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 30 }), (pieces) => {
    const text = parts[0] + pieces.join('') + parts.at(-1);
    const facts = new FactsBuilder(text.split('\n').length);
    extract('a.php', text, facts);
    for (const { line } of facts.references) expect(line).toBeLessThanOrEqual(text.split('\n').length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
