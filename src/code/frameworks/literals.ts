/** What a text says by itself, whatever is called with it: it may be SQL, an address, or a key that is declared. */
import { readSql } from '../languages/sql/statements.ts';
import { literalChannel } from './channels.ts';
import type { Halves } from './halves.ts';
import { HOLE, isExact } from './reading/texts.ts';
import type { SpelledText } from './spelled-texts.ts';
import { isTemplate } from './template-names.ts';

const MAY_BE_SQL = /\b(?:from|into|update|join|table|view|truncate)\s/i;
/** Several words and no space: `orders.failed`, `SMTP_HOST`, `mail/welcome.html`. One word is declared by chance. */
const DISTINCTIVE_KEY = /^[A-Za-z_][\w-]*(?:[._:/][\w-]+)+$/;
/** Every bundler writes one, so the code that names it seldom means a file of the project. */
const BUILT_PAGE = 'index.html';
const MIN_KEY_LENGTH = 5;
const PREDICATE = /^(?:is|has|should)[A-Z_]/;
const SNAKE_CASE = /^[a-z\d_]+$/;
const ADDRESS = /^(?:https?:\/\/[^/]*)?\/[\w{:.-]*[A-Za-z]\S*$/;
const VERB =
  /^_?(?:(?:http|api|do|send|client)_?)?(get|post|put|patch|del(?:ete)?)(?:_?(?:json|request|async|form|raw))*$/i;
/** What is called to compare or cut a text, or with the path of a file, makes no request. */
const NO_REQUEST =
  /^(?:starts?_?with|ends?_?with|has_?(?:prefix|suffix)|trim\w*|[lr]?strip\w*|includes?|contains|index(?:of)?|replace(?:all)?|split|match\w*|test|join|resolve|require|import|open|read\w*|write\w*|path|file|exists\w*|mkdir\w*|to_?(?:be|equal|match|contain|have)\w*|regexp?|assert\w*|equals?|eq|expect|describe|context|it|log|print\w*|debug\w*|info\w*|warn\w*|error\w*|sprintf|format)[?!]?$/i;

export function joinSql(texts: readonly SpelledText[], out: Halves, lines: [first: number, last: number]): boolean {
  let isSql = false;
  for (const { text, line } of texts) {
    if (!MAY_BE_SQL.test(text)) continue;
    const { definitions, accesses } = readSql(text);
    const on = (offset: number): Halves =>
      line >= lines[0] && line <= lines[1] ? out.onLine(Math.min(line + offset, lines[1])) : out;
    for (const { table, kind, columns, isForWrite, line: offset } of accesses) {
      if (!isForWrite) on(offset).access(kind, table);
      for (const column of columns) on(column.line).accessColumn(kind, table, column.name);
    }
    for (const { table, columns, isCreation, line: offset, endLine } of definitions) {
      const within = on(offset).declare('table', table, { rank: Number(isCreation), lines: endLine - offset + 1 });
      for (const column of within ? columns : []) on(column.line).declare('column', column.name, { within });
    }
    isSql ||= definitions.length + accesses.length > 0;
  }
  return isSql;
}

/** Joins each text to a route or a declared key that equals it. `callee` is empty for a value that is only kept. */
export function joinLiterals(texts: readonly SpelledText[], callee: string, isTest: boolean, out: Halves): void {
  for (const { text } of texts) {
    if (ADDRESS.test(text.startsWith(HOLE) ? text.slice(1) : text)) {
      if (NO_REQUEST.test(callee) || PREDICATE.test(callee)) continue;
      const given = texts.filter(
        ({ key, text: other }) => /^(?:method|type)$/i.test(key) || (key === '' && /^[A-Z]+$/.test(other)),
      );
      const verb = VERB.exec(callee)?.[1]!.replace(/^del$/i, 'delete');
      out.request({ method: verb ?? given.map((method) => method.text), url: text, isLoose: true });
    } else if (
      text.length >= MIN_KEY_LENGTH &&
      isExact(text) &&
      DISTINCTIVE_KEY.test(text) &&
      text !== BUILT_PAGE &&
      !(isTest && SNAKE_CASE.test(text))
    ) {
      out.send(literalChannel(text), undefined, { isInferred: true });
      if (isTemplate(text)) out.showOnPage([text]);
    }
  }
}
