// The notes in a Markdown document, such as an AGENTS.md.
import { lexer, type Token, type Tokens } from 'marked';

export interface Paragraph {
  text: string;
  /** The heading above it, without which "Commit to main" under "Never" would say the opposite. */
  topic: string | undefined;
}

const FRONT_MATTER = /^---\n(?:\w[\w-]*:.*\n(?:[ \t-].*\n)*)+---\n/;
/** An image or a badge, a link within the document, and an `@file` import. */
const FURNITURE = /\[?!\[[^[\]]*\]\([^()]*\)(?:\]\([^()]*\))?|\[[^[\]]*\]\(#[^()]*\)|^@\S+$/gm;

const unwrapped = (text: string): string => text.trim().replace(/[ \t]*\n[ \t]*/g, ' ');
const saysAnything = (text: string): boolean => /[\p{L}\p{N}]/u.test(text.replace(FURNITURE, ''));
const leadsIn = (text: string): boolean => /:[*_]*$/.test(text);

function rowsOf({ header, rows }: Tokens.Table): string[] {
  return rows.map((cells) =>
    cells.flatMap(({ text }, at) => (text ? [header[at]?.text, text].filter(Boolean).join(': ') : [])).join('; '),
  );
}

function textsOf(token: Token): string[] {
  if (token.type === 'paragraph' || token.type === 'text') return [unwrapped(token.text as string)];
  if (token.type === 'code') return [(token.text as string).trim()];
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
  const sections: { topic: string | undefined; tokens: Token[] }[] = [{ topic: undefined, tokens: [] }];
  for (const token of lexer(markdown.replace(/\r\n?/g, '\n').replace(FRONT_MATTER, ''))) {
    // The document's title says nothing about any one of its paragraphs.
    const isTitle = token.type === 'heading' && token.depth === 1 && sections.length === 1;
    if (token.type === 'heading')
      sections.push({ topic: isTitle ? undefined : unwrapped(token.text as string) || undefined, tokens: [] });
    else sections.at(-1)!.tokens.push(token);
  }
  return sections.flatMap(({ topic, tokens }) =>
    textsIn(tokens).flatMap((text) => (saysAnything(text) ? { text, topic } : [])),
  );
}
