import { wideHash } from '../base/hash.ts';
import type { MergingFormat } from './project-file.ts';
import { isTextList, recordsIn } from './stored-file.ts';

/** A question, and what a right answer to it holds. */
export interface KnownQuestion {
  question: string;
  files: string[];
  symbols: string[];
}

const MAX_STORED_QUESTIONS = 1000;

/** Questions that differ only in case and spacing are the same. */
export function idOf({ question }: KnownQuestion): string {
  return wideHash(question.toLowerCase().replaceAll(/\s+/g, ' ').trim()).toString(36);
}

export function expectedOf({ files, symbols }: KnownQuestion): string[] {
  return [...new Set([...files, ...symbols])];
}

/** A question that is asked again takes its later answer and place. */
export function distinctQuestions(questions: readonly KnownQuestion[]): KnownQuestion[] {
  const byId = new Map<string, KnownQuestion>();
  for (const question of questions) {
    byId.delete(idOf(question));
    byId.set(idOf(question), question);
  }
  return [...byId.values()];
}

export function withQuestions(stored: readonly KnownQuestion[], added: readonly KnownQuestion[]): KnownQuestion[] {
  return distinctQuestions([...stored, ...added]).slice(-MAX_STORED_QUESTIONS);
}

export const QUESTIONS_FORMAT: MergingFormat<readonly KnownQuestion[]> = {
  field: 'questions',
  empty: [],
  merge: (first, second) => distinctQuestions([...second, ...first]),
  parse: (value) =>
    recordsIn(value).map(({ question, files = [], symbols = [] }, at) => {
      if (typeof question === 'string' && isTextList(files) && isTextList(symbols)) return { question, files, symbols };
      throw new Error(`question ${at + 1} is not {question, files, symbols}`);
    }),
};
