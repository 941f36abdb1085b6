/** Functions, methods and lambdas, and the functions that a macro heads, such as tests. */
import { type Declaration, Flag } from '../../facts/declaration.ts';
import {
  call,
  construct,
  type Expr,
  instance,
  name,
  parameter,
  Protocol,
  self,
  Space,
  special,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { lambdaWith } from '../frame/lambdas.ts';
import { CFlag, SIGNAL, Special } from './conventions.ts';
import { extensionFor, readDeclarators } from './declarations.ts';
import {
  type Declarator,
  DEDUCED,
  type Name,
  readName,
  readParameters,
  readType,
  skipAttributes,
  startsName,
  targetOf,
  type WrittenParameter,
} from './declarators.ts';
import { readArguments, readExpression } from './expressions.ts';
import type { Context, Reader } from './reader.ts';
import { readBlock, readStatements } from './statements.ts';
import { isMacroLike, Kind } from './syntax/keywords.ts';
import { parametersOf, readInitialiserItems, type DeclarationStart, storeInto } from './variables.ts';

const TRAILING_WORDS = new Set('const volatile & && override final throw try mutable constexpr'.split(' '));
/** Old-style definitions declare their parameters between the brackets and the body. */
const MAX_OLD_STYLE_TOKENS = 120;

/** Reads what follows the parameters, up to the body, the initialisers, `=` or `;`. */
function readTrailer(reader: Reader): { words: string[]; returns: Expr | undefined } {
  const words: string[] = [];
  let returns: Expr | undefined;
  for (skipAttributes(reader); ; skipAttributes(reader)) {
    if (reader.accept('->')) returns = readType(reader);
    else if (reader.is('requires')) reader.skipUntil('{', ';', ':', '=');
    else if (TRAILING_WORDS.has(reader.text) || (reader.kind === Kind.Name && isMacroLike(reader.text))) {
      words.push(reader.next());
      if (reader.is('(')) reader.skip();
    } else return { words, returns };
  }
}

/** `int add(a, b) int a, b; {` */
function hasOldStyleParameters(reader: Reader, { bracket }: Declarator): boolean {
  if (reader.isCpp || reader.kind === Kind.Operator || reader.kind === Kind.Opener) return false;
  if (reader.kindAt(bracket + 1) !== Kind.Name || !',)'.includes(reader.textAt(bracket + 2))) return false;
  let at = reader.at;
  while (at < reader.at + MAX_OLD_STYLE_TOKENS && reader.textAt(at) !== '{') at++;
  return reader.textAt(at) === '{' && reader.textAt(at - 1) === ';';
}

function readMemberInitialisers(reader: Reader): void {
  while ((reader.accept(':') || reader.accept(',')) && startsName(reader)) {
    const initialised = readName(reader);
    if (!reader.is('(') && !reader.is('{')) continue;
    const { text, line, qualifier } = initialised;
    const target = qualifier ? targetOf(reader, initialised, Space.Type) : name(text, reader.context.lookupScope);
    const args = reader.is('(') ? readArguments(reader) : readInitialiserItems(reader, UNKNOWN);
    reader.facts.call(reader.context.author, line, construct(special(Special.Initialised, [target]), args));
    reader.mention(text, line, target);
    if (args.length === 1) storeInto(reader, target, args[0]!, line);
    reader.accept('...');
  }
}

function bindParameters(reader: Reader, parameters: readonly WrittenParameter[], owner?: number): void {
  parameters.forEach(({ name: text, type, isPlain }, position) => {
    if (text !== '') reader.locals.bind(text, isPlain || owner === undefined ? type : parameter(owner, position));
  });
}

function bodyContext(reader: Reader, index: number): Partial<Context> {
  const { parent, kind } = reader.facts.at(index);
  const lookupScope = reader.facts.at(parent).kind === 'extension' ? parent : reader.context.lookupScope;
  const owner = kind === 'method' ? self(parent) : UNKNOWN;
  return { place: 'function', parent: index, author: index, lookupScope, self: owner, returned: [] };
}

/** Tells the linker what the language's operators give for the class that has this method. */
function declareProtocol(reader: Reader, { name: text, parent, type, startLine, parameters }: Declaration): void {
  const declare = (protocol: string, result: Expr): void =>
    void reader.declare({ text: protocol, line: startLine }, 'field', { parent, flags: Flag.Hidden, type: result });
  if (text === 'operator->') declare(Protocol.Unwrap, unwrap(type));
  else if (text === 'operator*' && parameters.length === 0) declare(Protocol.Unwrap, type);
  else if (text === 'operator[]') declare(Protocol.Index, type);
  else if (text === 'begin') declare(Protocol.Element, unwrap(type));
  else if (text === 'operator()') declare(Protocol.Call, name(text, parent, Space.Call));
}

function declareFunction(reader: Reader, { specifiers }: Declarator, declared: Name, startLine: number): number {
  const { facts, context } = reader;
  const isFriend = specifiers.includes('friend');
  const isInClass = context.place === 'record' && !isFriend;
  const isStatic = specifiers.includes('static');
  let { parent } = context;
  let publication = reader.publication(isStatic ? 'internal' : 'external');
  if (declared.qualifier) {
    parent = extensionFor(reader, declared, startLine, declared.line);
    publication = { flags: Flag.Exported, namespace: undefined };
  } else if (isFriend) {
    parent = reader.parentOutsideClasses();
    publication.namespace = context.namespace;
  }
  const isMethod = isInClass || declared.qualifier !== undefined;
  if (isMethod && facts.at(parent).name === declared.text) publication.flags |= Flag.Constructor;
  if (isInClass && isStatic) publication.flags |= Flag.Static;
  if (specifiers.includes('virtual')) publication.flags |= CFlag.Virtual;
  const index = reader.declare(declared, isMethod ? 'method' : 'function', { parent, startLine, ...publication });
  reader.claimTemplate(index);
  return index;
}

/** A prototype is no symbol, since it stands for its definition. A pure virtual method or a signal has none, so it is one. */
function finishPrototype(reader: Reader, index: number, { mark }: DeclarationStart): void {
  const declaration = reader.facts.at(index);
  const given = reader.accept('=') ? reader.text : '';
  if (given !== '') reader.skip();
  if (given === '0') declaration.flags |= Flag.Abstract | CFlag.Virtual;
  else if (/signals$/i.test(reader.context.section))
    reader.facts.annotate(index, declaration.line, call(name(SIGNAL, 0)));
  else declaration.flags |= Flag.Hidden | Flag.Forward;
  // A defaulted or deleted assignment has no definition for a call to wait for.
  if (declaration.name === 'operator=' && given !== '' && given !== '0') declaration.flags |= CFlag.Nameless;
  if (declaration.kind === 'method') return;
  reader.facts.references.length = mark;
  if (!reader.file.isHeader) declaration.namespace = undefined;
}

/** A function that is declared in a body: a prototype, or a definition in a macro, whose calls are the macro's. */
function readInnerFunction(reader: Reader, head: Declarator): boolean {
  readTrailer(reader);
  if (!reader.is('{')) return false;
  reader.inBlock(() => {
    bindParameters(reader, parametersOf(reader, head));
    readBlock(reader);
  });
  return true;
}

/** Reads on from the end of the parameters. Returns whether the function had a body. */
export function readFunction(reader: Reader, head: Declarator, start: DeclarationStart): boolean {
  if (reader.isInBody || !head.name) return readInnerFunction(reader, head);
  const { facts } = reader;
  const index = declareFunction(reader, head, head.name, start.startLine);
  const declaration = facts.at(index);
  reader.claimReferences(start.mark, index);
  let hasBody = false;
  reader.within(bodyContext(reader, index), () => {
    const parameters = parametersOf(reader, head);
    declaration.parameters = parameters;
    bindParameters(reader, parameters, index);
    const { words, returns = head.type } = readTrailer(reader);
    if (words.includes('override') || words.includes('final')) declaration.flags |= CFlag.Virtual;
    if (reader.isCpp) {
      const spellings = parameters.map(({ spelling }) => spelling);
      reader.file.spellings.set(index, [...spellings, ...words.filter((word) => word === 'const')].join());
      readMemberInitialisers(reader);
    } else if (hasOldStyleParameters(reader, head)) {
      for (; !reader.is('{') && !reader.isAtEnd; reader.skip()) readDeclarators(reader);
    }
    hasBody = reader.is('{');
    if (hasBody) {
      // Another branch's head is no statement, but what it puts in the body is.
      for (const tokens of reader.takeAlternatives()) {
        const branch = reader.over(tokens);
        branch.skipUntil('{');
        readStatements(branch);
      }
      readBlock(reader);
    } else finishPrototype(reader, index, start);
    declaration.type = returns === DEDUCED ? (reader.context.returned[0] ?? UNKNOWN) : returns;
  });
  declaration.endLine = reader.lastLine;
  const parent = facts.at(declaration.parent);
  if (parent.kind === 'extension') parent.endLine = declaration.endLine;
  else if (declaration.kind === 'method') declareProtocol(reader, declaration);
  // `friend void Other::run();` declares nothing of this class.
  if (!hasBody && head.specifiers.includes('friend') && head.name.qualifier) declaration.flags |= CFlag.Nameless;
  return hasBody;
}

function readCapture(reader: Reader): void {
  if (reader.kind !== Kind.Name || reader.peek() !== '=') return;
  const captured = reader.text;
  reader.at += 2;
  reader.locals.bind(captured, readExpression(reader));
}

export function readLambda(reader: Reader): Expr {
  return reader.within({ place: reader.isInBody ? reader.context.place : 'function', returned: [] }, () => {
    reader.repeatInside(() => readCapture(reader));
    if (reader.is('<')) reader.skipUntil('(', '{');
    const parameters = reader.is('(') ? readParameters(reader) : [];
    bindParameters(reader, parameters);
    const { returns } = readTrailer(reader);
    if (!reader.is('{')) return UNKNOWN;
    const types = parameters.map(({ type }) => type);
    return lambdaWith(reader.facts, types, () => {
      readBlock(reader);
      return returns ?? reader.context.returned[0] ?? UNKNOWN;
    });
  });
}

/** The fixture that the macro used here may name. Which argument that is depends on the macro, so the linker decides. */
function fixtureOf(reader: Reader): Expr {
  const { text, context, file } = reader;
  if (text.startsWith('BOOST_') && !/FIXTURE|_F$/.test(text)) return file.suites.at(-1) ?? UNKNOWN;
  const operands = [name(text, context.lookupScope, Space.Call)];
  reader.revisit(reader.at + 2, () => {
    do {
      const type = startsName(reader) ? readName(reader) : undefined;
      operands.push(type ? instance(targetOf(reader, type, Space.Type), type.args) : UNKNOWN);
      reader.skipUntil(',');
    } while (reader.accept(','));
  });
  return special(Special.Fixture, operands);
}

/** In Boost.Test, a suite's fixture is that of the tests up to its end. */
export function followSuites(reader: Reader): void {
  if (reader.is('BOOST_AUTO_TEST_SUITE_END')) reader.file.suites.pop();
  else if (/^BOOST_\w+_TEST_SUITE$/.test(reader.text)) reader.file.suites.push(fixtureOf(reader));
}

/** `TEST(Suite, Case) {…}` is named after its arguments. GoogleTest's `TEST_F` and its kin are methods of the fixture. */
export function readMacroFunction(reader: Reader): void {
  const { text: macro, line, context } = reader;
  const end = reader.after(reader.at + 1);
  const endLine = reader.closingLine(end);
  const first = reader.kindAt(reader.at + 2) === Kind.Name ? reader.peek(2) : macro;
  const second = end === reader.at + 6 && reader.peek(3) === ',' ? reader.peek(4) : undefined;
  const isMethod = reader.isCpp && second !== undefined && /_[FP]$|^TYPED_/.test(macro);
  const owner = { path: [first], qualifier: name(first, context.lookupScope, Space.Type) };
  const parent = isMethod ? extensionFor(reader, owner, line, endLine) : context.parent;
  const text = isMethod ? second : [first, second].filter(Boolean).join('_');
  const receiver = reader.isCpp && !isMethod ? fixtureOf(reader) : UNKNOWN;
  const given = { parent, flags: CFlag.Nameless | Flag.Private, receiver, endLine };
  const index = reader.declare({ text, line }, isMethod ? 'method' : 'function', given);
  const inFixture = receiver === UNKNOWN ? {} : { self: receiver, lookupScope: index };
  reader.within({ ...bodyContext(reader, index), ...inFixture }, () => {
    // The arguments may be the function's parameters, which hide other names.
    for (reader.at += 2; reader.at < end; reader.at++) {
      if (!reader.isCpp && reader.kind === Kind.Name && reader.peek(-1) === ',' && ',)'.includes(reader.peek())) {
        reader.locals.bind(reader.text, UNKNOWN);
      }
    }
    readBlock(reader);
  });
}
