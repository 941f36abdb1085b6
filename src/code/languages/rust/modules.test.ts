import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

test('modules are found beside a root, below their parent, by a path attribute and inline', async () => {
  const graph = await indexed({
    'src/lib.rs': `mod disk; #[path = "odd/place.rs"] mod moved; mod outer { pub mod inner; }
      fn root() {}
      fn run() { disk::cache::go(); moved::go(); outer::inner::go(); }`,
    'src/disk.rs': 'pub mod cache; pub fn go() {}',
    'src/cache.rs': 'pub fn go() {}',
    'src/disk/cache.rs': 'pub fn go() { super::go(); super::super::root(); }',
    'src/odd/place.rs': 'pub fn go() { super::root() }',
    'src/outer/inner/mod.rs': 'pub fn go() { crate::root() }',
    'tests/flow.rs': 'mod support; fn root() {} fn check() { support::help() }',
    'tests/support/mod.rs': 'pub fn help() { crate::root() }',
  });
  expect(graph.callees('run')).toEqual(['src/disk/cache.rs#go', 'src/odd/place.rs#go', 'src/outer/inner/mod.rs#go']);
  expect(graph.callees('src/disk/cache.rs#go')).toEqual(['src/disk.rs#go', 'src/lib.rs#root']);
  expect(graph.callees('src/odd/place.rs#go')).toEqual(['src/lib.rs#root']);
  expect(graph.callees('help')).toEqual(['tests/flow.rs#root']);
});

test('use trees, renames, re-exports and cyclic globs lead to the definition', async () => {
  const graph = await indexed({
    'src/lib.rs': `mod jobs;
      use jobs::{self as work, spawn, queue::{push as enqueue}};
      fn run() { spawn(); enqueue(); work::drain(); }`,
    'src/jobs/mod.rs': 'pub mod queue; mod spawn; pub use spawn::spawn; pub use queue::*;',
    'src/jobs/spawn.rs': 'use super::*; pub fn spawn() { push(); hidden(); }',
    'src/jobs/queue.rs': 'pub use super::*; pub fn push() {} pub fn drain() {} fn hidden() {}',
  });
  expect(graph.callees('run')).toEqual([
    'src/jobs/queue.rs#drain',
    'src/jobs/queue.rs#push',
    'src/jobs/spawn.rs#spawn',
  ]);
  expect(graph.callees('spawn')).toEqual(['src/jobs/queue.rs#push']);
});

test("a workspace's crates are known by the names that manifests give them", async () => {
  const graph = await indexed({
    'Cargo.toml': '[workspace]\n[workspace.dependencies]\nwire = { path = "crates/protocol", package = "protocol" }',
    'app/Cargo.toml': `[package]\nname = "app"\n[dependencies]\nwire.workspace = true\nlog = "0.4"
      [target.'cfg(unix)'.dependencies.key-store]\nversion = "1"`,
    'app/src/main.rs': 'use key_store::open; fn main() { wire::encode(); open(); log::flush(); }',
    'app/src/log.rs': 'pub fn flush() {}',
    'crates/protocol/Cargo.toml': '[package]\nname = "protocol"\n[lib]\npath = "root.rs"',
    'crates/protocol/root.rs': 'pub fn encode() {}',
    'crates/keys/Cargo.toml': '[package]\nname = "key-store"',
    'crates/keys/src/lib.rs': 'pub fn open() {}',
  });
  expect(graph.callees('main')).toEqual(['crates/keys/src/lib.rs#open', 'crates/protocol/root.rs#encode']);
});

test('locals and imports from outside hide namesakes, and a nested function is found before it is written', async () => {
  const graph = await indexed({
    'lib.rs': `mod own { pub fn swap() {} pub struct File; impl File { pub fn open() {} } }
      use own::*;
      use std::{fs::File, mem::swap};
      fn retry() {} fn step() {}
      fn run(retry: fn()) { retry(); swap(); File::open(); step(); fn step() {} }`,
  });
  expect(graph.callees('run')).toEqual(['lib.rs#run.step']);
});

test("a call reaches each platform's variant, but no mock", async () => {
  const graph = await indexed({
    'lib.rs': `#[cfg(unix)] fn poll() {}
      #[cfg(not(unix))] fn poll() {}
      mod mock { pub fn now() {} }
      mod real { pub fn now() {} }
      #[cfg(all(test, feature = "clock"))] use mock::now;
      #[cfg(not(all(test, feature = "clock")))] use real::now;
      fn run() { poll(); now(); }`,
  });
  expect(graph.callees('run')).toEqual(['lib.rs#poll', 'lib.rs#poll~2', 'lib.rs#real.now']);
});

test('inline tests are a namespace that sees its parent, and symbols start at their attributes', async () => {
  const graph = await indexed({
    'lib.rs': `/* a /* nested */ "comment\n*/ fn parse() { let _ = ("// }", '"', r#"/*"#); }
      #[cfg(test)]
      mod tests {
        use super::*;
        #[test]
        fn parses() { parse() }
      }`,
  });
  expect(graph.symbol('tests')).toMatchObject({ kind: 'namespace', startLine: 3, endLine: 8 });
  expect(graph.symbol('parses')).toMatchObject({ startLine: 6, line: 7 });
  expect(graph.callees('parses')).toEqual(['lib.rs#parse']);
});

test.each([
  String.raw`[dependencies]${'\n'}wire = { path = "..\\libs\\wire" }`,
  String.raw`[dependencies.wire]${'\n'}path = '..\libs\wire'`,
  `dependencies.wire.path = '''../libs/wire'''`,
  `[dev-dependencies]\n'wire' = { features = [\n"a",\n], path = "../libs/wire" } # path = "../decoy"`,
  `[dependencies]\nunfinished =\nwire = { path = "../libs/wire" }`,
])('a manifest is read as TOML, and its paths may have backslashes: %j', async (dependencies) => {
  const graph = await indexed({
    'app/Cargo.toml': `package.name = "app"\n${dependencies}`,
    'app/src/main.rs': String.raw`#[path = "odd\\place.rs"] mod moved; fn main() { wire::encode(); moved::go(); }`,
    'app/src/odd/place.rs': 'pub fn go() {}',
    'decoy/Cargo.toml': '[package]\nname = "wire"',
    'decoy/src/lib.rs': 'pub fn encode() {}',
    'libs/wire/Cargo.toml': `[package]\nname = "wire"\n[lib]\npath = 'code\\root.rs'`,
    'libs/wire/code/root.rs': 'pub fn encode() {}',
  });
  expect(graph.callees('main')).toEqual(['app/src/odd/place.rs#go', 'libs/wire/code/root.rs#encode']);
});
