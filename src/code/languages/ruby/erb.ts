/** ERB: Ruby between `<%` and `%>`. It is read as one program, in which the markup is blank. */
import type { Expr } from '../../facts/expr.ts';
import { blank } from '../../files/lines.ts';
import { extractorFor } from '../frame/tables.ts';
import { noteAddresses } from '../markup/addresses.ts';
import type { Span } from '../markup/elements.ts';
import { readProgram } from './extractor.ts';

interface Tag extends Span {
  code: string;
  /** Where its code starts. */
  codeStart: number;
  prints: boolean;
}

/** The opening, the code, and the end. `<%%` is plain text. */
const TAG = /(<%(?!%)(?:==?|-|#)?\s*)(.*?)(?:-?%>|$)/gs;
/** A comment would hide the tags that follow on its line. A `#` in a string is told by the quote after it. */
const LAST_COMMENT = /(?:^|\s)#(?!\{)[^\n'"]*$|^#[^\n]*$/;

function tagsIn(text: string): Tag[] {
  return Array.from(text.matchAll(TAG), ({ 0: whole, 1: opening = '', 2: code = '', index: start }) => ({
    start,
    end: start + whole.length,
    code: opening[2] === '#' ? blank(code) : code.replace(LAST_COMMENT, blank),
    codeStart: start + opening.length,
    prints: opening[2] === '=',
  }));
}

/** Every offset stays where it was. */
function programOf(text: string, tags: readonly Tag[]): string {
  let program = '';
  for (const { code, codeStart } of tags) program += `${blank(text.slice(program.length, codeStart))}${code};`;
  return program.slice(0, text.length);
}

export const loadExtractor = extractorFor('ruby', (source, parser) => {
  const [tags, statements] = [tagsIn(source.text), new Map<number, Expr>()];
  readProgram(source, parser.parse(programOf(source.text, tags)), statements);
  const islands = tags.map((tag) => ({ ...tag, value: tag.prints ? statements.get(tag.codeStart) : undefined }));
  noteAddresses(source.facts, source.text, islands);
});
