/** What an attribute says about routing, be it the library's or one that the project derives from it. */
import { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import { type Frame, placeBeyond } from '../../reading/place.ts';
import { Term } from '../../reading/term.ts';
import { methodsIn } from '../../route-halves.ts';

export interface Selector {
  /** Without any, it answers every method. */
  methods: readonly string[];
  template: string | undefined;
  attribute: Call | undefined;
}

const OF_LIBRARY = /^(?:Http(?:Get|Post|Put|Patch|Delete|Head|Options)|AcceptVerbs|Route(?:Prefix)?)Attribute$/;
const PROVIDER = /^I(?:RouteTemplate|ActionHttpMethod)Provider$/;

const methodNamedBy = (attribute: string): string[] => methodsIn(attribute.slice('Http'.length, -'Attribute'.length));

const textOf = (template: Term | undefined): string | undefined => (template?.exists ? template.texts[0] : undefined);

/** The project's constructors that an attribute runs through, and the call with which the last reaches the library's. */
function constructionOf(attribute: Call): { frames: Frame[]; last: Call | undefined } {
  const frames: Frame[] = [];
  let last: Call | undefined;
  for (let [frame] = attribute.frames; frame; [frame] = last?.frames ?? []) {
    frames.push(frame);
    const { unit, index } = frame.owner;
    const onward = attribute.place.linker
      .referencesOf(unit)
      .find(({ kind, from, expr }) => kind === 'call' && from === index && expr.operands[0]!.op === 'super');
    last = onward && new Call(onward.expr, placeBeyond(attribute.place, unit, frame));
  }
  return { frames, last };
}

function ownSelector(attribute: Call, type: Definition): Selector | undefined {
  const bases = type.asType.lineage.filter(({ definition }) => !definition).map(({ name }) => name);
  const base = bases.find((name) => OF_LIBRARY.test(name));
  if (base === undefined && !bases.some((name) => PROVIDER.test(name))) return undefined;
  const { frames, last } = constructionOf(attribute);
  const property = (name: string): Term | undefined => {
    const entity = type.member(name)?.entity;
    const frame = frames.find(({ owner }) => owner.parent === entity?.parent);
    const form = entity?.declaration.type.form;
    return form && new Term(form, placeBeyond(attribute.place, entity.unit, frame));
  };
  const methods = base === undefined ? methodsIn(property('HttpMethods')) : methodNamedBy(base);
  return { methods, template: textOf(property('Template') ?? last?.arg(0, 'template')), attribute };
}

/** Undefined for an attribute that has nothing to do with routing. */
function selectorOf(attribute: Call): Selector | undefined {
  const { name, args } = attribute;
  if (name === 'AcceptVerbsAttribute') {
    return {
      methods: args.flatMap((verb) => methodsIn(verb)),
      template: textOf(attribute.keyword('Route')),
      attribute,
    };
  }
  if (OF_LIBRARY.test(name)) {
    return { methods: methodNamedBy(name), template: textOf(attribute.arg(0, 'template')), attribute };
  }
  const [type] = attribute.callee.named;
  return type?.kind === 'class' ? ownSelector(attribute, type) : undefined;
}

export function selectorsAmong(attributes: readonly Call[]): Selector[] {
  return attributes.flatMap((attribute) => selectorOf(attribute) ?? []);
}

/** An attribute without a template constrains each `[Route]` beside it. If there is none, it is a route itself. */
export function combined(all: readonly Selector[]): readonly Selector[] {
  const constraints = all.filter(({ methods, template }) => methods.length > 0 && template === undefined);
  const others = all.filter((selector) => !constraints.includes(selector));
  if (others.every(({ methods }) => methods.length > 0)) {
    return all.length > 0 ? all : [{ methods: [], template: undefined, attribute: undefined }];
  }
  const verbs = constraints.flatMap(({ methods }) => methods);
  return others.map((selector) => (selector.methods.length > 0 ? selector : { ...selector, methods: verbs }));
}
