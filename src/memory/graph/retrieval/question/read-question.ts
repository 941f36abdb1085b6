// A word may have several senses: "blocked" is a status, and a form of BLOCKS. So the likeliest ways to take all the
// words are each built into a reading, and the one that best fits the graph is chosen.
import { checkpoint } from '../../../../base/checkpoint.ts';
import type { Snapshot } from '../../store/snapshot.ts';
import { isFoundIn } from '../search.ts';
import { treeOf } from './clauses.ts';
import { GraphShape } from './graph-shape.ts';
import { phrasesOf } from './phrases.ts';
import type { Findings, Reading } from './reading.ts';
import { SchemaWords } from './schema-words.ts';
import { mentionsIn, type Mention, type Vocabulary } from './senses.ts';
import { StoredValues } from './stored-values.ts';
import { isSmall, wordsOf } from './words.ts';

const MOST_READINGS = 64;
/** A long text has few senses to choose from, and each way through it is dear. */
const MOST_MENTIONS = 4000;

const NEXT_QUESTION = /(?<=\?) (?=(?:and )?(?:who|what|which|where|how)\b)/i;

interface Choice {
  mentions: Mention[];
  cost: number;
}

/** The cheapest first. */
function choicesAmong(starts: readonly Mention[][]): Choice[] {
  const width = Math.max(1, Math.min(MOST_READINGS, Math.floor(MOST_MENTIONS / starts.length)));
  const best = (choices: Choice[] = []): Choice[] => choices.toSorted((a, b) => a.cost - b.cost).slice(0, width);
  const upTo = new Map<number, Choice[]>([[0, [{ mentions: [], cost: 0 }]]]);
  starts.forEach((mentions, at) => {
    const choices = best(upTo.get(at));
    upTo.delete(at);
    for (const mention of mentions) {
      const longer = choices.map((choice) => ({
        mentions: [...choice.mentions, mention],
        cost: choice.cost + mention.cost,
      }));
      upTo.set(at + mention.length, [...(upTo.get(at + mention.length) ?? []), ...longer]);
    }
  });
  return best(upTo.get(starts.length));
}

/** One word with no other sense, or several with capitals. */
function mayBeName(text: string, schema: SchemaWords): boolean {
  const words = wordsOf(text);
  if (words.length > 1) return words.every((word) => /^\p{Lu}/u.test(word.text));
  return !words.some(isSmall) && schema.labels(text).length + schema.verbs(text).length === 0;
}

export class QuestionReader {
  readonly shape: GraphShape;
  readonly #vocabulary: Vocabulary;

  constructor(snapshot: Snapshot) {
    this.shape = new GraphShape(snapshot);
    const schema = new SchemaWords(this.shape.labels, this.shape.types.keys());
    this.#vocabulary = {
      schema,
      values: new StoredValues(snapshot, (text) => mayBeName(text, schema)),
      isFound: (word) => isFoundIn(snapshot, word),
    };
  }

  /** With `prefersValues`, "about billing" means the node of that name, and not the word. */
  read(question: string, now: number, prefersValues = false): Reading {
    const [first = '', ...further] = question.replace(/\s+/g, ' ').split(NEXT_QUESTION);
    const starts = mentionsIn(first, now, this.#vocabulary, prefersValues);
    let best: Reading | undefined;
    for (const { mentions, cost } of choicesAmong(starts)) {
      if (best && best.cost <= cost) break;
      checkpoint();
      const findings: Findings = {
        cost,
        isCount: false,
        hasTopic: false,
        unread: [...further],
        blockers: [],
        notices: [],
      };
      const reading = treeOf(phrasesOf(mentions, this.shape, findings), this.shape, findings);
      if (!best || reading.cost < best.cost) best = reading;
    }
    return best!;
  }
}
