/** The calls that shape a class, from Ruby itself and from Rails. */
import { pascalCase, singular } from '../../../base/inflections.ts';
import { builtin, declared, type Expr, member, name, Space, UNKNOWN } from '../../facts/expr.ts';
import type { Place } from '../frame/place.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readBlock } from './blocks.ts';
import { CLASS_METHODS, Mixin, RELATION, TEMPLATE_METHODS } from './conventions.ts';
import {
  BLOCK_PARAMETER,
  declareAlias,
  declareAttributes,
  declareConstant,
  declareMember,
  declareMethod,
  holderAt,
  readAncestor,
  readMethodBody,
} from './declarations.ts';
import { literalName } from './literals.ts';
import { instanceOf, methodOf, objectOf, plainCall, type Ruby, sideOf } from './objects.ts';

/** Gives false if the call is still to be read as an ordinary one. */
type Macro = (args: readonly SyntaxNode[], place: Place<Ruby>, node: SyntaxNode) => false | void;

function keywordArgument(args: readonly SyntaxNode[], keyword: string): SyntaxNode | undefined {
  return args.find((node) => node.type === 'pair' && literalName(node.field('key')) === keyword)?.field('value');
}

function mixesIn(marker: string): Macro {
  return (args, place) => {
    const holder = holderAt(place);
    const name = place.state.definesSingletons ? Mixin.Extend : marker;
    // The last statement comes first in lookup, but the first argument of one statement.
    for (const node of args.toReversed()) {
      const type = readAncestor(node, place);
      if (name === Mixin.Include) holder.bases = [type, ...holder.bases];
      else declareMember(node, place, name, 'alias', { type: place.use(node, type) });
    }
  };
}

/** What `:@field` or `:method` gives. */
function delegateOf(node: SyntaxNode | undefined, { type, state }: Place<Ruby>): Expr {
  const [owner, text] = [sideOf(type, state.definesSingletons), literalName(node)?.replace(/^self\./, '') ?? ''];
  return text.startsWith('@') ? member(owner, text) : plainCall(methodOf(owner, text));
}

/** An association defines a reader. Which class it holds is Rails's own convention, not a guess. */
function associates(count: 'one' | 'many'): Macro {
  return (args, place) => {
    const association = literalName(args[0]);
    if (association === undefined) return false;
    const stem = literalName(keywordArgument(args, 'source')) ?? association;
    const path =
      literalName(keywordArgument(args, 'class_name')) ?? pascalCase(count === 'many' ? singular(stem) : stem);
    const [first = '', ...rest] = path.replace(/^::/, '').split('::');
    const outermost = objectOf(name(first, place.type));
    const type = rest.reduce((holder, next) => objectOf(member(holder, next, Space.Type)), outermost);
    const model = keywordArgument(args, 'polymorphic') ? UNKNOWN : instanceOf(type);
    const { declaration } = declareMethod(args[0]!, place, association, false);
    declaration.parameters = [BLOCK_PARAMETER];
    declaration.type = count === 'many' ? builtin(RELATION, [model]) : model;
    return false;
  };
}

const MACROS: Readonly<Record<string, Macro>> = {
  include: mixesIn(Mixin.Include),
  extend: mixesIn(Mixin.Extend),
  prepend: mixesIn(Mixin.Prepend),
  module_function(_, place, node) {
    declareMember(node, place, Mixin.Extend, 'alias', { type: instanceOf(objectOf(declared(place.type))) });
    return false;
  },
  attr: (args, place) => declareAttributes(args, place, ['']),
  attr_reader: (args, place) => declareAttributes(args, place, ['']),
  attr_writer: (args, place) => declareAttributes(args, place, ['=']),
  attr_accessor: (args, place) => declareAttributes(args, place, ['', '=']),
  alias_method: ([alias, original], place) => declareAlias(place, alias, original),
  def_delegator: ([target, method, alias = method], place) =>
    declareAlias(place, alias, method, delegateOf(target, place)),
  def_delegators: ([target, ...methods], place) =>
    methods.forEach((method) => declareAlias(place, method, method, delegateOf(target, place))),
  define_method([first], place, node) {
    const [method, block] = [literalName(first), node.field('block')];
    return method !== undefined && block ? readMethodBody(block, declareMethod(node, place, method)) : false;
  },

  delegate(args, place) {
    const target = !keywordArgument(args, 'prefix') && keywordArgument(args, 'to');
    if (target) for (const method of args) declareAlias(place, method, method, delegateOf(target, place));
    return false;
  },
  class_methods(_, place, node) {
    const [block, path] = [node.field('block'), { text: CLASS_METHODS, line: node.line }];
    return block ? void declareConstant(node, place, path, 'interface').read(block.field('body')) : false;
  },
  helper_method(args, place) {
    for (const node of args) {
      const method = literalName(node);
      if (method === undefined) continue;
      const type = methodOf(sideOf(place.type), method);
      place.declare(node, method, 'alias', { parent: 0, namespace: TEMPLATE_METHODS, type });
    }
    return false;
  },
  belongs_to: associates('one'),
  has_one: associates('one'),
  has_many: associates('many'),
  has_and_belongs_to_many: associates('many'),
  // `scope :name, -> { … }` defines a class method.
  scope([first, body], outer, node) {
    const method = literalName(first);
    if (method === undefined || body?.type !== 'lambda') return false;
    const place = declareMethod(node, outer, method, true);
    place.declaration.parameters = [BLOCK_PARAMETER, { name: '', type: UNKNOWN, arity: 'rest' }];
    place.declaration.type = builtin(RELATION, [instanceOf(sideOf(place.type, true))]);
    return void readBlock(body, place);
  },
};

/** Reads a call without a receiver in a class's body. False if it is still to be read as an ordinary call. */
export function readMacro(node: SyntaxNode, place: Place<Ruby>, macro: string, args: readonly SyntaxNode[]): boolean {
  return Object.hasOwn(MACROS, macro) && MACROS[macro]!(args, place, node) !== false;
}
