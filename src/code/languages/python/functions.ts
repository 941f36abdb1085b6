import { Flag, Namespace, type Parameter } from '../../facts/declaration.ts';
import {
  builtin,
  call,
  declared,
  element,
  type Expr,
  name as nameOf,
  parameter,
  self,
  special,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { readAnnotation, readHeading } from './annotations.ts';
import { ACCESSORS, readDecorators } from './calls.ts';
import { FIXTURES, NO_ARGUMENT, Special } from './conventions.ts';
import { Frame } from './frame.ts';
import { offerToBases } from './indirect-calls.ts';
import { define } from './members.ts';
import { STRING } from './strings.ts';
import { argumentOf, lastNameOf, type Node } from './syntax/node.ts';

/** They are given the class without being marked so. */
const TAKE_THE_CLASS = new Set(['__new__', '__init_subclass__', '__class_getitem__']);

/** Frameworks bring their own kinds of property, and name them so. */
const PROPERTY = /property$|^(?:reify|declared_attr|computed_field)$/;

/** The last name of each decorator. */
type Marks = readonly string[];

/** A parameter, as the body sees it. */
interface Local {
  name: string;
  value: Expr;
  isAnnotated: boolean;
}

function flagsOf(frame: Frame, name: string, marks: Marks): number {
  let flags = marks.includes('overload') ? Flag.Forward | (frame.file.isStub ? 0 : Flag.Hidden) : 0;
  if (frame.kind !== 'class') return flags;
  if (marks.some((mark) => /^staticmethod$|class.*method$/.test(mark))) flags |= Flag.Static;
  if (marks.some((mark) => PROPERTY.test(mark) || ACCESSORS.has(mark))) flags |= Flag.Getter;
  if (marks.includes('abstractmethod') || frame.facts.at(frame.owner).kind === 'interface') flags |= Flag.Abstract;
  if (name === '__init__' || name === '__new__') flags |= Flag.Constructor;
  if (name.startsWith('__') && !name.endsWith('__')) flags |= Flag.Private;
  return flags;
}

/** pytest fills the parameters of a test or of a fixture with the fixtures that have their names. */
function supplyFixtures({ facts }: Frame, { decorators }: Node, index: number, locals: Local[]): void {
  const parametrized = decorators
    .filter((decorator) => lastNameOf(decorator) === 'parametrize')
    .flatMap((decorator) => argumentOf(decorator, 'argnames', 0)?.text.match(/\w+/g) ?? []);
  for (const local of locals) {
    if (local.value.op !== 'parameter' || parametrized.includes(local.name)) continue;
    const fixture = special(Special.Fixture, [nameOf(local.name, 0)], index);
    facts.dispatch(index, facts.at(index).line, fixture, 'fixture');
    if (!local.isAnnotated) local.value = unwrap(call(fixture));
  }
}

/** Sets the parameters of the function whose heading is being read. */
function readParameters(frame: Frame, nodes: readonly Node[]): Local[] {
  const definition = frame.facts.at(frame.author);
  const parameters: Parameter[] = [];
  definition.parameters = parameters;
  return nodes.flatMap(({ children: [nameNode, fallback], annotation, mark }) => {
    const name = nameNode!.text;
    if (name === '' && mark === '*' && definition.flags & Flag.Forward) {
      parameters.push({ name: '*', type: builtin(NO_ARGUMENT), arity: 'rest' });
    }
    if (name === '') return [];
    const declaredType = readAnnotation(frame, annotation);
    const type = annotation ? written(declaredType, frame.read(fallback)) : frame.read(fallback);
    const position = parameters.push({ name, type, arity: mark ? 'rest' : fallback ? 'optional' : 'required' }) - 1;
    const rest = mark && (mark === '*' ? builtin('tuple', [type]) : builtin('dict', [STRING, type]));
    return { name, value: rest || parameter(frame.author, position), isAnnotated: declaredType !== UNKNOWN };
  });
}

/** A method's first parameter is its receiver, whose annotation can only be another name for `Self`. */
function readSignature(frame: Frame, name: string, marks: Marks, nodes: readonly Node[]): Local[] {
  const [first, ...others] = nodes;
  if (frame.kind !== 'class' || marks.includes('staticmethod') || first?.mark !== '')
    return readParameters(frame, nodes);
  const selfType = /(\w+)\W*$/.exec(first.annotation?.text ?? '')?.[1];
  if (selfType && frame.file.typeVariables.has(selfType)) frame.types.bind(selfType, self(frame.owner));
  const takesClass = TAKE_THE_CLASS.has(name) || marks.some((mark) => /^(?:abstract)?class/.test(mark));
  const value = takesClass ? special(Special.ClassOf, [self(frame.owner)]) : self(frame.owner);
  return [{ name: first.children[0]!.text, value, isAnnotated: false }, ...readParameters(frame, others)];
}

/** What a call gives, from what the body returns or, in a generator, from its declared or inferred iterator. */
function resultOf(node: Node, marks: Marks, annotation: Expr | undefined, body: Frame): Expr {
  const isGenerator = body.yields.length > 0;
  const returned = annotation ?? (isGenerator ? builtin('Iterator', [oneOf(body.yields)]) : oneOf(body.returns));
  if (marks.some((mark) => mark.endsWith('contextmanager'))) return builtin('ContextManager', [element(returned)]);
  if (isGenerator && marks.includes('fixture')) return element(returned);
  return node.mark === 'async' && !isGenerator ? builtin('Awaitable', [returned]) : returned;
}

/** A function that adds to a text in one branch may give it back unchanged in another, which is a result too. */
function noteUnchangedText({ facts, owner, returns }: Frame): void {
  const unchanged = returns.find(({ op, form }) => op === 'parameter' && !form);
  if (!unchanged || !returns.some(({ form }) => form?.op === 'joined')) return;
  facts.returns(owner, facts.at(owner).line, written(UNKNOWN, unchanged));
}

export function readFunction(frame: Frame, node: Node): void {
  const [nameNode, typeParameters, ...parameters] = node.children;
  const name = nameNode!.text;
  const marks = node.decorators.map(lastNameOf);
  const [isMethod, isFixture] = [frame.kind === 'class', marks.includes('fixture')];
  const index = define(frame, nameNode!, node, {
    kind: isMethod ? 'method' : 'function',
    flags: flagsOf(frame, name, marks),
    namespace: isFixture ? FIXTURES : isMethod && !name.startsWith('__') ? Namespace.Methods : undefined,
  });
  let locals: Local[] = [];
  let annotation: Expr | undefined;
  const types = readHeading(frame, index, typeParameters, () => {
    readDecorators(frame, node);
    locals = readSignature(frame, name, marks, parameters);
    annotation = node.annotation && readAnnotation(frame, node.annotation);
  });
  if (frame.kind !== 'function' && (isFixture || name.startsWith('test'))) supplyFixtures(frame, node, index, locals);
  frame.bind(name, declared(index));
  if (isMethod) offerToBases(frame, index);

  frame.postponed.push(() => {
    const inner = new Frame(frame.file, 'function', index, parameters.concat(node.body), frame);
    inner.types = types;
    for (const local of locals) {
      inner.bind(local.name, local.value);
      if (local.isAnnotated) inner.annotations.set(local.name, local.value);
    }
    inner.readBody(node.body);
    noteUnchangedText(inner);
    frame.facts.at(index).type = resultOf(node, marks, annotation, inner);
  });
}

/** `name = lambda …` in a module or a class defines a function like any other. */
export function readNamedLambda(frame: Frame, statement: Node, name: Node, lambda: Node): Expr {
  const [result, ...parameters] = lambda.children;
  const body = [{ ...result!, type: 'return', children: [result!] }];
  const noTypeParameters = { ...name, type: 'list' };
  readFunction(frame, { ...statement, type: 'def', children: [name, noTypeParameters, ...parameters], body });
  return frame.lookup(name.text)!;
}
