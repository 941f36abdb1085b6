import { SIGNAL } from '../../../languages/c/conventions.ts';
import { definitionsOf } from '../../../linker/callees.ts';
import type { Entity } from '../../../linker/unit.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';

const channelOf = ({ key }: Definition): string => `signal:${key}`;

const pointee = (term: Term): Term => (term.expr.op === 'builtin' ? term.part(term.expr.operands[0]) : term);

/** `&Class::method`, perhaps inside `qOverload<…>(…)`, or `SLOT(method(…))` on the object before it. */
function methodsNamedBy(term: Term, object: Term): Definition[] {
  const call = term.ownCall;
  if (!call) return pointee(term).named;
  if (call.name !== 'SIGNAL' && call.name !== 'SLOT') return pointee(call.arg(0)).named;
  const name = call.arg(0).ownCall?.name ?? '';
  const [held] = object.types;
  const type = held?.definition ?? held?.args[0]?.definition;
  return type?.lineage.map((owner) => owner.ownMembers(name)).find(({ length }) => length > 0) ?? [];
}

/** A method's definition may stand in another file than its prototype. */
function bodiesOf(methods: readonly Definition[], { place: { linker, unit } }: Site): Entity[] {
  return methods.filter(({ entity }) => entity.isFunction).flatMap(({ entity }) => definitionsOf(linker, entity, unit));
}

function connect(site: Site, out: Halves): void {
  const { args } = site;
  if (args.length < 3) return;
  const hasContext = args.length > 3 && !args[2]!.isLambda && !args[3]!.name.endsWith('Connection');
  const slot = args[hasContext ? 3 : 2]!;
  const receiver = hasContext ? args[2]! : site.receiver;
  const own =
    site.author.owner?.lineage.flatMap((type) => type.ownMembers(slot.ownCall?.arg(0).ownCall?.name ?? '')) ?? [];
  const slots = slot.isLambda
    ? slot
    : bodiesOf(receiver.exists || !slot.ownCall ? methodsNamedBy(slot, receiver) : own, site);
  const signals = methodsNamedBy(args[1]!, args[0]!).filter((method) => method.annotation([SIGNAL]));
  for (const signal of signals) out.receive(channelOf(signal), slots, { name: `${signal.name} slot` });
  // Qt's own signals are emitted out of sight, so their slots count for whoever connects them.
  if (signals.length === 0 && slot.ownCall) out.dispatch(slots, 'callback');
}

export const qt: Model = defineModel({
  rules: [
    {
      on: 'annotation',
      names: [SIGNAL],
      run: ({ author }, out) => out.send(channelOf(author), `event ${author.name}`),
    },
    { on: 'call', names: ['connect'], run: connect },
    {
      // A form connects `on_button_clicked` by its name.
      on: 'declaration',
      kinds: ['method'],
      names: /^on_\w+_[a-z]\w*$/,
      run: (slot, out) => slot.owner?.asType.isA(/^Q[A-Z]/) && out.entry(slot),
    },
  ],
});
