import { expect, test } from 'vitest';
import { isSecretPath } from '../secrets.ts';
import { withoutSecrets } from './hide-secrets.ts';

/** What must be hidden stands between « and ». */
test.each([
  [
    'config/database.yml',
    'production:\n  user: shop\n  password: «correct horse» # rotated\n  # password: «old»\n  pool: 5',
  ],
  ['a.yml', `a: {token: «abc», b: 1}\nsecret: &s "«a\\"b»"\nnpmAuthToken: '«it''s»'\ngpg_passphrase: «MY_PASS_1»`],
  ['a.yml', 'secret: |\n  «one»\n\n  «two»\ntoken:\n  «abc»\napi_key:\n- «abc»\n- "«def»"\nnext: 1'],
  ['compose.yaml', 'environment:\n  - DB_PASS=«a b»\n  - "TOKEN=«abc»"\n  - A=${DB_PASSWORD:-«abc»}'],
  ['compose.yaml', 'command: redis-server --requirepass «abc» --port 1\nurl: amqp://u:«p@ss»@host/a'],
  ['pod.yaml', 'env:\n  - name: DB_PASSWORD\n    value: «a b»\n  - name: DB_USER\n    value: shop'],
  ['k8s.yaml', 'kind: Secret\ndata:\n  dsn: «YWJj»\ntype: Opaque\n---\nkind: ConfigMap\ndata:\n  dsn: abc'],
  ['application.properties', 'a.b.password=«{noop}a;b»\nstorePassword «abc»\nx.secret = «a\\»\n  «b»\nport=1'],
  ['appsettings.json', '{"Db":"Server=a;Password=«we(!)ak, 1»;Pooling=true","Jwt":{"SigningKey":"«abc»"}}'],
  ['.mcp.json', '{"args":["--api-key", "«abc»"],"headers":{"Authorization":"«Bearer abc»"},"id_token":\n"«a1»"}'],
  ['a.json', `{"STRIPE_KEY":"«a1b2c3d4e5f6g7h8i9»","any":"«ghp_${'a1'.repeat(18)}»","password":["«abc»", "«def»"]}`],
  ['a.toml', 'secret_key_base = """«abc»\n«def»"""\ncache_password = \'«abc»\''],
  ['main.tf', 'variable "db_password" {\n  default = "«abc»"\n}\npassword = var.db_password'],
  ['settings.xml', '<password>«a b»</password><property name="a.password">«abc»</property><user>u</user>'],
  ['Web.config', '<add key="ApiKey" value="«abc»"/><a password="«abc»"/><token><![CDATA[«a<b»]]></token>'],
  ['Info.plist', '<key>ClientSecret</key>\n<string>«abc»</string>'],
  ['redis.conf', 'requirepass «abc»\nport 6379'],
  ['Dockerfile', 'ENV API_TOKEN «abc»\nENV A=1 \\\n  PGPASSWORD=«abc» \\\n  B=2'],
  ['.env.example', 'export DB_PASSWORD=«abc»\nTOKEN=\nPORT=1'],
  ['database.yml.example.bak', 'password: «123456»'],
  ['users.csv', 'name,password,age\n"a,b",«abc»,3\n'],
  ['shop/settings.py', `SECRET_KEY = '«abc»'\nA = {'PASSWORD': os.getenv('DB_PASSWORD', '«abc»')}\nTOKEN = read()`],
  ['wp-config.php', "define('DB_PASSWORD', '«abc»');"],
  ['app/build.gradle', 'storePassword "«abc»"\nkeyPassword System.getenv("KEY_PASSWORD")'],
])('hides the secrets of %s: %j', (path, marked) => {
  const shown = marked.replace(/«.*?»/g, '[hidden]');
  expect(withoutSecrets(path, marked.replace(/[«»]/g, ''))).toBe(shown);
  expect(withoutSecrets(path, shown)).toBe(shown);
});

test('a hidden number leaves JSON that parses', () => {
  expect(JSON.parse(withoutSecrets('a.json', '{"password": 123456, "a": 1}'))).toEqual({ password: '[hidden]', a: 1 });
});

test.each([
  ['a.yml', 'password: ${DB_PASSWORD}\ntoken: ${{ secrets.TOKEN }}\nsecret: <%= ENV["A"] %>\napi_key: "{{ key }}"'],
  ['a.yml', "password: '%env(DB)%'\ntoken: !Ref Token\nsecret: *shared\npass: $PASS\nurl: mysql://u:${P}@db"],
  ['a.yml', 'password:\n  type: string\ntoken: null\nid-token: write\npassword_file: a\nmax_token: 4096\nbypass: all'],
  ['a.yml', 'token_url: https://a.example/t\nsecret: /run/secrets/a\nkey: build-cache\nname: Set the token: now'],
  ['a.json', '{"password":"Enter your password","token":{"type":"string"},"Db":"Password=;A=1","primary_key":"id"}'],
  ['package.json', '{"jsonwebtoken":"9.0.2","csrf-token":"^1.0","change-password":"node a.js"}'],
  ['nginx.conf', 'fastcgi_pass php:9000;'],
  ['App.config', '<a type="A, PublicKeyToken=b03f5f7f11d50a3a"/>'],
  ['config/routes.rb', 'post "/set_password" => "login#set_password"'],
  ['config/auth.php', "['password' => env('DB_PASSWORD'), 'token' => 'api_token', 'secret' => 'required|string']"],
  ['locales/de.json', '{"password":"Kennwort"}'],
  ['src/login.ts', "const token = 'identifier';"],
  ['README.md', 'password: example'],
])('leaves %s alone: %j', (path, text) => {
  expect(withoutSecrets(path, text)).toBe(text);
});

test('a credential file is known in its stages and copies, and code about credentials is none', () => {
  const secret =
    'secrets-prod.yaml|secrets.yaml.bak|credentials (1).json|prod.env.local|secrets/db_password.txt|secrets/jwt|a_accessKeys.csv|token.txt|id_rsa copy';
  const plain = 'secrets/store.go|secrets/README|app.env.ts|templates/reset_password.txt|secret-store.yaml';
  expect(secret.split('|').filter((path) => !isSecretPath(path))).toEqual([]);
  expect(plain.split('|').filter(isSecretPath)).toEqual([]);
});

test('a secret under endlessly nested keys is hidden all the same', () => {
  expect(withoutSecrets('a.ini', `${'key='.repeat(100_000)}password=abc\nport=1`)).toMatch(
    /^(?:key=)+\[hidden\]\nport=1$/,
  );
});
