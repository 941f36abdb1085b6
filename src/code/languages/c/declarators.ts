/** Names, types and declarators: all that a declaration says before its initialiser or its body. */
import { NONE } from '../../../base/collections.ts';
import type { Parameter } from '../../facts/declaration.ts';
import {
  builtin,
  type Expr,
  instance,
  member,
  name,
  signature,
  Space,
  special,
  specialised,
  UNKNOWN,
} from '../../facts/expr.ts';
import { BOOL, CHAR, DOUBLE, INT, Special } from './conventions.ts';
import { readExpression, readExpressions } from './expressions.ts';
import type { Reader, Word } from './reader.ts';
import { readTaggedType } from './records.ts';
import { isMacroLike, Kind } from './syntax/keywords.ts';
import {
  afterTemplateArguments,
  holdsParameters,
  isPointerMark,
  isTypeKeyword,
  wrapsDeclarator,
} from './syntax/lookahead.ts';

/** `a::b::text<args>`. */
export interface Name extends Word {
  qualifier: Expr | undefined;
  /** The qualifier's words. */
  path: readonly string[];
  args: readonly Expr[];
}

const INTEGER_TYPE = /^(?:s?size_t|ptrdiff_t|u?int(?:\d+|ptr|max)_t)$/;

/** C has no overloads and only one meaning of `->`, so there a pointer is taken for what it points at. */
export function pointerTo(reader: Reader, type: Expr): Expr {
  return reader.isCpp ? builtin('pointer', [type]) : type;
}

export function startsName(reader: Reader): boolean {
  return reader.kind === Kind.Name || (reader.isCpp && (reader.is('::') || reader.is('operator')));
}

function readOperatorName(reader: Reader): string {
  let text = 'operator';
  // Its first token may be a comma or a pair of brackets.
  for (let isFirst = true; !reader.isAtEnd && !reader.is(';'); isFirst = false) {
    if (!isFirst && (reader.is('(') || reader.is(','))) break;
    const end = reader.after(reader.at);
    for (; reader.at < end; reader.at++) text += /^\w/.test(reader.text) ? ` ${reader.text}` : reader.text;
  }
  return text;
}

/** One word of a name, which may be a destructor's or an operator's. */
export function readWord(reader: Reader): string {
  if (!reader.isCpp) return reader.kind === Kind.Name ? reader.next() : '';
  reader.accept('template');
  if (reader.accept('operator')) return readOperatorName(reader);
  const prefix = reader.accept('~') ? '~' : '';
  return reader.kind === Kind.Name ? prefix + reader.next() : '';
}

export function readTemplateArguments(reader: Reader, isInExpression: boolean): readonly Expr[] {
  const end = reader.isCpp && reader.is('<') ? afterTemplateArguments(reader, reader.at, isInExpression) : -1;
  if (end < 0) return NONE;
  const args: Expr[] = [];
  do {
    reader.at++;
    args.push(readType(reader));
    while (reader.at < end - 1 && !reader.is(',')) reader.skip();
  } while (reader.at < end - 1);
  reader.at = end;
  return args;
}

export function readName(reader: Reader, isInExpression = false): Name {
  let qualifier = reader.isCpp && reader.accept('::') ? special(Special.GlobalNamespace) : undefined;
  for (let path: readonly string[] = NONE; ;) {
    const { line } = reader;
    const text = readWord(reader);
    const part = { text, line, qualifier, path, args: readTemplateArguments(reader, isInExpression) };
    if (!reader.isCpp || reader.peek() === '*' || !reader.accept('::')) return part;
    qualifier = specialised(targetOf(reader, part, Space.Type), part.args);
    path = [...path, text];
  }
}

/** What a name stands for, without its template arguments. */
export function targetOf(reader: Reader, { text, qualifier }: Name, space: Space): Expr {
  if (qualifier) return member(qualifier, text, space);
  const local = reader.locals.lookup(text);
  // `struct stat stat` hides no type.
  if (local && (space !== Space.Type || local.op === 'typeParameter' || local === UNKNOWN)) return local;
  const isPasted = reader.context.place === 'macro' && text.includes('#');
  return isPasted ? UNKNOWN : name(text, reader.context.lookupScope, space);
}

/** `targetOf`, recorded as a use unless it is local. */
export function mentionOf(reader: Reader, used: Name, space: Space): Expr {
  const target = targetOf(reader, used, space);
  const isLocal = !used.qualifier && (target.op !== 'name' || target.text !== used.text);
  if (isLocal) return target;
  const key = used.qualifier ? `${used.path.join('::')}::${used.text}` : used.text;
  reader.mention(space === Space.Type ? `${key} type` : key, used.line, target);
  return target;
}

/** A value of the type that `type` names. */
export function typeNamed(reader: Reader, type: Name): Expr {
  if (type.text === 'bool') return BOOL;
  if (type.text.endsWith('_t') && INTEGER_TYPE.test(type.text)) return INT;
  const target = mentionOf(reader, type, Space.Type);
  return target === UNKNOWN || target.op === 'typeParameter' ? target : instance(target, type.args);
}

/** What a declaration says before its parameters or its initialiser. */
export interface Declarator {
  name: Name | undefined;
  /** For a function, what it returns. */
  type: Expr;
  /** The type that it shares with the declarators after a comma. A constructor or a macro call has none. */
  base: Expr | undefined;
  specifiers: string[];
  /** Whether it is a pointer, a reference or an array. */
  isIndirect: boolean;
  /** Whether its type is a `struct`, a number or the like, and so certainly no function. */
  isPlain: boolean;
  /** The index of the bracket after its name, which opens parameters or a constructor's arguments, or -1. */
  bracket: number;
}

/** Whether the declarator must, may or can't have a name. */
type Naming = 'named' | 'optional' | 'abstract';

/** The type of a variable that is declared `auto`. */
export const DEDUCED: Expr = builtin('auto');
const PRIMITIVES: Readonly<Record<string, Expr>> = {
  auto: DEDUCED,
  __auto_type: DEDUCED,
  void: builtin('void'),
  bool: BOOL,
  char: CHAR,
  float: DOUBLE,
  double: DOUBLE,
};

const isOrdinary = ({ text, qualifier }: Name): boolean => qualifier !== undefined || !isMacroLike(text);

/** Of several words in a type's place, all but one are annotations. */
function typeAmong(reader: Reader, words: readonly Name[]): Expr | undefined {
  const type = words.length > 1 ? words.findLast(isOrdinary) : undefined;
  const word = type ?? words.findLast(({ text }) => !text.startsWith('__')) ?? words.at(-1);
  return word && typeNamed(reader, word);
}

/** Removes the declared name from the words, with the annotations after it. */
function takeName(words: Name[], hasType: boolean, naming: Naming, isFunction: boolean): Name | undefined {
  if (naming === 'abstract') return undefined;
  if (!isFunction && words.length > 1) {
    const last = words.findLastIndex(isOrdinary);
    if (last >= 0 && (hasType || words.findIndex(isOrdinary) < last)) words.length = last + 1;
  }
  return naming === 'optional' && !hasType && words.length === 1 ? undefined : words.pop();
}

/** Whether the word here and its brackets are a macro such as `__aligned(8)`, and no function with its parameters. */
function isAnnotation(reader: Reader, words: readonly Name[], hasType: boolean): boolean {
  const bracket = reader.at + 1;
  if (reader.peek() !== '(' || !isMacroLike(reader.text) || wrapsDeclarator(reader, bracket)) return false;
  if (holdsParameters(reader, bracket)) return false;
  const next = reader.after(bracket);
  const followsName = words.filter(isOrdinary).length >= (hasType ? 1 : 2);
  const precedesType = isTypeKeyword(reader.kindAt(next)) && reader.textAt(next) !== 'const';
  return followsName || precedesType || reader.kindAt(next) === Kind.Name;
}

/** `API(int) run(void)` or `LIST_OF(item) items`. */
function isTypeMacro(reader: Reader): boolean {
  if (reader.peek() !== '(' || !isMacroLike(reader.text)) return false;
  const next = reader.after(reader.at + 1);
  const isDeclarator = reader.kindAt(next) === Kind.Name || reader.textAt(next) === '*';
  return isDeclarator && reader.lineAt(next) === reader.lineAt(next - 1);
}

export function skipAttributes(reader: Reader): void {
  while (reader.kind === Kind.Attribute || (reader.is('[') && reader.peek() === '[')) {
    const takesBrackets = reader.kind === Kind.Attribute;
    reader.skip();
    if (takesBrackets && reader.is('(')) reader.skip();
  }
}

/** Reads specifiers and types up to a pointer mark or the end of the name, and returns the words left to explain. */
function readWords(reader: Reader, head: Declarator, naming: Naming): Name[] {
  const words: Name[] = [];
  for (skipAttributes(reader); ; skipAttributes(reader)) {
    const { kind, text } = reader;
    if (kind === Kind.Specifier) {
      head.specifiers.push(text);
      reader.at++;
      if ((text === 'extern' && reader.is('""')) || (text === 'explicit' && reader.is('('))) reader.skip();
    } else if (kind === Kind.Primitive) {
      head.base = PRIMITIVES[text] ?? (head.isPlain && head.base !== DEDUCED ? head.base : INT);
      head.isPlain = true;
      words.length = 0;
      reader.at++;
    } else if (kind === Kind.Tag && !head.isPlain) {
      head.base = readTaggedType(reader, head.specifiers.includes('typedef'));
      head.isPlain = true;
      words.length = 0;
    } else if (kind === Kind.TypeOf) {
      reader.at++;
      if (reader.is('(')) head.base = reader.inside(() => readExpressions(reader));
    } else if (kind === Kind.Name && !head.base && words.length === 0 && isTypeMacro(reader)) {
      reader.at++;
      const wrapped = reader.inside(() => readType(reader));
      if (/API|PUBLIC|EXPORT|EXTERN|DECL/.test(text)) head.base = wrapped;
      else if (reader.kindAt(reader.at + 1) !== Kind.Name) head.base = UNKNOWN;
    } else if (kind === Kind.Name && isAnnotation(reader, words, head.base !== undefined)) {
      reader.at = reader.after(reader.at + 1);
    } else if (startsName(reader) || (text === '~' && reader.isCpp && naming === 'named')) {
      words.push(readName(reader));
    } else {
      return words;
    }
  }
}

function readDimensions(reader: Reader, head: Declarator): void {
  for (skipAttributes(reader); reader.is('[') && head.base !== DEDUCED; skipAttributes(reader)) {
    reader.inside(() => readExpressions(reader));
    head.type = builtin('array', [head.type]);
    head.isIndirect = true;
  }
}

function readSignature(reader: Reader, returns: Expr): Expr {
  const types = readParameters(reader).map(({ type }) => type);
  return signature(types, returns);
}

/** `(*name)(…)`, `(*name[4])(…)`, `(*name(…))(…)`, `(*name)[4]` or `(name)(…)`. */
function readWrapped(reader: Reader, head: Declarator): void {
  let [isPointer, isArray] = [false, false];
  reader.repeatInside(() => {
    const isMark = isPointerMark(reader.text);
    if (isMark) [isPointer, head.name] = [true, undefined];
    else if (reader.is('[')) isArray = true;
    else if (reader.is('(')) head.bracket = reader.at;
    else if (reader.kind === Kind.Name) head.name = readName(reader);
  });
  head.isIndirect = isPointer;
  if (!reader.is('(')) return readDimensions(reader, head);
  if (!isPointer) {
    head.bracket = reader.at;
    return reader.skip();
  }
  head.type = readSignature(reader, head.type);
  head.isPlain = false;
  if (isArray) head.type = builtin('array', [head.type]);
}

/** `previous` is the declarator before the comma. Macros may stand anywhere among the words. */
export function readDeclarator(reader: Reader, naming: Naming, previous?: Declarator): Declarator {
  const { base, specifiers = [], isPlain = false } = previous ?? {};
  const head: Declarator = {
    name: undefined,
    type: UNKNOWN,
    base,
    specifiers,
    isIndirect: false,
    isPlain,
    bracket: -1,
  };
  let words = readWords(reader, head, naming);
  let pointers = 0;
  while (isPointerMark(reader.text) || (reader.is('...') && words.length > 0)) {
    head.base ??= typeAmong(reader, words);
    if (!head.base) return head;
    head.isIndirect = true;
    if (reader.is('*')) pointers++;
    reader.at++;
    words = readWords(reader, head, naming);
  }
  const isWrapped = reader.is('(') && wrapsDeclarator(reader, reader.at);
  if (!isWrapped) head.name = takeName(words, head.base !== undefined, naming, reader.is('('));
  head.base ??= typeAmong(reader, words);
  head.type = head.base ?? UNKNOWN;
  for (; pointers > 0 && head.base !== DEDUCED; pointers--) head.type = pointerTo(reader, head.type);

  if (isWrapped) readWrapped(reader, head);
  else if (!reader.is('(')) readDimensions(reader, head);
  else if (naming === 'named') [head.bracket, reader.at] = [reader.at, reader.after(reader.at)];
  else [head.type, head.isPlain] = [readSignature(reader, head.type), false];
  return head;
}

export function readType(reader: Reader): Expr {
  return readDeclarator(reader, 'abstract').type;
}

export interface WrittenParameter extends Parameter {
  isPlain: boolean;
  /** Its type as written, without spaces around marks. */
  spelling: string;
}

function spellingOf(reader: Reader, start: number, name: string): string {
  const texts = reader.tokens.texts.slice(start, reader.at);
  if (name !== '') texts.splice(texts.lastIndexOf(name), 1);
  return texts.join(' ').replaceAll(/ ?([^\w ]) ?/g, '$1');
}

/** Reads the brackets that open here. */
export function readParameters(reader: Reader): WrittenParameter[] {
  const parameters: WrittenParameter[] = [];
  if (reader.peek() === 'void' && reader.peek(2) === ')') {
    reader.skip();
    return parameters;
  }
  reader.repeatInside(() => {
    const start = reader.at;
    const { name: declared, type, isPlain } = readDeclarator(reader, 'optional');
    const name = declared?.text ?? '';
    const spelling = reader.isCpp ? spellingOf(reader, start, name) : '';
    let arity: Parameter['arity'] = reader.is('...') || spelling.includes('...') ? 'rest' : 'required';
    if (reader.accept('=')) {
      arity = 'optional';
      readExpression(reader);
    }
    parameters.push({ name, type: type === DEDUCED ? UNKNOWN : type, arity, isPlain, spelling });
    reader.skipUntil(',');
    reader.accept(',');
  });
  return parameters;
}
