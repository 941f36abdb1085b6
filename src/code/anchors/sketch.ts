/** A small sample of what some code says, by which it is recognised after edits. It holds only hashes. */
import { hashText } from '../../base/hash.ts';
import { MAX_WORD_LENGTH, partsOfWord, termsOfWord } from '../../base/terms.ts';
import { termHash } from '../store/term-hashes.ts';
import { isWord } from './idle-parentheses.ts';
import { plainTokens } from './plain-tokens.ts';

const SAMPLE_SIZE = 40;
const FEATURE_BYTES = 3;
const CLUES = 6;
const CLUE = /[A-Za-z_]\w{3,60}/g;
/** Code with only so many features is half as telling as long code: any two getters are much alike. */
const TELLING_SIZE = 4;

export interface Sketch {
  kind: string;
  /** How many symbols had its name. */
  namesakes: number;
  /** How many features the code had, and the lowest of them, which are a fair sample. */
  size: number;
  sample: number[];
}

/** The hashes of its words and strings, of their parts, and of each two in a row. Its own name is left out. */
export function featuresOf(path: string, lines: readonly string[], name: string | undefined): Set<number> {
  const words = plainTokens(path, lines).filter((token) => token !== name && (isWord(token) || token[0] === '"'));
  const features = words.flatMap((word, at) => {
    const parts = partsOfWord(word.slice(0, MAX_WORD_LENGTH));
    return [word, ...(at > 0 ? [`${words[at - 1]} ${word}`] : []), ...(parts.length > 1 ? parts : [])];
  });
  return new Set(features.map((feature) => hashText(feature) >>> (32 - 8 * FEATURE_BYTES)));
}

/** `KIND NAMESAKES SIZE SAMPLE`, with the sample in base 64. */
export function sketchText(kind: string, namesakes: number, features: ReadonlySet<number>): string {
  const sample = Uint32Array.from(features).toSorted().subarray(0, SAMPLE_SIZE);
  const bytes = Buffer.alloc(FEATURE_BYTES * sample.length);
  sample.forEach((feature, at) => bytes.writeUIntBE(feature, FEATURE_BYTES * at, FEATURE_BYTES));
  return `${kind} ${namesakes} ${features.size} ${bytes.toString('base64url')}`.trimEnd();
}

export function parseSketch(text: string): Sketch {
  const [kind = '', namesakes, size, encoded = ''] = text.split(' ');
  const bytes = Buffer.from(encoded, 'base64url');
  const sample = Array.from({ length: Math.floor(bytes.length / FEATURE_BYTES) }, (_, at) =>
    bytes.readUIntBE(FEATURE_BYTES * at, FEATURE_BYTES),
  );
  return { kind, namesakes: Number(namesakes) || 1, size: Number(size) || 0, sample };
}

/** The share of the sketched code that is among these features. */
export function shareKept({ sample }: Sketch, features: ReadonlySet<number>): number {
  return sample.filter((feature) => features.has(feature)).length / (sample.length || 1);
}

/** From 0 to 1: the features that both have, as a share of their mean size. */
export function likeness(sketch: Sketch, features: ReadonlySet<number>): number {
  const shared = Math.min(features.size, shareKept(sketch, features) * sketch.size);
  return (2 * shared) / (sketch.size + features.size + 2 * TELLING_SIZE);
}

/** The longest words are the rarest. Their hashes are the index's, so that it can say where they are. */
export function cluesOf(lines: readonly string[], name: string | undefined): number[] {
  const words = [...new Set(lines.join('\n').match(CLUE))].filter((word) => word !== name);
  const longest = words.toSorted((a, b) => b.length - a.length).slice(0, CLUES);
  return [...new Set(longest.flatMap((word) => termsOfWord(word).slice(-1)).map((term) => termHash(term) >>> 0))];
}
