/** Texts as far as the code spells them out. */
import type { Term } from './term.ts';

/** Stands for a part that is only known at run time. */
export const HOLE = '\0';

const MAX_ALTERNATIVES = 8;
const UNKNOWN_TEXT: readonly string[] = [HOLE];

export const isExact = (text: string): boolean => !text.includes(HOLE);

export const withoutHoles = (text: string): string => text.replaceAll(HOLE, '');

function distinct(texts: readonly string[]): readonly string[] {
  return texts.length < 2 ? texts : [...new Set(texts)].slice(0, MAX_ALTERNATIVES);
}

/** Each way to take one text of each part. */
export function combinations(parts: readonly (readonly string[])[], separator = ''): readonly string[] {
  let all = parts[0] ?? [''];
  for (let i = 1; i < parts.length; i++) {
    const longer: string[] = [];
    for (const head of all) for (const tail of parts[i]!) longer.push(head + separator + tail);
    all = distinct(longer);
  }
  return all.map((text) => text.replaceAll(HOLE + HOLE, HOLE));
}

function textsOfCall(term: Term): readonly string[] | undefined {
  const call = term.ownCall;
  if (!call) return undefined;
  const { rulebook } = term.place;
  for (const { model, rule } of rulebook.named('text', call.name)) {
    const texts = rulebook.appliesTo(model, call) ? rule.run(call) : undefined;
    if (texts?.length) return texts;
  }
  return undefined;
}

function textsOfJoined(term: Term): readonly string[] {
  return combinations(term.expr.operands.map((part) => textsOf(term.part(part))));
}

export function textsOf(term: Term): readonly string[] {
  const { op, text } = term.expr;
  if (op === 'literal') return [text];
  if (term.place.budget.steps-- <= 0) return UNKNOWN_TEXT;
  if (op === 'joined') return textsOfJoined(term);
  const all = textsOfCall(term) ?? (term.steps.length === 1 ? textsOf(term.steps[0]!) : term.steps.flatMap(textsOf));
  if (all.length < 2) return all.length === 1 ? all : UNKNOWN_TEXT;
  const known = all.filter((option) => option !== HOLE);
  // An empty text beside an unknown one is only a default.
  const isTelling = known.length === all.length || known.some((option) => option !== '');
  return isTelling && known.length > 0 ? distinct(known) : UNKNOWN_TEXT;
}
