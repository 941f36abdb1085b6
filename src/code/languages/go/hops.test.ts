import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

test('a method value is a reference at any depth', async () => {
  const graph = await indexed({
    'go.mod': 'module shop',
    'config/config.go': `package config
      type options struct{}
      func (o *options) Flag() bool { return true }
      func (o *options) Other() bool { return true }
      var Opts *options
      func Load() *options { return Opts }`,
    'a.go': `package p
      import "shop/config"
      func helpers() map[string]any { return map[string]any{"f": config.Opts.Flag} }
      func loaded() { check := config.Load().Other; _ = check }`,
  });
  expect(graph.targets('helpers', 'references')).toContain('config/config.go#options.Flag');
  expect(graph.targets('loaded', 'references')).toContain('config/config.go#options.Other');
});

test('a send reaches those who receive from the channel, through fields and parameters', async () => {
  const graph = await indexed({
    'pool.go': `package p
      type Pool struct { queue chan Job; stop chan struct{} }
      func (p *Pool) Push(job Job) { select { case p.queue <- job: default: } }
      func (p *Pool) Stop() { p.stop <- struct{}{} }
      func (p *Pool) wait() { <-p.stop }
      func NewPool() *Pool { pool := &Pool{queue: make(chan Job)}; go run(pool.queue); return pool }`,
    'worker.go': 'package p\ntype Job struct{}\nfunc run(jobs <-chan Job) { for range jobs {} }',
  });
  expect(graph.dispatches('Push')).toEqual(['worker.go#run (event queue)']);
  expect(graph.dispatches('Stop')).toEqual(['pool.go#Pool.wait (event stop)']);
});

test('a local channel joins only those that it is handed to', async () => {
  const graph = await indexed({
    'a.go': `package p
      func main() {
        a, b := make(chan int), make(chan int)
        go produceA(a); go consumeA(a); go log(a)
        go consumeB(&Inbox{b}); go log(b); go produceB(b)
      }
      type Inbox struct { items chan int }
      func produceA(out chan<- int) { out <- 1 }
      func produceB(out chan<- int) { out <- 2 }
      func consumeA(in <-chan int) { for n := range in { _ = n } }
      func consumeB(inbox *Inbox) { n, ok := <-inbox.items }
      func log(in chan int) {}`,
  });
  expect(graph.dispatches('produceA')).toEqual(['a.go#consumeA (event out)']);
  expect(graph.dispatches('produceB')).toEqual(['a.go#consumeB (event out)']);
});

test('a channel is followed out of a result, also that of an interface', async () => {
  const graph = await indexed({
    'a.go': `package p
      type Source interface { Events() <-chan string }
      type Watcher struct { events chan string }
      func (w *Watcher) Events() <-chan string { return w.events }
      func (w *Watcher) emit() { w.events <- "changed" }
      func listen(s Source) { for range s.Events() {} }
      func count(names []string) { for range names {} }`,
  });
  expect(graph.dispatches('emit')).toEqual(['a.go#listen (event events)']);
});

test('a function in a table is reached: in a local, an anonymous struct, by position, or wrapped', async () => {
  const graph = await indexed({
    'a.go': `package p
      func local(key string) { table := map[string]func(){"a": one}; table[key]() }
      func steps() { for _, step := range []func(){one, two} { step() } }
      func anonymous() { for _, c := range commands { c.run() } }
      func positional(t Task) { t.run() }
      func wrapped(key string) { guarded[key]() }`,
    'b.go': `package p
      var commands = []struct{ name string; run func(); undo func() }{{"one", one, two}}
      type Task struct { name string; run func() }
      var tasks = []Task{{"two", two}}
      var guarded = map[string]func(){"one": logged(one)}
      func logged(next func()) func() { return func() { next() } }
      func one() {}
      func two() {}`,
  });
  expect(graph.dispatches('local')).toEqual(['b.go#one (handler table)']);
  expect(graph.dispatches('steps')).toEqual(['b.go#one (handler table)', 'b.go#two (handler table)']);
  expect(graph.dispatches('anonymous')).toEqual(['b.go#one (handler table)']);
  expect(graph.dispatches('positional')).toEqual(['b.go#two (callback)']);
  expect(graph.dispatches('wrapped')).toEqual(['b.go#logged (handler table)', 'b.go#one (handler table)']);
});

test('a returned function runs in its maker, and not in what gave the maker its values', async () => {
  const graph = await indexed({
    'a.go': `package p
      func key() string { return "" }
      func acquire(key string) (func(), error) { return func() {}, nil }
      func work() { release, _ := acquire(key()); release() }`,
  });
  expect(graph.dispatches('work')).toEqual(['a.go#acquire (handler table)']);
});

test('the standard library calls the methods of what it is given', async () => {
  const graph = await indexed({
    'a.go': `package p
      import ("net/http"; "net/http/httptest"; "sort")
      type Mux struct{}
      func (m *Mux) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
      type ByAge []int
      func (ByAge) Less(i, j int) bool { return true }
      func try() { httptest.NewServer(&Mux{}) }
      func serve(m *Mux) { server := &http.Server{Addr: ":80", Handler: m}; server.ListenAndServe() }
      type counter struct{ http.ResponseWriter }
      func (c *counter) Write(b []byte) (int, error) { return 0, nil }
      func count(next http.Handler, w http.ResponseWriter) { next.ServeHTTP(&counter{w}, nil) }
      func order(ages []int) { sort.Sort(ByAge(ages)) }`,
  });
  expect(graph.dispatches('try')).toEqual(['a.go#Mux.ServeHTTP (callback)']);
  expect(graph.dispatches('serve')).toEqual(['a.go#Mux.ServeHTTP (callback)']);
  expect(graph.dispatches('count')).toEqual(['a.go#counter.Write (callback)']);
  expect(graph.dispatches('order')).toEqual(['a.go#ByAge.Less (callback)']);
});
