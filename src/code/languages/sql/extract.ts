import { Flag } from '../../facts/declaration.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { lineFinder } from '../frame/line-finder.ts';
import { readStatements } from './queries.ts';
import { writeSqlFacts } from './schema-facts.ts';
import { tokensOf } from './tokens.ts';

/** The comment that names a query, for a tool that makes a function of it. */
const QUERY_NAME = /^--[ \t]*(?:name:|:name)[ \t]*(\w[\w-]*)/gm;
const ROUTINE =
  /^[ \t]*create\s+(?:or\s+(?:replace|alter)\s+)?(?:definer\s*=\s*\S+\s+)?(?:function|procedure|proc)\s+(?:if\s+not\s+exists\s+)?(?:[\w"`[\]]+\.)?["`[]?(\w+)/gim;
const ROUTINE_END = /(\$\w*\$)[^]*?\1[^;]*|^(?=go\b|create\s+(?!temp)|alter\s|delimiter\b)/gim;
/** What undoes a migration defines nothing that the schema has. */
const UNDOING_FILE = /(?:^|[/._-])(?:down|undo|rollback)\.sql$|(?:^|\/)U\d[\d._]*__[^/]+$/i;
const UNDOING_PART = /^--\s*(?:\+\w+\s+down|migrate:down|# --- !downs)\b/im;

interface Routine {
  name: string;
  start: number;
  end: number;
}

function routinesIn(text: string): Routine[] {
  const queries = [...text.matchAll(QUERY_NAME)];
  if (queries.length > 0) {
    return queries.map((match, at) => ({
      name: match[1]!,
      start: match.index,
      end: queries[at + 1]?.index ?? text.length,
    }));
  }
  return [...text.matchAll(ROUTINE)].map((match, at, all) => {
    const rest = text.slice(match.index, all[at + 1]?.index);
    ROUTINE_END.lastIndex = match[0].length;
    const length = ROUTINE_END.test(rest) ? ROUTINE_END.lastIndex : rest.length;
    return { name: match[1]!, start: match.index, end: match.index + length };
  });
}

export function extractSql(path: string, source: string, facts: FactsBuilder): void {
  if (UNDOING_FILE.test(path)) return;
  const text = source.slice(0, UNDOING_PART.exec(source)?.index);
  const lineAt = lineFinder(text);
  const owners = new Int32Array(facts.at(0).endLine + 2);
  for (const { name, start, end } of routinesIn(text)) {
    const [startLine, endLine] = [lineAt(start), lineAt(start + text.slice(start, end).trimEnd().length - 1)];
    const routine = facts.declare({ name, kind: 'function', parent: 0, flags: Flag.Exported, startLine, endLine });
    owners.fill(routine, startLine, endLine + 1);
  }
  writeSqlFacts(facts, readStatements(tokensOf(text)), ({ line }) => owners[line + 1] ?? 0);
}
