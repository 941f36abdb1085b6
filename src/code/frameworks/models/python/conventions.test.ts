import { expect, test } from 'vitest';
import { crossingsOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const TASKS = `from celery import shared_task, Task
from worker import huey
@shared_task(name="weigh-it")
def weigh(): pass
@huey.task()
def count(): pass
def plain(): pass
class Sweep(Task):
    def run(self): pass
`;

test.each([
  ['tasks.weigh.delay(1)', 'job weigh'],
  ['(tasks.weigh.s(1) | tasks.Sweep().si())()', 'job Sweep.run, job weigh'],
  ['tasks.count.schedule(delay=5)', 'job count'],
  ['app.send_task("weigh-it"); app.send_task("tasks.count")', 'job count, job weigh'],
  ['app.enqueue_in(5, "tasks.plain")', 'job plain'],
  ['app.enqueue(tasks.plain, 1)', 'job plain'],
  ['app.add_task(tasks.plain, 1)', 'job plain'],
  ['tasks.plain.delay(); app.delay()', ''],
])('%s', async (code, expected) => {
  const graph = await indexed({ 'tasks.py': TASKS, 'use.py': `import tasks\ndef start(app): ${code}\n` });
  expect(crossingsOf(graph, 'start').join(', ')).toBe(expected);
});

test('the environment is read by os, by libraries and by the fields of a class of settings', async () => {
  const graph = await indexed({
    '.env.example': 'A=\nB=\nDEBUG=\nAPP_PORT=\nDSN=\n',
    'a.py': `import os
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict
def run(env, row): os.environ["A"]; os.getenv("B"); env.bool("DEBUG"); row["DSN"]
class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="app_")
    port: int = 80
    url: str = Field(alias="DSN")
`,
  });
  expect(crossingsOf(graph, 'run')).toEqual(['reads A', 'reads B', 'reads DEBUG']);
  expect([crossingsOf(graph, 'port'), crossingsOf(graph, 'url')]).toEqual([['reads APP_PORT'], ['reads DSN']]);
});

test("Django's and Flask's settings lead to the constants that define them", async () => {
  const graph = await indexed({
    'site_/settings.py': 'INSTALLED_APPS = []\nPAGE_SIZE = 5\n',
    'config.py': 'class Config:\n    MAIL_HOST = "a"\n',
    'a.py': 'from django.conf import settings\ndef run(app): return settings.PAGE_SIZE, app.config["MAIL_HOST"]\n',
  });
  expect(graph.targets('run', 'references')).toEqual(['config.py#Config.MAIL_HOST', 'site_/settings.py#PAGE_SIZE']);
});

test('a management command is run by its name', async () => {
  const graph = await indexed({
    'shop/management/commands/prune.py':
      'from django.core.management import BaseCommand\nclass Command(BaseCommand):\n    def handle(self): pass\n',
    'a.py': 'from django.core.management import call_command\ndef run(): call_command("prune")\n',
  });
  expect(crossingsOf(graph, 'run')).toEqual(['job Command', 'job Command.handle']);
});

test('templates are rendered by calls and by attributes, and texts are found by gettext', async () => {
  const graph = await indexed({
    'templates/shop/list.html': '<p></p>\n',
    'locale/en/LC_MESSAGES/django.po': 'msgid "Sold out"\nmsgstr "Sold out"\n',
    'a.py': `from django.shortcuts import render
from django.utils.translation import gettext as _
def run(request): return render(request, "shop/list.html", {"note": _("Sold out")})
LIST = get_template("shop/list.html")
def again(): return LIST.render({})
class Page:
    template_name = "shop/list.html"
`,
  });
  expect(crossingsOf(graph, 'run')).toEqual(['references Sold out', 'renders templates/shop/list.html']);
  expect(crossingsOf(graph, 'again')).toEqual(['renders templates/shop/list.html']);
  expect(crossingsOf(graph, 'Page')).toEqual(['renders templates/shop/list.html']);
});
