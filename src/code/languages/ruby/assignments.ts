import { Flag } from '../../facts/declaration.ts';
import { builtin, declared, element, type Expr, index, member, special, tuple, UNKNOWN } from '../../facts/expr.ts';
import { oneOf } from '../frame/branches.ts';
import type { Handler, Place } from '../frame/place.ts';
import { byType, type Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { Special } from './conventions.ts';
import { declareConstant, declareMember, makerOf, readMaker } from './declarations.ts';
import { concatenation } from './literals.ts';
import { callMethod, methodOf, plainCall, type Ruby, sideOf } from './objects.ts';

const isOnClass = ({ type }: SyntaxNode, { state }: Place<Ruby>): boolean =>
  state.side === 'class' || type === 'class_variable';

/** `@name` or `@@name`. Outside a class, as in an example group, one is followed like a local. */
function variableAt(node: SyntaxNode, place: Place<Ruby>): Expr {
  const field = place.state.fields.get(node.text);
  if (place.state.side === 'template' && !field) return member(special(Special.Renderer), node.text);
  if (place.type === 0) return field ? declared(field) : UNKNOWN;
  return member(sideOf(place.type, isOnClass(node, place)), node.text);
}

const TARGETS: Table<Ruby> = {
  identifier: (node, place, value) => place.scope.bind(node.text, value),
  // The first assignment in a class's opening is the symbol, and holds the values of all of them.
  'instance_variable|class_variable'(node, place, value) {
    const [{ facts, state, type }, isStatic] = [place, isOnClass(node, place)];
    const key = type === 0 ? node.text : `${type} ${isStatic} ${node.text}`;
    const existing = state.fields.get(key);
    if (existing === undefined) {
      const flags = (isStatic ? Flag.Static : 0) | (type === 0 ? Flag.Hidden : 0);
      state.fields.set(key, declareMember(node, place, node.text, 'field', { flags, type: value }).owner);
    } else {
      facts.at(existing).type = oneOf([facts.at(existing).type, value]);
      place.use(node, declared(existing));
    }
    place.store(node, variableAt(node, place), value);
  },
  'constant|scope_resolution'(node, place, value) {
    const { declaration, owner } = declareConstant(node.parent ?? node, place, node, 'constant');
    declaration.type = value;
    place.store(node, declared(owner), value);
  },
  call(node, place, value) {
    const [object, method] = [place.read(node.children[0]), node.field('method') ?? node];
    // `self.name = value` nearly always ends in `@name`, which the reader returns.
    if (node.children[0]?.type === 'self' && place.type !== 0 && value !== UNKNOWN) {
      const flags = Flag.Hidden | (isOnClass(node, place) ? Flag.Static : 0);
      declareMember(method, place, `@${method.text}`, 'field', { flags, type: value });
    }
    callMethod(method, place, methodOf(object, `${method.text}=`), [value]);
  },
  element_reference(node, place, value) {
    const [object = UNKNOWN, ...keys] = place.readAll(node.children);
    place.store(node, object, value);
    if (object !== UNKNOWN && object.op !== 'builtin')
      callMethod(node, place, methodOf(object, '[]='), [...keys, value]);
  },
  rest_assignment: (node, place, value) => place.bind(node.children[0], builtin('Array', [element(value)])),
};

const assignByType = byType([TARGETS], ({ children }, place, value) =>
  children.forEach((item, position) => {
    const given = value.op === 'tuple' ? value.operands[position] : undefined;
    place.bind(item, given ?? (value === UNKNOWN ? UNKNOWN : index(value, position)));
  }),
);

/** A target that the parser made up is empty. */
export const assignTo: Handler<Ruby> = (node, place, value) =>
  node.end > node.start ? assignByType(node, place, value) : undefined;

/** A name is a local from its assignment on, even in its own value. */
export function introduce(target: SyntaxNode | undefined, place: Place<Ruby>): void {
  if (target?.type === 'identifier' && !place.scope.lookup(target.text)) place.bind(target, UNKNOWN);
}

export const ASSIGNMENTS: Table<Ruby> = {
  'instance_variable|class_variable'(node, place) {
    const variable = variableAt(node, place);
    return variable === UNKNOWN ? UNKNOWN : place.use(node, variable);
  },
  assignment(node, place) {
    const [target, source] = [node.field('left'), node.field('right')];
    const maker = target?.type === 'constant' && makerOf(source);
    const kind = maker === 'Module' ? 'namespace' : 'class';
    if (maker) return readMaker(source!, place, declareConstant(node, place, target, kind));
    introduce(target, place);
    const value = source?.type === 'right_assignment_list' ? tuple(place.readAll(source.children)) : place.read(source);
    place.bind(target, value);
    return value;
  },
  // `x ||= y` may give either. Any other operator is taken to leave the type of `x` alone.
  operator_assignment(node, place) {
    const target = node.field('left');
    const isLocal = target?.type === 'identifier';
    const old = isLocal ? (place.scope.lookup(target.text) ?? UNKNOWN) : place.read(target);
    const given = place.read(node.field('right'));
    const added = node.has('||=') || node.has('&&=') ? given : UNKNOWN;
    const value = (isLocal && node.has('+=') && concatenation(old, given)) || oneOf([old, added]);
    const [reader, ...args] = old.operands;
    if (target?.type !== 'call' && target?.type !== 'element_reference') place.bind(target, isLocal ? value : added);
    else if (old.op === 'call' && reader?.op === 'member') {
      const writer = methodOf(reader.operands[0]!, `${reader.text}=`);
      place.facts.call(place.owner, target.endLine, plainCall(writer, [...args.slice(0, -1), given]));
    }
    return value;
  },
};
