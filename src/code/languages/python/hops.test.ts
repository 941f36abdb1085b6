import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

describe('a function is reached, but not called, through', () => {
  test.each([
    ['a table', 'TABLE = {"a": work}\ndef run(k): TABLE[k]()'],
    ['a lookup with get', 'TABLE = {"a": work}\ndef run(k):\n  handler = TABLE.get(k)\n  handler()'],
    ['a local table', 'def run(k): {"a": work}[k]()'],
    ['a table filled later', 'TABLE = dict()\nTABLE["a"] = work\ndef run(k): TABLE[k]()'],
    ['a callback', 'def run(then): then()\nrun(then=work)'],
    ['a library', 'import threading\ndef run(): threading.Thread(target=work)'],
    [
      'a list of observers',
      'class A:\n  def __init__(self): self.all = []\n  def add(self, f): self.all.append(f)\n  def run(self):\n    for f in self.all: f()\nA().add(work)',
    ],
    ['a signal', 'from blinker import Signal\nsaved = Signal()\nsaved.connect(work)\ndef run(): saved.send(1)'],
    [
      'an event',
      'from pyee import EventEmitter\nbus = EventEmitter()\nbus.on("a", work)\nbus.on("b", other)\ndef run(): bus.emit("a")',
    ],
    ['a wrapper', 'import functools\nbound = functools.partial(work, 1)\ndef run(): bound()'],
    ['a table of wrappers', 'from lib import timed\nTABLE = {"a": timed(work)}\ndef run(k): TABLE[k]()'],
    [
      'a chain of wrappers in a field',
      'from lib import guard, log\nclass A:\n  def load(self):\n    chain = guard(work)\n    self.chain = log(chain)\n  def run(self): self.chain()',
    ],
    [
      'a match that is unpacked',
      `class Match:
  def __init__(self, func): self.func = func
  def __getitem__(self, i): return (self.func, 1)[i]
def find(callback): return Match(callback)
def resolve(): return Match(None)
find(work)
def run():
  view, _ = resolve()
  view()`,
    ],
    ['a computed global', 'def run(k): globals()["wo" + k]()'],
  ])('%s', async (_, code) => {
    const graph = await indexed({ 'a.py': `def work(): pass\ndef other(): pass\n${code}\n` });
    expect(graph.reaches('run', 'work')).toBe(true);
    expect(graph.reaches('run', 'other')).toBe(false);
    expect(graph.callees('run')).not.toContain('a.py#work');
  });
});

test('a decorator is called, may register its function, and leaves its name alone', async () => {
  const graph = await indexed({
    'a.py': `JOBS = {}
def job(name):
  def add(f):
    JOBS[name] = f
    return f
  return add
@job("a")
def work(): pass
def run(name): JOBS[name]()
def direct(): work()
`,
  });
  expect(graph.callees('work')).toContain('a.py#job');
  expect(graph.dispatches('run')).toEqual(['a.py#work (handler table)']);
  expect(graph.callees('direct')).toEqual(['a.py#work']);
});

test('getattr with a prefix reaches the methods that have it', async () => {
  const graph = await indexed({
    'a.py': `class V:
  def visit(self, kind): getattr(self, f"visit_{kind}")()
  def visit_a(self): pass
  def leave_a(self): pass
`,
  });
  expect([graph.callees('visit'), graph.dispatches('visit')]).toEqual([[], ['a.py#V.visit_a (handler table)']]);
});

test('a computed name also finds the methods of subclasses, and the fallback', async () => {
  const graph = await indexed({
    'base.py': `class Base:
  def visit(self, node):
    name = "visit_%s" % node.kind
    return getattr(self, name, self.generic)(node)
  def generic(self, node): pass
`,
    'sub.py': 'from base import Base\nclass Sub(Base):\n  def visit_if(self, n): pass\n  def leave_if(self, n): pass\n',
    'other.py': 'class Other(dict):\n  def visit_for(self, n): pass\n',
  });
  expect(graph.dispatches('visit')).toEqual([
    'base.py#Base.generic (handler table)',
    'sub.py#Sub.visit_if (handler table)',
  ]);
});

test('a dotted path in a string names its symbol', async () => {
  const graph = await indexed({
    'shop/__init__.py': '',
    'shop/guards.py': 'class Auth: pass\ndef check(): pass\n',
    'settings.py': 'CHAIN = ["shop.guards.Auth", "shop.guards:check", "shop.guards.gone", "shop.example.com"]\n',
  });
  expect(graph.targets('settings.py', 'references')).toEqual(['shop/guards.py#Auth', 'shop/guards.py#check']);
});

test('a test reaches its nearest fixture, which types the parameter', async () => {
  const fixture = (type) => `import pytest\nfrom db import *\n@pytest.fixture\ndef db():\n  yield ${type}()\n`;
  const graph = await indexed({
    'db.py': 'class Real:\n  def ask(self): pass\nclass Fake:\n  def ask(self): pass\n',
    'conftest.py': fixture('Real'),
    'unit/conftest.py': fixture('Fake'),
    'unit/test_a.py':
      'import pytest\ndef test_a(db): db.ask()\n@pytest.mark.parametrize("db", [1])\ndef test_b(db): db.ask()\n',
  });
  expect(graph.dispatches('test_a')).toEqual(['unit/conftest.py#db (fixture)']);
  expect(graph.callees('test_a')).toEqual(['db.py#Fake.ask']);
  expect(graph.callees('test_b')).toEqual([]);
});
