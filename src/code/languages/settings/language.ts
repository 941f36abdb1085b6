import { nameOf, parentOf } from '../../files/paths.ts';
import { isEnvExample } from '../../files/secrets.ts';
import type { Language } from '../language.ts';

const FORMAT = /\.(?:ya?ml|toml|jsonc?|properties|ini|cfg)$/i;
const SETTINGS_NAME =
  /^(?:application|bootstrap|appsettings|app|config|configuration|settings|microprofile-config|rocket|defaults?)(?:[._-][\w.-]+)?\.\w+$|[._-](?:config|settings)(?:\.\w+)?\.(?:ya?ml|toml|properties|ini)$/i;
const SETTINGS_FOLDER =
  /(?:^|\/)(?:conf|configs?|configuration|settings)(?:\/(?:settings|environments|packages|env))?$|\/resources$/i;
/** Settings of editors and of builds, and files that only look like settings. */
const OTHER_FOLDER =
  /(?:^|\/)(?:\.[^/]+|_*(?:fixtures?|snapshots?|mocks?)_*|test[_-]?data|docs?|wrapper|charts?|helm|k8s|kubernetes)(?:\/|$)/i;
const OTHER_NAME =
  /openapi|swagger|schema|manifest|changelog|lock|^(?:package|composer|[jt]sconfig|routes|services|pom|log4j2?|logback)\b|^app\.json$|^bootstrap\.json$/i;
const DOCKERFILE =
  /^(?:Docker|Container)file(?:\.(?!(?:dockerignore|md|[cm]?[jt]sx?|java|kt|cs|php|swift|vue|sh)$)[\w-]+)?$|(?:^|\.)[Dd]ockerfile$/;
const COMPOSE_FILE = /^(?:docker-)?compose(?:[._-][\w.-]+)?\.ya?ml$|(?:^|\/)docker-compose\/[^/]+\.ya?ml$/i;

type SettingsFormat = 'env' | 'dockerfile' | 'compose' | 'keys';

export function settingsFormatOf(path: string): SettingsFormat | undefined {
  const name = nameOf(path);
  if (isEnvExample(name)) return 'env';
  if (DOCKERFILE.test(name)) return 'dockerfile';
  if (!FORMAT.test(name)) return undefined;
  if (COMPOSE_FILE.test(name) || COMPOSE_FILE.test(path)) return 'compose';
  const folder = parentOf(path);
  if (OTHER_FOLDER.test(folder) || OTHER_NAME.test(name)) return undefined;
  // Among resources, other formats are mostly data.
  const isInFolder = SETTINGS_FOLDER.test(folder) && (!/resources$/i.test(folder) || name.endsWith('.properties'));
  return isInFolder || SETTINGS_NAME.test(name) ? 'keys' : undefined;
}

export const settings: Language = {
  name: 'settings',
  family: 'data',
  extensions: [],
  matches: (path) => settingsFormatOf(path) !== undefined,
  loadExtractor: async () => (await import('./extract.ts')).extractSettings,
  loadRules: async () => (await import('../data/rules.ts')).rules,
};
