import type { Role } from '../../files/role.ts';

/** How the search by words picks candidates. The scorer ranks them anew, so these only have to let the right ones in. */
export const WEIGHTS = {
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
  file: 0.5,
  fileLengthPenalty: 0.5,
  /** Folders and files are named after features. */
  path: 0.8,
  /** Code that belongs together stands together. */
  neighbour: 0.15,
  /** Imports and comments mention much and do nothing. */
  importsOrComment: 0.6,
};

const ROLE_WEIGHTS: Readonly<Record<Role, number>> = {
  product: 1,
  config: 0.5,
  example: 0.45,
  test: 0.3,
  vendored: 0.4,
  docs: 0.3,
  generated: 0.25,
};

/** The product's own code comes first, unless the question asks for another kind. */
export function roleWeight(role: Role, askedRoles: readonly Role[]): number {
  return askedRoles.includes(role) ? 1.2 : ROLE_WEIGHTS[role];
}
