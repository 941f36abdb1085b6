import { GAP } from '../../code/retrieval/render.ts';
import type { Rule } from '../../tuning/rule.ts';
import { linesOfNotes } from '../notes/on-subjects.ts';
import { mostThatFit } from '../reply.ts';
import type { SearchResult } from './ranking.ts';

const MAX_ACTION_LENGTH = 300;
/** The lines about rules never crowd out the results. */
const RULES_SHARE = 0.25;

export interface SearchReply {
  results: SearchResult[];
  rules: Pick<Rule, 'rule_id' | 'status'>[];
  truncated: boolean;
}

/** A reply with what only its text shows. */
export interface SearchOutcome extends SearchReply {
  rules: Pick<Rule, 'rule_id' | 'status' | 'rule_action'>[];
  isLinked: boolean;
}

function renderResult(result: SearchResult, isLinked: boolean): string {
  const { project, file, start_line, end_line, kind, name, code } = result;
  const heading = `### ${isLinked ? `[${project}] ` : ''}${file}:${start_line}-${end_line} ${kind} ${name}`;
  const longestRun = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return [heading, ...linesOfNotes(result, name, Infinity), ...(code === '' ? [] : [fence, code, fence])].join('\n');
}

function renderRule({ rule_id, status, rule_action }: SearchOutcome['rules'][number]): string {
  const action = rule_action.replaceAll(/\s+/g, ' ').trim().slice(0, MAX_ACTION_LENGTH);
  return `Rule ${rule_id} (${status})${action ? `: ${action}` : ''}`;
}

export function asText({ results, rules, isLinked, truncated }: SearchOutcome): string {
  const nothing = truncated ? 'No result fits the budget.' : 'No results.';
  const shown = results.map((result) => renderResult(result, isLinked)).join('\n\n') || nothing;
  return [shown, rules.map(renderRule).join('\n')].filter(Boolean).join('\n\n');
}

export function asData({ results, rules, truncated }: SearchOutcome): SearchReply {
  return { results, rules: rules.map(({ rule_id, status }) => ({ rule_id, status })), truncated };
}

/** Cuts source from the last result upwards, and then whole results, until `render` gives at most `characters`. */
export function fitted(
  whole: SearchOutcome,
  characters: number,
  render: (outcome: SearchOutcome) => string,
): SearchOutcome {
  const fits = (outcome: SearchOutcome, room = characters): boolean => render(outcome).length <= room;
  if (fits(whole)) return whole;
  const withRules = (count: number): SearchOutcome => ({
    ...whole,
    rules: whole.rules.slice(0, count),
    truncated: true,
  });
  const outcome = withRules(
    mostThatFit(whole.rules.length, (count) => fits({ ...withRules(count), results: [] }, RULES_SHARE * characters)),
  );

  const sources = whole.results.map(({ code }) => code.split('\n'));
  const withLines = (count: number): SearchOutcome => {
    let left = count;
    const results = whole.results.map((result, at) => {
      const kept = sources[at]!.slice(0, left);
      left -= kept.length;
      const isPart = kept.length > 0 && kept.length < sources[at]!.length;
      return { ...result, code: [...kept, ...(isPart ? [GAP] : [])].join('\n') };
    });
    return { ...outcome, results };
  };
  const cut = withLines(mostThatFit(sources.flat().length, (count) => fits(withLines(count))));
  const withResults = (count: number): SearchOutcome => ({ ...cut, results: cut.results.slice(0, count) });
  return withResults(mostThatFit(cut.results.length, (count) => fits(withResults(count))));
}
