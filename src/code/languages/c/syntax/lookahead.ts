/** Guesses that stand in for knowing which names are types and which are macros. None of them moves the cursor. */
import type { Cursor } from './cursor.ts';
import { isMacroLike, Kind } from './keywords.ts';

const MAX_TEMPLATE_TOKENS = 200;
const NEVER_IN_TEMPLATE = new Set([';', '{', '=', '->', '<<', '++', '--', '+=', '-=', 'return']);
/** These occur in templates too, but in an expression they more likely join two comparisons. */
const JOINS_COMPARISONS = new Set(['||', '&&', '?', ':']);
const AFTER_TEMPLATE_IN_EXPRESSION = new Set(['(', '::', '{', ')', ',', ';']);

const AFTER_VARIABLE = new Set('=;,:[({');

export function isPointerMark(text: string): boolean {
  return text === '*' || text === '&' || text === '&&' || text === '^';
}

/** Whether a token of this kind can only be part of a type. */
export function isTypeKeyword(kind: Kind): boolean {
  return kind === Kind.Primitive || kind === Kind.Specifier || kind === Kind.Tag || kind === Kind.TypeOf;
}

/** The index after the `>` that closes the `<` at `start`, or -1 if that is a comparison. */
export function afterTemplateArguments(cursor: Cursor, start: number, isInExpression: boolean): number {
  let depth = 0;
  for (let at = start, count = 0; count < MAX_TEMPLATE_TOKENS; at = cursor.after(at), count++) {
    const text = cursor.textAt(at);
    if (cursor.kindAt(at) === Kind.Closer || NEVER_IN_TEMPLATE.has(text)) return -1;
    if (isInExpression && JOINS_COMPARISONS.has(text) && cursor.textAt(at + 1) !== '>') return -1;
    if (text === '<') depth++;
    else if (text === '>' && --depth === 0) {
      return !isInExpression || AFTER_TEMPLATE_IN_EXPRESSION.has(cursor.textAt(at + 1)) ? at + 1 : -1;
    }
  }
  return -1;
}

/** The index after a name with its qualifiers and template arguments, or `start` if there is none. */
export function afterName(cursor: Cursor, start: number, hasTemplates: boolean): number {
  let end = start;
  for (let at = cursor.textAt(start) === '::' ? start + 1 : start; cursor.kindAt(at) === Kind.Name; at = end + 1) {
    end = at + 1;
    if (hasTemplates && cursor.textAt(end) === '<') end = Math.max(end, afterTemplateArguments(cursor, end, false));
    if (cursor.textAt(end) !== '::') break;
  }
  return end;
}

/** Whether the brackets at `opener` can only hold parameters, and no arguments. */
export function holdsParameters(cursor: Cursor, opener: number): boolean {
  if (cursor.kindAt(opener + 1) === Kind.Closer) return true;
  for (let at = opener + 1; cursor.kindAt(at) !== Kind.Closer; at = cursor.after(at)) {
    if (isTypeKeyword(cursor.kindAt(at)) || cursor.textAt(at) === '...') return true;
    if (cursor.kindAt(at) !== Kind.Name && cursor.textAt(at) !== '>') continue;
    if (cursor.kindAt(at + 1) === Kind.Name || isPointerMark(cursor.textAt(at + 1))) return true;
  }
  return false;
}

/** Whether the brackets at `opener` wrap what is being declared, as in `int (*run)(void)` or `int (run)(void)`. */
export function wrapsDeclarator(cursor: Cursor, opener: number): boolean {
  const end = cursor.after(opener);
  if (cursor.textAt(end) !== '(' && cursor.textAt(end) !== '[') return false;
  let at = opener + 1;
  while (cursor.kindAt(at) === Kind.Name || cursor.textAt(at) === '::') at++;
  return isPointerMark(cursor.textAt(at)) || (at === end - 1 && at > opener + 1);
}

/** Whether a statement, or the condition of one, declares a variable. */
export function startsVariable(cursor: Cursor, hasTemplates: boolean, isCondition: boolean): boolean {
  if (isTypeKeyword(cursor.kind)) return true;
  const typeEnd = afterName(cursor, cursor.at, hasTemplates);
  if (typeEnd === cursor.at) return false;
  let at = typeEnd;
  if (cursor.textAt(at) === '(') return cursor.textAt(at + 1) === '*' && wrapsDeclarator(cursor, at);
  if (cursor.kindAt(at) === Kind.Name || isTypeKeyword(cursor.kindAt(at))) {
    // A macro that stands for a statement needs no semicolon.
    return !isMacroLike(cursor.text) || cursor.lineAt(at) === cursor.line;
  }
  while (isPointerMark(cursor.textAt(at)) || cursor.kindAt(at) === Kind.Specifier) at++;
  if (at === typeEnd || cursor.kindAt(at) !== Kind.Name) return false;
  const next = cursor.textAt(at + 1);
  return isCondition ? next === '=' : AFTER_VARIABLE.has(next);
}

/** Whether the brackets that open here hold the type of a cast. */
export function startsCast(cursor: Cursor, hasTemplates: boolean): boolean {
  let at = cursor.at + 1;
  if (isTypeKeyword(cursor.kindAt(at))) return true;
  const nameEnd = afterName(cursor, at, hasTemplates);
  if (nameEnd === at) return false;
  if (cursor.kindAt(nameEnd) === Kind.Name || isTypeKeyword(cursor.kindAt(nameEnd))) return true;
  for (at = nameEnd; isPointerMark(cursor.textAt(at));) at++;
  if (cursor.textAt(at) !== ')') return false;
  const [next, nextKind] = [cursor.textAt(at + 1), cursor.kindAt(at + 1)];
  if (at > nameEnd || nextKind === Kind.Name || nextKind === Kind.Literal || next === '{' || next === '~') return true;
  return next === '(' || (next === '&' && cursor.textAt(nameEnd - 1).endsWith('_t'));
}
