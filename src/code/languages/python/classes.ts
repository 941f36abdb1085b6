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
import { type Span, spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAnnotation } from './annotations.ts';
import { decoratorsOf, readDecorators } from './decorators.ts';
import { dottedPath, readExpression } from './expressions.ts';
import { Frame } from './frame.ts';
import { standardNameOf } from './imports.ts';
import { define } from './members.ts';
import { readBlock } from './statements.ts';
import { TypeScope } from './type-scope.ts';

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

function standardBaseOf(frame: Frame, base: SyntaxNode): string {
  return standardNameOf(frame, base.type === 'subscript' ? base.children[0] : base) ?? '';
}

function kindOf(standardBases: readonly string[]): 'class' | 'interface' | 'enum' {
  if (standardBases.includes('Protocol')) return 'interface';
  return standardBases.some((base) => base.endsWith('Enum') || base.endsWith('Flag')) ? 'enum' : 'class';
}

function readBases(frame: Frame, typeScope: TypeScope, nodes: readonly SyntaxNode[]): Expr[] {
  const [markers, others] = [true, false].map((wanted) =>
    nodes.filter((node) => MARKER_BASES.has(standardBaseOf(frame, node)) === wanted),
  );
  // `Generic[K, V]` fixes the order of the type parameters, wherever it stands.
  for (const { text } of markers!.flatMap((marker) => (marker.type === 'subscript' ? marker.children.slice(1) : []))) {
    typeScope.declare(text, frame.file.typeVariables.get(text) ?? UNKNOWN);
  }
  return others!.flatMap((node) => {
    if (node.type === 'subscript') return readAnnotation(frame, node);
    if (node.type === 'identifier' || node.type === 'attribute') return instance(dottedPath(frame, node));
    const value = readExpression(frame, node);
    if (node.type === 'keyword_argument') {
      const keyword = named(node.children[0]!.text, value);
      frame.facts.annotate(frame.author, node.line, call(nameOf(CLASS_KEYWORD, 0), [keyword]));
    }
    return node.type === 'call' ? instance(value) : [];
  });
}

function declareProtocols(body: Frame, span: Span): void {
  const answered = new Set<string>();
  for (const [method, name, result] of PROTOCOLS) {
    if (!body.members.has(method) || answered.has(name)) continue;
    answered.add(name);
    const type = result(member(self(body.owner), method));
    body.facts.declare({ name, kind: 'field', parent: body.owner, flags: Flag.Hidden, type, ...span });
  }
}

export function readClass(frame: Frame, node: SyntaxNode, statement: SyntaxNode): void {
  const [name, block] = [node.field('name'), node.field('body')];
  if (!name) return;
  const baseNodes = node.field('superclasses')?.children ?? [];
  const span = spanOf(statement, name);
  const kind = kindOf(baseNodes.map((base) => standardBaseOf(frame, base)));
  const index = define(frame, { name: name.text, kind, ...span }, statement);
  const typeScope = new TypeScope(frame.file, index, frame.typeScope);
  frame.heading(index, typeScope, () => {
    readDecorators(frame, decoratorsOf(statement), index);
    typeScope.declareListed(frame, node.field('type_parameters'));
    frame.facts.at(index).bases = readBases(frame, typeScope, baseNodes);
  });
  typeScope.close();
  frame.bind(name.text, declared(index));
  if (!block) return;

  const body = new Frame(frame.file, 'class', index, block, frame);
  body.typeScope = typeScope;
  frame.file.classes.set(index, body);
  readBlock(body, block);
  declareProtocols(body, span);
}
