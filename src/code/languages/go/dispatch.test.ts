import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

test('an interface dispatches only to types that have all its methods, with their signatures', async () => {
  const graph = await indexed({
    'store.go': `package p
      import "io"
      type Key struct{}
      type Store interface { io.Closer; Get(key Key) ([]byte, error) }`,
    'types.go': `package p
      type Disk struct{}
      func (Disk) Get(k Key) ([]uint8, error) { return nil, nil }
      func (Disk) Close() error { return nil }
      type Unclosable struct{}
      func (Unclosable) Get(k Key) ([]byte, error) { return nil, nil }
      type ByName struct{ Disk }
      func (ByName) Get(k string) ([]byte, error) { return nil, nil }
      type Texts struct{ Disk }
      func (Texts) Get(k Key) ([]string, error) { return nil, nil }`,
  });
  expect(graph.dispatches('Store.Get')).toEqual(['types.go#Disk.Get (implements)']);
});

test('a promoted method implements what only the embedding struct fits', async () => {
  const graph = await indexed({
    'a.go': 'package p\ntype Job interface { Name() string; Run() }',
    'b.go': 'package p\ntype base struct{}\nfunc (base) Name() string { return "" }',
    'c.go': 'package p\ntype backup struct{ base }\nfunc (backup) Run() {}',
  });
  expect(graph.dispatches('Job.Name')).toEqual(['b.go#base.Name (implements)']);
});

test("another package can't implement an unexported method", async () => {
  const graph = await indexed({
    'a/a.go': 'package a\ntype Node interface { visit() }\ntype Leaf struct{}\nfunc (Leaf) visit() {}',
    'b/b.go': 'package b\ntype Page struct{}\nfunc (Page) visit() {}',
  });
  expect(graph.dispatches('Node.visit')).toEqual(['a/a.go#Leaf.visit (implements)']);
});

test('functions are followed through fields, tables, lists and variables', async () => {
  const graph = await indexed({
    'a.go': `package p
      type Server struct { onStop func(); hooks []func() }
      func (s *Server) Add(hooks ...func()) { s.hooks = append(s.hooks, hooks...) }
      func (s *Server) Start() { for _, hook := range s.hooks { hook() } }
      func (s *Server) Stop() { s.onStop() }
      var commands = map[string]func(){"list": list}
      func command(name string) { commands[name]() }
      var now = clock
      func stamp() { now() }`,
    'b.go': `package p
      func wire() { s := &Server{onStop: flush}; s.Add(warm) }
      func flush() {}
      func warm() {}
      func list() {}
      func clock() {}`,
  });
  expect(graph.dispatches('Stop')).toEqual(['b.go#flush (callback)']);
  expect(graph.dispatches('Start')).toEqual(['b.go#warm (callback)']);
  expect(graph.dispatches('command')).toEqual(['b.go#list (handler table)']);
  expect(graph.callees('stamp')).toEqual(['a.go#now']);
  expect(graph.reaches('stamp', 'clock')).toBe(true);
});
