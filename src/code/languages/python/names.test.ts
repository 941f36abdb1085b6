import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

describe('declarations', () => {
  test('have their kinds and spans, and locals are none', async () => {
    const graph = await indexed({
      'a.py': `import enum
from typing import Protocol, overload
LIMIT = 3
count = 0
count = 1
Pair = tuple[int, int]
double = lambda x: x * 2
class Colour(enum.Enum):
    RED = 1
class Sink(Protocol):
    def put(self): ...
@overload
def read(x: int): ...
@overload
def read(x: str): ...
def read(x):
    local = 1
    def inner(): pass
class _Box:
    size = 1
    @staticmethod
    def make():
        pass
    def fill(self):
        self.lid = self.size = 2
for item in []: pass
`,
    });
    expect(
      graph
        .keys()
        .map((key) => `${graph.symbol(key).kind} ${key.slice(5)}`)
        .toSorted(),
    ).toEqual([
      'class _Box',
      'constant Colour.RED',
      'constant LIMIT',
      'enum Colour',
      'field _Box.lid',
      'field _Box.size',
      'function double',
      'function read',
      'function read.inner',
      'interface Sink',
      'method Sink.put',
      'method _Box.fill',
      'method _Box.make',
      'type Pair',
      'variable count',
    ]);
    expect(graph.symbol('make')).toMatchObject({ startLine: 21, line: 22, endLine: 23 });
    expect([graph.symbol('read').exported, graph.symbol('_Box').exported]).toEqual([true, false]);
  });

  test.each([
    'def broken(:\n    x = = 1',
    'def broken(self):\n    a(1, [2, "(",  # )',
    'def broken(self):\n    if x\n    y = )',
  ])('survive the syntax error in %j', async (broken) => {
    const method = broken.replaceAll(/^/gm, '  ');
    const graph = await indexed({
      'a.py': `def a(): pass\nclass A:\n${method}\n  def b(self):\n    a()\ndef c():\n  a()\n`,
    });
    expect([graph.callees('A.b'), graph.callees('c')]).toEqual([['a.py#a'], ['a.py#a']]);
  });
});

describe('scope', () => {
  test.each([
    ['a parameter', 'def f(send): send()'],
    ['a local that is assigned later', 'def f(xs):\n  for x in xs:\n    if x: send()\n    send = x'],
    ['the local of an enclosing function', 'def outer(g):\n  def f(): send()\n  send = g'],
    ['a comprehension', 'def f(xs): return [send() for send in xs]'],
    ['a lambda', 'def f(): return lambda send: send()'],
    ['with', 'def f(x):\n  with x as (a, send): send()'],
    ['except', 'def f():\n  try: pass\n  except OSError as send: send()'],
    ['an assignment expression', 'def f(x):\n  if (send := x.y): send()'],
    ['a pattern', 'def f(x):\n  match x:\n    case [send, *_]: send()'],
    ['a local import', 'def f():\n  from requests import send\n  send()'],
  ])('%s shadows a function', async (_, code) => {
    expect((await indexed({ 'a.py': `def send(): pass\n${code}\n` })).callees('f')).toEqual([]);
  });

  test('neither a class body nor a comprehension leaks its names', async () => {
    const graph = await indexed({
      'a.py':
        'def send(): pass\nclass A:\n  def send(self): pass\n  def f(self, xs):\n    [send for send in xs]\n    send()\n',
    });
    expect(graph.callees('f')).toEqual(['a.py#send']);
  });

  test('global and nonlocal assign to the outer variable', async () => {
    const graph = await indexed({
      'a.py': `class Pool:
  def take(self): pass
pool = None
def start():
  global pool
  pool = Pool()
def use(): pool.take()
def outer():
  held = None
  def fill():
    nonlocal held
    held = Pool()
  def drain(): held.take()
`,
    });
    expect([graph.callees('use'), graph.callees('drain')]).toEqual([['a.py#Pool.take'], ['a.py#Pool.take']]);
  });

  test('a local has its latest value, or that of any branch that goes on', async () => {
    const graph = await indexed({
      'a.py': `class A:
  def go(self): pass
class B:
  def go(self): pass
def latest():
  x = A()
  x = B()
  x.go()
def either(c):
  x = A()
  if c: x = B()
  x.go()
def returned(c):
  x = A()
  if c:
    x = B()
    return
  x.go()
`,
    });
    const methods = (name) => graph.targets(name, 'calls');
    expect(methods('latest')).toEqual(['a.py#B.go']);
    expect(methods('either')).toEqual(['a.py#A.go', 'a.py#B.go']);
    expect(methods('returned')).toEqual(['a.py#A.go']);
  });

  test('a definition replaces an import, and may extend it', async () => {
    const graph = await indexed({
      'base.py': 'class Form:\n  def check(self): pass\ndef tidy(): pass\n',
      'a.py':
        'from base import Form, tidy\nclass Form(Form): pass\ndef tidy(): pass\ndef f():\n  Form().check()\n  tidy()\n',
    });
    expect(graph.callees('f')).toEqual(['a.py#Form', 'a.py#tidy', 'base.py#Form.check']);
  });
});

describe('imports', () => {
  test('reach submodules, re-exports and namespace packages', async () => {
    const graph = await indexed({
      'kit/__init__.py': 'from . import saw\nfrom kit import file\nfrom .drill import bore as hole\n',
      'kit/saw.py': 'def cut(): pass\n',
      'kit/file.py': 'def rasp(): pass\n',
      'kit/drill.py': 'def bore(): pass\n',
      'kit/deep/nail.py': 'from .. import saw\ndef hit(): saw.cut()\n',
      'a.py':
        'import kit.deep.nail\nfrom kit import hole, file as f\ndef run():\n  kit.deep.nail.hit()\n  kit.saw.cut()\n  hole()\n  f.rasp()\n',
    });
    expect(graph.callees('run')).toEqual([
      'kit/deep/nail.py#hit',
      'kit/drill.py#bore',
      'kit/file.py#rasp',
      'kit/saw.py#cut',
    ]);
    expect(graph.callees('hit')).toEqual(['kit/saw.py#cut']);
  });

  test('a star brings what __all__ lists, or else the public names, even around a cycle', async () => {
    const graph = await indexed({
      'listed.py':
        '__all__ = ["_a"]\n__all__.append("b")\n__all__ += ["c"]\ndef _a(): pass\ndef b(): pass\ndef c(): pass\ndef d(): pass\n',
      'plain.py': 'from main import *\ndef e(): pass\ndef _f(): pass\n',
      'main.py': 'from listed import *\nfrom plain import *\ndef run(): _a(); b(); c(); d(); e(); _f()\n',
    });
    expect(graph.callees('run')).toEqual(['listed.py#_a', 'listed.py#b', 'listed.py#c', 'plain.py#e']);
  });

  test('each service of a monorepo sees its own package, and the shared ones', async () => {
    const service = (name) => ({
      [`${name}/app/__init__.py`]: '',
      [`${name}/app/db.py`]: 'def connect(): pass\n',
      [`${name}/tests/check.py`]: `from app.db import connect\nfrom common import log\ndef ${name}(): connect(); log()\n`,
    });
    const graph = await indexed({
      ...service('billing'),
      ...service('mail'),
      'libs/common/pyproject.toml': '',
      'libs/common/src/common/__init__.py': 'def log(): pass\n',
    });
    expect(graph.callees('mail')).toEqual(['libs/common/src/common/__init__.py#log', 'mail/app/db.py#connect']);
  });

  test('the standard library and dependencies are not taken for namesakes', async () => {
    const graph = await indexed({
      'web/__init__.py': '',
      'web/json.py': 'def dumps(): pass\n',
      'web/yaml.py': 'def load(): pass\n',
      'tests/stubs/redis/__init__.py': 'def from_url(): pass\n',
      'web/a.py': 'import json, yaml, redis\ndef f(): json.dumps(); yaml.load(); redis.from_url()\n',
    });
    expect(graph.callees('f')).toEqual([]);
  });

  test('a fallback import counts beside the first choice', async () => {
    const graph = await indexed({
      'slow.py': 'def parse(): pass\n',
      'a.py': 'try:\n  from speedups import parse\nexcept ImportError:\n  from slow import parse\ndef f(): parse()\n',
    });
    expect(graph.callees('f')).toEqual(['slow.py#parse']);
    expect(graph.targets('a.py', 'imports')).toContain('slow.py#parse');
  });
});

test('a keyword of a construction refers to the field, also an inherited one', async () => {
  const graph = await indexed({
    'm.py': 'class Base:\n  admin: bool = False\nclass User(Base):\n  name = ""\n  def save(self): pass\n',
    'a.py': 'from m import User\ndef make(): return User(admin=True, save=1, other=2)\n',
  });
  expect(graph.targets('make', 'references')).toEqual(['m.py#Base.admin']);
});
