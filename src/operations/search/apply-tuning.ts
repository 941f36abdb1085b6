import { existsSync } from 'node:fs';
import { warn } from '../../base/checkpoint.ts';
import { pathInside } from '../../code/files/written-path.ts';
import { chunksWith } from '../../code/retrieval/candidates/occurrences.ts';
import type { Directive } from '../../code/retrieval/steering.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { type Config, valueIn } from '../../tuning/config.ts';
import { RuleIndex } from '../../tuning/rule-index.ts';
import { byPriority } from '../../tuning/rule-set.ts';
import { adviceOf, effectiveConfidence, type Rule } from '../../tuning/rule.ts';
import type { Synonym } from '../../tuning/synonyms.ts';
import type { Tuning } from '../../tuning/tuning.ts';
import type { Context } from '../context.ts';
import { failureOf } from '../failure.ts';
import { tuningAt } from '../rules/tuning-of.ts';
import { configOf } from '../settings.ts';
import { Lexicon } from './lexicon.ts';
import { sourcesOf } from './sources.ts';
import type { TunedQuery, QueriedProject } from './tuned-query.ts';

const EFFECTS = { pattern: 'bring', preference: 'prefer', constraint: 'hide' } as const;
const MAX_UNKNOWN_WORDS = 200;

/** What stays the same from one query to the next. */
export interface SearchSetup {
  lexicon: Lexicon;
  synonyms: readonly Synonym[];
  config: Config;
  sources: QueriedProject[];
  /** Files in the project that list questions or conditions. They match those perfectly, and answer none. */
  hiddenFiles: string[];
}

function directiveOf(rule: Rule): Directive {
  return { effect: EFFECTS[rule.rule_type], targets: rule.targets, strength: effectiveConfidence(rule) };
}

/** Those of these files that exist inside the project, by their paths in it. */
export function pathsWithin(root: string, files: readonly string[]): string[] {
  return files.flatMap((file) => (existsSync(file) && pathInside(root, file)) || []);
}

export async function searchSetupFor(
  context: Context,
  tuning: Tuning,
  queries: readonly string[],
  rules: readonly Rule[],
  snapshot?: number,
): Promise<SearchSetup> {
  return {
    lexicon: await Lexicon.for(queries, rules),
    synonyms: tuning.allSynonyms(),
    config: configOf(context.settings, tuning.config.content),
    sources: await sourcesOf(context, tuning, snapshot),
    hiddenFiles: pathsWithin(tuning.root, tuning.paths),
  };
}

export function applyTuning(query: string, allRules: readonly Rule[], setup: SearchSetup): TunedQuery {
  const { lexicon, synonyms, config, sources, hiddenFiles } = setup;
  const reading = lexicon.read(query, synonyms);
  const rules = byPriority(RuleIndex.of(allRules).matching(reading.terms, lexicon.termsOf));
  const active = rules.filter(({ status }) => status === 'active');
  const directives = active.filter(({ targets }) => targets.length > 0).map(directiveOf);
  if (hiddenFiles.length > 0) directives.push({ effect: 'hide', targets: hiddenFiles, strength: 1 });
  const guidance = { directives, taughtWords: reading.taughtWords, hops: valueIn(config, 'max_hops'), asTyped: query };
  const advice = active.filter(adviceOf).map((rule) => `Rule ${rule.rule_id}: ${adviceOf(rule)}`);
  return { query, english: reading.english, guidance, config, rules, advice, sources };
}

export function occursIn(graph: CodeGraph, word: string): boolean {
  return chunksWith(graph, word).length > 0;
}

/** Notes the words that `synonym_discover` will offer. The search goes on if they can't be saved. */
async function noteUnknownWords(
  tuning: Tuning,
  query: string,
  { lexicon, synonyms, sources }: SearchSetup,
): Promise<void> {
  let unknown = lexicon.unmappedWords(query, synonyms);
  for (const source of sources) {
    if (unknown.length === 0) return;
    unknown = (await source.read((graph) => unknown.filter((word) => !occursIn(graph, word)))) ?? unknown;
  }
  if (unknown.length === 0) return;
  await tuning.unknownWords
    .update((words) => [...words, ...unknown].slice(-MAX_UNKNOWN_WORDS))
    .catch((error: unknown) => warn(`Unknown words were not noted: ${failureOf(error).message}`));
}

export async function applyStoredTuning(
  context: Context,
  root: string,
  query: string,
  snapshot: number | undefined,
): Promise<TunedQuery> {
  const tuning = await tuningAt(context.settings, root);
  const rules = tuning.allRules();
  const setup = await searchSetupFor(context, tuning, [query], rules, snapshot);
  if (!context.settings.readOnly) await noteUnknownWords(tuning, query, setup);
  return applyTuning(query, rules, setup);
}
