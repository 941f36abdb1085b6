// Labelled questions, each as the product reads it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groupBy } from '../../src/base/collections.ts';
import { Project } from '../../src/code/project.ts';
import type { Evidence } from '../../src/code/retrieval/candidates/gather.ts';
import { UNGUIDED } from '../../src/code/retrieval/explore.ts';
import { type Reading, understand } from '../../src/code/retrieval/question/understand.ts';
import type { Scorer } from '../../src/code/retrieval/scorer/scorer.ts';
import { Steering } from '../../src/code/retrieval/steering.ts';

export interface Labelled {
  /** The folder of the code that it is asked of. */
  repo: string;
  /** `history` is a commit's message, and `report` a bug report. One of their lines is enough; the other kinds need all. */
  kind: string;
  question: string;
  /** Each as `path:line`. */
  shows: string[];
}

export interface Asked extends Labelled {
  reading: Reading;
  needed: ReadonlySet<string>;
}

export interface Case extends Asked {
  evidence: Evidence;
  /** The scorer that gathered the evidence, and is to rank it. */
  scorer: Scorer;
}

interface Row extends Partial<Labelled> {
  gold?: { file: string; lines: number[] }[];
}

export const needsOneLine = ({ kind }: Labelled): boolean => kind === 'history' || kind === 'report';
export const sortOf = (one: Labelled): string => (needsOneLine(one) ? one.kind : 'questions');

/** A set has a line for each question. One that names no `repo` is about the repository that the file is named after. */
export function readSet(file: string, repo = basename(file, '.jsonl')): Labelled[] {
  const rows = readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line) as Row);
  return rows.flatMap(({ question, gold, ...row }) => {
    const shows = row.shows ?? gold?.flatMap(({ file: path, lines }) => lines.map((line) => `${path}:${line}`));
    return question && shows ? { repo: row.repo ?? repo, kind: row.kind ?? 'history', question, shows } : [];
  });
}

export function readSets(folder: string): Labelled[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.jsonl')) : [];
  return names.toSorted().flatMap((name) => readSet(join(folder, name)));
}

/** The indexes stay open, since replies are made from them later. */
export async function ask(questions: readonly Labelled[], repos: string): Promise<Asked[]> {
  const cases: Asked[] = [];
  for (const [repo, own] of groupBy(questions, (question) => question.repo)) {
    const studied = await new Project(join(repos, repo)).read((graph) =>
      own.map((labelled) => {
        const reading = understand(graph, labelled.question, new Steering(graph, UNGUIDED));
        return { ...labelled, reading, needed: new Set(labelled.shows) };
      }),
    );
    cases.push(...studied);
  }
  return cases;
}
