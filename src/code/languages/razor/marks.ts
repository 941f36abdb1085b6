/** What each mark of a translated file adds to its facts. */
import { Flag } from '../../facts/declaration.ts';
import { call, type Expr, instance, member, name, special, UNKNOWN } from '../../facts/expr.ts';
import { Special } from '../csharp/conventions.ts';
import { type CSharp, typeName } from '../csharp/types.ts';
import { readAnnotations } from '../frame/declarations.ts';
import type { Place } from '../frame/place.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Mark } from './translation.ts';

/** A directive that is no C# is shown to the models as an annotation of the class, such as `@page`. */
function readDirective(code: SyntaxNode, place: Place<CSharp>, directive: string): void {
  const { facts, type, declaration } = place;
  if (directive === 'attribute') return readAnnotations(code, place);
  if (directive === 'inherits' || directive === 'implements') {
    const base = place.outside().readType(code.field('type'));
    declaration.bases = directive === 'inherits' ? [base, ...declaration.bases] : [...declaration.bases, base];
    return;
  }
  const value = place.read(code);
  if (directive === 'layout') return facts.dispatch(type, code.line, value.operands[0] ?? UNKNOWN, 'renders');
  facts.annotate(type, code.line, call(name(`@${directive}`, 0), code.type === 'null_literal' ? [] : [value]));
  if (directive === 'model') place.declare(code, 'Model', 'field', { flags: Flag.Hidden, type: value });
}

/** Gives the reader of the calls that stand for these marks. */
export function markReader(marks: readonly Mark[]): NonNullable<CSharp['readTemplateCall']> {
  const components = new Map<number, Expr>();
  return (args, place) => {
    const [number, code] = [Number(args[0]?.text), args[1]?.children.at(-1)];
    const mark = marks[number];
    if (!mark || !code) return;
    if (mark.kind === 'directive') return readDirective(code, place, mark.name);
    if (mark.kind === 'component') {
      const component = special(Special.Component, [typeName(code.field('type') ?? code, place)]);
      components.set(number, instance(component));
      return place.facts.dispatch(place.owner, code.line, component, 'renders');
    }
    const slot = mark.kind === 'parameter' ? member(components.get(mark.component) ?? UNKNOWN, mark.name) : undefined;
    const value = place.read(code, slot);
    if (slot) place.store(code, place.use(code, slot), value);
    if (mark.kind !== 'handler' && mark.island) mark.island.value = value;
    if (mark.kind !== 'value' && (value.op === 'name' || value.op === 'member')) {
      place.facts.dispatch(place.owner, code.line, special(Special.Method, [value]), 'event handler');
    }
  };
}
