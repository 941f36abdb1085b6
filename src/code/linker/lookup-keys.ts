/**
 * Keys for the questions that linking asks of the project. A file is linked again when the answer to one of its
 * questions may have changed. Two questions that share a key cost only a needless relink.
 */
import { hashText, mix } from '../../base/hash.ts';

export const keyInFile = (pathHash: number, name: string): number => hashText(name, pathHash);

export const declarationKey = (path: string, name: string): number => keyInFile(hashText(path), name);

export const ALL_PARAMETERS = -1;

/** These two take the `declarationKey` of the function. */
export const parameterKey = (owner: number, position: number): number => mix(owner, position);

export const keywordKey = (owner: number, keyword: string): number => hashText(keyword, owner);

/** The pseudo-name under which listing a declaration's children is recorded. */
export const childrenName = (parentName: string): string => `[children of ${parentName}]`;

/** The pseudo-name under which reading a function's relays is recorded. */
export const relaysName = (functionName: string): string => `[relays of ${functionName}]`;

/** The pseudo-name under which reading a function's calls is recorded. */
export const callsName = (functionName: string): string => `[calls of ${functionName}]`;

export const publishedKey = (family: string, namespace: string, name: string): number =>
  hashText(name, hashText(namespace, hashText(family, 1)));

/** For the types, fields and methods of a name, in any case and language. */
export const namesakeKey = (name: string): number => hashText(name.toLowerCase(), 6);

export const contentKey = (path: string): number => hashText(path, 2);

/** The same for all the names that macOS or Windows takes for one. */
export const foldedPath = (path: string): string => path.toLowerCase().normalize();

/** Paths that differ only in their extensions or their spelling share a key, since resolvers try many. */
export function existenceKey(path: string): number {
  const dot = path.indexOf('.', path.lastIndexOf('/') + 2);
  return hashText(foldedPath(dot < 0 ? path : path.slice(0, dot)), 3);
}

export const fileNameKey = (fileName: string): number => hashText(foldedPath(fileName), 4);

export const folderListKey = (folder: string): number => hashText(folder, 5);
