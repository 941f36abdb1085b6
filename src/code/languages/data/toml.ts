import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { type Entry, makeEntry, MAX_DEPTH } from './entry.ts';

const MAX_REPAIRS = 8;

/** The parser stops at its first error, so the line that has one is left out, a few times over. */
function parseTolerantly(text: string): AST.TOMLProgram | undefined {
  const lines = text.replaceAll('\u00a0', ' ').split('\n');
  for (let repairs = 0; repairs <= MAX_REPAIRS; repairs++) {
    try {
      return parseTOML(lines.join('\n'));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      const found = lines.slice(0, error.lineNumber).findLastIndex((line) => line.trim() !== '');
      if (found < 0) return undefined;
      // A key without a value is noticed only on the next line.
      lines[/^[\w.-]+\s*=?\s*$/.test(lines[found - 1] ?? '') ? found - 1 : found] = '';
    }
  }
  return undefined;
}

const namesIn = ({ keys }: AST.TOMLKey): string[] =>
  keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value));

function entryOf(node: AST.TOMLKeyValue | AST.TOMLTable, depth: number): Entry {
  const key = namesIn(node.key).join('.');
  const content = node.type === 'TOMLTable' ? node : node.value;
  const value = content.type === 'TOMLValue' ? String(content.value) : undefined;
  const children = 'body' in content && depth < MAX_DEPTH ? content.body.map((pair) => entryOf(pair, depth + 1)) : [];
  return makeEntry(key, node.loc.start.line, node.loc.end.line, value, children);
}

/** A dotted key is one entry. */
export function readToml(text: string): Entry[] {
  return parseTolerantly(text)?.body[0].body.map((node) => entryOf(node, 0)) ?? [];
}

type KeyedValue = readonly [key: string, value: unknown];

function valuesIn(node: AST.TOMLNode, path: readonly string[]): KeyedValue[] {
  if (node.type === 'TOMLValue') return [[path.join('.'), node.value]];
  const parts =
    'body' in node ? node.body : 'elements' in node ? node.elements : node.type === 'TOMLKeyValue' ? [node.value] : [];
  return parts.flatMap((part) => valuesIn(part, 'key' in node ? [...path, ...namesIn(node.key)] : path));
}

/** Each plain value, with its whole dotted key. The items of a list have the list's key. */
export function valuesOfManifest(text: string): KeyedValue[] {
  try {
    const program = parseTolerantly(text);
    return program ? valuesIn(program, []) : [];
  } catch (error) {
    // A manifest that is nested too deeply says nothing, rather than cost every importer its edges.
    if (error instanceof RangeError) return [];
    throw error;
  }
}
