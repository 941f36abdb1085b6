import type { FactsBuilder } from '../facts/facts-builder.ts';
import type { LinkRules } from '../linker/rules.ts';

/**
 * Writes one file's declarations and references. It is a pure function of the path and the text, whose lines end in
 * `\n`, and gives what parsed of a broken file. It throws only to have the file skipped, with the reason as the message.
 */
export type Extractor = (path: string, text: string, facts: FactsBuilder) => void | Promise<void>;

/** A language's description stays light: its parser and its rules are loaded when a file needs them. */
export interface Language {
  name: string;
  /** Languages of one family see each other's published names, as Java and Kotlin do. */
  family: string;
  /** In lower case, with the dot. */
  extensions: readonly string[];
  /** Whether a file is ours by its whole path, which outranks every extension. The first language to say so has it. */
  matches?(path: string): boolean;
  /** The programs that name it in a shebang line, without a version. */
  interpreters?: readonly string[];
  /** For an extension that an earlier language of the registry also has: whether this text is ours after all. */
  claims?(text: string): boolean;
  /** For an extension that a language which Clew doesn't know also has: whether this text is that one's. */
  disowns?(text: string): boolean;
  /** Whether its edges are too incomplete to show that code is unused, or that a change is harmless. */
  isOutline?: boolean;
  /** Whether it says how a project is built or deployed, rather than what the project does. */
  isBuild?: boolean;
  /** Whether V8 may take minutes to optimise its grammar, unless it is told not to. */
  isSlowToCompile?: boolean;
  loadExtractor(): Promise<Extractor>;
  loadRules(): Promise<LinkRules>;
}

/** Data, templates and build files have symbols and edges too, but they are searched, and given their role, as text. */
export function isProgramming(language: Language | undefined): boolean {
  return language !== undefined && !language.isBuild && language.family !== 'data' && language.family !== 'markup';
}
