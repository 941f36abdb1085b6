import { expect, test } from 'vitest';
import { declaredIn, factsOf } from '../../../../test/support/declared.ts';
import { indexed } from '../../../../test/support/indexed.ts';

test.each([
  [
    '.env.example',
    'export A=1\n# OPTIONAL=2\n# Set A=3 for more\nKEY="one\nB=two"\n#A=4\nC = x\n',
    ['A 1', 'OPTIONAL 2', 'KEY 4-5', 'C 7'],
  ],
  [
    'docker/Dockerfile.dev',
    'FROM a\nENV OLD a=b\nENV A="x B=y" \\\n  # note\n  C=1\nRUN D=1 make\n',
    ['OLD 2', 'A 3', 'C 5'],
  ],
  [
    'compose.prod.yaml',
    'x-env: &env\n  SHARED: 1\nservices:\n  web:\n    environment:\n      <<: *env\n      A: 1\n  db:\n    environment:\n      - B=2\n      - C\n',
    ['SHARED 2', 'A 7', 'B 10', 'C 11'],
  ],
  [
    'src/main/resources/application-dev.yml',
    'app:\n  mail.host: a\n  hosts:\n    - name: b\n\n# Another profile\n---\non: true\n',
    ['app 1-4', 'app.mail.host 2', 'app.hosts 3-4', 'on 8'],
  ],
  ['config.yml', '```yaml\nmail:\n  host: a\n```\n', ['mail 2-3', 'mail.host 3']],
  ['application.properties', '# a=1\na.b = 1,\\\n  c=2\nd\\:e: 3\nf 4\n', ['a.b 2-3', 'd:e 4', 'f 5']],
  [
    'Api/appsettings.Development.json',
    '{\n  // Local\n  "$schema": "x",\n  "Bus": {\n    "Retries": 3,\n  }\n}\n',
    ['Bus 4-6', 'Bus:Retries 5'],
  ],
  [
    'config.toml',
    'top = 1\n[a.b]\nc = { d = 1 }\nbroken\ne = 2\n',
    ['top 1', 'a.b 2-5', 'a.b.c 3', 'a.b.c.d 3', 'a.b.e 5'],
  ],
  [
    'conf/app.ini',
    '[server]\n; PORT = 1\nPORT = 2\nhosts =\n  a = b\n',
    ['server 1-5', 'server.PORT 3', 'server.hosts 4-5'],
  ],
  ['config.yml', 'a:\n\tb:\u00a01\n\tc: 2\n', ['a 1-3', 'a.b 2', 'a.c 3']],
  ['app.toml', 'a\u00a0= 1\n', ['a 1']],
  ['config/mail.yml', 'a:\n<% if b %>\n  c: <%= ENV["C"] %>\n<% end %>\n', ['a 1-3', 'a.c 3']],
])('%s declares its settings by their full keys', async (path, text, expected) => {
  expect(await declaredIn(path, text)).toEqual(expected);
});

test.each([
  'package.json',
  'pyproject.toml',
  '.github/ISSUE_TEMPLATE/config.yml',
  'test/fixtures/config.yml',
  'config/openapi.yaml',
  'data/users.yml',
])('%s holds no settings', async (path) => {
  expect(await declaredIn(path, path.endsWith('toml') ? 'a = 1' : '{ "a": 1 }')).toEqual([]);
});

test('a document or a large table among the settings declares none', async () => {
  expect(await declaredIn('config/api.yml', 'openapi: 3.0.0\npaths: {}\n')).toEqual([]);
  const table = Array.from({ length: 2000 }, (_, row) => `row${row}: 1\n`).join('');
  expect(await declaredIn('config/rows.yml', table)).toEqual([]);
});

test('no value is stored but a path', async () => {
  const facts = await factsOf('application.properties', 'password=hunter2\nprefix=/api\n');
  expect(JSON.stringify(facts.declarations)).not.toContain('hunter2');
  expect(facts.at(2).type.form.text).toBe('/api');
});

test('a real .env file is not read, and an example is configuration', async () => {
  const graph = await indexed({ '.env': 'REAL=1\n', '.env.example': 'SHOWN=\n' });
  expect(graph.keys()).toEqual(['.env.example#SHOWN']);
  expect(graph.symbol('SHOWN')).toMatchObject({ kind: 'setting', role: 'config' });
});
