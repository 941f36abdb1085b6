import { Flag } from '../../facts/declaration.ts';
import { builtin, type Expr, makeExpr, named, UNKNOWN, unwrap } from '../../facts/expr.ts';
import { joined, listed, written } from '../../facts/forms.ts';
import type { Handler, Place } from '../frame/place.ts';
import { filledByLine } from '../frame/texts.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { declareItem, hasAttribute } from './attributes.ts';
import { Published, type Rust, RustSpace } from './conventions.ts';
import { asExpansions, asItems, asMatch, asStatements } from './macro-bodies.ts';
import { pathOf, readTokens } from './token-values.ts';
import { foldMacros, nextToken, outsideLiterals } from './tokens.ts';
import { lastNameOf, readPath } from './types.ts';

/** What an invocation stands for. */
type Role = 'item' | 'statement' | 'expression';
/** Code that was parsed on its own, and the place to read it from. */
type Fragment = [root: SyntaxNode, place: Place<Rust>];

const MAX_DEPTH = 16;
const MAX_KEPT_SYNTAX = 20_000;
/** What these are given is never run. */
const QUOTING_MACROS = new Set(['quote', 'quote_spanned', 'parse_quote', 'stringify', 'cfg', 'asm']);
/** What the standard library's macros give, by their first argument. */
const RESULTS = new Map<string, (first: Expr, all: readonly Expr[]) => Expr>([
  ['vec', (first, all) => listed(builtin('Vec', [first]), isNumberOrBoolean(first) ? [] : all)],
  ['pin', (first) => builtin('Pin', [first])],
  ['ready', unwrap],
  ['try', unwrap],
  ['dbg', (first) => first],
]);
const BRACKET = outsideLiterals('[({]');
/** In a table such as `"a" => x, "b" => y`, keys and values are arguments by turns. */
const TEXT_KEY = /("[^"\n]*")[ \t]*=>/g;
const TAKES_CODE = /\$\w+\s*:\s*(?:expr|block|stmt|item|tt)/;
const PLACEHOLDER = /\{\{|\}\}|\{(\w*)(?::[^{}]*)?\}/g;

const isNumberOrBoolean = ({ op, form }: Expr): boolean => op === 'unknown' && form?.op === 'literal';

/** What `format!` gives. */
function formatted([format = UNKNOWN, ...values]: readonly Expr[], place: Place<Rust>): Expr {
  let next = 0;
  return filledByLine(builtin('String'), format, PLACEHOLDER, ([whole, key]) => {
    if (key === undefined) return whole[0]!;
    if (/^\d*$/.test(key)) return values[key === '' ? next++ : Number(key)] ?? UNKNOWN;
    return values.find(({ op, text }) => op === 'named' && text === key)?.operands[0] ?? pathOf(key, place);
  });
}

/** Declarations in a macro's own syntax are its one argument, as text, for a model that knows the macro. */
function ownSyntax(body: string, line: number): Expr[] {
  return body.length > MAX_KEPT_SYNTAX ? [] : [written(UNKNOWN, makeExpr('literal', undefined, body, 0, line))];
}

/** The body that `foldMacros` replaced by this node. */
function bodyOf(placeholder: SyntaxNode | undefined, { state }: Place<Rust>): string | undefined {
  return state.macroDepth < MAX_DEPTH ? state.macroBodies[Number(placeholder?.children[0]?.text)] : undefined;
}

/** Parses code that starts on the line of `placeholder`. */
function parseFragment(text: string, placeholder: SyntaxNode, place: Place<Rust>): Fragment {
  const { code, macroBodies } = foldMacros(text);
  const root = place.state.parser.parse(code);
  root.moveDown(placeholder.line - 1);
  return [root, place.withState({ macroBodies, macroDepth: place.state.macroDepth + 1 })];
}

/** Reads `[a, key = b];` as a list of arguments. */
function readList([root, place]: Fragment): Expr[] {
  return (root.children[0]?.children[0]?.children ?? []).map((node) => {
    const key = node.type === 'assignment_expression' ? node.field('left') : undefined;
    return key?.type === 'identifier' ? named(key.text, place.read(node.field('right'))) : place.read(node);
  });
}

/** What recovery makes of a macro's own syntax only looks like calls. */
function readWellFormed([root, place]: Fragment): undefined {
  place.readAll(root.hasError ? root.children.filter(({ hasError }) => !hasError) : [root]);
}

/** Tries the readings of a body in turn, and returns its arguments if it is a list of them. */
function readArguments(placeholder: SyntaxNode, place: Place<Rust>, macro: string, role: Role): Expr[] | undefined {
  const body = bodyOf(placeholder, place)!;
  const parse = (code: string): Fragment => parseFragment(code, placeholder, place.inBlock());
  const attempt = (code: string): Fragment | undefined => [parse(code)].find(([root]) => !root.hasError);
  let [list, statements]: (Fragment | undefined)[] = [];
  if (macro.endsWith('matches')) statements = attempt(asMatch(body));
  else if (body.includes('=>') && !body.includes('match ')) {
    const entries = body.replace(TEXT_KEY, '$1,');
    if (!entries.includes('=>')) list = attempt(`[${entries}];`);
  } else if (macro !== 'select') {
    if (placeholder.has('{')) statements = attempt(`{${body}};`);
    else list = attempt(`[${body}];`);
  }
  if (list) return readList(list);
  // Among items, a syntax of the macro's own describes declarations.
  if (role !== 'item') statements ??= parse(asStatements(body));
  return statements && readWellFormed(statements);
}

/** Reads what a macro is given, and returns its arguments. */
function readBody(placeholder: SyntaxNode, place: Place<Rust>, macro: string, role: Role): Expr[] {
  const [body, { line }] = [bodyOf(placeholder, place), placeholder];
  if (body === undefined || QUOTING_MACROS.has(macro)) return [];
  const items = role === 'expression' ? undefined : asItems(macro, body, role === 'item' || macro === 'cfg_if');
  if (items !== undefined) {
    const [root, inner] = parseFragment(items, placeholder, place);
    if (role === 'item') inner.readMembers(root);
    else inner.read(root);
    return root.hasError ? ownSyntax(body, line) : [];
  }
  const takesCode = !place.state.macrosWithoutCode.has(macro);
  // Without brackets there is no call, and the tokens tell as much as parsing would.
  if (!RESULTS.has(macro) && !(takesCode && nextToken(BRACKET, body, 0)))
    return readTokens(body, place, line, takesCode);
  const args = readArguments(placeholder, place, macro, role);
  return args ?? (role === 'item' ? ownSyntax(body, line) : readTokens(body, place, line));
}

/** The handler of an invocation. */
export function macroAs(role: Role): Handler<Rust> {
  return (node, place) => {
    const [path, placeholder] = [node.field('macro'), node.child('token_tree')];
    if (!path || !placeholder) return UNKNOWN;
    const macro = lastNameOf(path);
    const args = readBody(placeholder, place, macro, role);
    const site = place.call(node, readPath(path, place, RustSpace.Macro), args);
    if (macro === 'format') return formatted(args, place);
    if (macro === 'concat') return joined(UNKNOWN, args);
    return RESULTS.get(macro)?.(args[0] ?? UNKNOWN, args) ?? written(UNKNOWN, site);
  };
}

/** What a macro expands to counts as its body. */
export function declareMacro(node: SyntaxNode, outer: Place<Rust>): void {
  const flags = hasAttribute(node, 'macro_export') ? Flag.Exported : 0;
  const place = declareItem(node, outer, 'macro', { flags, namespace: Published.Macros });
  const placeholder = node.child('macro_rule')?.field('right');
  const rules = bodyOf(placeholder, place);
  if (!placeholder || rules === undefined) return;
  if (!TAKES_CODE.test(rules)) place.state.macrosWithoutCode.add(place.declaration.name);
  readWellFormed(parseFragment(asExpansions(rules), placeholder, place));
}
