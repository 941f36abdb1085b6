import { describe, expect, test } from 'vitest';
import type { Expr } from '../../facts/expr.ts';
import { FactsBuilder } from '../../facts/facts-builder.ts';
import { languageOf } from '../registry.ts';

const BRACKETS: Readonly<Record<string, string>> = { tuple: '[,]', record: '{,}', union: '(|)', joined: '<+>' };

function shown(expr: Expr): string {
  const { op, text, operands } = expr.form ?? expr;
  const [first, ...rest] = operands.map(shown);
  const [open, between, close] = BRACKETS[op] ?? '';
  if (open) return open + [first, ...rest].join(between) + close;
  if (op === 'literal') return `'${text}'`;
  if (op === 'call') return `${first}(${rest.join()})`;
  return { named: `${text}=${first}`, member: `${first}.${text}`, name: text }[op as string] ?? '?';
}

async function written(path: string, text: string, kind: string): Promise<string[]> {
  const facts = new FactsBuilder(text.split('\n').length);
  await (
    await languageOf(path, text)!.loadExtractor()
  )(path, text, facts);
  facts.finish();
  return facts.references.filter((reference) => reference.kind === kind).map(({ expr }) => shown(expr));
}

describe('Go', () => {
  test.each([
    ['send(base + "/a\\x41" + `\\n`)', "send(<base+'/aA'+'\\n'>)"],
    ['send(fmt.Sprintf("/a/%s/%[1]d/100%%", id))', "send(<'/a/'+id+'/'+id+'/100%'>)"],
    ['send(path.Join(base, "a", "/b"))', "send(<base+'/'+'a'+'/b'>)"],
    ['url := "/a"; if ok { url += "/b" }; send(url)', "send(<'/a'+'/b'>)"],
    ['var url string; if ok { url = "/a" } else { url = "/b" }; send(url)', "send(('/a'|'/b'))"],
    ['send([]string{"GET"}, map[string]int{"k": 1}, Config{Path: "/a"})', "send(['GET'],{k='1'},{Path='/a'})"],
    ['request, err := build("/a"); send(request)', "send(build('/a'))"],
  ])('%s', async (body, call) => {
    const text = `package p\nimport ("fmt"; "path")\nfunc f() { ${body} }`;
    expect((await written('a.go', text, 'call')).at(-1)).toBe(call);
  });

  test("a field's tags are its annotations, and a function's results are only its own", async () => {
    const text = `package p
      type User struct { Name string \`json:"name" gorm:"column:nick;default:\\"x\\""\` }
      func view() (string, error) { run(func() string { return "inner" }); return "index", nil }`;
    expect(await written('a.go', text, 'annotation')).toEqual(["json('name')", `gorm('column:nick;default:"x"')`]);
    expect(await written('a.go', text, 'result')).toEqual(["'index'"]);
  });
});

describe('Rust', () => {
  test.each([
    ['send(&format!("{BASE}/a/{}/{{{key}}}", id, key = "k"));', "send(<BASE+'/a/'+id+'/{'+'k'+'}'>)"],
    ['send(concat!("/a", r#"/"b""#).to_string());', `send(<'/a'+'/"b"'>)`],
    ['let mut url = String::from("/a\\u{41}"); url.push_str("/b"); send(url);', "send(<'/aA'+'/b'>)"],
    ['routes![index, users::show];', 'routes(index,users.show)'],
    ['query_as!(User, "select (1)", id as i32);', "query_as(User,'select (1)',?)"],
    ['query!("select $1", parse(id));', "query('select $1',parse(id))"],
  ])('%s', async (body, call) => {
    expect((await written('a.rs', `fn f() { ${body} }`, 'call')).at(-1)).toBe(call);
  });

  test("attributes have their arguments, and a macro's own syntax is kept as text", async () => {
    const text = `#[inline] #[web::route("/a", method = "GET", tags(a, ["b"]))] fn f() -> &str { let g = || return "inner"; "view" }
      table! { users (id) { id -> Int4, } }`;
    expect(await written('a.rs', text, 'annotation')).toEqual(["web.route('/a',method='GET',tags(a,['b']))"]);
    expect(await written('a.rs', text, 'result')).toEqual(["'view'"]);
    expect(await written('a.rs', text, 'call')).toEqual(["table(' users (id) { id -> Int4, } ')"]);
  });

  test('any tokens may be given to an attribute or a macro', async () => {
    const tokens = [
      'a',
      '::',
      '.',
      ',',
      '=',
      '=>',
      '&',
      '"x"',
      '"\\u{',
      'r#"',
      '(',
      ')',
      '[',
      ']',
      '\n',
      '1',
      ';',
      "'",
    ];
    let seed = 7;
    const next = (): string => tokens[(seed = (seed * 48_271) % 2_147_483_647) % tokens.length]!;
    for (let round = 0; round < 400; round++) {
      const soup = Array.from({ length: round % 12 }, next).join('');
      const text = `fn first() { g(); }\n#[m(${soup})] fn f() { format!(${soup}); }`;
      expect(await written('a.rs', text, 'call')).toContain('g()');
    }
  });
});
