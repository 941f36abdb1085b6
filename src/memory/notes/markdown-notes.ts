// The notes in a Markdown document, such as an AGENTS.md.
import { lexer, type Token, type Tokens } from 'marked';
import { LONGEST_TOPIC } from './note-file.ts';

export interface Paragraph {
  text: string;
  /** The headings above it, without which "Commit to main" under "Never" would say the opposite. */
  topic: string | undefined;
}

const FRONT_MATTER = /^---\n(?:\w[\w-]*:.*\n(?:[ \t-].*\n)*)+---\n/;
/** An image or a badge, a link within the document, and an `@file` import. */
const FURNITURE = /\[?!\[[^[\]]*\]\([^()]*\)(?:\]\([^()]*\))?|\[[^[\]]*\]\(#[^()]*\)|^@\S+$/gm;
/** A comment, or a tag such as `<important>` or `<details>`. */
const MARKUP = /<!--[^]*?(?:-->|$)|<\/?[a-z][^<>]*>/gi;

const unwrapped = (text: string): string => text.trim().replace(/[ \t]*\n[ \t]*/g, ' ');
const saysAnything = (text: string): boolean => /[\p{L}\p{N}]/u.test(text.replace(FURNITURE, ''));
const leadsIn = (text: string): boolean => /[:：][*_]*$/.test(text);

function rowsOf({ header, rows }: Tokens.Table): string[] {
  return rows.map((cells) =>
    cells.flatMap(({ text }, at) => (text ? [header[at]?.text, text].filter(Boolean).join(': ') : [])).join('; '),
  );
}

function withinMarkup(html: string): string[] {
  const bare = html.replace(MARKUP, '');
  return bare === html ? [unwrapped(html)] : textsIn(lexer(bare.replace(/^[ \t]+/gm, '')));
}

function textsOf(token: Token): string[] {
  if (token.type === 'paragraph' || token.type === 'text') return [unwrapped(token.text as string)];
  if (token.type === 'code') return [(token.text as string).trim()];
  if (token.type === 'html') return withinMarkup(token.raw);
  if (token.type === 'table') return rowsOf(token as Tokens.Table);
  if (token.type === 'blockquote') return textsIn(token.tokens ?? []);
  if (token.type !== 'list') return [];
  // What is nested in an item belongs to it.
  return (token as Tokens.List).items.map(({ tokens }) => tokens.flatMap(textsOf).join('\n'));
}

/** A line that ends in a colon goes with each of the things that it leads into, and code with the sentence before it. */
function textsIn(tokens: readonly Token[]): string[] {
  const texts: string[] = [];
  let previous: Token | undefined;
  for (const token of tokens) {
    const own = textsOf(token);
    if (own.length === 0) continue;
    const isLed = previous?.type === 'paragraph' && (token.type === 'code' || leadsIn(texts.at(-1)!));
    const lead = isLed ? `${texts.pop()!}${token.type === 'code' ? '\n' : ' '}` : '';
    for (const text of own) texts.push(lead + text);
    previous = token;
  }
  return texts;
}

export function paragraphsOf(markdown: string): Paragraph[] {
  const tokens = lexer(markdown.replace(/\r\n?/g, '\n').replace(FRONT_MATTER, ''));
  const headings = tokens.filter((token): token is Tokens.Heading => token.type === 'heading');
  // The document's title says nothing about any one of its paragraphs.
  const title = headings.findLast(({ depth }) => depth === 1) === headings[0] ? headings[0] : undefined;
  const sections: { topic: string | undefined; tokens: Token[] }[] = [{ topic: undefined, tokens: [] }];
  let above: Tokens.Heading[] = [];
  for (const token of tokens) {
    if (token.type !== 'heading') sections.at(-1)!.tokens.push(token);
    if (token.type !== 'heading' || token === title) continue;
    above = [...above.filter(({ depth }) => depth < token.depth), token as Tokens.Heading];
    const topic = above.flatMap(({ text }) => unwrapped(text) || []).join(' > ');
    sections.push({ topic: topic.slice(0, LONGEST_TOPIC).trim() || undefined, tokens: [] });
  }
  return sections.flatMap(({ topic, tokens: own }) =>
    textsIn(own).flatMap((text) => (saysAnything(text) ? { text, topic } : [])),
  );
}
