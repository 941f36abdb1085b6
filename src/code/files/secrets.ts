import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { extensionOf, nameOf, nameSet, parentOf } from './paths.ts';

const SECRET_EXTENSIONS = nameSet(
  'env pem key p8 p12 pfx pk8 ppk jks keystore kdbx keytab gpg ovpn tfvars tfstate publishsettings',
);
const SECRET_NAMES = nameSet(
  '.npmrc .pypirc .netrc _netrc .pgpass .htpasswd .git-credentials .dockercfg .s3cfg .boto .my.cnf .vault-token',
  '.dev.vars .secrets .credentials credentials kubeconfig',
);
const KEY_FILE = /^(?:id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*)?(?:\.(?:pub|bak|old))?$|.*\.tfstate\.)/;
/** Code that handles credentials has these names too, so they count only for files that hold settings. */
const CREDENTIAL_SETTINGS =
  /^\.?(?:(?:.*[._-])?(?:credentials|secrets?)(?:\.\w+)?|client_secret.*|service[_-]?account.*(?=\.json))\.(?:json|ya?ml|toml|ini|cfg|conf|properties|xml|txt|csv)$/;
/** `.git` holds remotes with their tokens. */
const SECRET_PLACE =
  /(?:^|\/)(?:\.env[^/]*|\.ssh|\.aws|\.gnupg|\.kube|\.secrets|\.git|\.docker\/config\.json)(?:\/|$)/i;

const ENV_EXAMPLE =
  /^(?:\.?env(?:[._-][\w.-]+)?[._-](?:example|sample|template|dist)(?:\.(?:complete|full|docker))?|\.?(?:[\w-]+[._-])?(?:example|sample|template)\.env|[\w-]+\.env\.(?:example|sample|template|dist))$/i;

/** Whether it shows, for anyone to read, which variables a real `.env` file sets. */
export function isEnvExample(path: string): boolean {
  return ENV_EXAMPLE.test(nameOf(path));
}

export function isSecretPath(path: string): boolean {
  const name = nameOf(path).toLowerCase();
  if (name.includes('env') && isEnvExample(name)) return SECRET_PLACE.test(parentOf(path));
  return (
    SECRET_EXTENSIONS.has(extensionOf(name)) ||
    SECRET_NAMES.has(name) ||
    KEY_FILE.test(name) ||
    CREDENTIAL_SETTINGS.test(name) ||
    SECRET_PLACE.test(path)
  );
}

/** Why a path may not be read, judged by where its symlinks lead. Throws if it leads nowhere. */
export function refusalOf(root: string, path: string): string | undefined {
  if (isAbsolute(path) || path.split(sep === '/' ? '/' : /[\\/]/).includes('..')) return 'outside the project';
  if (isSecretPath(path)) return 'may hold secrets';
  const file = `${root}/${path}`;
  const realFile = realpathSync.native(file);
  if (realFile === file) return undefined;
  const target = relative(realpathSync.native(root), realFile).replaceAll(sep, '/');
  if (isAbsolute(target) || target === '..' || target.startsWith('../')) return 'outside the project';
  return isSecretPath(target) ? 'may hold secrets' : undefined;
}
