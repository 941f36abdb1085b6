import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

const PETS = `namespace Pets;
public class Cat { public void Feed() {} public void Play(CancellationToken stop) {} public Cat Kitten() => this; }
public class Dog { public void Feed() {} }`;

/** What the method `Run` calls, without the files' names. */
async function calleesOfRun(text, files = {}) {
  const graph = await indexed({ 'Pets.cs': PETS, 'Main.cs': `using Pets;\n${text}`, ...files });
  return graph.callees('Run').map((key) => key.split('#')[1]);
}

describe('names', () => {
  const TOOLS = {
    'A.cs': 'namespace Acme.A { public class Tool { public static void Use() {} } }',
    'B.cs': 'namespace Acme.B; public class Tool { public static void Use() {} }',
  };

  test.each([
    ['a using directive', 'using Acme.B; class M { void Run() => Tool.Use(); }'],
    ['an alias', 'using T = Acme.B.Tool; using Acme.A; class M { void Run() => T.Use(); }'],
    ['a static import', 'using static Acme.B.Tool; class M { void Run() => Use(); }'],
    ['a full name', 'using Acme.A; class M { void Run() => global::Acme.B.Tool.Use(); }'],
    ['an enclosing namespace', 'using Acme.A; namespace Acme.B.Deep { class M { void Run() => Tool.Use(); } }'],
    ['a relative name', 'namespace Acme.C { class M { void Run() => B.Tool.Use(); } }'],
    ['a relative directive', 'namespace Acme { using B; class M { void Run() => Tool.Use(); } }'],
  ])('are found through %s', async (_, text) => {
    expect((await indexed({ ...TOOLS, 'M.cs': text })).callees('Run')).toEqual(['B.cs#Tool.Use']);
  });

  test('a global using applies to its own project alone', async () => {
    const graph = await indexed({
      ...TOOLS,
      'one/One.csproj': '',
      'one/Usings.cs': 'global using Acme.B;',
      'one/M.cs': 'class M { void Near() => Tool.Use(); }',
      'two/Two.csproj': '',
      'two/M.cs': 'class M { void Far() => Tool.Use(); }',
    });
    expect([graph.callees('Near'), graph.callees('Far')]).toEqual([['B.cs#Tool.Use'], []]);
  });

  test('types are told apart by their number of type parameters', async () => {
    const text = `class Box { public void Plain() {} } class Box<T> { public T Item; }
      class M { void Run(Box a, Box<Cat> b) { a.Plain(); b.Item.Feed(); } }`;
    expect(await calleesOfRun(text)).toEqual(['Box.Plain', 'Cat.Feed']);
  });

  test('a parameter shadows a method, and a library receiver has no edge', async () => {
    const text = `class M { void Feed() {} void Add(int n) {}
      void Run(Action Feed, List<int> list, Bowl bowl) { Feed(); list.Add(1); bowl.Feed(); } }`;
    expect(await calleesOfRun(text)).toEqual([]);
  });

  test('a local function can be called before it is declared', async () => {
    expect(await calleesOfRun('class M { void Step() {} void Run() { Step(); void Step() {} } }')).toEqual([
      'M.Run.Step',
    ]);
  });
});

test.each([
  ['var and a return type', 'var cat = Pet.Kitten(); cat.Feed();'],
  ['await', 'var cat = await Later().ConfigureAwait(false); cat.Feed();'],
  ['foreach', 'foreach (var cat in All) cat.Feed();'],
  ['an indexer and ?.', 'All[0]?.Feed();'],
  ['LINQ methods', 'All.Where(c => c != null).Select(c => new { Pet = c }).First().Pet.Feed();'],
  ['a lambda parameter', 'All.ForEach(c => c.Feed());'],
  ['a query', '(from c in All let d = c select d).Single().Feed();'],
  ['out var', 'if (ByName.TryGetValue("", out var cat)) cat.Feed();'],
  ['deconstruction', 'foreach (var (name, cat) in ByName) cat.Feed();'],
  ['a named tuple', '(int Age, Cat Pet) pair = default; pair.Pet.Feed();'],
  ['a pattern', 'if (any is not Cat cat) return; cat.Feed();'],
  ['a property pattern', 'switch (any) { case M { Pet: var cat }: cat.Feed(); break; }'],
  ['a cast', '((Cat)any).Feed();'],
  ['an inferred type argument', 'Same(Pet).Feed();'],
  ['an explicit type argument', 'Same<Cat>(null).Feed();'],
  ['a copy of this', 'var me = this; me.Pet.Feed();'],
])('a receiver is typed by %s', async (_, body) => {
  const callees = await calleesOfRun(`record M(Cat Pet) {
    List<Cat> All { get; } Dictionary<string, Cat> ByName; Task<Cat> Later() => null; T Same<T>(T item) => item;
    async Task Run(object any) { ${body} } }`);
  expect(callees.filter((callee) => callee.endsWith('Feed'))).toEqual(['Cat.Feed']);
});

test.each([
  ['Put(1)', 'int'],
  ['Put("a" + 1)', 'string'],
  ['Put(cat)', 'Cat'],
  ['Put(dog)', 'object'],
  ['Put(1, 2, 3)', 'int,int[]'],
  ['Put(c => c.ToString())', 'Action<Cat>'],
  ['Put(() => {})', 'Action'],
  ['Put([cat])', 'List<Cat>'],
])('%s chooses the overload for %s', async (call, types) => {
  const overloads = [
    'object a',
    'IJob a',
    'List<Cat> a',
    'string a',
    'int a',
    'Cat a',
    'int a, params int[] b',
    'Action a',
    'Action<Cat> a',
  ];
  const text = `interface IJob { void Do(); } class M { ${overloads.map((list) => `void Put(${list}) {}`).join(' ')} void Run(Cat cat, Dog dog) => ${call}; }`;
  expect(await calleesOfRun(text)).toEqual([`M.Put(${types})`]);
});

describe('an extension method', () => {
  const EXTENSIONS = {
    'Care.cs': `namespace Care; using Pets; public static class Grooming {
      public static void Brush(this Dog dog) {} public static void Brush(this Cat cat) {}
      public static void Play(this Cat cat, Action<int> game) {}
      public static void Feed(this Cat cat, int grams = 0) {} public static T Tap<T>(this T item) => item; }`,
  };

  test.each([
    ['is chosen by its receiver', 'cat.Brush()', ['Grooming.Brush(Cat)']],
    ['yields to a method that fits', 'cat.Feed()', ['Cat.Feed']],
    ['is used when no method fits', 'cat.Feed(5)', ['Grooming.Feed']],
    ['is used when a method takes other types', 'cat.Play(toy => {})', ['Grooming.Play']],
    ['can be called as a static method', 'Grooming.Feed(cat, 5)', ['Grooming.Feed']],
    ['passes its receiver on', 'cat.Tap().Feed()', ['Grooming.Tap', 'Cat.Feed']],
    ['does not take another type', '"".Brush()', []],
  ])('%s', async (_, call, callees) => {
    expect(await calleesOfRun(`using Care; class M { void Run(Cat cat) => ${call}; }`, EXTENSIONS)).toEqual(callees);
  });

  test.each([
    ['List<Cat> x', 'x.Tally()', 'Lists.Tally(IEnumerable<Cat>)'],
    ['Dog[] x', 'x.Tally()', 'Lists.Tally(IEnumerable<Dog>)'],
    ['List<List<Dog>> x', 'x.Tally()', 'Lists.Tally(IEnumerable<List<Dog>>)'],
    ['List<M> x', 'x.Tally()', undefined],
    ['Crate<Dog> x', 'x.Open()', 'Lists.Open(Crate<Dog>)'],
    ['List<Dog> x', 'x.Line()', 'Dogs.Line'],
    ['List<Cat> x, Cat cat', 'x.Put(cat)', 'Lists.Put(List<T>,T)'],
    ['List<Cat> x, Cat[] cats', 'x.Put(cats)', 'Lists.Put(List<T>,IEnumerable<T>)'],
    ['DateTime? x', 'x.Show()', 'Lists.Show(DateTime?)'],
    ['DateTime x', 'x.Show()', 'Lists.Show(DateTime)'],
    ['int? x', 'x.Show()', 'Lists.Show(int?)'],
    ['int? x', 'x.Value.Show()', 'Lists.Show(int)'],
    ['int? x', '(x ?? 0).Show()', 'Lists.Show(int)'],
    ['Cat x', 'x.Ask(c => c.Kitten())', 'Lists.Ask(Cat,Func<Cat,Cat>)'],
    ['Cat x', 'x.Ask(c => 1)', 'Lists.Ask(Cat,Func<Cat,int>)'],
    ['Cat x', 'x.Ask(c => c.Feed())', 'Lists.Ask(Cat,Action<Cat>)'],
    ['Dog[] x', 'Lists.Tally(x)', 'Lists.Tally(IEnumerable<Dog>)'],
    ['IQueryable<Dog> x', 'x.Where(d => true).Tally()', 'Lists.Tally(IQueryable<Dog>)'],
    ['Cat x', 'x.Meet(this)', 'Lists.Meet(Cat,M)'],
    ['Pen<Cat> x, List<Cat> cats', 'x.Fill(cats)', 'Pen.Fill'],
    ['Pen<Cat> x, List<Dog> dogs', 'x.Fill(dogs)', 'Lists.Fill'],
    ['Pen<S> x, Pen<S> other', 'x.Join(other)', 'Pen.Join'],
    ['Pen<S?> x, Pen<S> other', 'x.Join(other)', 'Lists.Join'],
    ['Pen<S> x, S item', 'x.Admit(item)', 'Pen.Admit'],
    ['Pen<S> x, Dog dog', 'x.Admit(dog)', 'Lists.Admit'],
  ])('with %s, %s is chosen by the types given', async (parameters, call, callee) => {
    const lists = `namespace Pets;
      class Pen<T> { public void Fill(IEnumerable<T> all) {} public void Join(Pen<T> other) {} public void Admit(T one) {} }
      static class Cats { public static void Line<T>(this List<T> all) where T : Cat {} }
      static class Dogs { public static void Line<T>(this List<T> all) where T : Dog {} }
      static class Lists {
        public static void Tally(this IEnumerable<Cat> all) {} public static void Tally(this IEnumerable<Dog> all) {}
        public static void Tally(this IEnumerable<List<Dog>> all) {}
        public static void Tally(this IQueryable<Dog> all) {}
        public static void Open(this Crate<Cat> crate) {} public static void Open(this Crate<Dog> crate) {}
        public static void Put<T>(this List<T> all, T one) {} public static void Put<T>(this List<T> all, IEnumerable<T> more) {}
        public static void Show(this DateTime day) {} public static void Show(this DateTime? day) {}
        public static void Show(this int? count) {} public static void Show(this int count) {}
        public static void Ask(this Cat cat, Func<Cat, int> f) {} public static void Ask(this Cat cat, Func<Cat, Cat> f) {}
        public static void Ask(this Cat cat, Action<Cat> f) {}
        public static void Meet(this Cat cat, Dog dog) {} public static void Meet(this Cat cat, M owner) {}
        public static void Fill(this Pen<Cat> pen, IEnumerable<Dog> dogs) {}
        public static void Join<T>(this Pen<T?> pen, Pen<T> other) where T : struct {}
        public static void Admit<T>(this Pen<T> pen, Dog dog) {} }`;
    const text = `class M { void Run<S>(${parameters}) where S : struct => ${call}; }`;
    const callees = await calleesOfRun(text, { 'Lists.cs': lists });
    expect(callees.filter((name) => !name.startsWith('Cat.'))).toEqual(callee ? [callee] : []);
  });

  test('must be in scope', async () => {
    expect(await calleesOfRun('class M { void Run(Cat cat) => cat.Brush(); }', EXTENSIONS)).toEqual([]);
  });
});

test('an override is called even if its parameter differs by a `?`', async () => {
  const text = `class A { public virtual void Put(Cat cat) {} } class B : A { public override void Put(Cat? cat) {} }
    class M { void Run(B b, Cat cat) => b.Put(cat); }`;
  expect(await calleesOfRun(text)).toEqual(['B.Put']);
});

test('constructors chain, and `new()` takes its type from where it goes', async () => {
  const graph = await indexed({
    'A.cs': `class A { public A(int n) {} } class B : A { B() : this(1) {} B(int n) : base(n) {} static B Make() => new(2); }
      class C(int n) : A(n);`,
  });
  expect(graph.callees('A.cs#B.B')).toEqual(['A.cs#B.B(int)']);
  expect(graph.callees('A.cs#B.B(int)')).toEqual(['A.cs#A.A']);
  expect(graph.callees('Make')).toEqual(['A.cs#B', 'A.cs#B.B(int)']);
  expect(graph.callees('A.cs#C')).toEqual(['A.cs#A.A']);
});

test('overrides and implementations are dispatched to, but a hiding method is not', async () => {
  const graph = await indexed({
    'A.cs': `interface I { void Go(); } class A : I { public virtual void Go() {} } class E : I { void I.Go() {} }
      class B : A { public override void Go() => base.Go(); } class H : A { public new void Go() {} }`,
  });
  expect(graph.dispatches('I.Go')).toEqual(['A.cs#A.Go (implements)', 'A.cs#E.Go (implements)']);
  expect(graph.dispatches('A.Go')).toEqual(['A.cs#B.Go (overrides)']);
  expect(graph.callees('B.Go')).toEqual(['A.cs#A.Go']);
});

test('raising an event reaches its handlers', async () => {
  const graph = await indexed({
    'Door.cs': `delegate void Knock(int times);
      class Door { public event Knock Knocked; public event Action Shut; void Raise() => Knocked?.Invoke(1); }`,
    'Host.cs': `class Host { void Wire(Door door, Button bell) { door.Knocked += Open; door.Knocked += n => Greet();
      door.Shut += Lock; bell.Click += Lock; } void Open(int n) {} void Greet() {} void Lock() {} }`,
  });
  expect(graph.targets('Raise', 'dispatches')).toEqual(['Host.cs#Host.Greet', 'Host.cs#Host.Open']);
  expect(graph.dispatches('Wire')).toEqual(['Host.cs#Host.Lock (event)']);
});

test('#if may stand anywhere', async () => {
  const both =
    'class M\n#if X\n : IDisposable\n#endif\n{ void Run(Cat c, Dog d) {\n#if X\nc.Feed();\n#else\nd.Feed();\n#endif\n} }';
  expect(await calleesOfRun(both)).toEqual(['Cat.Feed', 'Dog.Feed']);
  const split = 'class M {\n#if X\nvoid Run(Cat pet) {\n#else\nvoid Run(Dog pet) {\n#endif\npet.Feed(); } }';
  expect(await calleesOfRun(split)).toEqual(['Cat.Feed']);
});

test('a collection initialiser calls Add, and fills a table of handlers', async () => {
  const text = `class Chores { public void Add(Action<Cat> chore) {} } class M { object Run() => new Chores { c => c.Feed() }; }`;
  expect(await calleesOfRun(text)).toEqual(['Chores', 'Chores.Add', 'Cat.Feed']);
  const graph = await indexed({
    'A.cs': `class A { static Dictionary<string, Action> Table = new() { { "a", One }, { "b", Two } };
      static void One() {} static void Two() {} void Run(string key) => Table[key](); }`,
  });
  expect(graph.targets('Run', 'dispatches')).toEqual(['A.cs#A.One', 'A.cs#A.Two']);
});
