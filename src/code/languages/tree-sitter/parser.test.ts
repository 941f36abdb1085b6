import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { Parser } from 'web-tree-sitter';
import { loadParser } from './parser.ts';
import { loadGrammar } from './runtime.ts';
import { outlineOf } from './syntax-node.ts';

const GAP = `\n`.repeat(20) + ' '.repeat(300);

const SAMPLES = {
  bash: 'source ./lib.sh\n# note\nrun() {\n  local a="é $1" b=$(date)\n  cat <<EOF\n$a 😀\nEOF\n}\ncase $1 in a|b) run x ;; esac\n',
  c_sharp:
    'using A.B;\nnamespace N;\n// é\npublic class C<T> : D where T : new() {\n  int P { get; } = 1;\n  async Task M(int a = 2) => await F($"{a}😀", x => x?.Y);\n}\n',
  dart: "import 'a.dart' as b;\n// é\nclass C<T> extends D with E {\n  final int f;\n  C(this.f);\n  Future<T?> g({int h = 1}) async => i?.j((k) => '$k😀');\n}\n",
  go: 'package a\nimport b "c/d"\n// é\ntype S[T any] struct { b.E; x, y int }\nfunc (s *S[T]) F(a ...int) (n int, err error) {\n  for _, v := range a { n += v }\n  return g(`😀\n`), nil\n}\n',
  java: 'package a;\nimport static b.C.*;\n/** é */\n@D(e = 1) public final class F<T> extends G implements H {\n  static int[] i(T t, int... j) { return k(x -> x + 1, F::new, "😀"); }\n}\n',
  kotlin:
    'package a\nimport b.C as D\n// é\ndata class E(val f: Int = 1) : G(), H {\n  override fun <T> T.i(j: (T) -> Unit): String? = k?.let { "${it}😀" }\n}\n',
  php: '<p><?php\nnamespace A;\nuse B\\{C, D as E};\n// é\nfinal class F extends C {\n  public static function g(?int $h = 1): self { return new static(fn($x) => "$x😀"); }\n}\n?></p>\n',
  ruby: 'require "a"\n# é\nmodule B\n  class C < D::E\n    def self.f(g, h: 1, &i)\n      g&.each { |x| j <<~T }\n        #{h} 😀\n      T\n    end\n  end\nend\n',
  rust: 'use a::{b, c as d};\n/// é\n#[derive(E)]\npub struct F<T>(T);\nimpl<T: G> H for F<T> {\n  async fn i(&mut self) -> J { k!(1, "😀"); self.0.l::<u8>(|x| x + 1).await? }\n}\n',
  swift:
    'import A\n// é\nfinal class B<T>: C, D {\n  var e: [Int]? = nil\n  func f(_ g: T, h i: Int = 1) async throws -> T? { try j(g) { $0 + "\\(i)😀" } }\n}\n',
};

function describeCopy(node) {
  const { type, start, end, line, endLine, fieldName, tokenBefore, hasError, tokens } = node;
  for (const part of node.parts) expect(part.parent).toBe(node);
  return {
    type,
    start,
    end,
    line,
    endLine,
    fieldName,
    tokenBefore,
    hasError,
    tokens,
    parts: node.parts.map(describeCopy),
  };
}

/** The same description, from the public API. */
function describeCursor(cursor, text, tokenBefore = '') {
  const { nodeType: type, startIndex: start, endIndex: end } = cursor;
  const description = {
    type,
    start,
    end,
    line: cursor.startPosition.row + 1,
    endLine: cursor.endPosition.row + (end > start && text[end - 1] === '\n' ? 0 : 1),
    fieldName: cursor.currentFieldName ?? '',
    tokenBefore,
    hasError: cursor.currentNode.hasError,
    tokens: [],
    parts: [],
  };
  if (!cursor.nodeIsNamed || !cursor.gotoFirstChild()) return description;
  let lastToken = '';
  do {
    const { nodeType, nodeIsNamed } = cursor;
    if (nodeIsNamed && /comment$|^line_continuation$/.test(nodeType)) continue;
    if (nodeIsNamed || cursor.currentFieldName) description.parts.push(describeCursor(cursor, text, lastToken));
    if (!nodeIsNamed) description.tokens.push(nodeType);
    lastToken = nodeIsNamed ? '' : nodeType;
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return description;
}

describe.each(Object.keys(SAMPLES))('the copy of a %s tree', (grammar) => {
  const sample = SAMPLES[grammar];

  async function comparer() {
    const ours = await loadParser(grammar);
    const theirs = new Parser().setLanguage((await loadGrammar(grammar)).language);
    return (text) => {
      const tree = theirs.parse(text);
      expect(describeCopy(ours.parse(text))).toEqual(describeCursor(tree.walk(), text));
      tree.delete();
    };
  }

  test('equals what the public cursor gives', async () => {
    const compare = await comparer();
    for (const text of ['', sample, GAP + sample + GAP + sample, sample.repeat(40)]) compare(text);
  });

  test('equals it for broken text too', async () => {
    const compare = await comparer();
    const position = fc.nat(sample.length);
    const damage = fc.tuple(position, position, fc.constantFrom('', '(', '}', '"', '\0', '§', ' if ', GAP));
    fc.assert(
      fc.property(damage, ([from, to, noise]) => compare(sample.slice(0, from) + noise + sample.slice(to))),
      { seed: 1, numRuns: 60 },
    );
  });
});

test('a node offers its fields, children and tokens', async () => {
  const root = (await loadParser('java')).parse('class A {\n  static int b = 1 + /* two */ 2, c;\n}');
  const field = root.child('class_declaration').field('body').children[0];
  const sum = field.field('declarator').after('=');
  expect(field.child('modifiers').has('static')).toBe(true);
  expect(field.has('static')).toBe(false);
  expect(field.fields('declarator').map((node) => node.field('name').text)).toEqual(['b', 'c']);
  expect(sum.field('operator').type).toBe('+');
  expect(outlineOf(sum)).toBe(
    'value: binary_expression +\n  left: decimal_integer_literal "1"\n  right: decimal_integer_literal "2"',
  );
});

test('a node is found by each of the fields that it fills', async () => {
  const root = (await loadParser('swift')).parse('func a() -> B {}');
  const returned = root.children[0].field('return_type');
  expect([returned.text, returned.fieldName]).toEqual(['B', 'name']);
});

test('a parse that takes too many steps is given up, and the next starts afresh', async () => {
  const parser = await loadParser('ruby');
  expect(() => parser.parse('a = b(c)\n'.repeat(5000), 100)).toThrow('too tangled');
  expect(parser.parse('def d; end').children.map((node) => node.type)).toEqual(['method']);
});

test('a scanner that rereads the rest of the text at every token is given up too', async () => {
  const parser = await loadParser('go');
  expect(() => parser.parse('"${ /* <<A\n'.repeat(3000))).toThrow('too tangled');
});

test('ordinary code is far within its allowance, even where the scanner rereads each line', async () => {
  const text = 'sub f { my $a = g($b, 1); }\n'.repeat(200);
  expect((await loadParser('perl')).parse(text, 0.07 * text.length).children).toHaveLength(200);
});

test('a pause in the middle of a parse costs nothing', async () => {
  const parser = await loadParser('go');
  let now = 0;
  const clocks = [performance, Date].map((clock) => vi.spyOn(clock, 'now').mockImplementation(() => (now += 60_000)));
  try {
    expect(parser.parse('func a() { b(1) }\n'.repeat(5000)).children).toHaveLength(5000);
  } finally {
    for (const clock of clocks) clock.mockRestore();
  }
});

test('what is nested too deeply is cut off, and what follows it is kept', async () => {
  const parser = await loadParser('ruby');
  const [deep, after] = parser.parse(`a = ${'[\n'.repeat(50_000)}${']'.repeat(50_000)}\ndef b; end`).children;
  let innermost = deep;
  while (innermost.children.length > 0) innermost = innermost.children.at(-1);
  expect(innermost.type).toBe('ERROR');
  const { line, start, text } = innermost.parent;
  expect([start, text.at(0), text.at(-1)]).toEqual(['a = '.length + '[\n'.length * (line - 1), '[', ']']);
  expect([after.field('name').text, after.line]).toEqual(['b', 50_002]);
});

describe('a merge conflict', () => {
  const functionsOf = (root) => root.children.map((node) => `${node.field('name').text}:${node.line}`);

  test('gives both sides when they parse together, and never the common ancestor', async () => {
    const text =
      'func a() {}\n<<<<<<< HEAD\nfunc b() {}\n||||||| base\nfunc c() {}\n=======\nfunc d() {}\n>>>>>>> topic\n';
    const root = (await loadParser('go')).parse(text);
    expect(functionsOf(root)).toEqual(['a:1', 'b:3', 'd:7']);
  });

  test('gives the first side when they do not', async () => {
    const text = '<<<<<<< HEAD\nfunc a() {\n=======\nfunc b() {\n>>>>>>> topic\n}\nfunc c() {}\n';
    expect(functionsOf((await loadParser('go')).parse(text))).toEqual(['a:2', 'c:7']);
  });
});
