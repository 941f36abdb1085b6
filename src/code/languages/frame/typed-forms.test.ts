import { describe, expect, test } from 'vitest';
import type { Expr } from '../../facts/expr.ts';
import { FactsBuilder } from '../../facts/facts-builder.ts';
import { languageOf } from '../registry.ts';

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

/** The references of one kind, each after the parameter that it concerns. */
async function referencesIn(path: string, text: string, kind: string): Promise<string[]> {
  const facts = new FactsBuilder(text.split('\n').length);
  const extract = await languageOf(path, text)!.loadExtractor();
  await extract(path, text, facts);
  facts.finish();
  return facts.references.flatMap((one) => (one.kind === kind ? `${one.text} ${printed(one.expr)}`.trim() : []));
}

describe('Java', () => {
  test.each([
    ['send(BASE + "/a\\u0041" + id);', "send(BASE+'/aA'+id)"],
    ['send(count + 1);', 'send(?)'],
    ['String url = "/a"; url += id; send(url);', "send('/a'+id)"],
    ['String url = "/a"; if (id) url = "/b"; send(url);', "send(('/a'|'/b'))"],
    ['String url = null; url = "/b"; send(url);', "send('/b')"],
    ['send(id ? "/a" : "/b");', "send(('/a'|'/b'))"],
    ['send(String.format("/a/%s/%1$d", id));', "send('/a/'+id+'/'+id)"],
    ['send("""\n    select a\n      from b\n    """);', "send('select a\n  from b')"],
    ['send(List.of("a", 1L), Map.of("k", true), Owner.class);', "send(['a','1'],{k:'true'},Owner)"],
  ])('%s', async (body, call) => {
    expect((await referencesIn('A.java', `class A { void f() { ${body} } }`, 'call')).at(-1)).toBe(call);
  });

  test('keeps annotations, initialisers and what a method itself returns', async () => {
    const text = `class A {
      static final String P = "/p";
      String name = "";
      @a.M(value = {"x", P}, inner = @I(1)) String f(@Q("id") int id) { run(() -> { return "inner"; }); return "view"; }
    }`;
    expect(await referencesIn('A.java', text, 'annotation')).toEqual(["a.M(value:['x',P],inner:I('1'))", "id Q('id')"]);
    expect(await referencesIn('A.java', text, 'result')).toEqual(["'view'", "'/p'"]);
  });
});

describe('Kotlin', () => {
  test.each([
    ['send("$base/a/${owner.id}\\$x")', "send(base+'/a/'+owner.id+'$x')"],
    ['var url: String = "/a"\nurl += id\nsend(url)', "send('/a'+id)"],
    ['send(if (id) "/a" else "/b")', "send(('/a'|'/b'))"],
    ['send("""\n  select a\n  """.trimIndent())', "send('select a')"],
    ['send(listOf("a"), mapOf("k" to 1), Owner::class.java)', "send(['a'],{k:'1'},Owner)"],
  ])('%s', async (body, call) => {
    expect((await referencesIn('a.kt', `fun f() {\n${body}\n}\n`, 'call')).at(-1)).toBe(call);
  });

  test('keeps annotations and results', async () => {
    const text = `class A(@field:V("\\\${a.b}") val x: String) {
      @M(value = ["x"]) fun f(@Q id: Int): String = "view"
      fun g(): String { return "other" }
    }\n`;
    expect(await referencesIn('a.kt', text, 'annotation')).toEqual(["V('${a.b}')", "M(value:['x'])", 'id Q()']);
    expect(await referencesIn('a.kt', text, 'result')).toEqual(["'view'", "'other'"]);
  });
});

describe('C#', () => {
  test.each([
    ['Send($"{Base}a{{/{id,3:N}\\t");', "Send(Base+'a{/'+id+'\t')"],
    ['Send(@"a""b" + nameof(Owner.Name));', `Send('a"b'+'Name')`],
    ['var url = "/a"; url += id; Send(url);', "Send('/a'+id)"],
    ['Send(id ?? "/b", count - 1);', "Send((id|'/b'),count)"],
    ['Send(string.Format("/a/{0}", id));', "Send('/a/'+id)"],
    ['Send(["a"], new[] { 1 }, typeof(Owner));', "Send(['a'],['1'],Owner)"],
    ['Send(new Options { Path = "/a" }, new Dictionary<string, int> { ["k"] = 1 });', "Send({Path:'/a'},{k:'1'})"],
  ])('%s', async (body, call) => {
    expect((await referencesIn('A.cs', `class A { void F() { ${body} } }`, 'call')).at(-1)).toBe(call);
  });

  test('keeps attributes, subscripts and results', async () => {
    const text = `class A {
      const string P = "/p";
      [HttpGet("x", Name = P)] string F([FromBody] int id) => Config["A:B"] + items[0];
    }`;
    expect(await referencesIn('A.cs', text, 'annotation')).toEqual([
      "HttpGetAttribute('x',Name:P)",
      'id FromBodyAttribute()',
    ]);
    expect(await referencesIn('A.cs', text, 'notation')).toEqual(["Config.[index]('A:B')"]);
    expect(await referencesIn('A.cs', text, 'result')).toEqual(['?+?', "'/p'"]);
  });
});
