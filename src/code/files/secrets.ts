import { extensionOf, nameOf, nameSet, parentOf } from './paths.ts';

const SECRET_EXTENSIONS = nameSet(
  'env pem key p8 p12 pfx pk8 ppk jks keystore kdbx keytab gpg ovpn tfvars tfstate publishsettings',
);
const SECRET_NAMES = nameSet(
  '.npmrc .pypirc .netrc _netrc .pgpass .htpasswd .git-credentials .dockercfg .s3cfg .boto .my.cnf .vault-token',
  '.dev.vars .secrets .credentials credentials kubeconfig kubeconfig.yaml kubeconfig.yml kubeconfig.json',
);
const KEY_FILE = /^(?:id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*)?(?:\.(?:pub|bak|old))?$|.*\.tfstate\.)/;
const STAGE = '(?:local|dev|development|test|qa|stage|staging|prod|production|live)';
/** Code that handles credentials has these names too, so they count only for files that hold settings. */
const CREDENTIAL_SETTINGS = new RegExp(
  String.raw`^\.?(?:(?:.*[._-])?(?:credentials|secrets?)(?:\.\w+|[_-]${STAGE})?|client_secret.*|service[_-]?account.*(?=\.json))\.(?:json|ya?ml|toml|ini|cfg|conf|properties|xml|txt|csv)$`,
);
const ENV_OF_STAGE = new RegExp(String.raw`\.env\.${STAGE}$`);
/** These hold a bare secret, with no key to know it by. A program or a manual in such a folder is none. */
const BARE_SECRET =
  /(?:^|\/)(?:(?:secrets?|credentials)\/(?!readme|makefile|dockerfile|license|build$|cmakelists|requirements)[^/.]+(?:\.txt)?|(?:(?:db|database|root|admin|vault|api|access|auth|bot|github|mysql|postgres)[._-])*(?:password|passwd|token|api[_-]?key)\.txt|\.(?:vault[_-]pass(?:word)?|token|password)(?:\.txt)?|[^/]*accesskeys\.csv)$/;
/** What editors, browsers and people add to the name of a copy. */
const COPY_MARK = /(?:\.(?:bak|backup|old|orig|save)|~)$|(?: \(\d+\)|(?: -)? copy(?: \d+)?)(?=\.\w+$|$)/g;
/** `.git` holds remotes with their tokens. */
const SECRET_PLACE =
  /(?:^|\/)(?:\.env[^/]*|\.ssh|\.aws|\.gnupg|\.kube|\.secrets|\.git|\.docker\/config\.json)(?:\/|$)/i;

const ENV_EXAMPLE =
  /^(?:\.?env(?:[._-][\w.-]+)?[._-](?:example|sample|template|dist)(?:\.(?:complete|full|docker))?|\.?(?:[\w-]+[._-])?(?:example|sample|template)\.env|[\w-]+\.env\.(?:example|sample|template|dist))$/i;

/** Whether it shows, for anyone to read, which variables a real `.env` file sets. */
export function isEnvExample(path: string): boolean {
  return ENV_EXAMPLE.test(nameOf(path));
}

/** `path` is in lower case. */
export function withoutCopyMarks(path: string): string {
  return path.replace(COPY_MARK, '');
}

export function isSecretPath(path: string): boolean {
  const original = withoutCopyMarks(path.toLowerCase());
  const name = nameOf(original);
  if (name.includes('env') && isEnvExample(name)) return SECRET_PLACE.test(parentOf(path));
  return (
    SECRET_EXTENSIONS.has(extensionOf(name)) ||
    SECRET_NAMES.has(name) ||
    KEY_FILE.test(name) ||
    CREDENTIAL_SETTINGS.test(name) ||
    ENV_OF_STAGE.test(name) ||
    BARE_SECRET.test(original) ||
    SECRET_PLACE.test(path)
  );
}
