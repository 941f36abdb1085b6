import { type Expr, parameterOf, UNKNOWN } from '../../facts/expr.ts';
import { lambdaWith } from '../frame/lambdas.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { read } from './expressions.ts';
import { parameterNodes, readBody } from './functions.ts';
import { inBlock, type Place } from './place.ts';
import { innermost, ownOrOuterIt, receiverOf } from './specials.ts';
import { bindVariable } from './statements.ts';
import { readTypeIn } from './types.ts';

/** What a lambda is given. */
export interface LambdaInputs {
  receiver: Expr | undefined;
  /** Undefined for one that it is known not to have. */
  parameterAt(position: number): Expr | undefined;
  /** `it`, given that of the lambda around it. */
  shadowing?(outerIt: Expr): Expr;
}

export function inputsOf(expectedType: Expr): LambdaInputs {
  if (expectedType === UNKNOWN) return { receiver: undefined, parameterAt: () => UNKNOWN };
  return {
    receiver: receiverOf(expectedType),
    parameterAt: (position) => parameterOf(expectedType, position),
    shadowing: (outerIt) => ownOrOuterIt(expectedType, outerIt),
  };
}

function withReceiver(place: Place, receiver: Expr | undefined, label: string): Place {
  if (!receiver) return place;
  const { scope, receivers } = place;
  scope.bind('this', innermost(receiver, scope.lookup('this') ?? UNKNOWN));
  scope.bind(`this@${label}`, receiver);
  return { ...place, receivers: [receiver, ...receivers] };
}

/** `label` is the name of the function that it is passed to. */
export function readLambda(node: SyntaxNode, inputs: LambdaInputs, label: string, outer: Place): Expr {
  const place = withReceiver(inBlock(outer), inputs.receiver, label);
  const list = node.child('lambda_parameters');
  const parameters = (list?.children ?? []).map((variable, position) => {
    bindVariable(variable, inputs.parameterAt(position) ?? UNKNOWN, place);
    return UNKNOWN;
  });
  const it = node.has('->') ? undefined : inputs.parameterAt(0);
  const outerIt = place.scope.lookup('it');
  if (it) place.scope.bind('it', (outerIt && inputs.shadowing?.(outerIt)) ?? it);
  return lambdaWith(place.facts, parameters, () => read(node.child('statements'), place));
}

export function readAnonymousFunction(node: SyntaxNode, outer: Place): Expr {
  const place = { ...inBlock(outer), returned: undefined };
  const parameters = parameterNodes(node.child('function_value_parameters')).map(({ node: parameter }) =>
    bindVariable(parameter, UNKNOWN, place),
  );
  const type = readTypeIn(node, place);
  return lambdaWith(place.facts, parameters, () => {
    const value = readBody(node.child('function_body'), type, place);
    return type ?? value;
  });
}
