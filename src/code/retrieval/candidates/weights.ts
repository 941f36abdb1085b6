import type { Role } from '../../files/role.ts';

/** Every number that ranking uses. The unit of the bonuses is the score of the chunk whose own words match best. */
export const WEIGHTS = {
  /** The first sentence states the subject; the rest elaborates. */
  laterSentence: 0.5,
  /** Two neighbouring words, which the code may write as one identifier, in either order. */
  joinedWords: 0.35,
  /** `config` for `configuration`, and the reverse. */
  abbreviation: 0.3,
  /** Words that describe a change or a question, and seldom the code: `fix`, `support`, `instead`. */
  weakWord: 0.5,

  /** BM25's k1 and b for a chunk: how soon repeats stop counting, and how much length counts against it. */
  saturation: 1.2,
  lengthPenalty: 0.35,
  /** An occurrence in a comment, against one in code or a string. */
  inComment: 0.7,
  /** A word in the name of a symbol that the chunk declares says what the code is for. */
  inName: 1.5,
  /** A later part of a function, or a method of a class, is still about what that name says. */
  inContext: 1.3,

  /** The words of a question are often spread over a file, so its score as a whole lifts all its chunks. */
  file: 0.7,
  fileLengthPenalty: 0.5,
  /** Folders and files are named after features. */
  path: 1,
  /** How something works is told by functions, wherever they are, so for such a question files and paths count less. */
  placeWhenAskedHow: 0.4,
  /** Code that belongs together stands together. */
  neighbour: 0.15,
  /** The chunk lies in a symbol that the question names, or in a file that it names. */
  namedSymbol: 0.5,
  namedFile: 0.5,

  /** The name of the symbol, or of its file, is made of the question's words and little else. */
  symbolNameFit: 0.4,
  fileNameFit: 0.6,
  /** Words of the question side by side on one line, as those of an error message are. */
  adjacentWords: 0.2,
  /** One of the best hits calls it. That matters most to a question about how something works. */
  callee: 0.12,
  calleeWhenAskedHow: 0.5,
  /** What a callee passes on to its own callees. */
  furtherHop: 0.3,
  /** The budget is in characters, so of two equal hits the shorter is the better buy. This is an exponent. */
  brevity: 0.25,

  /** Import lists and pure comments mention much and do nothing. */
  importsChunk: 0.6,
  commentChunk: 0.6,
  /** A `.d.ts` file describes code that is elsewhere. */
  declarationFile: 0.6,
  /** A kind of file that the question asks for, such as tests. */
  askedRole: 1.2,
};

/** The product's own code comes first, unless the question asks for another kind. */
const ROLE_WEIGHTS: Readonly<Record<Role, number>> = {
  product: 1,
  config: 0.5,
  example: 0.45,
  test: 0.3,
  vendored: 0.4,
  docs: 0.3,
  generated: 0.25,
};

export function placeWeight({ asksHow }: { asksHow: boolean }): number {
  return asksHow ? WEIGHTS.placeWhenAskedHow : 1;
}

export function roleWeight(role: Role, askedRoles: readonly Role[]): number {
  return askedRoles.includes(role) ? WEIGHTS.askedRole : ROLE_WEIGHTS[role];
}
