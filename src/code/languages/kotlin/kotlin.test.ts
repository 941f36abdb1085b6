import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import { respelled } from './respell.ts';

/** What a symbol calls, without the files' names. */
const callsOf = (graph, name) => graph.callees(name).map((key) => key.split('#')[1]);

async function callsIn(source, caller = 'go') {
  return callsOf(await indexed({ 'Main.kt': source }), caller);
}

describe('receivers', () => {
  const types = `
class Cat {
  fun purr() {}
}
class Engine {
  fun purr() {}
}
typealias Cats = List<Cat>
data class Basket(val size: Int, val cat: Cat)
class Shelter {
  operator fun get(name: String) = Cat()
}
fun interface Visitor {
  fun visit(cat: Cat)
}
val Engine.mascot: Cat get() = Cat()
val stray by lazy { Cat() }
fun groom(times: Int = 1, brush: String? = null, block: Cat.() -> Unit) {}
fun <T> same(item: T) = item
`;

  test.each([
    ['a safe call', 'val cat: Cat? = null\ncat?.purr()'],
    ['an elvis', 'val cat = (any as? Cat) ?: return\ncat.purr()'],
    ['a type alias', 'val cats: Cats = TODO()\nfor (cat in cats) cat.purr()'],
    ['an inferred result', 'same(Cat()).purr()'],
    ['a delegate', 'stray.purr()'],
    ['an extension property', 'Engine().mascot.purr()'],
    ['an operator', 'Shelter()["tom"].purr()'],
    ['destructuring', 'val (_, cat) = Basket(1, Cat()).copy(size = 2)\ncat.purr()'],
    ['a map', 'for ((_, cat) in mapOf("tom" to Cat())) cat.purr()'],
    ["a map's destructured entries", 'mapOf(Engine() to Cat()).forEach { (_, cat) -> cat.purr() }'],
    ["a map's keys and values", 'mapOf(Engine() to Cat()).forEach { _, cat -> cat.purr() }'],
    ["a map's entries", 'mapOf(Engine() to Cat()).forEach { it.value.purr() }'],
    ["a map's filtered values", 'mapOf(Engine() to Cat()).filterValues { it.purr() }'],
    ['a collection', 'listOf(Basket(1, Cat())).map { it.cat }.first().purr()'],
    ['a smart cast', 'if (any is Cat && true) any.purr()'],
    ['an early return', 'if (any !is Cat) return\nany.purr()'],
    ['a when', 'when (any) {\nis Cat -> any.purr()\n}'],
    ['let', 'Cat().let { it.purr() }'],
    ['let with a reference', 'Cat().let(::same).let { Basket(1, it) }.cat.also(::println).purr()'],
    ['apply', 'Cat().apply { purr() }'],
    ['the result of also', 'Cat().also { }.purr()'],
    ['with', 'with(Cat()) { this.purr() }'],
    ['an outer it', 'Cat().let { Engine().apply { groom { it.purr() } } }'],
    ['a lambda with a receiver, after default arguments', 'groom { purr() }'],
    ["a functional interface's constructor", 'Visitor { it.purr() }'],
  ])('are typed through %s', async (_, body) => {
    const calls = await callsIn(`${types}fun Engine.go(any: Any) {\n${body}\n}\n`);
    expect(calls.filter((name) => name.endsWith('purr'))).toEqual(['Cat.purr']);
  });

  test("a library object's method is not the enclosing class's", async () => {
    const source = `import java.net.Socket
class Line {
  fun close() {}
  fun markIdle() {}
  fun go(socket: Socket) = socket.apply {
    close()
    markIdle()
  }
}
`;
    expect(await callsIn(source)).toEqual(['Line.markIdle']);
  });
});

describe('names', () => {
  test('an import, under its alias, beats the package', async () => {
    const graph = await indexed({
      'lib/Text.kt': 'package lib\nfun pad() {}\nfun trim() {}\n',
      'app/Text.kt': 'package app\nfun fill() {}\nprivate fun trim() {}\n',
      'app/Main.kt': 'package app\nimport lib.pad as fill\nimport lib.*\nfun go() {\nfill()\ntrim()\n}\n',
    });
    expect(graph.callees('go')).toEqual(['lib/Text.kt#pad', 'lib/Text.kt#trim']);
  });

  test('a member beats an extension, unless only the extension takes the arguments', async () => {
    const graph = await indexed({
      'Main.kt': `class Pen {
  fun write(text: String) {}
}
fun Pen.write(text: String) {}
fun Pen.write(count: Int) {}
fun String.write(count: Int) {}
fun text(pen: Pen) = pen.write("a")
fun number(pen: Pen) = pen.write(1)
`,
    });
    expect(callsOf(graph, 'text')).toEqual(['Pen.write']);
    expect(callsOf(graph, 'number')).toEqual(['write(Pen,Int)']);
  });

  test.each([
    ['Box<Cat>', 'Cats.kt'],
    ['CatBox', 'Cats.kt'],
    ['Box<Dog>', 'Dogs.kt'],
    ['Box<List<Dog>>', 'Packs.kt'],
    ['Box<List<Cat>>', 'Any.kt'],
    ['Box<String>', 'Any.kt'],
    ['Box<*>', 'Any.kt'],
    ['Crate<Cat>', 'Cats.kt'],
    ['Crate<Dog>', 'Dogs.kt'],
    ['Crate<String>', undefined],
  ])("the receiver's type arguments choose the extension of a %s", async (type, file) => {
    const graph = await indexed({
      'Cats.kt': 'class Cat\nfun Box<Cat>.empty() {}\nfun Crate<Cat>.empty() {}\n',
      'Any.kt': 'open class Box<T>\nclass CatBox : Box<Cat>()\nfun <T> Box<T>.empty() {}\n',
      'Dogs.kt': 'class Dog\nfun Box<Dog>.empty() {}\nfun Crate<Dog>.empty() {}\n',
      'Packs.kt': 'fun Box<List<Dog>>.empty() {}\n',
      'Main.kt': `fun go(box: ${type}) = box.empty()\n`,
    });
    expect(graph.callees('go').map((key) => key.split('#')[0])).toEqual(file ? [file] : []);
  });

  test.each([
    ['each { it.purr() }', ['Cat.purr', 'each((Cat)->Unit)']],
    ['each { _, cat -> cat.purr() }', ['Cat.purr', 'each((Int,Cat)->Unit)']],
    ['Cat().times(1, 2) { }', ['Cat', 'times']],
  ])('the lambda of %s chooses among overloads', async (call, expected) => {
    const source = `class Cat {
  fun purr() {}
  fun times(count: Int, block: Any) {}
}
fun each(block: (Int, Cat) -> Unit) {}
fun each(block: (Cat) -> Unit) {}
fun Cat.times(count: Int, step: Int, block: () -> Unit) {}
fun go() = ${call}
`;
    expect(await callsIn(source)).toEqual(expected);
  });

  test.each([
    ['check { true }', ['check']],
    ['check(strict = true)', ['check']],
    ['check(listOf("a"))', []],
  ])('a property that holds a function yields %s to an extension, unless it takes it', async (call, expected) => {
    const source = `class Rule(val check: (List<String>) -> Boolean)
fun Rule.check(strict: Boolean = false, block: () -> Boolean = { true }) {}
fun Rule.go() = ${call}
`;
    expect(await callsIn(source)).toEqual(expected);
  });

  test('named arguments choose among overloads', async () => {
    const source = `fun cut(width: Int, edge: String? = null) {}
fun cut(length: Int, depth: Int = 0) {}
fun go() = cut(length = 1)
`;
    expect(await callsIn(source)).toEqual(['cut(Int,Int)']);
  });

  test('overloads that the caller cannot see are passed over', async () => {
    const graph = await indexed({
      'Knife.kt': `class Knife {
  private fun cut(depth: Int) {}
  @Deprecated("", level = DeprecationLevel.HIDDEN) fun cut(depth: Int, angle: Int = 0) {}
  fun cut(vararg depths: Int) {}
}
`,
      'Main.kt': 'fun go(knife: Knife) = knife.cut(1)\n',
    });
    expect(callsOf(graph, 'go')).toEqual(['Knife.cut(Int...)']);
  });

  test("an extension is found on a library's value only if its name is distinctive and has no rival", async () => {
    const source = `import lib.*
fun Socket.closeQuietly() {}
fun Socket.flush() {}
fun Socket.describeBriefly() {}
fun Stream.describeBriefly() {}
class Screen : Activity() {
  fun go() {
    socket.closeQuietly()
    socket.flush()
    socket.describeBriefly()
  }
}
`;
    expect(await callsIn(source)).toEqual(['closeQuietly']);
  });

  test('a parameter hides a function only if it can be called', async () => {
    const source = `fun send() {}
fun size() {}
fun go(send: () -> Unit, size: Int) {
  send()
  size()
}
`;
    expect(await callsIn(source)).toEqual(['size']);
  });

  test("a class's name leads to its companion, and not to its instances' methods", async () => {
    const source = `class Url {
  fun parse(text: String) {}
  companion object {
    fun parse(text: String) {}
    operator fun invoke(port: Int) {}
  }
}
fun go() {
  Url.parse("a")
  Url(80)
}
`;
    expect(await callsIn(source)).toEqual(['Url.Companion.invoke', 'Url.Companion.parse']);
  });

  test('what constructors and init blocks do is reached from a construction', async () => {
    const graph = await indexed({
      'Main.kt': `fun warm() {}
open class Oven(heat: Int) {
  init {
    warm()
  }
}
class Kiln : Oven(900)
fun go() = Kiln()
`,
    });
    expect(graph.reaches('go', 'warm')).toBe(true);
  });

  test('a call of an expected function goes to each actual one, or to that of its own platform', async () => {
    const graph = await indexed({
      'src/commonMain/Clock.kt': 'expect fun now(): Long\nfun shared() = now()\n',
      'src/jsMain/Clock.kt': 'actual fun now(): Long = 1L\n',
      'src/jvmMain/Clock.kt': 'actual fun now(): Long = 2L\nfun onJvm() = now()\n',
    });
    expect(graph.callees('shared')).toEqual(['src/jsMain/Clock.kt#now', 'src/jvmMain/Clock.kt#now']);
    expect(graph.callees('onJvm')).toEqual(['src/jvmMain/Clock.kt#now']);
  });
});

describe('with Java', () => {
  test('Java calls Kotlin by the names that its compiler gives', async () => {
    const graph = await indexed({
      'Shop.kt': `class Till {
  fun ring() {}
}
class Shop(val till: Till) {
  companion object {
    @JvmStatic @JvmName("of") fun String.toShop(): Shop = TODO()
  }
}
object Bank {
  fun pay() {}
}
fun Shop.lock() {}
`,
      'Main.java': `class Main { void go() {
        Shop shop = Shop.of("a"); shop.getTill().ring(); ShopKt.lock(shop); Bank.INSTANCE.pay(); } }`,
    });
    expect(callsOf(graph, 'go')).toEqual(['Bank.pay', 'Shop.Companion.toShop', 'Shop.till', 'Till.ring', 'lock']);
  });

  test("Kotlin reads Java's getters as properties, and implements its interfaces", async () => {
    const graph = await indexed({
      'Shop.java': 'interface Till { void ring(); } class Shop { java.util.List<Till> getTills() { return null; } }',
      'Main.kt': 'class Bell : Till {\n  override fun ring() {}\n}\nfun go(shop: Shop) = shop.tills[0].ring()\n',
    });
    expect(graph.reaches('go', 'Bell.ring')).toBe(true);
  });
});

describe('dynamic hops', () => {
  test('a function in a property is reached from where that is called', async () => {
    const graph = await indexed({
      'Main.kt': `class Button(val action: () -> Unit) {
  fun click() = action()
}
fun save() {}
fun go() = Button(::save)
`,
    });
    expect(graph.dispatches('click')).toEqual(['Main.kt#save (callback)']);
  });
});

test('annotations with arguments do not swallow the declarations that they stand on', async () => {
  const graph = await indexed({
    'Main.kt': '@Tag(A::class)\n@Old\nclass A\n\n@Tag("b")\nclass B {\n  fun f() {}\n}\n\n@Tag("g")\nfun g() {}\n',
  });
  expect(graph.keys()).toEqual(['Main.kt#A', 'Main.kt#B', 'Main.kt#B.f', 'Main.kt#g']);
  expect(graph.symbol('g').startLine).toBe(10);
});

test.each([
  'fun interface Job {\n  fun work()\n}',
  'val mask = 0b0010_0000',
  'fun f() {\n  annotation.emit()\n  g(List<*>::size)\n}',
  'fun f() = when {\n  a -> 1\n  !isOpen -> 2\n}',
  'fun <T> f(a: T): T\n  where T : A, T : B = a',
  'data object A\n@JvmInline value class B(val c: Int)',
  'val range = 0..<3',
  'class A\n  @Inject\n  internal constructor(\n    val b: B,\n  ) : C',
  'class A(b: B) : B by b {\n  fun f() {}\n}',
  'fun f() = when (a) {\n  in 1..2 -> 1\n  in 3..4 -> 2\n  B,\n  C,\n  -> 3\n}',
  'fun f() {\n  a()\n  in1.close()\n  open(b)\n}',
  'fun f() {\n  thread().name = "a"\n}',
  'fun f(block: A.B.() -> Unit) {}',
])('respelling makes %j parse, on the same lines', async (source) => {
  const parser = await loadParser('kotlin');
  const text = respelled(`${source}\n`);
  expect(parser.parse(text).hasError).toBe(false);
  expect(text.split('\n').length).toBe(source.split('\n').length + 1);
});
