import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

const PETS = `class Cat {
  init(name: String = "") {}
  static func stray() -> Cat { Cat() }
  func feed() -> Int { 1 }
}
struct Dog { func feed() -> Int { 2 } }
struct Box<Content> { let content: Content }
extension Box { func open() -> Content { content } }
enum Visitor { case pet(age: Int, Cat), nobody }
`;

/** What `run` calls, without the files' names. */
async function calleesOfRun(text) {
  const graph = await indexed({ 'Pets.swift': PETS, 'Main.swift': `${text}\n` });
  return graph.callees('run').map((key) => key.split('#')[1]);
}

test.each([
  ['an initialiser', 'let cat = Cat(name: "a"); cat.feed()'],
  ['optional chaining', 'pet?.feed()'],
  ['guard let', 'guard let self, let cat = self.pet, true else { return }; cat.feed()'],
  ['if let and a cast', 'if let cat = any as? Cat { cat.feed() }'],
  ['the map of an optional', 'pet.map { $0.feed() }'],
  ['a loop', 'for (_, cat) in all.enumerated() { cat.feed() }'],
  ['a subscript', 'byName["a"]!.feed()'],
  ['a trailing closure', 'all.filter { _ in true }.forEach { cat in cat.feed() }'],
  ['a closure after a default', 'visit { $0.feed() }'],
  ['an asynchronous closure', 'later { cat -> Int in await cat.feed() }'],
  ['explicit type arguments', 'let box = Home.Crate<Cat>(size: 1, age: 2); box.content?.feed()'],
  ['a payload', 'switch visitor { case let .pet(_, cat): cat.feed()\n default: break }'],
  ['if case', 'if case .pet(age: _, let cat) = visitor, true { cat.feed() }'],
  ['a generic type', 'Box(content: Cat()).open().feed()'],
  ['a generic function', 'same(pet!).feed()'],
  ['a labelled tuple', 'let pair = (dog: Dog(), cat: Cat()); pair.cat.feed()'],
  ['a key path', '[self].compactMap(\\.pet).first?.feed()'],
  ['an empty collection', 'let cats = [Cat](); cats.first?.feed()'],
  ['its place after an operator', '_ = 1 + pet!.feed()'],
])('a receiver is typed by %s', async (_, body) => {
  const callees = await calleesOfRun(`class Home {
    var pet: Cat?
    let all: [Cat] = []
    let byName: [String: Cat] = [:]
    struct Crate<T> { var content: T?
 init(size: Int, age: Int) {} }
    func later(_ body: @Sendable @escaping (Cat) async throws -> Int) {}
    func same<T>(_ item: T) -> T { item }
    func visit(times: Int? = nil, with body: (Cat) -> Void) {}
    func run(any: Any, visitor: Visitor) {
      ${body}
    }
  }`);
  expect(callees.filter((callee) => callee.endsWith('feed'))).toEqual(['Cat.feed']);
});

test.each([
  ['move(to: 1)', ['move(to:)']],
  ['move(by: 1)', ['move(by:speed:)']],
  ['move(by: 1) { }', ['move(by:then:)']],
  ['move(dog)', ['move(_:Dog)']],
  ['move(.stray())', ['move(_:Cat)', 'Cat.stray']],
  ['move(with: { a, b in })', ['move(with:(Int,Int)->Void)']],
  ['move(from: 1)', []],
])('%s chooses among overloads', async (call, callees) => {
  const overloads = [
    'to: Int',
    'by: Int, speed: Int? = nil',
    'by: Int, then: () -> Void',
    '_ a: Dog',
    '_ a: Cat',
    'with: (Int) -> Void',
    'with: (Int, Int) -> Void',
  ];
  const text = `${overloads.map((list) => `func move(${list}) {}`).join('\n')}\nfunc run(dog: Dog) { ${call} }`;
  expect(await calleesOfRun(text)).toEqual(callees);
});

test.each([
  ['func take(_ cat: Cat) {}\nfunc run() { take(.stray()) }', ['take(_:)', 'Cat.stray']],
  ['func run() -> Cat { .init(name: "a") }', ['Cat', 'Cat.init(name:)']],
  ['func run() { let cat: Cat = { .stray() }() }', ['Cat.stray']],
  ['struct Litter { init(arrayLiteral cats: Cat...) {} }\nfunc run() -> Litter { [.stray()] }', ['Cat.stray']],
  ['func take<T: Cat>(_ cat: T) {}\nfunc run() { take(.stray()) }', ['take(_:)', 'Cat.stray']],
  ['func take(_ cat: @autoclosure () -> Cat) {}\nfunc run() { take(.stray()) }', ['take(_:)', 'Cat.stray']],
  ['func run() { let cats: [Cat] = [.stray()] }', ['Cat.stray']],
])('a leading dot names a member of the expected type: %s', async (text, callees) => {
  expect(await calleesOfRun(text)).toEqual(callees);
});

test.each([
  ['extension URL { func slug() {} }\nfunc run(url: URL, other: Data) { url.slug() }', ['URL.slug']],
  ['extension URL { func slug() {} }\nfunc run(data: Data) { data.slug() }', []],
  ['extension URL { init(cat: Cat) {} }\nfunc run(cat: Cat) { URL(cat: cat); URL(string: "") }', ['URL.init(cat:)']],
  ['extension UIView { func pin() {} }\nclass Bar: UIView { func run() { pin() } }', ['UIView.pin']],
  ['extension Sequence { func tally() {} }\nfunc run(cats: [Cat]) { cats.tally() }', ['Sequence.tally']],
  ['extension Array where Element: Cat { func run() { forEach { $0.feed() } } }', ['Cat.feed']],
  ['protocol P {}\nextension P where Self: Cat { func run() { feed() } }', ['Cat.feed']],
])('extensions: %s', async (text, callees) => {
  expect(await calleesOfRun(text)).toEqual(callees);
});

test('a requirement dispatches to its witnesses and its default, which a concrete type calls directly', async () => {
  const graph = await indexed({
    'P.swift': 'protocol Greeter { func greet() }\n',
    'Default.swift': 'extension Greeter { func greet() {} }\nstruct Shy: Greeter {}\n',
    'Use.swift': `struct Loud: Greeter { func greet() {} }
      func some(_ greeter: any Greeter) { greeter.greet() }
      func shy(_ greeter: Shy) { greeter.greet() }\n`,
  });
  expect(graph.callees('some')).toEqual(['P.swift#Greeter.greet']);
  expect(graph.callees('shy')).toEqual(['Default.swift#Greeter.greet']);
  expect(graph.targets('P.swift#Greeter.greet', 'dispatches')).toEqual([
    'Default.swift#Greeter.greet',
    'Use.swift#Loud.greet',
  ]);
});

test('initialisers delegate, and `super` passes over an override', async () => {
  const text = `class Lion: Cat {
    convenience init(age: Int) { self.init() }
    init() { super.init(name: "") }
    override func feed() -> Int { super.feed() }
  }\n`;
  const graph = await indexed({ 'Pets.swift': PETS, 'Lion.swift': text });
  expect(graph.callees('Lion.swift#Lion.init(age:)')).toEqual(['Lion.swift#Lion.init']);
  expect(graph.callees('Lion.swift#Lion.init')).toEqual(['Pets.swift#Cat.init(name:)']);
  expect(graph.callees('Lion.feed')).toEqual(['Pets.swift#Cat.feed']);
  expect(graph.dispatches('Cat.feed')).toEqual(['Lion.swift#Lion.feed (overrides)']);
});

test('a private function is not seen from another file, and a parameter shadows a function', async () => {
  const graph = await indexed({
    'A.swift': 'private func log() {}\nfunc done() {}\n',
    'B.swift': 'func run(done: () -> Void) { log(); done() }\n',
  });
  expect(graph.callees('run')).toEqual([]);
});

test('a stored closure is reached by whoever calls it', async () => {
  const graph = await indexed({
    'A.swift': `class Bell { var onRing: (() -> Void)?
        func ring() { onRing?() } }
      class Host { func wire(bell: Bell) { bell.onRing = { [weak self] in self?.open() } }
        func open() {} }\n`,
  });
  expect(graph.targets('ring', 'dispatches')).toEqual(['A.swift#Host.open']);
});

test('every branch of an #if is read, and macros do not get in the way', async () => {
  const text =
    'func run(cat: Cat, dog: Dog) {\n#if os(iOS)\ncat.feed()\n#else\n#expect(dog.feed() == #line)\n#endif\n}';
  expect(await calleesOfRun(text)).toEqual(['Cat.feed', 'Dog.feed']);
});

test.each(['let cat: Cat = adopt()', 'Result<Cat, Error> { try adopt() }', 'return adopt()'])(
  'in `%s`, the expected type chooses the overload',
  async (body) => {
    const text = `func adopt() -> Dog { Dog() }\nfunc adopt() -> Cat { Cat() }\nfunc run() -> Cat {\nprint()\n${body}\n}`;
    expect(await calleesOfRun(text)).toEqual(['adopt~2']);
  },
);

test('a property takes its type from the metatype that its wrapper is given', async () => {
  const view = 'struct Page {\n  @Environment(Cat.self) private var pet\n  func run() { pet.feed() }\n}';
  expect(await calleesOfRun(view)).toEqual(['Cat.feed']);
});

test.each([
  [String.raw`"select * from\u{20}pets where id = \(id)"`],
  [String.raw`#"select * from "pets" where id = \#(id)"#`],
  [`"""\n    select *\n    from \\\n    pets\n    """`],
  ['"select * " + "from pets"'],
])('the text of %s is read', async (text) => {
  const graph = await indexed({
    'schema.sql': 'create table pets (id int);',
    'Main.swift': `func run() {\n  query(${text})\n}\n`,
  });
  expect(graph.targets('run', 'reads')).toContain('schema.sql#pets');
});
