/** What a file in `data/` says of its language. The generic extractor and the generic rules do the rest. */
import type { SymbolKind } from '../../facts/declaration.ts';
import type { GrammarName } from '../tree-sitter/runtime.ts';
import type { Pick } from './pick.ts';

export interface Rule {
  /** The types of node that it applies to, with spaces between them. */
  node: string;
  /** It applies only if this finds something. Wherever a pick is such a test, `'.'` means always. */
  when?: Pick;
}

export interface NameRule extends Rule {
  name: Pick;
}

/**
 * The first rule that finds a name declares a symbol, which holds whatever is declared below its node. A function in a
 * type becomes a method, and a variable a field. A variable in a function is only a local name.
 */
export interface DeclarationRule extends NameRule {
  kind: SymbolKind;
  /** What it is a member of, although it is written outside, as `M` is in `function M.run()`. */
  owner?: Pick;
  /** Its supertypes, whose members it inherits. */
  bases?: Pick;
  /** With a call's `arguments`, these tell overloads apart by their number. */
  parameters?: Pick;
  /** Whether importing all of its module leaves it out. */
  isPrivate?: Pick;
  /** Whether every file sees it without an import, unless it is private or lies in a function or a type. */
  isGlobal?: Pick;
  /** Whether it only announces a definition, which a call then prefers. */
  isPrototype?: Pick;
  /** Whether the code beside it must name a receiver to reach it. */
  needsReceiver?: Pick;
  /** Whether only the code after it sees it. */
  isSequential?: Pick;
  /** Whether it may override a method of a library, so that its name alone tells nothing. */
  overrides?: Pick;
  /** Whether its members are named as if they stood beside it, as those of a type class are. */
  isOpen?: Pick;
  /** Whether it also holds the nodes that follow it, up to the next of its type. */
  holdsRest?: Pick;
}

/** `name` may be qualified. If it names a variable, the edge is a reference, and if a class, an instantiation. */
export interface CallRule extends NameRule {
  /** The receiver or module, where it is no part of the name. */
  on?: Pick;
  arguments?: Pick;
}

export interface ImportRule extends Rule {
  module: Pick;
  /** The names that it takes from the module. */
  members?: Pick;
  /** What it calls the module, or its one member. */
  as?: Pick;
  /** Whether it takes all the module's names. */
  opens?: Pick;
}

export interface Outline {
  grammar: GrammarName;
  /** Rewrites what the grammar can't parse. Every line must keep its number. */
  respell?(text: string): string;
  declarations: readonly DeclarationRule[];
  /** The first rule that finds a name applies. */
  calls: readonly CallRule[];
  /** Every rule that finds a module applies. */
  imports?: readonly ImportRule[];
  /** Parameters and other local names, which hide the symbols that are spelled the same. */
  locals?: readonly NameRule[];
  /** The types of node, besides declarations, in which variables are local. */
  blocks?: string;
  /** Nodes with nothing to read in them, such as quoted data. */
  skips?: readonly Rule[];

  /** The name by which other files know this one. */
  modules?: readonly NameRule[];
  moduleOfPath?(path: string): string;
  /** Whether the files that share a module's name see each other's symbols. */
  hasPackages?: boolean;
  /** If a file has any of these, its other functions are private. */
  exports?: readonly NameRule[];
  /** Supertypes that are named in the body of a type, or of a file. */
  bases?: readonly NameRule[];
  /**
   * The paths that an imported module may have. They are tried from the importer's folder and, unless they start with a
   * dot, from each folder above it.
   */
  files?(module: string): readonly string[];
  /** Whether the only file whose path ends that way will do too, as a build may say where to search. */
  hasSearchPath?: boolean;

  /** What joins the parts of a qualified name. The default is a dot, and the first is the one in modules' names. */
  separators?: readonly string[];
  /** The words for the enclosing type or module. */
  self?: readonly string[];
  ignoresCase?: boolean;
  /** Whether declarations of one name that follow each other are the clauses of one function. */
  hasClauses?: boolean;
  /** Whether several files may declare parts of one type. */
  hasOpenTypes?: boolean;
  /** What `value.name()` may call if the value's type is unknown: the project's only such method, or first a visible function. */
  untypedCalls?: 'method' | 'function';
  /** Marks a parameter that has a default. */
  optionalMark?: RegExp;
  /** Names that the language's own library is sure to have too, so that a call of one gets no edge. */
  libraryNames?: RegExp;
}
