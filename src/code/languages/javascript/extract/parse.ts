import { type Comment, type ParseResult, parseSync, rawTransferSupported, type Statement } from 'oxc-parser';
import { withoutDeepParts } from './nesting.ts';
import { repairs } from './repair.ts';

export type Dialect = 'ts' | 'tsx' | 'jsx';

export interface Script {
  body: readonly Statement[];
  comments: readonly Comment[];
}

let usesRawTransfer = rawTransferSupported();

export function syntaxOf(path: string): Dialect {
  if (/\.[cm]?ts$/i.test(path)) return 'ts';
  return /\.([cm]?js|jsx)$/i.test(path) ? 'jsx' : 'tsx';
}

function parseOnce(text: string, lang: Dialect): ParseResult {
  const options = { lang, sourceType: 'unambiguous', preserveParens: false } as const;
  if (usesRawTransfer) {
    try {
      return parseSync('', text, { ...options, rawTransfer: true });
    } catch (error) {
      if (error instanceof RangeError && error.message.includes('call stack')) throw error;
      // Its buffer takes gigabytes of address space, which a limit on the process may deny.
      usesRawTransfer = false;
    }
  }
  return parseSync('', text, options);
}

function gaveUp({ program, errors }: ParseResult): boolean {
  return program.body.length === 0 && errors.length > 0;
}

/** A piece of a template or a comment. It is empty if it doesn't parse. */
export function parseFragment(text: string): readonly Statement[] {
  // Astro's expressions may hold tags.
  return parseOnce(withoutDeepParts(text), /<\/|\/>/.test(text) ? 'tsx' : 'ts').program.body;
}

/** Where the parser gives up, the text is mended without moving what remains, and parsed again. */
export function parseScript(source: string, syntax: Dialect): Script {
  const text = withoutDeepParts(source);
  let result = parseOnce(text, syntax);
  // Flow's annotations mostly read as TypeScript's.
  const lang = syntax === 'jsx' ? 'tsx' : syntax;
  if (gaveUp(result) && lang !== syntax) result = parseOnce(text, lang);
  if (gaveUp(result)) {
    const errorOffsets = (): number[] => result.errors.at(-1)?.labels.map(({ start }) => start) ?? [];
    for (const mended of repairs(text, errorOffsets)) {
      result = parseOnce(mended, lang);
      if (!gaveUp(result)) break;
    }
  }
  return { body: result.program.body, comments: result.comments };
}
