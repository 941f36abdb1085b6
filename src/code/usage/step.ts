import type { Part } from './inventory.ts';

/** What a link from one node to another says. */
export interface Step {
  /** Why the link may not hold. A certain one has none. */
  doubt?: () => string;
  /** It adds nothing to a test's distance. */
  isFree?: true;
}

export const CERTAIN: Step = {};
export const FREE: Step = { isFree: true };

export function nameOfPart({ symbol }: Part): string {
  return symbol.kind === 'file' ? symbol.file : symbol.qualifiedName;
}

export function namedAt({ symbol }: Part, text: string, line: number): Step {
  return { doubt: () => `"${text}" is named at ${symbol.file}:${line}` };
}

/** A doubt about a part, which `predicate` states. */
export function doubtOf(part: Part, predicate: string): Step {
  return { doubt: () => `${nameOfPart(part)} ${predicate}` };
}
