/** A template's expressions are JavaScript but for their pipes, which are rewritten as calls. */
import { type Expr, member, name, special, UNKNOWN } from '../../facts/expr.ts';
import type { Fragment } from '../javascript/components/markup.ts';
import { deferredValue, expressionValue } from '../javascript/components/template-code.ts';
import { Special } from '../javascript/conventions.ts';
import { newBinding, Scope, type Walk } from '../javascript/extract/walk.ts';

/** Before a name, this marks it as a pipe's. */
const PIPE = 'ǀ';
const TOKEN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`(?:[^`\\]|\\.)*`|\|\||\?[?.]|\|\s*\w+|[\w$]+|[^]/g;
const CLOSERS = ')]}';

/** One expression within brackets, or between commas. */
interface Level {
  before: string;
  text: string;
  isInPipe: boolean;
  /** How many conditionals still lack their colon. */
  conditions: number;
  isObject: boolean;
}

const newLevel = (isObject: boolean): Level => ({ before: '', text: '', isInPipe: false, conditions: 0, isObject });
const ended = ({ text, isInPipe }: Level): string => (isInPipe ? `${text})` : text);

function advance(level: Level, token: string): void {
  const endsPart = token === ',' || token === ';' || (token === ':' && level.isObject && !level.isInPipe);
  if (token === ':' && level.conditions > 0) {
    level.conditions--;
    level.text += token;
  } else if (endsPart) {
    Object.assign(level, { before: level.before + ended(level) + token, text: '', isInPipe: false });
  } else if (/^\|\s*\w/.test(token)) {
    Object.assign(level, { text: `${PIPE}${token.slice(1).trim()}(${ended(level)}`, isInPipe: true });
  } else {
    if (token === '?') level.conditions++;
    level.text += token === ':' && level.isInPipe ? ',' : token;
  }
}

/** `a | f:b` becomes `ǀf(a, b)`. */
function withoutPipes(code: string): string {
  if (!code.includes('|')) return code;
  const levels = [newLevel(false)];
  const close = (): string => {
    const level = levels.pop()!;
    return level.before + ended(level);
  };
  for (const token of code.match(TOKEN) ?? []) {
    const inner = CLOSERS.includes(token) && levels.length > 1 ? close() : undefined;
    if (inner === undefined) advance(levels.at(-1)!, token);
    else levels.at(-1)!.text += inner + token;
    if ('([{'.includes(token)) levels.push(newLevel(token === '{'));
  }
  return levels.length === 1 ? close() : code;
}

/** Reads the code of one template, in which a name that nothing binds is a member of the component. */
export class TemplateCode {
  readonly walk: Walk;
  readonly #host: Expr;

  constructor(walk: Walk, host: Expr) {
    this.walk = walk;
    this.#host = host;
  }

  /** Runs `visit` without the names of the script around. */
  inside(visit: () => void): void {
    const { walk } = this;
    const { scope, self, unboundName } = walk;
    walk.scope = new Scope('function');
    walk.self = newBinding(this.#host);
    walk.bind('undefined', UNKNOWN);
    visit();
    Object.assign(walk, { scope, self, unboundName });
  }

  value(code: Fragment): Expr {
    return this.#read(code, expressionValue);
  }

  /** Statements that run when an event fires. */
  handler(code: Fragment): Expr {
    return this.#read(code, deferredValue);
  }

  #read({ text, start }: Fragment, read: typeof expressionValue): Expr {
    const { walk } = this;
    const called = new Set(text.match(/[\w$]+(?=\s*\()/g));
    walk.unboundName = (key) => {
      if (key.startsWith(PIPE)) return special(Special.Pipe, [name(key.slice(PIPE.length), 0)]);
      const value = member(this.#host, key);
      const at = Math.max(0, text.indexOf(key)) + start - walk.origin;
      if (!called.has(key)) walk.use({ start: at, end: at }, value);
      return value;
    };
    const code = { text: withoutPipes(text), start };
    return code.text === text
      ? read(walk, code)
      : walk.onLineOf(start + Math.max(0, text.search(/\S/)), () => read(walk, code));
  }
}
