import { Flag } from '../../facts/declaration.ts';
import { declared, UNKNOWN } from '../../facts/expr.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAnnotation } from './annotations.ts';
import { argumentOf } from './calls.ts';
import { lastNameOf } from './decorators.ts';
import { readExpression } from './expressions.ts';
import type { Frame } from './frame.ts';
import { standardNameOf } from './imports.ts';
import { define } from './members.ts';
import { TypeScope } from './type-scope.ts';

const CLASS_NAME = /^_*[A-Z]\w*[a-z]/;

function defineAlias(frame: Frame, name: SyntaxNode, type: SyntaxNode | undefined, parameters?: SyntaxNode): void {
  const statement = type?.parent?.type === 'argument_list' ? type.parent.parent! : (type?.parent ?? name);
  const index = define(
    frame,
    { name: name.text, kind: 'type', flags: Flag.Transparent, ...spanOf(statement, name) },
    statement,
  );
  const typeScope = new TypeScope(frame.file, index, frame.typeScope);
  frame.heading(index, typeScope, () => {
    typeScope.declareListed(frame, parameters);
    frame.facts.at(index).type = readAnnotation(frame, type);
  });
  frame.bind(name.text, declared(index));
}

function looksLikeType(frame: Frame, node: SyntaxNode): boolean {
  if (node.type === 'binary_operator')
    return node.has('|') && node.children.every((side) => looksLikeType(frame, side));
  const named = node.type === 'subscript' ? node.children[0]! : node;
  if (named.type !== 'identifier' && named.type !== 'attribute') return node.type === 'none';
  return CLASS_NAME.test(lastNameOf(named)) || standardNameOf(frame, named) !== undefined;
}

/** Reads an assignment that defines a type variable or a type alias. False if it is an ordinary one. */
export function readTypeDefinition(
  frame: Frame,
  name: SyntaxNode,
  annotation: SyntaxNode | undefined,
  value: SyntaxNode,
): boolean {
  if (frame.kind === 'function') return false;
  const maker = value.type === 'call' ? lastNameOf(value) : undefined;
  if (maker === 'TypeVar') {
    frame.file.typeVariables.set(name.text, readAnnotation(frame, argumentOf(value, 'bound')));
    frame.bind(name.text, UNKNOWN);
    return true;
  }
  const isCompound = value.type === 'subscript' || value.type === 'binary_operator';
  const isAnnotated = value.type === 'subscript' && standardNameOf(frame, value.children[0]) === 'Annotated';
  const isAlias = annotation
    ? annotation.text.endsWith('TypeAlias')
    : isAnnotated || (isCompound && CLASS_NAME.test(name.text) && looksLikeType(frame, value));
  if (isAlias) defineAlias(frame, name, value);
  else if (maker === 'NewType') defineAlias(frame, name, argumentOf(value, 'tp', 1));
  return isAlias || maker === 'NewType';
}

/** `type Name[T] = …` */
export function readTypeStatement(frame: Frame, node: SyntaxNode): void {
  const [left, right] = [node.field('left')?.children[0], node.field('right')];
  if (left?.type === 'identifier') defineAlias(frame, left, right);
  else if (left?.type === 'generic_type') defineAlias(frame, left.children[0]!, right, left.children[1]);
  // The grammar takes `type(x).name = value` for such a statement too.
  else readExpression(frame, right);
}
