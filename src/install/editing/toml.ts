import { getStaticTOMLValue, ParseError, parseTOML, type AST } from 'toml-eslint-parser';
import {
  appendBlock,
  endOfLine,
  indentationAt,
  lineEndingOf,
  removeBlock,
  removeLines,
  splice,
  startOfLine,
} from './lines.ts';
import { isRecord, UnfitFile, type Path, type Syntax, type Value } from './syntax.ts';

/** A `[table]` or a `key = value`. */
interface Definition {
  node: AST.TOMLTable | AST.TOMLKeyValue;
  path: Path;
  /** The path of the table in which the keys that follow it start. */
  scope: Path;
}

/** A table, or a list of tables. */
type Holder = Record<string | number, unknown>;

function programOf(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: '1.1' });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new UnfitFile(`is not valid TOML (line ${error.lineNumber}: ${error.message}). Correct it.`);
  }
}

function definitionsIn(body: readonly Definition['node'][], scope: Path): Definition[] {
  return body.flatMap((node) => {
    if (node.type === 'TOMLTable') {
      return [{ node, path: node.resolvedKey, scope: node.resolvedKey }, ...definitionsIn(node.body, node.resolvedKey)];
    }
    const path = [...scope, ...getStaticTOMLValue(node.key)];
    return [
      { node, path, scope },
      ...(node.value.type === 'TOMLInlineTable' ? definitionsIn(node.value.body, path) : []),
    ];
  });
}

function definitionsOf(text: string): Definition[] {
  return definitionsIn(programOf(text).body[0].body, []);
}

/** The parser's own `getStaticTOMLValue` would write a `[__proto__]` table to `Object.prototype`, so tables have none. */
function valueOf(node: AST.TOMLTopLevelTable | AST.TOMLContentNode): unknown {
  if (node.type === 'TOMLValue') return node.value;
  if (node.type === 'TOMLArray') return node.elements.map(valueOf);
  const root: Holder = Object.create(null);
  for (const { node: defined, path } of definitionsIn(node.body, [])) {
    let holder = root;
    for (const [depth, step] of path.slice(0, -1).entries()) {
      holder = (holder[step] ??= typeof path[depth + 1] === 'number' ? [] : Object.create(null)) as Holder;
    }
    // The keys of a table, inline or not, follow as definitions of their own.
    const isTable = defined.type === 'TOMLTable' || defined.value.type === 'TOMLInlineTable';
    holder[path.at(-1)!] ??= isTable ? Object.create(null) : valueOf(defined.value);
  }
  return root;
}

function isWithin(path: Path, ancestor: Path): boolean {
  return ancestor.every((step, depth) => path[depth] === step);
}

function printString(text: string): string {
  return JSON.stringify(text).replaceAll('\u007f', '\\u007f');
}

function printKey(path: Path): string {
  return path.map((step) => (/^[\w-]+$/.test(String(step)) ? step : printString(String(step)))).join('.');
}

function printPairs(table: Readonly<Record<string, Value>>): string[] {
  return Object.entries(table).map(([key, value]) => `${printKey([key])} = ${print(value)}`);
}

function print(value: Value): string {
  if (typeof value === 'string') return printString(value);
  if (typeof value === 'number') return String(value);
  return isRecord(value) ? `{ ${printPairs(value).join(', ')} }` : `[${value.map(print).join(', ')}]`;
}

function insert(text: string, path: Path, value: Value): string {
  const definitions = definitionsOf(text);
  const pairFrom = (scope: Path): string => `${printKey(path.slice(scope.length))} = ${print(value)}`;

  // An inline table is closed: nothing can be added to it from outside.
  const holder = definitions.findLast((each) => each.node.type === 'TOMLKeyValue' && isWithin(path, each.path));
  if (holder?.node.type === 'TOMLKeyValue' && holder.node.value.type === 'TOMLInlineTable') {
    const last = holder.node.value.body.at(-1);
    const at = last ? last.range[1] : holder.node.value.range[0] + 1;
    return splice(text, at, at, (last ? ', ' : '') + pairFrom(holder.path));
  }
  if (isRecord(value)) return appendBlock(text, [`[${printKey(path)}]`, ...printPairs(value)].join('\n'));

  // The key goes after its nearest relative, but never among another server's keys.
  for (let depth = path.length - 1; depth >= 2; depth--) {
    const relative = definitions.findLast(
      (each) => isWithin(each.path, path.slice(0, depth)) && isWithin(path, each.scope),
    );
    if (!relative) continue;
    const [start, end] = relative.node.range;
    const at = endOfLine(text, end);
    return splice(text, at, at, lineEndingOf(text) + indentationAt(text, start) + pairFrom(relative.scope));
  }
  throw new UnfitFile(`has no table [${printKey(path.slice(0, -1))}] to hold "${path.at(-1)}". Add it.`);
}

function removeDefinition(text: string, { node }: Definition): string {
  const [start, end] = node.range;
  if (node.type === 'TOMLTable') return removeBlock(text, startOfLine(text, start), endOfLine(text, end));
  if (node.parent.type !== 'TOMLInlineTable')
    return removeLines(text, startOfLine(text, start), endOfLine(text, end), 1);
  const { body } = node.parent;
  const previous = body[body.indexOf(node) - 1];
  if (previous) return splice(text, previous.range[1], end);
  const ownComma = /^\s*,[ \t]*/.exec(text.slice(end))?.[0] ?? '';
  return splice(text, start, end + ownComma.length);
}

/** A table may be spread over several headers and dotted keys. */
function remove(text: string, path: Path): string {
  const definition = definitionsOf(text).find((each) => isWithin(each.path, path));
  return definition ? remove(removeDefinition(text, definition), path) : text;
}

export const TOML: Syntax = {
  parse: (text) => valueOf(programOf(text).body[0]),
  print,
  rangeOf(text, path) {
    const found = definitionsOf(text).find((each) => each.path.length === path.length && isWithin(each.path, path));
    return found?.node.type === 'TOMLKeyValue' ? found.node.value.range : undefined;
  },
  insert,
  remove,
};
