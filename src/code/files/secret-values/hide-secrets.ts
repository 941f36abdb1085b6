import { maskPrivateKeys } from '../private-keys.ts';
import { findSettings } from './find-settings.ts';
import { isLiteral, isSecret, isSecretInCode, SECRET_HINT } from './judge.ts';
import { type Syntax, syntaxOf } from './syntax.ts';
import type { Span } from './values.ts';

export const HIDDEN = '[hidden]';
const PASSWORD_IN_ADDRESS = /:\/\/[^\s:/@"'<>]{0,100}:([^\s/"'<>]{1,200})@(?=[\w${[%])/dg;
/** What GitHub, GitLab, npm, Slack, Stripe, Google, SendGrid and the makers of models issue, and signed web tokens. */
const ISSUED_TOKEN =
  /(?<![\w-])((?:gh[pousr]_|github_pat_|glpat-|npm_(?=[^\W_]{30})|xox[abprs]-|[sr]k_(?:live|test)_|whsec_|AIza|SG\.|sk-(?=[\w-]{30})|eyJ(?=[\w-]+\.eyJ))[\w.-]{20,})|hooks\.slack\.com\/services\/([\w/]{20,})/dg;

/** The secrets that are known by their own shape, under whatever key. */
function* shapedSecrets(text: string): Iterable<Span> {
  for (const pattern of [PASSWORD_IN_ADDRESS, ISSUED_TOKEN]) {
    for (const { indices } of text.matchAll(pattern)) {
      const [start, end] = indices![1] ?? indices![2]!;
      if (isLiteral(text.slice(start, end))) yield { start, end };
    }
  }
}

function secretsIn(text: string, syntax: Syntax): Span[] {
  const judge = syntax === 'code' ? isSecretInCode : isSecret;
  const settings = SECRET_HINT.test(text) ? [...findSettings(text, syntax)] : [];
  return [...settings.filter(({ key, start, end }) => judge(key, text.slice(start, end))), ...shapedSecrets(text)];
}

function hide(text: string, spans: readonly Span[]): string {
  let [shown, at] = ['', 0];
  for (const { start, end, needsQuotes } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= at) continue;
    const from = Math.max(at, start);
    shown += text.slice(at, from) + text.slice(from, end).replace(/\S.*/g, needsQuotes ? `"${HIDDEN}"` : HIDDEN);
    at = end;
  }
  return shown + text.slice(at);
}

/** A file's text as Clew indexes and shows it. Its lines keep their numbers, and it still parses. */
export function withoutSecrets(path: string, source: string): string {
  const [text, syntax] = [maskPrivateKeys(source), syntaxOf(path)];
  return syntax ? hide(text, secretsIn(text, syntax)) : text;
}

/** For prose, such as a commit's message, where a word after "password:" is seldom one. */
export function withoutShapedSecrets(source: string): string {
  const text = maskPrivateKeys(source);
  return hide(text, [...shapedSecrets(text)]);
}
