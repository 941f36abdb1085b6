/** Declaring what a module or a class binds. */
import { append } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { declared, type Expr, named, special, UNKNOWN } from '../../facts/expr.ts';
import type { NewDeclaration } from '../../facts/facts-builder.ts';
import { written } from '../../facts/forms.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Frame } from './frame.ts';
import { PythonFlag, Special } from './markers.ts';

const CONSTANT_NAME = /^_*[A-Z][A-Z\d_]*$/;

/** Declares something in a frame, without binding its name. */
function addMember(frame: Frame, declaration: Omit<NewDeclaration, 'parent'>): number {
  const isExported = frame.kind === 'module' && !declaration.name.startsWith('_');
  const index = frame.facts.declare(Object.assign(declaration, { parent: frame.owner }));
  if (isExported) frame.facts.at(index).flags |= Flag.Exported;
  append(frame.members, declaration.name, index);
  return index;
}

function runsAlways(frame: Frame, statement: SyntaxNode | undefined): boolean {
  const outer = statement?.parent?.type === 'expression_statement' ? statement.parent : statement;
  return frame.kind === 'module' && outer?.parent === frame.body;
}

function replace(frame: Frame, name: string): void {
  for (const index of frame.members.get(name) ?? []) {
    const earlier = frame.facts.at(index);
    if ((earlier.flags & Flag.Forward) === 0) earlier.flags |= PythonFlag.Replaced;
  }
}

/** Declares a function, a class, a type or an import. Its name is bound later, since its heading sees the old one. */
export function define(frame: Frame, declaration: Omit<NewDeclaration, 'parent'>, statement: SyntaxNode): number {
  if (runsAlways(frame, statement)) replace(frame, declaration.name);
  return addMember(frame, declaration);
}

export interface Variable {
  name: SyntaxNode;
  /** The statement that makes it a symbol. A loop's variable and the like have none. */
  statement: SyntaxNode | undefined;
  type: Expr;
  /** Whether the value is added to the earlier ones, as by `+=`. */
  isAddition?: boolean;
}

function kindOf(frame: Frame, name: string): 'field' | 'constant' | 'variable' {
  if (frame.kind === 'class')
    return frame.facts.at(frame.owner).kind === 'enum' && CONSTANT_NAME.test(name) ? 'constant' : 'field';
  return CONSTANT_NAME.test(name) ? 'constant' : 'variable';
}

/**
 * Records one assignment to a variable of a module or a class, and returns what the name then stands for. The first
 * assignment is the symbol. Each later one is a hidden namesake, so code elsewhere sees any of their values.
 */
export function addVariable(frame: Frame, { name: nameNode, statement, type, isAddition }: Variable): Expr {
  const { facts } = frame;
  const name = nameNode.text;
  const earlier = frame.members.get(name);
  if (earlier && frame.annotations.has(name) && !isAddition) return declared(earlier[0]!);
  const replacesImport = earlier?.every((index) => facts.at(index).kind === 'alias') && runsAlways(frame, statement);
  if (replacesImport) replace(frame, name);
  const isTaken = earlier?.some((index) => (facts.at(index).flags & Flag.Hidden) === 0) && !replacesImport;
  const isHidden = !statement || isTaken;
  if (earlier && isHidden && type === UNKNOWN) return declared(earlier[0]!);

  const isMade = frame.kind === 'module' && type.op === 'call' && !isHidden;
  const mayInherit =
    !earlier && frame.kind === 'class' && facts.at(frame.owner).bases.length > 0 && type.op !== 'builtin';
  const inherited = mayInherit && special(Special.Inherited, [named(name, UNKNOWN)], frame.owner);
  return declared(
    addMember(frame, {
      name,
      kind: kindOf(frame, name),
      flags: (isHidden ? Flag.Hidden : 0) | (isMade ? PythonFlag.Made : 0),
      type: inherited ? written(special(Special.FirstKnown, [type, inherited]), type) : type,
      ...spanOf(statement ?? nameNode, nameNode),
    }),
  );
}
