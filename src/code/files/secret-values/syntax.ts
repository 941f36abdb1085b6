/** Which files hold settings, and how they write them. */
import { extensionOf, nameOf, nameSet } from '../paths.ts';
import { isEnvExample, withoutCopyMarks } from '../secrets.ts';
import { translationAt } from '../translations.ts';

/**
 * In `typed` files, such as JSON, every text is quoted. `code` is a program that holds settings, where only a string
 * can be a secret. `lines` are the many formats with a key and a bare value on each line.
 */
export type Syntax = 'yaml' | 'typed' | 'xml' | 'lines' | 'code' | 'table';

const BY_EXTENSION: readonly [Syntax, ReadonlySet<string>][] = [
  ['yaml', nameSet('yaml yml neon')],
  ['typed', nameSet('json jsonc json5 jsonl ndjson toml tf hcl nomad code-workspace')],
  ['xml', nameSet('xml config plist props pubxml csproj runsettings cscfg')],
  ['lines', nameSet('properties ini cfg conf cnf env service container xcconfig prefs dockerfile http rest')],
  ['code', nameSet('gradle')],
  ['table', nameSet('csv tsv')],
];
const LINES_NAME =
  /^(?:\.[\w-]+rc|\.(?:bash_|z)?profile|\.zshenv|\.git(?:config|modules)|\.flaskenv|env|config|(?:docker|container|proc|pip|caddy)file(?:\.(?!md$|[cm]?[jt]sx?$|py$|go$|rb$|rs$|java$|kt$|cs$|php$)[\w-]+)?|requirements[\w.-]*\.txt)$/;
const SETTINGS_PROGRAM =
  /(?:^|\/)(?:(?:[\w-]+[._-])?(?:settings|config|configuration|secrets?|credentials)(?:[._-](?:local|dev\w*|prod\w*|staging|inc|sample|example))?\.(?:py|php|rb|[cm]?[jt]s)|(?:settings|config(?:\/(?:environments|initializers|env))?)\/[^/]+\.(?:py|php|rb|exs|[cm]?[jt]s)|environments\/environment[\w.]*\.ts|knexfile\.[cm]?[jt]s|[\w.-]+\.gradle\.kts)$/;
const TEST_PROGRAM = /(?:^|\/)test_[^/]*$|[._](?:test|spec)\.\w+$/;
const TEMPLATE_MARK = /\.(?:example|sample|template|dist|default|tpl|tmpl|j2|erb|in|local|dev|prod|production)$/;

/** Undefined for ordinary code, prose and translations, where a password is only talked about. */
export function syntaxOf(path: string): Syntax | undefined {
  const plain = withoutCopyMarks(path.toLowerCase()).replace(TEMPLATE_MARK, '');
  const extension = extensionOf(plain);
  const syntax =
    BY_EXTENSION.find(([, extensions]) => extensions.has(extension))?.[0] ??
    (LINES_NAME.test(nameOf(plain)) || isEnvExample(path) ? 'lines' : undefined) ??
    (SETTINGS_PROGRAM.test(plain) && !TEST_PROGRAM.test(plain) ? 'code' : undefined);
  return syntax && !translationAt(path) ? syntax : undefined;
}
