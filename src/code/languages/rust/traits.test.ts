import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

test.each([
  ['a bound', '<T: Named>(x: T)'],
  ['a where clause', '<T>(x: &T) where T: Send + Named'],
  ['impl Trait', '(x: impl Named + Send)'],
  ['a boxed object of a subtrait', '(x: Box<dyn Person + Send>)'],
])("a call through %s goes to the trait's method, and from there to each impl", async (_, signature) => {
  const graph = await indexed({
    'lib.rs': `trait Named { fn name(&self); } trait Person: Named {}
      struct Ship; impl Named for Ship { fn name(&self) {} }
      struct Port; impl Port { fn name(&self) {} }
      fn run${signature} { x.name() }`,
  });
  expect(graph.callees('run')).toEqual(['lib.rs#Named.name']);
  expect(graph.dispatches('Named.name')).toEqual(['lib.rs#Ship.name (implements)']);
});

test("an inherent method beats a trait's, and a trait's impl is chosen by its argument or not at all", async () => {
  const graph = await indexed({
    'lib.rs': `struct Name; struct Code; struct Id;
      impl std::io::Write for Id { fn flush(&mut self) { self.flush() } }
      impl Id { fn flush(&mut self) {} }
      impl From<Name> for Id { fn from(name: Name) -> Id {} }
      impl From<Code> for Id { fn from(code: Code) -> Id {} }
      fn known() { Id::from(Code); }
      fn unknown() { Id::from(other::value()).flush(); }`,
  });
  expect(graph.callees('lib.rs#Id.flush')).toEqual(['lib.rs#Id.flush~2']);
  expect(graph.callees('known')).toEqual(['lib.rs#Id.from~2']);
  expect(graph.callees('unknown')).toEqual(['lib.rs#Id.flush~2']);
});

test('a blanket extension applies where its trait is in scope and its bound is met', async () => {
  const graph = await indexed({
    'lib.rs': `mod ext {
        pub trait Source {}
        pub trait SourceExt: Source { fn count(&self) {} }
        impl<S: Source + ?Sized> SourceExt for S {}
      }
      struct Pipe; impl ext::Source for Pipe {}
      fn without_import(pipe: Pipe) { pipe.count() }
      fn with_import(pipe: Box<Pipe>) { use ext::SourceExt as _; pipe.count() }
      fn without_bound(bytes: std::str::Bytes) { use ext::SourceExt; bytes.count() }`,
  });
  expect(graph.callees('with_import')).toEqual(['lib.rs#ext.SourceExt.count']);
  expect(graph.callees('without_import')).toEqual([]);
  expect(graph.callees('without_bound')).toEqual([]);
});

test('an impl for a standard type holds only for its type arguments', async () => {
  const graph = await indexed({
    'lib.rs': `use std::sync::Arc;
      struct Pool; struct Timer;
      trait Wake { fn wake(&self); }
      impl Wake for Arc<Pool> { fn wake(&self) {} }
      fn pool(x: Arc<Pool>) { x.wake() }
      fn timer(x: Arc<Timer>) { x.wake() }`,
  });
  expect(graph.callees('pool')).toEqual(['lib.rs#Arc.wake']);
  expect(graph.callees('timer')).toEqual([]);
});

test('functions are followed through parameters and fields', async () => {
  const graph = await indexed({
    'lib.rs': `struct Button { on_click: Option<Box<dyn Fn()>> }
      impl Button { fn click(&self) { if let Some(handler) = &self.on_click { handler() } } }
      fn twice<F: Fn()>(action: F) { action() }
      fn save() {} fn beep() {}
      fn wire() { Button { on_click: Some(Box::new(save)) }; twice(beep) }`,
  });
  expect(graph.dispatches('click')).toEqual(['lib.rs#save (callback)']);
  expect(graph.dispatches('twice')).toEqual(['lib.rs#beep (callback)']);
});

test("registering a route is still a call of the project's own router", async () => {
  const graph = await indexed({
    'lib.rs': `use axum::routing::get;
      struct Api; impl Api { fn route(self, path: &str, methods: MethodRouter) {} }
      fn app(api: Api) { api.route("/", get(|| async {})) }`,
  });
  expect(graph.callees('app')).toEqual(['lib.rs#Api.route']);
});

test.each([
  ['<() as Wire>::size()', 'tuple.size'],
  ['<(u8, u8) as Wire>::size()', 'tuple.size~2'],
  ['<&[u8] as Wire>::size()', 'slice.size'],
  ['<&[u8; 4] as Wire>::size()', 'slice.size~2'],
  ['<[u8; 4] as Wire>::size()', 'slice.size~3'],
  ['<u64 as Wire>::size()', 'u64.size'],
  ['<u64>::size()', 'u64.size'],
  ['u64::size()', 'u64.size'],
  ['u64::name()', 'Wire.name'],
  ['<() as Wire>::name()', 'Wire.name'],
  ['<Id as Wire>::size()', 'Id.size~2'],
  ['<T as Wire>::size()', 'Wire.size'],
])("%s goes to the trait's function for that type", async (call, target) => {
  const types = ['()', '(u8, u8)', '&[u8]', '&[u8; 4]', '[u8; 4]', 'u64', 'Id'];
  const graph = await indexed({
    'lib.rs': `trait Wire { fn size(); fn name() {} }
      struct Id; impl Id { fn size() {} }
      ${types.map((type) => `impl Wire for ${type} { fn size() {} }`).join('\n')}
      fn run<T: Wire>() { ${call}; }`,
  });
  expect(graph.callees('run')).toEqual([`lib.rs#${target}`]);
});

test("what the project implements for a standard type doesn't take the calls of that type's own functions", async () => {
  const graph = await indexed({
    'lib.rs': `trait Wire { fn as_bytes(value: &Self); }
      impl Wire for String { fn as_bytes(value: &Self) {} }
      struct Id; impl From<Id> for u64 { fn from(id: Id) -> u64 {} }
      fn standard(text: String, small: u8) { text.as_bytes(); u64::from(small); u64::from(other::value()); }
      fn own(text: String, id: Id) { <String as Wire>::as_bytes(&text); u64::from(id); }`,
  });
  expect(graph.callees('standard')).toEqual([]);
  expect(graph.callees('own')).toEqual(['lib.rs#String.as_bytes', 'lib.rs#u64.from']);
});
