/** Finds the plain requests of a script that stands in a template, whose own code keeps a parser from reading it. */
import type { Span } from './elements.ts';

export interface ScriptRequest {
  /** Between the quotes. */
  address: Span;
  /** Whether more is added to the address with `+`. */
  isOpenEnded: boolean;
  /** Empty if the call doesn't say. */
  method: string;
}

const REQUEST =
  /(?:\bfetch\(|(?:\$|\bjQuery|\baxios)\.(get|post|put|patch|delete)(?:JSON)?\(|\burl\s*:)\s*(['"`])(?=\/\w)/g;
const METHOD = /\b(?:method|type)['"]?\s*:\s*['"](GET|POST|PUT|PATCH|DELETE)['"]/i;
/** How far a call's options may stand from its address. */
const REACH = 300;

/** `text` has the template's code blanked, so that its quotes end no string. */
export function scriptRequestsIn(text: string, { start, end }: Span): ScriptRequest[] {
  const script = text.slice(start, end);
  return [...script.matchAll(REQUEST)].flatMap(({ 0: opening, 1: verb, 2: quote, index }) => {
    const from = index + opening.length;
    const length = script.slice(from, from + REACH).indexOf(quote!);
    if (length < 0) return [];
    const after = script.slice(from + length + 1, from + length + REACH).split(/;|\bfetch\(|\burl\s*:/)[0]!;
    const before = opening.startsWith('url')
      ? script
          .slice(Math.max(0, index - REACH), index)
          .split('{')
          .at(-1)!
      : '';
    return {
      address: { start: start + from, end: start + from + length },
      isOpenEnded: /^\s*\+/.test(after),
      method: verb ?? METHOD.exec(before + after)?.[1] ?? '',
    };
  });
}
