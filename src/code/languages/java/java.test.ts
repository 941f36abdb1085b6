import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

/** What a symbol calls, without the files' names. */
const callsOf = (graph, name) => graph.callees(name).map((key) => key.split('#')[1]);

async function callsIn(source, caller = 'go') {
  return callsOf(await indexed({ 'Main.java': source }), caller);
}

describe('names', () => {
  const tool = (pkg) => `package ${pkg}; public class Tool { public static void use() {} }`;
  const user = (imports, call = 'Tool.use()') => `package app; ${imports} class User { void go() { ${call}; } }`;

  test.each([
    ['a single import beats the package', user('import lib.Tool;'), ['lib/Tool.java#Tool.use']],
    ['the package beats a star import', user('import lib.*;'), ['app/Tool.java#Tool.use']],
    ['a full name beats an import', user('import lib.Tool;', 'app.Tool.use()'), ['app/Tool.java#Tool.use']],
    ['a static import', user('import static lib.Tool.use;', 'use()'), ['lib/Tool.java#Tool.use']],
    ['a static star import', user('import static lib.Tool.*;', 'use()'), ['lib/Tool.java#Tool.use']],
    ['an import from a library hides the package', user('import org.other.Tool;'), []],
    ['a variable hides a class', user('', 'String Tool = ""; Tool.use()'), []],
  ])('%s', async (_, source, expected) => {
    const graph = await indexed({
      'app/Tool.java': tool('app'),
      'lib/Tool.java': tool('lib'),
      'app/User.java': source,
    });
    expect(graph.callees('go')).toEqual(expected);
  });

  test('of several modules that declare a class, the nearest counts, and never a test', async () => {
    const graph = await indexed({
      'a/src/main/java/Tool.java': tool('app'),
      'b/src/main/java/Tool.java': tool('app'),
      'b/src/main/java/User.java': user(''),
      'c/src/test/java/Tool.java': tool('app'),
      'c/src/main/java/User.java': user(''),
    });
    expect(graph.callees('b/src/main/java/User.java#User.go')).toEqual(['b/src/main/java/Tool.java#Tool.use']);
    expect(graph.callees('c/src/main/java/User.java#User.go')).toEqual(['a/src/main/java/Tool.java#Tool.use']);
  });

  test('an inherited method hides that of the outer class, unless it is private', async () => {
    const source = `class Base { void shared() {} private void secret() {} }
      class Outer { void shared() {} void secret() {}
        class Inner extends Base { void go() { shared(); secret(); Outer.this.shared(); } } }`;
    expect(await callsIn(source)).toEqual(['Base.shared', 'Outer.secret', 'Outer.shared']);
  });

  test('local and anonymous classes have their own members', async () => {
    const graph = await indexed({
      'Main.java': `interface Job { void work(); } class Lamp { void on() {} }
        class Main { void go(String lamp) {
          class Local { void step() {} }
          new Local().step();
          Job job = new Job() { Lamp lamp; public void work() { lamp.on(); } };
          job.work(); } }`,
    });
    expect(callsOf(graph, 'go')).toEqual(['Job', 'Job.work', 'Main.go.Local', 'Main.go.Local.step']);
    expect(graph.reaches('Job.work', 'on')).toBe(true);
  });
});

describe('receivers', () => {
  const types = `import java.util.*; import java.util.function.*;
    class Cat { void purr() {} Cat kitten() { return this; } } class Engine { void purr() {} }
    class Box<T> { T open() { return null; } static <U> Box<U> of(U item) { return null; } }
    class CatBox extends Box<Cat> {} record Basket(Cat cat) {} interface Visitor<T> { void visit(T item); }`;

  test.each([
    ['var', 'var cat = new Cat(); cat.purr();'],
    ['a type argument of a base', 'new CatBox().open().purr();'],
    ['an inferred type argument', 'Box.of(new Cat()).open().purr();'],
    ['a bound', 'T bounded = null; bounded.purr();'],
    ['an array', 'Cat[][] rows = null; rows[0][1].purr();'],
    ['a loop over a map', 'Map<String, Cat> cats = null; for (var entry : cats.entrySet()) entry.getValue().purr();'],
    ['a stream', 'List<Cat> cats = null; cats.stream().map(Cat::kitten).filter(c -> true).findFirst().get().purr();'],
    ['an optional', 'Optional.of(new Cat()).map(c -> c.kitten()).ifPresent(c -> c.purr());'],
    ["a library's functional interface", 'Consumer<Cat> pet = cat -> cat.purr();'],
    ["the project's functional interface", 'Visitor<Cat> pet = cat -> cat.purr();'],
    ['a pattern variable', 'if (!(any instanceof Cat cat)) return; cat.purr();'],
    ['a record pattern', 'switch (any) { case Basket(Cat cat) -> cat.purr(); default -> {} }'],
    ["a record's accessor", 'new Basket(null).cat().purr();'],
    ['a cast', '((Cat) any).purr();'],
    ['a conditional', '(any == null ? null : new Cat()).purr();'],
    ['a resource', 'try (var cat = new Cat()) { cat.purr(); }'],
  ])('are typed through %s', async (_, body) => {
    const calls = await callsIn(`${types} class Main { <T extends Cat> void go(Object any) { ${body} } }`);
    expect(calls.filter((name) => name.endsWith('purr'))).toEqual(['Cat.purr']);
  });

  test("a library's method is not the project's namesake", async () => {
    const source = `import java.io.Writer; import java.util.List;
      class Log extends Writer { void add(String line) {} void write(Log other) {}
        void go(List<String> lines) { lines.add("a"); write("b"); write("b", 0, 1); } }`;
    expect(await callsIn(source)).toEqual([]);
  });

  test('Lombok accessors lead to their fields', async () => {
    const source = `import lombok.Data; class Cat { void purr() {} } @Data class Owner { private Cat cat; }
      class Main { void go(Owner owner) { owner.getCat().purr(); } }`;
    expect(await callsIn(source)).toEqual(['Cat.purr', 'Owner.cat']);
  });
});

describe('overloads', () => {
  test.each([
    ['long', 'Integer', '1', 'long'],
    ['Object', 'Integer', '1', 'Integer'],
    ['int', 'long', '1L', 'long'],
    ['double', 'float', '1', 'float'],
    ['int', 'String', '1 + "a"', 'String'],
    ['int', 'char', "'a'", 'char'],
    ['int', 'String', 'null', 'String'],
    ['Object', 'String', 'null', 'String'],
    ['String...', 'String', '"a"', 'String'],
    ['String', 'String...', '"a", "b"', 'String...'],
    ['String', 'String...', 'new String[0]', 'String...'],
    ['char[]', 'byte[]', '"a".getBytes()', 'byte[]'],
    ['Object', 'Main', 'this', 'Main'],
    ['String', 'Runnable', '() -> {}', 'Runnable'],
    ['java.util.Set<String>', 'Iterable<String>', 'new java.util.ArrayList<String>()', 'Iterable'],
  ])('of f(%s) and f(%s), f(%s) takes f(%s)', async (first, second, argument, chosen) => {
    const source = `class Main { void f(${first} a) {} void f(${second} a) {} void go() { f(${argument}); } }`;
    expect(await callsIn(source)).toEqual([`Main.f(${chosen})`]);
  });

  test('constructors delegate with this and super', async () => {
    const graph = await indexed({
      'Main.java': `class Base { Base(int a) {} Base(String a) {} }
        class Main extends Base { Main(String a) { super(a); } Main(int a) { this("" + a); } }`,
    });
    expect(callsOf(graph, 'Main.java#Main.Main(int)')).toEqual(['Main.Main(String)']);
    expect(callsOf(graph, 'Main.java#Main.Main(String)')).toEqual(['Base.Base(String)']);
  });
});

describe('dynamic hops', () => {
  test("an enum's method reaches the bodies of its constants", async () => {
    const graph = await indexed({
      'Op.java': `enum Op { ADD { int apply() { return 1; } }; abstract int apply();
        static void go() { for (Op op : values()) op.apply(); } }`,
    });
    expect(callsOf(graph, 'go')).toEqual(['Op.apply']);
    expect(graph.dispatches('Op.apply')).toEqual(['Op.java#Op.ADD.apply (implements)']);
  });

  test('a stored method reference is reached from where it is run', async () => {
    const graph = await indexed({
      'Main.java': `class Button { Runnable action;
          void onClick(Runnable action) { this.action = action; } void click() { action.run(); } }
        class Main { void save() {} void go(Button button) { button.onClick(this::save); } }`,
    });
    expect(graph.dispatches('click')).toEqual(['Main.java#Main.save (callback)']);
    expect(callsOf(graph, 'go')).toEqual(['Button.onClick']);
  });
});
