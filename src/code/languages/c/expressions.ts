import {
  builtin,
  call,
  construct,
  type Expr,
  index,
  instance,
  member,
  Space,
  special,
  specialised,
  union,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { literal, written } from '../../facts/forms.ts';
import { unescaper } from '../frame/texts.ts';
import { BOOL, CHAR, DOUBLE, INT, MEMBER_OPERATORS } from './conventions.ts';
import {
  mentionOf,
  pointerTo,
  readDeclarator,
  readName,
  readTemplateArguments,
  readType,
  readWord,
  startsName,
  targetOf,
  typeNamed,
} from './declarators.ts';
import { readLambda } from './functions.ts';
import type { Reader } from './reader.ts';
import { readBlock } from './statements.ts';
import { Kind } from './syntax/keywords.ts';
import { isTypeKeyword, startsCast } from './syntax/lookahead.ts';
import { heldBy, hold, mayBeFunction, readInitialiserItems, storeInto } from './variables.ts';

const LITERALS: Record<string, Expr> = { '0': INT, '0.0': DOUBLE, "''": CHAR, '""': builtin('pointer', [CHAR]) };
/** A name, a path or a query. Most strings are messages and formats, of which large projects have millions. */
const MAY_BE_KEY = /^[\w./:-]{2,}$|^\s*(?:select|insert|update|delete|create|alter|drop|replace|with)\s/i;
const unescaped = unescaper(/\\([^])/g);
const COMPARISONS = new Set('== != < > <= >= && || and or'.split(' '));
const ASSIGNMENTS = new Set('= += -= *= /= %= &= |= ^= <<= >>='.split(' '));
/** How tightly each binary operator binds, from 1. */
const PRECEDENCE = new Map(
  ['|| or', '&& and', '|', '^', '&', '== !=', '< > <= >=', '<=>', '<< >>', '+ -', '* / %', '.* ->*'].flatMap(
    (marks, level) => marks.split(' ').map((mark) => [mark, level + 1]),
  ),
);
/** Each operator's result holds all those before it, so past this many the first operand stands for it. */
const MAX_CHAIN = 16;
const PREFIX_OPERATORS = new Set('- + ~ ++ -- ! * &'.split(' '));
const PREFIX_WORDS = new Set('not throw delete co_await co_yield co_return'.split(' '));
/** The standard library's functions that construct their template argument. */
const FACTORIES = new Set(['make_unique', 'make_shared', 'make_optional']);

/** The items in the brackets that open here. */
export function readArguments(reader: Reader): Expr[] {
  const args: Expr[] = [];
  reader.inside(() => {
    while (!reader.isAtEnd) {
      let value = UNKNOWN;
      // A macro's argument may be any tokens.
      for (let start = reader.at; !reader.isAtEnd && !reader.is(','); start = reader.at) {
        value = readExpression(reader);
        if (reader.at === start) reader.skip();
      }
      args.push(reader.isCpp || value.form || mayBeFunction(value) ? value : UNKNOWN);
      reader.accept(',');
    }
  });
  return args;
}

function recordCall(reader: Reader, line: number, site: Expr): Expr {
  if (site.operands[0] === UNKNOWN) return UNKNOWN;
  reader.facts.call(reader.context.author, line, site, reader.lastLine);
  return site;
}

/** Whether it may be of a class or an enum. Most operands plainly are numbers or pointers. */
function mayOverload({ facts }: Reader, value: Expr): boolean {
  const { op } = value.op === 'parameter' ? facts.at(value.at).parameters[value.position]!.type : value;
  return op !== 'builtin' && op !== 'unknown' && op !== 'typeParameter';
}

/** An operator is a call if the linker finds an overload. Its operands are no arguments, since one may be the receiver. */
function recordOperator(reader: Reader, mark: string, line: number, operands: readonly Expr[]): Expr | undefined {
  if (!reader.isCpp) return undefined;
  const owners = MEMBER_OPERATORS.has(mark) ? operands.slice(0, 1) : operands;
  if (!owners.some((operand) => mayOverload(reader, operand))) return undefined;
  return recordCall(reader, line, call(special(mark, operands, reader.context.lookupScope)));
}

/** Makes a value of `type`, with the arguments in the round brackets or braces that open here, if any do. */
export function readConstruction(reader: Reader, type: Expr, line: number): Expr {
  let args: Expr[] = [];
  if (reader.is('(')) args = readArguments(reader);
  else if (reader.is('{')) args = readInitialiserItems(reader, type);
  if (type.op === 'instance') recordCall(reader, line, construct(type.operands[0]!, args));
  return type;
}

function readNew(reader: Reader): Expr {
  if (reader.is('(')) readArguments(reader);
  const { line } = reader;
  const type = startsName(reader) ? typeNamed(reader, readName(reader)) : readType(reader);
  while (reader.is('[') || reader.is('*')) reader.skip();
  return pointerTo(reader, readConstruction(reader, type, line));
}

function readCall(reader: Reader, callee: Expr, line: number): Expr {
  const args = readArguments(reader);
  const site = recordCall(reader, line, call(callee, args));
  if (callee.op !== 'specialised' || !FACTORIES.has(callee.operands[0]!.text)) return site;
  const type = callee.operands[1]!;
  if (type.op === 'instance') recordCall(reader, line, construct(type.operands[0]!, args));
  return site;
}

function readNamed(reader: Reader): Expr {
  const local = reader.peek() === '::' ? undefined : reader.locals.lookup(reader.text);
  if (local) {
    const { text, line } = reader;
    reader.at++;
    return reader.is('(') ? readCall(reader, heldBy(reader, text) ?? local, line) : local;
  }
  const used = readName(reader, true);
  if (reader.is('(')) {
    const site = readCall(reader, specialised(targetOf(reader, used, Space.Call), used.args), used.line);
    // Which overload these would choose doesn't matter, since they give their argument back.
    const isIdentity = used.path[0] === 'std' && (used.text === 'move' || used.text === 'forward');
    return isIdentity ? (site.operands[1] ?? site) : site;
  }
  if (!reader.isCpp || !reader.is('{')) return mentionOf(reader, used, Space.Value);
  return readConstruction(reader, instance(targetOf(reader, used, Space.Type), used.args), used.line);
}

function readCast(reader: Reader): Expr {
  const { type, isIndirect, isPlain, base } = reader.inside(() => readDeclarator(reader, 'abstract'));
  if (reader.is('{')) {
    readInitialiserItems(reader, type);
    return type;
  }
  const operand = readOperand(reader);
  // A function stays one when it is cast to fit a slot.
  const mayHoldFunction = type.op === 'signature' || base?.text === 'void' || (!isIndirect && !isPlain);
  return mayHoldFunction && mayBeFunction(operand) ? operand : type;
}

function readBracketed(reader: Reader): Expr {
  if (reader.peek() === '{') {
    reader.inside(() => readBlock(reader));
    return UNKNOWN;
  }
  const isValue =
    reader.kindAt(reader.at + 1) === Kind.Name && reader.peek(2) === ')' && reader.locals.lookup(reader.peek());
  if (!isValue && startsCast(reader, reader.isCpp)) return readCast(reader);
  const held =
    reader.peek() === '*' && reader.peek(3) === ')' && reader.peek(4) === '(' && heldBy(reader, reader.peek(2));
  const value = reader.inside(() => readExpressions(reader));
  return held || value;
}

function readKeywordOperand(reader: Reader): Expr {
  const { text } = reader;
  if (text === 'operator') return readNamed(reader);
  reader.at++;
  if (text === 'this') return reader.context.self === UNKNOWN ? UNKNOWN : pointerTo(reader, reader.context.self);
  if (text === 'new') return readNew(reader);
  if (text === 'true' || text === 'false') return BOOL;
  if (text === 'nullptr') return pointerTo(reader, UNKNOWN);
  const type = text.endsWith('_cast') ? (readTemplateArguments(reader, false)[0] ?? UNKNOWN) : INT;
  if (reader.is('(')) readArguments(reader);
  return type;
}

function readLiteral(reader: Reader): Expr {
  const { text, line } = reader;
  const type = reader.isCpp ? LITERALS[text]! : UNKNOWN;
  let content = '';
  do content += reader.tokens.strings.get(reader.at++) ?? '';
  while (reader.is('""'));
  return text === '""' && MAY_BE_KEY.test(content) ? literal(type, unescaped(content), line) : type;
}

function readPrimary(reader: Reader): Expr {
  const { kind, text } = reader;
  if (kind === Kind.Name || (text === '::' && reader.isCpp)) return readNamed(reader);
  if (kind === Kind.Literal) return readLiteral(reader);
  if (text === '(') return readBracketed(reader);
  if (text === '[' && reader.isCpp) return readLambda(reader);
  if (kind === Kind.Keyword) return readKeywordOperand(reader);
  if (kind === Kind.Primitive && reader.peek() === '(' && reader.isCpp) return readKeywordOperand(reader);
  if (isTypeKeyword(kind)) return readType(reader);
  if (text === '{') {
    // A macro's argument may be a block.
    if (reader.textAt(reader.after(reader.at) - 2) === ';') readBlock(reader);
    else readInitialiserItems(reader, UNKNOWN);
  }
  return UNKNOWN;
}

/** `receiver` is the name that the object has, if it is a plain one. */
function readMember(reader: Reader, object: Expr, receiver: string | undefined): Expr {
  const holder = reader.next() === '->' && reader.isCpp ? unwrap(object) : object;
  const { line } = reader;
  if (reader.isCpp && reader.peek() === '::') return readNamed(reader);
  const text = readWord(reader);
  const typeArgs = readTemplateArguments(reader, true);
  if (object === UNKNOWN && !reader.is('(')) return UNKNOWN;
  if (reader.is('(')) return readCall(reader, specialised(member(holder, text, Space.Call), typeArgs), line);
  const field = member(holder, text);
  if (receiver !== undefined) reader.mention(`${receiver}.${text}`, line, field);
  return field;
}

function readPostfix(reader: Reader): Expr {
  const start = reader.at;
  let value = readPrimary(reader);
  while (reader.at > start) {
    const { text, line } = reader;
    if (text === '->') recordOperator(reader, text, line, [value]);
    if (text === '->' || text === '.') {
      value = readMember(reader, value, reader.at === start + 1 ? reader.textAt(start) : undefined);
    } else if (text === '(') {
      value = readCall(reader, value, line);
    } else if (text === '[') {
      recordOperator(reader, '[]', line, [value, reader.inside(() => readExpressions(reader))]);
      // In C this may be a pointer, which stands for what it points at, and only `unwrap` leaves that as it is.
      if (value !== UNKNOWN) value = reader.isCpp || reader.is('(') ? index(value) : unwrap(value);
    } else if (text === '++' || text === '--') {
      reader.at++;
      // An unused `int` tells the postfix overload from the prefix one.
      recordOperator(reader, text, line, [value, INT]);
    } else break;
  }
  return value;
}

export function readOperand(reader: Reader): Expr {
  const { kind, text, line } = reader;
  const isPrefix =
    kind === Kind.Operator ? PREFIX_OPERATORS.has(text) : kind === Kind.Keyword && PREFIX_WORDS.has(text);
  if (!isPrefix) return readPostfix(reader);
  reader.at++;
  if (text === 'delete' && reader.is('[')) reader.skip();
  const operand = readOperand(reader);
  if (text === '&') return pointerTo(reader, operand);
  if (kind === Kind.Operator) recordOperator(reader, text, line, [operand]);
  if (text === '!' || text === 'not') return BOOL;
  return text === '*' && reader.isCpp ? unwrap(operand) : operand;
}

/** The operator that stands here. A shift to the right is two tokens. */
function markAt(reader: Reader): string {
  const { text } = reader;
  return text === '>' && (reader.peek() === '>' || reader.peek() === '>=') ? text + reader.peek() : text;
}

/** Reads operands and the operators between them that bind tighter than `level`. */
function readBinary(reader: Reader, level: number): Expr {
  const start = reader.at;
  const first = readOperand(reader);
  let value = first;
  for (let count = 0; reader.at > start; count++) {
    const [mark, line] = [markAt(reader), reader.line];
    const precedence = PRECEDENCE.get(mark) ?? 0;
    if (precedence <= level) break;
    reader.at += mark === '>>' ? 2 : 1;
    const site = recordOperator(reader, mark, line, [value, readBinary(reader, precedence)]);
    if (COMPARISONS.has(mark)) value = BOOL;
    else if (count >= MAX_CHAIN) value = first;
    else if (site) value = value.form ? written(site, value) : site;
    else if (!reader.isCpp && mayBeFunction(value)) value = UNKNOWN;
  }
  return value;
}

/** It stops at a comma. */
export function readExpression(reader: Reader): Expr {
  const start = reader.at;
  const value = readBinary(reader, 0);
  if (reader.at === start) return value;
  if (reader.accept('?')) {
    const chosen = reader.is(':') ? value : readExpression(reader);
    return reader.accept(':') ? union([chosen, readExpression(reader)]) : chosen;
  }
  const [mark, line] = [markAt(reader), reader.line];
  if (!ASSIGNMENTS.has(mark)) return value;
  const isLocal = reader.at === start + 1 && reader.locals.lookup(reader.textAt(start));
  reader.at += mark === '>>=' ? 2 : 1;
  const assigned = readExpression(reader);
  recordOperator(reader, mark, line, [value, assigned]);
  if (mark !== '=') return value;
  if (isLocal) hold(reader, reader.textAt(start), assigned, 'assigned');
  else storeInto(reader, value, assigned, line);
  return value;
}

/** Everything up to the closing bracket. The value is that of the last expression. */
export function readExpressions(reader: Reader): Expr {
  let value = UNKNOWN;
  reader.repeat(() => (value = readExpression(reader)));
  return value;
}
