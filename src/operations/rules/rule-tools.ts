import { isAbsolute } from 'node:path';
import * as z from 'zod';
import { ClewError } from '../../base/errors.ts';
import { globMatcher } from '../../base/glob.ts';
import { pathInside } from '../../code/files/written-path.ts';
import { isGlob, regionsOf } from '../../code/retrieval/targets.ts';
import { byPriority, conflictsOf, ruleFor } from '../../tuning/rule-set.ts';
import {
  isSpent,
  MIN_TERMS,
  reportOf,
  type Rule,
  RULE_DEFAULTS,
  RULE_SCOPES,
  RULE_STATUSES,
  RULE_TYPES,
  targetsInAction,
  withVerdict,
} from '../../tuning/rule.ts';
import { refuseDamaged } from '../../tuning/stored-file.ts';
import type { Tuning } from '../../tuning/tuning.ts';
import type { Context } from '../context.ts';
import { linesOr } from '../lines.ts';
import { defineOperation } from '../operation.ts';
import { Lexicon } from '../search/lexicon.ts';
import { sourcesOf, whyUnreachable } from '../search/sources.ts';
import { idInput, listInput, textInput } from './inputs.ts';
import { asJson, asJsonCutting } from './json-reply.ts';
import { addedRuleLines, ruleLines } from './rule-lines.ts';
import { tuningOf } from './tuning-of.ts';

/** With the other limits, this keeps one rule within a reply. */
const MAX_LISTS_LENGTH = 16_000;

const ruleId = z.object({ rule_id: idInput.meta({ help: 'As the list of rules gives it' }) });
const fraction = z.number().min(0).max(1);
const plainNumber = (help: string): z.GlobalMeta => ({ help, listedAs: { type: 'number' } });
const plainText = (help: string): z.GlobalMeta => ({ help, listedAs: { type: 'string' } });

export const rulesList = defineOperation({
  name: 'rules_list',
  summary: 'List retrieval rules',
  input: z.object({
    rule_type: z.enum(RULE_TYPES).optional().meta(plainText('Only rules of this type')),
    scope: z.enum(RULE_SCOPES).optional().meta(plainText('Only rules of this scope')),
    status: z.enum(RULE_STATUSES).optional().meta(plainText('Without it, all but the disabled')),
    min_confidence: fraction.default(0).meta(plainNumber('The least effective confidence')),
  }),
  async run({ rule_type, scope, status, min_confidence }, context) {
    const tuning = await tuningOf(context);
    const rules = byPriority(tuning.allRules())
      .map(reportOf)
      .filter((rule) => rule.rule_type === (rule_type ?? rule.rule_type) && rule.scope === (scope ?? rule.scope))
      .filter((rule) => (status === undefined ? rule.status !== 'disabled' : rule.status === status))
      .filter((rule) => rule.effective_confidence >= min_confidence);
    const warnings = tuning.ruleFiles.flatMap(({ problem }) => problem ?? []);
    return { count: rules.length, rules, ...(warnings.length > 0 && { warnings }) };
  },
  render: asJsonCutting('rules'),
  command: { usage: 'rules list', lines: ({ rules }) => linesOr(rules.flatMap(ruleLines), 'No rules.') },
});

/** One spelling for a path, so that the same target is seen to be the same. */
function plainTarget(target: string, root: string): string {
  if (isGlob(target)) globMatcher(target);
  const path = (isAbsolute(target) && pathInside(root, target)) || target;
  return (/\.\w+$|\//.test(path) ? path.replaceAll('\\', '/') : path).replace(/^\.\/(?=.)/, '');
}

export const rulesAdd = defineOperation({
  name: 'rules_add',
  summary: 'For queries like condition, boost or (constraint) hide files or symbols',
  writes: true,
  order: ['rule_type', 'condition'],
  input: z.object({
    rule_type: z.enum(RULE_TYPES).meta({ help: 'Whether the targets are brought in, lifted if found, or hidden' }),
    condition: textInput(2000).meta({ help: 'Words of the queries that it is for, two at least' }),
    rule_action: textInput(2000).optional().meta({ help: 'Advice to print, or "boost" or "exclude" and more targets' }),
    related_files: listInput.optional().meta({ help: 'The targets: paths, folders, globs and symbols' }),
    description: textInput(2000).optional().meta({ help: 'Kept with the rule, to no effect' }),
    tags: listInput.optional().meta({ help: 'Kept with the rule, to no effect' }),
    scope: z.enum(RULE_SCOPES).default(RULE_DEFAULTS.scope).meta(plainText('A global rule holds in every project')),
    confidence: fraction.default(RULE_DEFAULTS.confidence).meta(plainNumber('The strength of its boost')),
    source: idInput.default(RULE_DEFAULTS.source).meta(plainText('Who made it. Discovery says "auto"')),
    priority: z.number().default(RULE_DEFAULTS.priority).meta(plainNumber('Higher ones are listed and printed first')),
  }),
  async run({ related_files = [], rule_action = '', description = '', tags = [], ...given }, context) {
    const tuning = await tuningOf(context);
    const { termsOf } = await Lexicon.for([given.condition], tuning.allRules());
    if (termsOf(given.condition).length < MIN_TERMS) {
      const message = `A condition needs ${MIN_TERMS} distinct words besides the likes of "how" and "the", such as "refund policy".`;
      throw new ClewError('INVALID_ARGUMENT', message);
    }
    const written = [...related_files, ...targetsInAction(rule_action)];
    const targets = [...new Set(written.map((target) => plainTarget(target, tuning.root)))];
    if (asJson([targets, tags]).length > MAX_LISTS_LENGTH) {
      throw new ClewError('LIMIT', `A rule's targets and tags may have ${MAX_LISTS_LENGTH} characters. Use a glob.`);
    }
    const unknown = given.scope === 'global' ? [] : [...(await lostTargets(context, tuning, targets))];
    const wanted = { ...given, rule_action, description, tags, targets };
    const file = given.scope === 'global' ? tuning.globalRules : tuning.rules;
    const sharedRules = tuning.ruleFiles.flatMap((other) => (other === file ? [] : other.content));
    const saved = await file.update((rules) => {
      const known = [...rules, ...sharedRules];
      const rule = ruleFor(known, wanted, termsOf);
      return known.includes(rule) ? rules : [...rules, rule];
    });
    const all = [...saved, ...sharedRules];
    const rule = ruleFor(all, wanted, termsOf);
    return {
      ...reportOf(rule),
      conflicts: conflictsOf(rule, all, termsOf).map(({ rule_id }) => rule_id),
      ...(unknown.length > 0 && { warnings: [`No indexed file or symbol matches ${unknown.join(', ')}.`] }),
    };
  },
  render: asJson,
  command: {
    usage: 'rules add <rule-type> <condition> <related-files...>',
    summary: 'Add a pattern, a preference or a constraint, for queries with the words of the condition',
    switches: [{ flag: '--global', help: 'Use it in every project', gives: { scope: 'global' } }],
    lines: addedRuleLines,
  },
});

async function change(
  context: Context,
  id: string,
  edit: (rule: Rule) => Rule | undefined,
): Promise<ReturnType<typeof reportOf>> {
  return reportOf(await (await tuningOf(context)).changeRule(id, edit));
}

export const rulesApply = defineOperation({
  name: 'rules_apply',
  summary: 'Count a use of a rule',
  writes: true,
  input: ruleId,
  run: ({ rule_id }, context) => change(context, rule_id, (rule) => ({ ...rule, hits: rule.hits + 1 })),
  render: asJson,
  command: { usage: 'rules apply <rule-id>', lines: ruleLines },
});

export const rulesVerify = defineOperation({
  name: 'rules_verify',
  summary: 'Judge a rule; 3 correct activate it',
  writes: true,
  input: ruleId.extend({ correct: z.boolean().default(true).meta({ help: 'Whether the rule was right' }) }),
  run: ({ rule_id, correct }, context) => change(context, rule_id, (rule) => withVerdict(rule, correct)),
  render: asJson,
  command: {
    usage: 'rules verify <rule-id>',
    summary: 'Say that a rule was right. After three times it is active',
    switches: [{ flag: '--wrong', help: 'Say that it was wrong instead', gives: { correct: false } }],
    lines: ruleLines,
  },
});

export const rulesEnable = defineOperation({
  name: 'rules_enable',
  summary: 'Make a rule active, with its counters at zero',
  tool: false,
  writes: true,
  input: ruleId,
  run: ({ rule_id }, context) =>
    change(context, rule_id, (rule) => ({ ...rule, status: 'active', hits: 0, verified: 0, rejected: 0 })),
  render: asJson,
  command: { usage: 'rules enable <rule-id>', lines: ruleLines },
});

export const rulesDisable = defineOperation({
  name: 'rules_disable',
  summary: 'Disable a rule',
  tool: false,
  writes: true,
  input: ruleId,
  run: ({ rule_id }, context) => change(context, rule_id, (rule) => ({ ...rule, status: 'disabled' })),
  render: asJson,
  command: { usage: 'rules disable <rule-id>', lines: ruleLines },
});

export const rulesRemove = defineOperation({
  name: 'rules_remove',
  summary: 'Remove a rule',
  tool: false,
  writes: true,
  input: ruleId,
  run: ({ rule_id }, context) => change(context, rule_id, () => undefined),
  render: asJson,
  command: { usage: 'rules rm <rule-id>', lines: ({ rule_id }) => [`Removed ${rule_id}.`] },
});

/** The targets that no searched project has. While one of those is out of reach, none counts as lost. */
async function lostTargets(context: Context, tuning: Tuning, targets: readonly string[]): Promise<Set<string>> {
  if (tuning.links.some(({ scope }) => whyUnreachable(scope))) return new Set();
  let lost = [...new Set(targets)];
  for (const source of await sourcesOf(context, tuning)) {
    lost = (await source.read((graph) => lost.filter((target) => regionsOf(graph, target).length === 0))) ?? [];
  }
  return new Set(lost);
}

export const rulesPrune = defineOperation({
  name: 'rules_prune',
  summary: 'Disable stale or unhelpful rules',
  writes: true,
  input: z.object({
    min_hit_rate: fraction.default(0.1).meta(plainNumber('The least share of its uses in which a rule must help')),
    min_uses: z.int().min(0).default(5).meta(plainNumber('The uses that it gets before that counts')),
  }),
  async run({ min_hit_rate, min_uses }, context) {
    const tuning = await tuningOf(context);
    refuseDamaged(tuning.rules, tuning.globalRules);
    const lost = await lostTargets(
      context,
      tuning,
      tuning.rules.content.flatMap(({ targets }) => targets),
    );
    const isPruned = (rule: Rule): boolean => isSpent(rule, lost, min_hit_rate, min_uses);
    const pruned: string[] = [];
    for (const file of [tuning.rules, tuning.globalRules].filter(({ content }) => content.some(isPruned))) {
      await file.update((rules) => {
        pruned.push(...rules.filter(isPruned).map(({ rule_id }) => rule_id));
        return rules.map((rule) => (isPruned(rule) ? { ...rule, status: 'disabled' } : rule));
      });
    }
    return { pruned, remaining: tuning.allRules().filter(({ status }) => status !== 'disabled').length };
  },
  render: asJsonCutting('pruned'),
  command: { usage: 'rules prune', lines: ({ pruned }) => [`Disabled ${pruned.join(', ') || 'no rule'}.`] },
});
