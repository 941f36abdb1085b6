import { Flag, type Parameter } from '../../facts/declaration.ts';
import { builtin, type Expr, parameter, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAnnotation } from './annotations.ts';
import { readExpression } from './expressions.ts';
import type { Frame } from './frame.ts';
import { NO_ARGUMENT } from './markers.ts';
import { STRING } from './strings.ts';

export interface Local {
  name: string;
  value: Expr;
  isAnnotated: boolean;
}

/** Undefined for the separators `/` and `*`. */
export function parameterNameOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'identifier') return node;
  return node.children[0] && parameterNameOf(node.children[0]);
}

function valueInBody(splat: string | undefined, type: Expr, owner: number, position: number): Expr {
  if (splat === 'list_splat_pattern') return builtin('tuple', [type]);
  return splat === 'dictionary_splat_pattern' ? builtin('dict', [STRING, type]) : parameter(owner, position);
}

/** Sets the parameters of the function `owner`, and returns them as its body sees them. */
export function readParameters(frame: Frame, nodes: readonly SyntaxNode[], owner: number): Local[] {
  const parameters: Parameter[] = [];
  const locals: Local[] = [];
  for (const node of nodes) {
    const nameNode = parameterNameOf(node);
    if (node.type === 'keyword_separator' && frame.facts.at(owner).flags & Flag.Forward) {
      parameters.push({ name: '*', type: builtin(NO_ARGUMENT), arity: 'rest' });
    }
    if (!nameNode) continue;
    const splat = nameNode.parent?.type.endsWith('splat_pattern') ? nameNode.parent.type : undefined;
    const fallback = node.field('value');
    const annotation = readAnnotation(frame, node.field('type'));
    const fallbackValue = readExpression(frame, fallback);
    const type = node.field('type') ? written(annotation, fallbackValue) : fallbackValue;
    const name = nameNode.text;
    locals.push({
      name,
      value: valueInBody(splat, type, owner, parameters.length),
      isAnnotated: annotation !== UNKNOWN,
    });
    const arity = fallback ? 'optional' : 'required';
    parameters.push({ name, type, arity: splat ? 'rest' : arity });
  }
  frame.facts.at(owner).parameters = parameters;
  return locals;
}
