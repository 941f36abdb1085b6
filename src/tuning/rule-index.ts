import { append } from '../base/collections.ts';
import { HAS_CHINESE } from '../base/terms.ts';
import type { TermsOf } from './rule-set.ts';
import { MIN_TERMS, type Rule, termsMatch } from './rule.ts';

const indexes = new WeakMap<readonly Rule[], RuleIndex>();

/** Finds the rules that match a query, without reading all the conditions for each. */
export class RuleIndex {
  readonly hasChinese: boolean;
  readonly #rules: readonly Rule[];
  /** The positions of the rules that have each term. */
  #positions: Map<string, number[]> | undefined;
  #wasAsked = false;

  private constructor(rules: readonly Rule[]) {
    this.#rules = rules.filter(({ status }) => status !== 'disabled');
    this.hasChinese = HAS_CHINESE.test(rules.map(({ condition }) => condition).join());
  }

  static of(rules: readonly Rule[]): RuleIndex {
    const index = indexes.get(rules) ?? new RuleIndex(rules);
    indexes.set(rules, index);
    return index;
  }

  /** Those that match and aren't disabled, in their order. */
  matching(terms: ReadonlySet<string>, termsOf: TermsOf): Rule[] {
    // A command asks once, and stemming every condition would take longer than its query.
    const candidates = this.#wasAsked ? this.#byTerms(terms, termsOf) : this.#bySpelling(terms);
    this.#wasAsked = true;
    return candidates.filter(({ condition }) => termsMatch(termsOf(condition), terms));
  }

  /** A word starts with all but the last letter of its stem, or two of a long one. A Chinese one may stand for any term. */
  #bySpelling(terms: ReadonlySet<string>): Rule[] {
    if (terms.size < MIN_TERMS) return [];
    const starts = [...terms].map((term) => term.slice(0, Math.max(2, term.length - (term.length > 5 ? 2 : 1))));
    // Terms hold only letters and digits.
    const start = `(?:${starts.join('|')})`;
    const twoStarts = new RegExp(`${start}.*${start}|${HAS_CHINESE.source}`, 'is');
    return this.#rules.filter(({ condition }) => twoStarts.test(condition));
  }

  #byTerms(terms: ReadonlySet<string>, termsOf: TermsOf): Rule[] {
    if (!this.#positions) {
      const positions = (this.#positions = new Map());
      this.#rules.forEach(({ condition }, at) => termsOf(condition).forEach((term) => append(positions, term, at)));
    }
    const held = [...terms].flatMap((term) => this.#positions!.get(term) ?? []).toSorted((a, b) => a - b);
    const repeated = held.filter((position, at) => position === held[at + MIN_TERMS - 1]);
    return [...new Set(repeated)].map((position) => this.#rules[position]!);
  }
}
