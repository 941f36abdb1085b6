import type { MergingFormat } from './project-file.ts';
import { isTextList, recordsIn } from './stored-file.ts';

export const RULE_TYPES = ['pattern', 'preference', 'constraint'] as const;
export const RULE_SCOPES = ['project', 'global'] as const;
export const RULE_STATUSES = ['observing', 'active', 'disabled'] as const;

/** Its fields are named as the tools and the files have them. */
export interface Rule {
  rule_id: string;
  rule_type: (typeof RULE_TYPES)[number];
  scope: (typeof RULE_SCOPES)[number];
  condition: string;
  rule_action: string;
  description: string;
  /** Paths, globs and symbols' names. */
  targets: string[];
  source: string;
  tags: string[];
  priority: number;
  status: (typeof RULE_STATUSES)[number];
  confidence: number;
  hits: number;
  verified: number;
  rejected: number;
  /** For a discovered rule, the ids of the questions that it was made from, and of those that gave it a verdict. */
  made_from?: string[];
  judged_by?: string[];
}

export interface RuleReport extends Omit<Rule, 'made_from' | 'judged_by'> {
  effective_confidence: number;
  accuracy: number | null;
}

export type NewRule = Pick<Rule, 'rule_type' | 'condition'> & Partial<Omit<Rule, 'rule_id'>>;

export const MIN_TERMS = 2;
const MIN_TERM_SHARE = 0.4;
const TARGETING_ACTION = /^\s*(?:boost|exclude)[\s:]+(.+)/is;

export const RULE_DEFAULTS: Omit<Rule, 'rule_id' | 'rule_type' | 'condition'> = {
  scope: 'project',
  rule_action: '',
  description: '',
  targets: [],
  source: 'manual',
  tags: [],
  priority: 0,
  status: 'observing',
  confidence: 0.8,
  hits: 0,
  verified: 0,
  rejected: 0,
};

/** The list after a leading `boost` or `exclude`. A comma inside a glob's braces separates nothing. */
export function targetsInAction(action: string): string[] {
  const items: string[] = TARGETING_ACTION.exec(action)?.[1]?.match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? [];
  return items.filter((item, at) => item !== 'and' || at === 0 || at === items.length - 1);
}

export function adviceOf({ rule_action }: Rule): string {
  return TARGETING_ACTION.test(rule_action) ? '' : rule_action.trim();
}

export function termsMatch(ruleTerms: readonly string[], queryTerms: ReadonlySet<string>): boolean {
  const held = ruleTerms.filter((term) => queryTerms.has(term)).length;
  return held >= MIN_TERMS && held / ruleTerms.length >= MIN_TERM_SHARE;
}

/** The two verdicts granted in advance keep one early rejection from halving it. */
export function effectiveConfidence({ confidence, verified, rejected }: Rule): number {
  return confidence * ((verified + 2) / (verified + rejected + 2));
}

export function reportOf(rule: Rule): RuleReport {
  const { made_from: _madeFrom, judged_by: _judgedBy, ...shown } = structuredClone(rule);
  const verdicts = rule.verified + rule.rejected;
  const accuracy = verdicts === 0 ? null : rule.verified / verdicts;
  return { ...shown, effective_confidence: effectiveConfidence(rule), accuracy };
}

function statusEarnedBy({ status, verified, rejected }: Rule): Rule['status'] {
  const verdicts = verified + rejected;
  const accuracy = verified / verdicts;
  if (verdicts >= 10 && accuracy < 0.3) return 'disabled';
  if (status === 'active' && verdicts >= 5 && accuracy < 0.5) return 'observing';
  if (status === 'observing' && verified >= 3 && accuracy >= 0.6) return 'active';
  return status;
}

export function withVerdict(rule: Rule, isCorrect: boolean): Rule {
  const counted = isCorrect ? { ...rule, verified: rule.verified + 1 } : { ...rule, rejected: rule.rejected + 1 };
  return { ...counted, status: statusEarnedBy(counted) };
}

const usesOf = ({ hits, verified, rejected }: Rule): number => hits + verified + rejected;

/** Whether a rule is to be disabled: it helps too seldom, or all its targets are among those that are `lost`. */
export function isSpent(rule: Rule, lost: ReadonlySet<string>, minHitRate: number, minUses: number): boolean {
  const { status, scope, targets, hits, verified } = rule;
  // A global rule's targets may be in any other project.
  const isStale = scope === 'project' && targets.length > 0 && targets.every((target) => lost.has(target));
  const helpsTooSeldom = usesOf(rule) >= minUses && (hits + verified) / usesOf(rule) < minHitRate;
  return status !== 'disabled' && (isStale || helpsTooSeldom);
}

const isText = (value: unknown): boolean => typeof value === 'string';
const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
const isAmong = (choices: readonly unknown[], value: unknown): boolean => choices.includes(value);

/** Written out, since a schema takes longer over a thousand rules than a query does. */
function isRule(rule: Partial<Record<keyof Rule, unknown>>): rule is Rule {
  const { confidence, made_from, judged_by } = rule;
  return (
    isText(rule.rule_id) &&
    isAmong(RULE_TYPES, rule.rule_type) &&
    isAmong(RULE_SCOPES, rule.scope) &&
    isAmong(RULE_STATUSES, rule.status) &&
    isText(rule.condition) &&
    isText(rule.rule_action) &&
    isTextList(rule.targets) &&
    Number.isFinite(rule.priority) &&
    typeof confidence === 'number' &&
    confidence >= 0 &&
    confidence <= 1 &&
    isCount(rule.hits) &&
    isCount(rule.verified) &&
    isCount(rule.rejected) &&
    (made_from === undefined || isTextList(made_from)) &&
    (judged_by === undefined || isTextList(judged_by))
  );
}

const wordingOf = ({ rule_type, condition, rule_action, targets }: Rule): string =>
  JSON.stringify([rule_type, condition, rule_action, targets.toSorted()]);

/** Of two records of one rule, that which was enabled or disabled stands, else that with more uses. */
function isBetterProven(a: Rule, b: Rule): boolean {
  return (Number(a.status !== 'observing') - Number(b.status !== 'observing') || usesOf(a) - usesOf(b)) > 0;
}

function mergeRules(first: readonly Rule[], second: readonly Rule[]): Rule[] {
  const merged = new Map(first.map((rule) => [rule.rule_id, rule]));
  for (const rule of second) {
    // A rule that says something else under the same id gets a new one.
    let rule_id = rule.rule_id;
    for (let ordinal = 2; wordingOf(merged.get(rule_id) ?? rule) !== wordingOf(rule); ordinal++) {
      rule_id = `${rule.rule_id}-${ordinal}`;
    }
    const twin = merged.get(rule_id);
    if (!twin || isBetterProven(rule, twin)) merged.set(rule_id, { ...rule, rule_id });
  }
  return [...merged.values()];
}

export const RULES_FORMAT: MergingFormat<readonly Rule[]> = {
  field: 'rules',
  empty: [],
  merge: mergeRules,
  parse: (value) =>
    recordsIn(value).map((written, at) => {
      // A rule that was written by hand may leave out whatever has a default.
      const isWhole = isRule(written) && 'tags' in written && 'source' in written && 'description' in written;
      const rule = isWhole ? written : { ...RULE_DEFAULTS, ...written };
      if (isWhole || isRule(rule)) return rule as Rule;
      throw new Error(`rule ${at + 1} lacks a field or has one of the wrong kind`);
    }),
};
