/** Whether a setting's value is a secret, by its key and by what it looks like. */

/** Every key that can hold a secret has one of these in it. */
export const SECRET_HINT = /pass|pw|secret|token|key|cred|auth|salt|pepper/i;

/** A key is named for what it holds by its last word: `password_file` and `token_url` hold none. */
const SECRET_KEY = new RegExp(
  `(?:${[
    'pass(?:word|wd|phrase|code)|secret|token|credentials?',
    '(?:^| |require|db|root|admin|store|key|bind|smtp)(?:pass|pwd)|(?:db|root|admin|bind) ?pw',
    '(?:^| )(?:salt|pepper|authorization)|master ?auth',
    '(?:api|secret|access|private|signing|encryption|crypto?|master|licen[cs]e|app|auth|client|account|shared|jwt|hmac) ?key',
  ].join('|')})(?: (?:base|base64|b64|data|hash|hex|value|plain|prod|production|staging|dev|test|old|new))*$`,
);
/** A switch, a limit, a page, what is meant to be public, or where nginx passes a request. */
const HOLDS_NO_SECRET =
  /^(?:min|max|use|has|is|allow|enable|disable|require|show|hide) |^(?:forgot|reset|change) \w+$|\bpubli(?:c|shable) .*(?:key|token)$|\bpage token$|(?:proxy|cgi|wsgi|grpc|memcached) pass$/;
/** These often hold something else, so the value must look like a secret too. */
const DOUBTFUL_KEY = /(?:^| )(?:keys?|auth|(?:password|secret|token)s?)(?: |$)/;
const PUBLIC_KEY = /(?:^| )(?:public|pub|publishable|site|cache|gpg|id|name|file|path)(?: |$)/;

/** `$NAME`, `${…}`, `$(…)`, `{{ … }}`, `<%= … %>`, `%env(…)%`, `#{…}`, `@name@`, `<your key>` and their kin. */
const NAMES_A_VARIABLE =
  /^(?:(?:Bearer|Basic|token) )?(?:\$+[A-Z_][A-Z\d_]*$|\$[a-z_:]+$|\$+[{(].*[})]$|\$\([a-z]+(?: |$)|\$[a-z-]+\$$|\w+(?:\.\w+)+\((?:\)|$)|\{[{%]|<[%?]|<[^<>]*>$|#\{|%[\w(][\w():.-]*%$|%\(\w+\)s$|@[\w.-]+@$|\{[\w.]+\}$|__\w+__$|(?:env|ENV|vault|secretref|op|arn)[:([]|os\.environ\/)/;
const IS_NO_SECRET =
  /^(?:|~|null|nil|none|true|false|yes|no|on|off|read|write|inherit|include|omit|same-origin|required|optional|string|\W{1,3}|\d{1,2}|\[(?:hidden|redacted)\])$/i;
/** A file, an address or a version. A password inside an address is found by its own rule. */
const POINTS_ELSEWHERE =
  /^(?:[.~]*\/[a-z\d_./{}:-]*$|[a-z]+:\/\/|(?:classpath|file):|[\w./-]+\.(?:json|pem|key|txt|ya?ml|p12|jks)$|(?:[~^>=]+ ?|\d+\.)\d+\.[\d.x*]+(?:-[\w.]+)?$)/;

function wordsOf(key: string): string {
  return key
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();
}

function looksRandom(value: string): boolean {
  const run = /^(?:[\w-]{1,12}[:.])?([\w+/=-]{16,})$/.exec(value)?.[1] ?? '';
  return run.split(/[_/-]/).some((part) => part.length >= 12 && /\d[a-z]+\d/i.test(part));
}

/** Prose about the key, such as a form's label. */
function describes(words: string, value: string): boolean {
  return /^[A-Z]\D* \D*$/.test(value) && wordsOf(value).includes(words.split(' ').at(-1)!);
}

export function isSecretKey(key: string): boolean {
  const words = wordsOf(key);
  return SECRET_KEY.test(words) && !HOLDS_NO_SECRET.test(words);
}

/** Whether a value that stands where a secret would is one, and not a stand-in for it. */
export function isLiteral(value: string): boolean {
  return !IS_NO_SECRET.test(value) && !NAMES_A_VARIABLE.test(value) && !POINTS_ELSEWHERE.test(value);
}

export function isSecret(key: string, value: string): boolean {
  if (!SECRET_HINT.test(key) || !isLiteral(value)) return false;
  const words = wordsOf(key);
  if (isSecretKey(key)) return !describes(words, value);
  return DOUBTFUL_KEY.test(words) && !PUBLIC_KEY.test(words) && looksRandom(value);
}

/** Programs name things after their keys, as in `TOKEN = 'token'`, and keep rules, formats and classes under them. */
export function isSecretInCode(key: string, value: string): boolean {
  const isName = /^[a-z]+(?:[._-][a-z]+)+$|^[A-Z]+(?:_[A-Z]+)+$/.test(value) && SECRET_HINT.test(value);
  const isCode = /^[a-z_/]+[|:#][a-z_][\w:,|]*$|^\w+\\[\w\\]+$|^(?:[a-z_]+\.)+[A-Z][A-Za-z]+$/.test(value);
  const isOwnName = wordsOf(value) === wordsOf(key) && !/^pass/i.test(value);
  return !isName && !isCode && !isOwnName && isSecret(key, value);
}
