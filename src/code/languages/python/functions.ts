import { Flag, Namespace } from '../../facts/declaration.ts';
import {
  builtin,
  call,
  declared,
  element,
  type Expr,
  name as nameOf,
  self,
  special,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAnnotation } from './annotations.ts';
import { argumentOf } from './calls.ts';
import { ACCESSORS, decoratorsOf, lastNameOf, readDecorators } from './decorators.ts';
import { readExpression } from './expressions.ts';
import { Frame } from './frame.ts';
import { offerToBases } from './indirect-calls.ts';
import { FIXTURES, Special } from './markers.ts';
import { define } from './members.ts';
import { type Local, parameterNameOf, readParameters } from './parameters.ts';
import { readBody } from './statements.ts';
import { TypeScope } from './type-scope.ts';

/** They are given the class without being marked so. */
const TAKE_THE_CLASS = new Set(['__new__', '__init_subclass__', '__class_getitem__']);

/** Frameworks bring their own kinds of property, and name them so. */
const PROPERTY = /property$|^(?:reify|declared_attr|computed_field)$/;

interface Definition {
  name: SyntaxNode;
  /** A `def` or a lambda. */
  node: SyntaxNode;
  /** With its decorators, or the assignment of a lambda. */
  statement: SyntaxNode;
  decorators: readonly SyntaxNode[];
  /** The last name of each decorator. */
  marks: readonly string[];
}

function flagsOf(frame: Frame, name: string, marks: readonly string[]): number {
  let flags = 0;
  if (marks.includes('overload')) flags |= Flag.Forward | (frame.file.isStub ? 0 : Flag.Hidden);
  if (frame.kind !== 'class') return flags;
  if (marks.includes('staticmethod') || marks.some((mark) => mark.includes('class') && mark.endsWith('method'))) {
    flags |= Flag.Static;
  }
  if (marks.some((mark) => PROPERTY.test(mark) || ACCESSORS.has(mark))) flags |= Flag.Getter;
  if (marks.includes('abstractmethod') || frame.facts.at(frame.owner).kind === 'interface') flags |= Flag.Abstract;
  if (name === '__init__' || name === '__new__') flags |= Flag.Constructor;
  if (name.startsWith('__') && !name.endsWith('__')) flags |= Flag.Private;
  return flags;
}

function namespaceOf(frame: Frame, { name, marks }: Definition): string | undefined {
  if (marks.includes('fixture')) return FIXTURES;
  return frame.kind === 'class' && !name.text.startsWith('__') ? Namespace.Methods : undefined;
}

/** pytest fills the parameters of a test or of a fixture with the fixtures that have their names. */
function supplyFixtures(frame: Frame, { name, marks, decorators }: Definition, index: number, locals: Local[]): void {
  if (frame.kind === 'function' || !(name.text.startsWith('test') || marks.includes('fixture'))) return;
  const parametrized = decorators
    .filter((decorator) => lastNameOf(decorator) === 'parametrize')
    .flatMap((decorator) => argumentOf(decorator, 'argnames', 0)?.text.match(/\w+/g) ?? []);
  for (const local of locals) {
    if (local.value.op !== 'parameter' || parametrized.includes(local.name)) continue;
    const fixture = special(Special.Fixture, [nameOf(local.name, 0)], index);
    frame.facts.dispatch(index, name.line, fixture, 'fixture');
    if (!local.isAnnotated) local.value = unwrap(call(fixture));
  }
}

/** What a method's first parameter holds. */
function receiverOf(frame: Frame, { name, marks }: Definition): Expr | undefined {
  if (frame.kind !== 'class' || marks.includes('staticmethod')) return undefined;
  const takesClass = TAKE_THE_CLASS.has(name.text) || marks.some((mark) => /^(?:abstract)?class/.test(mark));
  return takesClass ? special(Special.ClassOf, [self(frame.owner)]) : self(frame.owner);
}

/** Reads the parameters. A method's first is its receiver, whose annotation can only be another name for `Self`. */
function readSignature(frame: Frame, definition: Definition, index: number): Local[] {
  const nodes = definition.node.field('parameters')?.children ?? [];
  const receiver = receiverOf(frame, definition);
  const first = nodes[0] && parameterNameOf(nodes[0]);
  if (!receiver || !first || first.parent?.type.endsWith('splat_pattern')) return readParameters(frame, nodes, index);
  const selfType = /(\w+)\W*$/.exec(nodes[0]!.field('type')?.text ?? '')?.[1];
  if (selfType && frame.file.typeVariables.has(selfType)) frame.typeScope?.rename(selfType, self(frame.owner));
  return [{ name: first.text, value: receiver, isAnnotated: false }, ...readParameters(frame, nodes.slice(1), index)];
}

/** What a call gives, from what the body returns or, in a generator, from its declared or inferred iterator. */
function resultOf({ node, marks }: Definition, annotation: Expr | undefined, body: Frame): Expr {
  const isGenerator = body.yields.length > 0;
  const returned = annotation ?? (isGenerator ? builtin('Iterator', [oneOf(body.yields)]) : oneOf(body.returns));
  if (marks.some((mark) => mark.endsWith('contextmanager'))) return builtin('ContextManager', [element(returned)]);
  if (isGenerator && marks.includes('fixture')) return element(returned);
  return node.has('async') && !isGenerator ? builtin('Awaitable', [returned]) : returned;
}

/** A function that adds to a text in one branch may give it back unchanged in another, which is a result too. */
function noteUnchangedText({ facts, owner, returns }: Frame, line: number): void {
  const unchanged = returns.find(({ op, form }) => op === 'parameter' && !form);
  if (unchanged && returns.some(({ form }) => form?.op === 'joined'))
    facts.returns(owner, line, written(UNKNOWN, unchanged));
}

function readDefinition(frame: Frame, definition: Definition): number {
  const { name: nameNode, node, statement, decorators, marks } = definition;
  const name = nameNode.text;
  const isMethod = frame.kind === 'class';
  const index = define(
    frame,
    {
      name,
      kind: isMethod ? 'method' : 'function',
      flags: flagsOf(frame, name, marks),
      namespace: namespaceOf(frame, definition),
      ...spanOf(statement, nameNode),
    },
    statement,
  );
  const typeScope = new TypeScope(frame.file, index, frame.typeScope);
  const returnType = node.field('return_type');
  const [locals, annotation] = frame.heading(index, typeScope, () => {
    readDecorators(frame, decorators, index);
    typeScope.declareListed(frame, node.field('type_parameters'));
    return [readSignature(frame, definition, index), returnType && readAnnotation(frame, returnType)] as const;
  });
  typeScope.close();
  supplyFixtures(frame, definition, index, locals);
  frame.bind(name, declared(index));
  if (isMethod) offerToBases(frame, index);

  const body = node.field('body');
  if (!body) return index;
  frame.postponed.push(() => {
    const inner = new Frame(frame.file, 'function', index, body, frame);
    inner.typeScope = typeScope;
    for (const local of locals) {
      inner.bind(local.name, local.value);
      if (local.isAnnotated) inner.annotations.set(local.name, local.value);
    }
    if (node.type === 'lambda') inner.noteReturn(body.line, readExpression(inner, body));
    else readBody(inner, body);
    noteUnchangedText(inner, nameNode.line);
    frame.facts.at(index).type = resultOf(definition, annotation, inner);
  });
  return index;
}

export function readFunction(frame: Frame, node: SyntaxNode, statement: SyntaxNode): void {
  const name = node.field('name');
  const decorators = decoratorsOf(statement);
  if (name) readDefinition(frame, { name, node, statement, decorators, marks: decorators.map(lastNameOf) });
}

/** `name = lambda …` in a module or a class defines a function like any other. */
export function readNamedLambda(frame: Frame, name: SyntaxNode, node: SyntaxNode, statement: SyntaxNode): Expr {
  return declared(readDefinition(frame, { name, node, statement, decorators: [], marks: [] }));
}
