/** Types as they are written: annotations, type parameters and aliases. */
import { Flag } from '../../facts/declaration.ts';
import {
  builtin,
  declared,
  type Expr,
  instance,
  intersection,
  self,
  signature,
  special,
  tuple,
  union,
  UNKNOWN,
} from '../../facts/expr.ts';
import { Scope } from '../frame/scope.ts';
import { Special } from './conventions.ts';
import type { Frame } from './frame.ts';
import { define } from './members.ts';
import { dottedPath, mayBeSymbol, standardNameOf } from './names.ts';
import { stringValue } from './strings.ts';
import { argumentOf, lastNameOf, type Node } from './syntax/node.ts';
import { parseModule } from './syntax/parse-module.ts';

/** They say something about a type other than what it is. */
const QUALIFIERS = new Set('Annotated Optional ClassVar Final Required NotRequired ReadOnly InitVar'.split(' '));
const SAYS_NOTHING = new Set(['Any', 'object', 'Final', 'ClassVar', 'Callable', 'type', 'Type', 'NoReturn', 'Never']);
const CLASS_NAME = /^_*[A-Z]\w*[a-z]/;

function mention(frame: Frame, node: Node, line = node.line): Expr {
  const named = dottedPath(frame, node);
  // In `def list(self) -> list[Item]` and `date: date`, the class's own member is not what is meant.
  const shadow = frame.kind === 'class' && named.op === 'declared' ? frame.facts.at(named.at).kind : undefined;
  const type = shadow === 'method' || shadow === 'field' ? dottedPath(frame.parent!, node) : named;
  if (type.op === 'member' || mayBeSymbol(frame, type)) frame.facts.use(frame.author, line, type);
  return type;
}

/** A `TypeVar` becomes a definition's type parameter by being mentioned in its heading. */
function readName(frame: Frame, node: Node, quotedAt?: number): Expr {
  const parameter = frame.types.lookup(node.text);
  if (parameter) return parameter;
  const bound = frame.file.typeVariables.get(node.text);
  if (bound) return frame.author === frame.owner ? bound : frame.declareTypeParameter(node.text, bound);
  const standard = standardNameOf(frame, node);
  if (SAYS_NOTHING.has(standard)) return UNKNOWN;
  const owner = node.text === 'Self' || standard === 'Self' ? frame.enclosingClass : undefined;
  return owner ? self(owner.owner) : instance(mention(frame, node, quotedAt));
}

/** `type[T]` is also something that makes a `T`, which is how a call finds out what `T` is. */
function classOf(type: Expr): Expr {
  const named = special(Special.ClassOf, [type]);
  return type.op === 'typeParameter' ? intersection([signature([], type), named]) : named;
}

/** What `Annotated` adds to a type alias holds wherever the alias is used, so it is kept with the alias. */
function readNote(frame: Frame, node: Node): void {
  const { facts, author } = frame;
  const note = frame.read(node);
  if (note.op === 'call' && facts.at(author).kind === 'type') facts.annotate(author, node.line, note, node);
}

function readGeneric(frame: Frame, [name, ...args]: readonly Node[], quotedAt?: number): Expr {
  const read = (node: Node | undefined): Expr => readAnnotation(frame, node, quotedAt);
  const [first, second] = args;
  const standard = standardNameOf(frame, name!);
  if (standard === 'Annotated' && quotedAt === undefined) for (const note of args.slice(1)) readNote(frame, note);
  if (QUALIFIERS.has(standard)) return read(first);
  if (standard === 'Union') return union(args.map(read));
  if (standard === 'Literal') return builtin('str');
  if (standard === 'type' || standard === 'Type') return classOf(read(first));
  if (standard === 'Callable') return signature(first?.type === 'list' ? first.children.map(read) : [], read(second));
  if (standard !== 'tuple' && standard !== 'Tuple') return instance(mention(frame, name!, quotedAt), args.map(read));
  return second?.type === '...' ? builtin('tuple', [read(first)]) : tuple(args.map(read));
}

/** A value of the type that an annotation names. Within a string, `quotedAt` is that string's line. */
export function readAnnotation(frame: Frame, node: Node | undefined, quotedAt?: number): Expr {
  switch (node?.type) {
    case 'name':
    case 'attribute':
      return readName(frame, node, quotedAt);
    case 'subscript':
      return readGeneric(frame, node.children, quotedAt);
    case 'parentheses':
    case 'binary':
    case 'tuple':
      return union(node.children.map((option) => readAnnotation(frame, option, quotedAt)));
    case 'string': {
      const { statements, hasError } = parseModule(`(${stringValue(node) ?? ''})`);
      return hasError ? UNKNOWN : readAnnotation(frame, statements[0], quotedAt ?? node.line);
    }
    default:
      return UNKNOWN;
  }
}

/** Reads a definition's heading on its behalf, and returns its type parameters. */
export function readHeading(frame: Frame, definition: number, listed: Node | undefined, read: () => void): Scope {
  const { author, types: outer } = frame;
  const types = new Scope(outer);
  [frame.author, frame.types] = [definition, types];
  for (const { children, annotation } of listed?.children ?? []) {
    frame.declareTypeParameter(children[0]!.text, readAnnotation(frame, annotation));
  }
  read();
  [frame.author, frame.types] = [author, outer];
  return types;
}

export function defineAlias(
  frame: Frame,
  statement: Node,
  name: Node,
  type: Node | undefined,
  parameters?: Node,
): void {
  const index = define(frame, name, statement, { kind: 'type', flags: Flag.Transparent });
  readHeading(frame, index, parameters, () => (frame.facts.at(index).type = readAnnotation(frame, type)));
  frame.bind(name.text, declared(index));
}

function looksLikeType(frame: Frame, node: Node): boolean {
  if (node.type === 'binary') return node.mark === '|' && node.children.every((side) => looksLikeType(frame, side));
  const named = node.type === 'subscript' ? node.children[0]! : node;
  if (named.type !== 'name' && named.type !== 'attribute') return node.type === 'None';
  return CLASS_NAME.test(lastNameOf(named)) || standardNameOf(frame, named) !== '';
}

function isAlias(frame: Frame, name: Node, annotation: Node | undefined, value: Node): boolean {
  if (annotation) return annotation.text.endsWith('TypeAlias');
  if (value.type === 'subscript' && standardNameOf(frame, value.children[0]!) === 'Annotated') return true;
  const isCompound = value.type === 'subscript' || value.type === 'binary';
  return isCompound && CLASS_NAME.test(name.text) && looksLikeType(frame, value);
}

/** Reads an assignment that defines a type variable or a type alias. False if it is an ordinary one. */
export function readTypeDefinition(frame: Frame, statement: Node, name: Node, value: Node): boolean {
  const maker = value.type === 'call' ? lastNameOf(value) : undefined;
  if (maker === 'TypeVar') {
    frame.file.typeVariables.set(name.text, readAnnotation(frame, argumentOf(value, 'bound')));
    frame.bind(name.text, UNKNOWN);
  } else if (isAlias(frame, name, statement.annotation, value)) defineAlias(frame, statement, name, value);
  else if (maker === 'NewType') defineAlias(frame, value, name, argumentOf(value, 'tp', 1));
  else return false;
  return true;
}
