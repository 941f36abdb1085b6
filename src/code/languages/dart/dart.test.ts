import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';
import { notedProject } from '../../../../test/support/noted-project.ts';
import { scratchTree } from '../../../../test/support/scratch-tree.ts';

const SHAPES = `class Shape { void draw() {} Shape get next => this; }
class Circle extends Shape {
  Circle();
  Circle.unit();
  final Shape inner = Shape();
  void roll() {}
}
class Box<T> { Box.of(this.item); final T item; }
class Rival { void draw() {} void roll() {} }
T make<T>(int seed) => throw seed;
void take(Circle circle) {}
`;

test.each([
  ['a cascade', 'Circle()..draw()..roll();', 'Circle Circle.Circle Circle.roll Shape.draw'],
  ['a named constructor', 'const Circle.unit().roll();', 'Circle Circle.roll Circle.unit'],
  ['a dot shorthand', 'take(.unit());', 'Circle.unit take'],
  ['a generic constructor', 'Box<Circle>.of(x).item.roll();', 'Box Box.of Circle.roll'],
  ['a generic function', 'make<Circle>(1).roll();', 'Circle.roll make'],
  ['a getter and null checks', 'shape?.next!.draw();', 'Shape.draw'],
  ['a test', 'if (shape is Circle && true) shape.roll();', 'Circle.roll'],
  ['a guard', 'if (shape is! Circle) return; shape.roll();', 'Circle.roll'],
  ['a pattern', 'switch (shape) { case Circle(:final inner): inner.draw(); }', 'Shape.draw'],
  ['a switch expression', 'var n = switch (shape) { Circle c => c.roll(), _ => 0 };', 'Circle.roll'],
  ['a record', 'final (a, b: c) = (shape, b: <Circle>[]); a.draw(); c.first.roll();', 'Circle.roll Shape.draw'],
  ['a future', '(await later).roll();', 'Circle.roll'],
  ['a map', 'for (final e in <int, Circle>{}.entries) { e.value.roll(); }', 'Circle.roll'],
  ['a catch', 'try {} on Circle catch (e) { e.roll(); }', 'Circle.roll'],
  ['an interpolation', "print('a ${shape.draw()}');", 'Shape.draw'],
  ['a local that hides a function', 'final take = print; take(1);', ''],
])('calls are bound through %s', async (_, body, callees) => {
  const graph = await indexed({
    'a.dart': `${SHAPES}void main(Shape shape, Future<Circle> later) async { ${body} }\n`,
  });
  expect(
    graph
      .callees('main')
      .map((key) => key.slice('a.dart#'.length))
      .join(' '),
  ).toBe(callees);
});

test('each kind of declaration has its key', async () => {
  const graph = await indexed({
    'a.dart': `typedef Done = void Function(int);
const limit = 1, other = 2;
int get now => 1;
mixin Loud {}
enum Size { small(1); const Size(this.n); final int n; }
extension Shout on String { void shout() { void inner() {} } }
extension type Id(int value) {}
class A { factory A.from() = B; set x(int v) {} A operator +(A o) => o; int operator [](int i) => i; }
class B = A with Loud;
`,
  });
  expect(
    graph
      .keys()
      .map((key) => key.slice('a.dart#'.length))
      .join(' '),
  ).toBe(
    'Done limit other now Loud Size Size.Size Size.n Size.small String.shout String.shout.inner Id Id.value A A.from A.operator+ A.operator[] A.x B',
  );
});

test('show, hide, prefixes and privacy decide what an import gives, and the last mixin wins', async () => {
  const graph = await indexed({
    'a.dart': 'void one() {}\nvoid two() {}\nvoid _own() {}\n',
    'b.dart': "export 'all.dart';\nvoid one() {}\nvoid two() {}\nvoid three() {}\n",
    'all.dart': "export 'a.dart' show one, _own;\nexport 'all.dart';\n",
    'main.dart': `import 'all.dart';
import 'b.dart' hide one, three;
import 'b.dart' as b;
mixin M { void go() {} }
mixin N { void go() {} }
class C with M, N { void run() { one(); two(); _own(); b.three(); go(); } }
`,
  });
  expect(graph.callees('C.run')).toEqual(['a.dart#one', 'b.dart#three', 'b.dart#two', 'main.dart#N.go']);
});

test('an extension is the one that the file imports', async () => {
  const extension = 'extension Words on String { String shout() => this; static void help() {} }\n';
  const graph = await indexed({
    'a.dart': extension,
    'b.dart': extension,
    'main.dart': "import 'b.dart';\nvoid main() { 'x'.shout(); Words.help(); }\n",
  });
  expect(graph.callees('main')).toEqual(['b.dart#String.help', 'b.dart#String.shout']);
});

test("a flow goes from a widget's construction through its state and a callback to a provider's notifier", async () => {
  const graph = await indexed({
    'app.dart': `import 'package:flutter/material.dart';
class Cart extends Notifier<int> { void add() {} }
final cartProvider = NotifierProvider<Cart, int>(Cart.new);
class Page extends StatelessWidget {
  @override
  Widget build(BuildContext context) => Consumer(builder: (context, ref, _) => Buy(onBuy: () => ref.read(cartProvider.notifier).add()));
}
class Buy extends StatefulWidget {
  const Buy({super.key, required this.onBuy});
  final void Function() onBuy;
  @override
  State<Buy> createState() => _BuyState();
}
class _BuyState extends State<Buy> {
  @override
  Widget build(BuildContext context) => TextButton(onPressed: _pressed);
  void _pressed() => widget.onBuy.call();
}
void main() => runApp(Page());
`,
  });
  expect(graph.reaches('main', '_BuyState._pressed')).toBe(true);
  expect(graph.reaches('_BuyState._pressed', 'Cart.add')).toBe(true);
});

test('a change selects the tests that reach it, and a function that nothing calls is unused', async () => {
  const testOf = (name: string) =>
    `import 'package:shop/${name}.dart';\nvoid main() { test('it', () => ${name}()); }\n`;
  const project = await notedProject(
    scratchTree({
      'pubspec.yaml': 'name: shop\n',
      'lib/main.dart': "import 'pay.dart';\nimport 'ship.dart';\nvoid main() { pay(); ship(); }\n",
      'lib/pay.dart': 'void pay() {}\nvoid refundLater() {}\n',
      'lib/ship.dart': 'void ship() {}\n',
      'test/pay_test.dart': testOf('pay'),
      'test/ship_test.dart': testOf('ship'),
    }),
  );
  expect(await project.affected({ files: ['lib/pay.dart'] })).toMatchObject({
    runAll: false,
    tests: [{ file: 'test/pay_test.dart' }],
  });
  expect(JSON.stringify(await project.unused())).toContain('refundLater');
});
