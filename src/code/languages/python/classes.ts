import { uniqueBy } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import {
  call,
  declared,
  element,
  type Expr,
  instance,
  member,
  name as nameOf,
  named,
  Protocol,
  self,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { readAnnotation, readHeading } from './annotations.ts';
import { readDecorators } from './calls.ts';
import { Frame } from './frame.ts';
import { define } from './members.ts';
import { dottedPath, standardNameOf } from './names.ts';
import type { Node } from './syntax/node.ts';

/** Bases that add no methods that matter, and so would only hide that a class has none from outside. */
const MARKER_BASES = new Set(['object', 'Generic', 'Protocol', 'ABC']);

/** A keyword among a class's bases, as in `class A(B, table=True)`, is shown as an annotation of this name. */
const CLASS_KEYWORD = '[class]';

/** How a special method answers one of the linker's protocols. The first that a class has decides. */
const PROTOCOLS: readonly (readonly [method: string, protocol: string, result: (method: Expr) => Expr])[] = [
  ['__next__', Protocol.Element, (method) => call(method)],
  ['__anext__', Protocol.Element, (method) => unwrap(call(method))],
  ['__iter__', Protocol.Element, (method) => element(call(method))],
  ['__aiter__', Protocol.Element, (method) => element(call(method))],
  ['__getitem__', Protocol.Index, (method) => call(method, [UNKNOWN])],
  ['__await__', Protocol.Unwrap, (method) => member(call(method), 'returned')],
  ['__call__', Protocol.Call, (method) => method],
];

function kindOf(standardBases: readonly string[]): 'class' | 'interface' | 'enum' {
  if (standardBases.includes('Protocol')) return 'interface';
  return standardBases.some((base) => base.endsWith('Enum') || base.endsWith('Flag')) ? 'enum' : 'class';
}

function readBase(frame: Frame, node: Node): Expr | [] {
  if (node.type === 'subscript') return readAnnotation(frame, node);
  if (node.type === 'name' || node.type === 'attribute') return instance(dottedPath(frame, node));
  const value = frame.read(node);
  if (node.type === 'keyword') {
    const keyword = named(node.children[0]!.text, value);
    frame.facts.annotate(frame.author, node.line, call(nameOf(CLASS_KEYWORD, 0), [keyword]));
  }
  return node.type === 'call' ? instance(value) : [];
}

function declareProtocols({ facts, members, owner: parent }: Frame): void {
  const { line, startLine, endLine } = facts.at(parent);
  const present = PROTOCOLS.filter(([method]) => members.has(method));
  for (const [method, name, result] of uniqueBy(present, ([, protocol]) => protocol)) {
    const type = result(member(self(parent), method));
    facts.declare({ name, kind: 'field', parent, flags: Flag.Hidden, type, line, startLine, endLine });
  }
}

export function readClass(frame: Frame, node: Node): void {
  const [name, typeParameters, ...bases] = node.children;
  const standard = bases.map((base) => standardNameOf(frame, base.type === 'subscript' ? base.children[0]! : base));
  const markers = bases.filter((_, at) => MARKER_BASES.has(standard[at]!));
  const index = define(frame, name!, node, { kind: kindOf(standard) });
  const body = new Frame(frame.file, 'class', index, node.body, frame);
  body.types = readHeading(frame, index, typeParameters, () => {
    readDecorators(frame, node);
    // `Generic[K, V]` fixes the order of the type parameters, wherever it stands.
    for (const { text } of markers.flatMap(({ type, children }) => (type === 'subscript' ? children.slice(1) : []))) {
      frame.declareTypeParameter(text, frame.file.typeVariables.get(text) ?? UNKNOWN);
    }
    frame.facts.at(index).bases = bases.flatMap((base) => (markers.includes(base) ? [] : readBase(frame, base)));
  });
  frame.bind(name!.text, declared(index));
  frame.file.classes.set(index, body);
  body.readBlock(node.body);
  declareProtocols(body);
}
