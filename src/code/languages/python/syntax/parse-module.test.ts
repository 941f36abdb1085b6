import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../../test/support/indexed.ts';
import { FactsBuilder } from '../../../facts/facts-builder.ts';
import { loadExtractor } from '../extractor.ts';
import { parseModule } from './parse-module.ts';

const extract = await loadExtractor();

const SAMPLE = String.raw`"""A module.

With "quotes" and a \
continued line."""
from __future__ import annotations
import a.b as c, d
from . import (e as f, g,)
from ...h.i import *
from typing import Callable, Generic, TypeVar

T = TypeVar('T', bound='Base')
__all__ = ['Base', 'run']; LIMIT = 0x1f + 1.5e-3j

class Base(Generic[T], metaclass=c.Meta): pass

@d.register(1)
class Shape(Base[T]):
	size: int | None = 1  # Tabs count too.
	async def größe(self, a, b: 'list[Shape]', /, c=1, *, e: Callable[[T], d.E] = f, **g) -> dict[str, T]:
		self.x, (self.y, z) = w = await a.b(c), [k.m() for k, _ in b if k async for n in k]
		return {**g, a: lambda p, *q, r=f(): p.s() if q else r.t()}

def run(shape: Shape, *rest):
    global LIMIT
    if not isinstance(shape, Shape) or (n := f(shape)) is not None: return
    elif a < g() <= -b ** -f() not in rest[1:, ::g()]:
        raise f() from g()
    else:
        LIMIT += 1
    for one, two in f(), g():
        continue
    else: del rest[0], shape.size
    while \
            f(x for x in rest): break
    try:
        with f() as handle, g() as (left, right): handle.close()
        with (Shape() as first, g()): first.größe()
    except (Base, Shape) as error:
        assert error.größe(), rb'\'{f()}'
    finally:
        yield from {f(), g()}
    return getattr(shape, f'visit_{f()!r:>{g()}}{{x}}\N{DASH}' 'more')(), {y: y for y in rest}

type Pair[K: Base = Shape, *Ts, **P] = dict[K, f"{f("a")}"]

async def pick[K](subject: K):
    match subject, 1:
        case [Shape(size=0 | 1) as one, *_], _ if f(one): one.größe()
        case {'a': d.E, **more}, (-1 | None): pass
    try: pass
    except* Base as group: print >>g, group
`;

function factsOf(text) {
  const facts = new FactsBuilder(text.split('\n').length);
  extract('m.py', text, facts);
  return facts;
}

/** The names that are called, in order. */
function callsIn(text) {
  const callees = factsOf(text).references.flatMap(({ kind, expr }) => (kind === 'call' ? expr.operands[0] : []));
  return callees.flatMap(({ op, text: name }) => (op === 'name' || op === 'member' ? name : [])).join(' ');
}

function outlineOf(text) {
  const [, ...declarations] = factsOf(text).declarations;
  return declarations.map(({ name, startLine, endLine }) => `${name} ${startLine}-${endLine}`).join(', ');
}

describe('valid code', () => {
  test('of every form has no error', () => {
    expect(parseModule(SAMPLE).hasError).toBe(false);
    expect(outlineOf(SAMPLE)).toContain('Shape 16-21, size 18-18, größe 19-21');
  });

  test.each([
    ['a call under a star', 'x = [*a()], {**b()}', 'a b'],
    ['a generator in a list', '[(a(x) for x in b())]', 'b a'],
    ['patterns', 'match a():\n  case B(c=[d, *_]) | None if e(): f()\n  case _:\n    g()', 'a e f g'],
    [
      'soft keywords as names',
      'match(a)\nmatch[0]: int = case()\ntype(x).y = exec(z)\nprint(type)',
      'match case exec print',
    ],
    ['type parameters', 'def f[T: int = str, *Ts, **P](x=a()): b()\nclass C[T](c()): pass', 'a c b'],
    ['quotes within a field', 'f"{a("x")!r:>{b()}} {f"{c()}"}"', 'a b c'],
    ['a field over several lines', 'f"{a(  # }\n  1)\n}"; b()', 'a b'],
    ['a raw string with a field', String.raw`rf'\N{a()}' f'\N{DASH}' t'{b()}'`, 'a b'],
    ['exception groups', 'try: a()\nexcept* b() as e: c()', 'a b c'],
    ['several exceptions without brackets', 'try: a()\nexcept b().B, c().C: pass', 'a b c'],
    ['Python 2’s print', 'print "%s" % a(), b(),\nprint >>c(), d()\nprint', 'a b c d'],
    ['Python 2’s exec and raise', 'exec a() in b()\nraise E, c()', 'a b c'],
    ['Python 2’s literals', 'x = `a()` <> ur"\\d" + b(0777L, 0xffL)', 'a b'],
    ['Python 2’s bindings', 'def f(x, (y, z)):\n  try: y()\n  except E, e: e(); a()', 'a'],
    ['async and await as names', 'def await(async=a()): b(async=await); x.async()', 'a b async'],
  ])('with %s gives its calls', (_, text, calls) => {
    expect([parseModule(text).hasError, callsIn(text)]).toEqual([false, calls]);
  });

  test('ends a definition at its last token, and not at a comment', () => {
    expect(outlineOf('def f():\n  pass\n  # Later.\n\nmatch 1:\n  case 1: pass\n')).toBe('f 1-2');
  });

  test('matches each part of a tuple with its own pattern', async () => {
    const graph = await indexed({
      'm.py':
        'class A:\n  def go(self): pass\nclass B:\n  def go(self): pass\ndef f():\n  match A(), B():\n    case _, b: b.go()\n',
    });
    expect(graph.callees('f')).toEqual(['m.py#A', 'm.py#B', 'm.py#B.go']);
  });
});

describe('an error costs no more than its statement', () => {
  test.each([
    ['an unclosed bracket', 'x = a(1, [b(),\ny = c()\nz = 1', 'x 1-1, y 2-2, z 3-3', 'b a c'],
    ['an unclosed heading', 'def f(x,\n  return a()\ndef g(x:\n  b()', 'f 1-2, g 3-4', 'a b'],
    ['a closer too many', 'x = a())]\ny = b()', 'x 1-1, y 2-2', 'a b'],
    ['an unclosed string', 'x = a("open\ny = b()', 'x 1-1, y 2-2', 'a b'],
    ['an unclosed docstring', 'def f():\n  """Open\n  a()\ndef g(): b()', 'f 1-3, g 4-4', 'a b'],
    ['an unclosed field', 'x = f"{a()"\ny = b()', 'x 1-1, y 2-2', 'a b'],
    ['a missing colon', 'class A\n  def f(self)\n    a()', 'A 1-3, f 2-3', 'a'],
    ['a missing block', 'def f():\ndef g(): a()', 'f 1-1, g 2-2', 'a'],
    ['a missing name', 'def (x):\n  y = 1\nz = a(b.)', 'z 3-3', 'a'],
    ['a missing comma', 'x = [a() b(), $ c()]', 'x 1-1', 'a b c'],
    ['a stray indent', 'x = 1\n    y = a()\nz = 2', 'x 1-1, y 2-2, z 3-3', 'a'],
    ['an uneven dedent', 'class A:\n    def f(s):\n        a()\n   def g(s): b()', 'A 1-4, f 2-3, g 4-4', 'a b'],
    ['a clause on its own', 'else:\n  a()\n@b()\nx = 1', 'x 4-4', 'a b'],
    ['an unfinished import', 'from a import\nimport\nfrom\nx = b()', 'x 4-4', 'b'],
    ['a notebook’s commands', '%time a()\n!pip install b\nx = c()', 'x 3-3', 'a c'],
  ])('for %s', (_, text, outline, calls) => {
    expect([parseModule(text).hasError, outlineOf(text), callsIn(text)]).toEqual([true, outline, calls]);
  });

  test('a merge conflict gives both sides if they fit together, and else the first', () => {
    const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> topic\n`;
    expect(outlineOf(conflict('def f(): pass', 'def g(): pass'))).toBe('f 2-2, g 4-4');
    expect(outlineOf(`${conflict('def f(a):', 'def f(b):')}  pass\n`)).toBe('f 2-6');
  });

  const MANY = 20_000;
  test.each([
    ['signs', `${'-'.repeat(MANY)}1`],
    ['brackets', `${'[('.repeat(MANY)}k=1${')]'.repeat(MANY)}`],
    ['unclosed brackets', '(\n'.repeat(MANY)],
    ['calls', `${'f('.repeat(MANY)}${')'.repeat(MANY)}`],
    ['a chain', `a${'.b()'.repeat(MANY)}`],
    ['a path', `a${'.b'.repeat(MANY)}()`],
    ['chains in brackets', `${'('.repeat(150)}a${`${' | a'.repeat(150)})`.repeat(150)}`],
    ['assignments', `${'x = '.repeat(MANY)}1`],
    ['conditionals', `${'a if b else '.repeat(MANY)}1`],
    ['lambdas', `${'lambda: '.repeat(MANY)}1`],
    ['strings', 'f"{'.repeat(MANY)],
    ['format specifiers', `f"{a:${'{a:'.repeat(MANY)}`],
    ['blocks', `1${Array.from({ length: 2000 }, (_, depth) => `\n${' '.repeat(depth)}if a:`).join('')} pass`],
  ])('for too deep %s', (_, deep) => {
    const text = `def f(): before()\nx = ${deep}\ndef g(): after()\n`;
    expect(outlineOf(text).replaceAll(/ [\d-]+/g, '')).toMatch(/^f, (?:x, )+g$/);
    expect(callsIn(text)).toMatch(/before after$/);
  });

  test('a very long sum keeps every call', () => {
    const names = Array.from({ length: 1000 }, (_, at) => `f${at}`);
    expect(callsIn(`x = ${names.join('() + ')}()`)).toBe(names.join(' '));
  });
});

describe('damaged text', () => {
  const piece = fc.constantFrom(
    ...String.raw`( ) [ ] { } " ' f" \ : , . * ** = := -> @ ; ! # x 1`.split(' '),
    ...'if else for in as not lambda def class import from match case type with except async await yield'
      .split(' ')
      .map((keyword) => ` ${keyword} `),
    '\n',
    '\n ',
    '\n    ',
    '\0',
    '"""',
  );
  const noise = (maxLength) => fc.array(piece, { maxLength, size: 'max' }).map((pieces) => pieces.join(''));

  function expectSoundFacts(text) {
    const [file, ...declarations] = factsOf(text).declarations;
    const isSound = ({ name, startLine, line, endLine }) =>
      name !== '' && 1 <= startLine && startLine <= line && line <= endLine && endLine <= file.endLine;
    expect(declarations.filter((declaration) => !isSound(declaration))).toEqual([]);
    return declarations;
  }

  test('gives sound facts, and keeps the definitions before and after it', () => {
    const damage = fc.property(fc.nat(SAMPLE.length), fc.nat(12), noise(3), (at, length, inserted) => {
      const damaged = SAMPLE.slice(0, at) + inserted + SAMPLE.slice(at + length);
      const declarations = expectSoundFacts(`def before(): pass\n${damaged}\n\ndef after(): pass\n`);
      const outer = declarations.filter(({ name, parent }) => parent === 0 && (name === 'before' || name === 'after'));
      expect(outer).toHaveLength(2);
    });
    fc.assert(damage, { seed: 1, numRuns: 600 });
  });

  test('gives sound facts when it is noise alone', () => {
    fc.assert(
      fc.property(noise(30), (text) => void expectSoundFacts(text)),
      { seed: 1, numRuns: 5000 },
    );
  });
});
