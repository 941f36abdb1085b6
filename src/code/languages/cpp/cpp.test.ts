import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';
import { languageOf } from '../registry.ts';

/** The qualified names of what `run` calls. */
async function calledByRun(source, files = {}) {
  const graph = await indexed({ 'main.cpp': source, ...files });
  return graph.callees('run').map((key) => key.split('#')[1]);
}

test('a .h file is C unless it has a line that only C++ has', () => {
  expect(languageOf('a.h', '/* a class of\n * class devices */\nstruct class *new;').name).toBe('c');
  expect(languageOf('a.h', 'class API Widget {\n};').name).toBe('cpp');
  expect(languageOf('a.h', '#include <vector>\nint f();').name).toBe('cpp');
});

test('finds classes and members among macros, attributes and operators', async () => {
  const graph = await indexed({
    'a.hpp': `BEGIN_NAMESPACE
template <typename T, int N = (1 > 2)> class [[nodiscard]] LIB_API Box final : public Base<T> {
  Q_OBJECT
 public:
  explicit Box(int size) noexcept : size_{size} {}
  ~Box() override {}
  Box(const Box &) = delete;
  bool operator<(const Box &other) const { return true; }
  operator bool() const { return true; }
  auto first() const -> T & { return *items_; }
  friend void swap(Box &a, Box &b) {}
  enum class State : char { Open };
 private slots:
  int size_ GUARDED_BY(lock_) = 0;
  std::map<int, std::vector<T>> index_{};
  DISALLOW_COPY(Box);
};
TEST(Boxes, Open) {}`,
  });
  expect(graph.keys().map((key) => key.slice(6))).toEqual([
    'Box',
    'Box.Box(int)',
    'Box.~Box',
    'Box.operator<',
    'Box.operator bool',
    'Box.first',
    'swap',
    'Box.State',
    'Box.State.Open',
    'Box.size_',
    'Box.index_',
    'Boxes_Open',
  ]);
});

describe('names', () => {
  const library = {
    'lib.h': 'namespace a { void go(); namespace b { void go(); inline namespace v1 { void stop(); } } }',
    'lib.cpp':
      '#include "lib.h"\nvoid a::go() {}\nnamespace a::b { void go() {} inline namespace v1 { void stop() {} } }',
  };

  test.each([
    ['void run() { a::go(); }', 'a.go'],
    ['namespace a::b { void run() { go(); } }', 'a.b.go'],
    ['namespace a::b { void run() { ::a::go(); } }', 'a.go'],
    ['namespace x = a::b; void run() { x::stop(); }', 'a.b.stop'],
    ['using a::b::go; void run() { go(); }', 'a.b.go'],
    ['void run() { using namespace a; go(); }', 'a.go'],
    ['namespace a { struct T {}; void tell(T) {} } void run(a::T t) { tell(t); }', 'a.tell'],
  ])('%s', async (source, callee) => {
    expect(await calledByRun(`#include "lib.h"\n${source}`, library)).toEqual([callee]);
  });

  test('a namespace that is not used, and std, keep their names to themselves', async () => {
    const source = '#include "lib.h"\nvoid sort() {} void run() { go(); std::sort(); }';
    expect(await calledByRun(source, library)).toEqual([]);
  });

  test('a method hides a free function, also when it is inherited and the caller is out of line', async () => {
    const source = `void log() {} struct Base { void log() {} }; struct Job : Base { void run(); };
void Job::run() { log(); }`;
    expect(await calledByRun(source)).toEqual(['Base.log']);
  });

  test('finds a nested class that is defined in the source file', async () => {
    const source = '#include "a.h"\nstruct Door::Impl { void open() {} };\nvoid Door::run() { impl_->open(); }';
    const header = 'class Door { struct Impl; Impl *impl_; void run(); };';
    expect(await calledByRun(source, { 'a.h': header })).toEqual(['Door.Impl.open']);
  });

  test('finds what is declared in a namespace that a macro opens', async () => {
    const header = '#define OPEN namespace lib {\n#define CLOSE }\nOPEN\nnamespace detail { void go() {} }\nCLOSE';
    const source = '#include "a.hpp"\nvoid run() { lib::detail::go(); }';
    expect(await calledByRun(source, { 'a.hpp': header })).toEqual(['detail.go']);
    expect(await calledByRun(source.replace('lib', 'other'), { 'a.hpp': header })).toEqual([]);
  });

  test('a member that is defined out of line keeps its whole qualifier', async () => {
    const graph = await indexed({
      'a.cc': `struct List { struct Cursor { int key(); }; };
int List::Cursor::key() { return 0; }
void run(List::Cursor cursor) { cursor.key(); }`,
    });
    expect(graph.callees('run')).toEqual(['a.cc#List.Cursor.key']);
  });

  test('calls into C', async () => {
    const files = {
      'z.h': '#ifdef __cplusplus\nextern "C" {\n#endif\nint zip(int);\n#ifdef __cplusplus\n}\n#endif',
      'z.c': 'int zip(int x) { return x; }',
    };
    expect(await calledByRun('#include "z.h"\nvoid run() { zip(1); }', files)).toEqual(['zip']);
  });
});

describe('receivers', () => {
  const types = `struct Pen { void draw() {} void reset() {} static Pen *make(); };
struct Other { void draw() {} };
template <class T> struct Handle { T *operator->() const; T &get(); };
template <class T> T &service();
using Pens = std::vector<Pen>;\n`;

  test.each([
    'void run(std::shared_ptr<Pen> pen) { pen->draw(); pen.reset(); }',
    'void run(Pen **pens) { (*pens)->draw(); }',
    'void run(const Pens &pens) { for (auto &pen : pens) pen.draw(); }',
    'void run(Pens *pens) { Pens::iterator it = pens->begin(); it->draw(); }',
    'void run(std::map<int, Pen *> pens) { pens.find(1)->second->draw(); }',
    'void run(std::map<int, Pen> pens) { for (auto &[id, pen] : pens) pen.draw(); }',
    'void run(std::optional<Pen> pen) { pen.value().draw(); }',
    'void run(Handle<Pen> pen) { pen->draw(); }',
    '#if A\nusing P = lib::Pen;\n#else\nusing P = Pen;\n#endif\nvoid run(P pen) { pen.draw(); }',
    'void run(Unknown pens) { for (Pen *pen : pens) pen->draw(); }',
    'void run(Handle<Pen> pen) { pen.get().draw(); }',
    'void run() { service<Pen>().draw(); }',
    'void run() { if (auto *pen = Pen::make()) pen->draw(); }',
    'void run(void *p) { static_cast<Pen *>(p)->draw(); }',
    'void run(Other pen) { auto f = [&](Pen &pen) { pen.draw(); }; }',
    'void run(Pen a[], int i, int n) { if (i < n && n > (1)) a[i].draw(); }',
  ])('%s', async (source) => {
    expect(await calledByRun(types + source)).toEqual(['Pen.draw']);
  });

  test('a template parameter has no methods to call', async () => {
    expect(await calledByRun(`${types}template <class Pen> void run(Pen pen) { pen.draw(); }`)).toEqual([]);
  });
});

describe('overloads and constructors', () => {
  const files = {
    'put.h': `#include <string>
struct Text { Text(const char *); Text(int size, char fill = 0); };
void put(int); void put(double); void put(const Text &); void put(Text *, int width = 0);`,
    'put.cpp': `#include "put.h"
Text::Text(const char *) {} Text::Text(int size, char fill) {}
void put(int) {} void put(double) {} void put(const Text &text) {} void put(Text *text, int width) {}`,
  };

  test.each([
    ['put(1);', ['put(int)']],
    ['put(1.5);', ['put(double)']],
    ['put("a");', ['put(const Text&)']],
    ['put(&text);', ['put(Text*,int)']],
    ['Text made(3);', ['Text.Text(int,char)', 'Text']],
    ['new Text{"a"};', ['Text.Text(const char*)', 'Text']],
    ['Text copy(text);', ['Text']],
  ])('%s', async (statement, callees) => {
    expect(await calledByRun(`#include "put.h"\nvoid run(Text text) { ${statement} }`, files)).toEqual(callees);
  });

  test.each([
    ['1', 'f(int)'],
    ['1.5', 'f(T)'],
    ['&x', 'f(T*)'],
  ])('a template beats a conversion: f(%s)', async (argument, callee) => {
    const overloads = 'void f(int) {} template <class T> void f(T) {} template <class T> void f(T *) {}';
    expect(await calledByRun(`${overloads} void run(int x) { f(${argument}); }`)).toEqual([callee]);
  });

  test("a constructor's initialisers construct its bases and fields", async () => {
    const source = 'struct A { A(int) {} }; struct B { B(int) {} }; struct run_t : A { B b; run_t() : A(1), b(2) {} };';
    const graph = await indexed({ 'a.cpp': source });
    expect(graph.targets('a.cpp#run_t.run_t', 'calls')).toEqual(['a.cpp#A.A', 'a.cpp#B.B']);
  });
});

describe('operators', () => {
  const types = `namespace geo {
struct Point {
  Point operator+(const Point &) const {} Point operator-() const {} double operator*(const Point &) const {}
  Point &operator+=(int) {} Point &operator++() {} Point operator++(int) {} Point &operator=(int) {}
  int operator[](int) {} int operator[](const char *) {} bool operator==(const Point &) const {}
};
Point operator*(double, const Point &) {}
std::ostream &operator<<(std::ostream &, const Point &) {}
struct Span { void clear() {} };
struct Time { friend Span operator-(Time, Time) {} Time &operator>>(int &) {} Span *operator->() {} };
struct Pixel : Point {};
struct Log : std::ostream { Log &operator<<(Span) {} };
enum Side { Left };
Side operator|(Side, Side) {}
bool operator<(Point, Side) {}
}\n`;

  test.each([
    ['p + p', ['Point.operator+']],
    ['pixel + p', ['Point.operator+']],
    ['-p', ['Point.operator-']],
    ['p += n', ['Point.operator+=']],
    ['++p', ['Point.operator++']],
    ['p++', ['Point.operator++(int)']],
    ['p["x"]', ['Point.operator[](const char*)']],
    ['p = 1', ['Point.operator=']],
    ['p != p', ['Point.operator==']],
    ['n + 2.0 * p', ['operator*']],
    ['p == 2.0 * p', ['Point.operator==', 'operator*']],
    ['std::cout << n << p', ['operator<<']],
    ['(t - t).clear()', ['Span.clear', 'operator-']],
    ['t >> n', ['Time.operator>>']],
    ['t->clear()', ['Span.clear', 'Time.operator->']],
    ['side | side', ['operator|']],
    ['geo::Log *log; *log << "text"', []],
    ['p = p', []],
    ['pixel = pixel', []],
    ['n < side', []],
    ['&p + 1 == &p', []],
    ['std::cout << n * unknown', []],
  ])('%s', async (code, callees) => {
    const run = `void run(geo::Point p, geo::Pixel pixel, geo::Time t, geo::Side side, int n) { ${code}; }`;
    expect((await calledByRun(types + run)).toSorted()).toEqual(callees.map((callee) => `geo.${callee}`));
  });

  test('a defaulted assignment leaves the call to no other', async () => {
    const type = 'struct A { A &operator=(const A &) = default; A &operator=(int) {} };';
    expect(await calledByRun(`${type} void run(A a) { a = a; }`)).toEqual([]);
  });

  test('a very long chain costs no other call', async () => {
    const chain = Array.from({ length: 10_000 }, () => 'n').join(' +\n');
    expect(await calledByRun(`int n; void go() {} int sum = ${chain};\nvoid run() { go(); }`)).toEqual(['go']);
  });
});

describe('a test that a macro defines', () => {
  const header = `struct Door { void open() {} };
namespace home { struct Base { void fill() {} }; }
struct Rig : home::Base { Door door; void check() {} };
void check() {}
#define DERIVED(name, base) class Test##name : \\\n public base { void body(); }; void Test##name::body()
#define WRAPPED(base, name) DERIVED(name, base)
#define METHOD(owner, name) void owner::name()
#define PLAIN(suite, name) DERIVED(name, home::Nothing)`;
  const calledUnder = async (head) => {
    const source = `#include "rig.hpp"\n${head} { check(); door.open(); this->fill(); }`;
    const graph = await indexed({ 'rig.hpp': header, 'a.cpp': source });
    const key = graph.keys().find((each) => each.startsWith('a.cpp#'));
    return graph.callees(key).map((callee) => callee.split('#')[1]);
  };

  test.each([
    'TEST_F(Rig, Opens)',
    'TEST_CASE_METHOD(Rig, "opens", "[door]")',
    'TEST_CASE_FIXTURE(::Rig, "opens")',
    'BOOST_FIXTURE_TEST_CASE(opens, Rig)',
    'BOOST_FIXTURE_TEST_SUITE(doors, Rig)\nBOOST_AUTO_TEST_SUITE(inner)\nBOOST_AUTO_TEST_CASE(opens)',
    'DERIVED(opens, Rig)',
    'WRAPPED(Rig, opens)',
    'METHOD(Rig, opens)',
  ])('sees the members of its fixture: %s', async (head) => {
    expect((await calledUnder(head)).toSorted()).toEqual(['Door.open', 'Rig.check', 'home.Base.fill']);
  });

  test.each([
    'TEST(Rig, Opens)',
    'PLAIN(Rig, opens)',
    'BOOST_FIXTURE_TEST_SUITE(doors, Rig)\nBOOST_AUTO_TEST_SUITE_END()\nBOOST_AUTO_TEST_CASE(opens)',
  ])('has none for being named after a class: %s', async (head) => {
    expect(await calledUnder(head)).toEqual(['check']);
  });
});

describe('dynamic hops', () => {
  test('only a virtual method dispatches to its overrides', async () => {
    const graph = await indexed({
      'a.h': `struct Base { virtual void tick(); void plain() {} };
struct Middle : Base { void tick(); void plain() {} };
struct Leaf : Middle { void tick() {} void tick(int) {} };`,
      'a.cpp': '#include "a.h"\nvoid Base::tick() {} void Middle::tick() {}',
    });
    expect(graph.dispatches('Base.tick')).toEqual(['a.cpp#Middle.tick (overrides)']);
    expect(graph.dispatches('Middle.tick')).toEqual(['a.h#Leaf.tick (overrides)']);
    expect(graph.dispatches('Base.plain')).toEqual([]);
  });

  test('a std::function that is kept reaches what its lambda calls', async () => {
    const graph = await indexed({
      'a.cpp': `void saved() {}
struct Button {
  std::function<void()> handler_;
  void listen(std::function<void()> handler) { handler_ = std::move(handler); }
  void click() { handler_(); }
};
void wire(Button &button) { button.listen([] { saved(); }); }`,
    });
    expect(graph.dispatches('click')).toEqual(['a.cpp#saved (callback)']);
  });
});
