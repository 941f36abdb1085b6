import type { Reference } from '../../facts/reference.ts';
import { lineageOf } from '../ancestry.ts';
import { valueOf } from '../evaluate.ts';
import type { FileLinking } from '../file-linking.ts';
import { withoutVariable } from '../generics.ts';
import { optionsOf } from '../value.ts';
import { channelsOf, putInto } from './slots.ts';

/** `error` and `change` are fired by everything; `doc:saved` is one event wherever it appears. */
const DISTINCTIVE_TOPIC = /[A-Za-z\d][^A-Za-z\d]+[A-Za-z]|[a-z][A-Z]/;

/** An event belongs to its emitter's class if that is the project's, else to the variable that holds the emitter. */
function channelsOfEvent(file: FileLinking, { place, text: topic }: Reference): string[] {
  const { linker, unit } = file;
  const owners = optionsOf(withoutVariable(linker, valueOf(linker, place, unit))).flatMap((emitter) => {
    if (emitter.kind === 'symbols') return emitter.entities.slice(0, 1);
    if (emitter.kind !== 'instance') return [];
    const types = lineageOf(linker, emitter).flatMap((type) => (type.kind === 'instance' ? [type.type] : []));
    return types.findLast((type) => type.kind === 'class' && !type.unit.isBuiltin) ?? emitter.type;
  });
  const projectOwners = owners.filter((owner) => !owner.unit.isBuiltin);
  if (projectOwners.length > 0) return projectOwners.map((owner) => `${owner.key}!${topic}`);
  const holders = channelsOf(file, place);
  if (DISTINCTIVE_TOPIC.test(topic)) holders.push('');
  return holders.map((holder) => `${holder}!${topic}`);
}

export function sendEvent(file: FileLinking, reference: Reference): void {
  const [symbol, reason] = [file.authorOf(reference), `event ${reference.text}`];
  for (const channel of channelsOfEvent(file, reference)) {
    // Without an emitter, only the event's name joins the two.
    file.ends.push({
      role: 'sends',
      channel,
      symbol,
      line: reference.line,
      reason,
      isInferred: channel.startsWith('!'),
    });
  }
}

export function receiveEvent(file: FileLinking, reference: Reference): void {
  putInto(file, channelsOfEvent(file, reference), reference.expr, reference.line);
}
