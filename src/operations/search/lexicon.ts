// How rules and queries are read into terms. It lies here because it joins what was taught with the ranker's words.
import { getOrCreate } from '../../base/collections.ts';
import { forEachWord, HAS_CHINESE, partsOfWord, stem } from '../../base/terms.ts';
import type * as Chinese from '../../code/retrieval/question/chinese.ts';
import { STOP_WORDS } from '../../code/retrieval/question/english.ts';
import { RuleIndex } from '../../tuning/rule-index.ts';
import type { Rule } from '../../tuning/rule.ts';
import { expandSynonyms, type Synonym } from '../../tuning/synonyms.ts';

const HAN_RUN = /[\u3400-\u9fff]+/g;
const MAX_REMEMBERED_CONDITIONS = 20_000;

const termsByCondition = new Map<string, readonly string[]>();

/** A query as the ranker and the rules see it. */
export interface QueryReading {
  english: string;
  /** The words that had synonyms. */
  taughtWords: string[];
  /** With those of synonyms and translations. */
  terms: Set<string>;
}

export class Lexicon {
  readonly #chinese: typeof Chinese | undefined;

  private constructor(chinese: typeof Chinese | undefined) {
    this.#chinese = chinese;
  }

  /** One that can read these texts and these rules' conditions. The Chinese terms are loaded only if need be. */
  static async for(texts: readonly string[], rules: readonly Rule[]): Promise<Lexicon> {
    const needsChinese = HAS_CHINESE.test(texts.join()) || RuleIndex.of(rules).hasChinese;
    return new Lexicon(needsChinese ? await import('../../code/retrieval/question/chinese.ts') : undefined);
  }

  /** The distinct terms of a text, each with a word that gives it. A known Chinese word counts as its usual English. */
  wordsOf(text: string): Map<string, string> {
    const words = new Map<string, string>();
    const withoutChinese = text.replace(HAN_RUN, (run) => {
      const english = this.#chinese!.wordsOf(run).map((word) => {
        const usual = this.#chinese!.glossary.get(word)?.[0];
        if (usual === undefined) words.set(word, word);
        return usual ?? '';
      });
      return ` ${english.join(' ')} `;
    });
    forEachWord(withoutChinese, (word) => {
      const parts = /^\d{3,4}$/.test(word) ? [word] : partsOfWord(word).filter((part) => /^\D./.test(part));
      for (const part of parts) if (!STOP_WORDS.has(part)) getOrCreate(words, stem(part), () => part);
    });
    return words;
  }

  readonly termsOf = (condition: string): readonly string[] => {
    if (termsByCondition.size >= MAX_REMEMBERED_CONDITIONS) termsByCondition.clear();
    return getOrCreate(termsByCondition, condition, () => [...this.wordsOf(condition).keys()]);
  };

  read(query: string, synonyms: readonly Synonym[]): QueryReading {
    const { text, found } = expandSynonyms(query, synonyms, this.#chinese?.glossary.keys() ?? []);
    const english = HAS_CHINESE.test(text) && this.#chinese ? this.#chinese.translate(text) : text;
    const readable = this.#chinese ? english : english.replace(HAN_RUN, ' ');
    const terms = new Set([...this.wordsOf(query).keys(), ...(english === query ? [] : this.wordsOf(readable).keys())]);
    return { english, taughtWords: found, terms };
  }

  /** The Chinese words of a query that neither the built-in terms nor these synonyms know. */
  unmappedWords(query: string, synonyms: readonly Synonym[]): string[] {
    const chinese = this.#chinese;
    if (!chinese) return [];
    const { found } = expandSynonyms(query, synonyms, chinese.glossary.keys());
    const rest = found.reduce((text, term) => text.replaceAll(term, ' '), query);
    const unmapped = (rest.match(HAN_RUN) ?? []).flatMap((run) => {
      const words: string[] = [];
      let isFragment = false;
      for (const word of chinese.wordsOf(run).filter((each) => !chinese.glossary.has(each))) {
        // The segmenter breaks a word that it doesn't know into characters.
        const goesOn: boolean = isFragment && word.length === 1 && run.includes(words.at(-1) + word);
        words.push(goesOn ? words.pop() + word : word);
        isFragment = word.length === 1;
      }
      return words;
    });
    return [...new Set(unmapped)].filter((word) => word.length > 1);
  }
}
