import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

const names = (graph) =>
  graph
    .keys()
    .map((key) => key.split('#')[1])
    .toSorted();

describe('declarations', () => {
  test('finds each kind of symbol, but no prototype or include guard', async () => {
    const graph = await indexed({
      'list.h': `#ifndef LIST_H
#define LIST_H
#define LIMIT 10 /* at most */
#define TWICE(x) \\
  ((x) * 2)
typedef struct node { int value, *next[2]; union { int a; char b; }; unsigned flag : 1; } node;
typedef struct { void (*visit)(node *); } walker;
typedef int (*compare)(int, int);
enum colour { RED, GREEN = RED + 1 };
extern int total;
int size(node *list);
static const int floor_size = 1;
#endif`,
    });
    expect(names(graph)).toEqual(
      'GREEN LIMIT RED TWICE colour compare floor_size node node.a node.b node.flag node.next node.value walker walker.visit'.split(
        ' ',
      ),
    );
    expect(graph.symbol('TWICE')).toMatchObject({ kind: 'macro', startLine: 4, endLine: 5 });
  });

  test('reads past annotation macros', async () => {
    const graph = await indexed({
      'a.c': `static int __init __attribute__((cold)) setup(void __user *from) __acquires(lock) { return 0; }
static __printf(1, 2) void say(const char *format, ...) {}
LIB_API(char *) version(void) { return 0; }
LIB_API int (wrapped) (int x) { return x; }
static struct item __rcu *first __read_mostly = 0;
static DEFINE_LOCK(guard);
EXPORT(setup);
void (*pick(int which))(int) { return 0; }
int old(a, b) int a; char *b; { return a; }
ENTRY_POINT2(enter, int, fd) { return old(fd, 0); }`,
    });
    expect(names(graph)).toEqual(['enter', 'first', 'old', 'pick', 'say', 'setup', 'version', 'wrapped']);
    expect(graph.callees('enter')).toEqual(['a.c#old']);
  });

  test('reads both branches of a conditional, even if they share a brace, but nothing under #if 0', async () => {
    const graph = await indexed({
      'a.c': `#ifdef FAST
static void step(void) {}
#else
static void step(void) {}
#endif
#if 0
it's dead { void dead(void) {}
#endif
void run(int x) {
#ifdef FAST
  if (x) {
#else
  if (!x) {
#endif
    step();
  }
}
void last(void) {}`,
    });
    expect(names(graph)).toEqual(['last', 'run', 'step', 'step~2']);
    expect(graph.callees('run')).toEqual(['a.c#step', 'a.c#step~2']);
  });

  test.each([
    ['each open a block', 'void run(int x) {', 'while (a()) {', 'int y = x; while (b(y)) {', 'c(); } }'],
    ['each open a call', 'void run(void) {', 'c(a(),', 'c(b(),', '1); }'],
    ['each close a block', 'void run(int x) { if (x) {', 'a(); }', 'b(); }', 'c(); }'],
    ['each end a condition', 'void run(int x) { if (x', '&& a()) { {', '&& b()) { {', 'c(); } } }'],
    ['each end the function', 'void run(void) { c();', 'a(); }', 'b(); } void other(void) { last(); }', ''],
    ['each end its head', 'static void', 'run(int x) { a();', 'run(x) int x; { b();', 'c(); }'],
    ['hide a function by a parameter', 'void run(int last()) {', 'if (a()) {', 'if (b(last())) {', 'c(); } }'],
  ])('reads the calls of branches that %s', async (_, before, first, second, after) => {
    const graph = await indexed({
      'a.c': `int a() {} int b() {} int c() {}\n${before}\n#if A\n${first}\n#else\n${second}\n#endif\n${after}
void last(void) { run(); }`,
    });
    expect(graph.callees('run')).toEqual(['a.c#a', 'a.c#b', 'a.c#c']);
    expect(graph.callees('last')).toEqual(['a.c#run']);
  });

  test('of heads that share a body, the first has the body and the plain key', async () => {
    const graph = await indexed({
      'a.cpp': `void early() {} void shared() {}
#if A
int limit;
void run(int x) {
#else
#define LIMIT 1
int limit;
void run() { early();
#endif
  shared();
}`,
    });
    expect(names(graph)).toEqual(['LIMIT', 'early', 'limit', 'limit~2', 'run', 'run~2', 'shared']);
    expect(graph.callees('a.cpp#run')).toEqual(['a.cpp#shared']);
    expect(graph.callees('a.cpp#run~2')).toEqual(['a.cpp#early']);
  });

  test('a missing brace loses no later function', async () => {
    const graph = await indexed({ 'a.c': 'void one(void) {\n  if (two() {\n}\nint two(void) {\n  one();\n}\n' });
    expect(graph.callees('two')).toEqual(['a.c#one']);
  });

  test('the rows of a generated table are no symbols, but its other macros are', async () => {
    const rows = Array.from({ length: 2001 }, (_, row) => `#define REGISTER_${row} 0x${row}L`);
    const graph = await indexed({ 'registers.h': [...rows, '#define OFFSET(bank) (bank * 4)'].join('\n') });
    expect(names(graph)).toEqual(['OFFSET']);
  });

  test('loses only the expression that is nested too deeply', async () => {
    const graph = await indexed({
      'a.c': `int x = ${'('.repeat(5000)}1${')'.repeat(5000)};\nvoid after(void) {}`.replaceAll('(', '(\n'),
    });
    expect(graph.keys()).toEqual(['a.c#x', 'a.c#after']);
  });
});

describe('calls', () => {
  test('a static function is seen only by its file and by files that include it', async () => {
    const graph = await indexed({
      'a.c': 'static void tidy(void) {}',
      'b.c': 'void blind(void) { tidy(); }',
      'unity.c': '#include "a.c"\nvoid whole(void) { tidy(); }',
    });
    expect(graph.callees('blind')).toEqual([]);
    expect(graph.callees('whole')).toEqual(['a.c#tidy']);
  });

  test('tells definitions apart by includes, then by nearness, and otherwise binds each platform’s', async () => {
    const graph = await indexed({
      'api.h': 'void save(void); void poll_all(void);',
      'lib/one.c': '#include "../api.h"\nvoid save(void) {}',
      'tool/two.c': 'void save(void) {}',
      'unix/io.c': '#include "api.h"\nvoid poll_all(void) {}',
      'win/io.c': '#include "api.h"\nvoid poll_all(void) {}',
      'unix/loop.c': '#include "api.h"\nvoid loop(void) { poll_all(); }',
      'app/main.c': '#include "api.h"\nint main(void) { save(); poll_all(); }',
    });
    expect(graph.callees('loop')).toEqual(['unix/io.c#poll_all']);
    expect(graph.callees('main')).toEqual(['lib/one.c#save', 'unix/io.c#poll_all', 'win/io.c#poll_all']);
  });

  test('sees macros and inline functions through includes of includes, and no others', async () => {
    const graph = await indexed({
      'include/lib/all.h': '#include <lib/math.h>\n#include <lib/all.h>',
      'include/lib/math.h': '#include <lib/all.h>\nstatic inline int clamp(int x) { return x; }',
      'tools/include/lib/math.h': 'static inline int clamp(int x) { return x; }\n#define square(x) x',
      'src/main.c': '#include <lib/all.h>\nint main(void) { return clamp(square(2)); }',
    });
    expect(graph.callees('main')).toEqual(['include/lib/math.h#clamp']);
    expect(graph.targets('src/main.c', 'imports')).toEqual(['include/lib/all.h']);
  });

  test('a stand-in for the standard library counts only where it is included', async () => {
    const graph = await indexed({
      'compat/string.h': 'static inline int strlen(const char *text) { return 0; }',
      'test/fake.c': 'int close(int fd) { return 0; }',
      'main.c': '#include <string.h>\nint main(void) { return close(strlen("")); }',
    });
    expect(graph.callees('main')).toEqual([]);
  });

  test('a macro that its header takes back is not seen by includers', async () => {
    const graph = await indexed({
      'a.h': '#define inner(x) x\nstatic inline int outer(void) { return inner(1); }\n#undef inner',
      'a.c': '#include "a.h"\nint main(void) { return inner(outer()); }',
    });
    expect(graph.callees('outer')).toEqual(['a.h#inner']);
    expect(graph.callees('main')).toEqual(['a.h#outer']);
  });

  test('parameters and locals hide functions, but tags and fields do not', async () => {
    const graph = await indexed({
      'a.c': `struct probe { int size; };
int size(void) { return 0; }
int probe(void) { return 0; }
void hidden(int (*size)(void)) { size(); { int (*probe)(void) = 0; probe(); } }
void shown(struct probe *p) { p->size = size() + probe(); }`,
    });
    expect(graph.callees('hidden')).toEqual([]);
    expect(graph.callees('shown')).toEqual(['a.c#probe~2', 'a.c#size']);
  });

  test('follows loop macros, statement expressions, casts and renaming macros', async () => {
    const graph = await indexed({
      'a.c': `int a(void) {} int b(void) {} int c(void) {} int d(void) {}
#define each(i) for (i = a(); i; )
#define other_name d
#define b(x) b()
void run(int i) { each(i) { ({ int x = (size_t)c(); x; }); } other_name(); }`,
    });
    expect(graph.callees('run')).toEqual(['a.c#c', 'a.c#d', 'a.c#each']);
    expect(graph.callees('each')).toEqual(['a.c#a']);
  });

  test('a prototype leads to the real function rather than to its inline stand-in', async () => {
    const graph = await indexed({
      'audit.h': '#ifdef AUDIT\nvoid audit(void);\n#else\nstatic inline void audit(void) {}\n#endif',
      'audit.c': '#include "audit.h"\nvoid audit(void) {}',
      'main.c': '#include "audit.h"\nint main(void) { audit(); }',
    });
    expect(graph.callees('main')).toEqual(['audit.c#audit']);
  });
});

describe('a macro that defines functions', () => {
  test('is expanded where its own file uses it', async () => {
    const graph = await indexed({
      'api.h': 'int idle_start(int); int check_start(int);',
      'watch.c': `#include "api.h"
static void enlist(void) {}
#define WATCHER(name, type) \\
  static type name##_init(void) { enlist(); } \\
  int name ## _start(type n) { return name##_init(); }
WATCHER(idle, unsigned int)
WATCHER(check, int);`,
      'main.c': '#include "api.h"\nint main(void) { return idle_start(1); }',
    });
    expect(graph.callees('main')).toEqual(['watch.c#idle_start']);
    expect(graph.callees('check_start')).toEqual(['watch.c#check_init']);
    expect(graph.callees('check_init')).toEqual(['watch.c#enlist']);
    expect(graph.symbol('idle_start')).toMatchObject({ startLine: 6, endLine: 6 });
  });

  test('does not expand itself, nor without limit', async () => {
    const uses = Array.from({ length: 100 }, (_, use) => `MAKE(f${use})`);
    const body = 'step(); \\\n'.repeat(2000);
    const graph = await indexed({
      'a.c': [`#define MAKE(name) void name(void) { ${body} } MAKE(name##x)`, ...uses].join('\n'),
    });
    expect(names(graph)).toContain('f0');
    expect(names(graph)).not.toContain('f0x');
    expect(names(graph)).not.toContain('f99');
  });
});

describe('variants for Windows', () => {
  test.each([
    ['#ifdef _WIN32', '', '~2'],
    ['#if defined(_WIN32) /* and Cygwin */', '', '~2'],
    ['#ifndef WIN32', '~2', ''],
    ['#if !defined(_WIN32)', '~2', ''],
  ])('under %s are told apart by the caller’s path', async (condition, windows, unix) => {
    const caller = (name) => `#include "api.h"\nvoid ${name}(void) { RESET(); nap(); }`;
    const graph = await indexed({
      'api.h': `void nap(void);\n${condition}\n#define RESET() 1\n#else\n#define RESET() 2\n#endif`,
      'nap.c': `${condition}\nvoid nap(void) {}\n#else\nvoid nap(void) {}\n#endif`,
      'win/a.c': caller('on_windows'),
      'a_posix.c': caller('on_unix'),
      'twin.c': caller('anywhere'),
    });
    expect(graph.callees('on_windows')).toEqual([`api.h#RESET${windows}`, `nap.c#nap${windows}`]);
    expect(graph.callees('on_unix')).toEqual([`api.h#RESET${unix}`, `nap.c#nap${unix}`]);
    expect(graph.callees('anywhere')).toHaveLength(4);
  });

  test('hide nothing that the other platforms include', async () => {
    const graph = await indexed({
      'api.h': 'void finish(int);',
      'unix/core.c': '#include "api.h"\nvoid finish(int h) {}',
      'poll.c': '#include "api.h"\n#ifdef _WIN32\n#define finish(h) 0\n#endif\nvoid stop(void) { finish(1); }',
    });
    expect(graph.callees('stop')).toEqual(['poll.c#finish', 'unix/core.c#finish']);
  });
});

describe('function pointers', () => {
  const handlers = 'static void on(void) {} static void off(void) {}';

  test.each([
    ['designated', 'struct ops table = { .stop = off, .start = &on };'],
    ['positional', 'struct ops table = { "name", on, off };'],
    ['in an array', 'ops_t tables[] = { { "a", on, off }, [3] = { .stop = off } };'],
    ['nested', 'struct device device = { .all = { { "a", (action) on, off } } };'],
    ['assigned', 'void init(struct device *d) { d->all[0].start = on; d->ops->stop = off; }'],
    ['in a compound literal', 'void init(ops_t *o) { *o = (ops_t) { .start = on, .stop = off }; }'],
    ['through a setter', 'void set(ops_t *o, action a) { o->start = a; } void init(ops_t *o) { set(o, on); }'],
  ])('a call through a field reaches what was put there: %s', async (_, filling) => {
    const graph = await indexed({
      'ops.h': `typedef void (*action)(void);
typedef struct ops { const char *name; action start; void (*stop)(void); } ops_t;
struct device { struct ops *ops; ops_t all[2]; };`,
      'fill.c': `#include "ops.h"\n${handlers}\n${filling}`,
      'use.c': `#include "ops.h"
void direct(struct device *d) { (*d->ops->start)(); }
void copied(struct device *d) { action start = d->ops->start; start(); }`,
    });
    expect(graph.dispatches('direct')).toEqual(['fill.c#on (function pointer)']);
    expect(graph.dispatches('copied')).toEqual(['fill.c#on (function pointer)']);
  });

  test('follows tables, callbacks and extern hooks', async () => {
    const graph = await indexed({
      'hook.h': 'extern void (*hook)(void);',
      'fire.c': '#include "hook.h"\nvoid fire(void) { hook(); }',
      'a.c': `#include "hook.h"
${handlers}
void (*hook)(void) = off;
static void (*const table[])(void) = { on, [4] = off };
void pick(int i) { table[i](); }
void twice(void (*step)(void)) { step(); }
void start(void) { twice(on); atexit(off); }`,
    });
    expect(graph.dispatches('pick')).toEqual(['a.c#off (handler table)', 'a.c#on (handler table)']);
    expect(graph.dispatches('twice')).toEqual(['a.c#on (callback)']);
    expect(graph.dispatches('start')).toEqual(['a.c#off (callback)']);
    expect(graph.dispatches('fire')).toEqual(['a.c#off (callback)']);
  });

  test('finds a struct that a header only names', async () => {
    const graph = await indexed({
      'pool.h': 'struct job; struct pool { struct job *next; };',
      'pool.c': `#include "pool.h"
struct job { void (*work)(void); };
${handlers}
struct job first = { on };
void drain(struct pool *pool) { pool->next->work(); }`,
    });
    expect(graph.dispatches('drain')).toEqual(['pool.c#on (function pointer)']);
  });
});
