import type {
  Node,
  TSEnumDeclaration,
  TSGlobalDeclaration,
  TSInterfaceDeclaration,
  TSModuleDeclaration,
  TSTypeAliasDeclaration,
} from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import { AMBIENT_GLOBALS, ScriptFlag } from '../conventions.ts';
import { valueOf } from './expressions.ts';
import { keyName, type Name, nameAt } from './nodes.ts';
import { bindTypeParameters } from './parameters.ts';
import { heldAs, OPAQUE } from './primitives.ts';
import { Scope } from './scope.ts';
import { walkStatements } from './statements.ts';
import { declareInterfaceMembers } from './type-members.ts';
import { heritageType, typeOf } from './types.ts';
import type { Placement, Walk } from './walk.ts';

export function defineInterface(walk: Walk, node: TSInterfaceDeclaration, placement: Placement): void {
  const index = walk.define(node.id, 'interface', placement);
  const { openClass, owner } = walk;
  walk.openClass = { index, members: new Map(), hasUntypedProps: false };
  walk.owner = index;
  walk.inBlock(() => {
    bindTypeParameters(walk, node.typeParameters, index);
    walk.facts.at(index).bases = node.extends.map((base) => heritageType(walk, base));
    declareInterfaceMembers(walk, node.body.body, index);
  });
  walk.openClass = openClass;
  walk.owner = owner;
}

export function defineTypeAlias(walk: Walk, node: TSTypeAliasDeclaration, { span, flags }: Placement): void {
  const index = walk.define(node.id, 'type', { span, flags: flags | Flag.Transparent });
  let body = node.typeAnnotation;
  // The members of `type Point = Readonly<{ … }>` are the alias's own.
  if (body.type === 'TSTypeReference' && body.typeName.type === 'Identifier' && body.typeName.name === 'Readonly') {
    body = body.typeArguments?.params[0] ?? body;
  }
  walk.within(index, () =>
    walk.inBlock(() => {
      bindTypeParameters(walk, node.typeParameters, index);
      walk.facts.at(index).type = typeOf(walk, body, index);
    }),
  );
}

export function defineEnum(walk: Walk, node: TSEnumDeclaration, placement: Placement): void {
  const index = walk.define(node.id, 'enum', placement);
  for (const member of node.body.members) {
    const { id, initializer } = member;
    const name = nameAt(keyName(id, false) ?? '', id);
    const constant = walk.declare(name, 'constant', index, { span: member, flags: Flag.Static });
    const value = initializer ? walk.within(index, () => valueOf(walk, initializer)) : OPAQUE;
    walk.facts.at(constant).type = heldAs(OPAQUE, value);
  }
}

/** `namespace A.B` is one namespace inside another. */
function namesIn(id: Node): Name[] {
  if (id.type === 'TSQualifiedName') return [...namesIn(id.left), id.right];
  return id.type === 'Identifier' ? [id] : [];
}

export function defineNamespace(
  walk: Walk,
  node: TSModuleDeclaration | TSGlobalDeclaration,
  placement: Placement,
): void {
  const { scope, container, owner, globals } = walk;
  const enter = (index: number): void => {
    walk.scope = new Scope('top', walk.scope);
    walk.container = walk.owner = index;
    walk.globals = node.global ? AMBIENT_GLOBALS : undefined;
  };
  if (node.global || node.id.type === 'Literal') {
    const name = nameAt(node.id.type === 'Literal' ? node.id.value : 'global', node.id);
    enter(walk.declare(name, 'namespace', container, { span: placement.span, flags: ScriptFlag.Local }));
  } else for (const name of namesIn(node.id)) enter(walk.define(name, 'namespace', placement));

  if (node.body) walkStatements(walk, node.body.body);
  walk.scope = scope;
  walk.container = container;
  walk.owner = owner;
  walk.globals = globals;
}
