import { Flag } from '../../facts/declaration.ts';
import { builtin, call, type Expr, makeExpr, named, UNKNOWN, unwrap } from '../../facts/expr.ts';
import { joined, listed, written } from '../../facts/forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { hasAttribute } from './attributes.ts';
import { type Context, endLineOf, inBlock, inItem, lineOf, parseFragment } from './context.ts';
import { readStatements } from './control-flow.ts';
import { Published, RustSpace } from './conventions.ts';
import { declareItem, type Item } from './declare.ts';
import { readExpression } from './expressions.ts';
import { readItems } from './items.ts';
import { formatted } from './literals.ts';
import { asExpansions, asItems, asMatch, asStatements } from './macro-bodies.ts';
import { lastNameOf, readPath } from './paths.ts';
import { readTokens } from './token-values.ts';
import { nextToken, outsideLiterals } from './tokens.ts';

type Place = 'item' | 'statement' | 'expression';

const MAX_DEPTH = 16;
/** What these are given is never run. */
const QUOTING_MACROS = new Set(['quote', 'quote_spanned', 'parse_quote', 'stringify', 'cfg', 'asm']);
/** What the standard library's macros give, by their first argument. */
const RESULTS: ReadonlyMap<string, (first: Expr, all: readonly Expr[]) => Expr> = new Map([
  [
    'vec',
    (first: Expr, all: readonly Expr[]) =>
      listed(builtin('Vec', [first]), first.op === 'unknown' && first.form?.op === 'literal' ? [] : all),
  ],
  ['pin', (first: Expr) => builtin('Pin', [first])],
  ['ready', unwrap],
  ['try', unwrap],
  ['dbg', (first: Expr) => first],
]);
const BRACKET = outsideLiterals('[({]');
const MAX_KEPT_SYNTAX = 20_000;

/** In a table such as `"a" => x, "b" => y`, keys and values are arguments by turns. */
const TEXT_KEY = /("[^"\n]*")[ \t]*=>/g;
const TAKES_CODE = /\$\w+\s*:\s*(?:expr|block|stmt|item|tt)/;

/** Without brackets there is no call, and the tokens tell as much as parsing would. */
const mayCall = (body: string): boolean => nextToken(BRACKET, body, 0) !== undefined;

/** Declarations in a macro's own syntax are its one argument, as text, for a model that knows the macro. */
function ownSyntax(body: string, line: number): Expr[] {
  return body.length > MAX_KEPT_SYNTAX ? [] : [written(UNKNOWN, makeExpr('literal', undefined, body, 0, line))];
}

/** The body that `foldMacros` replaced by this node. */
function bodyOf({ fragment }: Context, placeholder: SyntaxNode | undefined): string | undefined {
  const number = placeholder?.children[0]?.text;
  return number === undefined || fragment.depth >= MAX_DEPTH ? undefined : fragment.macroBodies[Number(number)];
}

/** Parses code that starts on the line of `placeholder`. */
function inFragment(context: Context, placeholder: SyntaxNode, code: string): Context {
  const { file, fragment } = context;
  return {
    ...context,
    fragment: parseFragment(file.parser, code, lineOf(context, placeholder) - 1, fragment.depth + 1),
  };
}

/** Reads `[a, key = b]` as a list of arguments. */
function readList(context: Context, list: SyntaxNode | undefined): Expr[] {
  return (list?.children ?? []).map((node) => {
    const key = node.type === 'assignment_expression' ? node.field('left') : undefined;
    if (key?.type !== 'identifier') return readExpression(context, node);
    return named(key.text, readExpression(context, node.field('right')));
  });
}

/** Tries the readings of a body in turn, and returns its arguments if it is a list of them. */
function readArguments(
  outer: Context,
  placeholder: SyntaxNode,
  macro: string,
  body: string,
  place: Place,
): Expr[] | undefined {
  const parse = (code: string): Context => inFragment(inBlock(outer), placeholder, code);
  const hasArms = body.includes('=>') && !body.includes('match ');
  const isBlock = placeholder.has('{');
  const entries = hasArms ? body.replace(TEXT_KEY, '$1,') : body;
  if (hasArms && !entries.includes('=>') && !macro.endsWith('matches')) {
    const table = parse(`[${entries}];`);
    if (!table.fragment.root.hasError) return readList(table, table.fragment.root.children[0]?.children[0]);
  }
  let context: Context | undefined;
  if (macro.endsWith('matches')) context = parse(asMatch(body));
  else if (!hasArms && macro !== 'select') context = parse(isBlock ? `{${body}};` : `[${body}];`);

  if (!context || context.fragment.root.hasError) {
    // Among items, a syntax of the macro's own describes declarations.
    if (place === 'item') return undefined;
    context = parse(asStatements(body));
  } else if (!isBlock && !macro.endsWith('matches'))
    return readList(context, context.fragment.root.children[0]?.children[0]);
  readWellFormed(context);
  return undefined;
}

/** What recovery makes of a macro's own syntax only looks like calls. */
function readWellFormed(context: Context): void {
  const { root } = context.fragment;
  if (!root.hasError) return void readStatements(context, root);
  for (const statement of root.children) if (!statement.hasError) readExpression(context, statement);
}

/** Reads what a macro is given, and returns its arguments. */
function readBody(context: Context, placeholder: SyntaxNode, macro: string, place: Place): Expr[] {
  const body = bodyOf(context, placeholder);
  if (body === undefined || QUOTING_MACROS.has(macro)) return [];
  const line = lineOf(context, placeholder);
  const items = place === 'expression' ? undefined : asItems(macro, body, place === 'item' || macro === 'cfg_if');
  if (items !== undefined) {
    const inner = inFragment(context, placeholder, items);
    if (place === 'item') readItems(inner, inner.fragment.root);
    else readStatements(inner, inner.fragment.root);
    return inner.fragment.root.hasError ? ownSyntax(body, line) : [];
  }
  const takesCode = !context.file.macrosWithoutCode.has(macro);
  const isParsed = RESULTS.has(macro) || (takesCode && mayCall(body));
  const args = isParsed ? readArguments(context, placeholder, macro, body, place) : undefined;
  if (args) return args;
  if (place === 'item' && isParsed) return ownSyntax(body, line);
  return readTokens(context, body, line, takesCode && !isParsed);
}

export function readMacro(context: Context, node: SyntaxNode, place: Place): Expr {
  const [path, placeholder] = [node.field('macro'), node.child('token_tree')];
  if (!path || !placeholder) return UNKNOWN;
  const macro = lastNameOf(path);
  const args = readBody(context, placeholder, macro, place);
  const site = call(readPath(context, path, RustSpace.Macro), args);
  context.facts.call(context.owner, lineOf(context, path), site, endLineOf(context, node));
  if (macro === 'format') return formatted(context, args);
  if (macro === 'concat') return joined(UNKNOWN, args);
  return RESULTS.get(macro)?.(args[0] ?? UNKNOWN, args) ?? written(UNKNOWN, site);
}

/** What a macro expands to counts as its body. */
export function declareMacro(outer: Context, item: Item): void {
  const flags = hasAttribute(item.attributes, 'macro_export') ? Flag.Exported : 0;
  const index = declareItem(outer, item, 'macro', { flags, namespace: Published.Macros });
  const placeholder = item.node.child('macro_rule')?.field('right');
  const rules = bodyOf(outer, placeholder);
  if (!placeholder || rules === undefined) return;
  if (!TAKES_CODE.test(rules)) outer.file.macrosWithoutCode.add(outer.facts.at(index).name);
  readWellFormed(inFragment(inItem(outer, index), placeholder, asExpansions(rules)));
}
