import { searchTexts } from '../../base/regex-search.ts';
import { argumentError, excerpt } from '../errors.ts';
import type { Budget } from './budget.ts';

const CACHED_PATTERNS = 256;
/** A match that can't take more steps than this is run directly, since a timeout costs a thread for each call. */
const SAFE_STEPS = 1e8;
const STEPS_PER_TICK = 1e5;

interface Matcher {
  regex: RegExp;
  /** Backtracking takes at most `choices × (length + 1) ** loops` steps. */
  choices: number;
  loops: number;
}

const matchers = new Map<string, Matcher>();

function tryCompile(source: string, flags: string): RegExp | undefined {
  try {
    // The pattern is compiled alone first, so that a stray bracket in it can't close the group around it.
    const { source: checked } = new RegExp(source, flags);
    return new RegExp(`(?:${checked})(?![^])`, `${flags}y`);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function compile(pattern: string): Matcher {
  const [prefix = '', flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const source = pattern.slice(prefix.length);
  // Unicode mode refuses needless escapes such as `\-`, which Cypher allows.
  const regex = tryCompile(source, `${flags}u`) ?? tryCompile(source, flags);
  if (!regex) throw argumentError(`${excerpt(pattern)} is not a regular expression.`);
  const count = (marks: RegExp): number => source.match(marks)?.length ?? 0;
  const loops = /\)[*+{]/.test(source) ? Infinity : count(/[*+{]|\\[1-9k]/g);
  return { regex, choices: source.length * 2 ** count(/[|?]/g), loops };
}

/** Cypher's `=~`: whether the pattern matches the whole text. */
export function matchesWhole(text: string, pattern: string, budget: Budget): boolean {
  let matcher = matchers.get(pattern);
  if (!matcher) {
    if (matchers.size >= CACHED_PATTERNS) matchers.clear();
    matchers.set(pattern, (matcher = compile(pattern)));
  }
  const { regex, choices, loops } = matcher;
  const steps = choices * (text.length + 2) ** loops;
  budget.tick(Math.min(steps, SAFE_STEPS) / STEPS_PER_TICK);
  regex.lastIndex = 0;
  return steps <= SAFE_STEPS ? regex.test(text) : searchTexts(regex, [text], () => budget.check())[0] === 1;
}
