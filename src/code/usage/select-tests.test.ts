import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { commitAll, scratchTree, writeTree } from '../../../test/support/scratch-tree.ts';
import { Project } from '../project.ts';
import { changeOf, editsSince } from './change.ts';
import { selectTests } from './select-tests.ts';

/** A text to replace and its replacement, or null to delete the file. */
type Edit = [old: string, replacement: string] | null;

/** The tests to run after one edit. One that only may reach it ends in `?`, and `ALL` stands for every test. */
function repository(files: Record<string, string>) {
  const root = commitAll(scratchTree(files));
  const project = new Project(root);
  onTestFinished(() => project.close());
  const select = async (path: string, edit: Edit) => {
    if (edit) writeTree(root, { [path]: readFileSync(join(root, path), 'utf8').replace(...edit) });
    else rmSync(join(root, path));
    const edits = await editsSince(root, 'HEAD');
    const selection = await project.read((graph) =>
      selectTests(
        graph,
        edits.map((each) => changeOf(graph, each)),
        undefined,
        Infinity,
      ),
    );
    writeTree(root, { [path]: files[path] });
    return selection;
  };
  const testsAfter = async (path: string, edit: Edit) => {
    const { tests, reasonsToRunAll } = await select(path, edit);
    return reasonsToRunAll.length > 0
      ? 'ALL'
      : tests.map(({ file, certain }) => (certain ? file : `${file}?`)).join(' ');
  };
  return { select, testsAfter };
}

describe('code', () => {
  test('a test reaches a change from any depth', async () => {
    const steps = Array.from({ length: 15 }, (_, i) => `export function step${i}() { return step${i + 1}(); }`);
    const { testsAfter } = repository({
      'steps.ts': `${steps.join('\n')}\nfunction step15() { return 1; }\nexport function other() {}\n`,
      'far.test.ts': "import { step0 } from './steps';\nstep0();\n",
      'other.test.ts': "import { other } from './steps';\nother();\n",
    });
    expect(await testsAfter('steps.ts', ['return 1', 'return 2'])).toBe('far.test.ts');
  });

  test('a call on an untyped value may reach a method, under any of its names', async () => {
    const { select, testsAfter } = repository({
      'reply.js':
        'var reply = module.exports = {};\nreply.json = function () {\n  return 1;\n};\nreply.set =\nreply.header = function () {\n  return 2;\n};\n',
      'serve.js': "var reply = require('./reply');\nmodule.exports = function serve(handle) { handle(mix(reply)); };\n",
      'test/json.js': "var serve = require('../serve');\nit('sends', () => serve((res) => res.json()));\n",
      'test/set.js': "var serve = require('../serve');\nit('sends no json', () => serve((res) => res.set()));\n",
    });
    expect((await select('reply.js', ['1', '3'])).tests).toEqual([
      { file: 'test/json.js', distance: 1, certain: false, reason: '"json" is named at test/json.js:2' },
    ]);
    expect(await testsAfter('reply.js', ['2', '3'])).toBe('test/set.js?');
  });

  test('of namesakes, a test may run only those whose class it may have made', async () => {
    const { testsAfter } = repository({
      'sinks.py':
        'class Disk:\n    def put(self):\n        return 1\n\nclass Cloud:\n    def put(self):\n        return 2\n\ndef drain(sink):\n    sink.put()\n',
      'test_disk.py': 'from sinks import Disk, drain\n\ndef test_it():\n    drain(Disk())\n',
      'test_cloud.py': 'from sinks import Cloud, drain\n\ndef test_it():\n    drain(Cloud())\n',
    });
    expect(await testsAfter('sinks.py', ['return 1', 'return 3'])).toBe('test_disk.py?');
  });

  test('what the language, a library or a computed name calls runs with its class', async () => {
    const { testsAfter } = repository({
      'forms.py':
        'from library import Form\n\nclass Login(Form):\n    def clean_name(self):\n        return 1\n    def __len__(self):\n        return 2\n\nclass Walker:\n    def walk(self, kind):\n        getattr(self, "visit_" + kind)()\n    def visit_leaf(self):\n        return 3\n',
      'test_login.py': 'from forms import Login\n\ndef test_it():\n    Login().is_valid()\n',
      'test_walk.py': 'from forms import Walker\n\ndef test_it():\n    Walker().walk(kind())\n',
      'test_leaf.py': 'from forms import Walker\n\ndef test_it():\n    Walker().visit_leaf()\n',
    });
    expect(await testsAfter('forms.py', ['1', '0'])).toBe('test_login.py?');
    expect(await testsAfter('forms.py', ['2', '0'])).toBe('test_login.py?');
    expect(await testsAfter('forms.py', ['3', '0'])).toBe('test_leaf.py test_walk.py?');
  });

  test('a request reaches the handler of its route, even when its address is put together', async () => {
    const { testsAfter } = repository({
      'app.py':
        'from flask import Flask\napp = Flask(__name__)\n\n@app.get("/orders/<id>/log")\ndef log(id):\n    return 1\n\n@app.get("/users")\ndef users():\n    return 2\n',
      'test_log.py':
        'from app import app\n\ndef test_it(ids):\n    for url in ["/orders/%s/log" % id for id in ids]:\n        fetch(app, url)\n',
      'test_users.py': 'from app import app\n\ndef test_it():\n    app.test_client().get("/users")\n',
    });
    expect(await testsAfter('app.py', ['return 1', 'return 0'])).toBe('test_log.py?');
    expect(await testsAfter('app.py', ['return 2', 'return 0'])).toMatch(/^test_users.py\??$/);
  });

  test('middleware runs for an address that is no route of the project', async () => {
    const { testsAfter } = repository({
      'app.py': `from fastapi import FastAPI
from audit import record
app = FastAPI()

@app.middleware("http")
def audited(request, call_next):
    return record(request, call_next)

@app.get("/users")
def users():
    return 2
`,
      'audit.py': 'def record(request, call_next):\n    return 1\n\ndef other():\n    pass\n',
      'test_docs.py': 'from audit import other\n\ndef test_it(client):\n    other(client.get("/docs"))\n',
      'test_other.py': 'from audit import other\n\ndef test_it():\n    other()\n',
      'test_users.py': 'from app import app\n\ndef test_it(client):\n    client.get("/users")\n',
    });
    const tests = await testsAfter('audit.py', ['return 1', 'return 0']);
    expect(tests).toContain('test_docs.py?');
    expect(tests).not.toContain('test_other.py');
  });

  test('settings, set-up files and started programs run without being imported', async () => {
    const { testsAfter } = repository({
      'shop/settings.py': 'LAYERS = ["shop.layers.Timer"]\n',
      'shop/layers.py': 'class Timer:\n    def __call__(self):\n        return 1\n',
      'shop/store.py': 'def reset():\n    return 2\n\ndef count():\n    pass\n',
      'shop/cli.py': 'def greet():\n    return 3\n\nif __name__ == "__main__":\n    greet()\n',
      'tests/db/conftest.py':
        'import pytest\nfrom shop.store import reset\n\n@pytest.fixture(autouse=True)\ndef fresh():\n    reset()\n',
      'tests/db/test_count.py': 'from shop.store import count\n\ndef test_it():\n    count()\n',
      'tests/test_cli.py': 'import subprocess\n\ndef test_it():\n    subprocess.run(["shop"])\n',
    });
    expect(await testsAfter('shop/layers.py', ['1', '0'])).toBe('tests/db/test_count.py? tests/test_cli.py?');
    expect(await testsAfter('shop/store.py', ['2', '0'])).toMatch(/^tests\/db\/test_count.py\??$/);
    expect(await testsAfter('shop/cli.py', ['3', '0'])).toBe('tests/test_cli.py?');
  });

  test('with nothing better known, the importers of the file are chosen, and then every test', async () => {
    const { select, testsAfter } = repository({
      'tax.ts': 'export function net() {}\nexport function gross() { return 1; }\n',
      'lone.ts': 'export function lone() { return 1; }\n',
      'fee.ts': 'export function fee() {}\n',
      'tax.test.ts': "import { net } from './tax';\nnet();\n",
      'fee.test.ts': "import { fee } from './fee';\nfee();\n",
    });
    expect(await testsAfter('tax.ts', ['1', '2'])).toBe('tax.test.ts?');
    const { tests, reasonsToRunAll } = await select('lone.ts', ['1', '2']);
    expect(reasonsToRunAll).toEqual(['no test is known to reach lone']);
    expect(tests.map(({ file }) => file)).toEqual(['fee.test.ts', 'tax.test.ts']);
  });

  test('a test that drives a browser, or of which nothing is known, may run anything', async () => {
    const { testsAfter } = repository({
      'tax.ts': 'export function net() { return 1; }\n',
      'tax.test.ts': "import { net } from './tax';\nnet();\n",
      'built.test.ts': "import { gross } from './dist/bundle';\ngross();\n",
      'e2e/shop.spec.ts': "test('buys', ({ page }) => page.goto('/'));\n",
    });
    expect(await testsAfter('tax.ts', ['1', '2'])).toBe('tax.test.ts built.test.ts? e2e/shop.spec.ts?');
  });
});

describe('what is gone', () => {
  const FILES = {
    'tax.ts': 'export function net() {\n  log();\n  return 1;\n}\n\nexport function gross() {}\n',
    'cart.ts': "import { gross } from './tax';\nexport function total() { gross(); }\n",
    'fee.ts': 'export function fee() {}\n',
    'net.test.ts': "import { net } from './tax';\nnet();\n",
    'cart.test.ts': "import { total } from './cart';\ntotal();\n",
    'fee.test.ts': "import { fee } from './fee';\nfee();\n",
  };

  test('a deleted line counts for the function that held it', async () => {
    expect(await repository(FILES).testsAfter('tax.ts', ['  log();\n', ''])).toBe('net.test.ts');
  });

  test('a deleted file or a renamed function leads to those who still name it', async () => {
    const { testsAfter } = repository(FILES);
    expect(await testsAfter('tax.ts', null)).toBe('net.test.ts? cart.test.ts?');
    expect(await testsAfter('tax.ts', ['gross', 'whole'])).toContain('cart.test.ts');
    expect(await testsAfter('fee.test.ts', null)).toBe('');
  });
});

test('templates, fixtures, migrations, settings and docs each have their tests', async () => {
  const { testsAfter } = repository({
    'shop/mail.py': 'def greet(kind):\n    return load("mails/%s.html" % kind)\n\ndef count():\n    pass\n',
    'shop/templates/mails/hello.html': '{% include "footer.html" %} one\n',
    'shop/templates/footer.html': 'one\n',
    'shop/migrations/0001_first.py': 'operations = ["one"]\n',
    'tests/test_mail.py': 'from shop.mail import greet\n\ndef test_it():\n    greet(kind())\n',
    'tests/count/test_count.py': 'from shop.mail import count\n\ndef test_it():\n    count(open("data/named.json"))\n',
    'tests/count/data/named.json': '["one"]\n',
    'tests/count/loose.csv': 'one\n',
    'pytest.ini': '[pytest]\nname = one\n',
    'uv.lock': 'one\n',
    'README.md': 'one\n',
  });
  const after = (path: string) => testsAfter(path, ['one', 'two']);
  expect(await after('shop/templates/footer.html')).toMatch(/^tests\/test_mail.py\??$/);
  expect(await after('tests/count/data/named.json')).toBe('tests/count/test_count.py?');
  expect(await after('tests/count/loose.csv')).toBe('tests/count/test_count.py?');
  for (const path of ['shop/migrations/0001_first.py', 'pytest.ini', 'uv.lock']) expect(await after(path)).toBe('ALL');
  expect(await after('README.md')).toBe('');
});
