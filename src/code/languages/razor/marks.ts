/** What each mark of a translated file adds to its facts. */
import { Flag } from '../../facts/declaration.ts';
import { call, type Expr, instance, member, name, special, UNKNOWN } from '../../facts/expr.ts';
import { readAttributes } from '../csharp/calls.ts';
import type { Context } from '../csharp/context.ts';
import { read } from '../csharp/expressions.ts';
import { readType, typeName } from '../csharp/types.ts';
import { Special } from '../csharp/vocabulary.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Mark } from './translation.ts';

function noteHandler({ facts, owner }: Context, line: number, handler: Expr): void {
  const isNamed = handler.op === 'name' || handler.op === 'member';
  if (isNamed) facts.dispatch(owner, line, special(Special.Method, [handler]), 'event handler');
}

/** A directive that is no C# is shown to the models as an annotation of the class, such as `@page`. */
function readDirective(context: Context, directive: string, code: SyntaxNode): void {
  const { facts, type } = context;
  const { line } = code;
  if (directive === 'attribute') return readAttributes(context, code);
  if (directive === 'inherits' || directive === 'implements') {
    // Supertypes are named from outside the type, since its members depend on them.
    const base = readType({ ...context, owner: facts.at(type).parent }, code.field('type'));
    const { bases } = facts.at(type);
    facts.at(type).bases = directive === 'inherits' ? [base, ...bases] : [...bases, base];
    return;
  }
  const value = read(context, code);
  if (directive === 'layout') return facts.dispatch(type, line, value.operands[0] ?? UNKNOWN, 'renders');
  facts.annotate(type, line, call(name(`@${directive}`, 0), code.type === 'null_literal' ? [] : [value]));
  if (directive !== 'model') return;
  const span = { startLine: line, endLine: line };
  facts.declare({ ...span, name: 'Model', kind: 'field', parent: type, flags: Flag.Hidden, type: value });
}

/** Gives the reader of the calls that stand for these marks. */
export function markReader(marks: readonly Mark[]): NonNullable<Context['readTemplateCall']> {
  const components = new Map<number, Expr>();
  return (context, args) => {
    const { facts, owner } = context;
    const [number, code] = [Number(args[0]?.text), args[1]?.children.at(-1)];
    const mark = marks[number];
    if (!mark || !code) return;
    switch (mark.kind) {
      case 'value':
        mark.island.value = read(context, code);
        break;
      case 'handler':
        noteHandler(context, code.line, read(context, code));
        break;
      case 'directive':
        readDirective(context, mark.name, code);
        break;
      case 'component': {
        const component = special(Special.Component, [typeName(context, code.field('type') ?? code)]);
        components.set(number, instance(component));
        facts.dispatch(owner, code.line, component, 'renders');
        break;
      }
      case 'parameter': {
        const slot = member(components.get(mark.component) ?? UNKNOWN, mark.name);
        const value = read(context, code, slot);
        if (mark.island) mark.island.value = value;
        facts.use(owner, code.line, slot);
        if (mayHoldFunction(value)) facts.store(owner, code.line, slot, value);
        noteHandler(context, code.line, value);
      }
    }
  };
}
