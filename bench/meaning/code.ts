// Would an embedding model improve answers about code? The ranking is fitted twice, the second time with the nearest
// passages as more candidates and their similarity as features. Each repository is judged by a fit that left it out.
//   npm run bench:meaning -- --repos FOLDER --data-dir FOLDER [--only REGEX] [--folds N]
import { parseArgs } from 'node:util';
import { groupBy } from '../../src/base/collections.ts';
import { partsOfWord } from '../../src/base/terms.ts';
import { gather } from '../../src/code/retrieval/candidates/gather.ts';
import { joinTables, tableOf } from '../../src/code/retrieval/scorer/table.ts';
import type { IndexedFile } from '../../src/code/store/catalog.ts';
import type { CodeGraph } from '../../src/code/store/code-graph.ts';
import { loadModel } from '../../src/meaning/model.ts';
import { placeOf, readSetup } from '../../src/meaning/setup.ts';
import { similarities, storeVectors, withoutVectors } from '../../src/meaning/vector-store.ts';
import { ask, type Case, readSets } from '../scorer/cases.ts';
import { fitGathering, fitRanking, Folds } from '../scorer/fit-scorer.ts';
import { judge, summaryOf, type Verdict } from '../scorer/judge.ts';

interface Chunk {
  file: IndexedFile;
  position: number;
  text: string;
}

const CANDIDATES = 15;
/** A longer reply shows more lines anyway, so the two fits are compared at several lengths. */
const PRICE_FACTORS = [0.7, 1, 1.4];

const { values } = parseArgs({
  options: {
    repos: { type: 'string', default: '.' },
    'data-dir': { type: 'string', default: '.' },
    only: {
      type: 'string',
      default: '^(ihatemoney|kutt|stringer|microbin|spliit|eShopOnWeb|epic-stack|pingvin-share)$',
    },
    folds: { type: 'string', default: '4' },
  },
});
const setup = readSetup(values['data-dir']);
if (!setup) throw new Error('Run "clew meaning on --data-dir FOLDER", and give that folder as --data-dir.');
const place = placeOf(values['data-dir'], setup.id);
const embed = await loadModel(place);

/** The model knows English, so identifiers are split and punctuation is dropped. */
const wordsOf = (text: string): string => (text.match(/[\p{L}\d]+/gu) ?? []).flatMap(partsOfWord).join(' ');

function productChunks(graph: CodeGraph): Chunk[] {
  const files = graph.files().filter(({ skipped, role }) => !skipped && role === 'product');
  return files.flatMap((file) =>
    graph.chunkEnds(file).map((end, position, ends) => {
      const start = ends[position - 1] ?? 0;
      const lines = graph.lines(file.path).slice(start, end);
      const owner = graph.symbolAt(file.path, start + 1 + lines.findLastIndex((line) => /\w/.test(line)));
      const path = file.path.split('/').slice(-3).join(' ');
      const name = owner && owner.kind !== 'file' ? [owner.qualifiedName] : [];
      const parts = [path.replace(/\.\w+$/, ''), ...name, lines.join('\n').slice(0, 3000)];
      return { file, position, text: parts.map(wordsOf).join(': ') };
    }),
  );
}

async function makeVectors(repo: string, texts: readonly string[]): Promise<void> {
  const [vectors, start] = [new Map<string, Float32Array>(), process.cpuUsage()];
  for (const text of withoutVectors(place, texts)) vectors.set(text, await embed(text));
  const seconds = (process.cpuUsage(start).user / 1e6).toFixed(1);
  console.log(`${repo}: ${texts.length} passages, ${vectors.size} new vectors in ${seconds} s of CPU`);
  await storeVectors(place, vectors);
}

/** `near` has each chunk's similarity to the question. */
function withMeaning(one: Case, chunks: readonly Chunk[], near: readonly number[]): Case {
  const nearest = [...near.keys()].toSorted((a, b) => near[b]! - near[a]!);
  // Rules are the one source of candidates that can be given from outside.
  one.reading.steering.liftsIn = (pool) => {
    for (const at of nearest.slice(0, CANDIDATES)) pool.add(chunks[at]!.file, chunks[at]!.position);
    return new Map();
  };
  const evidence = gather(one.reading, one.scorer);
  const ranks = new Map(nearest.map((at, rank) => [chunks[at]!.file.firstChunk + chunks[at]!.position, rank]));
  // Tests and documents have no vectors, and count as middling.
  const own = evidence.passages.map(({ file, position }) => ranks.get(file.firstChunk + position) ?? near.length >> 1);
  const similarity = (rank: number): number => near[nearest[rank]!]!;
  const columns = tableOf(own, {
    similarity,
    similarityRank: (rank) => rank,
    similarityGap: (rank) => similarity(0) - similarity(rank),
  });
  return { ...one, evidence: { ...evidence, features: joinTables(evidence.features, columns) } };
}

/** Returns the verdicts at the product's own price. */
function fitAndJudge(title: string, cases: readonly Case[]): Verdict[] {
  fitRanking(cases, folds);
  const verdicts = PRICE_FACTORS.map((factor) =>
    cases.map((one) => {
      const { question, report } = one.scorer.prices;
      const prices = { question: factor * question, report: factor * report };
      return judge({ ...one, scorer: { ...one.scorer, prices } });
    }),
  );
  PRICE_FACTORS.forEach((factor, i) => console.log(`${title}, price × ${factor}: ${summaryOf(verdicts[i]!)}`));
  return verdicts[PRICE_FACTORS.indexOf(1)]!;
}

const chosen = readSets('bench/scorer/questions').filter(({ repo }) => new RegExp(values.only).test(repo));
const asked = await ask(chosen, values.repos);
const folds = new Folds(asked, Number(values.folds));
const cases = fitGathering(asked, folds);
const plain = fitAndJudge('Without the model', cases);

const enriched: Case[] = [];
for (const [repo, own] of groupBy(cases, (one) => one.repo)) {
  const chunks = productChunks(own[0]!.reading.graph);
  const texts = chunks.map(({ text }) => text);
  await makeVectors(repo, texts);
  for (const one of own) {
    enriched.push(withMeaning(one, chunks, similarities(place, await embed(one.question), texts) as number[]));
  }
}
const meant = fitAndJudge('With it', enriched);
const count = (gains: Verdict[], losses: Verdict[]): number =>
  gains.filter(({ passed }, i) => passed && !losses[i]!.passed).length;
console.log(`${count(meant, plain)} questions pass only with it, and ${count(plain, meant)} only without.`);
