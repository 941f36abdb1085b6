/** A forgiving reader of the HTML or XML around a template's code. */

/** From one offset up to another. */
export interface Span {
  start: number;
  end: number;
}

export interface Attribute {
  name: string;
  start: number;
  /** Without its quotes. It is empty if there is none. */
  value: Span;
}

/** Its span is that of the opening tag. */
export interface Element extends Span {
  name: string;
  attributes: Attribute[];
  parent: Element | undefined;
  /** Where its closing tag starts, or else where its parent's content ends. */
  contentEnd: number;
}

const VOID_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/i;
const RAW_TEXT_ELEMENT = /^(?:script|style|textarea)$/i;
const TOKEN = /<!--|<!\[CDATA\[|<\/?[A-Za-z][^\s/><\0]*/g;
const ATTRIBUTE = /([^\s=></"'\0]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?|[><]/g;
/** How far up a closing tag looks for its element, so that a file of unclosed tags takes linear time. */
const MAX_UNCLOSED = 64;

/** The text with NULs in place of the code, whose quotes and brackets are not the markup's. */
export function blanked(text: string, code: readonly Span[]): string {
  let result = '';
  for (const { start, end } of code) {
    if (start >= result.length) result += text.slice(result.length, start) + '\0'.repeat(Math.max(0, end - start));
  }
  return result + text.slice(result.length);
}

function readAttributes(text: string, start: number): { attributes: Attribute[]; end: number } {
  const attributes: Attribute[] = [];
  ATTRIBUTE.lastIndex = start;
  for (let match = ATTRIBUTE.exec(text); match; match = ATTRIBUTE.exec(text)) {
    const [whole, name, doubleQuoted, singleQuoted, bare] = match;
    if (name === undefined) return { attributes, end: match.index + (whole === '>' ? 1 : 0) };
    const quoted = doubleQuoted ?? singleQuoted;
    const end = ATTRIBUTE.lastIndex - (quoted === undefined ? 0 : 1);
    attributes.push({ name, start: match.index, value: { start: end - (quoted ?? bare ?? '').length, end } });
  }
  return { attributes, end: text.length };
}

function indexAfter(text: string, closer: string, from: number): number {
  const found = text.indexOf(closer, from);
  return found < 0 ? text.length : found + closer.length;
}

function rawTextEnd(text: string, name: string, from: number): number {
  const closer = new RegExp(`</${name}`, 'gi');
  closer.lastIndex = from;
  return closer.exec(text)?.index ?? text.length;
}

/** Ends the innermost open element of that name, and those within it. */
function close(open: Element[], name: string, at: number): void {
  for (let depth = open.length - 1; depth >= Math.max(0, open.length - MAX_UNCLOSED); depth--) {
    if (open[depth]!.name.toLowerCase() !== name.toLowerCase()) continue;
    for (const element of open.splice(depth)) element.contentEnd = at;
    return;
  }
}

/** The elements in the order in which they open. `code` lists, in order, the stretches that are no markup. */
export function readElements(source: string, code: readonly Span[] = [], dialect: 'html' | 'xml' = 'html'): Element[] {
  const text = blanked(source, code);
  const elements: Element[] = [];
  const open: Element[] = [];
  for (let at = 0; at < text.length;) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(text);
    if (!match) break;
    const [token] = match;
    at = TOKEN.lastIndex;
    if (token.startsWith('<!')) {
      at = indexAfter(text, token === '<!--' ? '-->' : ']]>', at);
    } else if (token.startsWith('</')) {
      close(open, token.slice(2), match.index);
    } else {
      const name = token.slice(1);
      const { attributes, end } = readAttributes(text, at);
      const isEmpty = text.startsWith('/>', end - 2) || (dialect === 'html' && VOID_ELEMENT.test(name));
      const contentEnd = isEmpty ? end : text.length;
      const element = { name, start: match.index, end, attributes, parent: open.at(-1), contentEnd };
      elements.push(element);
      if (!isEmpty) open.push(element);
      at = !isEmpty && dialect === 'html' && RAW_TEXT_ELEMENT.test(name) ? rawTextEnd(text, name, end) : end;
    }
  }
  return elements;
}

export function attributeNamed({ attributes }: Element, name: string): Attribute | undefined {
  return attributes.find((attribute) => attribute.name.toLowerCase() === name);
}

const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'" };

export function withoutEntities(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|apos|#39);/g, (_, entity: string) => ENTITIES[entity]!);
}

/** The plain text of an attribute, if the element has it. */
export function attributeText(text: string, element: Element, name: string): string | undefined {
  const value = attributeNamed(element, name)?.value;
  return value && withoutEntities(text.slice(value.start, value.end));
}
