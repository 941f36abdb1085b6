import * as z from 'zod';
import { compareText, groupBy } from '../../base/collections.ts';
import { ClewError } from '../../base/errors.ts';
import { expandSynonyms, isSameTerm, withSynonym } from '../../tuning/synonyms.ts';
import { inColumns, linesOr } from '../lines.ts';
import { defineOperation } from '../operation.ts';
import { idInput, listInput } from '../rules/inputs.ts';
import { asJson, asJsonCutting } from '../rules/json-reply.ts';
import { tuningOf } from '../rules/tuning-of.ts';
import { occursIn } from '../search/apply-tuning.ts';

// The tools keep the names `cn_term` and `en_terms`, which programs rely on. Commands show the aliases.
const termInput = idInput.meta({ alias: 'term', help: 'A word or phrase of questions, in any language' });

const mappingLine = (term: string, words: readonly string[]): string => `${term} → ${words.join(', ')}`;

export const synonymAdd = defineOperation({
  name: 'synonym_add',
  summary: 'Map a term in any language to the words that the code uses',
  writes: true,
  order: ['cn_term', 'en_terms'],
  input: z.object({
    cn_term: termInput,
    en_terms: listInput.meta({ alias: 'words', help: "The code's words for it" }),
  }),
  async run({ cn_term, en_terms }, context) {
    if (en_terms.length === 0)
      throw new ClewError('INVALID_ARGUMENT', 'The list of words is empty. Give at least one.');
    let added: string[] = [];
    await (
      await tuningOf(context)
    ).synonyms.update((synonyms) => {
      const known = synonyms.find((synonym) => isSameTerm(synonym.cn_term, cn_term));
      added = en_terms.filter((word) => !known?.en_terms.includes(word));
      return withSynonym(synonyms, { cn_term, en_terms });
    });
    return { cn_term, added };
  },
  render: asJsonCutting('added'),
  command: {
    usage: 'synonyms add <term> <words...>',
    lines: ({ cn_term: term, added }) => [
      added.length > 0 ? mappingLine(term, added) : `${term} has these synonyms already.`,
    ],
  },
});

export const synonymDiscover = defineOperation({
  name: 'synonym_discover',
  summary: 'Chinese words of recent queries that have no mapping and no match',
  input: z.object({ top_k: z.int().min(1).default(10).meta({ help: 'The most words to list' }) }),
  async run({ top_k }, context) {
    const tuning = await tuningOf(context);
    const synonyms = tuning.allSynonyms();
    const unmapped = tuning.unknownWords.content.filter(
      (word) => expandSynonyms(word, synonyms, []).found.length === 0,
    );
    const unknown = await context.read((graph) => unmapped.filter((word) => !occursIn(graph, word)));
    const candidates = [...groupBy(unknown, (word) => word)]
      .map(([cn, times]) => ({ cn, freq: times.length }))
      .toSorted((a, b) => b.freq - a.freq || compareText(a.cn, b.cn))
      .slice(0, top_k);
    return { count: candidates.length, candidates };
  },
  render: asJsonCutting('candidates'),
  command: {
    usage: 'synonyms discover',
    lines: ({ candidates }) =>
      linesOr(inColumns(candidates.map(({ cn, freq }) => [cn, String(freq)])), 'No unknown words.'),
  },
});

export const synonymList = defineOperation({
  name: 'synonym_list',
  summary: 'List the synonyms that were added',
  tool: false,
  input: z.object({}),
  async run(_input, context) {
    const tuning = await tuningOf(context);
    const { problem } = tuning.synonyms;
    const synonyms = structuredClone(tuning.allSynonyms());
    return { count: synonyms.length, synonyms, ...(problem !== undefined && { warnings: [problem] }) };
  },
  render: asJson,
  command: {
    usage: 'synonyms list',
    lines: ({ synonyms }) =>
      linesOr(
        synonyms.map(({ cn_term, en_terms }) => mappingLine(cn_term, en_terms)),
        'No synonyms.',
      ),
  },
});

export const synonymRemove = defineOperation({
  name: 'synonym_remove',
  summary: "Remove a term's synonyms",
  tool: false,
  writes: true,
  input: z.object({ cn_term: termInput }),
  async run({ cn_term }, context) {
    await (
      await tuningOf(context)
    ).synonyms.update((synonyms) => {
      const kept = synonyms.filter((synonym) => !isSameTerm(synonym.cn_term, cn_term));
      if (kept.length < synonyms.length) return kept;
      throw new ClewError('NOT_FOUND', `"${cn_term}" has no synonyms here. "clew synonyms list" gives the terms.`);
    });
    return { removed: cn_term };
  },
  render: asJson,
  command: { usage: 'synonyms rm <term>', lines: ({ removed }) => [`Removed ${removed}.`] },
});
