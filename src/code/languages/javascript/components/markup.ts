/** A forgiving reader of the markup in single-file components. */

/** A piece of the file, and the offset at which it starts. */
export interface Fragment {
  text: string;
  start: number;
}

export interface Attribute {
  /** Empty for one that is only an expression in braces. */
  name: string;
  start: number;
  /** Without its quotes. */
  value: Fragment | undefined;
  /** The code in braces within the value. */
  expressions: Fragment[];
}

export interface OpeningTag {
  type: 'open';
  name: string;
  start: number;
  attributes: Attribute[];
  /** Whether no closing tag is to come. */
  isComplete: boolean;
  /** The text of a `script` or `style` element. */
  content: Fragment | undefined;
}

export type Markup = OpeningTag | { type: 'close'; name: string } | ({ type: 'expression' } & Fragment);

/** Code stands in `{{ }}` between tags, or in `{ }` anywhere. */
export type Braces = 'double' | 'single';

const VOID_ELEMENT = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const NEXT_TOKEN = /<!--|<\/?[A-Za-z][^\s/>]*|\{/g;
const ATTRIBUTE_NAME = /[^\s=>{]*[^\s=>{/]/y;
const EQUALS = /\s*=\s*/y;
/** Braces, and the strings and comments in which they don't count. */
const CODE_TOKEN = /[{}]|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|\/\*[^]*?\*\/|(?<=\s)\/\/.*/g;

export function readMarkup(text: string, braces: Braces): Markup[] {
  let at = 0;

  function match(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (found) at = pattern.lastIndex;
    return found?.[0];
  }

  function readUntil(closer: string, start = at): Fragment {
    const found = text.indexOf(closer, start);
    const end = found < 0 ? text.length : found;
    at = end + closer.length;
    return { text: text.slice(start, end), start };
  }

  /** Reads from just after an opening brace to its partner, or else to the end. */
  function readCode(): Fragment {
    const start = at;
    for (let depth = 1; depth > 0;) {
      const token = match(CODE_TOKEN);
      if (token === undefined) return { text: text.slice(start, (at = text.length)), start };
      depth += Number(token === '{') - Number(token === '}');
    }
    return { text: text.slice(start, at - 1), start };
  }

  function readValue(expressions: Fragment[]): Fragment {
    const quote = text[at] === '"' || text[at] === "'" ? text[at++] : undefined;
    const start = at;
    while (at < text.length && !(quote ? text[at] === quote : /^(\s|\/?>)/.test(text.slice(at, at + 2)))) {
      if (text[at++] === '{' && braces === 'single') expressions.push(readCode());
    }
    return { text: text.slice(start, quote ? at++ : at), start };
  }

  function readTag(tag: string, tagStart: number): OpeningTag {
    const attributes: Attribute[] = [];
    for (let start = at; at < text.length && text[at] !== '>'; start = at) {
      const name = match(ATTRIBUTE_NAME);
      const expressions: Fragment[] = [];
      if (name)
        attributes.push({ name, start, value: match(EQUALS) ? readValue(expressions) : undefined, expressions });
      else if (text[at++] === '{') attributes.push({ name: '', start, value: undefined, expressions: [readCode()] });
    }
    const isSelfClosing = text[at++ - 1] === '/';
    const content = !isSelfClosing && (tag === 'script' || tag === 'style') ? readUntil(`</${tag}`) : undefined;
    const isComplete = isSelfClosing || content !== undefined || VOID_ELEMENT.test(tag);
    return { type: 'open', name: tag, start: tagStart, attributes, isComplete, content };
  }

  const markup: Markup[] = [];
  for (let token = match(NEXT_TOKEN); token !== undefined; token = match(NEXT_TOKEN)) {
    if (token === '<!--') readUntil('-->');
    else if (token.startsWith('</')) markup.push({ type: 'close', name: token.slice(2) });
    else if (token !== '{') markup.push(readTag(token.slice(1), at - token.length + 1));
    else if (braces === 'single') markup.push({ type: 'expression', ...readCode() });
    else if (text[at] === '{') markup.push({ type: 'expression', ...readUntil('}}', at + 1) });
  }
  return markup;
}

export function attributeNamed({ attributes }: OpeningTag, name: string): Attribute | undefined {
  return attributes.find((attribute) => attribute.name === name);
}
