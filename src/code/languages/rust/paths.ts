import { type Expr, member, name, type Space, special, specialised, UNKNOWN } from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { RustSpace } from './conventions.ts';
import { identifierOf } from './declare.ts';
import { readType, readTypeArguments } from './types.ts';

/** In a path, `Self` names the type itself, so that what follows is reached without a receiver. */
function localPath(local: Expr): Expr {
  return local.op === 'instance' ? specialised(local.operands[0]!, local.operands.slice(1)) : local;
}

/** What a path names in one of the `RustSpace`s. */
export function readPath(context: Context, node: SyntaxNode | undefined, space: Space): Expr {
  switch (node?.type) {
    case 'identifier':
    case 'type_identifier': {
      const text = identifierOf(node);
      // A variable hides no module or macro, and by convention no type shares its case.
      const mayBeLocal = space === RustSpace.Value || (space === RustSpace.Type && isCapitalised(text));
      const local = mayBeLocal ? context.scope.lookup(text) : undefined;
      if (!local) return name(text, context.itemScope, space);
      return text === 'Self' ? localPath(local) : local;
    }
    case 'self':
    case 'super':
    case 'crate':
      return special(node.type, [], context.itemScope);
    case 'scoped_identifier':
    case 'scoped_type_identifier': {
      const [prefix, last] = [node.field('path'), node.field('name')];
      if (!prefix || !last) return readPath(context, last, space);
      // A crate needs no `use`.
      if (prefix.type === 'identifier' && !isCapitalised(prefix.text)) context.facts.requires(prefix.text);
      const associated = space === RustSpace.Type ? context.scope.lookup(node.text) : undefined;
      return (
        associated ?? member(readPath(context, prefix, RustSpace.Type), identifierOf(last), space, context.itemScope)
      );
    }
    case 'generic_type':
    case 'generic_type_with_turbofish':
      return specialised(readPath(context, node.field('type'), space), readTypeArguments(context, node));
    case 'bracketed_type':
      return readType(context, node.children[0]);
    case 'primitive_type':
      return readType(context, node);
    default:
      return UNKNOWN;
  }
}

export function isCapitalised(text: string): boolean {
  return text.charAt(0) >= 'A' && text.charAt(0) <= 'Z';
}

/** The last segment of a path. */
export function lastNameOf(path: SyntaxNode): string {
  return (path.field('name') ?? path).text;
}
