import { expect, test } from 'vitest';
import { crossingsOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

test('settings are read from the environment, by viper and through tags', async () => {
  const graph = await indexed({
    '.env.example': 'PORT=80\nTOKEN=\n',
    'config.yaml': 'db:\n  host: localhost\n',
    'a.go': `package p
      import ("os"; "github.com/spf13/viper")
      type Config struct { Token string \`env:"TOKEN,required"\`; Port int \`mapstructure:"port"\` }
      func env(name string) string { return os.Getenv(name) }
      func port() { env("PORT") }
      func defaults() { viper.SetDefault("cache.size", 1) }
      func load(v *viper.Viper) { v.Sub("db").GetString("host"); viper.GetInt("cache.size") }`,
  });
  expect(crossingsOf(graph, 'port')).toEqual(['reads PORT']);
  expect(crossingsOf(graph, 'Config.Token')).toEqual(['reads TOKEN']);
  expect(crossingsOf(graph, 'Config.Port')).toEqual([]);
  expect(crossingsOf(graph, 'load')).toEqual(['reads cache.size', 'reads db', 'reads db.host']);
});

test("templates are rendered by name, by their files, and by a project's own renderer", async () => {
  const graph = await indexed({
    'web/templates/home.html': '<p>{{ .Title }}</p>',
    'web/templates/about.html': '<p>{{ .Title }}</p>',
    'a.go': `package p
      import "html/template"
      var pages map[string]*template.Template
      var about = template.Must(template.ParseFiles("./templates/about.html"))
      func byName(all *template.Template) { all.ExecuteTemplate(nil, "home.html", nil) }
      func byFile() { about.Execute(nil, nil) }
      func render(name string) { pages[name+".html"].Execute(nil, nil) }
      func byRenderer() { render("about") }`,
  });
  expect(crossingsOf(graph, 'byName')).toEqual(['renders web/templates/home.html']);
  expect(crossingsOf(graph, 'byFile')).toEqual(['renders web/templates/about.html']);
  expect(crossingsOf(graph, 'byRenderer')).toEqual(['renders web/templates/about.html']);
});

test('a schedule reaches its job, and a task the handler of its type', async () => {
  const graph = await indexed({
    'jobs.go': `package p
      const TypeMail = "mail"
      type Backup struct{}
      func (Backup) Run() {}
      func sweep() {}
      func sendMail() {}
      func resize() {}`,
    'a.go': `package p
      import ("github.com/hibiken/asynq"; "github.com/robfig/cron/v3")
      func schedule() { c := cron.New(); c.AddFunc("@daily", sweep); c.AddJob("@daily", Backup{}) }
      func work() { mux := asynq.NewServeMux(); mux.HandleFunc(TypeMail, sendMail); mux.HandleFunc("resize", resize) }
      func enqueue(client *asynq.Client) { client.Enqueue(asynq.NewTask(TypeMail, nil)) }`,
  });
  expect(crossingsOf(graph, 'schedule')).toEqual(['job Backup.Run', 'job sweep']);
  expect(crossingsOf(graph, 'enqueue')).toEqual(['job sendMail']);
});

test('a bus leads from a message to the function that takes its type', async () => {
  const graph = await indexed({
    'a.go': `package p
      type Vote struct{}
      type Ban struct{}
      func AddHandler(handler any) {}
      func Dispatch(messages ...any) {}
      func Send(vote *Vote) {}
      func count(id int, vote *Vote) {}
      func block(ban *Ban) {}
      func init() { AddHandler(count); AddHandler(block) }
      func vote() { message := &Vote{}; Dispatch(message) }
      func mail() { Send(&Vote{}) }`,
    'a_test.go': 'package p\nfunc fake(vote *Vote) {}\nfunc setUp() { AddHandler(fake) }',
  });
  expect(crossingsOf(graph, 'a.go#vote')).toEqual(['event Vote count']);
  expect(crossingsOf(graph, 'mail')).toEqual([]);
});
